// Package enumerate lists the expressions of a grammar, most probable first.
//
// It works bottom-up over integer costs. A closed expression has one value on each instance of a puzzle, so
// the enumerator keeps one expression a value, makes each new value with one
// operation on stored ones, and repeats no value until its memory is full.
package enumerate

import (
	"cmp"
	"context"
	"iter"
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/search"
)

// An Enumerator says how to enumerate. The zero Enumerator uses the defaults.
type Enumerator struct {
	Grammar *grammar.Grammar // default: grammar.Default()
	Model   models.Model     // default: models.Default()
	Memory  int64            // in bytes; default: 256 MiB
	// EveryExpression turns pruning off, so that expressions with the same value all appear.
	EveryExpression bool
}

// A Candidate is an expression and its value.
type Candidate struct {
	// Values has its value on each of the puzzle's Instances, frozen for good, or the zero Value where it has none. Value is the first.
	Value  eval.Value
	Values []eval.Value
	// Probability is the product of the probabilities of the expression's choices, each rounded to a power of √2.
	Probability float64
	Derivation  *grammar.Derivation
	language    *grammar.Language
}

// Expr returns the expression.
func (c Candidate) Expr() *eval.Expr { return c.language.Syntax(c.Derivation) }

// Bits returns minus the binary logarithm of its Probability.
func (c Candidate) Bits() float64 { return -math.Log2(c.Probability) }

// Source returns the expression as Python over the puzzle's parameters.
func (c Candidate) Source() string { return c.Expr().String() }

// Candidates lists the values of a type that the grammar can build for a puzzle. Their
// probabilities never rise. The list ends when ctx does, or when there are no more.
func (n Enumerator) Candidates(ctx context.Context, p *eval.Puzzle, of *eval.Type) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		n.Each(p, of, nil, func(int) bool { return ctx.Err() == nil }, func(c Cursor) bool { return yield(c.Candidate()) })
	}
}

func (n Enumerator) start(p *eval.Puzzle, types ...*eval.Type) *engine {
	if n.Grammar == nil {
		n.Grammar = grammar.Default()
	}
	if n.Model == nil {
		n.Model = models.Default()
	}
	const defaultMemory = 256 << 20
	e := newEngine(n.Grammar.For(p, types...), n.Model, cmp.Or(n.Memory, defaultMemory))
	e.everyExpression = n.EveryExpression
	return e
}

// Strategy tries the candidates of a puzzle in order, and offers its first values of each type to the pool.
type Strategy struct {
	Grammar *grammar.Grammar // default: grammar.Default()
	Model   models.Model     // default: models.Default()
}

// Name implements search.Strategy.
func (Strategy) Name() string { return "enumerate" }

// Search implements search.Strategy.
func (s Strategy) Search(task *search.Task) {
	answer := task.Puzzle.Type
	e := Enumerator{Grammar: s.Grammar, Model: s.Model, Memory: task.Memory}.start(task.Puzzle.WithInstances(nil), answer)
	defer e.close()
	e.charge = func(steps int) bool {
		task.Charge(int64(steps))
		return true
	}
	e.kept = func(t *eval.Type, v eval.Value) {
		if t != answer {
			task.Pool.Offer(t, v)
		}
	}
	pooling := true
	e.try = func(v eval.Value) bool {
		if pooling && answer.Holds(v) && sizeOf(value.Value(v), usualSizeLimit) <= usualSizeLimit {
			pooling = task.Pool.Offer(answer, v)
		}
		if task.Passes(v) {
			task.Submit(v, e.language.Syntax(e.candidate()))
		}
		return true
	}
	e.run(answer)
	if e.full() && !e.stopped {
		task.OutOfMemory()
	} else if e.stopped { // nothing else stops it here
		task.Complete()
	}
}

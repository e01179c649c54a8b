package synth

import (
	"context"
	"errors"
	"fmt"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/infer"
)

// The reasons why a Corpus skips a solution.
var (
	ErrBadPuzzle  = errors.New("the puzzle does not load")
	ErrNotCorrect = errors.New("the solution is not correct")
	ErrNotInRules = errors.New("the grammar has no short expression for the solution")
	ErrNotNew     = errors.New("the puzzle has another solution, and only the cheapest is kept")
)

// A Corpus turns solutions into the examples that models.Train takes. The zero Corpus is ready to use.
type Corpus struct {
	Grammar *grammar.Grammar // default: grammar.Default()

	examples []models.Example
	bits     []float64      // of each example, under the Copying model
	bySource map[string]int // of the puzzle
}

// mostBits bounds the cost of an example. A model would gain nothing from one far beyond any search.
const mostBits = 44

// Add checks a solution, and keeps it if it is the puzzle's cheapest so far. Puzzles of one family
// are held out together. If the grammar cannot write sol as it is, Add looks for an expression
// with the same value. The error wraps one of the reasons above, or is the context's.
func (c *Corpus) Add(ctx context.Context, family, sat, sol string) error {
	puzzle, err := eval.ParseContext(ctx, sat, eval.DefaultLimits)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrBadPuzzle, err)
	}
	judged := eval.Judge{}.CheckPuzzle(ctx, puzzle, sol)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if judged.Verdict != eval.Correct {
		return fmt.Errorf("%w: %s: %s", ErrNotCorrect, judged.Verdict, judged.Reason)
	}
	if puzzle = narrowToAnswer(puzzle, judged.Answer); puzzle == nil {
		return ErrNotInRules
	}
	if c.Grammar == nil {
		c.Grammar = grammar.Default()
	}
	language := c.Grammar.For(puzzle)
	expr, bits := cheapExpression(ctx, language, returned(sol), sol)
	if expr == nil {
		const searchSteps = 2_000_000
		tree := enumerate.Enumerator{Grammar: c.Grammar, Model: models.Copying{}}.Express(puzzle, judged.Answer, searchSteps)
		if expr, bits = cheapExpression(ctx, language, tree, ""); expr == nil {
			return ErrNotInRules
		}
	}
	at, seen := c.bySource[sat]
	if !seen {
		if c.bySource == nil {
			c.bySource = map[string]int{}
		}
		c.bySource[sat] = len(c.examples)
		c.examples, c.bits = append(c.examples, models.NewExample(family, language, expr)), append(c.bits, bits)
		return nil
	}
	if bits < c.bits[at] {
		c.examples[at], c.bits[at] = models.NewExample(family, language, expr), bits
	}
	return ErrNotNew
}

// narrowToAnswer gives a puzzle the type under which a search would find the answer. It returns nil if there is none.
func narrowToAnswer(puzzle *eval.Puzzle, answer eval.Value) *eval.Puzzle {
	for _, form := range infer.Forms(puzzle) {
		if form.Direct() && form.Type.Holds(answer) {
			return form.Narrow(puzzle)
		}
	}
	if own := eval.TypeOf(answer); own != nil {
		return puzzle.Narrow(own, nil)
	}
	return nil
}

// Examples returns one for each puzzle, in the order in which they were added.
func (c *Corpus) Examples() []models.Example { return c.examples }

// returned returns the expression of a solution that is only a return statement, or nil.
func returned(sol string) *eval.Expr {
	module, err := syntax.Parse(sol)
	if err != nil || len(module.Body) == 0 {
		return nil
	}
	if def, ok := module.Body[len(module.Body)-1].(*syntax.Def); ok {
		if last, ok := def.Func.Body[len(def.Func.Body)-1].(*syntax.Return); ok {
			return handle.Wrap[eval.Expr](last.X)
		}
	}
	return nil
}

// cheapExpression returns tree in the language if it is within reach and solves the puzzle, as checked is known to.
func cheapExpression(ctx context.Context, l *grammar.Language, tree *eval.Expr, checked string) (*grammar.Derivation, float64) {
	const mostNodes = 200
	if syntax.Count(handle.Unwrap(tree), mostNodes) > mostNodes {
		return nil, 0
	}
	expr := l.Parse(tree, l.Puzzle.Type)
	if expr == nil {
		return nil, 0
	}
	// The solution's own variables may mean something else than the puzzle's parameters of the same name.
	bits, sol := models.Bits(models.Copying{}, l, expr), l.Puzzle.Solution(l.Syntax(expr))
	if bits > mostBits || sol != checked && (eval.Judge{}).CheckPuzzle(ctx, l.Puzzle, sol).Verdict != eval.Correct {
		return nil, 0
	}
	return expr, bits
}

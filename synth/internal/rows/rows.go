// Package rows turns a program for several cases into training examples.
//
// Package split seldom enumerates a program whole. It enumerates the pieces of a concatenation, the source of a
// loop and the test of a conditional, and poses a loop's body as a task of its own. So a model learns those as well.
package rows

import (
	"context"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// Of returns the examples of a program that is right for a puzzle's instances, and its bits
// under the Copying model. It is an error if the grammar can write no part of the program.
func Of(ctx context.Context, g *grammar.Grammar, family string, p *eval.Puzzle, e *eval.Expr) ([]models.Example, float64, error) {
	withOutputs, err := WithOutputs(ctx, p, e)
	if err != nil {
		return nil, 0, err
	}
	m := maker{ctx: ctx, grammar: g, family: family}
	if !p.OfExamples() { // a search may not know a family's outputs
		language := g.For(p)
		if whole, err := Derive(language, e); err == nil {
			m.examples = append(m.examples, models.NewExample(family, language, whole))
		}
	}
	bits, err := m.add(withOutputs, handle.Unwrap(e))
	if len(m.examples) == 0 {
		return nil, 0, err
	}
	return m.examples, bits, nil
}

type maker struct {
	ctx      context.Context
	grammar  *grammar.Grammar
	family   string
	examples []models.Example
}

// unwrittenBits is the cost of a program that the grammar can write only in parts.
const unwrittenBits = 1000

// add makes the examples of an expression that gives a puzzle's outputs. The error says why the grammar cannot write it whole.
func (m *maker) add(p *eval.Puzzle, e syntax.Expr) (bits float64, err error) {
	language := m.grammar.For(p)
	whole, err := Derive(language, handle.Wrap[eval.Expr](e))
	var parts []*grammar.Derivation
	for _, part := range partsOf(e, p.Type) {
		if sub := m.subtask(p, part); sub != nil {
			if derivation := language.Parse(handle.Wrap[eval.Expr](part), sub.Type); derivation != nil {
				parts = append(parts, derivation)
			}
		}
	}
	if whole != nil || parts != nil {
		m.examples = append(m.examples, models.NewExample(m.family, language, whole, parts...))
	}
	if l, ok := loopOf(e); ok {
		m.addPart(m.rounds(p, l), l.body)
	} else if argument := converted(e); argument != nil {
		m.addPart(m.subtask(p, argument), argument)
	}
	if whole == nil {
		return unwrittenBits, err
	}
	return models.Bits(models.Copying{}, language, whole), nil
}

func (m *maker) addPart(p *eval.Puzzle, e syntax.Expr) {
	if p != nil {
		_, _ = m.add(p, e) // the other parts are of use without it
	}
}

// subtask returns the task of giving the values of an expression, or nil.
func (m *maker) subtask(p *eval.Puzzle, e syntax.Expr) *eval.Puzzle {
	cases := m.values(p, e)
	if cases == nil {
		return nil
	}
	return p.Subtask(nil, cases)
}

func (m *maker) values(p *eval.Puzzle, e syntax.Expr) []eval.Instance {
	open := slices.Clone(p.Instances())
	for i := range open {
		open[i].Output = eval.Value{}
	}
	cases, _ := Run(m.ctx, p.WithInstances(open), handle.Wrap[eval.Expr](e))
	return cases
}

// partsOf returns the expressions that a search lists beside whole programs, and puts together.
func partsOf(e syntax.Expr, t *eval.Type) []syntax.Expr {
	if l, ok := loopOf(e); ok {
		return l.sources
	} else if branches, ok := e.(*syntax.Cond); ok {
		return []syntax.Expr{branches.Test, branches.Then, branches.Else}
	} else if pieces := summands(e); len(pieces) > 1 && (t == eval.Str || t.Kind == eval.ListKind) {
		return slices.DeleteFunc(pieces, func(piece syntax.Expr) bool {
			_, literal := piece.(*syntax.Const) // which is read off the outputs
			return literal
		})
	}
	return nil
}

func summands(e syntax.Expr) []syntax.Expr {
	if sum, ok := e.(*syntax.Binary); ok && sum.Op == syntax.Add {
		return append(summands(sum.X), summands(sum.Y)...)
	}
	return []syntax.Expr{e}
}

// callOf returns the name of the function or method that e calls, and its arguments.
func callOf(e syntax.Expr) (name string, args []syntax.Expr) {
	if call, ok := e.(*syntax.Call); ok && call.Keywords == nil {
		if method, ok := call.Fn.(*syntax.Attr); ok {
			return method.Name, call.Args
		}
		return term.NameOf(call.Fn), call.Args
	}
	return "", nil
}

// converted returns the argument of a last step that a search can undo, or nil.
func converted(e syntax.Expr) syntax.Expr {
	name, args := callOf(e)
	if len(args) != 1 || !slices.Contains([]string{"join", "str", "int", "set"}, name) {
		return nil
	} else if generator, ok := args[0].(*syntax.Comp); ok {
		list := *generator
		list.Kind = syntax.ListOf
		return &list
	}
	return args[0]
}

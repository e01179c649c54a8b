package enumerate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/write"
)

// Express returns a short expression for v over the puzzle's parameters, such as
// 'ab' * n for a long string. It takes v apart, and enumerates for about the given
// number of steps. If neither beats v's literal it returns that, or nil if there is none.
func Express(p *eval.Puzzle, v eval.Value, steps int64) syntax.Expr {
	return Enumerator{}.Express(p, v, steps)
}

// Express is the function Express with n's grammar and model.
func (n Enumerator) Express(p *eval.Puzzle, v eval.Value, steps int64) syntax.Expr {
	// plain is the length of source that is as readable as anything a search could find.
	const plain = 8
	best, t := write.Literal(v), p.Type
	if !t.Holds(v) {
		t = eval.TypeOf(v)
	}
	if best.Expr == nil || t == nil || best.Length <= plain {
		return best.Expr
	}
	e := n.start(p, t)
	defer e.close()
	consider := func(found write.Term) {
		if found.Length < best.Length && hasValue(p, found.Expr, v) {
			best = found
		}
	}
	consider(write.Shortest(e.language.Copies(), v))
	if best.Length <= plain {
		return best.Expr
	}
	wanted := value.Fingerprint(v)
	e.mostSizeLimit = min(e.mostSizeLimit, 2*sizeOf(v, e.mostSizeLimit)+leastSizeLimit)
	e.charge = func(used int) bool {
		steps -= int64(used)
		return steps > 0
	}
	e.try = func(candidate value.Value) bool {
		if value.Fingerprint(candidate) != wanted {
			return true
		}
		tree := e.language.Syntax(e.candidate())
		consider(write.Term{Expr: tree, Length: len(syntax.Print(tree))})
		return false
	}
	e.run(t)
	return best.Expr
}

// hasValue reports whether an expression over p's parameters gives v, in any CPython.
func hasValue(p *eval.Puzzle, tree syntax.Expr, v value.Value) (same bool) {
	var names []string
	var args []value.Value
	for _, param := range p.Params {
		names, args = append(names, param.Name), append(args, param.Value)
	}
	template, err := screen.CompileTemplate(tree, names)
	if err != nil {
		return false
	}
	t := value.Borrow()
	defer t.Return()
	const mostSteps, mostBytes = 20_000_000, 64 << 20
	stop := t.Run(value.Limits{Steps: mostSteps, Memory: mostBytes}, func() {
		got := screen.NewMachine(t).Apply(template, args)
		same = got.OK() && t.Doubt == 0 && value.Fingerprint(got) == value.Fingerprint(v)
	})
	return stop == nil && same
}

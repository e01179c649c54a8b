package split

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	joining    = register("join")
	converting = register("convert")
)

// convert undoes a last step that changes the type of the outputs, and solves for what went into it.
func (a *attempt) convert() {
	t := a.Puzzle.Type
	switch {
	case a.wanted == nil:
	case t == eval.Str && a.depth < 2:
		a.undo("str", eval.Int)
		a.undoJoins()
	case t == eval.Int && a.depth == 0 && slices.Contains(a.Puzzle.ParamTypes(), eval.Str):
		a.undo("int", eval.Str)
	case t.Kind == eval.SetKind:
		a.undo("set", eval.ListOf(t.Elems[0]))
	}
}

// undo solves for the argument of a builtin that converts from a type.
func (a *attempt) undo(builtin string, from *eval.Type) {
	if !a.Uses(converting) {
		return
	}
	arguments := a.withOutputs(func(_ int, wanted value.Value) value.Value {
		argument := a.Coerce(wanted, from)
		if !tree.Same(a.Coerce(argument, a.Puzzle.Type), wanted) {
			return value.Fail
		}
		return argument
	})
	if argument := a.solvePart(nil, arguments, 2); argument != nil {
		a.offer(term.Build(builtin+"(A)", argument), "convert")
	}
}

// undoJoins solves for the words between each of the commonest separators in the outputs, and then for their characters.
func (a *attempt) undoJoins() {
	const mostSeparators, mostCounted = 2, 2
	uses := func(separator string) (count int) {
		for _, wanted := range a.wanted {
			count += min(strings.Count(wanted.Str(), separator), mostCounted)
		}
		return count
	}
	separators := slices.DeleteFunc([]string{", ", " ", ",", "-", ".", "/", "_", "\n"}, func(s string) bool { return uses(s) <= len(a.wanted)/2 })
	slices.SortStableFunc(separators, func(x, y string) int { return uses(y) - uses(x) })
	separators = append(tree.First(separators, mostSeparators), "")
	for i, separator := range separators {
		if !a.Uses(joining) {
			return
		}
		words := a.solvePart(nil, a.withOutputs(func(_ int, wanted value.Value) value.Value {
			if !wanted.Truth() {
				return a.Zero(tree.Words)
			}
			return a.Build(tree.Words, tree.Split(wanted, separator))
		}), len(separators)-i)
		if words != nil {
			a.offer(term.Build("A.join(B)", &syntax.Const{Value: separator}, words), "join")
		}
	}
}

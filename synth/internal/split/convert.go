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

// undoJoins solves for the words between the commonest separator in the outputs, and then for their characters.
func (a *attempt) undoJoins() {
	separators, mostJoined := []string{""}, len(a.wanted)/2
	for _, separator := range []string{", ", " ", ",", "-", ".", "/", "_", "\n"} {
		joined := 0
		for _, wanted := range a.wanted {
			joined += min(strings.Count(wanted.Str(), separator), 2)
		}
		if joined > mostJoined {
			separators, mostJoined = []string{separator, ""}, joined
		}
	}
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

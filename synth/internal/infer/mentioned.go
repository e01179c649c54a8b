package infer

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/search"
)

// Mentioned is the strategy that tries the puzzle's parameters and constants as they are, None, True and False.
// Unlike the others it needs no concrete type.
type Mentioned struct{}

// Name implements search.Strategy.
func (Mentioned) Name() string { return "copy" }

// Search implements search.Strategy.
func (Mentioned) Search(task *search.Task) {
	tried := map[uint64]bool{}
	try := func(v eval.Value, source *eval.Expr) {
		if !search.Plain(v) || !task.Puzzle.Annotation.Holds(v) || tried[v.Hash()] {
			return
		}
		tried[v.Hash()] = true
		if task.Passes(v) {
			task.Submit(v, source)
		}
	}
	for _, known := range task.Puzzle.Known() {
		try(known.Value, known.Expr)
	}
	for _, v := range []eval.Value{eval.Value(value.None), eval.BoolValue(true), eval.BoolValue(false)} {
		try(v, eval.LiteralExpr(v))
	}
}

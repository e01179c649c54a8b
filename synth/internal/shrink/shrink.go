// Package shrink makes an answer shorter and more regular while it still passes.
package shrink

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

type shrinker struct {
	*lab.Builder
	checker *eval.Checker
	steps   int64 // left
}

// Answer returns an answer of type t, no larger than the given one, that the
// checker accepts. It takes about the given number of steps.
func Answer(checker *eval.Checker, t *eval.Type, answer eval.Value, steps int64) eval.Value {
	checker.Limits.Steps = steps
	if !checker.Passes(answer) {
		return answer
	}
	const slack = 2000 // a simpler answer should not be much slower to check
	checker.Limits.Steps = 2*checker.Steps() + slack
	s := shrinker{lab.NewBuilder(math.MaxInt32), checker, steps}
	root := &lab.Node{Value: answer, Type: t}
	s.node(root)
	return root.Value
}

// try puts v in a node if the whole still passes.
func (s *shrinker) try(n *lab.Node, v eval.Value) bool {
	if s.steps <= 0 || !v.OK() || lab.Same(v, n.Value) {
		return false
	}
	whole := s.With(n, v)
	if !whole.OK() {
		return false
	}
	passes := s.checker.Passes(whole)
	if s.steps -= s.checker.Steps() + 200 + 4*int64(lab.Size(whole)); !passes {
		return false
	}
	for n.Value = v; n.Parent != nil; n = n.Parent {
		n.Parent.Value = s.With(&lab.Node{Parent: &lab.Node{Value: n.Parent.Value, Type: n.Parent.Type}, Index: n.Index}, n.Value)
	}
	return true
}

func (s *shrinker) node(n *lab.Node) {
	if s.try(n, s.Zero(n.Type)) {
		return
	}
	switch {
	case n.Type == eval.Int:
		s.integer(n)
	case n.Type == eval.Float:
		for unit := 1.0; unit < 1e15 && !s.try(n, value.Float(math.Round(n.Value.Float()*unit)/unit)); unit *= 10 {
			if x := n.Value.Float(); math.Round(x*unit)/unit == x {
				return
			}
		}
	case n.Growable():
		s.cut(n)
		s.regularise(n)
	}
	// The members of a set or a dict have no fixed places.
	for i := 0; (n.Type.Kind == eval.ListKind || n.Type.Kind == eval.TupleKind) && i < lab.Len(n.Value) && s.steps > 0; i++ {
		child := s.Child(n, i)
		s.steps -= 20
		s.node(&child)
	}
}

func (s *shrinker) integer(n *lab.Node) {
	if n.Value.Sign() == 0 || s.try(n, value.Int(1)) || n.Value.Same(value.Int(1)) {
		return
	}
	if n.Value.Sign() < 0 {
		s.try(n, s.Math.Neg(n.Value))
	}
	for s.try(n, s.Math.FloorDiv(n.Value, value.Int(10))) {
	}
}

// cut removes runs of parts, long ones first.
func (s *shrinker) cut(n *lab.Node) {
	const mostFailures = 32 // for each length of run
	for size := (lab.Len(n.Value) + 1) / 2; size > 0 && s.steps > 0; size /= 2 {
		parts := s.Parts(n.Value)
		for end, failures := len(parts), 0; end >= size && failures < mostFailures && s.steps > 0; end -= size {
			if shorter := slices.Concat(parts[:end-size], parts[end:]); s.try(n, s.Build(n.Type, shorter)) {
				parts = shorter
			} else if failures++; len(parts) > 8*mostFailures && failures == 2 {
				break // leave the budget for the short runs
			}
		}
	}
}

// regularise makes parts equal or sorted where that does no harm, since runs are short to write.
func (s *shrinker) regularise(n *lab.Node) {
	parts := s.Parts(n.Value)
	if len(parts) < 3 || n.Type.Kind == eval.SetKind || n.Type.Kind == eval.DictKind {
		return
	}
	s.steps -= 40 * int64(len(parts))
	if s.try(n, s.Build(n.Type, slices.Repeat(parts[:1], len(parts)))) {
		return
	}
	const longestAsItIs = 24
	if n.Type != eval.Str || len(parts) > longestAsItIs {
		sorted := slices.Clone(parts)
		s.Sort(sorted)
		s.try(n, s.Build(n.Type, sorted))
	}
	filler := s.Zero(lab.PartType(n.Type, 0))
	if n.Type == eval.Str {
		filler = value.ASCII("a")
	}
	s.flatten(n, filler, 0, len(parts))
}

// flatten fills as much of a range of parts as it can, by halves.
func (s *shrinker) flatten(n *lab.Node, filler eval.Value, from, to int) {
	if s.steps <= 0 || to == from {
		return
	}
	parts := slices.Clone(s.Parts(n.Value))
	if !slices.ContainsFunc(parts[from:to], func(part eval.Value) bool { return !lab.Same(part, filler) }) {
		return
	}
	copy(parts[from:to], slices.Repeat([]eval.Value{filler}, to-from))
	if !s.try(n, s.Build(n.Type, parts)) && to-from > 1 {
		s.flatten(n, filler, from, (from+to)/2)
		s.flatten(n, filler, (from+to)/2, to)
	}
}

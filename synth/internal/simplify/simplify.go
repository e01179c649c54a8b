// Package simplify makes an answer shorter and more regular while it still passes.
package simplify

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

type simplifier struct {
	*tree.Builder
	checker *eval.Checker
	steps   int64 // left
}

// Answer returns an answer of type t, no larger than the given one, that the
// checker accepts. It takes about the given number of steps.
func Answer(checker *eval.Checker, t *eval.Type, answer value.Value, steps int64) value.Value {
	checker.Limits.Steps = steps
	if !checker.Passes(eval.Value(answer)) {
		return answer
	}
	const slack = 2000 // a simpler answer should not be much slower to check
	checker.Limits.Steps = 2*checker.Steps() + slack
	s := simplifier{tree.NewBuilder(math.MaxInt32), checker, steps}
	root := &tree.Node{Value: answer, Type: t}
	s.node(root)
	return root.Value
}

const stepsPerAttempt = 200

// try puts v in a node if the whole still passes.
func (s *simplifier) try(n *tree.Node, v value.Value) bool {
	if s.steps <= 0 || !v.OK() || tree.Same(v, n.Value) {
		return false
	}
	whole := s.With(n, v)
	if !whole.OK() {
		return false
	}
	passes := s.checker.Passes(eval.Value(whole))
	s.steps -= s.checker.Steps() + stepsPerAttempt + 2*tree.StepsToCopy*int64(tree.Size(whole))
	if !passes {
		return false
	}
	for n.Value = v; n.Parent != nil; n = n.Parent {
		n.Parent.Value = s.With(&tree.Node{Parent: &tree.Node{Value: n.Parent.Value, Type: n.Parent.Type}, Index: n.Index}, n.Value)
	}
	return true
}

func (s *simplifier) node(n *tree.Node) {
	if s.try(n, s.Zero(n.Type)) {
		return
	}
	switch {
	case n.Type == eval.Int:
		s.integer(n)
	case n.Type == eval.Float:
		s.round(n)
	case n.Growable():
		s.cut(n)
		s.regularise(n)
	}
	// The members of a set or a dict have no fixed places.
	for i := 0; (n.Type.Kind == eval.ListKind || n.Type.Kind == eval.TupleKind) && i < tree.Len(n.Value) && s.steps > 0; i++ {
		child := s.Child(n, i)
		s.steps -= tree.StepsToAllocate
		s.node(&child)
	}
}

// round gives a float as few decimals as it can.
func (s *simplifier) round(n *tree.Node) {
	const mostDecimals = 15
	x := n.Value.Float()
	for decimals := range mostDecimals {
		rounded := math.Round(x*math.Pow10(decimals)) / math.Pow10(decimals)
		if rounded == x || s.try(n, value.Float(rounded)) {
			return
		}
	}
}

func (s *simplifier) integer(n *tree.Node) {
	if n.Value.Sign() == 0 || s.try(n, value.Int(1)) || n.Value.Same(value.Int(1)) {
		return
	}
	if n.Value.Sign() < 0 {
		s.try(n, s.Math.Neg(n.Value))
	}
	for s.try(n, s.Math.FloorDiv(n.Value, value.Int(tree.Decimal))) {
	}
}

// cut removes runs of parts, long ones first.
func (s *simplifier) cut(n *tree.Node) {
	// For each length of run. A long answer gives up sooner, to leave the budget for the short runs.
	const mostFailures, longAnswer, mostFailuresIfLong = 32, 256, 2
	for size := (tree.Len(n.Value) + 1) / 2; size > 0 && s.steps > 0; size /= 2 {
		parts := s.Parts(n.Value)
		for end, failures := len(parts), 0; end >= size && failures < mostFailures && s.steps > 0; end -= size {
			if shorter := slices.Concat(parts[:end-size], parts[end:]); s.try(n, s.Build(n.Type, shorter)) {
				parts = shorter
				continue
			}
			failures++
			if len(parts) > longAnswer && failures == mostFailuresIfLong {
				break
			}
		}
	}
}

// regularise makes parts equal or sorted where that does no harm, since runs are short to write.
func (s *simplifier) regularise(n *tree.Node) {
	parts := s.Parts(n.Value)
	const fewestParts = 3
	if len(parts) < fewestParts || tree.Keyed(n.Type) {
		return
	}
	s.steps -= 2 * tree.StepsToAllocate * int64(len(parts))
	if s.try(n, s.Build(n.Type, slices.Repeat(parts[:1], len(parts)))) {
		return
	}
	const longestAsItIs = 24
	if n.Type != eval.Str || len(parts) > longestAsItIs {
		sorted := slices.Clone(parts)
		s.Sort(sorted)
		s.try(n, s.Build(n.Type, sorted))
	}
	filler := s.Zero(tree.PartType(n.Type, 0))
	if n.Type == eval.Str {
		filler = value.ASCII("a")
	}
	s.flatten(n, filler, 0, len(parts))
}

// flatten fills as much of a range of parts as it can, by halves.
func (s *simplifier) flatten(n *tree.Node, filler value.Value, from, to int) {
	if s.steps <= 0 || to == from {
		return
	}
	parts := slices.Clone(s.Parts(n.Value))
	if !slices.ContainsFunc(parts[from:to], func(part value.Value) bool { return !tree.Same(part, filler) }) {
		return
	}
	copy(parts[from:to], slices.Repeat([]value.Value{filler}, to-from))
	if !s.try(n, s.Build(n.Type, parts)) && to-from > 1 {
		s.flatten(n, filler, from, (from+to)/2)
		s.flatten(n, filler, (from+to)/2, to)
	}
}

package extend

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	asking = register("ask for the next move")
)

const mostSuggestions = 64

// suggestions returns moves that suit one prefix: values that its open conditions
// ask for, and small changes of its last move.
func (g *grower) suggestions(played []value.Value) (moves []value.Value) {
	const fewFirstMoves = 3
	if !tree.IsContainer(g.Type) {
		return nil
	}
	t := tree.PartType(g.Type, 0)
	add := func(v value.Value) {
		g.Charge(len(moves) + len(g.moves))
		if v.OK() && t.Holds(eval.Value(v)) && len(moves) < mostSuggestions && !tree.Includes(moves, v) && !tree.Includes(g.moves, v) {
			moves = append(moves, v)
		}
	}
	if (t == eval.Int || t == eval.Str) && g.Uses(asking) {
		g.ask(played, t, add)
	}
	last := played[max(len(played)-1, 0):]
	if len(played) == 0 {
		last = tree.First(g.Constants.Of(t), fewFirstMoves)
	}
	for _, move := range last {
		g.neighbours(&tree.Node{Value: move, Type: t}, add)
	}
	return moves
}

// ask plays a move that no puzzle would accept, and offers what the conditions that saw it wanted in its place.
func (g *grower) ask(played []value.Value, t *eval.Type, offer func(value.Value)) {
	const unlikelyInt, mostMembers = -90_210, 4096
	marker := g.Coerce(value.Int(unlikelyInt), t)
	answer := g.Build(g.Type, append(slices.Clip(played), marker))
	if !answer.OK() {
		return
	}
	isMarker := func(v value.Value) bool { return v.Kind() == marker.Kind() && tree.Same(v, marker) }
	keep := func(v value.Value) { offer(value.Value(search.Hold(eval.Value(v)))) }
	for _, m := range g.Measure(answer).Misses {
		have, want := locate.Operands(&m)
		if m.Need == eval.Indexing || m.Need == eval.Equal && isMarker(want) {
			have, want = want, have
		}
		items, _ := have.Items()
		at := slices.IndexFunc(items, isMarker)
		switch listed := m.Need == eval.Member || m.Need == eval.Indexing && want.Is(value.DictKind); {
		case at < 0 && !isMarker(have):
		case m.Need == eval.Equal:
			keep(want)
		case listed && tree.IsCollection(want) && tree.Len(want) <= mostMembers:
			for _, member := range g.Keys(want) {
				if at >= 0 {
					member = itemAt(member, at, items)
				}
				if member.OK() {
					keep(member)
				}
			}
		}
	}
}

// itemAt returns what member has at a place, if it matches a pattern everywhere else, or Fail.
func itemAt(member value.Value, at int, pattern []value.Value) value.Value {
	items, _ := member.Items()
	if len(items) != len(pattern) {
		return value.Fail
	}
	for i, item := range items {
		if i != at && (item.Kind() >= value.TupleKind || !tree.Same(item, pattern[i])) {
			return value.Fail
		}
	}
	return items[at]
}

// neighbours offers a move with one of its numbers or characters a stride up or down.
func (g *grower) neighbours(n *tree.Node, offer func(value.Value)) {
	const mostParts = 16
	for _, stride := range g.strides {
		switch {
		case n.IsInt():
			offer(g.With(n, g.Math.Add(n.Value, value.Int(stride))))
		case n.IsChar():
			offer(g.With(n, tree.ShiftChar(n.Value, stride)))
		}
	}
	for i := 0; len(g.strides) > 0 && n.HasParts() && i < min(tree.Len(n.Value), mostParts); i++ {
		child := g.Child(n, i)
		g.neighbours(&child, offer)
	}
}

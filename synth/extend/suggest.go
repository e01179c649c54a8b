package extend

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

const mostSuggestions = 64

// suggestions returns moves that suit one prefix: values that its open conditions
// ask for, and small changes of its last move.
func (g *grower) suggestions(parts []lab.Value) (moves []lab.Value) {
	const fewSeeds = 3
	if g.Type.Kind < eval.ListKind {
		return nil
	}
	t := lab.PartType(g.Type, 0)
	add := func(v lab.Value) {
		same := func(other lab.Value) bool { return lab.Same(v, other) }
		g.Task.Charge(int64(len(moves) + len(g.moves)))
		if v.OK() && t.Holds(v) && len(moves) < mostSuggestions && !slices.ContainsFunc(moves, same) && !slices.ContainsFunc(g.moves, same) {
			moves = append(moves, v)
		}
	}
	if t == eval.Int || t == eval.Str {
		for _, wanted := range g.ask(parts, t) {
			add(wanted)
		}
	}
	seeds := parts[max(len(parts)-1, 0):]
	if known := g.Stock.Of(t); len(parts) == 0 {
		seeds = known[:min(len(known), fewSeeds)]
	}
	for _, seed := range seeds {
		g.neighbours(&lab.Node{Value: seed, Type: t}, add)
	}
	return moves
}

// ask plays a move that no puzzle would accept, and returns what the conditions that saw it wanted in its place.
func (g *grower) ask(parts []lab.Value, t *eval.Type) (wanted []lab.Value) {
	marker := g.Coerce(value.Int(-90_210), t)
	answer := g.Build(g.Type, append(slices.Clip(parts), marker))
	if !answer.OK() {
		return nil
	}
	isMarker := func(v lab.Value) bool { return v.Kind() == marker.Kind() && lab.Same(v, marker) }
	for _, m := range g.Measure(answer).Misses {
		have, want := m.Left, m.Right
		if m.Need == eval.Indexing || m.Need == eval.Equal && isMarker(want) {
			have, want = want, have
		}
		items, _ := have.Items()
		at := slices.IndexFunc(items, isMarker)
		switch listed := m.Need == eval.Member || m.Need == eval.Indexing && want.Is(value.DictKind); {
		case at < 0 && !isMarker(have):
		case m.Need == eval.Equal:
			wanted = append(wanted, search.Hold(want))
		case listed && want.Kind() >= value.TupleKind && lab.Len(want) <= mostMembers:
			for _, member := range g.Keys(want) {
				if at >= 0 {
					member = filling(items, at, member)
				}
				if member.OK() && len(wanted) < mostSuggestions {
					wanted = append(wanted, search.Hold(member))
				}
			}
		}
	}
	return wanted
}

const mostMembers = 4096

// filling returns what member has at a place, if it matches the pattern everywhere else, or Fail.
func filling(pattern []lab.Value, at int, member lab.Value) lab.Value {
	items, _ := member.Items()
	if len(items) != len(pattern) {
		return value.Fail
	}
	for i, item := range items {
		if i != at && (item.Kind() >= value.TupleKind || !lab.Same(item, pattern[i])) {
			return value.Fail
		}
	}
	return items[at]
}

// neighbours offers a move with one of its numbers or characters a stride up or down. Digits wrap around.
func (g *grower) neighbours(n *lab.Node, offer func(lab.Value)) {
	const largest = 16
	for _, step := range g.strides {
		switch text := n.Value; {
		case n.Type == eval.Int:
			offer(g.With(n, g.Math.Add(n.Value, value.Int(step))))
		case n.IsChar() && text.Str() >= "0" && text.Str() <= "9":
			offer(g.With(n, g.Math.Repr(value.Int((int(text.Str()[0]-'0')+10+step%10)%10))))
		case n.IsChar():
			offer(g.With(n, lab.ShiftChar(text, step)))
		}
	}
	for i := 0; n.HasParts() && i < min(lab.Len(n.Value), largest); i++ {
		child := g.Child(n, i)
		g.neighbours(&child, offer)
	}
}

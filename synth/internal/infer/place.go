package infer

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A place is the slots that a part of the answer would have to satisfy together.
type place struct {
	slot  // the sum of their clues
	slots []*slot
	outer *place
	again bool // one of the slots is also that of a container around it
}

// view returns the place of some slots, any of which may be nil.
func view(slots ...*slot) *place {
	p := new(place)
	for _, s := range slots {
		if s != nil && !slices.Contains(p.slots, s.root()) {
			p.slots = append(p.slots, s.root())
			p.absorb(s.root())
		}
	}
	return p
}

// inside returns the place of the parts in some roles, and of the fields that pick selects.
func (p *place) inside(pick func(key value.Value) bool, roles ...role) *place {
	var slots []*slot
	for _, s := range p.slots {
		for _, r := range roles {
			slots = append(slots, s.parts[r])
		}
		for _, f := range s.fields {
			if pick(f.key) {
				slots = append(slots, f.slot)
			}
		}
	}
	inner := view(slots...)
	inner.outer = p
	for around := p; around != nil; around = around.outer {
		inner.again = inner.again || slices.ContainsFunc(inner.slots, func(s *slot) bool { return slices.Contains(around.slots, s) })
	}
	return inner
}

func everyField(value.Value) bool { return true }

func noField(value.Value) bool { return false }

func only(key value.Value) func(value.Value) bool {
	return func(other value.Value) bool { return sameKey(key, other) }
}

// keys returns the constant keys of a kind that the place is indexed with.
func (p *place) keys(k kind) (keys []value.Value) {
	for _, s := range p.slots {
		for _, f := range s.fields {
			if kindOf(f.key) == k && !slices.ContainsFunc(keys, only(f.key)) {
				keys = append(keys, f.key)
			}
		}
	}
	return keys
}

// conflicts reports whether a sure clue rules out each kind, as when the items of a container must differ in type.
func (p *place) conflicts() bool {
	return !slices.ContainsFunc(guesses, func(t *eval.Type) bool { return p.against(kindsOf(t)) < sure })
}

// cost returns how unlikely a kind is in a place.
func (p *place) cost(k kind, depth int) int {
	cost, nested := priors[k], k&container != 0 && k != text
	if nested {
		cost += costOfNesting * max(depth-1, 0)
	}
	switch {
	case k == none && p.seen&none != 0: // code that looks for None keeps it from the other uses
		return cost
	case p.tested&k != 0: // the other clues may hold only for other kinds
		return min(cost, costOfMixing) + min(p.against(k), faint)
	case p.again && !nested && p.seen&none == 0: // a value that holds itself must end somewhere
		return cost + min(p.against(k), likely)
	case p.tested != 0:
		cost += costOfUnseen
	}
	return cost + p.against(k)
}

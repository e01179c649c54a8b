package eval

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Confirmation is the last word on a solution that a search has found.
type Confirmation struct {
	Judgement
	// Confirmed says that gpython's VM agreed. It is false for a Correct solution
	// only if the VM broke down or ran past its budget.
	Confirmed bool
}

// confirmingLimits keep the slower engine from holding up a result.
var confirmingLimits = Limits{Steps: 250_000_000}

// Confirm checks the source of a solution afresh: on the screen with nothing
// shared, again under each way of settling what CPython leaves open if it relied on
// any, and then in gpython's VM.
func (p *Puzzle) Confirm(ctx context.Context, sol string) Confirmation {
	solution, fault := parseSource("sol", sol)
	if fault != nil {
		return Confirmation{Judgement: fault.judgement()}
	}
	onScreen := newTrial(Judge{}, p.sat, solution)
	first := onScreen.run(ctx, 0, true)
	if first.Verdict != Correct {
		return Confirmation{Judgement: first}
	}
	if mayOverflow(first.deepest, p.Tree, solution.tree) {
		return Confirmation{Judgement: Judgement{Verdict: Limit, Reason: "it may pass CPython's recursion limit"}}
	}
	for variant := range variantsFor(first) {
		if other := onScreen.run(ctx, 1+variant, false); other.Verdict != Correct {
			other.Reason = "it depends on what differs between runs of CPython: " + other.Reason
			return Confirmation{Judgement: other}
		}
	}
	switch second := newTrial(Judge{GPython, confirmingLimits}, p.sat, solution).run(ctx, 0, false); second.Verdict {
	case Correct, Limit, Unsupported:
		return Confirmation{first, second.Verdict == Correct}
	default:
		return Confirmation{Judgement: second}
	}
}

// variantsFor returns how many other runs a result must survive.
func variantsFor(j Judgement) uint64 {
	const fewest, most, stepsForMany = 4, 256, 1_000_000
	switch {
	case j.doubt == 0:
		return 0
	case j.doubt&(value.DoubtOrder|value.DoubtFloat) != 0: // a rare order or mix of roundings can fail, so try as many as are cheap
		return uint64(min(max(stepsForMany/(j.steps+2000), 2*fewest), most))
	}
	return fewest
}

// reordered returns an answer whose sets were filled in another order, under a
// Variant. A copy of an answer, or its literal, may well iterate differently.
func reordered(t *value.Thread, v Value, of *Type) Value {
	if !of.Concrete() {
		if !isData(t, v, 0) || !hasSet(t, v) {
			return v
		}
		of = bareTypes[v.Type().Name]
	} else if !strings.Contains(of.text, containerNames[SetKind]) {
		return v
	}
	if t.Doubt |= value.DoubtOrder; t.Variant == 0 {
		return v
	}
	switch of.Kind {
	case SetKind:
		members := slices.Collect(v.Set().All())
		if t.Variant > 1 {
			rand.New(rand.NewPCG(t.Variant, 0)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		}
		return t.SetOf(value.Tuple(members)).Value()
	case DictKind:
		for key, item := range v.Dict().All() {
			v.Dict().Put(t, key, reordered(t, item, of.Elems[1]))
		}
		return v
	}
	items, _ := v.Items()
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = reordered(t, item, of.Item(i))
	}
	if of.Kind == TupleKind {
		return value.Tuple(items)
	}
	return t.NewList(items).Value()
}

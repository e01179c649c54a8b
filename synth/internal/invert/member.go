package invert

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	becomingMember = register("become a member")
	including      = register("include an item")
	expelling      = register("expel an item")
	expellingText  = register("expel a substring")
	reconciling    = register("reconcile sets and dicts")
)

// fewMembers is how many members of a container get every kind of fix.
const fewMembers = 4

// admit makes item a member of container, by changing either.
func (f *fixer) admit(item, container value.Value) {
	const mostMembers = 48
	fixed := f.Site.Fixed
	if f.Need.Raised() { // the operands are not the condition's own
		fixed = [2]bool{}
	}
	if !fixed[0] && f.tries(becomingMember) {
		members := f.members(item, container)
		for _, n := range tree.First(f.Holding(item), 1) {
			for _, member := range tree.First(members, mostMembers) {
				f.put(n, member)
			}
		}
		for _, member := range tree.First(members, fewMembers) {
			f.become(item, member, 1)
		}
	}
	if fixed[1] {
		return
	}
	for _, n := range f.Holding(container) {
		f.add(n, item)
	}
	f.include(item)
	if item.Is(value.StrKind) && container.Is(value.StrKind) {
		f.equate(container, f.Text(container.Str()+item.Str()), 0)
	}
}

// members returns what item could become, in random order if there are many.
func (f *fixer) members(item, container value.Value) []value.Value {
	if container.Is(value.RangeKind) && container.Truth() {
		return []value.Value{f.Math.GetItem(container, value.Int(0)), f.Math.GetItem(container, value.Int(-1))}
	}
	members := f.Keys(container)
	if size := min(tree.Len(item), len(members)); container.Is(value.StrKind) && size > 1 {
		members = members[:len(members)-size+1]
		for i := range members {
			members[i] = f.Math.Substr(container, i, i+size)
		}
	}
	if len(members) > fewMembers {
		random.Shuffle(f.sample.Rand, members)
	}
	return members
}

// include adds item, or what may have become it, to the likeliest containers.
func (f *fixer) include(item value.Value) {
	for _, n := range f.Containers() {
		f.add(n, item)
	}
}

func (f *fixer) add(n *tree.Node, item value.Value) {
	if !n.Growable() || !f.tries(including) {
		return
	}
	parts, additions := f.Parts(n.Value), f.sources(item, tree.PartType(n.Type, 0))
	if n.Type.Kind == eval.DictKind {
		additions = append(additions, tree.Pair(item, f.sample.Value(n.Type.Elems[1])), tree.Pair(f.sample.Value(n.Type.Elems[0]), item))
	}
	for _, part := range additions {
		f.putParts(n, append(slices.Clip(parts), part))
		f.putParts(n, append([]value.Value{part}, parts...))
		if n.Type == eval.Str && len(parts) > 0 {
			for _, separator := range f.sample.Constants.Separators {
				f.putParts(n, []value.Value{n.Value, value.Str(separator), part})
			}
			f.putParts(n, append([]value.Value{part}, parts[min(tree.Len(part), len(parts)):]...))
		}
	}
}

// expel takes item out of the answer.
func (f *fixer) expel(item value.Value) {
	const longestGap = 5
	if item.Is(value.StrKind) && f.tries(expellingText) {
		for _, n := range f.Find(func(n *tree.Node) bool { return n.IsText() && strings.Contains(n.Value.Str(), item.Str()) }) {
			r := f.sample.Rand
			gap := strings.Repeat(random.Pick(r, f.sample.Constants.Separators), 2+r.LogUniform(longestGap-1))
			for _, with := range []string{"", " ", gap, f.sample.Char().Str(), f.sample.Char().Str()} {
				f.put(n, f.Text(strings.ReplaceAll(n.Value.Str(), item.Str(), with)))
			}
		}
	}
	for _, n := range f.Holding(item) {
		if n.Parent != nil && n.Parent.Growable() && f.tries(expelling) {
			f.putParts(n.Parent, slices.Delete(slices.Clone(f.Parts(n.Parent.Value)), n.Index, n.Index+1))
		}
	}
	f.change(item)
}

// reconcile adds what a set or a dict lacks, and removes what it has too much.
func (f *fixer) reconcile(have, want value.Value, adding, removing bool) {
	if !f.tries(reconciling) {
		return
	}
	r, lacking, extra := f.sample.Rand, f.difference(want, have), f.difference(have, want)
	if adding && len(lacking) > 0 {
		for _, n := range f.Containers() {
			f.putParts(n, slices.Concat(f.Parts(n.Value), lacking))
		}
		f.include(random.Pick(r, lacking))
	}
	if len(extra) == 0 || !removing {
		return
	}
	unwanted := random.Pick(r, extra)
	if !adding {
		lacking = f.Parts(want)
	}
	if have.Is(value.DictKind) {
		sameKey := func(pair value.Value) bool { return f.Equal(pair.Tuple()[0], unwanted.Tuple()[0]) }
		if i := slices.IndexFunc(lacking, sameKey); i >= 0 {
			lacking = lacking[i : i+1]
		}
	}
	for range min(len(lacking), fewMembers) {
		f.become(unwanted, random.Pick(r, lacking), 1)
	}
	f.expel(unwanted)
}

// difference returns the parts of a that b lacks.
func (f *fixer) difference(a, b value.Value) []value.Value {
	present := f.Distinct(slices.Clone(f.Parts(b)))
	return f.Distinct(slices.Concat(present, f.Parts(a)))[len(present):]
}

package screen

import (
	"math"
	"math/bits"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A curve turns a gap into a cost. It is nearly linear up to its knee and then
// flattens, so that no condition drowns the others and every gap has a slope.
type curve struct {
	knee  float64
	small [64]float64
}

// Counts of elements are worth more than amounts, which may be huge for no deep reason.
var amounts, counts = newCurve(8), newCurve(40)

func newCurve(knee float64) *curve {
	c := &curve{knee: knee}
	for i := range c.small {
		c.small[i] = c.compute(float64(i))
	}
	return c
}

func (c *curve) cost(gap float64) float64 {
	if n := int(gap); gap < float64(len(c.small)) && float64(n) == gap {
		return c.small[n]
	}
	return c.compute(gap)
}

func (c *curve) compute(gap float64) float64 {
	if !(gap < math.MaxFloat64) {
		gap = math.MaxFloat64
	}
	return min(0.5+c.knee/2*math.Log1p(math.Log1p(gap/c.knee)), raisedCost-1)
}

// A gapper measures how far operands are from meeting a need, roughly in edits.
type gapper struct{ bag []int32 }

const (
	mostMembersCompared = 256
	mostAlignments      = 1 << 14
	deepestGap          = 4
)

// of returns the gap of an unmet need.
func (g *gapper) of(t *value.Thread, need Need, a, b value.Value) float64 {
	texts := a.Is(value.StrKind) && b.Is(value.StrKind)
	switch {
	case need == Equal:
		return g.between(t, a, b, deepestGap)
	case need == Member && texts:
		return gapToSubstring(t, a.Str(), b.Str())
	case need == Member:
		return g.toMember(t, a, b)
	case need == NotMember && texts:
		t.ChargeSearch(b.Str(), a.Str())
		return float64(strings.Count(b.Str(), a.Str()))
	case need == Prefix && texts:
		return g.betweenTexts(t, a.Str()[:min(len(a.Str()), len(b.Str()))], b.Str())
	case need == Suffix && texts:
		return g.betweenTexts(t, a.Str()[max(len(a.Str())-len(b.Str()), 0):], b.Str())
	case need < Less || need > AtLeast:
		return 1
	case a.IsReal() && b.IsReal():
		if (need == Less || need == Greater) && a.IsInt() && b.IsInt() {
			return betweenNumbers(t, a, b) + 1
		}
		return betweenNumbers(t, a, b)
	case a.IsSet() && b.IsSet() && need <= AtMost:
		return max(missing(t, a, b), 1)
	case a.IsSet() && b.IsSet():
		return max(missing(t, b, a), 1)
	case texts && a.Truth() && b.Truth():
		return 1 + math.Abs(float64(a.Str()[0])-float64(b.Str()[0]))/128
	}
	return 1
}

func betweenNumbers(t *value.Thread, a, b value.Value) float64 {
	if a.IsInt() && b.IsInt() {
		return math.Abs(t.Sub(a, b).Approximate())
	}
	if !a.IsReal() || !b.IsReal() {
		return 1
	}
	return math.Abs(a.Approximate() - b.Approximate())
}

// missing counts the members of a that b lacks.
func missing(t *value.Thread, a, b value.Value) (count float64) {
	for key := range a.Set().All() {
		if !b.Set().Has(t, key) {
			count++
		}
	}
	return count
}

// between returns 0 if a equals b.
func (g *gapper) between(t *value.Thread, a, b value.Value, depth int) float64 {
	t.Charge(4)
	x, isSequence := a.Items()
	y, bothSequences := b.Items()
	switch {
	case a.IsReal() && b.IsReal():
		return betweenNumbers(t, a, b)
	case a.Is(value.StrKind) && b.Is(value.StrKind):
		return g.betweenTexts(t, a.Str(), b.Str())
	case depth == 0:
	case isSequence && bothSequences:
		return g.betweenSequences(t, x, y, depth-1)
	case a.IsSet() && b.IsSet():
		extra := missing(t, a, b)
		return 2*extra + float64(b.Set().Len()-a.Set().Len())
	case a.Is(value.DictKind) && b.Is(value.DictKind):
		gap := 2 * float64(b.Dict().Len())
		for key, item := range a.Dict().All() {
			if other := b.Dict().Get(t, key); other.OK() {
				gap += edit(g.between(t, item, other, depth-1)) - 2
			} else {
				gap++
			}
		}
		return gap
	}
	if t.Equal(a, b) {
		return 0
	}
	return 64
}

// edit scales the gap between two elements to at most one edit.
func edit(gap float64) float64 {
	switch {
	case gap == 0:
		return 0
	case !(gap < 1e300):
		return 1
	}
	return 1 - 0.75/math.Sqrt(1+gap/4)
}

// The gap between sequences is the mean of how their bags of elements differ and
// how their positions do. The first is blind to shifts, and the second sees order.

func (g *gapper) betweenTexts(t *value.Thread, a, b string) float64 {
	t.Charge(8 + len(a) + len(b))
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if a == "" || b == "" {
		return float64(len(a) + len(b))
	}
	var bag [256]int32
	for i := range len(a) {
		bag[a[i]]++
	}
	longer, common := max(len(a), len(b)), 0
	for i := range len(b) {
		if bag[b[i]]--; bag[b[i]] >= 0 {
			common++
		}
	}
	misplaced := longer
	if len(a) == len(b) {
		for i := range len(a) {
			if a[i] == b[i] {
				misplaced--
			}
		}
	}
	return float64(longer-common+misplaced) / 2
}

func (g *gapper) betweenSequences(t *value.Thread, a, b []value.Value, depth int) float64 {
	t.Charge(len(a) + len(b))
	for len(a) > 0 && len(b) > 0 && t.Equal(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && t.Equal(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 0 || len(b) == 0 {
		return float64(len(a) + len(b))
	}
	longer := max(len(a), len(b))
	misplaced := float64(longer)
	if len(a) == len(b) {
		misplaced = 0
		for i := range a {
			misplaced += edit(g.between(t, a[i], b[i], depth))
		}
	}
	return (float64(longer-g.common(t, a, b)) + misplaced) / 2
}

// common estimates the size of the intersection of two bags, by counting in a table of hashes.
func (g *gapper) common(t *value.Thread, a, b []value.Value) (common int) {
	size := min(max(256, 16<<bits.Len(uint(len(a)))), 1<<16)
	t.Charge(size/32 + 3*(len(a)+len(b)))
	if len(g.bag) < size {
		g.bag = make([]int32, size)
	}
	bag := g.bag[:size]
	clear(bag)
	for _, item := range a {
		bag[shallowHash(t, item)&uint64(size-1)]++
	}
	for _, item := range b {
		slot := &bag[shallowHash(t, item)&uint64(size-1)]
		if *slot--; *slot >= 0 {
			common++
		}
	}
	return common
}

// shallowHash is a fingerprint that is safe on cyclic data, since it looks only two levels down.
func shallowHash(t *value.Thread, v value.Value) uint64 {
	if v.IsSmall() {
		return uint64(v.Small())
	}
	if v.Kind() < value.TupleKind {
		return value.Fingerprint(v)
	}
	items, _ := v.Items()
	t.Charge(2 * len(items))
	sum := uint64(len(items))
	for _, item := range items {
		if item.Kind() < value.TupleKind {
			sum = bits.RotateLeft64(sum, 5)*31 + value.Fingerprint(item)
		}
	}
	return sum
}

// gapToSubstring counts the characters of part that differ at its best place in text.
func gapToSubstring(t *value.Thread, part, text string) float64 {
	best := 0
	if len(part)*len(text) > mostAlignments {
		for step := 1 << bits.Len(uint(len(part))); step > 0; step /= 2 {
			t.ChargeSearch(text, part)
			if best+step <= len(part) && strings.Contains(text, part[:best+step]) {
				best += step
			}
		}
		return float64(len(part) - best)
	}
	t.Charge(len(part) * len(text) / 2)
	for start := range len(text) {
		same := 0
		for i := range min(len(part), len(text)-start) {
			if part[i] == text[start+i] {
				same++
			}
		}
		best = max(best, same)
	}
	return float64(len(part) - best)
}

func (g *gapper) toMember(t *value.Thread, item, container value.Value) float64 {
	if container.Is(value.RangeKind) && item.IsReal() {
		r := container.Range()
		if x := item.Approximate(); (x-r.Start.Approximate())*(x-r.Stop.Approximate()) >= 0 {
			return 1 + min(betweenNumbers(t, item, r.Start), betweenNumbers(t, item, r.Stop))
		}
		return 1
	}
	if kind := container.Kind(); kind < value.TupleKind || kind > value.FrozenSetKind || !container.Truth() {
		return 64
	}
	best := math.Inf(1)
	it := t.Iterate(container)
	for range mostMembersCompared {
		member := it.Next(t)
		if !member.OK() {
			break
		}
		best = min(best, g.between(t, item, member, deepestGap))
	}
	return best
}

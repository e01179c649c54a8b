package tree

import (
	"slices"
	"unicode/utf8"

	"github.com/p3synth/p3synth/internal/py/value"
)

// Same reports whether two plain values are equal and of the same types.
func Same(a, b value.Value) bool {
	if a.Same(b) {
		return true
	}
	return a.Kind() == b.Kind() && a.Kind() > value.IntKind && Len(a) == Len(b) && value.Fingerprint(a) == value.Fingerprint(b)
}

// Includes reports whether one of the values is the Same as v.
func Includes(values []value.Value, v value.Value) bool {
	return slices.ContainsFunc(values, func(other value.Value) bool { return Same(v, other) })
}

// Equal is Same, except that 1, 1.0 and True are equal.
func (b *Builder) Equal(x, y value.Value) bool {
	return Same(x, y) || x.IsReal() && y.IsReal() && b.Math.Equal(x, y)
}

// CommonPrefix returns how many parts two sequences of plain values share at their start.
func (b *Builder) CommonPrefix(x, y value.Value) (n int) {
	if x.Is(value.StrKind) && y.Is(value.StrKind) { // much quicker than by characters
		s, t := x.Str(), y.Str()
		for n < min(len(s), len(t)) && s[n] == t[n] {
			n++
		}
		for n > 0 && n < len(s) && !utf8.RuneStart(s[n]) {
			n--
		}
		b.Charge(n)
		return Len(x.Like(s[:n]))
	}
	xs, ys := b.Parts(x), b.Parts(y)
	for n < min(len(xs), len(ys)) && b.Equal(xs[n], ys[n]) {
		n++
	}
	b.Charge(StepsToCopy * n)
	return n
}

// Distinct removes repeats and Fail from values, in place, and keeps their order.
func (b *Builder) Distinct(values []value.Value) []value.Value {
	seen := make(map[uint64]bool, len(values))
	b.Charge(StepsToHash * len(values))
	return slices.DeleteFunc(values, func(v value.Value) bool {
		key := value.Fingerprint(v)
		repeated := seen[key]
		seen[key] = true
		return repeated || !v.OK()
	})
}

// Sort sorts values of one type.
func (b *Builder) Sort(values []value.Value) {
	const stepsPerValue = 30
	b.Charge(stepsPerValue * len(values))
	slices.SortStableFunc(values, func(x, y value.Value) int {
		if b.Math.Less(x, y).IsTrue() {
			return -1
		}
		b.Math.Clear()
		return 1
	})
}

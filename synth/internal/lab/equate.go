package lab

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// replace writes want where the answer holds have itself, or has its length.
func (f *fixer) replace(have, want Value) {
	if f.stopped || !want.OK() {
		return
	}
	for _, n := range f.holding(have) {
		f.put(n, want)
	}
	if have.IsSmall() && want.IsSmall() && want.Small() <= int64(f.MostParts) {
		for _, n := range f.find(2, func(n *Node) bool { return n.Growable() && int64(Len(n.Value)) == have.Small() }) {
			f.resizeEachWay(n, int(want.Small()))
		}
	}
}

// equate guesses how the answer became have, and changes it so as to become want.
func (f *fixer) equate(have, want Value, depth int) {
	const deepest = 4
	if f.stopped || depth > deepest || !want.OK() {
		return
	}
	for _, n := range f.Suspects() { // the answer may be want itself in another form
		if depth == 0 && (n.Parent == nil || n.Parent.Parent == nil && !n.IsChar() && Len(f.Root.Value) <= 4) {
			for _, reading := range f.Readings(want, n.Type) {
				f.put(n, reading)
			}
		}
	}
	switch {
	case have.IsReal() && want.IsReal():
		f.equateNumbers(have, want)
	case ordered(have) && ordered(want):
		f.equateSequences(have, want, depth)
	case have.IsSet() && want.IsSet(), have.Is(value.DictKind) && want.Is(value.DictKind):
		f.reconcile(have, want, true, true)
	}
}

func (f *fixer) equateNumbers(have, want Value) {
	m := f.Math
	more := m.Sub(want, have)
	if !more.OK() {
		return
	}
	for _, n := range f.leaves(4) {
		switch {
		case n.IsChar() && more.IsSmall():
			f.put(n, ShiftChar(n.Value, int(more.Small())))
		case n.Type == eval.Bool:
			f.put(n, value.Bool(!n.Value.IsTrue()))
		case n.Value.IsReal():
			f.put(n, m.Add(n.Value, more))
			f.put(n, m.Sub(n.Value, more))
			if have.Truth() && n.Value.IsInt() && have.IsInt() && want.IsInt() {
				f.put(n, m.FloorDiv(m.Mul(n.Value, want), have))
				f.put(n, m.Binary(syntax.BitXor, n.Value, m.Binary(syntax.BitXor, have, want)))
			}
		}
	}
	for _, n := range f.containers(2) {
		if n.Type != eval.Str {
			f.putParts(n, append(slices.Clip(f.Parts(n.Value)), more))
			f.putParts(n, append(slices.Clip(f.Parts(n.Value)), want))
		}
		if more.IsSmall() && more.Small() < int64(f.MostParts) && more.Small() > -int64(f.MostParts) {
			f.putParts(n, f.Resize(n, Len(n.Value)+int(more.Small()), Distinct))
		}
	}
	if have.IsInt() && want.IsInt() && Size(have)+Size(want) < mostWords { // they may have been read from text
		f.replace(m.Repr(have), m.Repr(want))
		f.inTexts(m.Repr(have), m.Repr(want))
		f.permute(f.Parts(m.Repr(have)), f.Parts(m.Repr(want)))
	}
}

// disguises are changes of a string that are their own inverse, or nearly.
var disguises = []func(string) string{
	func(s string) string { return s }, reversed, swapCase, strings.ToLower, strings.ToUpper,
}

func reversed(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// inTexts replaces have within the answer's strings, and a string within have.
func (f *fixer) inTexts(have, want Value) {
	if !have.OK() || !want.OK() {
		return
	}
	var tried []string
	for _, disguise := range disguises {
		old, with := disguise(have.Str()), disguise(want.Str())
		if f.work += int64(len(old) + len(with)); f.stopped || slices.Contains(tried, old+"\x00"+with) {
			continue
		}
		tried = append(tried, old+"\x00"+with)
		for _, n := range f.find(3, func(n *Node) bool {
			return n.Type == eval.Str && (old != "" && strings.Contains(n.Value.Str(), old) || isText(n) && strings.Contains(old, n.Value.Str()))
		}) {
			f.inText(n, old, with)
		}
	}
}

func (f *fixer) inText(n *Node, old, with string) {
	s := n.Value.Str()
	if !strings.Contains(s, old) || old == "" { // old is s with something around it, which with should have too
		for _, at := range []int{strings.Index(old, s), strings.LastIndex(old, s)} {
			if after := len(old) - at - len(s); at+after <= len(with) {
				f.put(n, value.Str(strings.ToValidUTF8(with[at:len(with)-after], "")))
			}
		}
		return
	}
	for _, at := range []int{strings.Index(s, old), strings.LastIndex(s, old)} {
		f.put(n, f.Text(s[:at]+with+s[at+len(old):]))
	}
	if len(s)*len(with) < f.MostParts {
		f.put(n, f.Text(strings.ReplaceAll(s, old, with)))
	}
}

func (f *fixer) equateSequences(have, want Value, depth int) {
	a, b := f.Parts(have), f.Parts(want)
	prefix := f.commonPrefix(a, b)
	suffix := f.commonSuffix(a[prefix:], b[prefix:])
	old, with := a[prefix:len(a)-suffix], b[prefix:len(b)-suffix]
	texts := have.Is(value.StrKind) && want.Is(value.StrKind)
	if texts {
		f.inTexts(have, want)
	}
	if len(a) == len(b) && len(a) > 1 {
		f.permute(a, b)
	}
	for _, n := range f.containers(3) {
		f.patch(n, a, prefix, len(old), with)
	}
	if texts && prefix+suffix > 0 && len(old) > 0 {
		f.inTexts(f.Join(old, ""), f.Join(with, ""))
	}
	if len(a) != len(b) {
		for _, n := range f.containers(2) {
			f.resizeEachWay(n, Len(n.Value)+len(b)-len(a))
		}
	}
	switch {
	case len(old) == 0 && len(with) > 0:
		f.include(with[0])
	case len(with) == 0 && len(old) > 0:
		f.expel(old[0])
	case texts && len(a) == 1 && len(b) == 1:
		x, _ := value.DecodeRune(have.Str())
		y, _ := value.DecodeRune(want.Str())
		f.equateNumbers(value.Int(int(x)), value.Int(int(y)))
	case len(old) > 0:
		f.replace(old[0], with[0])
		f.equate(old[0], with[0], depth+1)
	}
}

// patch makes, in a node, the change that turns have into what is wanted:
// count parts at a position give way to others.
func (f *fixer) patch(n *Node, have []Value, at, count int, with []Value) {
	parts := f.Parts(n.Value)
	places := []int{at, at + len(parts) - len(have), len(parts) - count, 0}
	if at > 0 { // after whatever came just before
		places = append(places, 1+slices.IndexFunc(parts, func(p Value) bool { return f.equal(p, have[at-1]) }))
	}
	for i, place := range places {
		if place >= 0 && place+count <= len(parts) && !slices.Contains(places[:i], place) {
			f.putParts(n, slices.Concat(parts[:place], with, parts[place+count:], []Value{}))
		}
	}
	backwards := slices.Clone(with)
	slices.Reverse(backwards)
	if place := len(parts) - at - count; place >= 0 && len(with) > 0 {
		f.putParts(n, slices.Concat(parts[:place], backwards, parts[place+count:]))
	}
}

// permute supposes that have is the answer's own parts, rearranged, and gives each
// the wanted value. That needs parts that can be told apart, so it offers such parts too.
func (f *fixer) permute(have, want []Value) {
	if len(have) != len(want) || f.stopped {
		return
	}
	becomes := map[uint64]Value{}
	for i, part := range have {
		becomes[value.Fingerprint(part)] = want[i]
	}
	f.work += 40 * int64(len(have))
	changed := false
	swap := func(part Value) Value {
		if other, ok := becomes[value.Fingerprint(part)]; ok {
			changed = true
			return other
		}
		return part
	}
	for _, n := range f.containers(3) {
		parts := slices.Clone(f.Parts(n.Value))
		for i, part := range parts {
			parts[i] = swap(part)
		}
		if changed {
			f.putParts(n, parts)
		}
		if len(becomes) < len(have) {
			f.putParts(n, f.Resize(&Node{Value: f.Zero(n.Type), Type: n.Type}, len(parts), Distinct))
		}
	}
}

// reconcile adds what a set or a dict lacks, and removes what it has too much.
func (f *fixer) reconcile(have, want Value, adding, removing bool) {
	lacking, extra := f.without(want, have), f.without(have, want)
	if adding && len(lacking) > 0 {
		for _, n := range f.containers(2) {
			f.putParts(n, slices.Concat(f.Parts(n.Value), lacking))
		}
		f.include(Pick(f.Lab, lacking))
	}
	if len(extra) == 0 || !removing {
		return
	}
	unwanted := Pick(f.Lab, extra)
	if !adding {
		lacking = f.Parts(want)
	}
	for range min(len(lacking), 4) {
		wanted := Pick(f.Lab, lacking)
		if have.Is(value.DictKind) {
			if i := slices.IndexFunc(lacking, func(pair Value) bool { return f.equal(pair.Tuple()[0], unwanted.Tuple()[0]) }); i >= 0 {
				wanted = lacking[i]
			}
		}
		f.replace(unwanted, wanted)
		f.equate(unwanted, wanted, 1)
	}
	f.expel(unwanted)
}

// without returns the parts of a that b lacks.
func (f *fixer) without(a, b Value) []Value {
	present := map[uint64]bool{}
	for _, part := range f.Parts(b) {
		present[value.Fingerprint(part)] = true
	}
	f.work += 30 * int64(Len(a)+Len(b))
	return slices.DeleteFunc(slices.Clone(f.Parts(a)), func(part Value) bool { return present[value.Fingerprint(part)] })
}

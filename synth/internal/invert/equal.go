package invert

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	replacing       = register("replace the operand")
	resizingToCount = register("resize to a count")
	converting      = register("convert the wanted value")
	shifting        = register("add the difference")
	growingByGap    = register("grow by the difference")
	replacingText   = register("replace within strings")
	disguising      = register("undo reversal and case")
	permuting       = register("undo a permutation")
	patching        = register("patch a sequence")
	descending      = register("fix the first part that differs")
)

// replace writes want where the answer holds have itself, or has its length.
func (f *fixer) replace(have, want value.Value) {
	if !want.OK() {
		return
	}
	if f.tries(replacing) {
		for _, n := range f.Holding(have) {
			f.put(n, want)
		}
	}
	if have.IsSmall() && want.IsSmall() && want.Small() <= int64(f.MostParts) && f.tries(resizingToCount) {
		for _, n := range f.Find(func(n *tree.Node) bool { return n.Growable() && int64(tree.Len(n.Value)) == have.Small() }) {
			f.resize(n, int(want.Small()))
		}
	}
}

// equate guesses how the answer became have, and changes it so as to become want.
// depth is how far within the operands these are.
func (f *fixer) equate(have, want value.Value, depth int) {
	const deepest = 4
	if f.stopped || depth > deepest || !want.OK() {
		return
	}
	if depth == 0 && f.tries(converting) {
		f.convert(want)
	}
	switch {
	case have.IsReal() && want.IsReal():
		f.equateNumbers(have, want)
	case tree.IsSequence(have) && tree.IsSequence(want):
		f.equateSequences(have, want, depth)
	case have.IsSet() && want.IsSet(), have.Is(value.DictKind) && want.Is(value.DictKind):
		f.reconcile(have, want, true, true)
	}
}

// convert supposes that the answer, or one of its few fields, is want itself in another form.
func (f *fixer) convert(want value.Value) {
	const fewFields = 4
	for _, n := range f.Suspects() {
		if n == f.Root || n.Parent == f.Root && !n.IsChar() && tree.Len(f.Root.Value) <= fewFields {
			for _, source := range f.sources(want, n.Type) {
				f.put(n, source)
			}
		}
	}
}

func (f *fixer) equateNumbers(have, want value.Value) {
	m := f.Math
	gap := m.Sub(want, have)
	if !gap.OK() {
		return
	}
	for _, n := range f.Scalars() {
		switch {
		case !f.tries(shifting):
		case n.IsChar() && gap.IsSmall():
			f.put(n, tree.ShiftChar(n.Value, int(gap.Small())))
		case n.Type == eval.Bool:
			f.put(n, value.Bool(!n.Value.IsTrue()))
		case n.Value.IsReal():
			f.put(n, m.Add(n.Value, gap))
			f.put(n, m.Sub(n.Value, gap))
		}
	}
	for _, n := range f.Containers() {
		parts := f.Parts(n.Value)
		if gap.IsSmall() && gap.Small() < int64(f.MostParts) && f.tries(growingByGap) {
			f.putParts(n, f.sample.Resize(n.Type, parts, len(parts)+int(gap.Small()), sample.Markers))
		}
	}
}

// disguises are changes of a string that are their own inverse, or nearly.
var disguises = []func(string) string{
	func(s string) string { return s }, reversed, tree.SwapCase, strings.ToLower, strings.ToUpper,
}

func reversed(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// inTexts replaces have within the answer's strings, and a string within have.
func (f *fixer) inTexts(have, want value.Value) {
	if !have.OK() || !want.OK() {
		return
	}
	var tried [][2]string
	for i, disguise := range disguises {
		if !f.tries(replacingText) || i > 0 && !f.tries(disguising) {
			return
		}
		old, with := disguise(have.Str()), disguise(want.Str())
		f.Charge(len(old) + len(with))
		if slices.Contains(tried, [...]string{old, with}) {
			continue
		}
		tried = append(tried, [...]string{old, with})
		holdsOld := func(n *tree.Node) bool {
			return n.Type == eval.Str && old != "" && strings.Contains(n.Value.Str(), old)
		}
		for _, n := range f.Find(func(n *tree.Node) bool { return holdsOld(n) || n.IsText() && strings.Contains(old, n.Value.Str()) }) {
			if holdsOld(n) {
				f.substitute(n, old, with)
			} else {
				f.unwrap(n, old, with)
			}
		}
	}
}

// substitute replaces the first, the last or every occurrence of old in a node's string.
func (f *fixer) substitute(n *tree.Node, old, with string) {
	s := n.Value.Str()
	for _, at := range []int{strings.Index(s, old), strings.LastIndex(s, old)} {
		f.put(n, f.Text(s[:at]+with+s[at+len(old):]))
	}
	if len(s)*len(with) < f.MostParts {
		f.put(n, f.Text(strings.ReplaceAll(s, old, with)))
	}
}

// unwrap supposes that have is a node's string with something around it, and takes as much from around want.
func (f *fixer) unwrap(n *tree.Node, have, want string) {
	s := n.Value.Str()
	for _, before := range []int{strings.Index(have, s), strings.LastIndex(have, s)} {
		if after := len(have) - before - len(s); before+after <= len(want) {
			f.put(n, value.Str(strings.ToValidUTF8(want[before:len(want)-after], "")))
		}
	}
}

func (f *fixer) equateSequences(have, want value.Value, depth int) {
	a, b := f.Parts(have), f.Parts(want)
	prefix := f.CommonPrefix(have, want)
	old, with := a[min(prefix, len(a)):], b[min(prefix, len(b)):]
	for len(old) > 0 && len(with) > 0 && f.Equal(old[len(old)-1], with[len(with)-1]) {
		old, with = old[:len(old)-1], with[:len(with)-1]
	}
	f.Charge(tree.StepsToCopy * (len(a) - len(old)))
	texts := have.Is(value.StrKind) && want.Is(value.StrKind)
	if texts {
		f.inTexts(have, want)
	}
	f.permute(a, b)
	for _, n := range f.Containers() {
		f.patch(n, a, min(prefix, len(a)), len(old), with)
	}
	if texts && len(old) > 0 && len(old) < len(a) {
		f.inTexts(f.Join(old, ""), f.Join(with, ""))
	}
	if len(a) != len(b) && f.tries(growingByGap) {
		for _, n := range f.Containers() {
			f.resize(n, tree.Len(n.Value)+len(b)-len(a))
		}
	}
	switch {
	case !f.tries(descending):
	case len(old) == 0 && len(with) > 0:
		f.include(with[0])
	case len(with) == 0 && len(old) > 0:
		f.expel(old[0])
	case texts && len(a) == 1 && len(b) == 1:
		f.equateNumbers(tree.Ord(have), tree.Ord(want))
	case len(old) > 0:
		f.become(old[0], with[0], depth+1)
	}
}

// patch makes, in a node, the change that turns have into what is wanted:
// count parts at a position give way to others.
func (f *fixer) patch(n *tree.Node, have []value.Value, at, count int, with []value.Value) {
	if !f.tries(patching) {
		return
	}
	parts := f.Parts(n.Value)
	places := []int{at, at + len(parts) - len(have), len(parts) - count, 0}
	if at > 0 { // after whatever came just before
		places = append(places, 1+slices.IndexFunc(parts, func(p value.Value) bool { return f.Equal(p, have[at-1]) }))
	}
	for i, place := range places {
		if place >= 0 && place+count <= len(parts) && !slices.Contains(places[:i], place) {
			f.putParts(n, slices.Concat(parts[:place], with, parts[place+count:], []value.Value{}))
		}
	}
	backwards := slices.Clone(with)
	slices.Reverse(backwards)
	if place := len(parts) - at - count; place >= 0 && len(with) > 0 {
		f.putParts(n, slices.Concat(parts[:place], backwards, parts[place+count:]))
	}
}

// permute supposes that have is the answer's own parts, rearranged, and gives each
// the wanted value. That needs parts that can be told apart, so it offers markers too.
func (f *fixer) permute(have, want []value.Value) {
	if len(have) != len(want) || len(have) < 2 || !f.tries(permuting) {
		return
	}
	becomes := map[uint64]value.Value{}
	for i, part := range have {
		becomes[value.Fingerprint(part)] = want[i]
	}
	f.Charge(2 * tree.StepsToHash * len(have))
	for _, n := range f.Containers() {
		parts, changed := slices.Clone(f.Parts(n.Value)), false
		for i, part := range parts {
			if other, ok := becomes[value.Fingerprint(part)]; ok {
				parts[i], changed = other, true
			}
		}
		if changed {
			f.putParts(n, parts)
		}
		if len(becomes) < len(have) {
			f.putParts(n, f.sample.Resize(n.Type, nil, len(parts), sample.Markers))
		}
	}
}

// Package invert works backwards from a failed condition. It guesses how the
// answer became an operand, and offers answers that would become the wanted one.
//
// Throughout, have is what the answer produced and want is what would have passed.
package invert

import (
	"iter"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/mutate"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

func register(name string) ablation.Part { return ablation.Register("fix", name) }

var (
	affixing       = register("add an affix")
	reachingLimits = register("reach a limit")
	changing       = register("change what was tested")
)

// A fixer offers the fixes of one Fault.
type fixer struct {
	*locate.Fault
	*tree.Builder
	sample  *sample.Sampler
	mutate  *mutate.Mutator
	yield   func(value.Value) bool
	stopped bool
}

// Fixes yields answers that might meet a fault's need, the likeliest first. It runs nothing.
func Fixes(fault *locate.Fault, s *sample.Sampler, m *mutate.Mutator) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		f := &fixer{Fault: fault, Builder: s.Builder, sample: s, mutate: m, yield: yield}
		switch left, right := f.Left, f.Right; {
		case f.Need.Raised():
			f.raised()
		case !left.OK():
		case f.Need == eval.Truthy || f.Need == eval.Falsy || f.Need == eval.Unequal:
			f.change(left)
		case f.Need == eval.NotMember:
			f.expel(left)
		case right.OK():
			f.compared(left, right)
		}
	}
}

// tries reports whether a kind of fix is to be tried now.
func (f *fixer) tries(kind ablation.Part) bool { return !f.stopped && f.sample.Uses(kind) }

// put offers the answer with v, which may have another type, in a node's place.
func (f *fixer) put(n *tree.Node, v value.Value) {
	if f.stopped {
		return
	}
	answer := f.With(n, f.Coerce(v, n.Type))
	f.Math.Clear()
	if answer.OK() {
		f.stopped = !f.yield(answer)
	}
}

// putParts is put for the parts of a container. nil stands for no offer.
func (f *fixer) putParts(n *tree.Node, parts []value.Value) {
	if parts != nil && !slices.ContainsFunc(parts, tree.Unfit) {
		f.put(n, value.Tuple(parts))
	}
}

func (f *fixer) compared(left, right value.Value) {
	switch f.Need {
	case eval.Equal:
		// Exact matches come first from both sides, since they are nearly always right.
		f.eitherWay(func(have, want value.Value, _ bool) { f.replace(have, want) })
		f.eitherWay(func(have, want value.Value, _ bool) { f.equate(have, want, 0) })
	case eval.Member:
		f.admit(left, right)
	case eval.Prefix, eval.Suffix:
		if left.Is(value.StrKind) && right.Is(value.StrKind) && f.tries(affixing) {
			f.affix(left, right)
		}
	case eval.Less, eval.AtMost, eval.Greater, eval.AtLeast:
		upwards := f.Need == eval.Greater || f.Need == eval.AtLeast
		f.eitherWay(func(have, limit value.Value, flipped bool) { f.reach(have, limit, upwards != flipped) })
	}
}

// eitherWay calls fix with each operand as what the answer produced, unless it is a constant.
func (f *fixer) eitherWay(fix func(have, want value.Value, flipped bool)) {
	if !f.Site.Fixed[0] {
		fix(f.Left, f.Right, false)
	}
	if !f.Site.Fixed[1] && !f.stopped {
		fix(f.Right, f.Left, true)
	}
}

// become makes have equal to want, in every way.
func (f *fixer) become(have, want value.Value, depth int) {
	f.replace(have, want)
	f.equate(have, want, depth)
}

// affix makes a text start or end with another.
func (f *fixer) affix(text, affix value.Value) {
	size := tree.Len(text)
	overlap := min(size, tree.Len(affix))
	if f.Need == eval.Prefix {
		f.become(text, f.Text(affix.Str()+f.Math.Substr(text, overlap, size).Str()), 0)
		f.become(text, f.Text(affix.Str()+text.Str()), 0)
		f.replace(affix, f.Math.Substr(text, 0, overlap))
	} else {
		f.become(text, f.Text(f.Math.Substr(text, 0, size-overlap).Str()+affix.Str()), 0)
		f.become(text, f.Text(text.Str()+affix.Str()), 0)
		f.replace(affix, f.Math.Substr(text, size-overlap, size))
	}
}

// reach makes have pass a limit, upwards or downwards.
func (f *fixer) reach(have, limit value.Value, upwards bool) {
	strict := f.Need == eval.Less || f.Need == eval.Greater
	switch {
	case !f.tries(reachingLimits):
	case have.IsSet() && limit.IsSet():
		f.reconcile(have, limit, upwards, !upwards)
	case !strict:
		f.become(have, limit, 0)
	case have.IsReal() && limit.IsReal() && upwards:
		f.become(have, f.Math.Add(limit, value.Int(1)), 0)
	case have.IsReal() && limit.IsReal():
		f.become(have, f.Math.Sub(limit, value.Int(1)), 0)
	case limit.Is(value.StrKind) && upwards:
		f.replace(have, f.Text(limit.Str()+"a"))
	case limit.Is(value.StrKind) && limit.Truth():
		f.replace(have, f.Math.Substr(limit, 0, tree.Len(limit)-1))
	}
}

// change offers other values in the places that hold v, and in the likeliest leaves.
func (f *fixer) change(v value.Value) {
	if !f.tries(changing) {
		return
	}
	for _, n := range append(f.Holding(v), f.Scalars()...) {
		if n.IsChar() {
			for _, oneOfEachClass := range f.Parts(value.ASCII("aA1 ")) {
				f.put(n, oneOfEachClass)
			}
			continue
		}
		f.put(n, f.mutate.Vary(n.Type, n.Value))
		f.put(n, value.Int(n.Index+1))
		f.put(n, f.sample.Value(n.Type))
		f.put(n, f.Zero(n.Type))
	}
}

package tally

import (
	"math"
	"math/big"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A place is one comparison of two numbers in a run. Comparing two sequences makes one for each item.
type place struct {
	site        *eval.Site
	visit, item int
}

// The ways to say how far apart the sides of a comparison are.
const (
	difference = iota
	logRatio   // makes a product linear
	measures
)

// A reading is how a comparison stood.
type reading struct {
	place
	need eval.Need
	gaps [measures]value.Value // Fail where there is none
}

// A probe is the readings of one run.
type probe struct {
	readings []reading
	at       map[place]int // where each is in readings
	visits   []int         // by site
	misses   strategy.MissCounts
}

// newProbe runs an answer. It returns nil for Fail, and for one that raises.
func newProbe(c *strategy.Context, answer value.Value) *probe {
	const stepsPerProbe, stepsPerReading = 500, 100
	if !answer.OK() {
		return nil
	}
	feedback := c.MeasureWith(answer, eval.Focus{Watch: true})
	if feedback.Unreached > 0 {
		return nil
	}
	p := &probe{misses: strategy.CountMisses(feedback, nil), at: map[place]int{}}
	for _, site := range feedback.Sites {
		p.visits = append(p.visits, site.Visits())
	}
	for _, m := range slices.Concat(feedback.Misses, feedback.Held) {
		if m.Need == eval.Equal || m.Need >= eval.Less && m.Need <= eval.AtLeast {
			left, right := locate.Operands(&m)
			p.read(c.Math, place{m.Site, m.Visit, 0}, m.Need, left, right)
		}
	}
	c.Math.Clear()
	c.Charge(stepsPerProbe + stepsPerReading*len(p.readings))
	return p
}

func (p *probe) read(m *value.Thread, at place, need eval.Need, left, right value.Value) {
	const mostReadings = 600
	a, _ := left.Items()
	b, _ := right.Items()
	switch {
	case len(p.readings) >= mostReadings:
	case left.IsReal() && right.IsReal() && tree.Size(left)+tree.Size(right) < 2*tree.MostWords:
		p.at[at] = len(p.readings)
		p.readings = append(p.readings, reading{at, need, [...]value.Value{m.Sub(left, right), tree.Finite(logarithm(left) - logarithm(right))}})
	case need == eval.Equal && at.item == 0 && len(a) == len(b):
		for i := range a {
			p.read(m, place{at.site, at.visit, 1 + i}, need, a[i], b[i])
		}
	}
}

// logarithm is not finite unless v is positive.
func logarithm(v value.Value) float64 {
	if !v.Is(value.BigIntKind) {
		return math.Log(v.Approximate())
	}
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(v.Big()).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	return math.Log(fraction) + float64(exponent)*math.Ln2
}

// gapsLike returns p's gaps at the places of base's readings, in their order. A
// place has none if its site was visited more or less often.
func (p *probe) gapsLike(base *probe) []value.Value {
	gaps := make([]value.Value, measures*len(base.readings))
	for i, r := range base.readings {
		if at, ok := p.at[r.place]; ok && p.visits[r.site.ID] == base.visits[r.site.ID] {
			copy(gaps[measures*i:], p.readings[at].gaps[:])
		}
	}
	return gaps
}

// failsMoreThan reports whether p fails a condition more often than base, other than one that base has a reading of.
func (p *probe) failsMoreThan(base *probe) bool {
	for id, count := range p.misses {
		if count <= base.misses.Of(id) {
			continue
		}
		read := slices.ContainsFunc(base.readings, func(r reading) bool { return r.site.ID == id })
		if !read || p.visits[id] != base.visits[id] {
			return true
		}
	}
	return false
}

package tally

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// tolerance is for the rounding of floats.
const tolerance = 1e-9

// A fitter holds what one and two of each amount add to each gap. An amount that breaks another condition has nil.
type fitter struct{ once, twice [][]value.Value }

// fit returns the linear model of a family, or nil if that would be no help.
func fit(c *strategy.Context, f family) *program {
	const stepsPerSlope = 30
	if f.size == 0 {
		return nil
	}
	base := newProbe(c, f.build(make([]int, f.size)))
	if base == nil || len(base.readings) == 0 {
		return nil
	}
	gapsWith := func(i, amount int) []value.Value {
		amounts := make([]int, f.size)
		amounts[i] = amount
		if p := newProbe(c, f.build(amounts)); p != nil && !p.failsMoreThan(base) {
			return p.gapsLike(base)
		}
		return nil
	}
	var t fitter
	t.once = roots.Differences(c.Math, base.gapsLike(base), f.size, func(i int) []value.Value { return gapsWith(i, 1) })
	t.twice = roots.Differences(c.Math, base.gapsLike(base), f.size, func(i int) []value.Value {
		if t.once[i] == nil || f.most == 1 {
			return nil
		}
		return gapsWith(i, 2)
	})
	p := &program{most: make([]float64, f.size)}
	for i := range p.most {
		if t.twice[i] != nil {
			p.most[i] = float64(f.most)
		} else if t.once[i] != nil {
			p.most[i] = 1
		}
	}
	for i, r := range base.readings {
		c.Task.Charge(int64(stepsPerSlope * measures * f.size))
		measure := difference
		slopes, curved := t.line(measures*i + difference)
		if ofRatio, ratioCurved := t.line(measures*i + logRatio); ofRatio != nil && (slopes == nil || len(ratioCurved) < len(curved)) && c.Uses(modellingProducts) {
			measure, slopes, curved = logRatio, ofRatio, ratioCurved
		}
		if slopes != nil {
			p.rows = append(p.rows, newRow(slopes, r.need, r.gaps[measure]))
			for _, amount := range curved {
				p.most[amount] = 1
			}
		}
	}
	if !slices.ContainsFunc(p.rows, row.unmet) {
		return nil
	}
	return p
}

// line returns the slopes of one gap, or nil if one is unknown or all are 0. It also
// lists the amounts for which a second unit does not add what the first did.
func (t fitter) line(gap int) (slopes []float64, curved []int) {
	slopes = make([]float64, len(t.once))
	for i, once := range t.once {
		if once == nil {
			continue
		} else if !once[gap].OK() || math.IsInf(once[gap].Approximate(), 0) || math.IsNaN(once[gap].Approximate()) {
			return nil, nil
		}
		slopes[i] = once[gap].Approximate()
		if t.twice[i] == nil {
			continue
		}
		twice := t.twice[i][gap]
		if straight := twice.OK() && math.Abs(twice.Approximate()-2*slopes[i]) <= tolerance*max(math.Abs(slopes[i]), 1); !straight {
			curved = append(curved, i)
		}
	}
	if !slices.ContainsFunc(slopes, func(slope float64) bool { return slope != 0 }) {
		return nil, nil
	}
	return slopes, curved
}

// newRow bounds a weighted sum so that it meets a need, given the gap between the sides when the sum is 0.
func newRow(slopes []float64, need eval.Need, gap value.Value) row {
	slack := tolerance * max(math.Abs(gap.Approximate()), 1)
	strictness := 2 * slack
	if gap.IsInt() {
		slack, strictness = 0, 1
	}
	if need != eval.Less && need != eval.Greater {
		strictness = 0
	}
	r := row{slopes, math.Inf(-1), math.Inf(1)}
	if need != eval.Less && need != eval.AtMost {
		r.least = -gap.Approximate() - slack + strictness
	}
	if need != eval.Greater && need != eval.AtLeast {
		r.most = -gap.Approximate() + slack - strictness
	}
	return r
}

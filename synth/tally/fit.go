package tally

import (
	"math"
	"math/big"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// A place is one comparison of two numbers in a run. Comparing two sequences makes one for each item.
type place struct {
	site        *eval.Site
	visit, item int
}

// A reading is how a comparison stood.
type reading struct {
	place
	need       eval.Need
	difference float64
	ratio      float64 // its logarithm, or NaN unless both sides are positive
	exact      bool    // both sides are ints
}

// A probe is the readings of one run.
type probe struct {
	readings []reading
	visits   []int         // by site
	misses   []int         // by site
	at       map[place]int // where each is in readings
	raised   bool
}

const mostReadings = 600

func measure(l *lab.Lab, answer lab.Value) *probe {
	if !answer.OK() {
		return &probe{raised: true}
	}
	feedback := l.Watch(answer)
	p := &probe{misses: lab.CountMisses(feedback, nil), raised: feedback.Unreached > 0, at: map[place]int{}}
	for _, site := range feedback.Sites {
		p.visits = append(p.visits, site.Visits())
	}
	for _, m := range slices.Concat(feedback.Misses, feedback.Held) {
		if m.Need == eval.Equal || m.Need >= eval.Less && m.Need <= eval.AtLeast {
			p.read(l, place{m.Site, m.Visit, 0}, m.Need, m.Left, m.Right)
		}
	}
	const stepsPerReading = 100
	l.Task.Charge(int64(500 + stepsPerReading*len(p.readings)))
	return p
}

func (p *probe) read(l *lab.Lab, at place, need eval.Need, left, right lab.Value) {
	a, _ := left.Items()
	b, _ := right.Items()
	switch {
	case len(p.readings) >= mostReadings:
	case left.IsReal() && right.IsReal() && lab.Size(left)+lab.Size(right) < 1000:
		if difference := l.Math.Sub(left, right); difference.OK() {
			p.at[at] = len(p.readings)
			p.readings = append(p.readings, reading{at, need, difference.Approximate(), logarithm(left) - logarithm(right), difference.IsInt()})
		}
		l.Math.Clear()
	case need == eval.Equal && at.item == 0 && len(a) == len(b):
		for i := range a {
			p.read(l, place{at.site, at.visit, 1 + i}, need, a[i], b[i])
		}
	}
}

func logarithm(v lab.Value) float64 {
	if !(v.Approximate() > 0) {
		return math.NaN()
	} else if !v.Is(value.BigIntKind) {
		return math.Log(v.Approximate())
	}
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(v.Big()).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	return math.Log(fraction) + float64(exponent)*math.Ln2
}

// like returns p's reading at the place of one in base. There is none if the site was visited more or less often.
func (p *probe) like(base *probe, r reading) (reading, bool) {
	i, ok := p.at[r.place]
	if id := r.site.ID; !ok || p.visits[id] != base.visits[id] {
		return reading{}, false
	}
	return p.readings[i], true
}

// A fitter makes a program from probes of a family.
type fitter struct {
	*lab.Lab
	*family
	base *probe
	// modelled says, by site, that its misses are the program's business.
	modelled map[int]bool
	once     []*probe // with 1 of each amount, or nil if that is not allowed
}

// fit returns the linear model of a family, or nil if that would be no help.
func fit(l *lab.Lab, f *family) *program {
	t := &fitter{Lab: l, family: f, modelled: map[int]bool{}}
	t.base = t.with(0, 0)
	if t.base.raised || len(t.base.readings) == 0 || f.size == 0 {
		return nil
	}
	for _, r := range t.base.readings {
		t.modelled[r.site.ID] = true
	}
	p := &program{most: make([]float64, f.size)}
	twice := make([]*probe, f.size)
	for i := range f.size {
		once := t.allowed(t.with(i, 1))
		if t.once = append(t.once, once); once == nil {
			continue
		}
		if p.most[i] = 1; f.most > 1 {
			twice[i] = t.allowed(t.with(i, 2))
		}
	}
	var rows []fitted
	for _, r := range t.base.readings {
		if row, ok := t.row(r, twice); ok {
			rows = append(rows, row)
		}
	}
	for i := range f.size {
		if twice[i] != nil && !slices.ContainsFunc(rows, func(row fitted) bool { return row.bent[i] }) {
			p.most[i] = float64(f.most)
		}
	}
	useful := false
	for _, row := range rows {
		p.rows, useful = append(p.rows, row.row), useful || row.least > 0 || row.most < 0
	}
	if !useful {
		return nil
	}
	return p
}

func (t *fitter) with(i, amount int) *probe {
	amounts := make([]int, t.size)
	if amount > 0 {
		amounts[i] = amount
	}
	return measure(t.Lab, t.build(amounts))
}

// allowed returns p, or nil if it fails a condition outside the model more often than the base does.
func (t *fitter) allowed(p *probe) *probe {
	if p.raised {
		return nil
	}
	for id, count := range p.misses {
		known := id < len(t.base.misses)
		if count > 0 && (!known || count > t.base.misses[id] && (!t.modelled[id] || p.visits[id] != t.base.visits[id])) {
			return nil
		}
	}
	return p
}

// A fitted row knows for which amounts a second unit did not add what the first did.
type fitted struct {
	row
	bent  []bool
	bends int
}

// row models one comparison as a sum, or as a product if that fits better.
func (t *fitter) row(r reading, twice []*probe) (fitted, bool) {
	sum, ok := t.line(r, twice, func(r reading) float64 { return r.difference })
	if product, fits := t.line(r, twice, func(r reading) float64 { return r.ratio }); fits && (!ok || product.bends < sum.bends) {
		product.bound(r.need, r.ratio, false)
		return product, true
	}
	sum.bound(r.need, r.difference, r.exact)
	return sum, ok
}

func (t *fitter) line(r reading, twice []*probe, gap func(reading) float64) (f fitted, ok bool) {
	f.slopes, f.bent = make([]float64, t.size), make([]bool, t.size)
	t.Task.Charge(int64(30 * t.size))
	for i, once := range t.once {
		if once == nil {
			continue
		}
		first, found := once.like(t.base, r)
		if f.slopes[i] = gap(first) - gap(r); !found || f.slopes[i]-f.slopes[i] != 0 {
			return f, false
		}
		if ok = ok || f.slopes[i] != 0; twice[i] != nil {
			second, found := twice[i].like(t.base, r)
			if f.bent[i] = !found || !(math.Abs(gap(second)-gap(first)-f.slopes[i]) <= tolerance*max(math.Abs(f.slopes[i]), 1)); f.bent[i] {
				f.bends++
			}
		}
	}
	return f, ok
}

// tolerance is for the rounding of floats.
const tolerance = 1e-9

// bound sets what the row's sum must be, given the gap between the sides when that sum is 0.
func (r *row) bound(need eval.Need, gap float64, exact bool) {
	slack := tolerance * max(math.Abs(gap), 1)
	strict := 2 * slack
	if exact {
		slack, strict = 0, 1
	}
	if need != eval.Less && need != eval.Greater {
		strict = 0
	}
	r.least, r.most = math.Inf(-1), math.Inf(1)
	if need != eval.Less && need != eval.AtMost {
		r.least = -gap - slack + strict
	}
	if need != eval.Greater && need != eval.AtLeast {
		r.most = -gap + slack - strict
	}
}

package lab

import (
	"math"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Residual returns a signed number, an exact int where it can be, that is 0 once
// a miss is met. It returns Fail if the operands give none.
func (l *Lab) Residual(m *eval.Miss) Value {
	defer l.Math.Clear()
	a, b := m.Left, m.Right
	switch {
	case m.Need == eval.Member && a.IsReal() && b.Truth() && b.Kind() >= value.TupleKind && b.Kind() <= value.RangeKind:
		it := l.Math.Iterate(b)
		b = it.Next(l.Math)
	case m.Need == eval.Prefix && a.Is(value.StrKind) && b.Is(value.StrKind):
		return l.prefixResidual(a.Str(), b.Str())
	case m.Need == eval.Unequal || m.Need > eval.AtLeast:
		return value.Fail
	}
	for depth := 0; depth < 4 && ordered(a) && ordered(b) && m.Need == eval.Equal; depth++ {
		if Len(a) != Len(b) {
			return value.Int(Len(a) - Len(b))
		}
		x, _ := a.Items()
		y, _ := b.Items()
		i := 0
		for i < min(len(x), len(y)) && x[i].Kind() < value.TupleKind && l.equal(x[i], y[i]) {
			i++
		}
		if i == min(len(x), len(y)) {
			return value.Fail
		}
		a, b = x[i], y[i]
	}
	if !a.IsReal() || !b.IsReal() || Size(a)+Size(b) > 4*mostWords {
		return value.Fail
	}
	residual := l.Math.Sub(a, b)
	switch direction := map[eval.Need]int{eval.Less: 1, eval.AtMost: 1, eval.Greater: -1, eval.AtLeast: -1}[m.Need]; {
	case residual.IsFloat(): // aim a little past a limit, so that rounding cannot fall short of it
		const tolerance = 0.05
		margin := math.Abs(b.Approximate()) / 2
		if margin > tolerance || margin == 0 {
			margin = 1e-9 * (1 + margin)
		}
		return finite(residual.Float() + float64(direction)*margin)
	case residual.OK() && (m.Need == eval.Less || m.Need == eval.Greater):
		return l.Math.Add(residual, value.Int(direction))
	}
	return residual
}

// prefixResidual treats a number's text and its wanted first digits as numbers.
func (l *Lab) prefixResidual(text, prefix string) Value {
	if strings.Contains(prefix, ".") {
		have, want := l.Coerce(value.Str(text), eval.Float), l.Coerce(value.Str(prefix+"5"), eval.Float)
		if have.OK() && want.OK() {
			return l.Math.Sub(have, want)
		}
		return value.Fail
	}
	have, want := ParseInt(text, 10), ParseInt(prefix+"5"+strings.Repeat("0", 2*len(prefix)), 10)
	if have.OK() && want.OK() {
		return l.Math.Sub(have, want)
	}
	return value.Fail
}

// Again finds the same condition in another run. It returns nil if the condition
// held or was not reached, and met says which.
func (m *Miss) Again(feedback *eval.Feedback) (again *eval.Miss, met bool) {
	visit := m.Visit
	if m.Last {
		visit = m.Site.Visits() - 1
	}
	misses := feedback.Misses
	if m.Site.Branch {
		misses = feedback.Branches
	}
	for i := range misses {
		if other := &misses[i]; other.Site == m.Site && other.Visit == visit {
			if m.Site.Branch && other.Need != m.Need {
				return nil, true
			}
			return other, false
		}
	}
	return nil, visit >= 0 && visit < m.Site.Visits()
}

// A point is a setting of a dial and the residual there.
type point struct{ setting, residual Value }

// A turning is the search along one dial.
type turning struct {
	*Case
	dial    Dial
	measure func(Value) *eval.Feedback
	done    bool
}

// Turn looks for the setting of a dial that meets the miss, by secants and then
// by bisection. It runs each answer through measure, which may return nil to stop it.
func (c *Case) Turn(dial Dial, measure func(Value) *eval.Feedback) {
	t := turning{Case: c, dial: dial, measure: measure}
	a := point{dial.Setting, c.Residual(&c.Miss.Miss)}
	if !a.residual.OK() {
		return
	}
	b := t.firstSlope(a)
	const mostSecants, mostSetbacks = 400, 4
	for round, setbacks := 0, 0; round < mostSecants && b.residual.OK() && !t.done; round++ {
		if sign(a.residual) != sign(b.residual) {
			t.bisect(a, b)
			return
		}
		if t.nearer(a, b) {
			a, b = b, a
		}
		next := t.at(t.secant(a, b))
		for retry := 0; retry < 3 && !next.residual.OK() && next.setting.OK() && !t.done; retry++ {
			next = t.at(t.between(b.setting, next.setting))
		}
		if next.residual.OK() && !t.nearer(next, b) && sign(next.residual) == sign(b.residual) {
			if setbacks++; setbacks > mostSetbacks {
				return
			}
		}
		a, b = b, next
	}
}

func sign(v Value) int {
	if v.IsFloat() {
		return int(math.Copysign(1, v.Float()))
	}
	return v.Sign()
}

func (t *turning) magnitude(v Value) Value {
	if sign(v) < 0 {
		return t.Math.Neg(v)
	}
	return v
}

func (t *turning) nearer(a, b point) bool {
	return t.Math.Less(t.magnitude(a.residual), t.magnitude(b.residual)).IsTrue()
}

func (t *turning) at(setting Value) point {
	t.Math.Clear()
	if !setting.OK() || t.done || Size(setting) > 4*mostWords {
		return point{}
	}
	answer := t.dial.At(setting)
	if t.Math.Clear(); !answer.OK() {
		return point{setting: setting}
	}
	feedback := t.measure(answer)
	if t.done = feedback == nil; !t.done {
		var again *eval.Miss
		if again, t.done = t.Again(feedback); again != nil {
			return point{setting, t.Residual(again)}
		}
	}
	return point{setting: setting}
}

// firstSlope returns a point whose residual differs from a's.
func (t *turning) firstSlope(a point) point {
	steps := []Value{value.Int(1), value.Int(-1)}
	switch {
	case a.setting.IsFloat():
		small := max(math.Abs(a.setting.Float()), 1) * 1e-4
		steps = []Value{value.Float(small), value.Float(-small), value.Float(1), value.Float(1e4)}
	case t.dial.coarse && t.Root.Parent == nil && Size(t.Root.Value) < 8:
		steps = append(steps, value.Int(61), value.Int(1<<20+7), t.Math.Mul(t.toInt(a.residual), value.Int(1<<40+1)))
	case t.dial.coarse:
		steps = append(steps[:1], value.Int(-1021))
	}
	for _, step := range steps {
		if b := t.at(t.Math.Add(a.setting, step)); t.done || b.residual.OK() && !t.Math.Equal(b.residual, a.residual) {
			return b
		}
	}
	return point{}
}

// secant returns where the line through two points crosses zero, other than at b. It may return Fail.
func (t *turning) secant(a, b point) Value {
	m := t.Math
	run, rise := m.Sub(b.setting, a.setting), m.Sub(b.residual, a.residual)
	if !rise.OK() || !rise.Truth() {
		return value.Fail
	}
	if run.IsInt() && rise.IsInt() {
		step := m.FloorDiv(m.Mul(m.Neg(b.residual), run), rise)
		if !step.Truth() {
			step = value.Int(1)
		}
		return t.unlessAt(a, m.Add(b.setting, step))
	}
	step := finite(-b.residual.Approximate() / rise.Approximate() * run.Approximate())
	if run.IsInt() && step.OK() {
		step = t.toInt(value.Float(math.Copysign(max(math.Abs(step.Float()), 1), step.Float())))
	}
	if !step.OK() {
		return step
	}
	return t.unlessAt(b, t.unlessAt(a, m.Add(b.setting, step)))
}

func (t *turning) unlessAt(p point, setting Value) Value {
	if !setting.OK() || t.Math.Equal(p.setting, setting) {
		return value.Fail
	}
	return setting
}

// between returns the middle of two settings: the geometric one if their sizes are far apart.
func (t *turning) between(x, y Value) Value {
	m := t.Math
	if x.IsFloat() {
		if a, b := max(math.Abs(x.Float()), 1), max(math.Abs(y.Float()), 1); a > 16*b || b > 16*a {
			return value.Float(math.Copysign(math.Sqrt(a)*math.Sqrt(b), x.Float()+y.Float()))
		}
		return finite(x.Float()/2 + y.Float()/2)
	}
	sum := m.Add(x, y)
	if a, b := x.Big().BitLen(), y.Big().BitLen(); a > b+4 || b > a+4 {
		return m.Binary(syntax.LShift, value.Int(sum.Sign()), value.Int((a+b)/2))
	}
	return m.FloorDiv(sum, value.Int(2))
}

// bisect narrows a change of sign. Every third step is a secant, which ends it at once where the dial is linear.
func (t *turning) bisect(a, b point) {
	const mostSteps = 2000
	for step := 0; step < mostSteps && !t.done; step++ {
		setting := value.Fail
		if step%3 == 0 {
			setting = t.unlessAt(b, t.secant(a, b))
		}
		if !setting.OK() {
			setting = t.unlessAt(a, t.unlessAt(b, t.between(a.setting, b.setting)))
		}
		switch middle := t.at(setting); {
		case !middle.residual.OK():
			return
		case sign(middle.residual) == sign(a.residual):
			a = middle
		default:
			b = middle
		}
	}
}

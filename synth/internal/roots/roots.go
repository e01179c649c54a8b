// Package roots solves for numbers. It turns a failed comparison into a residual, finds
// the numeric parameters of an answer, and looks for the value of one at which the residual is 0.
package roots

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A Function gives the residual at x, an int or a float, or Fail where it has none. stop ends the search.
type Function func(x value.Value) (residual value.Value, stop bool)

// A Point is an argument of a Function and the residual there.
type Point struct{ X, Y value.Value }

type finder struct {
	*tree.Builder
	f       Function
	stopped bool
}

// Find looks for a root of f by secants from two points, and by bisection once the sign has changed.
// It returns the last two points that it reached. Ints stay exact at any size.
func Find(builder *tree.Builder, f Function, a, b Point) (Point, Point) {
	const mostSecants, mostSetbacks, mostRetreats = 400, 4, 3
	s := finder{Builder: builder, f: f}
	for round, setbacks := 0, 0; round < mostSecants && setbacks <= mostSetbacks; round++ {
		if sign(a.Y) != sign(b.Y) {
			return s.bisect(a, b)
		}
		if s.nearer(a, b) {
			a, b = b, a
		}
		next := s.at(s.secant(a, b))
		for retreats := 0; retreats < mostRetreats && !next.Y.OK() && next.X.OK(); retreats++ {
			next = s.at(s.between(b.X, next.X))
		}
		if !next.Y.OK() {
			break
		}
		if !s.nearer(next, b) && sign(next.Y) == sign(b.Y) {
			setbacks++
		}
		a, b = b, next
	}
	return a, b
}

// bisect narrows a change of sign. Some steps are secants, which end it at once where f is linear.
func (s *finder) bisect(a, b Point) (Point, Point) {
	const mostSteps, secantEvery = 2000, 3
	for step := range mostSteps {
		x := value.Fail
		if step%secantEvery == 0 {
			x = s.secant(a, b)
		}
		if !x.OK() {
			x = s.unlessAt(s.between(a.X, b.X), a, b)
		}
		switch middle := s.at(x); {
		case !middle.Y.OK():
			return a, b
		case sign(middle.Y) == sign(a.Y):
			a = middle
		default:
			b = middle
		}
	}
	return a, b
}

// at evaluates f. The point is all Fail if x is no use, or the search has stopped.
func (s *finder) at(x value.Value) Point {
	s.Math.Clear()
	if !x.OK() || s.stopped || tree.Size(x) > largest {
		return Point{}
	}
	y, stop := s.f(x)
	s.stopped = stop
	if stop {
		return Point{}
	}
	return Point{x, y}
}

func sign(v value.Value) int {
	if v.IsFloat() {
		return int(math.Copysign(1, v.Float()))
	}
	return v.Sign()
}

func (s *finder) nearer(a, b Point) bool {
	magnitude := func(v value.Value) value.Value { return s.Math.Mul(v, value.Int(sign(v))) }
	return s.Math.Less(magnitude(a.Y), magnitude(b.Y)).IsTrue()
}

// secant returns where the line through two points crosses zero, or Fail if that is one of them.
func (s *finder) secant(a, b Point) value.Value {
	m := s.Math
	run, rise := m.Sub(b.X, a.X), m.Sub(b.Y, a.Y)
	if !rise.OK() || !rise.Truth() {
		return value.Fail
	}
	var step value.Value
	if run.IsInt() && rise.IsInt() {
		step = m.FloorDiv(m.Mul(m.Neg(b.Y), run), rise)
		if !step.Truth() {
			step = value.Int(1)
		}
	} else {
		step = tree.Finite(-b.Y.Approximate() / rise.Approximate() * run.Approximate())
	}
	if run.IsInt() && step.IsFloat() {
		step = s.Coerce(value.Float(math.Copysign(max(math.Abs(step.Float()), 1), step.Float())), eval.Int)
	}
	if !step.OK() {
		return step
	}
	return s.unlessAt(m.Add(b.X, step), a, b)
}

func (s *finder) unlessAt(x value.Value, a, b Point) value.Value {
	if !x.OK() || s.Math.Equal(a.X, x) || s.Math.Equal(b.X, x) {
		return value.Fail
	}
	return x
}

// between returns the middle of two numbers: the geometric one if their sizes are far apart.
func (s *finder) between(x, y value.Value) value.Value {
	const farBits = 4
	if x.IsFloat() {
		a, b := max(math.Abs(x.Float()), 1), max(math.Abs(y.Float()), 1)
		if max(a, b) > (1<<farBits)*min(a, b) {
			return value.Float(math.Copysign(math.Sqrt(a)*math.Sqrt(b), x.Float()+y.Float()))
		}
		return tree.Finite(x.Float()/2 + y.Float()/2)
	}
	sum, a, b := s.Math.Add(x, y), x.Big().BitLen(), y.Big().BitLen()
	if max(a, b) > min(a, b)+farBits {
		return s.Math.Binary(syntax.LShift, value.Int(sum.Sign()), value.Int((a+b)/2))
	}
	return s.Math.FloorDiv(sum, value.Int(2))
}

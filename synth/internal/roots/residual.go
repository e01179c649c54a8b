package roots

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// largest is the size of the largest numbers that are worth solving for.
const largest = 4 * tree.MostWords

// ResidualOf is Residual for a miss.
func ResidualOf(s *sample.Sampler, m *eval.Miss) value.Value {
	left, right := locate.Operands(m)
	return Residual(s, m.Need, left, right)
}

// Residual returns a signed number, an exact int where it can be, that is 0 once
// the operands meet a need. It returns Fail if they give none.
func Residual(s *sample.Sampler, need eval.Need, a, b value.Value) value.Value {
	defer s.Math.Clear()
	switch need {
	case eval.Equal:
		a, b = firstUnequal(s.Builder, a, b)
		return gap(s.Math, a, b)
	case eval.Member:
		if tree.IsCollection(b) && b.Truth() {
			members := s.Math.Iterate(b)
			return gap(s.Math, a, members.Next(s.Math))
		}
	case eval.Less, eval.AtMost:
		return overshoot(s.Math, gap(s.Math, a, b), b, 1, need == eval.Less)
	case eval.Greater, eval.AtLeast:
		return overshoot(s.Math, gap(s.Math, a, b), b, -1, need == eval.Greater)
	}
	return value.Fail
}

func gap(m *value.Thread, a, b value.Value) value.Value {
	if !a.IsReal() || !b.IsReal() || tree.Size(a)+tree.Size(b) > largest {
		return value.Fail
	}
	difference := m.Sub(a, b)
	if difference.IsFloat() {
		return tree.Finite(difference.Float())
	}
	return difference
}

// overshoot adjusts the gap to a limit so that it is 0 just past it. For floats it
// leaves a margin, so that rounding cannot fall short: half of a limit that looks like a tolerance.
func overshoot(m *value.Thread, gap, limit value.Value, direction int, strict bool) value.Value {
	const largestTolerance, relativeMargin = 0.1, 1e-9
	switch {
	case gap.IsFloat():
		margin := math.Abs(limit.Approximate()) / 2
		if 2*margin > largestTolerance || margin == 0 {
			margin = relativeMargin * (1 + margin)
		}
		return tree.Finite(gap.Float() + float64(direction)*margin)
	case gap.OK() && strict:
		return m.Add(gap, value.Int(direction))
	}
	return gap
}

// firstUnequal goes down into two sequences to where they first differ: in length, or in a pair of items.
func firstUnequal(builder *tree.Builder, a, b value.Value) (value.Value, value.Value) {
	const deepest = 4
	for depth := 0; depth < deepest && tree.IsSequence(a) && tree.IsSequence(b); depth++ {
		if tree.Len(a) != tree.Len(b) {
			return value.Int(tree.Len(a)), value.Int(tree.Len(b))
		}
		x, _ := a.Items()
		y, _ := b.Items()
		i := 0
		for i < min(len(x), len(y)) && x[i].Kind() < value.TupleKind && builder.Equal(x[i], y[i]) {
			i++
		}
		if i == min(len(x), len(y)) {
			return value.Fail, value.Fail
		}
		a, b = x[i], y[i]
	}
	return a, b
}

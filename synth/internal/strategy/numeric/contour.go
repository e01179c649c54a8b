package numeric

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// A contour follows the curve on which one condition nearly holds. One int, x, counts up, and another,
// y, keeps the residual near zero, so that a pair costs a scan of one number instead of two.
type contour struct {
	*system
	counted, solved int // which unknowns x and y are
	x               int
	y, drift        float64 // drift is how y changed in the last step
	slope           float64 // of the residual in y
	lost            int     // steps in a row without a root
}

// newContour returns nil unless a few ints fail a comparison of numbers.
func newContour(c *strategy.Context, start value.Value) *contour {
	const fewUnknowns, highestStart = 4, 1 << 10
	s := newSystem(c, start, eval.Int)
	if s == nil || len(s.unknowns) < 2 || len(s.unknowns) > fewUnknowns || !c.Uses(followingContours) {
		return nil
	}
	order, y := c.Rand.Perm(len(s.unknowns)), 1+c.Rand.LogUniform(highestStart)
	s.unknowns[order[0]], s.unknowns[order[1]] = value.Int(1), value.Int(y)
	s.addEquations(s.unknowns, func(m *eval.Miss) bool { return value.Value(m.Left).IsReal() })
	if len(s.equations) == 0 {
		return nil
	}
	s.equations = []locate.Condition{random.Pick(c.Rand, s.equations)}
	return &contour{system: s, counted: order[0], solved: order[1], y: float64(y)}
}

// follow goes on for about so many steps of work, and reports whether the curve is worth keeping.
// The longer one has been followed, the longer it is kept.
func (c *contour) follow(steps int64) bool {
	const mostLost, leastTurns, pointsPerTurn, largestExact = 16, 20, 100, 1 << 52
	for until := c.Task.Spent() + steps; c.Task.Spent() < until && c.lost < mostLost; {
		c.x++
		c.unknowns[c.counted] = value.Int(c.x)
		switch root := c.root(math.Round(c.y + c.drift)); {
		case root > -1 && root < largestExact:
			c.y, c.drift, c.lost = root, root-c.y, 0
		case root < 0 && root > -largestExact: // like x, y stays natural, and the curve may have a mirror image
			c.y, c.drift, c.slope, c.lost = -root, 0, 0, c.lost+1
		default:
			c.drift, c.slope, c.lost = 0, 0, c.lost+1
		}
	}
	return c.lost < mostLost && c.Rand.IntN(leastTurns+c.x/pointsPerTurn) > 0
}

// root returns where the residual crosses zero, or NaN. It tries the int that is nearest to that.
func (c *contour) root(guess float64) float64 {
	const freshSlopeEvery, surelyNoInt = 16, 0.1
	a := c.point(value.Int(int(guess)))
	if !a.Y.OK() {
		return math.NaN()
	} else if !a.Y.Truth() { // another condition is the obstacle
		return guess
	}
	root := guess - a.Y.Approximate()/c.slope
	nearest := math.Round(root)
	if c.x%freshSlopeEvery != 0 && (nearest == guess || math.Abs(root-guess) < 1 && math.Abs(root-nearest) > surelyNoInt) {
		return root
	}
	b := c.point(value.Int(int(guess) + 1))
	if !b.Y.OK() {
		return math.NaN()
	}
	a, b = roots.Find(c.Builder, func(y value.Value) (value.Value, bool) { return c.point(y).Y, false }, a, b)
	c.slope = (b.Y.Approximate() - a.Y.Approximate()) / (b.X.Approximate() - a.X.Approximate())
	if root = b.X.Approximate() - b.Y.Approximate()/c.slope; math.Abs(root-b.X.Approximate()) > 1 {
		return math.NaN()
	}
	return root
}

func (c *contour) point(y value.Value) roots.Point {
	c.unknowns[c.solved] = y
	if residuals := c.residuals(c.unknowns); residuals != nil {
		return roots.Point{X: y, Y: residuals[0]}
	}
	return roots.Point{}
}

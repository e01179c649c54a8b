package numeric

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// A contour follows the curve on which one condition nearly holds. One int counts up, and another
// keeps the residual near zero, so that a pair costs a scan of one number instead of two.
type contour struct {
	*system
	counted, solved int // which unknowns
	x               int
	y, drift        float64 // drift is how y changed in the last step
	slope           float64 // of the residual in y
	lost            int     // steps in a row without a root
}

// newContour returns nil unless a few ints fail a comparison of numbers.
func newContour(l *lab.Lab, start lab.Value) *contour {
	const fewUnknowns = 4
	s := newSystem(l, start, eval.Int)
	if s == nil || len(s.unknowns) < 2 || len(s.unknowns) > fewUnknowns {
		return nil
	}
	order := l.Rand.Perm(len(s.unknowns))
	c := &contour{system: s, counted: order[0], solved: order[1], y: float64(1 + l.Early(1<<10))}
	s.unknowns[c.counted], s.unknowns[c.solved] = value.Int(1), value.Int(int(c.y))
	if s.note(s.measure(s.unknowns), func(m *eval.Miss) bool { return m.Left.IsReal() }); len(s.equations) == 0 {
		return nil
	}
	s.equations = []lab.Miss{lab.Pick(l, s.equations)}
	return c
}

// follow goes on for about so many steps of work, and reports whether it is still on a curve.
func (c *contour) follow(steps int64) bool {
	const mostLost = 16
	for until := c.Task.Spent() + steps; c.Task.Spent() < until && c.lost < mostLost; {
		c.x++
		c.unknowns[c.counted] = value.Int(c.x)
		if root, ok := c.root(c.y + c.drift); ok {
			c.y, c.drift, c.lost = root, root-c.y, 0
		} else {
			c.drift, c.slope, c.lost = 0, 0, c.lost+1
		}
	}
	return c.lost < mostLost
}

// root runs secants from a guess until the nearest int has been tried.
func (c *contour) root(guess float64) (float64, bool) {
	const mostSecants, largest, freshSlopeEvery = 60, 1 << 52, 16
	y := math.Round(guess)
	residual := c.residual(y)
	if c.slope == 0 || c.x%freshSlopeEvery == 0 {
		c.slope = c.residual(y+1) - residual
	}
	for range mostSecants {
		root := y - residual/c.slope
		next := math.Round(root)
		if !(math.Abs(root) < largest) || residual == 0 { // where it holds, another condition is the obstacle
			return root, math.Abs(root) < largest
		} else if next == y || math.Abs(root-y) < 1 && math.Abs(root-next) > 0.1 {
			return root, true
		}
		there := c.residual(next)
		y, residual, c.slope = next, there, (there-residual)/(next-y)
	}
	return 0, false
}

func (c *contour) residual(y float64) float64 {
	c.unknowns[c.solved] = value.Int(int(y))
	if residuals := c.residuals(c.measure(c.unknowns)); residuals != nil {
		return residuals[0].Approximate()
	}
	return math.NaN()
}

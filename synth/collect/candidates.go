package collect

import (
	"iter"
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// The orders in which episodes meet elements. A greedy choice depends on it.
const (
	counting  = iota // smallest first
	mentioned        // as the puzzle lists them
	wandering        // near those that have passed
	orders
)

// candidates returns an endless stream of elements, the same at first each time that it is started.
func (c *collector) candidates() iter.Seq[lab.Value] {
	arity, from := c.Arity(), 0
	if c.round >= 2*orders && c.Chance(0.5) {
		from = c.SampleSize(math.MaxInt32) % (1 << 17)
	}
	return func(yield func(lab.Value) bool) {
		switch c.round % orders {
		case counting:
			if !c.count(arity, from, yield) {
				return
			}
		case mentioned:
			if !c.mention(yield) {
				return
			}
		}
		for yield(c.wander(arity)) {
		}
	}
}

func (c *collector) count(arity, from int, yield func(lab.Value) bool) bool {
	switch {
	case c.element.Kind <= eval.FloatKind:
		for n := from; yield(c.Coerce(value.Int(n), c.element)); n++ {
		}
		return false
	case c.element == eval.Str:
		for window := range c.Windows(eval.Str, nil) {
			if !yield(window) {
				return false
			}
		}
		return true
	case arity == 0 || arity > 6:
		return true
	}
	base := 2 + c.SampleSize(64)
	for least := 0; ; least, base = base, base+1+base/4 {
		for digits := range lab.Tuples(arity, least, base) {
			if !yield(c.Coerce(lab.Ints(digits), c.element)) {
				return false
			}
		}
	}
}

func (c *collector) mention(yield func(lab.Value) bool) bool {
	for _, values := range [][]lab.Value{c.Stock.Of(c.element), c.Domain(c.element, false, 64), c.Task.Pool.Values(c.element)} {
		for _, v := range values {
			if lab.Size(v) < 1000 && !yield(v) {
				return false
			}
		}
	}
	return true
}

func (c *collector) wander(arity int) lab.Value {
	switch {
	case len(c.passing) == 0 && arity > 0:
		return c.SampleOfLength(c.element, arity)
	case len(c.passing) == 0 || c.Chance(0.1):
		return c.Sample(c.element)
	}
	like := lab.Pick(c.Lab, c.passing)
	if c.Chance(0.5) { // the first are the plainest, and have the most room to vary
		like = c.passing[c.Early(len(c.passing))]
	}
	if leaves := c.Leaves(c.element, like, eval.Int); len(leaves) > 0 && c.Chance(0.6) {
		i := c.Rand.IntN(len(leaves))
		if others := c.Leaves(c.element, lab.Pick(c.Lab, c.passing), eval.Int); len(others) > 1 && c.Chance(0.5) {
			leaves[i] = lab.Pick(c.Lab, others)
			return c.WithLeaves(c.element, like, eval.Int, leaves)
		}
		leaves[i] = c.Math.Add(leaves[i], value.Int((1+c.Rand.IntN(1<<c.Rand.IntN(9)))*(2*c.Rand.IntN(2)-1)))
		return c.WithLeaves(c.element, like, eval.Int, leaves)
	}
	return c.Vary(c.element, like)
}

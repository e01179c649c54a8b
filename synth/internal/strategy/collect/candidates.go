package collect

import (
	"iter"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// The orders in which episodes meet elements. A greedy choice depends on it.
const (
	counting  = iota // smallest first
	mentioned        // as the puzzle lists them
	wandering        // near those that have passed
	orders
)

// candidates returns an endless stream of elements, the same at first each time that it is started.
func (c *collector) candidates() iter.Seq[value.Value] {
	const highestStart = 1 << 17
	arity, start := c.Arity(), 0
	if c.episode >= 2*orders && c.Rand.Coin() {
		start = c.Sample.Size(highestStart)
	}
	first := slices.Values([]value.Value(nil))
	switch {
	case c.episode%orders == counting && c.Uses(countingUp):
		first = c.count(arity, start)
	case c.episode%orders == mentioned && c.Uses(takingConstants):
		first = c.mentions
	}
	return func(yield func(value.Value) bool) {
		for element := range first {
			if !yield(element) {
				return
			}
		}
		for yield(c.wander(arity)) {
		}
	}
}

// count yields numbers from start up, the runs of the puzzle's strings, or tuples of ints.
func (c *collector) count(arity, start int) iter.Seq[value.Value] {
	const widestTuple, largestFirstBase, widening = 6, 64, 4
	if c.element == eval.Str {
		return c.Sample.Windows(eval.Str, nil)
	}
	return func(yield func(value.Value) bool) {
		for n := start; tree.IsNumber(c.element); n++ {
			if !yield(c.Coerce(value.Int(n), c.element)) {
				return
			}
		}
		odometer := sample.Odometer{Digits: make([]int, arity), Base: 2 + c.Sample.Size(largestFirstBase)}
		for arity > 0 && arity <= widestTuple && yield(c.Coerce(tree.Ints(odometer.Digits), c.element)) {
			odometer.Next(1 + odometer.Base/widening)
		}
	}
}

// mentions yields the puzzle's own values, plain ones, and the enumerator's.
func (c *collector) mentions(yield func(value.Value) bool) {
	const plainValues = 64
	elements := slices.Concat(c.Constants.Of(c.element), c.Sample.Domain(c.element, false, plainValues))
	for _, v := range c.Task.Pool.Values(c.element) {
		elements = append(elements, value.Value(v))
	}
	c.Charge(tree.StepsToCopy * len(elements))
	for _, v := range elements {
		if tree.Size(v) < sample.LargestPart && !yield(v) {
			return
		}
	}
}

// wander returns a random element, mostly a variation of one that has passed.
func (c *collector) wander(arity int) value.Value {
	switch {
	case len(c.passing) == 0 && arity > 0:
		return c.Sample.OfLength(c.element, arity)
	case len(c.passing) == 0 || c.Rand.Rarely():
		return c.Sample.Value(c.element)
	}
	pick := random.Pick[value.Value]
	if c.Rand.Coin() { // the first are the plainest, and vary most freely
		pick = random.PickEarly
	}
	return c.Mutate.Vary(c.element, pick(c.Rand, c.passing))
}

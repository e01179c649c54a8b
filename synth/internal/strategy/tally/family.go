package tally

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A family is the answers that some amounts, each from 0 up, choose from.
type family struct {
	size  int // how many amounts
	most  int // that each may be
	build func(amounts []int) value.Value
}

const mostAmounts = 200

// chooseFamily returns a family to model, which may have no amounts. The first episodes take the plainest choices.
func chooseFamily(c *strategy.Context, episode int) family {
	const leavesEvery, longestBase = 3, 64
	if episode%leavesEvery == leavesEvery-1 || !tree.Growable(c.Type) {
		return leavesOf(c, c.NearMiss())
	}
	var base []value.Value
	if episode > leavesEvery && c.Rand.Sometimes() {
		base = c.Parts(c.NearMiss())
		if len(base) > longestBase || c.Rand.Coin() {
			base = tree.First(base, 1)
		}
	}
	return partsOf(c, base, tree.First(likelyParts(c, episode == 0), mostAmounts))
}

// partsOf is the family of base followed by so many of each part.
func partsOf(c *strategy.Context, base, parts []value.Value) family {
	if !c.Uses(countingParts) {
		return family{}
	}
	most := c.MostParts
	if tree.Keyed(c.Type) || c.Rand.Rarely() {
		most = 1
	}
	return family{len(parts), most, func(amounts []int) value.Value {
		all := slices.Clone(base)
		for i, amount := range amounts {
			if len(all)+amount > c.MostParts {
				return value.Fail
			}
			all = append(all, slices.Repeat(parts[i:i+1], amount)...)
		}
		c.Charge(len(amounts) + 2*tree.StepsToCopy*len(all))
		return c.Build(c.Type, all)
	}}
}

// likelyParts returns the parts that an answer might be made of.
func likelyParts(c *strategy.Context, plainest bool) []value.Value {
	const leastDomain, doublings = 4, 5
	t := tree.PartType(c.Type, 0)
	switch arity := c.Arity(); {
	case !plainest && c.Rand.Sometimes():
		if members := c.Members(t); len(members) > 0 {
			return members
		}
	case arity > 0 && arity <= sample.WidestGrid && c.Rand.Often(), t == eval.Int && !plainest && c.Rand.Coin():
		return c.Sample.Grid(t, arity, mostAmounts)
	case t == eval.Int && c.Rand.Sometimes() && c.Sample.CanFactor():
		return c.Constants.Divisors(c.Builder)
	}
	known := c.Constants.Of(t)
	if tree.IsContainer(t) || c.Type != eval.Str && len(known) > 0 && (plainest || c.Rand.Coin()) {
		return known
	}
	return c.Sample.Domain(t, c.Type == eval.Str, leastDomain<<c.Rand.LogUniform(doublings))
}

// leavesOf is the family of answers with the given shape, or a blank one, and any ints or bools in it.
func leavesOf(c *strategy.Context, shape value.Value) family {
	const largestInt = 1 << 50 // that sums of floats keep exact
	if tree.Growable(c.Type) && c.Type != eval.Str && c.Rand.Often() {
		shape = blank(c, c.Type)
	}
	if !shape.OK() || !c.Uses(sizingLeaves) {
		return family{}
	}
	of, most, least := eval.Bool, 1, 0
	if tree.Contains(c.Type, eval.Int) {
		of, most = eval.Int, largestInt
		if c.Rand.Sometimes() { // for a puzzle that divides by them, or takes their product
			least = 1
		}
	}
	return family{len(c.Leaves(c.Type, shape, of, mostAmounts)), most, func(amounts []int) value.Value {
		leaves := make([]value.Value, len(amounts))
		for i, amount := range amounts {
			leaves[i] = c.Coerce(value.Int(least+amount), of)
		}
		return c.WithLeaves(c.Type, shape, of, leaves)
	}}
}

// blank returns a list or a table of a size that the puzzle names, or a dict with the keys that it names.
func blank(c *strategy.Context, t *eval.Type) value.Value {
	repeated := func(t *eval.Type, part value.Value, size int) value.Value {
		return c.Build(t, slices.Repeat([]value.Value{part}, size))
	}
	switch {
	case t.Kind == eval.DictKind:
		var pairs []value.Value
		for _, key := range c.Members(t.Elems[0]) {
			pairs = append(pairs, tree.Pair(key, c.Zero(t.Elems[1])))
		}
		return c.Build(t, pairs)
	case t.Kind != eval.ListKind:
		return c.Zero(t)
	}
	size, row := c.Sample.GuessBound(1, mostAmounts), t.Elems[0]
	if tree.Growable(row) && c.Rand.Coin() { // a square
		return repeated(t, repeated(row, c.Zero(tree.PartType(row, 0)), size), size)
	}
	return repeated(t, blank(c, row), size)
}

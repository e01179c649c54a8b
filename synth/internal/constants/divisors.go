package constants

import (
	"math/big"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// stepsForBigInts is the cost of a few operations on ints of a few words.
const stepsForBigInts = 300

// Divisors returns ints that the puzzle's own lead to by division: their common
// divisors and multiples, and their factors as far as those are quick to find.
func (t *Table) Divisors(b *tree.Builder) []value.Value {
	const mostFactored, mostCombined, longestWords, smallest = 6, 24, 8, 4
	if t.divisors != nil {
		return t.divisors
	}
	var numbers []*big.Int
	for _, n := range t.Of(eval.Int) {
		if tree.Size(n) <= longestWords && n.Big().CmpAbs(big.NewInt(smallest)) >= 0 && len(numbers) < mostCombined {
			numbers = append(numbers, new(big.Int).Abs(n.Big()))
		}
	}
	found := []value.Value{value.Int(1)}
	for i, first := range tree.First(numbers, mostFactored) {
		divisor, multiple := first, first
		for _, n := range numbers[i+1:] {
			divisor = new(big.Int).GCD(nil, nil, divisor, n)
			common := new(big.Int).GCD(nil, nil, multiple, n)
			multiple = common.Mul(multiple, common.Quo(n, common))
			found = append(found, value.Big(divisor), value.Big(multiple))
			b.Charge(stepsForBigInts)
		}
		found = append(found, divisorsOf(b, first)...)
	}
	t.divisors = b.Distinct(found)
	return t.divisors
}

// divisorsOf returns each factor of n with its cofactor, and then some of their products.
func divisorsOf(b *tree.Builder, n *big.Int) (found []value.Value) {
	const mostProducts = 200
	products := []value.Value{value.Int(1)}
	for _, factor := range factors(b, n) {
		found = append(found, factor, b.Math.FloorDiv(value.Big(n), factor))
		for _, product := range products {
			products = append(products, b.Math.Mul(product, factor))
		}
		products = tree.First(b.Distinct(products), mostProducts)
	}
	return append(found, products...)
}

const smallPrimesBelow = 256

// factors splits a positive int into factors, which are prime unless that is slow to find out.
func factors(b *tree.Builder, n *big.Int) (found []value.Value) {
	rest := value.Big(n)
	for p := 2; p < smallPrimesBelow; p++ {
		b.Charge(tree.StepsToCopy)
		for !b.Math.Mod(rest, value.Int(p)).Truth() {
			found, rest = append(found, value.Int(p)), b.Math.FloorDiv(rest, value.Int(p))
		}
	}
	for pending := []*big.Int{rest.Big()}; len(pending) > 0; pending = pending[1:] {
		if part := pollardRho(b, pending[0]); part != nil {
			pending = append(pending, part, new(big.Int).Quo(pending[0], part))
		} else if pending[0].BitLen() > 1 {
			found = append(found, value.Big(pending[0]))
		}
	}
	return found
}

// pollardRho returns a proper factor of an int that has no small one, or nil if it finds none soon.
func pollardRho(b *tree.Builder, n *big.Int) *big.Int {
	const mostRounds, stepsToTestPrime = 2000, 3000
	b.Charge(stepsToTestPrime)
	if n.Cmp(big.NewInt(smallPrimesBelow*smallPrimesBelow)) < 0 || n.ProbablyPrime(0) {
		return nil
	}
	one, slow, fast, factor := big.NewInt(1), big.NewInt(2), big.NewInt(2), new(big.Int)
	step := func(x *big.Int) *big.Int { return x.Mod(x.Add(x.Mul(x, x), one), n) }
	for range mostRounds {
		b.Charge(stepsForBigInts)
		factor.GCD(nil, nil, factor.Sub(step(slow), step(step(fast))), n)
		if factor.Cmp(n) == 0 {
			return nil
		} else if factor.Cmp(one) != 0 {
			return factor
		}
	}
	return nil
}

package lib

import (
	"math"
	"math/big"

	"github.com/p3synth/p3synth/internal/py/value"
)

// integerFunctions returns the functions of module math that work on ints.
func integerFunctions() []*value.Builtin {
	return []*value.Builtin{
		folding("gcd", 0, gcd),
		folding("lcm", 1, func(t *Thread, x, y Value) Value {
			if !x.Truth() || !y.Truth() {
				return value.Int(0)
			}
			return t.Mul(t.FloorDiv(x, gcd(t, x, y)), y)
		}),
		fn("isqrt", "n /", isqrt),
		fn("factorial", "n /", func(t *Thread, a []Value) Value { return arrangements(t, a[0], a[0], true) }),
		fn("comb", "n k /", func(t *Thread, a []Value) Value { return arrangements(t, a[0], a[1], false) }),
		fn("perm", "n k? /", func(t *Thread, a []Value) Value {
			if given(a[1]) {
				return arrangements(t, a[0], a[1], true)
			}
			return arrangements(t, a[0], a[0], true)
		}),
	}
}

// folding declares a function that combines the absolute values of any number of ints.
func folding(name string, neutral int, combine func(t *Thread, x, y Value) Value) *value.Builtin {
	return variadic(name, func(t *Thread, args []Value) Value {
		result := value.Int(neutral)
		for _, arg := range args {
			if !integer(t, arg).OK() {
				return value.Fail
			}
			result = combine(t, result, abs(t, arg))
		}
		return result
	})
}

func gcd(t *Thread, x, y Value) Value {
	const longWords, probingSteps = 16, 3 // long numbers that are related often fall at once
	for i := 0; i < probingSteps && min(wordsOf(x), wordsOf(y)) > longWords; i++ {
		x, y = y, t.Mod(x, y)
	}
	if !x.IsSmall() && !y.IsSmall() {
		divisor := t.NewBig(wordsOf(y))
		t.Calculate(gcdSteps(x, y), func(z value.Operands) { z[0].GCD(nil, nil, z[1], z[2]) }, value.Operands{divisor, x.Big(), y.Big()})
		return value.Big(divisor)
	}
	for y.Truth() {
		t.Charge(4)
		x, y = y, t.Mod(x, y)
	}
	return x
}

// naturals raises unless each argument is an int that is not negative.
func naturals(t *Thread, args ...Value) bool {
	for _, arg := range args {
		if !integer(t, arg).OK() {
			return false
		}
	}
	for _, arg := range args {
		if arg.Sign() < 0 {
			return t.Reject(value.ValueError, "the argument must be a non-negative integer")
		}
	}
	return true
}

func isqrt(t *Thread, a []Value) Value {
	if !naturals(t, a[0]) {
		return value.Fail
	}
	return squareRoot(t, integer(t, a[0]))
}

// squareRoot takes one step of Newton's method from the root of n's upper half.
func squareRoot(t *Thread, n Value) Value {
	t.Charge(6)
	root := value.Int(int64(math.Sqrt(n.Approximate())))
	if !n.IsSmall() {
		shift := uint(bitLength(n)-1) / 4
		upper := squareRoot(t, value.Big(t.NewBig(wordsOf(n)).Rsh(n.Big(), 2*shift)))
		guess := value.Big(new(big.Int).Lsh(t.BigOf(upper), shift))
		root = t.FloorDiv(t.Add(guess, t.FloorDiv(n, guess)), value.Int(2))
	}
	for t.Less(n, t.Mul(root, root)).IsTrue() {
		root = t.Sub(root, value.Int(1))
	}
	return root
}

// arrangements counts the ways to take k of n things.
func arrangements(t *Thread, n, k Value, ordered bool) Value {
	if !naturals(t, n, k) {
		return value.Fail
	}
	others := t.Sub(n, k)
	if others.Sign() < 0 {
		return value.Int(0)
	}
	if !ordered && t.Less(others, k).IsTrue() {
		k, others = others, k
	}
	count, ok := t.Index(k)
	if !ok {
		return value.Fail
	}
	t.Afford(t.Times(count, wordsOf(n)))
	ways := rangeProduct(t, t.Add(others, value.Int(1)), count)
	if ordered {
		return ways
	}
	return t.FloorDiv(ways, rangeProduct(t, value.Int(1), count))
}

// rangeProduct multiplies count consecutive ints, by halves.
func rangeProduct(t *Thread, first Value, count int) Value {
	t.Charge(3)
	switch count {
	case 0:
		return value.Int(1)
	case 1:
		return first
	}
	return t.Mul(rangeProduct(t, first, count/2), rangeProduct(t, t.Add(first, value.Int(count/2)), count-count/2))
}

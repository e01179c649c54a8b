package lab

import (
	"math/big"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Related returns ints that the puzzle's own lead to by division: their common
// divisors and multiples, and their factors as far as those are quick to find.
func (l *Lab) Related() []Value {
	const fewNumbers, mostDivisors, longestWords = 6, 200, 8
	s := l.Stock
	if s.related != nil {
		return s.related
	}
	s.related = []Value{value.Int(1)}
	var numbers []*big.Int
	for _, n := range s.Of(eval.Int) {
		if Size(n) <= longestWords && n.Big().CmpAbs(big.NewInt(3)) > 0 && len(numbers) < 4*fewNumbers {
			numbers = append(numbers, new(big.Int).Abs(n.Big()))
		}
	}
	for from := range min(len(numbers), fewNumbers) {
		divisor, multiple := numbers[from], numbers[from]
		for _, n := range numbers[from+1:] {
			divisor = new(big.Int).GCD(nil, nil, divisor, n)
			common := new(big.Int).GCD(nil, nil, multiple, n)
			multiple = common.Mul(multiple, common.Quo(n, common))
			if l.work += 1000; divisor.BitLen() > 1 {
				s.related = append(s.related, value.Big(divisor))
			}
			s.related = append(s.related, value.Big(multiple))
		}
		divisors := []Value{value.Int(1)}
		for _, factor := range l.Factors(numbers[from]) {
			for _, d := range divisors {
				if next := l.Math.Mul(d, factor); len(divisors) < mostDivisors && !slices.ContainsFunc(divisors, func(v Value) bool { return Same(v, next) }) {
					divisors = append(divisors, next)
				}
			}
			l.work += int64(len(divisors) * len(divisors))
			s.related = append(s.related, factor, l.Math.FloorDiv(value.Big(numbers[from]), factor))
		}
		s.related = append(s.related, divisors[1:]...)
	}
	return s.related
}

// Factors splits a positive int into factors, which are prime unless that is slow to find out.
func (l *Lab) Factors(n *big.Int) (factors []Value) {
	const smallPrimesBelow = 256
	rest := value.Big(n)
	for p := 2; p < smallPrimesBelow && !rest.Same(value.Int(1)); p += 1 + p%2 {
		for l.work += 10; !l.Math.Mod(rest, value.Int(p)).Truth(); rest = l.Math.FloorDiv(rest, value.Int(p)) {
			factors = append(factors, value.Int(p))
		}
	}
	for pending := []*big.Int{rest.Big()}; len(pending) > 0; pending = pending[1:] {
		if part := l.splitByRho(pending[0]); part != nil {
			pending = append(pending, part, new(big.Int).Quo(pending[0], part))
		} else if pending[0].BitLen() > 1 {
			factors = append(factors, value.Big(pending[0]))
		}
	}
	return factors
}

// splitByRho is Pollard's method, cut short. It returns a proper factor or nil.
func (l *Lab) splitByRho(n *big.Int) *big.Int {
	const mostRounds, stepsPerRound, surelyPrimeBits = 2000, 300, 16
	if l.work += 3000; n.BitLen() <= surelyPrimeBits || n.ProbablyPrime(0) {
		return nil
	}
	one, slow, fast, factor := big.NewInt(1), big.NewInt(2), big.NewInt(2), new(big.Int)
	step := func(x *big.Int) *big.Int { return x.Mod(x.Add(x.Mul(x, x), one), n) }
	for range mostRounds {
		l.work += stepsPerRound
		if factor.GCD(nil, nil, factor.Sub(step(slow), step(step(fast))), n); factor.Cmp(n) == 0 {
			return nil
		} else if factor.Cmp(one) != 0 {
			return factor
		}
	}
	return nil
}

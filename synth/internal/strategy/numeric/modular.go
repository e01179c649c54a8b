package numeric

import (
	"math/big"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// solveCongruences supposes that each failed equality is linear in one int, modulo some number. It
// meets them in turn, and after each moves only by multiples of its modulus, so that it stays met.
func solveCongruences(c *strategy.Context, start value.Value) {
	const mostCongruences, longestBits = 32, 4096
	s := newSystem(c, start, eval.Int)
	if s == nil || !c.Uses(solvingCongruences) {
		return
	}
	i, stride := c.Rand.IntN(len(s.unknowns)), big.NewInt(1)
	moved := func(strides *big.Int) []value.Value { return s.nudged(i, value.Big(new(big.Int).Mul(strides, stride))) }
	for range mostCongruences {
		s.equations = nil
		s.addEquations(s.unknowns, intEquality)
		if len(s.equations) == 0 || stride.BitLen() > longestBits {
			return
		}
		s.equations = s.equations[:1]
		root, period := rootModulo(c, func(strides *big.Int) *big.Int {
			if residuals := exact(s.residuals(moved(strides))); residuals != nil {
				return residuals[0]
			}
			return nil
		})
		if root == nil {
			return
		}
		s.unknowns = moved(root)
		stride = period.Mul(period, stride)
	}
}

// rootModulo returns a root of f and its period, if f is linear modulo some number, and otherwise nil.
// That number divides the amount by which f leaves its tangent, anywhere.
func rootModulo(c *strategy.Context, f func(*big.Int) *big.Int) (root, period *big.Int) {
	const probes, randomBits, stepsPerProbe, bitsPerWord = 6, 20, 500, 64
	base, next := f(big.NewInt(0)), f(big.NewInt(1))
	if base == nil || next == nil {
		return nil, nil
	}
	slope, modulus := new(big.Int).Sub(next, base), new(big.Int)
	for probe := range probes {
		far := big.NewInt(1 + c.Rand.Int64N(1<<randomBits))
		far.Lsh(far, uint(probe*(base.BitLen()+slope.BitLen()+randomBits)/2))
		there := f(far)
		if there == nil {
			return nil, nil
		}
		c.Charge(stepsPerProbe + far.BitLen()*far.BitLen()/bitsPerWord)
		tangent := far.Add(far.Mul(far, slope), base)
		modulus.GCD(nil, nil, modulus, tangent.Sub(tangent, there))
		if modulus.BitLen() == 1 {
			return nil, nil
		}
	}
	inverse := new(big.Int)
	common := new(big.Int).GCD(inverse, nil, slope, modulus)
	if modulus.Sign() == 0 || new(big.Int).Mod(base, common).Sign() != 0 {
		return nil, nil
	}
	root, period = new(big.Int).Quo(base, common), modulus.Quo(modulus, common)
	return root.Mod(root.Neg(root.Mul(root, inverse)), period), period
}

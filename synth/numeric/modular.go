package numeric

import (
	"math/big"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// solveCongruences supposes that each failed equality is linear in one int, modulo some number. It
// meets them in turn, and after each moves only by multiples of its modulus, so that it stays met.
func solveCongruences(l *lab.Lab, start lab.Value) {
	const mostCongruences, longestBits = 32, 4096
	s := newSystem(l, start, eval.Int)
	if s == nil {
		return
	}
	i := l.Rand.IntN(len(s.unknowns))
	x, stride := s.unknowns[i].Big(), big.NewInt(1)
	at := func(steps *big.Int) *eval.Feedback {
		moved := new(big.Int).Mul(steps, stride)
		s.unknowns[i] = value.Big(moved.Add(moved, x))
		return s.measure(s.unknowns)
	}
	for range mostCongruences {
		s.equations = nil
		if s.note(at(new(big.Int)), intEquality); len(s.equations) == 0 || stride.BitLen() > longestBits {
			return
		}
		s.equations = s.equations[:1]
		steps, period := rootModulo(l, func(steps *big.Int) *big.Int {
			if residuals := exact(s.residuals(at(steps))); residuals != nil {
				return residuals[0]
			}
			return nil
		})
		if steps == nil {
			return
		}
		x, stride = steps.Add(steps.Mul(steps, stride), x), period.Mul(period, stride)
	}
}

// rootModulo returns a root of f and its period, if f is linear modulo some number, and otherwise nil.
// That number divides the amount by which f leaves its tangent, anywhere.
func rootModulo(l *lab.Lab, f func(*big.Int) *big.Int) (root, period *big.Int) {
	const probes = 6
	base, next := f(big.NewInt(0)), f(big.NewInt(1))
	if base == nil || next == nil {
		return nil, nil
	}
	slope, modulus := new(big.Int).Sub(next, base), new(big.Int)
	for probe := range probes {
		far := new(big.Int).Lsh(big.NewInt(1+l.Rand.Int64N(1<<20)), uint(probe*(base.BitLen()+slope.BitLen()+20)/2))
		there := f(far)
		if there == nil {
			return nil, nil
		}
		l.Task.Charge(int64(500 + far.BitLen()*far.BitLen()/64))
		tangent := far.Add(far.Mul(far, slope), base)
		if modulus.GCD(nil, nil, modulus, tangent.Sub(tangent, there)); modulus.BitLen() == 1 {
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

package numeric

import (
	"math/big"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// solveInts supposes that the failed equalities are linear in the answer's ints,
// finds their slopes by changing one int at a time, and solves them together.
func solveInts(c *strategy.Context, start value.Value) {
	s := newSystem(c, start, eval.Int)
	if s == nil || !c.Uses(solvingLinear) {
		return
	}
	s.addEquations(s.unknowns, intEquality)
	if len(s.equations) == 0 {
		return
	}
	one := value.Int(1)
	for j := range s.unknowns { // equations that hold now must go on holding
		s.addEquations(s.nudged(j, one), intEquality)
	}
	base := s.residuals(s.unknowns)
	if exact(base) == nil {
		return
	}
	var slopes [][]*big.Int
	for _, column := range roots.Differences(c.Math, base, len(s.unknowns), func(j int) []value.Value { return s.residuals(s.nudged(j, one)) }) {
		slope := exact(column)
		if slope == nil { // leave that int alone
			slope = zeros(len(base))
		}
		slopes = append(slopes, slope)
	}
	if moves := solveLinear(slopes, exact(base), c.Task.Charge); moves != nil {
		for j, move := range moves {
			s.unknowns[j] = c.Math.Add(s.unknowns[j], value.Big(move))
		}
		s.measure(s.unknowns)
	}
}

func intEquality(m *eval.Miss) bool {
	left, right := locate.Operands(m)
	return m.Need == eval.Equal && left.IsInt() && right.IsInt()
}

// exact returns numbers as big ints, or nil unless they are all ints.
func exact(numbers []value.Value) (ints []*big.Int) {
	for _, n := range numbers {
		if !n.IsInt() {
			return nil
		}
		ints = append(ints, n.Big())
	}
	return ints
}

func zeros(n int) []*big.Int { return slices.Repeat([]*big.Int{new(big.Int)}, n) }

// combine returns a + k·b.
func combine(a, b []*big.Int, k *big.Int) []*big.Int {
	sum := make([]*big.Int, len(a))
	for i := range sum {
		sum[i] = new(big.Int).Mul(k, b[i])
		sum[i].Add(sum[i], a[i])
	}
	return sum
}

// solveLinear returns ints x with base + Σ x[j]·columns[j] = 0, or nil if there
// are none. It runs Euclid's algorithm on the columns, one row at a time.
func solveLinear(columns [][]*big.Int, base []*big.Int, charge func(int64)) []*big.Int {
	const longestBits, stepsPerEntry, bitsPerStep = 1 << 13, 60, 8
	rows, unknowns := len(base), len(columns)
	// Below its rows, each vector records what combination of the unknowns it is.
	extend := func(vector []*big.Int, unit int) []*big.Int {
		vector = slices.Concat(vector, zeros(unknowns))
		if unit >= 0 {
			vector[rows+unit] = big.NewInt(1)
		}
		return vector
	}
	free, total := make([][]*big.Int, unknowns), extend(base, -1)
	for j, column := range columns {
		free[j] = extend(column, j)
	}
	reduce := func(vector, by []*big.Int, row int) []*big.Int {
		charge(int64(len(vector) * (stepsPerEntry + by[row].BitLen()/bitsPerStep)))
		quotient := new(big.Int).Quo(vector[row], by[row])
		return combine(vector, by, quotient.Neg(quotient))
	}
	for row := range rows {
		var pivot []*big.Int
		rest := free[:0]
		for _, column := range free {
			if column[row].BitLen() > longestBits {
				return nil
			}
			if pivot == nil && column[row].Sign() != 0 {
				pivot = column
				continue
			}
			for column[row].Sign() != 0 {
				column = reduce(column, pivot, row)
				if column[row].Sign() != 0 {
					column, pivot = pivot, column
				}
			}
			rest = append(rest, column)
		}
		free = rest
		if pivot != nil {
			total = reduce(total, pivot, row)
		}
		if total[row].Sign() != 0 {
			return nil
		}
	}
	return total[rows:]
}

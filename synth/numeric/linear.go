package numeric

import (
	"math/big"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// solveInts supposes that the failed equalities are linear in the answer's ints,
// finds their slopes by changing one int at a time, and solves them together.
func solveInts(l *lab.Lab, start lab.Value) {
	s := newSystem(l, start, eval.Int)
	if s == nil {
		return
	}
	nudged := func(i int) []lab.Value {
		unknowns := slices.Clone(s.unknowns)
		unknowns[i] = l.Math.Add(unknowns[i], value.Int(1))
		return unknowns
	}
	if s.note(s.measure(s.unknowns), intEquality); len(s.equations) == 0 {
		return
	}
	for i := range s.unknowns { // equations that hold now must go on holding
		s.note(s.measure(nudged(i)), intEquality)
	}
	base := exact(s.residuals(s.measure(s.unknowns)))
	if base == nil {
		return
	}
	slopes := make([][]*big.Int, len(s.unknowns))
	for i := range slopes {
		if slopes[i] = exact(s.residuals(s.measure(nudged(i)))); slopes[i] == nil {
			slopes[i] = base // leave it alone
		}
		slopes[i] = combine(slopes[i], base, big.NewInt(-1))
	}
	if steps := solveLinear(slopes, base, l.Task.Charge); steps != nil {
		for i, step := range steps {
			s.unknowns[i] = l.Math.Add(s.unknowns[i], value.Big(step))
		}
		s.measure(s.unknowns)
	}
}

func intEquality(m *eval.Miss) bool { return m.Need == eval.Equal && m.Left.IsInt() && m.Right.IsInt() }

// exact returns residuals as big ints, or nil unless they are all ints.
func exact(residuals []lab.Value) (ints []*big.Int) {
	for _, r := range residuals {
		if !r.IsInt() {
			return nil
		}
		ints = append(ints, r.Big())
	}
	return ints
}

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
	const longestBits = 1 << 13
	rows, unknowns := len(base), len(columns)
	// Below its rows, each vector records what combination of the unknowns it is.
	extend := func(vector []*big.Int, unit int) []*big.Int {
		vector = slices.Concat(vector, slices.Repeat([]*big.Int{new(big.Int)}, unknowns))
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
		charge(int64(len(vector) * (60 + by[row].BitLen()/8)))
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
				if column = reduce(column, pivot, row); column[row].Sign() != 0 {
					column, pivot = pivot, column
				}
			}
			rest = append(rest, column)
		}
		if free = rest; pivot != nil {
			total = reduce(total, pivot, row)
		}
		if total[row].Sign() != 0 {
			return nil
		}
	}
	return total[rows:]
}

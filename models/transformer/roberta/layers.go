package roberta

import (
	"math"

	"github.com/viterin/vek/vek32"
)

// A matrix holds one row of numbers a token.
type matrix struct {
	rows, cols int
	data       []float32
}

func newMatrix(rows, cols int) matrix { return matrix{rows, cols, make([]float32, rows*cols)} }

func (m matrix) row(i int) []float32 { return m.data[i*m.cols : (i+1)*m.cols] }

// blockFloats is how many weights are worked on at once. They stay in the
// first-level cache while every token passes over them.
const blockFloats = 6 << 10

// A dense layer computes in·weightᵀ + bias. Nearly all of the time goes here.
type dense struct {
	weight tensor
	bias   []float32
}

func (d dense) apply(out, in matrix) {
	block := newMatrix(max(1, blockFloats/in.cols), in.cols)
	for first := 0; first < out.cols; first += block.rows {
		bias := d.bias[first:min(first+block.rows, out.cols)]
		d.weight.read(block.data[:len(bias)*in.cols], first*in.cols)
		for i := range in.rows {
			x, y := in.row(i), out.row(i)[first:]
			for j, b := range bias {
				y[j] = vek32.Dot(x, block.row(j)) + b
			}
		}
	}
}

// A layerNorm scales each row to mean 0 and variance 1, then by learned amounts.
type layerNorm struct {
	scale, shift []float32
	epsilon      float64
}

// applyToSum sets x to the normalised x + residual.
func (n layerNorm) applyToSum(x, residual matrix) {
	vek32.Add_Inplace(x.data, residual.data)
	for i := range x.rows {
		row := x.row(i)
		vek32.SubNumber_Inplace(row, vek32.Mean(row))
		variance := float64(vek32.Dot(row, row)) / float64(x.cols)
		vek32.MulNumber_Inplace(row, float32(1/math.Sqrt(variance+n.epsilon)))
		vek32.Mul_Inplace(row, n.scale)
		vek32.Add_Inplace(row, n.shift)
	}
}

// minExponent bounds what is given to exp. Anything smaller counts for
// nothing, and its products would be slow subnormal numbers.
const minExponent = -50

// gelu sets each x to x·Φ(x). The normal tail comes from Abramowitz and
// Stegun's formula 7.1.26, which is as exact as a float32 and lets exp run in bulk.
func gelu(m matrix) {
	bell := make([]float32, m.cols)
	for i := range m.rows {
		row := m.row(i)
		vek32.Mul_Into(bell, row, row)
		vek32.MulNumber_Inplace(bell, -0.5)
		vek32.MaximumNumber_Inplace(bell, minExponent)
		vek32.Exp_Inplace(bell)
		for j, x := range row {
			size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
			t := 1 / (1 + 0.3275911/math.Sqrt2*size)
			erfc := bell[j] * t * (0.254829592 + t*(-0.284496736+t*(1.421413741+t*(-1.453152027+t*1.061405429))))
			row[j] = (x + size - size*erfc) / 2
		}
	}
}

func softmax(scores []float32) {
	vek32.SubNumber_Inplace(scores, vek32.Max(scores))
	vek32.MaximumNumber_Inplace(scores, minExponent)
	vek32.Exp_Inplace(scores)
	vek32.DivNumber_Inplace(scores, vek32.Sum(scores))
}

// attend computes multi-head self-attention.
func attend(out, queries, keys, values matrix, heads int) {
	// vek handles this many numbers a step, and any remainder one at a time.
	const stride = 32
	tokens, width := out.rows, out.cols/heads
	padded := (tokens + stride - 1) / stride * stride
	scale := float32(1 / math.Sqrt(float64(width)))
	scores := make([]float32, padded)
	headKeys, headValues := newMatrix(tokens, width), newMatrix(width, padded)
	for from := 0; from < out.cols; from += width {
		for i := range tokens {
			vek32.MulNumber_Into(headKeys.row(i), keys.row(i)[from:from+width], scale)
			for j, v := range values.row(i)[from : from+width] {
				headValues.row(j)[i] = v
			}
		}
		for i := range tokens {
			query := queries.row(i)[from : from+width]
			for j := range tokens {
				scores[j] = vek32.Dot(query, headKeys.row(j))
			}
			softmax(scores[:tokens])
			for j := range width {
				out.row(i)[from+j] = vek32.Dot(scores, headValues.row(j))
			}
		}
	}
}

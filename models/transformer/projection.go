package transformer

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A projection keeps the principal components of the encoder's vectors, each with the same
// spread. The raw vectors are nearly parallel, and far too long for a few thousand rows.
type projection struct {
	Mean []float64
	Axes [][]float32
}

// newProjection takes up to the given number of axes, scaled so that a typical result has the given length.
func newProjection(vectors [][]float64, axes int, length float64) (projection, error) {
	const sampleSize = 1000
	stride := (len(vectors) + sampleSize - 1) / sampleSize
	sample := mat.NewDense(len(vectors)/stride, len(vectors[0]), nil)
	count, size := sample.Dims()
	p := projection{Mean: make([]float64, size)}
	for i := range count {
		sample.SetRow(i, vectors[i*stride])
		floats.AddScaled(p.Mean, 1/float64(count), vectors[i*stride])
	}
	var components stat.PC
	if count < 2 {
		return p, nil
	} else if !components.PrincipalComponents(sample, nil) {
		return p, errors.New("the encoder's vectors have no principal components")
	}
	var directions mat.Dense
	components.VectorsTo(&directions)
	variances := components.VarsTo(nil)
	const noise = 1e-9
	for i := 0; i < min(axes, len(variances)) && variances[i] > noise; i++ {
		axis := make([]float32, size)
		for j := range axis {
			axis[j] = float32(directions.At(j, i) * length / math.Sqrt(variances[i]*float64(axes)))
		}
		p.Axes = append(p.Axes, axis)
	}
	return p, nil
}

func (p projection) takes(size int) bool {
	return len(p.Mean) == size && !slices.ContainsFunc(p.Axes, func(axis []float32) bool { return len(axis) != size })
}

func (p projection) apply(vector []float64) []float64 {
	out := make([]float64, len(p.Axes))
	for i, axis := range p.Axes {
		for j, x := range axis {
			out[i] += float64(x) * (vector[j] - p.Mean[j])
		}
	}
	return out
}

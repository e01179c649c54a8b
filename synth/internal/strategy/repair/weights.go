package repair

import (
	"slices"
)

// weights multiply the cost of each condition, by the ID of its site. A site past the end weighs 1.
type weights []float64

// bind takes the conditions in order: those before the first that fails become binding, and
// that one counts for more than the rest. It reports whether any have become binding.
func (w *weights) bind(failing []int) bool {
	const binding, next = 200, 5
	if len(failing) == 0 || slices.Min(failing) < len(*w) {
		return false
	}
	*w = append(slices.Repeat([]float64{binding}, slices.Min(failing)), next)
	return true
}

// raise makes the failing conditions heavier, which lifts the search out of a local minimum, and lets all sink back.
func (w *weights) raise(failing []int) {
	const fading, increase = 0.9, 0.6
	for i, weight := range *w {
		(*w)[i] = 1 + (weight-1)*fading
	}
	for _, id := range failing {
		for len(*w) <= id {
			*w = append(*w, 1)
		}
		(*w)[id] += increase
	}
}

package repair

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/random"
)

// weights multiply the cost of each condition, by the ID of its site. A site past the end weighs 1.
type weights struct{ now, least []float64 }

// prioritise makes some conditions nearly binding: the early ones, which are often
// about the answer's shape, those outside loops, those inside, or a random few.
func prioritise(r random.Source, sites []*eval.Site) weights {
	const heavy = 12
	lastEarly := 0
	if conditions := slices.DeleteFunc(slices.Clone(sites), func(s *eval.Site) bool { return s.Branch }); len(conditions) > 0 {
		lastEarly = random.Pick(r, conditions).ID
	}
	isHeavy := random.Pick(r, []func(*eval.Site) bool{
		func(s *eval.Site) bool { return s.ID <= lastEarly },
		func(s *eval.Site) bool { return !s.Repeated },
		func(s *eval.Site) bool { return s.Repeated },
		func(*eval.Site) bool { return r.Sometimes() },
	})
	now := slices.Repeat([]float64{1}, len(sites))
	for id, site := range sites {
		if isHeavy(site) {
			now[id] = heavy
		}
	}
	return weights{now, slices.Clone(now)}
}

// bind takes the conditions in order: those before the first that fails become binding, and
// that one counts for more than the rest. It reports whether any have become binding.
func (w *weights) bind(failing []int) bool {
	const binding, next = 200, 5
	if len(failing) == 0 || slices.Min(failing) < len(w.now) {
		return false
	}
	w.now = append(slices.Repeat([]float64{binding}, slices.Min(failing)), next)
	return true
}

// raise makes the failing conditions heavier, which lifts the search out of a local minimum, and lets all sink back.
func (w *weights) raise(failing []int) {
	const fading, increase = 0.9, 0.6
	for i, least := range w.least {
		w.now[i] = least + (w.now[i]-least)*fading
	}
	for _, id := range failing {
		for len(w.now) <= id {
			w.now, w.least = append(w.now, 1), append(w.least, 1)
		}
		w.now[id] += increase
	}
}

package search

import (
	"math/bits"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A postponed answer ran out of steps.
type postponed struct {
	answer   eval.Value
	strategy string
}

// A tier holds the postponed answers that are next to get 8^i steps, where i is its index.
type tier struct {
	waiting []postponed
	spent   int64
}

const (
	tiers            = 11
	tierSize         = 16
	largestPostponed = 4096
)

// postpone queues an answer for more than the given steps, unless that tier is full.
func (s *search) postpone(answer eval.Value, strategy string, steps int64) {
	i := bits.Len64(uint64(steps))/3 + 1
	if size, _ := answer.Len(); steps < eval.DefaultLimits.Steps && len(s.tiers[i].waiting) < tierSize && size <= largestPostponed {
		s.tiers[i].waiting = append(s.tiers[i].waiting, postponed{value.Clone(answer), strategy})
		s.postponed++
	}
}

// patience is the strategy that runs postponed answers again. Each tier gets as
// much work as the next, so answers that never finish cannot block those that would.
type patience struct{}

func (patience) Name() string { return "patience" }

func (patience) Share(*eval.Puzzle) float64 { return 0.25 }

func (patience) Search(t *Task) {
	for s := t.search; ; {
		chosen := -1
		for i, tier := range s.tiers {
			if len(tier.waiting) > 0 && (chosen < 0 || tier.spent+1<<(3*i) < s.tiers[chosen].spent+1<<(3*chosen)) {
				chosen = i
			}
		}
		steps := min(int64(1)<<(3*max(chosen, 0)), eval.DefaultLimits.Steps)
		if chosen < 0 || !t.affords(steps) {
			t.pause()
			continue
		}
		tier := &s.tiers[chosen]
		next := tier.waiting[0]
		checker := t.begin(steps)
		tier.waiting, s.postponed = tier.waiting[1:], s.postponed-1
		passes := checker.Passes(next.answer)
		tier.spent += checker.Steps()
		t.spent += checker.Steps()
		if t.lastTry = t.spent; passes {
			t.submit(next.strategy, next.answer, nil)
		} else if checker.OutOfSteps() {
			s.postpone(next.answer, next.strategy, steps)
		}
	}
}

// affords reports whether patience has saved up for a run, and otherwise saves its
// turn. Running first and paying later would hold up the others for too long.
func (t *Task) affords(steps int64) bool {
	if t.saved >= steps/2 {
		t.saved -= steps / 2
		t.spent -= steps / 2
		return true
	}
	turn := max(t.until-t.spent, 1)
	t.saved, t.spent, t.lastTry = t.saved+turn, t.spent+turn, t.spent+turn
	return false
}

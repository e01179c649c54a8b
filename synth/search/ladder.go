package search

import "github.com/p3synth/p3synth/eval"

// A ladder holds answers that wait for a retry, in tiers by the steps that they are to get.
type ladder struct {
	tiers [tierCount]tier
	spent int64
}

// A tier holds its answers in the order in which they came.
type tier struct {
	waiting []retry
	parts   int // of all its answers
	served  int
	billed  int64
}

const (
	tierCount   = 11
	tierAnswers = 1024
	tierParts   = 1 << 16 // it bounds the memory
	// finishingBonus favours the tier that has enough steps for what sat does, over those whose runs come to nothing.
	finishingBonus = 8
)

// tierSteps returns the steps of tier i, which are eight times those of the one before.
func tierSteps(i int) int64 { return min(1<<(3*i), eval.DefaultLimits.Steps) }

// tierFor returns the lowest tier that gives an answer so many steps, or nil if there is none.
func (l *ladder) tierFor(steps int64) *tier {
	for i := range l.tiers {
		if steps <= tierSteps(i) {
			return &l.tiers[i]
		}
	}
	return nil
}

// occupied reports whether an answer that needs so many steps would have others before it.
func (l *ladder) occupied(steps int64) bool {
	tier := l.tierFor(steps)
	return tier == nil || len(tier.waiting) > 0
}

// next returns the tier whose turn it is, or nil, and its steps. Each tier is billed as
// much as the next, so answers that never finish cannot block those that would.
func (l *ladder) next() (chosen *tier, steps int64) {
	for i := range l.tiers {
		if tier := &l.tiers[i]; len(tier.waiting) > 0 && (chosen == nil || tier.billed+tierSteps(i) < chosen.billed+steps) {
			chosen, steps = tier, tierSteps(i)
		}
	}
	return chosen, steps
}

func (l *ladder) bill(to *tier, steps int64, finished bool) {
	l.spent += steps
	if finished {
		steps /= finishingBonus
	}
	to.billed += steps
}

// fits reports whether there is room for an answer. An empty tier takes one of any size.
func (t *tier) fits(r retry) bool {
	return len(t.waiting) == 0 || len(t.waiting) < tierAnswers && t.parts+r.parts <= tierParts
}

func (t *tier) push(r retry) { t.waiting, t.parts = append(t.waiting, r), t.parts+r.parts }

// pop takes the oldest and the newest answer by turns: an enumerator offers
// its likeliest answers first, and a guided strategy its best ones last.
func (t *tier) pop() (r retry) {
	if last := len(t.waiting) - 1; t.served%2 == 0 {
		r, t.waiting[0], t.waiting = t.waiting[0], retry{}, t.waiting[1:]
	} else {
		r, t.waiting[last], t.waiting = t.waiting[last], retry{}, t.waiting[:last]
	}
	t.served++
	t.parts -= r.parts
	return r
}

package search

import (
	"math/bits"

	"github.com/p3synth/p3synth/eval"
)

// A retryQueue holds the answers whose tries were cut short, until they can be
// run with more steps and with all the memory that a check may have.
type retryQueue struct {
	tiers   [tierCount]tier
	waiting int             // in all tiers
	known   map[uint64]bool // the fingerprints of answers that wait or are done with
	cut     int64           // the tries that were cut short
	slow    int             // the different answers that need more than firstRetrySteps
}

// A tier holds the answers that are next to get 8^i steps, where i is its index.
type tier struct {
	waiting []retry
	spent   int64
}

type retry struct {
	answer      eval.Value
	fingerprint uint64
	strategy    string
	slow        bool // it is counted in retryQueue.slow
}

// firstRetrySteps is for an answer that was cut short with feedback. That goes on past
// the conditions that fail, so the answer may well be quick without it.
const firstRetrySteps = 4096

const (
	tierCount = 11
	tierSize  = 16
	longItems = 4096    // a longer answer waits only at the head of a tier, which bounds the memory
	mostKnown = 1 << 14 // past this many, the queue forgets which answers it has had
)

func tierSteps(i int) int64 { return min(1<<(3*i), eval.DefaultLimits.Steps) }

// tierFor returns the lowest tier that gives an answer so many steps, or nil if there is none or it is full.
func (q *retryQueue) tierFor(answer eval.Value, steps int64) *tier {
	if steps > eval.DefaultLimits.Steps {
		return nil
	}
	tier := &q.tiers[(bits.Len64(uint64(steps-1))+2)/3]
	if size, _ := answer.Len(); len(tier.waiting) == tierSize || size > longItems && len(tier.waiting) > 0 {
		return nil
	}
	return tier
}

// add queues an answer that needs at least so many steps, unless the queue has had it or has no room.
func (q *retryQueue) add(answer eval.Value, strategy string, steps int64) {
	q.cut++
	tier := q.tierFor(answer, steps)
	if tier == nil {
		return
	}
	fingerprint := answer.Hash()
	if q.known[fingerprint] {
		return
	}
	if q.known == nil || len(q.known) == mostKnown {
		q.known = map[uint64]bool{}
	}
	q.known[fingerprint] = true
	q.push(tier, retry{answer: clone(answer), fingerprint: fingerprint, strategy: strategy}, steps)
}

func (q *retryQueue) push(to *tier, r retry, steps int64) {
	if steps > firstRetrySteps && !r.slow {
		r.slow = true
		q.slow++
	}
	to.waiting = append(to.waiting, r)
	q.waiting++
}

func (q *retryQueue) pop(from *tier) retry {
	r := from.waiting[0]
	from.waiting[0], from.waiting = retry{}, from.waiting[1:]
	q.waiting--
	return r
}

// promote queues an answer again. If there is no room, a strategy may offer it later.
func (q *retryQueue) promote(r retry, steps int64) {
	if tier := q.tierFor(r.answer, steps); tier != nil {
		q.push(tier, r, steps)
	} else if steps <= eval.DefaultLimits.Steps {
		delete(q.known, r.fingerprint)
	}
}

// next returns the tier whose turn it is, or nil, and its steps. Each tier gets as much
// work as the next, so answers that never finish cannot block those that would.
func (q *retryQueue) next() (chosen *tier, steps int64) {
	for i := range q.tiers {
		if tier := &q.tiers[i]; len(tier.waiting) > 0 && (chosen == nil || tier.spent+tierSteps(i) < chosen.spent+steps) {
			chosen, steps = tier, tierSteps(i)
		}
	}
	return chosen, steps
}

// The shares of the work that retries get.
const (
	usualRetryShare = 0.25
	// An answer that is slow where all but a few are quick has probably got past a test that stopped them.
	rareRetryShare = 2
	fewSlowAnswers = 4
	// Where nearly every try is cut short, only a retry can find anything.
	soleRetryShare = 8
	nearlyAll      = 0.9
)

// share returns the weight of the retries, given how many other tries there have been.
func (q *retryQueue) share(tries int64) float64 {
	switch {
	case float64(q.cut) >= nearlyAll*float64(tries):
		return soleRetryShare
	case q.slow <= fewSlowAnswers:
		return rareRetryShare
	}
	return usualRetryShare
}

// retrier is the strategy that works through the retry queue.
type retrier struct{}

func (retrier) Name() string { return "retry" }

func (retrier) Search(t *Task) {
	s, q := t.search, &t.search.retries
	var retried int64
	for {
		t.share = q.share(s.tries - retried)
		tier, steps := q.next()
		if tier == nil || !t.affords(steps) {
			t.pause()
			continue
		}
		checker := t.begin(steps)
		checker.Quick = false
		next := q.pop(tier)
		passes := checker.Passes(next.answer)
		retried++
		tier.spent += checker.Steps()
		t.spent += checker.Steps()
		t.lastTry = t.spent
		if passes {
			t.submit(next.strategy, next.answer, nil)
		} else if needed := checker.StepsNeeded(); needed > 0 {
			q.promote(next, needed)
		}
	}
}

// affords reports whether the retrier has saved up for a run, and otherwise saves its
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

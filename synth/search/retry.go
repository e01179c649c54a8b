package search

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A retryQueue holds the answers whose tries were cut short, until they can be
// run with more steps and with all the memory that a check may have.
type retryQueue struct {
	puzzle    *eval.Puzzle
	likely    ladder // for the puzzle's parameters and constants, which so do not wait behind the rest
	others    ladder
	waiting   int             // in both
	known     map[uint64]bool // the fingerprints of answers that wait or are done with
	mentioned map[uint64]bool // those of the puzzle's parameters and constants; nil until needed
	cut       int64           // the tries that were cut short
	slow      int             // the different answers that need more than firstRetrySteps
}

type retry struct {
	answer      eval.Value
	fingerprint uint64
	strategy    string
	parts       int  // its size
	slow        bool // it is counted in retryQueue.slow
}

// firstRetrySteps is for an answer that was cut short with feedback. That goes on past
// the conditions that fail, so the answer may well be quick without it.
const firstRetrySteps = 4096

// longItems is the length from which an answer waits only at the head of a tier, since even to hash it is costly.
const longItems = 4096

// mostKnown is how many answers the queue remembers having had. Then it starts again.
const mostKnown = 1 << 14

// add queues an answer that needs at least so many steps, unless the queue has had it or has no room.
func (q *retryQueue) add(answer eval.Value, strategy string, steps int64) {
	q.cut++
	if size, _ := answer.Len(); size > longItems && q.others.occupied(steps) {
		return
	}
	r := retry{fingerprint: answer.Hash(), strategy: strategy}
	if q.known[r.fingerprint] {
		return
	}
	r.parts = partWeights.Size(value.Value(answer), tierParts)
	to := q.ladderOf(r).tierFor(steps)
	if to == nil || !to.fits(r) {
		return
	}
	if q.known == nil || len(q.known) == mostKnown {
		q.known = map[uint64]bool{}
	}
	q.known[r.fingerprint] = true
	r.answer = clone(answer)
	q.push(to, r, steps)
}

func (q *retryQueue) ladderOf(r retry) *ladder {
	if q.mentioned == nil {
		q.mentioned = map[uint64]bool{}
		for _, known := range q.puzzle.Known() {
			q.mentioned[known.Value.Hash()] = true
		}
	}
	if q.mentioned[r.fingerprint] {
		return &q.likely
	}
	return &q.others
}

func (q *retryQueue) push(to *tier, r retry, steps int64) {
	if steps > firstRetrySteps && !r.slow {
		r.slow = true
		q.slow++
	}
	to.push(r)
	q.waiting++
}

// promote queues an answer again. If there is no room, a strategy may offer it later.
func (q *retryQueue) promote(r retry, steps int64) {
	switch to := q.ladderOf(r).tierFor(steps); {
	case to == nil:
	case to.fits(r):
		q.push(to, r, steps)
	default:
		delete(q.known, r.fingerprint)
	}
}

// next returns the ladder whose turn it is. Both get the same work while both have answers.
func (q *retryQueue) next() *ladder {
	if likely, _ := q.likely.next(); likely == nil {
		return &q.others
	} else if other, _ := q.others.next(); other == nil || q.likely.spent <= q.others.spent {
		return &q.likely
	}
	return &q.others
}

// The shares of the work that retries get.
const (
	usualRetryShare = 0.25
	// An answer that is slow where all but a few are quick has probably got past a test that stopped them.
	rareRetryShare = 8 // divided among those few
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
		return rareRetryShare / float64(max(q.slow, 1))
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
		ladder := q.next()
		tier, steps := ladder.next()
		if tier == nil || !t.affords(steps) {
			t.pause()
			continue
		}
		checker := t.begin(steps)
		checker.Quick = false
		next := tier.pop()
		q.waiting--
		passes := checker.Passes(next.answer)
		retried++
		needed := checker.StepsNeeded()
		ladder.bill(tier, checker.Steps(), needed == 0)
		t.spent += checker.Steps()
		t.lastTry = t.spent
		if passes {
			t.submit(next.strategy, next.answer, nil)
		} else if needed > 0 {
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

// Package deduce works backwards from the conditions that an answer fails. It
// learns lengths and shapes from what sat unpacks and indexes, writes wanted
// operands into the places that produced them, and solves for one number at a
// time. It goes on from each fix at once, so a recurrence costs one pass.
package deduce

import (
	"cmp"
	"iter"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "deduce" }

const (
	triesPerEpisode = 600 // without a new best, in the shortest episodes
	missesPerState  = 4
	mostWaiting     = 256
	deepestEffort   = 2
)

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	for i := 1; ; i++ {
		start := l.Zero(l.Type)
		if i > 2 {
			start = l.Start()
		}
		e := episode{Lab: l, byProgress: i%2 == 0, patience: triesPerEpisode * lab.Luby((i+1)/2), seen: map[uint64]bool{}, alike: map[fate]int{}}
		e.run(start)
	}
}

// An episode is a best-first search from one answer.
type episode struct {
	*lab.Lab
	byProgress bool // prefer answers whose first failure comes late, over answers that are near
	patience   int
	left       int   // tries until the episode gives up
	deadline   int64 // or steps
	seen       map[uint64]bool
	alike      map[fate]int
	waiting    []*lead // the best is last
	current    *lead
	best       *lead
	nearest    float64
	target     *lab.Case // the miss being fixed
	decided    bool      // an answer that is better than current and meets target is waiting
}

// A lead is an answer that is worth fixing.
type lead struct {
	*lab.State
	effort   int // how many rounds of fixes it has had
	steps    int64
	crowding int // how many answers before it fared the same
	branches []lab.Miss
}

type fate struct {
	distance float64
	progress int
}

func (e *episode) compare(a, b *lead) int {
	if e.byProgress {
		return cmp.Or(cmp.Compare(b.effort+b.crowding, a.effort+a.crowding), cmp.Compare(a.Progress, b.Progress), cmp.Compare(b.Distance, a.Distance))
	}
	const costOfEffort = 1.5
	return cmp.Compare(b.Distance+costOfEffort*float64(b.effort+b.crowding), a.Distance+costOfEffort*float64(a.effort+a.crowding))
}

func (e *episode) run(start lab.Value) {
	e.renew()
	for e.try(start); len(e.waiting) > 0 && e.alive(); {
		e.current, e.waiting = e.waiting[len(e.waiting)-1], e.waiting[:len(e.waiting)-1]
		e.decided = false
		current := e.current
		if e.fix(current); !e.decided {
			current.effort++
		}
		if current.effort <= deepestEffort {
			e.queue(current)
		}
	}
}

func (e *episode) renew() {
	const stepsPerTry = 20_000
	e.left, e.deadline = e.patience, e.Task.Spent()+int64(e.patience)*max(stepsPerTry, e.Task.LastSteps()/4)
}

func (e *episode) alive() bool { return e.left > 0 && e.Task.Spent() < e.deadline }

func (e *episode) going() bool { return !e.decided && e.alive() }

// fix tries the fixes of a lead's next round of effort, until one improves on it.
func (e *episode) fix(s *lead) {
	misses := s.Misses
	if s.effort == deepestEffort {
		misses = slices.Concat(s.branches, misses)
	}
	for _, m := range misses {
		c := e.Open(s.Answer, m)
		const stepsPerPart = 200 // an answer that is to produce a large operand will be slow
		e.Task.Expect(max(4*s.steps, stepsPerPart*int64(lab.Size(m.Left)+lab.Size(m.Right))))
		if e.target = c; s.effort == 0 || m.Site.Branch {
			e.tryEach(c.Fixes())
			e.turnDials(c)
		}
		if e.going() {
			e.tryEach(c.Scans(1+2*s.effort, 12<<(2*s.effort)+min(e.Stock.LargestSize(), 64)))
		}
		if !e.going() {
			return
		}
	}
}

func (e *episode) turnDials(c *lab.Case) {
	if !e.going() || !e.Residual(&c.Miss.Miss).OK() {
		return
	}
	for dial := range c.Dials() {
		if c.Turn(dial, e.measure); !e.going() {
			return
		}
	}
}

func (e *episode) tryEach(answers iter.Seq[lab.Value]) {
	if !e.going() {
		return
	}
	for answer := range answers {
		if e.try(answer); !e.going() {
			return
		}
	}
}

func (e *episode) try(answer lab.Value) {
	if e.left--; answer.OK() && !e.seen[value.Fingerprint(answer)] {
		e.measure(answer)
	} else {
		e.Idle()
	}
}

// measure runs an answer, and queues it if it is new and promising.
func (e *episode) measure(answer lab.Value) *eval.Feedback {
	if !e.alive() {
		return nil
	}
	feedback, key := e.Measure(answer), value.Fingerprint(answer)
	if e.seen[key] {
		return feedback
	}
	e.seen[key] = true
	next := &lead{State: &lab.State{Distance: feedback.Distance, Progress: feedback.Progress}}
	// Answers that fare exactly alike are seldom different in any way that matters, and would crowd out the rest.
	const mostAlike = 3
	alike := e.alike[fate{feedback.Distance, feedback.Progress}]
	e.alike[fate{feedback.Distance, feedback.Progress}]++
	if next.crowding = alike; alike >= mostAlike || len(e.waiting) >= mostWaiting && e.compare(next, e.waiting[0]) <= 0 || len(feedback.Misses) == 0 {
		return feedback
	}
	next.steps, next.State = e.Task.LastSteps(), e.State(answer, feedback, missesPerState)
	for range min(len(feedback.Branches), 3) {
		next.branches = append(next.branches, e.Keep(lab.Pick(e.Lab, feedback.Branches)))
	}
	if e.current != nil && e.compare(next, &lead{State: e.current.State}) > 0 && e.target.Advanced(feedback) {
		e.decided = true
	}
	// Progress alone can rise for ever as an answer grows, so it buys time only up to the sizes that the puzzle names.
	if e.best == nil || next.Distance < e.nearest-1e-9 || e.byProgress && next.Progress > e.best.Progress && lab.Len(answer) <= 2*e.Stock.LargestSize() {
		if e.best == nil || next.Distance < e.nearest {
			e.nearest = next.Distance
		}
		e.best = next
		e.renew()
	}
	e.queue(next)
	return feedback
}

func (e *episode) queue(s *lead) {
	const bytesPerLeaf = 128 // with the operands of its misses
	room := min(mostWaiting, max(int(e.Task.Memory)/bytesPerLeaf/lab.Size(s.Answer), 2))
	at, _ := slices.BinarySearchFunc(e.waiting, s, e.compare)
	e.waiting = slices.Insert(e.waiting, at, s)
	e.waiting = slices.Delete(e.waiting, 0, max(len(e.waiting)-room, 0))
}

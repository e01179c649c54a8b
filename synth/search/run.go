package search

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Search is strategies that take turns on one puzzle, on one goroutine. Turns
// are counted in steps, so the same Search makes the same tries every time.
type Search struct {
	Puzzle     *eval.Puzzle
	Strategies []Strategy
	Engine     eval.Engine
	Seed       uint64
	MostTries  int64 // 0 for no limit
	Memory     int64
	// CheckMemory is the part of Memory that runs of sat may hold. The default is CheckShare(Memory).
	CheckMemory int64
	// Accept is given each new answer that passes, and reports whether that is
	// enough. It may use the checker, and such checks count as no tries.
	Accept func(Found, *eval.Checker) (enough bool)
}

// Found is an answer that has passed the screen.
type Found struct {
	Answer   eval.Value
	Source   *eval.Expr // an expression for it, or nil
	Strategy string
	Tries    int64
}

// An Outcome says how a Search went.
type Outcome struct {
	Tries       int64
	Steps       int64
	Exhausted   bool        // every strategy ran out of answers
	OutOfMemory bool        // a strategy would have had more answers with more memory
	Refusal     *eval.Fault // the first unsupported Python that a try reached
	Blocked     bool        // so many did that the puzzle itself must need it
	Stray       *eval.Stray // the first time that sat returned something like success, but not True
	Nearest     *NearMiss   // nil if no strategy measured an answer
}

type search struct {
	Search
	ctx       context.Context
	outcome   Outcome
	checker   *eval.Checker
	pool      *Pool
	tries     int64
	refusals  int64
	finished  bool
	complete  bool // every value of the answer's type has been tried
	submitted map[uint64]bool
	retries   retryQueue
}

func (s *search) refuse() {
	s.refusals++
	if s.outcome.Refusal == nil {
		s.outcome.Refusal = s.checker.Refusal()
	}
}

func (s *search) noteStray(answer eval.Value) {
	if s.outcome.Stray == nil {
		s.outcome.Stray = s.checker.Stray(answer)
	}
}

// The bounds of a turn, in steps. Turns grow, so that an easy puzzle sees every strategy soon.
const (
	shortestTurn = 20_000
	longestTurn  = 1_000_000
)

// refusalsThatBlock is the one in how many tries that must reach unsupported Python for it to be the likely obstacle.
const refusalsThatBlock = 1000

// hopeless reports whether sat can never return True, or so many tries have reached
// unsupported Python, and nothing else, that the rest would too.
func (s *search) hopeless() bool {
	const enough = 2000
	return s.refusals >= enough && s.refusals >= s.tries || s.outcome.Stray != nil && s.outcome.Stray.Hopeless
}

// CheckShare returns how much of a puzzle's memory is for runs of sat. From 1 GiB up, it is all that a Judge allows.
func CheckShare(memory int64) int64 { return min(memory/8*3, eval.DefaultLimits.Memory) }

// Run searches until Accept has enough, the tries or the strategies run out, or ctx ends.
func (config Search) Run(ctx context.Context) Outcome {
	r := config.Start(ctx)
	defer r.Close()
	for r.Turn(r.s.MostTries - r.s.tries) {
	}
	return r.Outcome()
}

// A Running is a Search that its caller drives turn by turn, so that several can share a core.
type Running struct {
	s      *search
	tasks  []*Task // the last is the retrier
	active []*Task
}

// Start prepares a search. The caller must Close it.
func (config Search) Start(ctx context.Context) *Running {
	s := &search{Search: config, ctx: ctx, checker: eval.NewChecker(ctx, config.Puzzle, config.Engine), submitted: map[uint64]bool{}}
	if s.MostTries <= 0 {
		s.MostTries = math.MaxInt64
	}
	s.checker.Limits.Memory = cmp.Or(s.CheckMemory, CheckShare(s.Memory))
	s.pool, s.retries.puzzle = newPool(s.Puzzle), s.Puzzle
	tasks := s.tasks(s.pool)
	return &Running{s, tasks, slices.Clone(tasks)}
}

// Turn lets one strategy work, for at most so many more tries. It returns false, and does nothing, once the search is over.
func (r *Running) Turn(triesLeft int64) bool {
	s, retrying := r.s, r.tasks[len(r.tasks)-1]
	if s.finished || triesLeft <= 0 || s.ctx.Err() != nil || s.hopeless() {
		return false
	}
	t := s.next(r.active, retrying)
	if t == nil {
		s.outcome.Exhausted = true
		return false
	}
	s.MostTries = s.tries + triesLeft
	if !t.takeTurn() {
		r.active = slices.DeleteFunc(r.active, func(other *Task) bool { return other == t || s.complete && other != retrying })
	}
	return true
}

// Outcome says how the search stands.
func (r *Running) Outcome() Outcome {
	s, o := r.s, r.s.outcome
	o.Tries, o.Nearest = s.tries, s.pool.nearest
	o.Blocked = s.refusals > 0 && s.refusals >= s.tries/refusalsThatBlock
	for _, t := range r.tasks {
		o.Steps += t.spent
	}
	return o
}

// Close ends the strategies.
func (r *Running) Close() {
	for _, t := range r.tasks {
		t.abandon()
	}
	r.s.checker.Close()
}

// takeTurn runs the strategy for a while, and reports whether it has more to offer.
func (t *Task) takeTurn() bool {
	const bonus = 5 // for a turn in which it was advancing
	before, share := t.spent, t.share
	t.until = t.spent + int64(float64(min(max(t.spent/4, shortestTurn), longestTurn))*min(t.share, 1))
	t.advancing = false
	_, more := t.resume()
	if t.advancing {
		share *= bonus
	}
	t.billed += float64(t.spent-before) / share
	return more
}

// refusedBy runs a strategy, and reports whether one of its own operations on values was
// refused, as comparing lists that hold NaN is. It can then start again.
func (t *Task) refusedBy(strategy Strategy) (refused bool) {
	const stepsToRestart = 100_000
	defer func() {
		fault := recover()
		if _, refused = fault.(*value.Stop); refused {
			t.Charge(stepsToRestart)
		} else if fault != nil {
			panic(fault)
		}
	}()
	strategy.Search(t)
	return false
}

// next returns the task that is furthest behind its share.
func (s *search) next(tasks []*Task, retrying *Task) (next *Task) {
	for _, t := range tasks {
		if (t != retrying || s.retries.waiting > 0) && (next == nil || t.billed < next.billed) {
			next = t
		}
	}
	return next
}

func (s *search) tasks(pool *Pool) (tasks []*Task) {
	for i, strategy := range append(slices.Clone(s.Strategies), retrier{}) {
		t := &Task{Puzzle: s.Puzzle, Pool: pool, name: strategy.Name(), search: s, share: 1}
		if sharer, ok := strategy.(Sharer); ok {
			t.share = sharer.Share(s.Puzzle)
		}
		if !(t.share > 0) || !ablation.From(s.ctx).Uses(ablation.Strategy(t.name)) {
			continue
		}
		t.Rand = rand.New(rand.NewPCG(s.Seed, uint64(i)))
		t.resume, t.abandon = iter.Pull(func(handOver func(struct{}) bool) {
			defer func() {
				if fault := recover(); fault != nil && fault != (over{}) {
					panic(fmt.Sprintf("%s: %v\n%s", strategy.Name(), fault, debug.Stack()))
				}
			}()
			t.handOver = handOver
			for t.refusedBy(strategy) {
			}
		})
		tasks = append(tasks, t)
	}
	// The first strategy gets half of what the checks leave, or all of it if it is alone.
	others := int64(len(tasks) - 2)
	for i, t := range tasks {
		left := s.Memory - s.checker.Limits.Memory
		switch {
		case others <= 0:
			t.Memory = left
		case i == 0:
			t.Memory = left / 2
		default:
			t.Memory = left / 2 / others
		}
	}
	return tasks
}

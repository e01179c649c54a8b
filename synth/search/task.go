// Package search is what the strategies share: the Strategy interface, the
// budget that they take turns in, and a pool of values.
package search

import (
	"context"
	"math/rand/v2"

	"github.com/p3synth/p3synth/eval"
)

// A Strategy looks for answers. One value may serve many puzzles at once, so its
// state belongs in the variables of Search.
type Strategy interface {
	// Name labels the solutions that the strategy finds.
	Name() string
	// Search offers answers to the task. It returns only if it has nothing left
	// to offer: the task's methods hand over to the other strategies now and then,
	// and unwind Search when the search is over. It must not call them from other goroutines.
	Search(task *Task)
}

// A Sharer is a Strategy that asks for more or less than an equal share of the work.
type Sharer interface {
	// Share returns its weight, where 1 is usual and 0 leaves the puzzle to others.
	Share(p *eval.Puzzle) float64
}

// A Task is one strategy's part in the search for one puzzle's answer.
type Task struct {
	Puzzle *eval.Puzzle
	Rand   *rand.Rand // seeded, so that a run can be repeated
	Memory int64      // the bytes that the strategy may hold
	Pool   *Pool

	name      string
	search    *search
	share     float64
	spent     int64   // steps so far
	billed    float64 // the steps so far, each divided by the share that the task had then
	advancing bool    // it has come nearer in this turn
	until     int64   // the steps at which this turn ends
	lastTry   int64   // the steps at the last try
	budget    tryBudget
	handOver  func(struct{}) bool
	resume    func() (struct{}, bool)
	abandon   func()
	expected  int64 // see Expect
	lastSteps int64
	saved     int64 // steps paid for and not yet used
}

// over unwinds a strategy.
type over struct{}

// mostStepsBetweenTries ends a strategy that offers nothing new, so that a search bounded by tries ends too.
const mostStepsBetweenTries = 1 << 30

// Charge accounts for a strategy's own work, in steps of about two nanoseconds.
// A strategy must call it in any loop that may not make a try.
func (t *Task) Charge(steps int64) {
	if t.spent += steps; t.spent >= t.until {
		t.pause()
	}
}

func (t *Task) pause() {
	if t.spent-t.lastTry > mostStepsBetweenTries || !t.handOver(struct{}{}) {
		panic(over{})
	}
}

// Advancing tells the search that the strategy is getting somewhere, which earns it more turns.
// An answer nearer than any before does the same.
func (t *Task) Advancing() { t.advancing = true }

// OutOfMemory says that Search is about to return only because its memory is full.
func (t *Task) OutOfMemory() { t.search.outcome.OutOfMemory = true }

// Complete says that Search is about to return because it has tried every value of the
// answer's type. That ends the other strategies too.
func (t *Task) Complete() { t.search.complete = true }

// Context returns the context of the search. A strategy need not watch it.
func (t *Task) Context() context.Context { return t.search.ctx }

// Spent returns the steps that the strategy has used.
func (t *Task) Spent() int64 { return t.spent }

// LastSteps returns the steps of the last try.
func (t *Task) LastSteps() int64 { return t.lastSteps }

// Expect lets the tries from now on take at least so many steps, as a strategy
// knows they will when they are like a slow answer that it has measured. A try
// that runs out of steps may be run again later with more.
func (t *Task) Expect(steps int64) { t.expected = steps }

// Try runs sat on an answer, and submits it if it passes. The answer must not change afterwards.
func (t *Task) Try(answer eval.Value) {
	if t.Passes(answer) {
		t.Submit(answer, nil)
	}
}

// TryExpr is Try for the value of an expression over the puzzle's parameters. If that passes, the solution is
// written as the expression. One that raises or takes too long is no try, and the error says why.
func (t *Task) TryExpr(e *eval.Expr) error {
	const stepsToCompile = 2000
	result, err := t.Puzzle.Evaluate(t.search.ctx, e, eval.Limits{Steps: mostExprSteps, Memory: t.Memory})
	t.Charge(stepsToCompile + result.Steps)
	if err == nil && t.Passes(result.Value) {
		t.Submit(result.Value, e)
	}
	return err
}

// mostExprSteps bounds the work on one expression, during which the other strategies wait.
const mostExprSteps = 20_000_000

// Passes is Try for a strategy that submits the answer itself, with an expression for it.
func (t *Task) Passes(answer eval.Value) bool {
	checker := t.begin(t.budget.limit(t.expected + plainFloor))
	passes := checker.Passes(answer)
	if checker.Strayed() {
		t.search.noteStray(answer)
	}
	t.end(answer, t.expected+plainFloor, checker.StepsNeeded())
	return passes
}

// Measure is Try with feedback, which lasts until the next call of a method of t.
func (t *Task) Measure(answer eval.Value, focus eval.Focus) *eval.Feedback {
	feedback := t.begin(t.budget.limit(t.expected+feedbackFloor)).Measure(answer, focus)
	t.end(answer, t.expected+feedbackFloor, min(t.search.checker.StepsNeeded(), firstRetrySteps))
	if feedback.Distance > 0 {
		if t.Pool.consider(answer, feedback) {
			t.Advancing()
		}
		return feedback
	}
	checker := t.begin(eval.DefaultLimits.Steps)
	checker.Quick = false
	if checker.Passes(answer) {
		t.Submit(answer, nil)
	} else if checker.Strayed() {
		t.search.noteStray(answer)
	}
	t.spent += checker.Steps()
	const farOff = 1e3 // the answer was not wanted after all, so it must not look perfect
	feedback.Misses, feedback.Branches, feedback.Distance = feedback.Misses[:0], feedback.Branches[:0], farOff
	return feedback
}

// begin counts a try, once it is this task's turn.
func (t *Task) begin(steps int64) *eval.Checker {
	s := t.search
	if t.spent >= t.until || s.tries >= s.MostTries {
		t.pause()
	}
	s.tries++
	s.checker.Limits.Steps, s.checker.Quick = steps, true
	return s.checker
}

// stepsPerTry is the cost of entering and leaving sat.
const stepsPerTry = 12

// end accounts for a try, and queues its answer for a retry of at least retrySteps, unless that is 0.
func (t *Task) end(answer eval.Value, floor, retrySteps int64) {
	checker := t.search.checker
	steps := checker.Steps() + stepsPerTry
	t.spent += steps
	t.lastTry, t.lastSteps = t.spent, steps
	t.budget.record(steps, floor, checker.OutOfSteps())
	if retrySteps > 0 {
		t.search.retries.add(answer, t.name, retrySteps)
	} else if checker.Refused() {
		t.search.refuse()
	}
}

// Submit offers an answer that has passed. source, which may be nil, is an
// expression for it. Submit returns only if the search goes on.
func (t *Task) Submit(answer eval.Value, source *eval.Expr) {
	t.submit(t.name, answer, source)
}

func (t *Task) submit(strategy string, answer eval.Value, source *eval.Expr) {
	s := t.search
	key := answer.Hash()
	if s.submitted[key] {
		return
	}
	s.submitted[key] = true
	const stepsToConfirm = 100_000
	t.spent += stepsToConfirm
	if s.Accept(Found{clone(answer), source, strategy, s.tries}, s.checker) {
		s.finished = true
		panic(over{})
	}
}

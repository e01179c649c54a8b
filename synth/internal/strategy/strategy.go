// Package strategy is what every guided strategy starts from: a way to run answers, the
// shared methods set up for one puzzle, and places to restart. Each folder below it is a strategy.
package strategy

import (
	"math/bits"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/archive"
	"github.com/p3synth/p3synth/synth/internal/constants"
	"github.com/p3synth/p3synth/synth/internal/mutate"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

// Shares of the work, for search.Sharer.
const (
	NoShare    = 0
	SmallShare = 0.5
	UsualShare = 1
	LargeShare = 3
)

// A Context serves one strategy on one puzzle.
type Context struct {
	*tree.Builder
	ablation.Omissions
	Task *search.Task
	Type *eval.Type // of the answer
	Rand random.Source

	Sample    *sample.Sampler
	Mutate    *mutate.Mutator
	Constants *constants.Table // shared with the other strategies
	Archive   *archive.Archive // shared too
}

// NewContext returns the Context of a task.
func NewContext(task *search.Task) *Context {
	s := sample.New(task)
	nearMisses := search.Shared(task.Pool, func() *archive.Archive { return archive.New(task.Memory) })
	return &Context{
		Builder: s.Builder, Omissions: s.Omissions, Task: task, Type: task.Puzzle.Type, Rand: s.Rand,
		Sample: s, Mutate: mutate.New(s), Constants: s.Constants, Archive: nearMisses,
	}
}

// Try is Task.Try, and ignores Fail.
func (c *Context) Try(answer value.Value) {
	c.Pay()
	if answer.OK() {
		c.Task.Try(eval.Value(answer))
	}
}

// Measure is MeasureWith the usual focus.
func (c *Context) Measure(answer value.Value) *eval.Feedback {
	return c.MeasureWith(answer, eval.Focus{})
}

// MeasureWith is Task.Measure, and files the answer in the Archive.
func (c *Context) MeasureWith(answer value.Value, focus eval.Focus) *eval.Feedback {
	c.Pay()
	feedback := c.Task.Measure(eval.Value(answer), focus)
	c.Archive.File(answer, feedback, c.Task.LastSteps())
	return feedback
}

// Pay charges the task for one proposal, and for the values built since the last.
// Try and Measure do so. Call it for a proposal that comes to nothing.
func (c *Context) Pay() {
	const stepsPerProposal = 60
	c.Task.Charge(c.Settle() + stepsPerProposal)
}

// BuildOn says that the next tries are variations of an answer whose check took so many steps, and may be somewhat slower.
func (c *Context) BuildOn(steps int64) {
	const headroom = 3
	c.Task.Expect(headroom * steps)
}

// ExpectSize says that the next tries make values of about this size, and will be slow in proportion.
func (c *Context) ExpectSize(size int, atLeast int64) {
	const stepsPerPart = 100
	c.BuildOn(max(stepsPerPart*int64(size), atLeast))
}

// Luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4…, which gives each
// length of restart an equal share of the work.
func Luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}

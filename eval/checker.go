package eval

import (
	"context"

	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Checker tries many answers against one puzzle. It computes what does not
// depend on the answer only once. One goroutine uses it at a time.
type Checker struct {
	// Limits bound each check. They may change between checks.
	Limits Limits
	// Quick cuts a check short, with Limit, at a large operation or once it has
	// allocated much, garbage included. StepsNeeded says whether a full one might do.
	Quick bool

	puzzle       *Puzzle
	engine       Engine
	t            *value.Thread
	plain        *screen.Predicate
	withFeedback *screen.Predicate // nil until Measure needs it
	trace        *screen.Trace
	feedback     Feedback
	result       value.Value
	stop         *value.Stop
	steps        int64
}

// The bounds of a Quick check: on the steps of one operation, and on all that it allocates.
const (
	quickStride = 10_000_000
	quickMemory = 128 << 20
)

// NewChecker returns a Checker with DefaultLimits. Checks end with Limit soon after ctx does.
func NewChecker(ctx context.Context, p *Puzzle, engine Engine) *Checker {
	c := &Checker{Limits: DefaultLimits, puzzle: p, engine: engine, t: value.Borrow()}
	c.t.Context = ctx
	c.plain = screen.NewPredicate(c.t, p.tree, p.def, DefaultLimits.Steps, nil)
	return c
}

// Close lets another Checker reuse c's memory. Calling it is optional.
func (c *Checker) Close() {
	c.t.Return()
	*c = Checker{}
}

func (c *Checker) limits() value.Limits {
	if c.Quick {
		return value.Limits{Steps: c.Limits.Steps, Memory: min(c.Limits.Memory, quickMemory), Stride: quickStride}
	}
	return value.Limits{Steps: c.Limits.Steps, Memory: c.Limits.Memory, Reclaim: true}
}

// Check returns the verdict on an answer, which must not change afterwards.
func (c *Checker) Check(answer Value) Verdict {
	if !c.puzzle.accepted.Holds(answer) {
		c.result, c.stop, c.steps = value.None, nil, 0
		return WrongType
	}
	switch raised := c.run(answer).Raised(); {
	case c.stop != nil:
		return verdictOfStop(c.stop)
	case c.result.IsTrue():
		return Correct
	case raised == nil || raised == value.AssertionError:
		return Wrong
	}
	return Error
}

// Passes reports whether Check would return Correct, in less time.
func (c *Checker) Passes(answer Value) bool {
	c.run(answer)
	return c.result.IsTrue() && c.puzzle.accepted.Holds(answer)
}

func (c *Checker) run(tried Value) *value.Thread {
	t, answer := c.t, value.Value(c.puzzle.Answer(tried))
	c.steps = 0
	if c.engine == Screen {
		c.plain.Memory = c.Limits.Memory - c.withFeedback.Held()
		c.result, c.stop = c.plain.Call(c.limits(), answer)
		c.steps = c.plain.Steps()
		if c.stop == nil || !c.crowdedOut() {
			return t
		}
		c.plain.Forget()
		c.withFeedback.Forget()
	}
	c.result = value.Fail
	c.stop = t.Run(c.limits(), func() {
		if fn := c.puzzle.loaders[c.engine]().load(t, nil, "sat"); fn.OK() {
			c.result = t.Apply(fn, t.Thaw(answer))
		}
	})
	c.steps += t.Steps()
	return t
}

// crowdedOut reports whether a full check ran out of memory that it would have had if nothing were kept between checks.
func (c *Checker) crowdedOut() bool {
	const slight = 1 << 20
	hopeless := c.stop.Needs.Memory > c.Limits.Memory
	return !c.Quick && c.stop.Cause == value.OutOfMemory && !hopeless && c.plain.Held()+c.withFeedback.Held() > slight
}

// Measure runs sat on the screen, going on past the conditions that fail, and says
// how far off the answer is. A Distance of 0 calls for a Check. The Feedback and the
// values in it last until c is next used.
func (c *Checker) Measure(answer Value, focus Focus) *Feedback {
	if c.withFeedback == nil {
		c.trace = screen.NewTrace()
		c.withFeedback = screen.NewPredicate(c.t, c.puzzle.tree, c.puzzle.def, DefaultLimits.Steps, c.trace)
	}
	c.trace.Weights, c.trace.Watching = focus.Weights, focus.Watch
	c.withFeedback.Memory = min(c.Limits.Memory/2, c.Limits.Memory-c.plain.Held()) // verdicts come first
	c.result, c.stop = c.withFeedback.Call(c.limits(), value.Value(c.puzzle.Answer(answer)))
	if c.stop != nil {
		c.trace.Abort(c.t.Line)
	}
	c.steps = c.withFeedback.Steps()
	c.feedback.read(c.trace)
	return &c.feedback
}

// Steps returns the work of the last check.
func (c *Checker) Steps() int64 { return c.steps }

// OutOfSteps reports whether the last check might have finished with more steps.
func (c *Checker) OutOfSteps() bool { return c.stop != nil && c.stop.Cause == value.OutOfSteps }

// StepsNeeded returns the fewest steps in which a check that is not Quick might finish what the
// last one could not. It is 0 if that one finished, or if it needs more memory than there is.
func (c *Checker) StepsNeeded() int64 {
	if c.stop == nil || c.stop.Needs.Memory > c.Limits.Memory || c.stop.Cause == value.OutOfMemory && !c.Quick {
		return 0
	}
	return c.stop.Needs.Steps
}

// Refusal returns what the last check reached that is not supported, or nil.
func (c *Checker) Refusal() *Fault {
	if !c.Refused() {
		return nil
	}
	return c.puzzle.fault(c.t, c.stop)
}

// Refused reports whether Refusal would return a Fault.
func (c *Checker) Refused() bool { return c.stop != nil && c.stop.Cause > value.Cancelled }

package value

import (
	"context"
	"fmt"
	"math"
	"sync"
)

// MaxDepth bounds the nesting of calls and of data, as CPython's default recursion limit does.
const MaxDepth = 1000

// Limits bound one Run.
type Limits struct {
	// Steps bounds the work. A step is about two nanoseconds of it.
	Steps int64
	// Memory bounds the bytes allocated, or with Reclaim the bytes in use.
	Memory int64
	// Reclaim lets a run that reaches Memory start the garbage collector and go
	// on with what that frees. It is slow in a process with a large heap.
	Reclaim bool
	// Stride, if positive, bounds the steps of one operation.
	Stride int64
}

// Unlimited is for work on values that are known to be of a reasonable size.
var Unlimited = Limits{Steps: math.MaxInt64 / 2, Memory: math.MaxInt64 / 2}

// A Thread runs Python operations under limits. One goroutine uses it at a time.
type Thread struct {
	fuel    int64 // steps left before the next look at reserve and Context
	reserve int64
	limits  Limits
	depth   int
	deepest int
	stacked int       // iterators that are each waiting for the next
	rare    *rarities // nil in most runs
	pending pending
	memory
	cursors [2]cursor
	growing []byte // the last result of concatenation, with its room to grow
	memo    memo
	showing []Value // the containers that Repr is inside

	// Stack holds arguments and frames.
	Stack Stack
	// Line is the source line being run. Executors keep it up to date.
	Line int
	// Returned is the line at which the last call of a Python function ended.
	Returned int
	// Context, if set, stops a run within a few milliseconds of its end.
	Context context.Context
	// Admit, if set, is told before the run comes to hold more memory than it last
	// returned. It may wait, and returns how much the run may hold without asking again.
	Admit func(bytes int64) int64
	// Nonportable collects what the run relied on that CPython does not pin down.
	Nonportable Nonportable
	// Variant chooses how such behaviours are settled. 0 is the likeliest way, and a
	// result that holds under many others does not depend on them.
	Variant uint64
	// Effects counts the calls of impure builtins.
	Effects int
	// Random is the state of the random module. Each Run starts it as nil.
	Random any
	// Entropy, if set, stands for the system's source of randomness. It is read when Random is made.
	Entropy func() [2]uint64
}

// Nonportable is a set of behaviours that differ between runs or builds of CPython.
type Nonportable uint8

// The nonportable behaviours.
const (
	NonportableFloat    Nonportable = 1 << iota // the last digit of a library function
	NonportableOrder                            // the order of a set that holds more than numbers
	NonportableIdentity                         // "is" between equal immutable values
	NonportableMessage                          // the text of an exception that the library raised
	NonportableRandom                           // numbers from a generator that the code did not seed
	NonportableDigits                           // a conversion of more than syntax.StockDigits, which CPython refuses by default
)

// A Stop is why a Run ended early.
type Stop struct {
	Cause Cause
	What  string // for Unsupported and Broken: the construct or the fault
	Owner Owner  // for Shared
	// Needs holds the least Steps and Memory with which the run might have gone on.
	// It is zero if no limits would do.
	Needs Limits
}

// A Cause is a kind of Stop.
type Cause uint8

// The causes.
const (
	OutOfSteps Cause = iota
	OutOfMemory
	OutOfDepth
	Cancelled
	Unsupported
	Shared // the run needs a value of its own where it was given a frozen one
	Broken // a fault in the executor
)

var plainStops = [...]Stop{{Cause: OutOfSteps}, {Cause: OutOfMemory}, {Cause: OutOfDepth}, {Cause: Cancelled}}

func (s *Stop) Error() string {
	return [...]string{
		"over the limit of steps", "over the limit of memory", "over the limit of depth", "cancelled",
		"not supported: ", "a shared value was changed", "internal fault: ",
	}[s.Cause] + s.What
}

// refill is how many steps pass between looks at the Context.
const refill = 1 << 19

// NewThread returns a Thread with no limits until its first Run.
func NewThread() *Thread {
	t := new(Thread)
	t.Reset(Unlimited)
	return t
}

var idle = sync.Pool{New: func() any { return NewThread() }}

// Borrow is NewThread, but may reuse the scratch memory of one that was returned.
func Borrow() *Thread { return idle.Get().(*Thread) }

// Return gives up a borrowed Thread, and every value that it made outside Lasting.
func (t *Thread) Return() {
	t.Reset(Unlimited)
	t.Context, t.Admit, t.Entropy, t.Variant = nil, nil, nil, 0
	idle.Put(t)
}

// Reset starts a new budget. It reuses the scratch memory, which invalidates
// every value that t has made, except within Lasting.
func (t *Thread) Reset(limits Limits) {
	t.limits = limits
	t.fuel = min(limits.Steps, refill)
	t.reserve = limits.Steps - t.fuel
	t.depth, t.Stack.top, t.Nonportable, t.Line, t.Returned = 0, 0, 0, 0, 0
	t.pending.class, t.deepest = nil, shallow
	t.cursors[0].in.n, t.cursors[1].in.n = 0, 0
	t.growing = t.growing[:0:0]
	t.memo.forget()
	t.showing = t.showing[:0]
	if t.Random != nil {
		t.Random = nil
	}
	t.stacked = 0
	if t.rare != nil {
		t.rare = nil
	}
	if t.large { // stale scratch memory can keep all that the run made alive
		t.scratch, t.large = scratch{}, false
		t.pending = pending{}
		t.forgetText()
		clear(t.Stack.slots)
	}
	t.reset(limits.Memory)
}

// Run calls Reset and then work. It returns nil unless work was stopped.
func (t *Thread) Run(limits Limits, work func()) *Stop {
	t.Reset(limits)
	stop := t.Try(work)
	if stop == nil && t.rare != nil {
		return t.conclude()
	}
	return stop
}

// Try is Run within the present budget, and keeps the values made so far.
func (t *Thread) Try(work func()) (stop *Stop) {
	finished := false
	defer func() {
		if !finished {
			fault := recover()
			if stop, _ = fault.(*Stop); stop == nil {
				stop = &Stop{Cause: Broken, What: fmt.Sprint(fault)}
			}
		}
	}()
	work()
	finished = true
	return nil
}

// Steps returns the steps charged since Reset, up to the limit.
func (t *Thread) Steps() int64 { return t.limits.Steps - max(t.reserve+t.fuel, 0) }

// Lend runs work under the Steps and Memory of a budget of its own, where garbage does not
// count. It takes from the budget the steps that work used and the memory that it kept. The rest
// of the run may then hold no more than the budget has left.
func (t *Thread) Lend(budget *Limits, work func()) {
	limits, fuel, reserve, own := t.limits, t.fuel, t.reserve, t.account
	lent := budget.Memory - t.Allocated()
	t.limits = Limits{Steps: budget.Steps, Memory: lent, Reclaim: true}
	t.fuel, t.reserve, t.account = 0, budget.Steps, account{free: lent, nextSample: sampleBytes}
	defer func() {
		budget.Steps = max(t.fuel+t.reserve, 0)
		t.limits, t.fuel, t.reserve, t.account = limits, fuel, reserve, own
		if excess := limits.Memory - budget.Memory; excess > 0 {
			t.limits.Memory, t.free = budget.Memory, t.free-excess
		}
	}()
	work()
	const worthMeasuring = 8 // up to this part of the budget, garbage costs less than finding it would
	if t.Allocated() > lent/worthMeasuring {
		t.collect()
	}
	budget.Memory -= t.Allocated()
}

// Charge accounts for work that is about to be done.
func (t *Thread) Charge(steps int) {
	if t.fuel -= int64(steps); t.fuel < 0 {
		t.refuel()
	}
}

// ChargeBytes charges for copying, comparing or searching n bytes.
func (t *Thread) ChargeBytes(n int) { t.Charge(2 + n>>5) }

// ChargeFloat is Charge for an estimate that might overflow an int.
func (t *Thread) ChargeFloat(steps float64) { t.Charge(int(min(steps, 1<<61))) }

// Require stops the run unless it could afford an operation of so many steps.
func (t *Thread) Require(steps float64) {
	t.ChargeFloat(steps)
	t.reserve += int64(steps)
}

//go:noinline
func (t *Thread) refuel() {
	left := t.reserve + t.fuel
	if left < 0 || t.limits.Stride > 0 && -t.fuel > t.limits.Stride {
		t.fuel = 0 // the refused operation is not done, so it costs nothing
		panic(&Stop{Cause: OutOfSteps, Needs: Limits{Steps: t.limits.Steps - left}})
	}
	t.fuel = min(left, refill)
	t.reserve = left - t.fuel
	if t.Context != nil && t.Context.Err() != nil {
		t.Halt(Cancelled)
	}
}

// Enter goes one level deeper into a call or into nested data. Leave undoes it.
func (t *Thread) Enter() { t.Descend(1) }

// Descend is Enter for any number of levels. Descend(-levels) undoes it.
func (t *Thread) Descend(levels int) {
	if t.depth += levels; t.depth > t.deepest {
		t.deepest = min(t.depth, MaxDepth)
		if t.depth > MaxDepth {
			panic(&plainStops[OutOfDepth])
		}
	}
}

// shallow is a depth that is of no note.
const shallow = 32

// Deepest returns the greatest Depth since Reset, or 0 if that was slight.
func (t *Thread) Deepest() int {
	if t.deepest == shallow {
		return 0
	}
	return t.deepest
}

// Depth returns how many calls of Enter are not yet undone.
func (t *Thread) Depth() int { return t.depth }

// Leave undoes Enter.
func (t *Thread) Leave() { t.depth-- }

// Halt ends the run at a limit.
func (t *Thread) Halt(limit Cause) { panic(&plainStops[limit]) }

// Refuse ends the run at Python that is not supported. It never returns.
func (t *Thread) Refuse(what string) Value { panic(&Stop{Cause: Unsupported, What: what}) }

// A Stack lends out short-lived slices, last in, first out.
type Stack struct {
	slots []Value
	top   int
}

// Push returns n slots with arbitrary contents.
func (s *Stack) Push(n int) []Value {
	from := s.top
	if s.top += n; s.top > len(s.slots) {
		s.slots = make([]Value, 2*s.top) // slices already lent keep the old array
	}
	return s.slots[from:s.top:s.top]
}

// Pop takes back the last n slots.
func (s *Stack) Pop(n int) { s.top -= n }

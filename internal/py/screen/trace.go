package screen

import (
	"math"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Site is a condition in the source.
type Site struct {
	ID       int
	Line     int
	Repeated bool // it is within a loop, or in a helper function
	Branch   bool // it steers the run, and need not come out either way
	// Shortcut says that it would end the run well at once, so it need not hold in every round.
	Shortcut bool
	// Fixed says which operands are known not to depend on the answer.
	Fixed  [2]bool
	counts bool // it compares a count
	source syntax.Node
	visits int // in this run
	latest int // where its last miss is in Misses, unless that has moved
	logged int
}

// Source returns the text of the condition.
func (s *Site) Source() string {
	if s.source == nil {
		return ""
	}
	return strings.TrimSpace(syntax.Print(s.source))
}

// Visits returns how often the last run reached the condition.
func (s *Site) Visits() int { return s.visits }

// A Need is what a condition asks of its operands.
type Need uint8

// The needs. The first eight are the comparisons of Left with Right.
const (
	Equal Need = iota
	Unequal
	Less
	AtMost
	Greater
	AtLeast
	Member    // Left in Right
	NotMember // Left not in Right
	Prefix    // Left starts with Right
	Suffix    // Left ends with Right
	Truthy    // Left is true; for a method, Left is its receiver
	Falsy
	Avoid     // the statement must not be reached
	Indexing  // Left[Right] raised
	Unpacking // Left could not be unpacked into Right targets
	Calling   // a builtin raised, whose first arguments were Left and Right
	Running   // something else raised, or a limit was reached
)

// Raised reports whether the need is only that no exception be raised.
func (n Need) Raised() bool { return n >= Indexing }

// needOf returns what makes "a op b" come out as wanted.
func needOf(op syntax.Op, want bool) Need {
	if op >= syntax.Is {
		op -= syntax.Is - syntax.Eq
	}
	need := Need(op - syntax.Eq)
	if want {
		return need
	}
	return [...]Need{Unequal, Equal, AtLeast, Greater, AtMost, Less, NotMember, Member}[need]
}

// A Record is one visit of a Site, with its operands.
type Record struct {
	Site        *Site
	Visit       int // how often the run had reached Site before
	Round       int // of the innermost loop around it
	Need        Need
	Left, Right value.Value // either may be Fail
	Cost        float64     // its share of the distance, before weighting
	Reads       [2]int      // the last indices read, latest first, from sequences that are not constant
}

// A Trace says how far a run was from succeeding. A failed condition is charged
// and the run goes on; "and" and "all" add their parts, "or" and "any" take the least.
type Trace struct {
	// Distance is 0 if every condition held.
	Distance float64
	// Progress counts the conditions that held before the first that did not.
	Progress int
	// Unreached counts the top-level statements that an exception or a limit cut off.
	Unreached int
	// Misses are in order, except that the nearest of several alternatives is first.
	// Only the first few of each Site are kept, and the last.
	Misses []Record
	// Branches are comparisons that steered the run, with what would steer it the other way.
	Branches []Record
	// Weights multiplies the cost of each Site, by ID. It may be short.
	Weights []float64
	// Held lists the first comparisons that came out as wanted, if Watching is set.
	Held     []Record
	Watching bool

	feedback
	end      *Site // stands for what is not a condition
	round    int
	held     int
	returned float64 // the distance of the measured call that has just ended
	reads    [2]int
	fault    Record // the operands of the last operation that raised
	gaps     gapper
	entry    *frame // of the puzzle's function
}

// feedback is what compiling for a Trace needs. It lasts, so that Sites keep their IDs.
type feedback struct {
	Sites      []*Site
	Revision   int // grows whenever a Site is added or may have changed
	known      map[siteKey]*Site
	inShortcut bool // one is being compiled
	carried    []func(*frame) *value.Value
}

type siteKey struct {
	node   syntax.Node
	part   int
	branch bool
}

const (
	missesPerSite    = 24
	branchesPerSite  = 4
	alternativesKept = 12
	mostHeld         = 512

	raisedCost    = 60  // more than any gap
	constantCost  = 70  // for returning the wrong constant, with nothing to say why
	unreachedCost = 1e6 // for each statement: finishing the run comes first
)

// Variables yields what the puzzle's function had last in the variables that it sets
// outside its loops. For a puzzle that plays a list of moves, they are the state reached.
func (tr *Trace) Variables(yield func(value.Value) bool) {
	for _, place := range tr.carried {
		if tr.entry == nil || !yield(*place(tr.entry)) {
			return
		}
	}
}

// NewTrace returns an empty Trace.
func NewTrace() *Trace {
	tr := &Trace{end: &Site{}}
	tr.Sites, tr.known = []*Site{tr.end}, map[siteKey]*Site{}
	return tr
}

func (c *compiler) site(key siteKey, source syntax.Node) *Site {
	fb := c.feedback
	fb.Revision++
	if fb.known[key] == nil {
		owner := c.scope
		for owner.Func == nil && owner.Parent != nil {
			owner = owner.Parent
		}
		repeated := c.loops > 0 || owner.Func != c.sharing.entry
		fb.known[key] = &Site{ID: len(fb.Sites), Line: key.node.SourceLine(), Repeated: repeated, Branch: key.branch, Shortcut: fb.inShortcut, source: source}
		fb.Sites = append(fb.Sites, fb.known[key])
	}
	return fb.known[key]
}

// A goal is the truth that a call is wanted to return, if the call is measured.
type goal struct {
	measured, want bool
	debt           float64 // for the guards that the call has gone past
	shortcut       float64 // the distance to the nearest early return of want, or 0 if none was passed
}

func (tr *Trace) start() goal {
	tr.Distance, tr.Progress, tr.Unreached, tr.held, tr.returned = 0, 0, 0, 0, 0
	tr.Misses, tr.Branches, tr.reads = tr.Misses[:0], tr.Branches[:0], [2]int{}
	tr.fault.Need, tr.round, tr.Held, tr.entry = Running, 0, tr.Held[:0], nil
	for _, s := range tr.Sites {
		s.visits, s.logged = 0, 0
	}
	return goal{measured: true, want: true}
}

func (tr *Trace) finish(t *value.Thread, result value.Value) {
	if !result.OK() {
		tr.Abort(t.Line)
		return
	}
	tr.Distance += tr.returned
	tr.Unreached = 0
	if len(tr.Misses) == 0 {
		tr.Progress = tr.held
	}
}

// Abort ends the trace of a run that raised or was stopped.
func (tr *Trace) Abort(line int) {
	tr.end.Line, tr.end.logged, tr.Unreached = line, 0, max(tr.Unreached, 1)
	tr.end.visits++
	tr.miss(tr.end, tr.fault.Need, tr.fault.Left, tr.fault.Right, raisedCost)
	tr.Distance += unreachedCost*float64(tr.Unreached) + tr.stall()
}

// stall is a small cost that falls as more conditions hold.
func (tr *Trace) stall() float64 { return 8 / math.Log2(float64(2+tr.held)) }

// miss notes that the present visit of a site failed, and returns its weighted cost.
func (tr *Trace) miss(s *Site, need Need, left, right value.Value, cost float64) float64 {
	if len(tr.Misses) == 0 {
		tr.Progress = tr.held
	}
	if need == Running {
		left, right = value.Fail, value.Fail
	}
	if s.logged < missesPerSite {
		s.logged, s.latest = s.logged+1, len(tr.Misses)
		tr.Misses = slices.Grow(tr.Misses, 1)[:s.latest+1]
		tr.Misses[s.latest].Site = s
	}
	if s.latest < len(tr.Misses) && tr.Misses[s.latest].Site == s {
		m := &tr.Misses[s.latest] // filled in place, which is quicker than a copy
		m.Visit, m.Round, m.Need, m.Left, m.Right, m.Cost, m.Reads = s.visits-1, tr.round, need, left, right, cost, tr.reads
	}
	if s.ID < len(tr.Weights) {
		return cost * tr.Weights[s.ID]
	}
	return cost
}

// forget drops the misses after the first n.
func (tr *Trace) forget(n int) {
	if n < len(tr.Misses) {
		for i := n; i < len(tr.Misses); i++ {
			tr.Misses[i].Site.logged--
		}
		tr.Misses = tr.Misses[:n]
	}
}

// choose returns the lesser of the best alternative so far, whose misses start at
// mark, and another, whose misses start at from.
func (tr *Trace) choose(best float64, mark int, distance float64, from int) float64 {
	if distance < best && from < len(tr.Misses) {
		tr.Misses[mark], tr.Misses[from] = tr.Misses[from], tr.Misses[mark]
	}
	if distance == 0 {
		tr.forget(mark)
	} else if from > mark {
		tr.forget(max(from, mark+alternativesKept))
	}
	return min(best, distance)
}

// absorb charges the pending exception to a site so that the run can go on. It
// returns propagate if a try statement may be waiting for the exception.
func (tr *Trace) absorb(f *frame, s *Site) float64 {
	if f.globals.machine.catching > 0 {
		return propagate
	}
	f.t.Clear()
	need := tr.fault.Need
	tr.fault.Need = Running
	return tr.miss(s, need, tr.fault.Left, tr.fault.Right, raisedCost)
}

// blame notes the operands of an operation that raised, and returns false.
func (f *frame) blame(need Need, left, right value.Value) bool {
	if tr := f.globals.machine.trace; tr != nil {
		tr.fault.Need, tr.fault.Left, tr.fault.Right = need, left, right
	}
	return false
}

func (tr *Trace) branch(s *Site, op syntax.Op, a, b value.Value, outcome bool) {
	if s.visits++; s.visits <= branchesPerSite || s.logged < 2*branchesPerSite && s.visits&(s.visits-1) == 0 {
		s.logged++
		tr.Branches = append(tr.Branches, Record{s, s.visits - 1, tr.round, needOf(op, !outcome), a, b, 0, tr.reads})
	}
}

// returnConstant ends a measured call that returns a literal, or runs off its end.
func (tr *Trace) returnConstant(f *frame, result value.Value) {
	switch {
	case result.Truth() == f.want:
		tr.conclude(f, 0)
	case f.shortcut > 0:
		tr.conclude(f, f.shortcut)
	default:
		tr.end.Line = f.t.Line
		tr.end.visits++
		tr.conclude(f, tr.miss(tr.end, Avoid, result, value.Fail, constantCost)+tr.stall())
	}
}

func (tr *Trace) conclude(f *frame, distance float64) {
	if f.shortcut > 0 {
		distance = min(distance, f.shortcut)
	}
	tr.returned = f.debt + distance
}

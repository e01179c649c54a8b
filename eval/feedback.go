package eval

import (
	"fmt"

	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Feedback says how far an answer is from satisfying a puzzle. A failed condition is charged and
// the run goes on: "and" and "all" add their parts, and "or" and "any" take the least.
type Feedback struct {
	// Distance is 0 if every condition held.
	Distance float64
	// Progress counts the conditions that held before the first that did not.
	Progress int
	// Unreached counts the statements of sat that an exception or a limit cut off.
	Unreached int
	// Misses are in order, except that the nearest of several alternatives is first.
	// Only the first few of each Site are kept, and the last.
	Misses []Miss
	// Branches are comparisons that steered the run, with what would steer it the other way.
	Branches []Miss
	// Held lists the first comparisons that came out as wanted, if the Focus asks for them.
	Held []Miss
	// Sites are the puzzle's conditions, by ID. The first stands for the run itself, which may raise or return a wrong constant.
	Sites []*Site

	trace    *screen.Trace
	revision int // of the trace, when Sites were copied
}

// A Miss is a condition that did not hold.
type Miss struct {
	Site  *Site
	Visit int // how often the run had reached Site before
	Round int // of the innermost loop around it
	Need  Need
	// Left and Right are the operands. Either may be the zero Value.
	Left, Right Value
	Cost        float64 // its share of the distance, before weighting
	Reads       [2]int  // the last indices read, latest first, from sequences that are not constant
}

// A Site is a condition in a puzzle's source. A Checker gives the same pointer for it each time.
type Site struct {
	ID       int
	Line     int
	Repeated bool // it is within a loop, or in a helper function
	Branch   bool // it steers the run, and need not come out either way
	// Shortcut says that it would end the run well at once, so it need not hold in every round.
	Shortcut bool
	// Fixed says which operands are known not to depend on the answer.
	Fixed [2]bool

	compiled *screen.Site
}

// Source returns the text of the condition.
func (s *Site) Source() string { return s.compiled.Source() }

// Visits returns how often the last run reached the condition.
func (s *Site) Visits() int { return s.compiled.Visits() }

// Variables yields what sat had last in the variables that it sets outside its loops.
// For a puzzle that plays a list of moves, they are the state reached.
func (f *Feedback) Variables(yield func(Value) bool) {
	f.trace.Variables(func(v value.Value) bool { return yield(Value(v)) })
}

// read copies a trace into f's buffers.
func (f *Feedback) read(trace *screen.Trace) {
	if f.trace == nil || f.revision != trace.Revision {
		f.trace, f.revision = trace, trace.Revision
		for id, s := range trace.Sites {
			if id == len(f.Sites) {
				f.Sites = append(f.Sites, new(Site))
			}
			*f.Sites[id] = Site{s.ID, s.Line, s.Repeated, s.Branch, s.Shortcut, s.Fixed, s}
		}
	}
	f.Sites[0].Line = trace.Sites[0].Line
	f.Distance, f.Progress, f.Unreached = trace.Distance, trace.Progress, trace.Unreached
	f.copyRecords(&f.Misses, trace.Misses)
	f.copyRecords(&f.Branches, trace.Branches)
	f.copyRecords(&f.Held, trace.Held)
}

func (f *Feedback) copyRecords(to *[]Miss, records []screen.Record) {
	if cap(*to) < len(records) {
		*to = make([]Miss, cap(records))
	}
	*to = (*to)[:len(records)]
	for i := range records {
		m, r := &(*to)[i], &records[i]
		m.Site, m.Visit, m.Round, m.Need = f.Sites[r.Site.ID], r.Visit, r.Round, Need(r.Need)
		m.Left, m.Right, m.Cost, m.Reads = Value(r.Left), Value(r.Right), r.Cost, r.Reads
	}
}

// A Focus adjusts what Feedback says. The zero Focus is the usual one.
type Focus struct {
	// Weights multiplies the cost of each condition, by the ID of its Site. It may be short.
	Weights []float64
	// Watch fills Held with the comparisons that did not fail.
	Watch bool
}

// A Need is what a condition asks of its operands.
type Need uint8

// Raised reports whether the need is only that no exception be raised.
func (n Need) Raised() bool { return screen.Need(n).Raised() }

// The needs. Those from Indexing on are operations that raised.
const (
	Equal     = Need(screen.Equal)
	Unequal   = Need(screen.Unequal)
	Less      = Need(screen.Less)
	AtMost    = Need(screen.AtMost)
	Greater   = Need(screen.Greater)
	AtLeast   = Need(screen.AtLeast)
	Member    = Need(screen.Member)    // Left in Right
	NotMember = Need(screen.NotMember) // Left not in Right
	Prefix    = Need(screen.Prefix)    // Left starts with Right
	Suffix    = Need(screen.Suffix)    // Left ends with Right
	Truthy    = Need(screen.Truthy)    // Left, or a method of it, is true
	Falsy     = Need(screen.Falsy)     // Left, or a method of it, is false
	Avoid     = Need(screen.Avoid)     // the run returned the wrong constant
	Indexing  = Need(screen.Indexing)  // Left[Right]
	Unpacking = Need(screen.Unpacking) // Left into Right targets
	Calling   = Need(screen.Calling)   // a builtin whose first arguments were Left and Right
	Running   = Need(screen.Running)   // anything else, or a limit
)

var relations = [...]string{"==", "!=", "<", "<=", ">", ">=", "in", "not in", "to start with", "to end with"}

// Describe says in a line what a Miss needed.
func Describe(m Miss) string {
	show := func(v Value) string { return Shorten(v.String(), 60) }
	condition := Shorten(m.Site.Source(), 120)
	switch {
	case int(m.Need) < len(relations):
		return fmt.Sprintf("%s (needs %s %s %s)", condition, show(m.Left), relations[m.Need], show(m.Right))
	case condition != "" && m.Need.Raised():
		return condition + " (raises an exception)"
	case condition != "" && m.Need == Avoid:
		return condition + " (is reached)"
	case condition != "" && m.Need == Falsy:
		return condition + " (needs to be false)"
	case condition != "":
		return condition + " (needs to be true)"
	case m.Need == Avoid:
		return "returns " + show(m.Left)
	}
	return "raises an exception or reaches a limit"
}

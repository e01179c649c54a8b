package eval

import (
	"fmt"

	"github.com/p3synth/p3synth/internal/py/screen"
)

type (
	// Feedback says how far an answer is from satisfying a puzzle. Distance is 0 if
	// every condition held. Progress and Unreached say how far the run got. Misses
	// holds the conditions that failed, and Branches the comparisons that steered the run.
	Feedback = screen.Trace
	// A Miss is a condition that failed: its Site, its Need, and the operands Left and Right.
	Miss = screen.Miss
	// A Site is a condition in a puzzle's source.
	Site = screen.Site
	// A Need is what a condition asks of its operands.
	Need = screen.Need
)

// A Focus adjusts what Feedback says. The zero Focus is the usual one.
type Focus struct {
	// Weights multiplies the cost of each condition, by the ID of its Site. It may be short.
	Weights []float64
	// Watch fills Held with the comparisons that did not fail.
	Watch bool
}

// The needs. Those from Indexing on are operations that raised.
const (
	Equal     = screen.Equal
	Unequal   = screen.Unequal
	Less      = screen.Less
	AtMost    = screen.AtMost
	Greater   = screen.Greater
	AtLeast   = screen.AtLeast
	Member    = screen.Member    // Left in Right
	NotMember = screen.NotMember // Left not in Right
	Prefix    = screen.Prefix    // Left starts with Right
	Suffix    = screen.Suffix    // Left ends with Right
	Truthy    = screen.Truthy    // Left, or a method of it, is true
	Falsy     = screen.Falsy     // Left, or a method of it, is false
	Avoid     = screen.Avoid     // the run returned the wrong constant
	Indexing  = screen.Indexing  // Left[Right]
	Unpacking = screen.Unpacking // Left into Right targets
	Calling   = screen.Calling   // a builtin whose first arguments were Left and Right
	Running   = screen.Running   // anything else, or a limit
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

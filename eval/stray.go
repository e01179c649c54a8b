package eval

import (
	"fmt"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Stray is a result of sat that its author may well have meant as success, but that is not True.
type Stray struct {
	Reason string
	// Hopeless says that the source shows that sat returns True for no answer.
	Hopeless bool
}

// Strayed reports whether the last Check or Passes returned something other than a bool.
func (c *Checker) Strayed() bool { return c.result.OK() && !c.result.Is(value.BoolKind) }

// Stray describes that result, given the answer. It returns nil for an ordinary way to
// reject an answer: a falsy value, or None from a sat that may also return True.
func (c *Checker) Stray(answer Value) *Stray {
	p, advice := c.puzzle, "compare it, or put it in bool()"
	if c.result.IsNone() && p.neverTrue() {
		advice = "end with \"return True\", or return a condition"
	} else if !c.result.Truth() {
		return nil
	}
	if !p.accepted.Holds(answer) {
		return nil
	}
	const longest = 40
	what := fmt.Sprintf("returned %s, not True, for %s (%s)", showResult(c.result), Shorten(Literal(p.Answer(answer)), longest), advice)
	line := c.t.Returned
	if c.result.IsNone() {
		line = p.def.Line
	}
	return &Stray{p.at(line, what), p.neverTrue()}
}

// showResult names a result of sat in a few characters.
func showResult(result value.Value) string {
	if result.Kind() <= value.IntKind {
		return result.String()
	}
	return "a " + result.Type().Name
}

package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Verdict says whether an answer satisfies a puzzle.
type Verdict string

// The verdicts.
const (
	Correct     Verdict = "correct"     // it has the annotated type, and sat returns True
	Wrong       Verdict = "wrong"       // sat returns anything else, or an assertion in it fails
	WrongType   Verdict = "wrong_type"  // it does not have exactly the annotated type
	Error       Verdict = "error"       // any other exception, or a syntax error
	Limit       Verdict = "limit"       // over the budget of steps, memory or depth
	Unsupported Verdict = "unsupported" // valid Python that p3synth does not run
)

// Limits bound one check. A step is about two nanoseconds of work, and Memory is in bytes.
type Limits struct{ Steps, Memory int64 }

// DefaultLimits admit what CPython does in about a second.
var DefaultLimits = Limits{Steps: 500_000_000, Memory: 384 << 20}

func (l Limits) orDefault() Limits {
	if l.Steps <= 0 {
		l.Steps = DefaultLimits.Steps
	}
	if l.Memory <= 0 {
		l.Memory = DefaultLimits.Memory
	}
	return l
}

// A Fault is why a source cannot be used. Its Verdict is Error, Limit or Unsupported.
type Fault struct {
	Verdict Verdict
	Reason  string
}

func (f *Fault) Error() string { return f.Reason }

func verdictOfStop(stop *value.Stop) Verdict {
	if stop.Cause <= value.Cancelled {
		return Limit
	}
	return Unsupported
}

// A source is parsed Python, named for messages.
type source struct {
	name, text string
	tree       *syntax.Module
}

func parseSource(name, text string) (*source, *Fault) {
	s := &source{name: name, text: text}
	var err error
	if s.tree, err = syntax.Parse(text); err == nil {
		s.postponeAnnotations()
		return s, nil
	}
	fault := err.(*syntax.Error) //nolint:errorlint // Parse returns no other error
	if fault.TooLarge {
		return nil, &Fault{Limit, name + ": " + fault.Message}
	}
	return nil, &Fault{Error, s.at(fault.Line, "SyntaxError: "+fault.Message)}
}

// at says what happened at a line, and quotes the line.
func (s *source) at(line int, what string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s.text), "\n")
	if line < 1 || line > len(lines) {
		return s.name + ": " + what
	}
	return fmt.Sprintf("%s, line %d: %s: %s", s.name, line, what, Shorten(strings.TrimSpace(lines[line-1]), 120))
}

// Shorten cuts text to the given number of characters, and marks a cut.
func Shorten(text string, most int) string {
	for offset := range text {
		if most--; most < 0 {
			return strings.ToValidUTF8(text[:offset], "?") + "…"
		}
	}
	return strings.ToValidUTF8(text, "?")
}

// mentions reports whether the source could refer to a global.
func (s *source) mentions(name string) bool {
	return slices.ContainsFunc(s.tree.Scope.Vars, func(v *syntax.Var) bool {
		return v.Name == name || v.Name == "eval"
	})
}

// fault describes a run of s that was stopped, or else that raised.
func (s *source) fault(t *value.Thread, stop *value.Stop) *Fault {
	if stop != nil {
		return &Fault{verdictOfStop(stop), s.at(t.Line, stop.Error())}
	}
	line, class := t.Line, t.Raised()
	what, verdict := class.Name, Error
	_ = t.Try(func() { // a message that is past the limits is left out
		if message := t.Str(t.Wrap(t.Catch())).Str(); message != "" {
			what += " (" + Shorten(message, 120) + ")"
		}
	})
	t.Clear()
	if class == value.MemoryError || class == value.RecursionError {
		verdict = Limit
	}
	return &Fault{verdict, s.at(line, what)}
}

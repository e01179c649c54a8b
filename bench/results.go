package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/synth"
)

// A Line is one line of a result file.
type Line struct {
	synth.Result
	Module   string   `json:"module,omitempty"`
	Place    string   `json:"place,omitempty"` // the file and line of an invalid puzzle
	Settings Settings `json:"settings"`
}

// Key returns the key of the line's puzzle or task.
func (l *Line) Key() Key { return keyOfResult(l.Name, l.Sat, l.Digest) }

// ProgramSummary says of which kind a program is, and how it did on made-up instances.
func ProgramSummary(s synth.Solution) string {
	if s.MadeUp == nil || s.MadeUp.Passed+s.MadeUp.Failed == 0 {
		return string(s.Program)
	}
	return fmt.Sprintf("%s, passes %d of %d made-up instances", s.Program, s.MadeUp.Passed, s.MadeUp.Passed+s.MadeUp.Failed)
}

// MarshalLine returns v as a line of JSON, with Python's < and > left readable.
func MarshalLine(v any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return line.Bytes(), err
}

// Settings are all that decides a run's results, as flag names and their values.
type Settings map[string]any

// CommandSetting is Synthesize in the settings of a run on tasks. A run on puzzles has none.
const (
	CommandSetting = "command"
	Synthesize     = "synthesize"
)

// AnswersOnlySetting says whether solve looked for no programs. Results older than this setting agree with either value.
const AnswersOnlySetting = "answers-only"

// UnmarshalJSON keeps numbers exact, since a seed may not fit a float64.
func (s *Settings) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(s))
}

// Budget names the settings that a retry may change.
var Budget = []string{"time", "tries", "memory", "seed"}

// Get returns a setting as text, or "" if it is absent.
func (s Settings) Get(name string) string {
	if value, ok := s[name]; ok {
		return fmt.Sprint(value)
	}
	return ""
}

// Diff returns the names, in order, of the settings that differ and are not ignored.
func (s Settings) Diff(other Settings, ignored ...string) []string {
	var names []string
	for _, side := range []Settings{s, other} {
		for name := range side {
			if name == AnswersOnlySetting && (s[name] == nil || other[name] == nil) {
				continue
			}
			if s.Get(name) != other.Get(name) && !slices.Contains(ignored, name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Flags spells the named settings, or all of them, as on a command line.
func (s Settings) Flags(names ...string) string {
	var flags []string
	if len(names) == 0 {
		if command := s.Get(CommandSetting); command != "" {
			flags = append(flags, command)
		}
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name == CommandSetting || s[name] == false })
	}
	for _, name := range names {
		switch {
		case s.Get(name) == "" || s[name] == false:
			flags = append(flags, "no --"+name)
		case s[name] == true:
			flags = append(flags, "--"+name)
		default:
			flags = append(flags, "--"+name+" "+s.Get(name))
		}
	}
	return strings.Join(flags, " ")
}

// Results streams the lines of a result file. It passes over a last line that is only partly
// written, so a run can be read while it goes on. An error comes last.
//
// A puzzle has two lines if a retry was killed. The later one counts. Lines may share their Settings.
func Results(path string) iter.Seq2[Line, error] {
	return stream(path, func(r *bufio.Reader, yield func(Line) bool) error {
		var (
			bad  error
			next struct {
				Line
				Settings recentSettings `json:"settings"`
			}
		)
		err := scanRecords(r, func(rec record) bool {
			next.Line, next.Settings.current = Line{}, nil
			if bad = rec.decodeResult(&next, &next.Format, &next.Status); bad != nil && rec.isTorn() {
				bad = nil
				return true
			}
			next.Line.Settings = next.Settings.current
			return bad == nil && yield(next.Line)
		})
		return errors.Join(err, bad)
	})
}

// recentSettings decodes settings only when they differ from the last, which they seldom do.
type recentSettings struct {
	current, last Settings
	lastText      string
}

func (s *recentSettings) UnmarshalJSON(text []byte) error {
	if string(text) != s.lastText {
		var fresh Settings
		if err := fresh.UnmarshalJSON(text); err != nil {
			return err
		}
		s.last, s.lastText = fresh, string(text)
	}
	s.current = s.last
	return nil
}

var statuses = []synth.Status{
	synth.Solved, synth.OutOfTime, synth.OutOfTries, synth.OutOfMemory, synth.Exhausted, synth.Unsupported, synth.Invalid,
}

// decodeResult decodes a result line into a struct, and checks two fields of that struct.
func (r record) decodeResult(into any, format *int, status *synth.Status) error {
	switch err := r.decode(into); {
	case *format != 0 && *format != synth.ResultFormat:
		return fmt.Errorf("line %d has format %d, and this version of p3synth reads format %d", r.line, *format, synth.ResultFormat)
	case err != nil:
		return fmt.Errorf("line %d is not a result: %w", r.line, err)
	case *format == 0:
		return fmt.Errorf(`line %d is not a result: it has no "format"`, r.line)
	case !slices.Contains(statuses, *status):
		return fmt.Errorf("line %d is not a result: its status %q is none of %s", r.line, *status, statuses)
	}
	return nil
}

// isTorn reports whether a record is the start of a result line whose writing was cut off.
// After a power cut, the rest of it may be zeros.
func (r record) isTorn() bool {
	text, start := bytes.TrimRight(r.text, "\x00"), []byte(`{"format":`)
	if bytes.HasSuffix(text, []byte("\n")) || !bytes.HasPrefix(text, start) && !bytes.HasPrefix(start, text) {
		return false
	}
	return len(text) == 0 || errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(any)), io.ErrUnexpectedEOF)
}

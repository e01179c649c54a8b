package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// maxRecord bounds one JSON record or one Python file, in bytes.
const maxRecord = 64 << 20

var (
	errTooLarge = fmt.Errorf("larger than the limit of %d MiB", maxRecord>>20)
	errEncoding = errors.New("not valid UTF-8: save the file as UTF-8")
)

// A record is the text of one JSON value, not yet known to be well formed.
type record struct {
	text []byte // valid until the next record is read
	line int    // where it starts, from 1
}

// add appends to the text, which stops growing once it is past the limit.
func (r *record) add(text ...byte) {
	if len(r.text) <= maxRecord {
		r.text = append(r.text, text...)
	}
}

// decode fills the struct that into points to, or says in the user's terms why it cannot.
func (r record) decode(into any) error {
	switch {
	case len(r.text) > maxRecord:
		return errTooLarge
	case !utf8.Valid(r.text):
		return errEncoding
	}
	err := json.Unmarshal(r.text, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("expected a JSON object, found a JSON %s", mismatch.Value)
		}
		return fmt.Errorf("%q holds a JSON %s (expected: %s)", mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:], mismatch.Value, mismatch.Type.Kind())
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return err
}

// peekLine returns the start of the first line that is not blank, without consuming it.
// It waits for no input beyond that line.
func peekLine(r *bufio.Reader) []byte {
	for n := 1; ; n = r.Buffered() + 1 {
		_, err := r.Peek(n)
		head, _ := r.Peek(r.Buffered())
		if line, _, whole := bytes.Cut(bytes.TrimLeft(head, " \t\r\n"), []byte("\n")); whole || err != nil {
			return bytes.TrimSpace(line)
		}
	}
}

// scanRecords yields the records of JSON Lines, of a JSON array, or of a series of indented
// objects. Records are cut out before they are parsed, so a broken one spoils no other.
func scanRecords(r *bufio.Reader, yield func(record) bool) error {
	first := peekLine(r)
	opensArray := bytes.HasPrefix(first, []byte("["))
	if opensArray && json.Valid(first) && !bytes.Contains(first, []byte("{")) {
		// An array of no objects is either an empty file or a bad first line of JSON Lines.
		opensArray = len(bytes.Trim(first, "[] \t")) == 0
	}
	if opensArray || string(first) == "{" {
		return scanValues(r, yield)
	}
	return scanLines(r, yield)
}

// scanLines yields each line that is not blank, with its line ending, as soon as it is whole.
func scanLines(r *bufio.Reader, yield func(record) bool) error {
	current := record{line: 1}
	for {
		part, err := r.ReadSlice('\n')
		current.add(part...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && err != io.EOF {
			return err
		}
		if len(bytes.TrimSpace(current.text)) > 0 && !yield(current) || err != nil {
			return nil
		}
		current = record{current.text[:0], current.line + 1}
	}
}

// scanValues yields the values that lie in or between outermost square brackets.
func scanValues(r *bufio.Reader, yield func(record) bool) error {
	var (
		current                    record
		line, depth                = 1, 0
		inArray, inString, escaped bool
	)
	flush := func() bool {
		done := current
		current.text = current.text[:0]
		return len(done.text) == 0 || yield(done)
	}
	for {
		c, err := r.ReadByte()
		if err == io.EOF {
			if flush() && inArray {
				return fmt.Errorf("line %d: the JSON array is not closed: the file is cut short, or the last record named has an open bracket", line)
			}
			return nil
		} else if err != nil {
			return err
		}
		if len(current.text) == 0 {
			current.line = line
		}
		if c == '\n' { // No JSON string spans lines, so a lost quote does no harm beyond its own.
			line, inString, escaped = line+1, false, false
		}
		ends := false
		switch {
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
		case depth == 0 && (c == ',' || c == '\n' || c == ']' || c == '[' && !inArray):
			inArray = c == '[' || inArray && c != ']'
			if !flush() {
				return nil
			}
			continue
		case len(current.text) == 0 && (c == ' ' || c == '\t' || c == '\r'):
			continue
		case c == '"':
			inString = true
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
			ends = depth == 0
		}
		current.add(c)
		if ends && !flush() {
			return nil
		}
	}
}

// A label is a name, which a record may also give as a number.
type label string

func (l *label) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || text[0] == 'n' {
		return json.Unmarshal(text, (*string)(l))
	}
	*l = label(text)
	return nil
}

// or returns the label, or without one a name for the nth record of a file.
func (l label) or(path string, n int) string {
	if l == "" {
		return fmt.Sprintf("%s#%d", Stem(path), n)
	}
	return string(l)
}

// A Place is where a record starts.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", displayName(p.File), p.Line) }

package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/p3synth/p3synth/synth"
)

// An Entry is a puzzle as a file gives it. Its source defines sat, and holds no reference solution.
type Entry struct {
	synth.Puzzle
	Module string // the P3 module, if the file names one
	Place  Place
	Err    error // why the record is no puzzle, in which case only Name and Place are set
}

// ErrNoPuzzle is the [Entry.Err] of Python source that defines no puzzle.
var ErrNoPuzzle = errors.New("no puzzle here: expected a function such as `def sat(x: int): return x * x == 49`")

var errNoSource = errors.New(`the record has no "sat" or "program_str" with the puzzle's source`)

var errExamples = errors.New("examples and no puzzle: give it to `p3synth synthesize`")

// Load reads all the puzzles that [PuzzleFiles] finds, and fails on the first bad record.
func Load(args ...string) ([]synth.Puzzle, error) {
	paths, err := PuzzleFiles(args...)
	if err != nil {
		return nil, err
	}
	var puzzles []synth.Puzzle
	for _, path := range paths {
		for p, err := range Puzzles(path) {
			if err != nil {
				return nil, err
			}
			if p.Err != nil {
				return nil, fmt.Errorf("%s: %w", p.Place, p.Err)
			}
			puzzles = append(puzzles, p.Puzzle)
		}
	}
	return puzzles, nil
}

// Puzzles streams the puzzles of one file. A bad record is an Entry with Err set, and the rest
// follow it. An error means that the file cannot be read any further, and comes last.
func Puzzles(path string) iter.Seq2[Entry, error] {
	return stream(path, func(r *bufio.Reader, yield func(Entry) bool) error {
		if slices.Contains(sygusExtensions, extension(path)) {
			return fmt.Errorf("a SyGuS file holds %w", errExamples)
		}
		if isPython(path, r) {
			return scanPython(path, r, yield)
		}
		count := 0
		return scanRecords(r, func(rec record) bool {
			count++
			return yieldAll(fromRecord(rec, path, count), yield)
		})
	})
}

func scanPython(path string, r *bufio.Reader, yield func(Entry) bool) error {
	source, err := readAll(r)
	if err == nil {
		yieldAll(FromSource(path, string(source)), yield)
	}
	return err
}

// stream makes an iterator of a function that scans the text of a file.
func stream[T any](path string, scan func(*bufio.Reader, func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := readText(path, func(r *bufio.Reader) error {
			return scan(r, func(item T) bool { return yield(item, nil) })
		})
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

func yieldAll(puzzles []Entry, yield func(Entry) bool) bool {
	return !slices.ContainsFunc(puzzles, func(p Entry) bool { return !yield(p) })
}

// isPython goes by the file's extension, or without a known one by its first line.
func isPython(path string, r *bufio.Reader) bool {
	if ext := extension(path); slices.Contains(puzzleExtensions, ext) {
		return ext == ".py"
	}
	first := peekLine(r)
	return len(first) > 0 && !bytes.ContainsAny(first[:1], "{[")
}

// FromSource returns the puzzles in Python source, named after the file at path.
// Source without any gives one Entry with Err set.
func FromSource(path, source string) []Entry {
	whole := Entry{Puzzle: synth.Puzzle{Name: Stem(path)}, Place: Place{path, 1}}
	if !utf8.ValidString(source) {
		whole.Err = errEncoding
		return []Entry{whole}
	}
	return whole.split(readScript(source), true)
}

// split returns a copy of p for each puzzle of a script. If the script is a whole file,
// each gets its own line.
func (p Entry) split(s *script, wholeFile bool) []Entry {
	if len(s.puzzles) == 0 {
		p.Err = ErrNoPuzzle
		return []Entry{p}
	}
	puzzles := slices.Repeat([]Entry{p}, len(s.puzzles))
	for n, i := range s.puzzles {
		puzzles[n].Source = s.source(i)
		if wholeFile {
			puzzles[n].Place.Line = s.statements[i].line
		}
		switch st := s.statements[i]; {
		case wholeFile && st.method == "sat":
			puzzles[n].Name = st.class + ":0" // as P3 names the instance that has the defaults
		case wholeFile && st.method != "":
			puzzles[n].Name = st.class + "." + st.method
		case len(puzzles) == 1:
		case len(s.binders[st.function()]) == 1:
			puzzles[n].Name += "." + st.function()
		default:
			puzzles[n].Name += fmt.Sprintf("#%d", n+1)
		}
	}
	return puzzles
}

// fromRecord returns the puzzles in the nth record of a file: nearly always, one.
func fromRecord(rec record, path string, n int) []Entry {
	var fields struct {
		Name       label           `json:"name"`
		Sat        string          `json:"sat"`
		Program    string          `json:"program_str"`
		AnswerType string          `json:"ans_type"`
		Docstring  string          `json:"sol_docstring"`
		Module     string          `json:"module"`
		Examples   json.RawMessage `json:"examples"`
	}
	p := Entry{Place: Place{path, rec.line}, Err: rec.decode(&fields)}
	p.Name = fields.Name.or(path, n)
	source := cmp.Or(fields.Sat, fields.Program)
	if p.Err == nil && source == "" {
		p.Err = errNoSource
		if isGiven(fields.Examples) {
			p.Err = fmt.Errorf("the record holds %w", errExamples)
		}
	}
	if p.Err != nil {
		return []Entry{p}
	}
	p.Module, p.Description = strings.TrimSuffix(fields.Module, ".py"), docstringText(fields.Docstring)
	if fields.AnswerType != "" {
		source = annotate(source, fields.AnswerType)
	}
	if s := readScript(source); !s.isBarePuzzle() {
		return p.split(s, false)
	}
	p.Source = source
	return []Entry{p}
}

// pattern compiles a regular expression when it is first needed, which keeps the command quick to start.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var unannotated = pattern(`(?m)^def sat\(\s*(\w+)\s*[,)]`)

// annotate gives the first parameter of sat a type, unless it has one.
func annotate(source, answerType string) string {
	if at := unannotated().FindStringSubmatchIndex(source); at != nil {
		return source[:at[3]] + ": " + answerType + source[at[3]:]
	}
	return source
}

// docstringText strips the quotes and the indentation from a docstring of P3's.
func docstringText(docstring string) string {
	text := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(docstring), `"""`), `"""`)
	return strings.TrimSpace(strings.ReplaceAll(text, "\n    ", "\n"))
}

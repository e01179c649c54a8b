package bench

import (
	"cmp"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/scan"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A statement is a top-level Python statement, seen only as far as its tokens show.
// No parser is used, so that a syntax error costs one puzzle and not the whole file.
type statement struct {
	text    string
	line    int      // where it starts, from 1
	keyword string   // its first word, past any decorators
	words   []string // the identifiers and keywords in it, except attributes and what it merely binds
	binds   []string // the names that it defines, imports or assigns to
	nameAt  int      // where in text the name of a def or a class starts
	bodyAt  int      // where the text after the first outer colon starts
	valueAt int      // where the last = of an assignment is

	params     []string // of a def
	targetsEnd int      // how many words precede the last = of an assignment

	class, method string   // what it was, if it is lifted from a class
	harness       []string // for what is left of a lifted class, the names that only tests use
}

func (s *statement) mentions(name string) bool { return slices.Contains(s.words, name) }

// function returns the name that a def defines, or "" for any other statement.
func (s *statement) function() string {
	if s.keyword != "def" || len(s.binds) == 0 {
		return ""
	}
	return s.binds[0]
}

// shortName is function, but gives a method the name that it had in its class.
func (s *statement) shortName() string { return cmp.Or(s.method, s.function()) }

// rebindsSat reports whether the statement is no plain "def sat", and yet may bind that global.
func (s *statement) rebindsSat() bool {
	if s.function() == "sat" || s.keyword == "assert" || !s.mentions("sat") && !slices.Contains(s.binds, "sat") {
		return false
	}
	module, err := syntax.Parse(s.text)
	return err == nil && slices.ContainsFunc(module.Scope.Vars, func(v *syntax.Var) bool { return v.Name == "sat" && v.Stores > 0 })
}

// splitStatements cuts source, whose lines end in "\n", into its top-level statements.
func splitStatements(source string) []statement {
	var statements []statement
	for at, line := 0, 1; at < len(source); {
		first, _, _ := strings.Cut(source[at:], "\n")
		size := len(first) + 1
		if code := strings.TrimSpace(first); code != "" && code[0] != '#' {
			s := scanStatement(source[at:])
			s.line, size = line, len(s.text)
			statements = append(statements, s)
		}
		end := min(at+size, len(source))
		line += strings.Count(source[at:end], "\n")
		at = end
	}
	return statements
}

// scanStatement reads the statement that source starts with, up to the end of its last line of code.
func scanStatement(source string) statement {
	var s statement
	depth, end, previous := 0, 0, byte('\n')
	decorator := source[0] == '@'
	colonAt := -1 // how many words precede the first outer colon, which ends a header or starts an annotation
	for i := 0; i < len(source); {
		c, next := source[i], i+1
		switch {
		case c == '\n':
			if startsStatement(source[next:], depth) {
				if !decorator {
					return s.finish(source, end)
				}
				decorator = source[next] == '@'
			}
		case c == '#':
			next = i + strings.IndexByte(source[i:], '\n')
			if next < i {
				next = len(source)
			}
		case c == '\\':
			next = min(i+2, len(source))
		case c == '"' || c == '\'':
			next = scan.StringEnd(source, i)
			if quotedType := s.keyword == "def" && colonAt < 0 && previous == ':'; quotedType {
				s.words = append(s.words, strings.FieldsFunc(source[i:next], isNoWordRune)...)
			}
		case scan.IsWordByte(c):
			next = wordEnd(source, i)
			switch word := source[i:next]; {
			case isStringPrefix(source, i, next):
				next = scan.StringEnd(source, next)
				if strings.ContainsAny(word, "fF") {
					s.takeFields(source[i:next])
				}
			case previous == '.' || '0' <= c && c <= '9':
			case s.keyword == "def" && colonAt < 0 && depth == 1 && strings.IndexByte("(,*", previous) >= 0:
				s.params = append(s.params, word)
			case colonAt < 0 || !slices.Contains(s.params, word):
				s.takeWord(word, i, decorator)
			}
		case c == ':' && depth == 0 && colonAt < 0:
			colonAt, s.bodyAt = len(s.words), next
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		case c == '=' && depth == 0 && next < len(source) && source[next] == '=':
			next++
		case c == '=' && depth == 0 && !strings.ContainsRune("!<>", rune(previous)) && !isCompound(s.keyword) && !decorator:
			s.takeTargets(source[:i], colonAt)
		}
		if c > ' ' && c != '#' {
			end, previous = next, c
		}
		i = next
	}
	return s.finish(source, end)
}

func (s *statement) takeWord(word string, at int, decorator bool) {
	switch {
	case s.keyword == "" && !decorator:
		s.keyword = word
	case s.binds == nil && (s.keyword == "def" || s.keyword == "class"):
		s.binds, s.nameAt = []string{word}, at
		return
	}
	s.words = append(s.words, word)
}

// takeTargets notes what an assignment binds, given its text so far. That includes d in d[i] = 0.
func (s *statement) takeTargets(text string, colonAt int) {
	switch {
	case colonAt > 0 && len(s.words) > 0:
		s.binds = append(s.binds, s.words[0])
	case strings.TrimSpace(text) == s.keyword:
		s.binds, s.words = []string{s.keyword}, nil
	default:
		s.binds = append(s.binds, s.words[s.targetsEnd:]...)
	}
	s.targetsEnd, s.valueAt = len(s.words), len(text)
}

// takeFields notes the words that an f-string may evaluate.
func (s *statement) takeFields(literal string) {
	_, fields, _ := strings.Cut(literal, "{")
	for word := range strings.FieldsFuncSeq(fields, isNoWordRune) {
		if !slices.Contains(s.params, word) {
			s.words = append(s.words, word)
		}
	}
}

func (s statement) finish(source string, end int) statement {
	rest, _, _ := strings.Cut(source[end:], "\n")
	s.text = source[:end+len(rest)]
	if s.isImport() {
		s.binds = slices.DeleteFunc(slices.Clone(s.words[slices.Index(s.words, "import")+1:]), func(w string) bool { return w == "as" })
	}
	return s
}

func (s *statement) isImport() bool { return s.keyword == "import" || s.keyword == "from" }

// startsStatement reports whether a line begins a new top-level statement. Inside
// brackets only a def or a class does, which contains the damage of a bracket left open.
func startsStatement(line string, depth int) bool {
	if depth > 0 {
		return strings.HasPrefix(line, "def ") || strings.HasPrefix(line, "class ")
	}
	if line == "" || line[0] <= ' ' || line[0] == '#' {
		return false
	}
	return !slices.Contains([]string{"else", "elif", "except", "finally"}, line[:wordEnd(line, 0)])
}

func isCompound(keyword string) bool {
	return slices.Contains([]string{"def", "class", "if", "for", "while", "try", "with", "async"}, keyword)
}

func wordEnd(source string, i int) int {
	for i < len(source) && scan.IsWordByte(source[i]) {
		i++
	}
	return i
}

package bench

import (
	"fmt"
	"strings"

	"github.com/p3synth/p3synth/eval"
)

// An sexpr is an S-expression of SMT-LIB: a list, a string, or another atom.
type sexpr struct {
	text  string // as it is written
	line  int
	items []sexpr // of a list
}

func (e sexpr) isList() bool   { return strings.HasPrefix(e.text, "(") }
func (e sexpr) isString() bool { return strings.HasPrefix(e.text, `"`) }

// symbol returns an atom without the bars that may quote it, and "" for a list or a string.
func (e sexpr) symbol() string {
	if e.isList() || e.isString() {
		return ""
	}
	return strings.Trim(e.text, "|")
}

// application parts a list into the symbol that starts it and the rest.
func (e sexpr) application() (head string, arguments []sexpr) {
	if len(e.items) == 0 {
		return "", nil
	}
	return e.items[0].symbol(), e.items[1:]
}

// errorf returns an error that starts with the expression's line and text.
func (e sexpr) errorf(format string, args ...any) error {
	text := eval.Shorten(strings.Join(strings.Fields(e.text), " "), longestQuote)
	return fmt.Errorf("line %d: %s %w", e.line, text, fmt.Errorf(format, args...))
}

const (
	deepestSexpr = 1000
	spaces       = " \t\n\f\v"
)

// parseSexprs reads the expressions of a file. A string holds a quote as "", and with backslashQuotes also as \".
func parseSexprs(source string, backslashQuotes bool) ([]sexpr, error) {
	open := []sexpr{{}} // the file, and the lists that have begun; the text of each runs to the end of the source
	line := 1
	for source != "" {
		length := tokenLength(source, backslashQuotes)
		if length < 0 {
			return nil, fmt.Errorf("line %d: a %c is not closed", line, source[0])
		}
		token := sexpr{text: source[:length], line: line}
		switch first := source[0]; {
		case first == ';' || strings.IndexByte(spaces, first) >= 0:
			token.text = ""
		case first == '(' && len(open) > deepestSexpr:
			return nil, fmt.Errorf("line %d: brackets nest more than %d deep", line, deepestSexpr)
		case first == '(':
			open, token.text = append(open, sexpr{text: source, line: line}), ""
		case first == ')' && len(open) == 1:
			return nil, fmt.Errorf("line %d: a ) closes nothing", line)
		case first == ')':
			token, open = open[len(open)-1], open[:len(open)-1]
			token.text = token.text[:len(token.text)-len(source)+length]
		case first != '"' && strings.Contains(token.text, `\`):
			return nil, token.errorf("has a backslash outside a string")
		}
		if token.text != "" {
			inner := &open[len(open)-1]
			inner.items = append(inner.items, token)
		}
		line += strings.Count(source[:length], "\n")
		source = source[length:]
	}
	if len(open) > 1 {
		return nil, fmt.Errorf("line %d: a ( is not closed", open[1].line)
	}
	return open[0].items, nil
}

// tokenLength measures the token, comment or space that starts source. It is -1 for a quote that is not closed.
func tokenLength(source string, backslashQuotes bool) int {
	until := func(ends string) int {
		if i := strings.IndexAny(source, ends); i >= 0 {
			return max(i, 1)
		}
		return len(source)
	}
	switch source[0] {
	case ';':
		return until("\n")
	case '|':
		if i := strings.IndexByte(source[1:], '|'); i >= 0 {
			return i + len("||")
		}
		return -1
	case '"':
		for i := 1; i < len(source); i++ {
			if strings.HasPrefix(source[i:], `""`) || backslashQuotes && source[i] == '\\' {
				i++
			} else if source[i] == '"' {
				return i + 1
			}
		}
		return -1
	}
	return until(spaces + `();"`)
}

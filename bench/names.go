package bench

import (
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/internal/py/scan"
)

// A name is a word of Python source that is no attribute.
type name struct {
	text      string
	at, depth int // its index, and the brackets open before it
}

func (n name) end() int { return n.at + len(n.text) }

// replaceNames asks replace, for each name in source, for a new text and for where the old one ends.
func replaceNames(source string, replace func(name) (string, int)) string {
	var out strings.Builder
	copied := 0
	for _, n := range findNames(source, 0) {
		if n.at >= copied {
			text, end := replace(n)
			out.WriteString(source[copied:n.at] + text)
			copied = end
		}
	}
	return out.String() + source[copied:]
}

// findNames returns the names in source from an index on, with those in the fields of f-strings.
func findNames(source string, from int) (names []name) {
	for i, depth := range scan.Code(source[from:]) {
		i += from
		if !scan.IsWordByte(source[i]) || i > from && (scan.IsWordByte(source[i-1]) || source[i-1] == '.') {
			continue
		}
		end := wordEnd(source, i)
		if !isStringPrefix(source, i, end) {
			names = append(names, name{source[i:end], i, depth})
		} else if strings.ContainsAny(source[i:end], "fF") {
			names = append(names, namesInFields(source[:scan.StringEnd(source, end)], end)...)
		}
	}
	return names
}

// namesInFields reads the f-string that runs from an index to the end of source.
func namesInFields(source string, from int) (names []name) {
	depth, start := 0, 0
	for i := from; i < len(source); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(source[i:], "{{"):
			i++
		case source[i] == '{':
			if depth++; depth == 1 {
				start = i + 1
			}
		case source[i] == '}' && depth > 0:
			if depth--; depth == 0 {
				names = append(names, findNames(source[:i], start)...)
			}
		}
	}
	return names
}

// isStringPrefix reports whether the word source[start:end] opens a string, as rb does in rb'text'.
func isStringPrefix(source string, start, end int) bool {
	return end < len(source) && (source[end] == '"' || source[end] == '\'') && strings.Trim(source[start:end], "bfruBFRU") == ""
}

func isNoWordRune(r rune) bool { return r < utf8.RuneSelf && !scan.IsWordByte(byte(r)) }

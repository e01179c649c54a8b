// Package scan reads Python as far as its strings, comments and brackets show.
// It serves text that no parser takes whole, such as code that is unfinished or
// mixed with prose. Lines end in "\n".
package scan

import (
	"iter"
	"slices"
	"strings"
)

// Code yields the index of each byte of source outside strings and
// comments, with the number of brackets open before it.
func Code(source string) iter.Seq2[int, int] {
	return func(yield func(index, depth int) bool) {
		depth := 0
		for i := 0; i < len(source); i++ {
			switch c := source[i]; c {
			case '#':
				comment, _, _ := strings.Cut(source[i:], "\n")
				i += len(comment) - 1
			case '\'', '"':
				i = StringEnd(source, i) - 1
			case '\\':
				i++
			default:
				if !yield(i, depth) {
					return
				}
				if strings.IndexByte("([{", c) >= 0 {
					depth++
				} else if strings.IndexByte(")]}", c) >= 0 {
					depth = max(depth-1, 0)
				}
			}
		}
	}
}

// StringEnd returns the index after the string that opens at start. A lone
// quote, such as an apostrophe in prose, reaches the end of its line.
func StringEnd(source string, start int) int {
	quote := source[start : start+1]
	if triple := quote + quote + quote; strings.HasPrefix(source[start:], triple) {
		quote = triple
	}
	for i := start + len(quote); i < len(source); i++ {
		switch {
		case source[i] == '\\':
			i++
		case source[i] == '\n' && len(quote) == 1:
			return i
		case strings.HasPrefix(source[i:], quote):
			return i + len(quote)
		}
	}
	return len(source)
}

// LineEnds returns where each logical line ends. The last is len(source).
func LineEnds(source string) []int {
	var ends []int
	for i, depth := range Code(source) {
		if depth == 0 && source[i] == '\n' {
			ends = append(ends, i)
		}
	}
	return append(ends, len(source))
}

// TopLevel splits source at each logical line that is not indented.
func TopLevel(source string) []string {
	var parts []string
	start := 0
	for _, end := range LineEnds(source) {
		if end == len(source) || end+1 < len(source) && !strings.ContainsRune(" \t\n#", rune(source[end+1])) {
			parts = append(parts, strings.TrimRight(source[start:end], " \t\n"))
			start = end + 1
		}
	}
	return parts
}

// IsWordByte reports whether c may be part of a name or a number.
func IsWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// Rename replaces the name from wherever it is code, and not an attribute.
func Rename(source, from, to string) string {
	var out strings.Builder
	copied := 0
	for i := range Code(source) {
		end := i + len(from)
		if strings.HasPrefix(source[i:], from) &&
			(i == 0 || !IsWordByte(source[i-1]) && source[i-1] != '.') &&
			(end == len(source) || !IsWordByte(source[end]) && source[end] != '\'' && source[end] != '"') {
			out.WriteString(source[copied:i] + to)
			copied = end
		}
	}
	return out.String() + source[copied:]
}

// Mentions reports whether source uses a name, as Rename sees it.
func Mentions(source, name string) bool { return Rename(source, name, "") != source }

// Continues reports whether the last logical line of source needs another line.
func Continues(source string) bool { return !slices.Contains(LineEnds(source+"\n"), len(source)) }

package models

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A shape is a coarse type. It decides which properties and relations are worth asking about.
type shape int

const (
	otherShape shape = iota
	boolShape
	intShape
	textShape
	listShape
	shapes
)

var shapeNames = [shapes]string{"other", "bool", "int", "str", "list"}

// A summary is a value in a form that is quick to compare. Of a long one it has only the start.
type summary struct {
	shape shape
	hash  uint64
	size  int      // an int itself, 0 or 1 for a bool, or a length
	text  string   // of a str, or the strs of a list with a line break after each
	parts []uint64 // the characters of a str, or the hashes of the items of a list
	ints  []int    // those of a list
	kinds kindsOfCharacter
}

// kindsOfCharacter has a bit for each kind that a text has.
type kindsOfCharacter uint8

const (
	upperCase kindsOfCharacter = 1 << iota
	lowerCase
	digits
	spaces
	symbols
)

func kindOf(r rune) kindsOfCharacter {
	switch {
	case unicode.IsUpper(r):
		return upperCase
	case unicode.IsLetter(r):
		return lowerCase
	case unicode.IsDigit(r):
		return digits
	case unicode.IsSpace(r):
		return spaces
	}
	return symbols
}

func summarise(of eval.Value) *summary {
	const mostItems, mostBytes = 24, 80
	v := value.Value(of)
	s := &summary{hash: of.Hash()}
	items, isList := v.Items()
	switch {
	case v.Is(value.BoolKind):
		s.shape = boolShape
		if v.IsTrue() {
			s.size = 1
		}
	case v.IsSmall():
		s.shape, s.size = intShape, int(v.Small())
	case v.Is(value.StrKind):
		s.shape, s.size, s.text = textShape, v.StrLen(), v.Str()[:min(len(v.Str()), mostBytes)]
		s.parts = make([]uint64, 0, len(s.text))
		for _, r := range s.text {
			s.parts, s.kinds = append(s.parts, uint64(r)), s.kinds|kindOf(r)
		}
	case isList:
		s.shape, s.size = listShape, len(items)
		for _, item := range items[:min(len(items), mostItems)] {
			s.parts = append(s.parts, value.Fingerprint(item))
			if item.IsSmall() {
				s.ints = append(s.ints, int(item.Small()))
			} else if item.Is(value.StrKind) && len(s.text)+len(item.Str()) < mostBytes {
				s.text += item.Str() + "\n"
			}
		}
	}
	return s
}

// A property is true or false of one value.
type property struct {
	name  string
	holds func(*summary) bool
}

func has(kinds kindsOfCharacter) func(*summary) bool {
	return func(s *summary) bool { return s.kinds&kinds != 0 }
}

var propertiesOf = [shapes][]property{
	intShape: {
		{"is negative", func(s *summary) bool { return s.size < 0 }},
		{"is 0", func(s *summary) bool { return s.size == 0 }},
		{"is a digit", func(s *summary) bool { return 0 <= s.size && s.size < 10 }},
		{"is even", func(s *summary) bool { return s.size%2 == 0 }},
	},
	textShape: {
		{"is empty", func(s *summary) bool { return s.size == 0 }},
		{"is a character", func(s *summary) bool { return s.size == 1 }},
		{"has upper case", has(upperCase)},
		{"has lower case", has(lowerCase)},
		{"has digits", has(digits)},
		{"has spaces", has(spaces)},
		{"has symbols", has(symbols)},
		{"has outer spaces", func(s *summary) bool { return strings.TrimSpace(s.text) != s.text }},
	},
	listShape: {
		{"has no items", func(s *summary) bool { return s.size == 0 }},
		{"is sorted", func(s *summary) bool { return slices.IsSorted(s.ints) }},
		{"is sorted downwards", func(s *summary) bool {
			return slices.IsSortedFunc(s.ints, func(a, b int) int { return b - a })
		}},
		{"has repeats", func(s *summary) bool { return distinct(s.parts) < len(s.parts) }},
		{"is all one item", func(s *summary) bool { return distinct(s.parts) <= 1 }},
		{"has negatives", func(s *summary) bool { return slices.ContainsFunc(s.ints, func(n int) bool { return n < 0 }) }},
		{"has odd items", func(s *summary) bool { return slices.ContainsFunc(s.ints, func(n int) bool { return n%2 != 0 }) }},
		{"has even items", func(s *summary) bool { return slices.ContainsFunc(s.ints, func(n int) bool { return n%2 == 0 }) }},
	},
}

// A relation is true or false of an input and its output.
type relation struct {
	name  string
	holds func(in, out *summary) bool
}

func relationsBetween(in, out shape) []relation { return relations[[2]shape{in, out}] }

var relations = map[[2]shape][]relation{
	{textShape, textShape}: slices.Concat(ofSizes, ofSequences, ofTexts),
	{listShape, listShape}: slices.Concat(ofSizes, ofSequences, ofLists),
	{intShape, intShape}:   slices.Concat(ofSizes, ofInts),
	{textShape, intShape}:  slices.Concat(ofSizes, []relation{{"is written in it", func(in, out *summary) bool { return isWrittenIn(out, in) }}}),
	{intShape, textShape}:  slices.Concat(ofSizes, []relation{{"spells it", isWrittenIn}}),
	{listShape, intShape}:  slices.Concat(ofSizes, ofListAndInt),
	{intShape, listShape}:  slices.Concat(ofSizes, []relation{{"holds it", func(in, out *summary) bool { return slices.Contains(out.parts, in.hash) }}}),
	{listShape, textShape}: {
		{"is an item", func(in, out *summary) bool { return slices.Contains(in.parts, out.hash) }},
		{"holds its items", func(in, out *summary) bool { return holdsLines(out.text, in.text) }},
	},
	{textShape, listShape}: slices.Concat(ofSizes, []relation{
		{"has runs of it", func(in, out *summary) bool { return holdsLines(in.text, out.text) }},
		{"has an item a word", func(in, out *summary) bool { return len(strings.Fields(in.text)) == out.size }},
	}),
	{intShape, boolShape}: {
		{"is true when it is even", func(in, out *summary) bool { return in.size%2 == 0 == (out.size == 1) }},
		{"is true when it is odd", func(in, out *summary) bool { return in.size%2 != 0 == (out.size == 1) }},
		{"is true when it is positive", func(in, out *summary) bool { return in.size > 0 == (out.size == 1) }},
	},
}

var ofSizes = []relation{
	{"is smaller", func(in, out *summary) bool { return out.size < in.size }},
	{"is as large", func(in, out *summary) bool { return out.size == in.size }},
	{"is larger", func(in, out *summary) bool { return out.size > in.size }},
	{"is a multiple in size", func(in, out *summary) bool { return divides(in.size, out.size) }},
}

var ofSequences = []relation{
	{"is equal", func(in, out *summary) bool { return in.hash == out.hash }},
	{"is its start", func(in, out *summary) bool { return startsWith(in.parts, out.parts) }},
	{"is its end", func(in, out *summary) bool { return endsWith(in.parts, out.parts) }},
	{"is a run of it", func(in, out *summary) bool { return hasRun(in.parts, out.parts) }},
	{"is a subsequence", func(in, out *summary) bool { return hasSubsequence(in.parts, out.parts) }},
	{"is a subsequence backwards", func(in, out *summary) bool {
		backwards := slices.Clone(out.parts)
		slices.Reverse(backwards)
		return hasSubsequence(in.parts, backwards)
	}},
	{"has nothing new", func(in, out *summary) bool { return hasAll(in.parts, out.parts) }},
	{"loses nothing", func(in, out *summary) bool { return hasAll(out.parts, in.parts) }},
	{"starts with it", func(in, out *summary) bool { return startsWith(out.parts, in.parts) }},
	{"ends with it", func(in, out *summary) bool { return endsWith(out.parts, in.parts) }},
	{"holds it in order", func(in, out *summary) bool { return hasSubsequence(out.parts, in.parts) }},
	{"starts alike", func(in, out *summary) bool { return startsWith(in.parts, out.parts[:min(len(out.parts), 1)]) }},
	{"ends alike", func(in, out *summary) bool { return endsWith(in.parts, out.parts[max(len(out.parts)-1, 0):]) }},
}

var ofTexts = []relation{
	{"changes case", func(in, out *summary) bool {
		return slices.ContainsFunc(out.parts, func(r uint64) bool {
			return !slices.Contains(in.parts, r) && slices.Contains(in.parts, uint64(unicode.SimpleFold(rune(r))))
		})
	}},
	{"is a run but for case", func(in, out *summary) bool {
		return strings.Contains(strings.ToLower(in.text), strings.ToLower(out.text))
	}},
	{"is whole words of it", func(in, out *summary) bool {
		words := wordsOf(in.text)
		return !slices.ContainsFunc(wordsOf(out.text), func(word string) bool { return !slices.Contains(words, word) })
	}},
	{"has as many words", func(in, out *summary) bool { return len(wordsOf(in.text)) == len(wordsOf(out.text)) }},
	{"has new separators", func(in, out *summary) bool {
		return slices.ContainsFunc(out.parts, func(r uint64) bool { return kindOf(rune(r)) >= spaces && !slices.Contains(in.parts, r) })
	}},
}

var ofLists = []relation{
	{"has larger items", itemwise(func(a, b int) bool { return b >= a })},
	{"has smaller items", itemwise(func(a, b int) bool { return b <= a })},
	{"has multiples", itemwise(func(a, b int) bool { return a == b || divides(a, b) })},
	{"has a larger maximum", func(in, out *summary) bool {
		return in.ints != nil && out.ints != nil && slices.Max(out.ints) > slices.Max(in.ints)
	}},
	{"has a smaller minimum", func(in, out *summary) bool {
		return in.ints != nil && out.ints != nil && slices.Min(out.ints) < slices.Min(in.ints)
	}},
}

var ofInts = []relation{
	{"divides it", func(in, out *summary) bool { return divides(out.size, in.size) }},
	{"has its sign", func(in, out *summary) bool { return in.size < 0 == (out.size < 0) }},
	{"has its parity", func(in, out *summary) bool { return (in.size-out.size)%2 == 0 }},
}

var ofListAndInt = []relation{
	{"is an item", func(in, out *summary) bool { return slices.Contains(in.parts, out.hash) }},
	{"is no less than any item", func(in, out *summary) bool { return in.ints == nil || out.size >= slices.Max(in.ints) }},
	{"is no more than any item", func(in, out *summary) bool { return in.ints == nil || out.size <= slices.Min(in.ints) }},
}

// itemwise makes a relation between lists of ints from one between the items at each index.
func itemwise(holds func(a, b int) bool) func(in, out *summary) bool {
	return func(in, out *summary) bool { return slices.EqualFunc(in.ints, out.ints, holds) }
}

func divides(divisor, n int) bool { return divisor != 0 && n%divisor == 0 }

func isWrittenIn(number, text *summary) bool {
	return strings.Contains(text.text, strconv.Itoa(number.size))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return kindOf(r) >= spaces })
}

func holdsLines(text, lines string) bool {
	return lines != "" && !slices.ContainsFunc(strings.Split(lines, "\n"), func(line string) bool { return !strings.Contains(text, line) })
}

func distinct(parts []uint64) (count int) {
	for i, part := range parts {
		if !slices.Contains(parts[:i], part) {
			count++
		}
	}
	return count
}

func startsWith(whole, start []uint64) bool {
	return len(start) <= len(whole) && slices.Equal(whole[:len(start)], start)
}

func endsWith(whole, end []uint64) bool {
	return len(end) <= len(whole) && slices.Equal(whole[len(whole)-len(end):], end)
}

func hasRun(whole, run []uint64) bool {
	for len(whole) > len(run) && !startsWith(whole, run) {
		whole = whole[1:]
	}
	return startsWith(whole, run)
}

func hasSubsequence(whole, parts []uint64) bool {
	for _, part := range whole {
		if len(parts) > 0 && part == parts[0] {
			parts = parts[1:]
		}
	}
	return len(parts) == 0
}

func hasAll(whole, parts []uint64) bool {
	return !slices.ContainsFunc(parts, func(part uint64) bool { return !slices.Contains(whole, part) })
}

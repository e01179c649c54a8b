package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Stock is the values that a puzzle mentions, and their parts, by type. The outermost come first.
type Stock struct {
	// Alphabet has each character of the puzzle's strings once.
	Alphabet []Value
	// Sizes are the small positive ints and the lengths, in order.
	Sizes []int
	// Containers are the outermost strings, lists, sets and so on that have several parts.
	Containers []Value
	// Separators are strings that may stand between the words of an answer.
	Separators []string

	evaluates bool    // the puzzle calls eval
	marks     string  // letters and digits to fill with, less those that the puzzle singles out
	related   []Value // see Lab.Related
	values    map[*eval.Type][]Value
	seen      map[uint64]bool
}

const (
	mostOfType     = 2000
	largestSize    = 1 << 17
	mostContainers = 32
)

func newStock(p *eval.Puzzle, b *Builder) *Stock {
	s := &Stock{values: map[*eval.Type][]Value{}, seen: map[uint64]bool{}}
	var level []Value
	for _, param := range p.Params {
		level = append(level, param.Value)
	}
	for _, c := range p.Constants() {
		level = append(level, c.Value)
	}
	s.evaluates = slices.ContainsFunc(p.Tree.Scope.Vars, func(v *syntax.Var) bool { return v.Name == "eval" })
	if s.evaluates { // text can then name a variable
		for _, v := range p.Func.Scope.Vars {
			level = append(level, value.Str(v.Name))
		}
	}
	var lengths []Value
	for depth := 0; len(level) > 0 && depth < 5; depth++ {
		var next []Value
		for _, v := range level {
			if !s.add(b, v) {
				continue
			}
			if _, sized := v.Len(); sized {
				lengths = append(lengths, value.Int(Len(v)))
			}
			if depth == 0 {
				if s.noteSize(v); Len(v) > 1 && len(s.Containers) < mostContainers {
					s.Containers = append(s.Containers, v)
				}
			}
			if inner := s.inside(b, v); len(next) < 8*mostOfType {
				next = append(next, inner[:min(len(inner), mostOfType)]...)
			}
		}
		level = next
	}
	for _, n := range lengths {
		s.add(b, n)
	}
	s.finish(b, p)
	return s
}

func (s *Stock) add(b *Builder, v Value) bool {
	key := value.Fingerprint(v)
	if b.work += int64(20 + Size(v)); s.seen[key] {
		return false
	}
	s.seen[key] = true
	if t := eval.TypeOf(v); t != nil && len(s.values[t]) < mostOfType && !unfit(v) {
		s.values[t] = append(s.values[t], v)
	}
	return true
}

func (s *Stock) noteSize(v Value) {
	n, sized := v.Len()
	if !sized && v.IsSmall() {
		n = int(v.Small())
	}
	if n > 0 && n <= largestSize && !slices.Contains(s.Sizes, n) {
		s.Sizes = append(s.Sizes, n)
	}
}

// inside returns the values one level into v: items, or the words of a string.
func (s *Stock) inside(b *Builder, v Value) (inner []Value) {
	switch v.Kind() {
	case value.StrKind:
		for word := range strings.FieldsSeq(v.Str()) {
			inner = append(inner, v.Like(word))
		}
		const longestNumeral = 10
		text := v.Str()
		for width := 1; width <= min(len(text), longestNumeral); width++ { // the numbers that it starts or ends with
			for _, end := range [...]string{text[:width], text[len(text)-width:]} {
				if n := ParseInt(end, 10); n.OK() {
					inner = append(inner, n)
				}
			}
		}
		return inner
	case value.RangeKind:
		return []Value{v.Range().Start, v.Range().Stop}
	case value.DictKind:
		for key, item := range v.Dict().All() {
			inner = append(inner, key, item)
		}
		return inner
	}
	return b.Parts(v)
}

func (s *Stock) finish(b *Builder, p *eval.Puzzle) {
	const mostLetters, longestSeparator = 256, 2
	s.Separators = []string{" "}
	letters := map[string]bool{}
	for _, text := range s.values[eval.Str] {
		for _, letter := range b.Parts(text) {
			if !letters[letter.Str()] && len(letters) < mostLetters {
				letters[letter.Str()] = true
				s.Alphabet = append(s.Alphabet, letter)
			}
		}
		if word := text.Str(); word != "" && word != " " && len(word) <= longestSeparator && len(s.Separators) < 6 &&
			!strings.ContainsAny(word, digits+lowercase+uppercase) {
			s.Separators = append(s.Separators, word)
		}
	}
	for _, n := range s.values[eval.Int] {
		if f := n.Approximate(); math.Abs(f) < 1<<53 && p.Type != eval.Int {
			s.add(b, value.Float(f))
		}
	}
	slices.Sort(s.Sizes)
	const fewestMarks = 26
	s.marks = lowercase + uppercase + digits
	for _, text := range s.values[eval.Str] {
		if Len(text) > 0 && Len(text) <= 2 && len(s.marks) > fewestMarks {
			s.marks = strings.Replace(s.marks, text.Str()[:1], "", 1)
		}
	}
}

// LargestSize returns the last of Sizes, or a modest length if that is more.
func (s *Stock) LargestSize() int {
	return slices.Max(append([]int{16}, s.Sizes[max(len(s.Sizes)-1, 0):]...))
}

// Of returns the values of a type.
func (s *Stock) Of(t *eval.Type) []Value { return s.values[t] }

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// Printable lists the characters worth trying, the likeliest first.
	Printable = lowercase + digits + " " + uppercase + "()+-*/.,_!?[]{}<>=:;'\"#$%&@\\^`|~\n\t"
)

// Letter returns character i of an ASCII string.
func Letter(of string, i int) Value { return value.ASCII(of[i : i+1]) }

// Package constants sorts the values that a puzzle mentions by what a strategy could use them for.
package constants

import (
	"math"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	variableNames = ablation.Register("constant", "variable names")
	wordsOfTexts  = ablation.Register("constant", "words")
	endNumerals   = ablation.Register("constant", "numerals at the ends of strings")
)

// A Table holds a puzzle's constants, their parts and their lengths. The outermost come first.
type Table struct {
	// Alphabet has each character of the puzzle's strings once.
	Alphabet []value.Value
	// Sizes are the small positive ints and the lengths, in ascending order.
	Sizes []int
	// Containers are the outermost strings, lists, sets and so on that have several parts.
	Containers []value.Value
	// Separators are strings that may stand between the words of an answer.
	Separators []string
	// Markers are the letters and digits that the puzzle does not single out.
	Markers string
	// Evaluates says that the puzzle calls eval.
	Evaluates bool

	values   map[*eval.Type][]value.Value
	seen     map[uint64]bool
	divisors []value.Value
}

// MostOfType bounds the values of one type.
const MostOfType = 2000

// New returns the Table of a puzzle.
func New(p *eval.Puzzle, b *tree.Builder, omitted ablation.Omissions) *Table {
	t := &Table{values: map[*eval.Type][]value.Value{}, seen: map[uint64]bool{}}
	var level []value.Value
	for _, known := range p.Known() {
		level = append(level, value.Value(known.Value))
	}
	t.Evaluates = slices.ContainsFunc(handle.Module(p.Tree()).Scope.Vars, func(v *syntax.Var) bool { return v.Name == "eval" })
	if t.Evaluates && omitted.Uses(variableNames) { // text can then name a variable
		for _, v := range handle.Func(p.Sat()).Scope.Vars {
			level = append(level, value.Str(v.Name))
		}
	}
	const deepest, mostPerLevel = 5, 8 * MostOfType
	var lengths []value.Value
	for depth := 0; len(level) > 0 && depth < deepest; depth++ {
		var next []value.Value
		for _, v := range level {
			if !t.add(b, v) {
				continue
			}
			if _, sized := v.Len(); sized {
				lengths = append(lengths, value.Int(tree.Len(v)))
			}
			if depth == 0 {
				t.addOutermost(v)
			}
			inner := inside(b, v, omitted)
			if len(next) < mostPerLevel {
				next = append(next, tree.First(inner, MostOfType)...)
			}
		}
		level = next
	}
	for _, n := range lengths {
		t.add(b, n)
	}
	for _, n := range t.values[eval.Int] {
		const largestExact = 1 << 53
		if f := n.Approximate(); math.Abs(f) < largestExact && p.Type != eval.Int {
			t.add(b, value.Float(f))
		}
	}
	slices.Sort(t.Sizes)
	t.readTexts(b)
	return t
}

func (t *Table) add(b *tree.Builder, v value.Value) bool {
	key := value.Fingerprint(v)
	b.Charge(tree.StepsToHash + tree.Size(v))
	if t.seen[key] {
		return false
	}
	t.seen[key] = true
	if of := eval.TypeOf(eval.Value(v)); of != nil && len(t.values[of]) < MostOfType && !tree.Unfit(v) {
		t.values[of] = append(t.values[of], v)
	}
	return true
}

// Magnitude returns the length of a container, or a small int itself, or else 0.
func Magnitude(v value.Value) int {
	if v.IsSmall() {
		return int(v.Small())
	}
	return tree.Len(v)
}

func (t *Table) addOutermost(v value.Value) {
	const largestSize, mostContainers = 1 << 17, 32
	if n := Magnitude(v); n > 0 && n <= largestSize && !slices.Contains(t.Sizes, n) {
		t.Sizes = append(t.Sizes, n)
	}
	if tree.Len(v) > 1 && len(t.Containers) < mostContainers {
		t.Containers = append(t.Containers, v)
	}
}

// inside returns the values one level into v: items, or the words of a string.
func inside(b *tree.Builder, v value.Value, omitted ablation.Omissions) (inner []value.Value) {
	switch v.Kind() {
	case value.StrKind:
		for word := range strings.FieldsSeq(v.Str()) {
			if omitted.Uses(wordsOfTexts) {
				inner = append(inner, v.Like(word))
			}
		}
		const longestNumeral = 10
		text := v.Str()
		for width := 1; width <= min(len(text), longestNumeral) && omitted.Uses(endNumerals); width++ {
			for _, end := range [...]string{text[:width], text[len(text)-width:]} {
				if n := tree.ParseInt(end, tree.Decimal); n.OK() {
					inner = append(inner, n)
				}
			}
		}
		return inner
	case value.RangeKind:
		return []value.Value{v.Range().Start, v.Range().Stop}
	case value.DictKind:
		return slices.Collect(v.Parts())
	}
	return b.Parts(v)
}

// readTexts finds the alphabet, the separators and the markers.
func (t *Table) readTexts(b *tree.Builder) {
	const mostLetters, mostSeparators, longestSymbol = 256, 6, 2
	const alphanumeric = tree.Lowercase + tree.Uppercase + tree.Digits
	t.Separators, t.Markers = []string{" "}, alphanumeric
	letters := map[string]bool{}
	for _, text := range t.values[eval.Str] {
		for _, letter := range b.Parts(text) {
			if !letters[letter.Str()] && len(letters) < mostLetters {
				letters[letter.Str()] = true
				t.Alphabet = append(t.Alphabet, letter)
			}
		}
		symbol := text.Str()
		if symbol == "" || symbol == " " || len(symbol) > longestSymbol {
			continue
		}
		if len(t.Separators) < mostSeparators && !strings.ContainsAny(symbol, alphanumeric) {
			t.Separators = append(t.Separators, symbol)
		}
		if len(t.Markers) > len(tree.Lowercase) {
			t.Markers = strings.Replace(t.Markers, symbol[:1], "", 1)
		}
	}
}

// LargestSize returns the last of Sizes, or a modest length if that is more.
func (t *Table) LargestSize() int {
	const modest = 16
	if len(t.Sizes) == 0 {
		return modest
	}
	return max(t.Sizes[len(t.Sizes)-1], modest)
}

// Of returns the values of a type.
func (t *Table) Of(of *eval.Type) []value.Value { return t.values[of] }

// Package sample makes values from scratch, with a leaning to what the puzzle
// mentions: random ones, small domains to scan, and fillers for a container that must grow.
package sample

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/constants"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	fromPool     = ablation.Register("sample", "enumerated values")
	fromDivisors = ablation.Register("sample", "divisors")
	recombining  = ablation.Register("sample", "recombined siblings")
)

// A Sampler serves one strategy on one puzzle.
type Sampler struct {
	*tree.Builder
	ablation.Omissions
	Task      *search.Task
	Rand      random.Source
	Constants *constants.Table
	// IntsBelow, if positive, keeps most random ints below it.
	IntsBelow int

	markersMade int
}

// New returns a Sampler for a task. The strategies of one search share their constants.
func New(task *search.Task) *Sampler {
	s := &Sampler{Builder: tree.NewBuilder(task.Memory), Omissions: ablation.From(task.Context()), Task: task, Rand: random.Source{Rand: task.Rand}}
	s.Constants = search.Shared(task.Pool, func() *constants.Table { return constants.New(task.Puzzle, s.Builder, s.Omissions) })
	return s
}

// LargestPart is the size of the largest value of the pool that is worth building on.
const LargestPart = 1000

// Value returns a random value of a type.
func (s *Sampler) Value(t *eval.Type) value.Value {
	const longest, mostDigits = 12, 8
	r, known, enumerated := s.Rand, s.Constants.Of(t), s.Task.Pool.Values(t)
	switch {
	case t == eval.Int && s.IntsBelow > 0 && !r.Rarely():
		return value.Int(r.IntN(s.IntsBelow))
	case len(known) > 0 && r.Sometimes():
		if r.Coin() {
			return random.PickEarly(r, known)
		}
		return random.Pick(r, known)
	case len(enumerated) > 0 && r.Rarely() && s.Uses(fromPool):
		if v := value.Value(random.PickEarly(r, enumerated)); tree.Size(v) < LargestPart {
			return v
		}
	}
	switch {
	case t == eval.Int && r.Rarely() && r.Sometimes() && s.CanFactor():
		return random.Pick(r, s.Constants.Divisors(s.Builder))
	case t == eval.Int:
		return value.Int(s.smallInt())
	case t == eval.Float && r.Sometimes():
		return value.Float(float64(s.smallInt()) / float64(1+r.LogUniform(tree.Decimal)))
	case t == eval.Float:
		return value.Float(r.NormFloat64() * math.Pow10(r.LogUniform(mostDigits)))
	case t == eval.Bool:
		return value.Bool(r.Coin())
	case t == eval.Str && len(known) > 0 && r.Sometimes():
		return s.Substring(random.Pick(r, known), s.Size(longest))
	case !tree.Growable(t):
		return s.OfLength(t, len(t.Elems))
	}
	return s.OfLength(t, s.Size(longest))
}

// CanFactor reports whether the puzzle has proved hard enough to be worth factoring its constants.
func (s *Sampler) CanFactor() bool {
	const stepsFirst = 500_000
	return s.Task.Spent() > stepsFirst && s.Uses(fromDivisors)
}

// OfLength returns a random container or string with the given number of parts.
func (s *Sampler) OfLength(t *eval.Type, size int) value.Value {
	parts := make([]value.Value, size)
	for i := range parts {
		parts[i] = s.Part(t, parts[:i], i)
	}
	return s.Build(t, parts)
}

func (s *Sampler) smallInt() int {
	const tiny, doublings, mostNegative, largest = 4, 3, 32, 1 << 12
	switch r := s.Rand; {
	case len(s.Constants.Sizes) > 0 && r.Sometimes():
		return r.IntN(random.Pick(r, s.Constants.Sizes) + 1)
	case r.Often():
		return r.IntN(tiny << r.IntN(doublings))
	case r.Sometimes():
		return -1 - r.LogUniform(mostNegative)
	}
	return s.Rand.LogUniform(largest)
}

// Size returns a length up to most that is small or that the puzzle mentions.
func (s *Sampler) Size(most int) int {
	const tiny = 3
	if len(s.Constants.Sizes) > 0 && s.Rand.Sometimes() {
		if n := random.Pick(s.Rand, s.Constants.Sizes); n <= most {
			return n
		}
	}
	return min(s.Rand.IntN(tiny)+s.Rand.LogUniform(most+1), most)
}

// Substring returns a random run of at most size characters of a string.
func (s *Sampler) Substring(text value.Value, size int) value.Value {
	size = min(size, tree.Len(text))
	from := s.Rand.IntN(tree.Len(text) - size + 1)
	return s.Math.Substr(text, from, from+size)
}

// Printable lists the characters worth trying, the likeliest first.
const Printable = tree.Lowercase + tree.Digits + " " + tree.Uppercase + "()+-*/.,_!?[]{}<>=:;'\"#$%&@\\^`|~\n\t"

// Char returns a random character.
func (s *Sampler) Char() value.Value {
	r := s.Rand
	if len(s.Constants.Alphabet) > 0 && r.Often() {
		if text := random.Pick(r, s.Constants.Of(eval.Str)); text.Truth() && r.Often() {
			return s.Substring(text, 1)
		}
		return random.Pick(r, s.Constants.Alphabet)
	}
	switch {
	case r.Sometimes():
		return tree.Letter(tree.Digits, r.IntN(len(tree.Digits)))
	case r.Coin():
		return tree.Letter(Printable, r.LogUniform(len(Printable)))
	}
	return tree.Letter(Printable, r.IntN(len(Printable)))
}

// Part returns a random part i for a container of type t, often one like its siblings.
func (s *Sampler) Part(t *eval.Type, siblings []value.Value, i int) value.Value {
	r, partType := s.Rand, tree.PartType(t, i)
	switch {
	case t == eval.Str && (len(siblings) == 0 || r.Often()):
		return s.Char()
	case len(siblings) == 0 || !tree.Growable(t) || t != eval.Str && r.Coin():
		return s.Value(partType)
	}
	sibling := random.Pick(r, siblings)
	switch {
	case tree.IsContainer(partType) && r.Often() && s.Uses(recombining):
		return s.recombine(partType, sibling, random.Pick(r, siblings))
	case sibling.IsSmall() && r.Often():
		return value.Int(r.IntN(len(siblings) + 2)) // an index into the container, once it has grown
	}
	return sibling
}

// recombine returns a container with the shape of one, and parts that are those of another or like them.
func (s *Sampler) recombine(t *eval.Type, one, another value.Value) value.Value {
	parts, others := slices.Clone(s.Parts(one)), s.Parts(another)
	for i := range parts {
		if i < len(others) && s.Rand.Coin() {
			parts[i] = others[i]
		} else if tree.Growable(t) {
			parts[i] = s.Part(t, others, i)
		}
	}
	return s.Build(t, parts)
}

// Package tree treats an answer as a tree: it takes containers apart, puts them
// together, and replaces one node. To it a string is a sequence of characters, a
// set one of members, and a dict one of pairs.
//
// Every value that it makes is on the heap and frozen for good. Fail stands for
// a value that could not be made, and passes through.
package tree

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// The steps that a strategy is charged for its own work on values.
const (
	StepsToCopy     = 2   // one part
	StepsToAllocate = 20  // a container, a string or a node
	StepsToHash     = 25  // a small value, and look it up
	StepsToFormat   = 100 // a number as text, or back
)

// MostWords is the size past which an int is left alone, since every check of it would be slow.
const MostWords = 512

// A Builder makes values, and counts the work.
type Builder struct {
	// Math does Python's operations on the heap, with no limits.
	Math *value.Thread
	// MostParts bounds the length of what is built.
	MostParts int
	work      int64
}

// NewBuilder returns a Builder for a strategy that may hold the given bytes.
func NewBuilder(memory int64) *Builder {
	const longest, bytesPerPart = 1 << 19, 128 // several copies are alive at a time
	return &Builder{Math: value.NewLasting(), MostParts: int(min(memory/bytesPerPart, longest))}
}

// Charge counts steps of work.
func (b *Builder) Charge(steps int) { b.work += int64(steps) }

// Work returns the steps counted since the last Settle.
func (b *Builder) Work() int64 { return b.work + b.Math.Steps() }

// Settle returns Work, and starts to count afresh.
func (b *Builder) Settle() int64 {
	work := b.Work()
	b.work = 0
	b.Math.Reset(value.Unlimited)
	return work
}

// Parts returns the parts of v, which must not be changed. It is nil for a number, and for a huge range.
func (b *Builder) Parts(v value.Value) []value.Value {
	if items, ok := v.Items(); ok {
		return items
	}
	size, sized := v.Len()
	if !sized || size > b.MostParts {
		return nil
	}
	parts := make([]value.Value, 0, size)
	if v.Is(value.DictKind) {
		for key, item := range v.Dict().All() {
			parts = append(parts, Pair(key, item))
		}
		b.Charge(StepsToAllocate * size)
		return parts
	}
	it := b.Math.Iterate(v)
	for part := it.Next(b.Math); part.OK(); part = it.Next(b.Math) {
		parts = append(parts, part)
	}
	return parts
}

// Pair returns a tuple of two, which is a part of a dict.
func Pair(key, item value.Value) value.Value { return value.Tuple([]value.Value{key, item}) }

// Keys is Parts, except that a dict gives only its keys. The caller may change the slice.
func (b *Builder) Keys(v value.Value) []value.Value {
	keys := slices.Clone(b.Parts(v))
	for i := 0; v.Is(value.DictKind) && i < len(keys); i++ {
		keys[i] = keys[i].Tuple()[0]
	}
	b.Charge(StepsToCopy * len(keys))
	return keys
}

// Build returns a value of type t that takes over parts, or Fail if there are too many or one is Unfit.
func (b *Builder) Build(t *eval.Type, parts []value.Value) value.Value {
	b.Charge(StepsToAllocate + StepsToCopy*len(parts))
	if len(parts) > b.MostParts || slices.ContainsFunc(parts, Unfit) {
		return value.Fail
	}
	var built value.Value
	switch t.Kind {
	case eval.ListKind:
		return value.KeptList(parts)
	case eval.TupleKind:
		return value.Tuple(parts)
	case eval.StrKind:
		return b.Join(parts, "")
	case eval.SetKind:
		built = b.Math.SetOf(value.Tuple(parts)).Value()
	case eval.DictKind:
		d := b.Math.NewDict()
		if d.Update(b.Math, value.Tuple(parts)) {
			built = d.Value()
		}
	}
	b.Math.Clear() // a type such as Set[List[int]] has no values
	b.Math.Freeze(built, value.Kept)
	return built
}

// Unfit reports whether v is Fail, or NaN, which no literal can write.
func Unfit(v value.Value) bool { return !v.OK() || v.IsFloat() && math.IsNaN(v.Float()) }

// Zero returns the simplest value of a type.
func (b *Builder) Zero(t *eval.Type) value.Value {
	switch t.Kind {
	case eval.IntKind:
		return value.Int(0)
	case eval.FloatKind:
		return value.Float(0)
	case eval.BoolKind:
		return value.False
	}
	var parts []value.Value
	if !Growable(t) {
		for _, elem := range t.Elems {
			parts = append(parts, b.Zero(elem))
		}
	}
	return b.Build(t, parts)
}

// Join joins strings.
func (b *Builder) Join(texts []value.Value, separator string) value.Value {
	var joined strings.Builder
	joined.Grow(len(texts))
	for i, text := range texts {
		if i > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(text.Str())
		if b.tooLong(joined.Len()) {
			return value.Fail
		}
	}
	return b.Text(joined.String())
}

// Text returns a string, or Fail if it is too long.
func (b *Builder) Text(s string) value.Value {
	b.Charge(StepsToAllocate + len(s))
	if b.tooLong(len(s)) {
		return value.Fail
	}
	return value.Str(s)
}

func (b *Builder) tooLong(bytes int) bool { return bytes > utf8.UTFMax*b.MostParts }

package tree

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// IsNumber reports whether t is int or float.
func IsNumber(t *eval.Type) bool { return t == eval.Int || t == eval.Float }

// IsContainer reports whether t is a list, a set, a tuple or a dict.
func IsContainer(t *eval.Type) bool { return t.Kind >= eval.ListKind }

// HasParts reports whether t is a container or a string.
func HasParts(t *eval.Type) bool { return IsContainer(t) || t == eval.Str }

// Growable reports whether values of a type can have any number of parts.
func Growable(t *eval.Type) bool { return HasParts(t) && (t.Kind != eval.TupleKind || t.Variadic) }

// Keyed reports whether t is a set or a dict, whose parts cannot repeat.
func Keyed(t *eval.Type) bool { return t.Kind == eval.SetKind || t.Kind == eval.DictKind }

// Contains reports whether t is leaf, or holds it at any depth.
func Contains(t, leaf *eval.Type) bool {
	return t == leaf || slices.ContainsFunc(t.Elems, func(elem *eval.Type) bool { return Contains(elem, leaf) })
}

// PartType returns the type of part i of a value of type t.
func PartType(t *eval.Type, i int) *eval.Type {
	switch t.Kind {
	case eval.StrKind:
		return t
	case eval.DictKind:
		return eval.TupleOf(t.Elems...)
	}
	return t.Item(i)
}

// IsCollection reports whether v holds other values. A string does not.
func IsCollection(v value.Value) bool {
	return v.Kind() >= value.TupleKind && v.Kind() <= value.RangeKind
}

// IsSequence reports whether v has parts in a fixed order.
func IsSequence(v value.Value) bool {
	return v.Is(value.StrKind) || v.Is(value.ListKind) || v.Is(value.TupleKind) || v.Is(value.RangeKind)
}

// Len returns the number of parts of v, which is 0 for a number.
func Len(v value.Value) int {
	n, _ := v.Len()
	return n
}

// Size returns about how many nodes, characters and words of big ints v has. It is asked for each
// proposal, so unlike value.Weights.Size it looks only at the ends of a list.
func Size(v value.Value) int {
	if v.Is(value.BigIntKind) {
		return len(v.Big().Bits())
	}
	if items, _ := v.Items(); len(items) > 0 {
		return 1 + len(items)*(Size(items[0])+Size(items[len(items)-1]))/2
	} else if v.Is(value.RangeKind) {
		return 1
	}
	return 1 + Len(v)
}

// First returns the first few items, or all if there are fewer.
func First[T any](items []T, few int) []T { return items[:min(len(items), few)] }

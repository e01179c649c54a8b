package value

import (
	"iter"
	"math"
)

// Parts yields the items of a list, a tuple or a set, or each key of a dict and then its value.
func (v Value) Parts() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		items, _ := v.Items()
		for _, item := range items {
			if !yield(item) {
				return
			}
		}
		if v.IsSet() {
			v.Set().All()(yield)
		} else if v.Is(DictKind) {
			v.Dict().All()(func(key, item Value) bool { return yield(key) && yield(item) })
		}
	}
}

// Weights say what each kind of part adds to the size of a value.
type Weights struct {
	// Sequence is for a list or a tuple.
	Sequence, Set, Dict ContainerWeight
	// Leaf weighs what is no container. It may return TooLarge.
	Leaf func(Value) int
	// FreeInts says that an int within int64 weighs nothing, which saves calls of Leaf.
	FreeInts bool
	// Deepest, if it is not 0, is how many containers may lie around a part.
	Deepest int
}

// A ContainerWeight is what a container weighs apart from its parts: Base, and Each for each item or entry.
type ContainerWeight struct {
	Base, Each int
	Least      int // if that is more
}

func (c ContainerWeight) of(length int) int { return max(c.Base+c.Each*length, c.Least) }

// TooLarge is past every limit. It is the weight of a value that is of no use, whatever its size.
const TooLarge = math.MaxInt32 / 2

// Size returns the weight of v and all its parts. It stops as soon as it knows that this is more
// than limit, and returns limit+1. A subclass of dict, such as a Counter, is TooLarge.
func (w *Weights) Size(v Value, limit int) int {
	if v.Kind() < TupleKind {
		return min(w.Leaf(v), limit+1)
	}
	return min(w.size(v, limit, 0), limit+1)
}

func (w *Weights) size(v Value, limit, depth int) (size int) {
	if depth > w.Deepest && w.Deepest > 0 {
		return TooLarge
	}
	switch v.Kind() {
	case ListKind, TupleKind:
		items, _ := v.Items()
		size = w.Sequence.of(len(items))
		for i := 0; i < len(items) && size <= limit; i++ {
			if !items[i].IsSmall() || !w.FreeInts {
				size += w.size(items[i], limit-size, depth+1)
			}
		}
		return min(size, TooLarge)
	case SetKind, FrozenSetKind:
		return w.addParts(w.Set.of(v.Set().Len()), v, limit, depth)
	case DictKind:
		if v.Type() != DictType {
			return TooLarge
		}
		return w.addParts(w.Dict.of(v.Dict().Len()), v, limit, depth)
	}
	return w.Leaf(v)
}

func (w *Weights) addParts(size int, container Value, limit, depth int) int {
	for part := range container.Parts() {
		if size > limit {
			break
		}
		if !part.IsSmall() || !w.FreeInts {
			size += w.size(part, limit-size, depth+1)
		}
	}
	return min(size, TooLarge)
}

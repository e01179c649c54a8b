package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Builder takes containers apart and puts them together. To it a string is a
// sequence of characters, a set one of members, and a dict one of pairs.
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

// IsSequence reports whether values of a type have parts.
func IsSequence(t *eval.Type) bool { return t.Kind >= eval.ListKind || t == eval.Str }

// Growable reports whether values of a type can have any number of parts.
func Growable(t *eval.Type) bool { return IsSequence(t) && (t.Kind != eval.TupleKind || t.Variadic) }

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

// Len returns the number of parts of v, which is 0 for a number.
func Len(v Value) int {
	n, _ := v.Len()
	return n
}

// Size estimates the number of leaves in v from its first and last parts.
func Size(v Value) int {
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

// Parts returns the parts of v, which must not be changed. It is nil for a number, and for a huge range.
func (b *Builder) Parts(v Value) []Value {
	if items, ok := v.Items(); ok {
		return items
	}
	size, sized := v.Len()
	if !sized || size > b.MostParts {
		return nil
	}
	parts := make([]Value, 0, size)
	if v.Is(value.DictKind) {
		for key, item := range v.Dict().All() {
			parts = append(parts, value.Tuple([]Value{key, item}))
		}
		b.work += 20 * int64(size)
		return parts
	}
	it := b.Math.Iterate(v)
	for part := it.Next(b.Math); part.OK(); part = it.Next(b.Math) {
		parts = append(parts, part)
	}
	return parts
}

// Keys is Parts, except that a dict gives only its keys. The caller may change the slice.
func (b *Builder) Keys(v Value) []Value {
	keys := slices.Clone(b.Parts(v))
	for i := 0; v.Is(value.DictKind) && i < len(keys); i++ {
		keys[i] = keys[i].Tuple()[0]
	}
	b.work += 4 * int64(len(keys))
	return keys
}

// Build returns a value of type t that takes over parts, or Fail if there are too many or one is unfit.
func (b *Builder) Build(t *eval.Type, parts []Value) Value {
	b.work += 20 + 2*int64(len(parts))
	if len(parts) > b.MostParts || slices.ContainsFunc(parts, unfit) {
		return value.Fail
	}
	var built Value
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
		if d := b.Math.NewDict(); d.Update(b.Math, value.Tuple(parts)) {
			built = d.Value()
		}
	}
	b.Math.Clear() // a type such as Set[List[int]] has no values
	b.Math.Freeze(built, value.Kept)
	return built
}

// unfit reports whether v is Fail, or NaN, which no literal can write.
func unfit(v Value) bool { return !v.OK() || v.IsFloat() && math.IsNaN(v.Float()) }

// Join joins strings.
func (b *Builder) Join(texts []Value, separator string) Value {
	var joined strings.Builder
	joined.Grow(len(texts))
	for i, text := range texts {
		if i > 0 {
			joined.WriteString(separator)
		}
		if joined.WriteString(text.Str()); joined.Len() > 4*b.MostParts {
			return value.Fail
		}
	}
	return b.Text(joined.String())
}

// Text returns a string, or Fail if it is too long.
func (b *Builder) Text(s string) Value {
	if b.work += 10 + int64(len(s)); len(s) > 4*b.MostParts {
		return value.Fail
	}
	return value.Str(s)
}

// Split returns the pieces of a string between separators.
func Split(text Value, separator string) (pieces []Value) {
	for piece := range strings.SplitSeq(text.Str(), separator) {
		pieces = append(pieces, text.Like(piece))
	}
	return pieces
}

// Zero returns the simplest value of a type.
func (b *Builder) Zero(t *eval.Type) Value {
	switch t.Kind {
	case eval.IntKind:
		return value.Int(0)
	case eval.FloatKind:
		return value.Float(0)
	case eval.BoolKind:
		return value.False
	}
	var parts []Value
	if !Growable(t) {
		for _, elem := range t.Elems {
			parts = append(parts, b.Zero(elem))
		}
	}
	return b.Build(t, parts)
}

// A Node is a place in an answer, with what is there.
type Node struct {
	Value  Value
	Type   *eval.Type
	Parent *Node
	Index  int // among the parent's parts
}

// IsChar reports whether the node is one character of a string.
func (n *Node) IsChar() bool { return n.Parent != nil && n.Parent.Type == eval.Str }

// HasParts reports whether the node is a container or a whole string.
func (n *Node) HasParts() bool { return IsSequence(n.Type) && !n.IsChar() }

// Growable reports whether parts can be added to the node.
func (n *Node) Growable() bool { return Growable(n.Type) && !n.IsChar() }

// Child returns the node of part i.
func (b *Builder) Child(n *Node, i int) Node {
	child := Node{Type: PartType(n.Type, i), Parent: n, Index: i}
	if n.Type == eval.Str {
		child.Value = b.Math.Substr(n.Value, i, i+1)
	} else {
		child.Value = b.Parts(n.Value)[i]
	}
	return child
}

// With returns the whole answer with v in the node's place. It passes Fail on.
func (b *Builder) With(n *Node, v Value) Value {
	for ; n.Parent != nil && v.OK(); n = n.Parent {
		if text := n.Parent.Value; n.IsChar() {
			v = b.Text(text.Str()[:b.Math.Offset(text, n.Index)] + v.Str() + text.Str()[b.Math.Offset(text, n.Index+1):])
			continue
		}
		parts := slices.Clone(b.Parts(n.Parent.Value))
		parts[n.Index] = v
		v = b.Build(n.Parent.Type, parts)
	}
	return v
}

// WithParts returns the whole answer with new parts in the node.
func (b *Builder) WithParts(n *Node, parts []Value) Value { return b.With(n, b.Build(n.Type, parts)) }

// Walk visits the nodes under n, parents first, until visit returns false. It does not go into strings.
func (b *Builder) Walk(n *Node, visit func(*Node) bool) bool {
	if b.work += 10; !visit(n) {
		return false
	}
	if n.Type.Kind >= eval.ListKind {
		for i, part := range b.Parts(n.Value) {
			if !b.Walk(&Node{part, PartType(n.Type, i), n, i}, visit) {
				return false
			}
		}
	}
	return true
}

// Map returns v with each number, bool and whole string replaced, in the order of Walk.
func (b *Builder) Map(t *eval.Type, v Value, replace func(*eval.Type, Value) Value) Value {
	if t.Kind < eval.ListKind {
		return replace(t, v)
	}
	parts := slices.Clone(b.Parts(v))
	for i, part := range parts {
		parts[i] = b.Map(PartType(t, i), part, replace)
	}
	return b.Build(t, parts)
}

// Leaves returns the parts of v, at any depth, that have the given scalar type. It returns nil for a large v.
func (b *Builder) Leaves(t *eval.Type, v Value, of *eval.Type) (leaves []Value) {
	nodesLeft := 2048
	if !b.Walk(&Node{Value: v, Type: t}, func(n *Node) bool {
		if n.Type == of {
			leaves = append(leaves, n.Value)
		}
		nodesLeft--
		return nodesLeft > 0
	}) {
		return nil
	}
	return leaves
}

// WithLeaves is the inverse of Leaves.
func (b *Builder) WithLeaves(t *eval.Type, v Value, of *eval.Type, leaves []Value) Value {
	return b.Map(t, v, func(leafType *eval.Type, leaf Value) Value {
		if leafType == of {
			leaf, leaves = leaves[0], leaves[1:]
		}
		return leaf
	})
}

// Same reports whether two plain values are equal and of the same types.
func Same(a, b Value) bool {
	if a.Same(b) {
		return true
	}
	return a.Kind() == b.Kind() && a.Kind() > value.IntKind && Len(a) == Len(b) && value.Fingerprint(a) == value.Fingerprint(b)
}

// Sort sorts values of one type.
func (b *Builder) Sort(values []Value) {
	b.work += 30 * int64(len(values))
	slices.SortStableFunc(values, func(x, y Value) int {
		if b.Math.Less(x, y).IsTrue() {
			return -1
		}
		b.Math.Clear()
		return 1
	})
}

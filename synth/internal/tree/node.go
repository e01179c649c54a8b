package tree

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Node is a place in an answer, with what is there.
type Node struct {
	Value  value.Value
	Type   *eval.Type
	Parent *Node
	Index  int // among the parent's parts
}

// IsInt reports whether the node is an int.
func (n *Node) IsInt() bool { return n.Type == eval.Int }

// IsFloat reports whether the node is a float.
func (n *Node) IsFloat() bool { return n.Type == eval.Float }

// IsChar reports whether the node is one character of a string.
func (n *Node) IsChar() bool { return n.Parent != nil && n.Parent.Type == eval.Str }

// IsText reports whether the node is a whole string.
func (n *Node) IsText() bool { return n.Type == eval.Str && !n.IsChar() }

// HasParts reports whether the node is a container or a whole string.
func (n *Node) HasParts() bool { return HasParts(n.Type) && !n.IsChar() }

// Growable reports whether parts can be added to the node.
func (n *Node) Growable() bool { return Growable(n.Type) && !n.IsChar() }

// Ordered reports whether the node is growable, and the order of its parts counts.
func (n *Node) Ordered() bool { return n.Growable() && n.Type.Kind != eval.SetKind }

// HoldsNumbers reports whether the node is growable, and its parts are numbers.
func (n *Node) HoldsNumbers() bool { return n.Growable() && IsNumber(PartType(n.Type, 0)) }

// At reports whether two nodes of one answer are the same place.
func (n *Node) At(other *Node) bool {
	for n != nil && other != nil && n.Index == other.Index {
		n, other = n.Parent, other.Parent
	}
	return n == other
}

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

// With returns the whole answer with v in the node's place.
func (b *Builder) With(n *Node, v value.Value) value.Value {
	for ; n.Parent != nil && v.OK(); n = n.Parent {
		text := n.Parent.Value
		if n.IsChar() {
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
func (b *Builder) WithParts(n *Node, parts []value.Value) value.Value {
	return b.With(n, b.Build(n.Type, parts))
}

// Walk visits the nodes under n, parents first, until visit returns false. It does not go into strings.
func (b *Builder) Walk(n *Node, visit func(*Node) bool) bool {
	b.Charge(StepsToAllocate)
	if !visit(n) {
		return false
	}
	if IsContainer(n.Type) {
		for i, part := range b.Parts(n.Value) {
			if !b.Walk(&Node{part, PartType(n.Type, i), n, i}, visit) {
				return false
			}
		}
	}
	return true
}

// Map returns v with each number, bool and whole string replaced, in the order of Walk.
func (b *Builder) Map(t *eval.Type, v value.Value, replace func(*eval.Type, value.Value) value.Value) value.Value {
	if !IsContainer(t) {
		return replace(t, v)
	}
	parts := slices.Clone(b.Parts(v))
	for i, part := range parts {
		parts[i] = b.Map(PartType(t, i), part, replace)
	}
	return b.Build(t, parts)
}

// Leaves returns the parts of v, at any depth, that have the scalar type of. It returns nil if there are more than most.
func (b *Builder) Leaves(t *eval.Type, v value.Value, of *eval.Type, most int) (leaves []value.Value) {
	const nodesPerLeaf = 4 // gives up soon on a value that is mostly something else
	nodesLeft := nodesPerLeaf * most
	whole := b.Walk(&Node{Value: v, Type: t}, func(n *Node) bool {
		if n.Type == of {
			leaves = append(leaves, n.Value)
		}
		nodesLeft--
		return nodesLeft > 0 && len(leaves) <= most
	})
	if !whole {
		return nil
	}
	return leaves
}

// WithLeaves is the inverse of Leaves.
func (b *Builder) WithLeaves(t *eval.Type, v value.Value, of *eval.Type, leaves []value.Value) value.Value {
	if t.Kind == eval.ListKind && t.Elems[0] == of {
		return b.Build(t, slices.Clone(leaves))
	}
	return b.Map(t, v, func(leafType *eval.Type, leaf value.Value) value.Value {
		if leafType == of {
			leaf, leaves = leaves[0], leaves[1:]
		}
		return leaf
	})
}

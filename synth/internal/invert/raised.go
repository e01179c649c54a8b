package invert

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	reshaping         = register("reshape")
	reshapingSiblings = register("reshape siblings")
	mendingArgument   = register("mend an argument")
	guessingAtRaise   = register("grow, or try 1 and 0")
)

// raised learns shapes and domains from an operation that raised.
func (f *fixer) raised() {
	left, right := f.Left, f.Right
	switch {
	case f.Need == eval.Unpacking && right.IsSmall():
		f.reshape(left, int(right.Small()))
	case f.Need == eval.Indexing && left.Is(value.DictKind) && right.OK():
		f.admit(right, left)
	case f.Need == eval.Indexing && right.IsSmall():
		tooLong := int64(f.MostParts) + 1
		index := int(max(min(right.Small(), tooLong), -tooLong))
		f.reshape(left, max(index+1, -index))
	case f.Need == eval.Calling && left.OK() && f.tries(mendingArgument):
		f.mendArgument(left, right)
	}
	if f.tries(guessingAtRaise) {
		for _, n := range f.Containers() {
			f.resize(n, tree.Len(n.Value)+1)
		}
		for _, n := range f.Scalars() {
			f.put(n, value.Int(1))
			f.put(n, value.Int(0))
		}
	}
}

// mendArgument deals with the usual reasons for which a builtin raises: an item
// is not there, a number is out of its domain, a sequence is empty, or a string is no numeral.
func (f *fixer) mendArgument(first, second value.Value) {
	if second.OK() && !second.Same(first) {
		f.admit(second, first)
	}
	for _, n := range f.Holding(first) {
		f.put(n, value.Int(1))
		f.resize(n, tree.Len(n.Value)+1)
	}
	if first.Is(value.StrKind) {
		f.equate(first, value.ASCII("1"), 0)
	}
	f.change(first)
}

// resize offers a node at a size: cut at either end, or filled in each way.
func (f *fixer) resize(n *tree.Node, size int) {
	if !n.Growable() || size < 0 {
		return
	}
	parts := f.Parts(n.Value)
	if size <= len(parts) {
		f.putParts(n, parts[:size])
		f.putParts(n, parts[len(parts)-size:])
		return
	}
	for _, filler := range sample.Fillers {
		if !f.stopped {
			f.putParts(n, f.sample.Resize(n.Type, parts, size, filler))
		}
	}
}

// reshape makes a sequence, which is or comes from a part of the answer, have a given size.
func (f *fixer) reshape(sequence value.Value, size int) {
	if !f.tries(reshaping) {
		return
	}
	places := f.Holding(sequence)
	for _, n := range places {
		f.reshapeSiblings(n, size)
		f.resize(n, size)
	}
	if len(places) > 0 {
		return
	}
	more := size - tree.Len(sequence)
	for _, n := range f.Containers() {
		f.resize(n, tree.Len(n.Value)+more)
	}
}

// reshapeSiblings resizes a node and all beside it, since they are likely as wrong.
func (f *fixer) reshapeSiblings(n *tree.Node, size int) {
	if n.Parent == nil || !n.Growable() || !n.Parent.Growable() || !f.tries(reshapingSiblings) {
		return
	}
	siblings := slices.Clone(f.Parts(n.Parent.Value))
	if len(siblings) < 2 || size*len(siblings) > f.MostParts {
		return
	}
	for i, sibling := range siblings {
		siblings[i] = f.Build(n.Type, f.sample.Resize(n.Type, f.Parts(sibling), size, sample.Counting))
	}
	f.putParts(n.Parent, siblings)
}

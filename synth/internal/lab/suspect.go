package lab

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/search"
)

// A Case is an answer and one condition that it failed. It guesses which nodes
// reached the condition from the indices that the run read, the round of the loop
// that it was in, and the values in the operands.
type Case struct {
	*Lab
	Miss
	Root *Node

	hints    []int
	suspects []*Node
}

// Open starts a Case.
func (l *Lab) Open(answer Value, m Miss) *Case {
	c := &Case{Lab: l, Miss: m, Root: &Node{Value: answer, Type: l.Type}}
	c.hints = []int{m.Reads[0], m.Round, m.Visit, m.Reads[1], -1, m.Round - 1, m.Round + 1}
	if at := l.firstDifference(m.Left, m.Right); at >= 0 && m.Need == eval.Equal {
		c.hints = append([]int{at}, c.hints...)
	}
	return c
}

// Advanced reports whether another run has met the need, or a further part of it.
func (c *Case) Advanced(feedback *eval.Feedback) bool {
	again, met := c.Again(feedback)
	switch {
	case again == nil:
		return met || c.Site.ID == 0 // the run itself raised, and now gets further
	case c.Need.Raised():
		return !again.Need.Raised() || again.Need != c.Need
	case c.Need != eval.Equal || again.Need != eval.Equal || !search.Plain(again.Left) || !search.Plain(again.Right):
		return false
	case Len(c.Left) != Len(c.Right) && Len(again.Left) == Len(again.Right):
		return true
	}
	return c.firstDifference(again.Left, again.Right) > c.firstDifference(c.Left, c.Right)
}

// firstDifference returns where two sequences first differ, or -1 if they are not both sequences.
func (l *Lab) firstDifference(a, b Value) int {
	if !ordered(a) || !ordered(b) {
		return -1
	}
	return l.commonPrefix(l.Parts(a), l.Parts(b))
}

func ordered(v Value) bool {
	return v.Is(value.StrKind) || v.Is(value.ListKind) || v.Is(value.TupleKind) || v.Is(value.RangeKind)
}

func (l *Lab) equal(a, b Value) bool {
	return a.Same(b) || a.OK() && b.OK() && (a.IsReal() && b.IsReal() && l.Math.Equal(a, b) || Same(a, b))
}

func (l *Lab) commonPrefix(a, b []Value) (n int) {
	for n < len(a) && n < len(b) && l.equal(a[n], b[n]) {
		n++
	}
	l.work += 2 * int64(n)
	return n
}

func (l *Lab) commonSuffix(a, b []Value) (n int) {
	for n < len(a) && n < len(b) && l.equal(a[len(a)-1-n], b[len(b)-1-n]) {
		n++
	}
	l.work += 2 * int64(n)
	return n
}

const mostSuspects = 32

// Suspects returns the likeliest nodes, with each container before its parts.
func (c *Case) Suspects() []*Node {
	if c.suspects == nil {
		c.suspect(c.Root, mostSuspects)
	}
	return c.suspects
}

func (c *Case) suspect(n *Node, room int) {
	const fewEnoughForAll = 8
	c.suspects = append(c.suspects, n)
	size := Len(n.Value)
	if !n.HasParts() || size == 0 || room <= 1 {
		return
	}
	hints := c.hints
	if n.Type.Kind >= eval.ListKind && IsSequence(PartType(n.Type, 0)) && c.Reads[1] != 0 {
		hints = append([]int{c.Round, c.Reads[1]}, hints...)
	}
	var places []int
	add := func(i int) {
		if i < 0 {
			i += size
		}
		if i >= 0 && i < size && !slices.Contains(places, i) {
			places = append(places, i)
		}
	}
	for _, i := range hints {
		add(i)
	}
	for i := range min(size, fewEnoughForAll) {
		if size > fewEnoughForAll {
			add(c.Rand.IntN(size))
			break
		}
		add(i)
	}
	c.work += 40 * int64(len(places))
	for _, i := range places {
		child := c.Child(n, i)
		c.suspect(&child, max(room/len(places), min(room-1, 2)))
	}
}

// find returns up to most nodes that satisfy wanted: suspects first, then others.
func (c *Case) find(most int, wanted func(*Node) bool) (found []*Node) {
	const furthest = 4096
	visited := 0
	consider := func(n *Node) bool {
		if visited++; wanted(n) && !slices.ContainsFunc(found, n.is) {
			found = append(found, n)
		}
		return len(found) < most && visited < furthest
	}
	for _, n := range c.Suspects() {
		if !consider(n) {
			return found
		}
	}
	if len(found) == 0 || Size(c.Root.Value) < 256 {
		c.Walk(c.Root, consider)
	}
	return found
}

// is reports whether two nodes of one answer are the same place.
func (n *Node) is(other *Node) bool {
	for n != nil && other != nil && n.Index == other.Index {
		n, other = n.Parent, other.Parent
	}
	return n == other
}

// holding returns nodes whose value is v.
func (c *Case) holding(v Value) []*Node {
	return c.find(4, func(n *Node) bool { return c.equal(n.Value, v) })
}

// containers returns the likeliest nodes that can grow.
func (c *Case) containers(most int) (found []*Node) {
	for _, n := range c.Suspects() {
		if n.Growable() && len(found) < most {
			found = append(found, n)
		}
	}
	return found
}

// leaves returns the likeliest numbers, bools and characters.
func (c *Case) leaves(most int) (found []*Node) {
	for _, n := range c.Suspects() {
		if !n.HasParts() && len(found) < most {
			found = append(found, n)
		}
	}
	return found
}

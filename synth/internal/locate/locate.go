// Package locate guesses which nodes of an answer made it fail a condition. It goes by the
// indices that the run read, the round of the loop that it was in, and the values in the operands.
package locate

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

// A Fault is an answer and one condition that it failed. Unlike feedback, it lasts.
type Fault struct {
	Condition
	Root *tree.Node
	Need eval.Need
	// Left and Right are the operands, or Fail for one that could not be kept.
	Left, Right value.Value
	Round       int

	sample   *sample.Sampler
	reads    [2]int
	suspects []*tree.Node
}

// New returns the Fault for a miss in the present feedback on an answer.
func New(s *sample.Sampler, answer value.Value, m *eval.Miss) Fault {
	f := Fault{
		Condition: ConditionOf(m), Root: &tree.Node{Value: answer, Type: s.Task.Puzzle.Type}, Need: m.Need,
		Left: value.Value(search.Hold(m.Left)), Right: value.Value(search.Hold(m.Right)), Round: m.Round,
		sample: s, reads: m.Reads,
	}
	f.Last = m.Visit == m.Site.Visits()-1
	s.Charge(tree.StepsToAllocate + tree.Size(f.Left) + tree.Size(f.Right))
	return f
}

// Advanced reports whether another run has met the need, or a further part of it.
func (f *Fault) Advanced(feedback *eval.Feedback) bool {
	again, met := f.In(feedback)
	switch {
	case again == nil:
		return met || f.Site.ID == 0 // the run itself raised, and now gets further
	case f.Need.Raised():
		return again.Need != f.Need
	case f.Need != eval.Equal || again.Need != eval.Equal || !search.Plain(again.Left) || !search.Plain(again.Right):
		return false
	}
	left, right := Operands(again)
	if tree.Len(f.Left) != tree.Len(f.Right) && tree.Len(left) == tree.Len(right) {
		return true
	}
	return f.firstDifference(left, right) > f.firstDifference(f.Left, f.Right)
}

// firstDifference returns where two sequences first differ, or -1 if they are not both sequences.
func (f *Fault) firstDifference(a, b value.Value) int {
	if !tree.IsSequence(a) || !tree.IsSequence(b) {
		return -1
	}
	return f.sample.CommonPrefix(a, b)
}

// Suspects returns the likeliest nodes, with each container before its parts.
func (f *Fault) Suspects() []*tree.Node {
	const mostSuspects = 32
	if f.suspects == nil {
		hints := []int{f.reads[0], f.Round, f.Visit, f.reads[1], -1, f.Round - 1, f.Round + 1}
		if f.reads == [2]int{} { // nothing was indexed
			hints[0], hints[1] = hints[1], hints[0]
		}
		if at := f.firstDifference(f.Left, f.Right); at >= 0 && f.Need == eval.Equal {
			hints = slices.Insert(hints, 0, at)
		}
		f.suspect(f.Root, hints, mostSuspects)
	}
	return f.suspects
}

// suspect lists a node and about so many in all from within it. Hints are likely indices.
func (f *Fault) suspect(n *tree.Node, hints []int, most int) {
	const fewEnoughForAll, fewestForAPart = 8, 2
	f.suspects = append(f.suspects, n)
	size := tree.Len(n.Value)
	if !n.HasParts() || size == 0 || most <= 1 {
		return
	}
	var places []int
	add := func(indices ...int) {
		for _, i := range indices {
			if i < 0 {
				i += size
			}
			if i >= 0 && i < size && !slices.Contains(places, i) {
				places = append(places, i)
			}
		}
	}
	if tree.IsContainer(n.Type) && tree.HasParts(tree.PartType(n.Type, 0)) && f.reads[1] != 0 {
		add(f.Round, f.reads[1]) // of two indices in a row, the first is the outer one
	}
	add(hints...)
	if size > fewEnoughForAll {
		add(f.sample.Rand.IntN(size))
	}
	for i := 0; i < size && size <= fewEnoughForAll; i++ {
		add(i)
	}
	f.sample.Charge(2 * tree.StepsToAllocate * len(places))
	for _, i := range places {
		child := f.sample.Child(n, i)
		f.suspect(&child, hints, max(most/len(places), min(most-1, fewestForAPart)))
	}
}

// Few is how many nodes are worth trying one kind of change in.
const Few = 3

// Likeliest returns the first Few suspects that are wanted.
func (f *Fault) Likeliest(wanted func(*tree.Node) bool) (found []*tree.Node) {
	for _, n := range f.Suspects() {
		if len(found) < Few && wanted(n) {
			found = append(found, n)
		}
	}
	return found
}

// Find is Likeliest, but goes on to the other nodes if the answer is small or no suspect is wanted.
func (f *Fault) Find(wanted func(*tree.Node) bool) []*tree.Node {
	const smallAnswer, mostVisited = 256, 4096
	found, visited := f.Likeliest(wanted), 0
	if len(found) == 0 || len(found) < Few && tree.Size(f.Root.Value) < smallAnswer {
		f.sample.Walk(f.Root, func(n *tree.Node) bool {
			if wanted(n) && !slices.ContainsFunc(found, n.At) {
				found = append(found, n)
			}
			visited++
			return len(found) < Few && visited < mostVisited
		})
	}
	return found
}

// Holding returns nodes whose value is v.
func (f *Fault) Holding(v value.Value) []*tree.Node {
	return f.Find(func(n *tree.Node) bool { return f.sample.Equal(n.Value, v) })
}

// Containers returns the likeliest nodes that can grow.
func (f *Fault) Containers() []*tree.Node { return f.Likeliest((*tree.Node).Growable) }

// Scalars returns the likeliest numbers, bools and characters.
func (f *Fault) Scalars() []*tree.Node {
	return f.Likeliest(func(n *tree.Node) bool { return !n.HasParts() })
}

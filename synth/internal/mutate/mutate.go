// Package mutate makes random edits that keep an answer's type. edits.go lists them.
package mutate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A Mutator serves one strategy on one puzzle.
type Mutator struct {
	*tree.Builder
	sample *sample.Sampler
	rand   random.Source
	usable map[*eval.Type][]Edit
	focus  [3]int // positions that edits favour
}

// New returns a Mutator.
func New(sampler *sample.Sampler) *Mutator {
	return &Mutator{Builder: sampler.Builder, sample: sampler, rand: sampler.Rand, usable: map[*eval.Type][]Edit{}}
}

// Edits returns the edits that can apply somewhere in a value of type t.
func (m *Mutator) Edits(t *eval.Type) []Edit {
	usable, known := m.usable[t]
	if !known {
		for _, e := range edits {
			if e.fitsWithin(&tree.Node{Type: t}) && m.sample.Uses(e.part) {
				usable = append(usable, e)
			}
		}
		m.usable[t] = usable
	}
	return usable
}

func (e *Edit) fitsWithin(n *tree.Node) bool {
	if e.fits(n) || !n.HasParts() {
		return e.fits(n)
	}
	kinds := len(n.Type.Elems)
	if n.Growable() {
		kinds = 1
	}
	for i := range kinds {
		if e.fitsWithin(&tree.Node{Type: tree.PartType(n.Type, i), Parent: n}) {
			return true
		}
	}
	return false
}

// Focus makes edits favour the positions that a miss points to.
func (m *Mutator) Focus(miss *eval.Miss) {
	m.focus = [...]int{miss.Reads[0], miss.Reads[1], miss.Round}
}

// position returns a random index below n, which is positive.
func (m *Mutator) position(n int) int {
	if n > len(m.focus)+1 && m.rand.Sometimes() {
		if i := random.Pick(m.rand, m.focus[:]); i > 0 && i < n {
			return i
		}
	}
	return m.rand.IntN(n)
}

// Apply makes an edit somewhere in v, a value of type t. It takes a random path
// down from the root, and any node on it that the edit fits. It may return Fail.
func (m *Mutator) Apply(e *Edit, t *eval.Type, v value.Value) value.Value {
	const deepest, stepsToChoose = 8, 60
	m.Charge(stepsToChoose)
	path := [deepest]tree.Node{{Value: v, Type: t}}
	var chosen *tree.Node
	for depth, fitting := 0, 0; ; depth++ {
		n := &path[depth]
		if e.fits(n) {
			fitting++
			if m.rand.IntN(fitting) == 0 {
				chosen = n
			}
		}
		if depth+1 == deepest || !n.HasParts() || tree.Len(n.Value) == 0 {
			break
		}
		path[depth+1] = m.Child(n, m.position(tree.Len(n.Value)))
	}
	if chosen == nil {
		return value.Fail
	}
	changed := e.change(m, chosen)
	m.Math.Clear()
	return m.With(chosen, changed)
}

// Vary returns v, a value of type t, after one small random edit, or as it is if none applies.
func (m *Mutator) Vary(t *eval.Type, v value.Value) value.Value {
	const mostDraws = 100
	if t == eval.Int {
		return m.stepInt(&tree.Node{Value: v})
	}
	usable := m.Edits(t)
	for i := 0; i < mostDraws && len(usable) > 0; i++ {
		if e := &usable[m.rand.IntN(len(usable))]; m.rand.Float64()*basic < e.Weight {
			if changed := m.Apply(e, t, v); changed.OK() {
				return changed
			}
		}
	}
	return v
}

// NewPart returns a random part i for a container of type t: a sampled one, or a variation of a sibling.
func (m *Mutator) NewPart(t *eval.Type, siblings []value.Value, i int) value.Value {
	if len(siblings) > 0 && tree.Growable(t) && t != eval.Str && m.rand.Sometimes() {
		return m.Vary(tree.PartType(t, i), random.Pick(m.rand, siblings))
	}
	return m.sample.Part(t, siblings, i)
}

func (m *Mutator) redraw(n *tree.Node) value.Value { return m.sample.Value(n.Type) }

func (m *Mutator) redrawPart(n *tree.Node) value.Value {
	switch {
	case !n.IsChar():
		return m.NewPart(n.Parent.Type, m.Parts(n.Parent.Value), n.Index)
	case m.rand.Sometimes():
		return m.sample.Substring(n.Parent.Value, 1)
	}
	return m.sample.Char()
}

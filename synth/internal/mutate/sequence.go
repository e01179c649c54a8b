package mutate

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// gap returns a random place to insert at among n parts, often an end.
func (m *Mutator) gap(n int) int {
	switch {
	case m.rand.Coin():
		return m.position(n + 1)
	case m.rand.Often():
		return n
	}
	return 0
}

// run returns a random range of at least one of n parts: mostly short, sometimes all.
func (m *Mutator) run(n int) (from, to int) {
	if m.rand.Sometimes() {
		return 0, n
	}
	from = m.position(n)
	return from, min(from+2+m.rand.LogUniform(n), n)
}

func (m *Mutator) insert(t *eval.Type, parts []value.Value) []value.Value {
	return slices.Insert(parts, m.gap(len(parts)), m.NewPart(t, parts, 0))
}

func (m *Mutator) insertNeighbour(t *eval.Type, parts []value.Value) []value.Value {
	i := min(m.gap(len(parts)), len(parts)-1)
	neighbour := parts[i]
	if t != eval.Str && !m.rand.Rarely() {
		neighbour = m.Vary(tree.PartType(t, 0), neighbour)
	}
	return slices.Insert(parts, i+m.rand.IntN(2), neighbour)
}

func (m *Mutator) remove(_ *eval.Type, parts []value.Value) []value.Value {
	i := min(m.gap(len(parts)), len(parts)-1)
	return slices.Delete(parts, i, i+1)
}

func (m *Mutator) swap(_ *eval.Type, parts []value.Value) []value.Value {
	i, j := m.position(len(parts)), m.rand.IntN(len(parts))
	if i == j || m.rand.Rarely() {
		j = (i + 1) % len(parts)
	}
	parts[i], parts[j] = parts[j], parts[i]
	return parts
}

func (m *Mutator) move(_ *eval.Type, parts []value.Value) []value.Value {
	from := m.position(len(parts))
	to := from + 1
	if m.rand.Sometimes() {
		to += m.rand.LogUniform(len(parts) - from)
	}
	moved := slices.Clone(parts[from:to])
	parts = slices.Delete(parts, from, to)
	return slices.Insert(parts, m.rand.IntN(len(parts)+1), moved...)
}

func (m *Mutator) reverse(_ *eval.Type, parts []value.Value) []value.Value {
	from, to := m.run(len(parts))
	slices.Reverse(parts[from:to])
	return parts
}

func (m *Mutator) repeatRun(_ *eval.Type, parts []value.Value) []value.Value {
	const mostCopies = 64
	from, to := m.run(len(parts))
	at, times := to, 1
	if m.rand.Sometimes() {
		at = m.gap(len(parts))
	} else if m.rand.Sometimes() {
		to, times = from+1, 1+m.rand.LogUniform(mostCopies)
	}
	return slices.Insert(parts, at, slices.Repeat(parts[from:to], times)...)
}

func (m *Mutator) resize(t *eval.Type, parts []value.Value) []value.Value {
	const longest, longestAtRandom = 2000, 200
	size := m.sample.Size(longest)
	if size >= longestAtRandom || m.rand.Often() {
		return m.sample.Resize(t, parts, size, random.Pick(m.rand, sample.Fillers))
	}
	for len(parts) < size {
		parts = append(parts, m.sample.Part(t, parts, 0))
	}
	return parts[:size]
}

// substitute replaces every occurrence of one part by nothing, by another that
// takes its place in turn, or by a few copies of something.
func (m *Mutator) substitute(t *eval.Type, parts []value.Value) []value.Value {
	const mostCopies = 3
	old, with := parts[m.position(len(parts))], m.NewPart(t, parts, 0)
	copies, exchange := []value.Value{with}, m.rand.Sometimes()
	if m.rand.Coin() {
		copies = slices.Repeat(copies, m.rand.IntN(mostCopies+1))
	}
	changed := make([]value.Value, 0, len(parts))
	for _, part := range parts {
		switch {
		case tree.Same(part, old):
			changed = append(changed, copies...)
		case exchange && tree.Same(part, with):
			changed = append(changed, old)
		default:
			changed = append(changed, part)
		}
	}
	return changed
}

// splice inserts another value of the type, or writes it over some parts.
func (m *Mutator) splice(t *eval.Type, parts []value.Value) []value.Value {
	other := slices.Clone(m.Parts(m.sample.Value(t)))
	if m.rand.Rarely() {
		slices.Reverse(other)
	}
	at := m.gap(len(parts))
	if len(other) <= len(parts) && m.rand.Sometimes() {
		copy(parts[min(at, len(parts)-len(other)):], other)
		return parts
	}
	return slices.Insert(parts, at, other...)
}

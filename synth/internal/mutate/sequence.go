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

func (m *Mutator) removeRun(_ *eval.Type, parts []value.Value) []value.Value {
	from, to := m.run(len(parts))
	if to-from == len(parts) {
		from = 1 + m.rand.IntN(len(parts)-1)
	}
	return slices.Delete(parts, from, to)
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

func (m *Mutator) sortRun(_ *eval.Type, parts []value.Value) []value.Value {
	from, to := m.run(len(parts))
	m.Sort(parts[from:to])
	if m.rand.Sometimes() {
		slices.Reverse(parts[from:to])
	}
	return parts
}

func (m *Mutator) rotate(_ *eval.Type, parts []value.Value) []value.Value {
	by := (len(parts) + m.rand.Step(len(parts)-1)) % len(parts)
	return slices.Concat(parts[by:], parts[:by])
}

func (m *Mutator) shuffle(_ *eval.Type, parts []value.Value) []value.Value {
	from, to := m.run(len(parts))
	m.Charge(2 * tree.StepsToCopy * (to - from))
	random.Shuffle(m.rand, parts[from:to])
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

// tile repeats the first few parts, perhaps redrawn, all the way.
func (m *Mutator) tile(t *eval.Type, parts []value.Value) []value.Value {
	const longestPeriod = 4
	period := 1 + m.rand.IntN(min(len(parts)-1, longestPeriod))
	for i := range parts {
		if i >= period {
			parts[i] = parts[i-period]
		} else if m.rand.Coin() {
			parts[i] = m.NewPart(t, parts, i)
		}
	}
	return parts
}

// mirror makes a palindrome, from one half or from the whole.
func (m *Mutator) mirror(_ *eval.Type, parts []value.Value) []value.Value {
	backwards := slices.Clone(parts)
	slices.Reverse(backwards)
	half := len(parts) / 2
	switch {
	case m.rand.Coin():
		parts = append(parts, backwards[m.rand.IntN(2):]...)
	case m.rand.Coin():
		copy(parts, backwards[:half])
	default:
		copy(parts[half:], backwards[half:])
	}
	return parts
}

func (m *Mutator) dropRepeats(_ *eval.Type, parts []value.Value) []value.Value {
	return m.Distinct(parts)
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

// excerpt takes about as many parts from a longer value in the puzzle.
func (m *Mutator) excerpt(t *eval.Type, parts []value.Value) []value.Value {
	known := m.sample.Constants.Of(t)
	if len(known) == 0 {
		return nil
	}
	source, size := random.PickEarly(m.rand, known), len(parts)
	if m.rand.Sometimes() {
		size = m.rand.IntN(min(tree.Len(source), 2*size+longestStep) + 1)
	}
	if t == eval.Str {
		return []value.Value{m.sample.Substring(source, size)}
	}
	all := m.Parts(source)
	size = min(size, len(all))
	from := m.rand.IntN(len(all) - size + 1)
	return slices.Clone(all[from : from+size])
}

// crossOver joins the start of an answer to the end of a near miss.
func (m *Mutator) crossOver(t *eval.Type, parts []value.Value) []value.Value {
	if t != m.sample.Task.Puzzle.Type || m.archive.Empty() {
		return nil
	}
	others := m.Parts(m.archive.Near(m.rand).Answer)
	i, j := m.rand.IntN(len(parts)+1), m.rand.IntN(len(others)+1)
	if m.rand.Coin() {
		j = min(i, len(others))
	}
	return append(parts[:i], others[j:]...)
}

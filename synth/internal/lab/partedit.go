package lab

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A partEdit changes the parts of a container of type t. It may change the
// slice, and returns nil if it has nothing to offer.
type partEdit struct {
	weight float64
	fits   func(*Node) bool
	fewest int // parts that it needs
	change func(l *Lab, t *eval.Type, parts []Value) []Value
}

// commonPartEdits is how many of partEdits are the basic ones.
const commonPartEdits = 6

var partEdits []partEdit

func init() {
	partEdits = []partEdit{
		{4, (*Node).Growable, 0, (*Lab).insert},
		{3, (*Node).Growable, 1, (*Lab).remove},
		{3, isOrdered, 2, (*Lab).swap},
		{1.5, isOrdered, 2, (*Lab).move},
		{0.7, isOrdered, 2, (*Lab).reverse},
		{0.4, isOrdered, 2, (*Lab).sortRun},
		{1, (*Node).Growable, 1, (*Lab).insertNeighbour},
		{0.7, (*Node).Growable, 2, (*Lab).removeRun},
		{0.5, isOrdered, 2, (*Lab).rotate},
		{0.3, isOrdered, 3, (*Lab).shuffle},
		{0.7, isOrdered, 1, (*Lab).repeatRun},
		{0.5, isOrdered, 2, (*Lab).tile},
		{0.3, isOrdered, 1, (*Lab).mirror},
		{0.2, isOrdered, 2, (*Lab).dropRepeats},
		{0.5, (*Node).Growable, 0, (*Lab).resize},
		{0.8, isOrdered, 1, (*Lab).substitute},
		{1.2, (*Node).Growable, 0, (*Lab).splice},
		{0.5, isOrdered, 0, (*Lab).excerpt},
		{1.5, isNumbers, 2, (*Lab).transfer},
		{0.3, isNumbers, 2, (*Lab).progression},
		{0.3, isNumbers, 2, (*Lab).link},
		{0.6, isNumbers, 1, (*Lab).divide},
		{0.3, isNumbers, 2, (*Lab).merge},
	}
	registerEdits()
}

func (l *Lab) editParts(e partEdit, t *eval.Type, parts []Value) []Value {
	if len(parts) < e.fewest {
		return nil
	}
	l.work += int64(len(parts))
	return e.change(l, t, append(make([]Value, 0, len(parts)+1), parts...))
}

// gap returns a random place to insert at, often an end.
func (l *Lab) gap(n int) int {
	switch l.Rand.IntN(6) {
	case 0, 1:
		return n
	case 2:
		return 0
	}
	return l.position(n + 1)
}

// run returns a random range of at least one of n parts: mostly short, sometimes all.
func (l *Lab) run(n int) (from, to int) {
	if l.Chance(0.25) {
		return 0, n
	}
	from = l.position(n)
	return from, min(from+2+l.Early(n), n)
}

func (l *Lab) insert(t *eval.Type, parts []Value) []Value {
	return slices.Insert(parts, l.gap(len(parts)), l.SamplePart(t, parts, 0))
}

func (l *Lab) insertNeighbour(t *eval.Type, parts []Value) []Value {
	i := min(l.gap(len(parts)), len(parts)-1)
	like := parts[i]
	if t != eval.Str && l.Chance(0.8) {
		like = l.Vary(PartType(t, 0), like)
	}
	return slices.Insert(parts, i+l.Rand.IntN(2), like)
}

func (l *Lab) remove(_ *eval.Type, parts []Value) []Value {
	i := min(l.gap(len(parts)), len(parts)-1)
	return slices.Delete(parts, i, i+1)
}

func (l *Lab) removeRun(_ *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	if to-from == len(parts) {
		from = 1 + l.Rand.IntN(len(parts)-1)
	}
	return slices.Delete(parts, from, to)
}

func (l *Lab) swap(_ *eval.Type, parts []Value) []Value {
	i, j := l.position(len(parts)), l.Rand.IntN(len(parts))
	if i == j || l.Chance(0.2) {
		j = (i + 1) % len(parts)
	}
	parts[i], parts[j] = parts[j], parts[i]
	return parts
}

func (l *Lab) move(_ *eval.Type, parts []Value) []Value {
	from := l.position(len(parts))
	to := from + 1
	if l.Chance(0.3) {
		to += l.Early(len(parts) - from)
	}
	moved := slices.Clone(parts[from:to])
	parts = slices.Delete(parts, from, to)
	return slices.Insert(parts, l.Rand.IntN(len(parts)+1), moved...)
}

func (l *Lab) reverse(_ *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	slices.Reverse(parts[from:to])
	return parts
}

func (l *Lab) sortRun(_ *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	if l.Sort(parts[from:to]); l.Chance(0.25) {
		slices.Reverse(parts[from:to])
	}
	return parts
}

func (l *Lab) rotate(_ *eval.Type, parts []Value) []Value {
	by := 1 + l.Early(len(parts)-1)
	if l.Chance(0.5) {
		by = len(parts) - by
	}
	return slices.Concat(parts[by:], parts[:by])
}

func (l *Lab) shuffle(_ *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	l.work += 4 * int64(to-from)
	l.Rand.Shuffle(to-from, func(i, j int) { parts[from+i], parts[from+j] = parts[from+j], parts[from+i] })
	return parts
}

func (l *Lab) repeatRun(_ *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	at, times := to, 1
	if l.Chance(0.3) {
		at = l.gap(len(parts))
	} else if l.Chance(0.3) {
		to, times = from+1, 1+l.Early(64)
	}
	return slices.Insert(parts, at, slices.Repeat(parts[from:to], times)...)
}

// tile repeats the first few parts, perhaps redrawn, all the way.
func (l *Lab) tile(t *eval.Type, parts []Value) []Value {
	period := 1 + l.Rand.IntN(min(len(parts)-1, 4))
	for i := range parts {
		if i >= period {
			parts[i] = parts[i-period]
		} else if l.Chance(0.5) {
			parts[i] = l.SamplePart(t, parts, i)
		}
	}
	return parts
}

func (l *Lab) mirror(_ *eval.Type, parts []Value) []Value {
	backwards := slices.Clone(parts)
	slices.Reverse(backwards)
	switch half := len(parts) / 2; l.Rand.IntN(4) {
	case 0:
		copy(parts, backwards[:half])
	case 1:
		copy(parts[half:], backwards[half:])
	default:
		parts = append(parts, backwards[l.Rand.IntN(2):]...)
	}
	return parts
}

func (l *Lab) dropRepeats(_ *eval.Type, parts []Value) []Value {
	seen := map[uint64]bool{}
	l.work += 20 * int64(len(parts))
	return slices.DeleteFunc(parts, func(part Value) bool {
		key := value.Fingerprint(part)
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

func (l *Lab) resize(t *eval.Type, parts []Value) []Value {
	size := l.SampleSize(2000)
	if l.Chance(0.3) && size < 200 {
		for len(parts) < size {
			parts = append(parts, l.SamplePart(t, parts, 0))
		}
		return parts[:size]
	}
	return l.Resize(&Node{Value: l.Build(t, parts), Type: t}, size, Filler(l.Rand.IntN(NumFillers)))
}

// substitute replaces every occurrence of one part by nothing, by another that
// takes its place in turn, or by a few copies of something.
func (l *Lab) substitute(t *eval.Type, parts []Value) (changed []Value) {
	old, with := parts[l.position(len(parts))], l.SamplePart(t, parts, 0)
	copies, exchange := Pick(l, []int{0, 1, 1, 1, 1, 2, 3}), l.Chance(0.3)
	changed = make([]Value, 0, len(parts))
	for _, part := range parts {
		switch {
		case Same(part, old):
			changed = append(changed, slices.Repeat([]Value{with}, copies)...)
		case exchange && Same(part, with):
			changed = append(changed, old)
		default:
			changed = append(changed, part)
		}
	}
	return changed
}

// splice inserts another value of the type, or writes it over some parts.
func (l *Lab) splice(t *eval.Type, parts []Value) []Value {
	other := slices.Clone(l.Parts(l.Sample(t)))
	if l.Chance(0.15) {
		slices.Reverse(other)
	}
	at := l.gap(len(parts))
	if len(other) <= len(parts) && l.Chance(0.4) {
		copy(parts[min(at, len(parts)-len(other)):], other)
		return parts
	}
	return slices.Insert(parts, at, other...)
}

// excerpt takes about as many parts from a longer value in the puzzle.
func (l *Lab) excerpt(t *eval.Type, parts []Value) []Value {
	known := l.Stock.Of(t)
	if len(known) == 0 {
		return nil
	}
	source, size := known[l.Early(len(known))], len(parts)
	if l.Chance(0.3) {
		size = l.Rand.IntN(min(Len(source), 2*size+8) + 1)
	}
	if t == eval.Str {
		return []Value{l.slice(source, size)}
	}
	all := l.Parts(source)
	size = min(size, len(all))
	from := l.Rand.IntN(len(all) - size + 1)
	return slices.Clone(all[from : from+size])
}

// transfer moves an amount from one number to another, which keeps their sum.
func (l *Lab) transfer(t *eval.Type, parts []Value) []Value {
	i, j := l.position(len(parts)), l.Rand.IntN(len(parts))
	changed := l.Vary(t.Elems[0], parts[i])
	if l.Chance(0.3) {
		changed = l.SamplePart(t, parts, i)
	}
	amount := l.Math.Sub(changed, parts[i])
	parts[i] = changed
	parts[j] = l.Math.Sub(parts[j], amount)
	return parts
}

func (l *Lab) progression(t *eval.Type, parts []Value) []Value {
	from, to := l.run(len(parts))
	step := value.Int(l.sign() * (1 + l.Early(4)))
	if l.Chance(0.3) {
		step = l.Sample(t.Elems[0])
	}
	for i := from + 1; i < to; i++ {
		parts[i] = l.Math.Add(parts[i-1], step)
	}
	return parts
}

// divide splits a number in two with the same sum or the same product.
func (l *Lab) divide(t *eval.Type, parts []Value) []Value {
	i, part := l.position(len(parts)), l.SamplePart(t, parts, 0)
	rest := l.Math.Sub(parts[i], part)
	if t.Elems[0] == eval.Int && l.Chance(0.6) && l.Task.Spent() > warmedUp {
		for range 8 {
			if part = Pick(l, l.Related()); !l.Math.Mod(parts[i], part).Truth() {
				break
			}
		}
		rest = l.Math.FloorDiv(parts[i], part)
	}
	return slices.Replace(parts, i, i+1, part, rest)
}

// merge is the inverse of divide.
func (l *Lab) merge(_ *eval.Type, parts []Value) []Value {
	i := l.position(len(parts))
	taken := parts[i]
	parts = slices.Delete(parts, i, i+1)
	if j := l.Rand.IntN(len(parts)); l.Chance(0.5) || Size(taken) > mostWords {
		parts[j] = l.Math.Add(parts[j], taken)
	} else {
		parts[j] = l.Math.Mul(parts[j], taken)
	}
	return parts
}

// link makes two positions point to each other.
func (l *Lab) link(t *eval.Type, parts []Value) []Value {
	if t.Elems[0] != eval.Int {
		return nil
	}
	i := l.position(len(parts))
	j := (i + 1 + l.Early(len(parts))) % len(parts)
	parts[i], parts[j] = value.Int(j), value.Int(i)
	return parts
}

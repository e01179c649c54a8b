package lab

import (
	"iter"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Domain returns about size plain values of a scalar type, the likeliest first.
// For char it returns single characters.
func (l *Lab) Domain(t *eval.Type, char bool, size int) (domain []Value) {
	seen := map[uint64]bool{}
	add := func(v Value) {
		if key := value.Fingerprint(v); v.OK() && !seen[key] {
			seen[key], domain = true, append(domain, v)
		}
	}
	if t == eval.Bool {
		return []Value{value.False, value.True}
	}
	known := l.Stock.Of(t)
	if char {
		known = l.Stock.Alphabet
	}
	for _, v := range known[:min(len(known), size)] {
		add(v)
	}
	for i := 0; i < size; i++ {
		switch {
		case t == eval.Str && i < len(Printable):
			if !char && i < len(l.Stock.Alphabet) {
				add(l.Stock.Alphabet[i])
			}
			add(Letter(Printable, i))
		case t.Kind <= eval.FloatKind:
			if add(l.Coerce(value.Int(i), t)); i%2 == 1 {
				add(l.Coerce(value.Int(-1-i/2), t))
			}
		}
	}
	l.work += 30 * int64(len(domain))
	return domain
}

// Scans yields the answer with each value of a small domain in each of the likeliest places.
func (c *Case) Scans(places, size int) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, n := range c.Suspects() {
			if n.Type.Kind >= eval.ListKind || n.Parent == nil && n.Type == eval.Str {
				continue
			}
			if places--; places < 0 {
				return
			}
			for _, v := range c.Domain(n.Type, n.IsChar(), size) {
				if !yield(c.With(n, v)) {
					return
				}
			}
		}
		for _, n := range c.containers(1) {
			if t := PartType(n.Type, 0); t.Kind < eval.ListKind {
				for _, v := range c.Domain(t, n.Type == eval.Str, size) {
					if !yield(c.WithParts(n, append(slices.Clip(c.Parts(n.Value)), v))) {
						return
					}
				}
			}
		}
	}
}

// Tuples yields, in lexicographic order, each tuple of indices below base that
// has one at least as large as least. It reuses the slice.
func Tuples(width, least, base int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		digits := make([]int, width)
		var fill func(i int, reached bool) bool
		fill = func(i int, reached bool) bool {
			if i == width {
				return yield(digits)
			}
			from := 0
			if i == width-1 && !reached {
				from = least
			}
			for digits[i] = from; digits[i] < base; digits[i]++ {
				if !fill(i+1, reached || digits[i] >= least) {
					return false
				}
			}
			return true
		}
		fill(0, false)
	}
}

// Windows yields the runs of parts in the puzzle's first few values of a sequence type:
// those of the given sizes first, and then all, from the shortest.
func (l *Lab) Windows(t *eval.Type, first []int) iter.Seq[Value] {
	const fewSources = 8
	sources := l.Stock.Of(t)[:min(len(l.Stock.Of(t)), fewSources)]
	return func(yield func(Value) bool) {
		for i, found := 0, true; found || i <= len(first); i++ {
			size := i - len(first)
			if found = false; size < 0 {
				size = first[i]
			}
			for _, source := range sources {
				for at := 0; at+size <= Len(source); at++ {
					if found = true; !yield(l.window(t, source, at, at+size)) {
						return
					}
				}
			}
		}
	}
}

func (l *Lab) window(t *eval.Type, source Value, from, to int) Value {
	if t == eval.Str {
		return l.Math.Substr(source, from, to)
	}
	return l.Build(t, l.Parts(source)[from:to:to])
}

// Grid returns every value of type t that is a tuple of ints below bound.
func (l *Lab) Grid(t *eval.Type, arity, bound int) (grid []Value) {
	for digits := range Tuples(arity, 0, bound) {
		if v := l.Coerce(Ints(digits), t); v.OK() {
			grid = append(grid, v)
		}
	}
	return grid
}

// Counting returns the ints from 0 up to a guessed bound.
func (l *Lab) Counting(room int) (ints []Value) {
	for n := range l.GuessBound(1, room) {
		ints = append(ints, value.Int(n))
	}
	return ints
}

// GuessBound guesses how many values each int of a tuple takes, such that there are about as
// many tuples as room at most. It is mostly a size that the puzzle names, and of those a parameter's.
func (l *Lab) GuessBound(arity, room int) int {
	most := int(math.Pow(float64(room), 1/float64(arity)) + 1e-9)
	sizes := slices.DeleteFunc(slices.Clone(l.Stock.Sizes), func(n int) bool { return n < 2 || n > most })
	for _, p := range l.Task.Puzzle.Params {
		n := Len(p.Value)
		if p.Value.IsSmall() {
			n = int(p.Value.Small())
		}
		if n >= 2 && n <= most {
			sizes = append(sizes, n, n)
		}
	}
	if len(sizes) == 0 || l.Chance(0.15) {
		return 2 + l.Rand.IntN(most-1)
	}
	return Pick(l, sizes) + l.Rand.IntN(6)/5
}

// Members returns the different values of type t in one container, which the puzzle
// names or which a near miss was compared with. For a string they are its characters.
func (l *Lab) Members(t *eval.Type) []Value {
	containers := slices.Clone(l.Stock.Containers)
	feedback := l.Watch(l.NearMiss())
	for _, m := range slices.Concat(feedback.Misses, feedback.Held) {
		if Len(m.Right) > 1 && m.Visit == 0 && !m.Need.Raised() {
			held := l.Keep(m).Right
			containers = append(containers, held, held)
		}
	}
	l.Rand.Shuffle(len(containers), func(i, j int) { containers[i], containers[j] = containers[j], containers[i] })
	for _, container := range containers {
		var members []Value
		for _, part := range l.Keys(container) {
			if t.Kind >= eval.ListKind && part.Kind() >= value.TupleKind {
				part = l.Coerce(part, t)
			}
			if part.OK() && t.Holds(part) && len(members) < mostOfType {
				members = append(members, part)
			}
		}
		if members = l.dropRepeats(t, members); len(members) > 1 {
			return members
		}
	}
	return nil
}

// Arity learns how many parts each part of an answer should have, from what sat
// unpacks or else from the nearest miss. It returns 0 if parts are not lists or tuples.
func (l *Lab) Arity() int {
	t := PartType(l.Type, 0)
	if t.Kind < eval.ListKind {
		return 0
	} else if !Growable(t) {
		return len(t.Elems)
	}
	if probe := l.Build(l.Type, []Value{l.Zero(t)}); probe.OK() {
		for _, m := range l.Measure(probe).Misses {
			if m.Need == eval.Unpacking && Len(m.Left) == 0 {
				return int(m.Right.Small())
			}
		}
	}
	if parts := l.Parts(l.NearMiss()); len(parts) > 0 && Len(parts[0]) > 0 {
		return Len(parts[0])
	}
	return 2
}

// Ints returns a tuple of ints.
func Ints(ints []int) Value {
	items := make([]Value, len(ints))
	for i, n := range ints {
		items[i] = value.Int(n)
	}
	return value.Tuple(items)
}

package sample

import (
	"iter"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/constants"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// Domain returns about size plain values of a type, the likeliest first. For char it returns single characters.
func (s *Sampler) Domain(t *eval.Type, char bool, size int) (domain []value.Value) {
	if t == eval.Bool {
		return []value.Value{value.False, value.True}
	}
	if !char {
		domain = slices.Clone(tree.First(s.Constants.Of(t), size))
	}
	if t == eval.Str {
		domain = append(domain, tree.First(s.Constants.Alphabet, size)...)
		domain = append(domain, tree.First(s.Parts(value.ASCII(Printable)), size)...)
	}
	for i := 0; i < size && tree.IsNumber(t); i++ {
		domain = append(domain, s.Coerce(value.Int(i), t))
		if i%2 == 1 {
			domain = append(domain, s.Coerce(value.Int(-1-i/2), t))
		}
	}
	return s.Distinct(domain)
}

// Windows yields the runs of parts in the puzzle's first few values of a sequence type:
// those of the likely sizes first, and then all, from the shortest.
func (s *Sampler) Windows(t *eval.Type, likely []int) iter.Seq[value.Value] {
	const fewSources = 8
	sources, longest := tree.First(s.Constants.Of(t), fewSources), 0
	for _, source := range sources {
		longest = max(longest, tree.Len(source))
	}
	return func(yield func(value.Value) bool) {
		for i := range len(likely) + longest + 1 {
			size := i - len(likely)
			if size < 0 {
				size = likely[i]
			}
			for _, source := range sources {
				for at := 0; at+size <= tree.Len(source); at++ {
					if !yield(s.window(t, source, at, at+size)) {
						return
					}
				}
			}
		}
	}
}

func (s *Sampler) window(t *eval.Type, source value.Value, from, to int) value.Value {
	if t == eval.Str {
		return s.Math.Substr(source, from, to)
	}
	return s.Build(t, s.Parts(source)[from:to:to])
}

// An Odometer counts through tuples of ints from 0 up, in lexicographic order.
type Odometer struct {
	Digits []int
	// Every digit is below Base, and at least one is Least or more.
	Least, Base int
}

// Next steps to the next tuple. After the last it widens Base, so that no tuple comes twice, and reports that.
func (o *Odometer) Next(widening int) (widened bool) {
	last := len(o.Digits) - 1
	i := last
	for ; i >= 0 && o.Digits[i] == o.Base-1; i-- {
		o.Digits[i] = 0
	}
	if i >= 0 {
		o.Digits[i]++
	} else {
		o.Least, o.Base = o.Base, o.Base+widening
	}
	if slices.Max(o.Digits) < o.Least {
		o.Digits[last] = o.Least
	}
	return i < 0
}

// WidestGrid is the most ints in the tuples of a Grid.
const WidestGrid = 4

// Grid returns at most so many values of type t: the ints from 0 up to a guessed
// bound, or for a positive arity all tuples of them.
func (s *Sampler) Grid(t *eval.Type, arity, most int) (grid []value.Value) {
	width := max(arity, 1)
	odometer := Odometer{Digits: make([]int, width), Base: s.GuessBound(width, most)}
	for done := false; !done; done = odometer.Next(1) {
		point := value.Int(odometer.Digits[0])
		if arity > 0 {
			point = tree.Ints(odometer.Digits)
		}
		if v := s.Coerce(point, t); v.OK() {
			grid = append(grid, v)
		}
	}
	return grid
}

// GuessBound guesses how many values each int of a tuple takes, such that there are no more
// than mostTuples. It is mostly a size that the puzzle names, and of those a parameter's.
func (s *Sampler) GuessBound(arity, mostTuples int) int {
	const least, rounding = 2, 1e-9
	most := int(math.Pow(float64(mostTuples), 1/float64(arity)) + rounding)
	sizes := slices.Clone(s.Constants.Sizes)
	for _, p := range s.Task.Puzzle.Params {
		n := constants.Magnitude(value.Value(p.Value))
		sizes = append(sizes, n, n)
	}
	sizes = slices.DeleteFunc(sizes, func(n int) bool { return n < least || n > most })
	switch {
	case len(sizes) == 0 || s.Rand.Rarely():
		return least + s.Rand.IntN(most-1)
	case s.Rand.Rarely(): // the bound itself is allowed
		return random.Pick(s.Rand, sizes) + 1
	}
	return random.Pick(s.Rand, sizes)
}

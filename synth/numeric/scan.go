package numeric

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// scanInts tries 0, 1, 2…, with fewer of the negative ints and of those around the puzzle's own.
func scanInts(l *lab.Lab) {
	const block, mostCentres = 64, 16
	var centres []lab.Value
	for _, n := range l.Stock.Of(eval.Int) {
		if magnitude := n.Approximate(); (magnitude > 1000 || magnitude < -1000) && len(centres) < mostCentres {
			centres = append(centres, n)
		}
	}
	for round := 0; ; round++ {
		for i := range 16 * block {
			l.Task.Try(value.Int(round*16*block + i))
		}
		if round&(round+1) == 0 {
			solveCongruences(l, l.Start())
			l.Task.Expect(0)
		}
		if round == 2 {
			const stepsForRelated = 4_000_000 // they are few and likely
			l.Task.Expect(stepsForRelated)
			for _, n := range l.Related() {
				l.Try(n)
			}
			l.Task.Expect(0)
		}
		for i := range 2 * block {
			l.Task.Try(value.Int(-1 - round*2*block - i))
		}
		for i := 0; i < block && len(centres) > 0; i++ {
			centre, offset := centres[round%len(centres)], value.Int(round/len(centres)*block+i)
			l.Try(l.Math.Add(centre, offset))
			l.Try(l.Math.Sub(centre, offset))
		}
	}
}

// scanWindows tries the runs of the puzzle's own sequences, which a start and a length pick out.
func scanWindows(l *lab.Lab) {
	var sizes []int
	for _, size := range l.Stock.Sizes[:min(len(l.Stock.Sizes), 8)] {
		sizes = append(sizes, size, size+1)
	}
	steps := int64(math.MaxInt64)
	if contains(l.Type, eval.Int) || contains(l.Type, eval.Float) { // there are other things to do
		steps = 2_000_000
	}
	for window := range l.Windows(l.Type, sizes) {
		if l.Try(window); l.Task.Spent() > steps {
			return
		}
	}
}

// A tupleScanner tries every small setting of the ints in the shapes that near misses have.
type tupleScanner struct {
	*lab.Lab
	scans map[uint64]*scan // by shape
}

// The kinds of setting that a scan takes turns at.
const (
	natural = iota
	signed
	ascending // enough where order does not matter, and far fewer
	kinds
)

// A scan counts through settings of growing size.
type scan struct {
	counters [kinds]counter
	turn     int
}

// A counter steps through the tuples whose largest digit is 0, then 1, and so on.
type counter struct {
	digits []int
	top    int // the largest digit
	first  int // the first place that holds it
}

func (c *counter) next() {
	for i := len(c.digits) - 1; i >= 0; i-- {
		if i != c.first {
			if c.digits[i]++; c.digits[i] < c.top || i > c.first && c.digits[i] == c.top {
				return
			}
			c.digits[i] = 0
		}
	}
	c.digits[c.first] = 0
	if c.first++; c.first == len(c.digits) || c.top == 0 {
		c.first, c.top = 0, c.top+1
	}
	c.digits[c.first] = c.top
}

// ascend steps through the tuples in which no digit is less than the one before.
func (c *counter) ascend() {
	i := 0
	for i+1 < len(c.digits) && c.digits[i] == c.digits[i+1] {
		c.digits[i] = 0
		i++
	}
	c.digits[i]++
}

const widestScan = 10

func (t *tupleScanner) advance(shape lab.Value, steps int64) {
	if !shape.OK() || lab.Size(shape) > 3*widestScan {
		return
	}
	leaves := t.Leaves(t.Type, shape, eval.Int)
	if len(leaves) == 0 || len(leaves) > widestScan {
		return
	}
	for i := range leaves {
		leaves[i] = value.Int(i)
	}
	key := value.Fingerprint(t.WithLeaves(t.Type, shape, eval.Int, leaves))
	if t.scans[key] == nil {
		t.scans[key] = &scan{}
	}
	s := t.scans[key]
	kind := s.turn % kinds
	c, next := &s.counters[kind], (*counter).next
	if s.turn++; c.digits == nil {
		c.digits = make([]int, len(leaves))
	}
	if kind == ascending {
		next = (*counter).ascend
	}
	flat := t.Type.Kind == eval.ListKind && t.Type.Elems[0] == eval.Int
	t.Task.Expect(0)
	for until := t.Task.Spent() + steps; t.Task.Spent() < until; next(c) {
		for i, digit := range c.digits {
			if kind == signed {
				digit = (digit + 1) / 2 * (2*(digit%2) - 1)
			}
			leaves[i] = value.Int(digit)
		}
		if flat {
			t.Try(t.Build(t.Type, slices.Clone(leaves)))
		} else {
			t.Try(t.WithLeaves(t.Type, shape, eval.Int, leaves))
		}
	}
}

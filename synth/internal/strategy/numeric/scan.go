package numeric

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	scanningDivisors  = register("scan divisors")
	scanningSorted    = register("scan sorted tuples")
	scanningMentioned = register("scan tuples of constants")
)

// scanInts tries 0, 1, 2…, and fewer of the negative ints. It never returns.
func scanInts(c *strategy.Context) {
	const naturals, negatives = 1024, 128 // in each round
	const roundForDivisors, stepsForDivisors = 2, 4_000_000
	for round := 0; ; round++ {
		for i := range naturals {
			c.Task.Try(eval.Value(value.Int(round*naturals + i)))
		}
		if round&(round+1) == 0 { // ever more seldom
			solveCongruences(c, c.Start())
		}
		if round == roundForDivisors && c.Uses(scanningDivisors) {
			c.Task.Expect(stepsForDivisors) // they are few and likely
			for _, n := range c.Constants.Divisors(c.Builder) {
				c.Try(n)
			}
		}
		c.Task.Expect(0)
		for i := range negatives {
			c.Task.Try(eval.Value(value.Int(-1 - round*negatives - i)))
		}
	}
}

// scanWindows tries the runs of the puzzle's own sequences, which a start and a length pick out.
func scanWindows(c *strategy.Context, briefly bool) {
	const likelySizes, briefSteps = 8, 2_000_000
	var sizes []int
	for _, size := range tree.First(c.Constants.Sizes, likelySizes) {
		sizes = append(sizes, size, size+1)
	}
	for window := range c.Sample.Windows(c.Type, sizes) {
		c.Try(window)
		if briefly && c.Task.Spent() > briefSteps {
			return
		}
	}
}

// A tupleScanner tries every small setting of the ints in the shapes that near misses have.
type tupleScanner struct {
	*strategy.Context
	scans map[uint64]*scan // by shape
}

// The kinds of tuple that a scan takes turns at.
const (
	natural   = iota
	sorted    // enough where order does not matter, and far fewer
	mentioned // of the puzzle's own ints, which the digits pick
	kinds
)

// A scan counts through tuples whose largest int is 0, then 1, and so on.
type scan struct {
	odometers [kinds]sample.Odometer
	turns     int
}

// advance goes on with the scan of a shape for about so many steps.
func (t *tupleScanner) advance(shape value.Value, steps int64) {
	const mostInts = 10
	leaves := t.Leaves(t.Type, shape, eval.Int, mostInts)
	if len(leaves) == 0 {
		return
	}
	s := t.scanOf(shape, len(leaves))
	kind := s.turns % kinds
	s.turns++
	own := t.Constants.Of(eval.Int)
	if kind == sorted && !t.Uses(scanningSorted) || kind == mentioned && (!t.Uses(scanningMentioned) || s.odometers[kind].Base > len(own)) {
		kind = natural
	}
	odometer := &s.odometers[kind]
	t.Task.Expect(0)
	for until := t.Task.Spent() + steps; t.Task.Spent() < until; {
		for i, digit := range odometer.Digits {
			leaves[i] = value.Int(digit)
			if kind == mentioned && digit < len(own) {
				leaves[i] = own[digit]
			}
		}
		t.Try(t.WithLeaves(t.Type, shape, eval.Int, leaves))
		if kind == sorted {
			nextSorted(odometer.Digits)
		} else {
			odometer.Next(1)
		}
	}
}

func (t *tupleScanner) scanOf(shape value.Value, width int) *scan {
	numbered := make([]value.Value, width)
	for i := range numbered {
		numbered[i] = value.Int(i)
	}
	key := value.Fingerprint(t.WithLeaves(t.Type, shape, eval.Int, numbered))
	if t.scans[key] == nil {
		t.scans[key] = &scan{}
		for kind := range kinds {
			t.scans[key].odometers[kind] = sample.Odometer{Digits: make([]int, width), Base: 1}
		}
	}
	return t.scans[key]
}

// nextSorted steps through the tuples in which no digit is less than the one before.
func nextSorted(digits []int) {
	i := 0
	for i+1 < len(digits) && digits[i] == digits[i+1] {
		digits[i] = 0
		i++
	}
	digits[i]++
}

package tally

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3synth/p3synth/synth/internal/lab"
)

// A program asks for whole amounts, each from 0 to its most, that keep every row within its bounds.
type program struct {
	most []float64
	rows []row
}

// A row is a weighted sum of the amounts.
type row struct {
	slopes      []float64
	least, most float64
}

// A term is one amount's part in a row, with the range of what the later amounts can add.
type term struct {
	row                    int
	slope, lowest, highest float64
}

// A branching is a depth-first search for a program's solutions.
type branching struct {
	*program
	*lab.Lab
	order   []int    // in which the amounts are set
	terms   [][]term // of each in that order
	sums    []float64
	amounts []int
	nodes   int // left to visit
	// sparing says that small amounts come first.
	sparing bool
	found   func([]int) bool
}

// solve calls found with solutions until that returns false, or about so many nodes have been visited.
func (p *program) solve(l *lab.Lab, nodes int, found func(amounts []int) bool) {
	b := branching{program: p, Lab: l, sums: make([]float64, len(p.rows)), amounts: make([]int, len(p.most)), nodes: nodes, found: found}
	b.sparing = l.Chance(0.15)
	if b.tighten(); b.arrange() {
		b.branch(0)
	}
}

// span returns the least and the most that a row's sum can be.
func (p *program) span(r row) (lowest, highest float64) {
	for i, slope := range r.slopes {
		lowest, highest = lowest+min(slope, 0)*p.most[i], highest+max(slope, 0)*p.most[i]
	}
	return lowest, highest
}

// tighten lowers the most of each amount to what the rows allow.
func (b *branching) tighten() {
	for range 2 {
		for _, r := range b.rows {
			lowest, highest := b.span(r)
			for i, slope := range r.slopes {
				if slope > 0 {
					b.most[i] = max(min(b.most[i], math.Floor((r.most-lowest)/slope)), 0)
				} else if slope < 0 {
					b.most[i] = max(min(b.most[i], math.Floor((r.least-highest)/slope)), 0)
				}
			}
			b.Task.Charge(int64(8 * len(r.slopes)))
		}
	}
}

// arrange puts first the amounts that do most for one unmet row, alone or for their cost
// in another. It reports false if there is plainly no solution.
func (b *branching) arrange() bool {
	var unmet []row
	for _, r := range b.rows {
		if lowest, highest := b.span(r); lowest > r.most || highest < r.least {
			return false
		} else if r.least > 0 || r.most < 0 {
			unmet = append(unmet, r)
		}
	}
	goal, cost, noise := lab.Pick(b.Lab, unmet), lab.Pick(b.Lab, b.rows), b.Rand.Float64()*float64(b.Early(2))
	thrifty, worth := b.Chance(0.3), make([]float64, len(b.most))
	for i, most := range b.most {
		if worth[i] = math.Abs(goal.slopes[i]) * (1 + noise*b.Rand.Float64()); thrifty {
			worth[i] /= math.Abs(cost.slopes[i]) + tolerance
		}
		if most > 0 {
			b.order = append(b.order, i)
		}
	}
	slices.SortStableFunc(b.order, func(i, j int) int { return cmp.Compare(worth[j], worth[i]) })
	b.terms = make([][]term, len(b.order))
	for at, r := range b.rows {
		var lowest, highest float64
		for depth, i := range slices.Backward(b.order) {
			if slope := r.slopes[i]; slope != 0 {
				b.terms[depth] = append(b.terms[depth], term{at, slope, lowest, highest})
				lowest, highest = lowest+min(slope, 0)*b.most[i], highest+max(slope, 0)*b.most[i]
			}
		}
	}
	return true
}

// branch sets the amounts from a depth on, and reports whether to go on.
func (b *branching) branch(depth int) bool {
	if depth == len(b.order) {
		return b.found(b.amounts)
	}
	i, terms := b.order[depth], b.terms[depth]
	b.Task.Charge(int64(8 + 6*len(terms)))
	from, to := 0.0, b.most[i]
	if len(terms) == 0 {
		to = 0
	}
	for _, t := range terms {
		r, sum := &b.rows[t.row], b.sums[t.row]
		low, high := (r.least-sum-t.highest)/t.slope, (r.most-sum-t.lowest)/t.slope
		if t.slope < 0 {
			low, high = high, low
		}
		from, to = max(from, math.Ceil(low)), min(to, math.Floor(high))
	}
	for skipped := 0.0; skipped <= to-from; skipped++ {
		amount := to - skipped
		if b.sparing {
			amount = from + skipped
		}
		b.amounts[i] = int(amount)
		b.add(terms, amount)
		more := b.branch(depth + 1)
		b.add(terms, -amount)
		if b.nodes--; !more || b.nodes <= 0 {
			return false
		}
	}
	return true
}

func (b *branching) add(terms []term, amount float64) {
	for _, t := range terms {
		b.sums[t.row] += t.slope * amount
	}
}

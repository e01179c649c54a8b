package tally

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/strategy"
)

// A program is an integer program. It asks for whole amounts, each from 0 to its most, that keep every row within its bounds.
type program struct {
	most []float64
	rows []row
}

// A row is a weighted sum of the amounts.
type row struct {
	slopes      []float64
	least, most float64
}

// unmet reports whether amounts of 0 fall outside the bounds.
func (r row) unmet() bool { return r.least > 0 || r.most < 0 }

// stepsPerTerm is the cost of bounding an amount by one row.
const stepsPerTerm = 8

// A term is one amount's part in a row, with the range of what the later amounts can add.
type term struct {
	row                    int
	slope, lowest, highest float64
}

// A branchAndBound is a depth-first search for a program's solutions.
type branchAndBound struct {
	*program
	*strategy.Context
	order      []int    // in which the amounts are set
	terms      [][]term // of each in that order
	sums       []float64
	amounts    []int
	nodes      int // left to visit
	smallFirst bool
	found      func([]int) bool
}

// solve calls found with solutions until that returns false, or about so many nodes have been visited.
func (p *program) solve(c *strategy.Context, nodes int, found func(amounts []int) bool) {
	b := branchAndBound{program: p, Context: c, sums: make([]float64, len(p.rows)), amounts: make([]int, len(p.most)), nodes: nodes, found: found}
	b.smallFirst = c.Rand.Rarely()
	b.tighten()
	if b.arrange() {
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
func (b *branchAndBound) tighten() {
	const passes = 2
	for range passes {
		for _, r := range b.rows {
			lowest, highest := b.span(r)
			for i, slope := range r.slopes {
				if slope > 0 {
					b.most[i] = max(min(b.most[i], math.Floor((r.most-lowest)/slope)), 0)
				} else if slope < 0 {
					b.most[i] = max(min(b.most[i], math.Floor((r.least-highest)/slope)), 0)
				}
			}
			b.Task.Charge(int64(stepsPerTerm * len(r.slopes)))
		}
	}
}

// arrange puts first the amounts that do most for one unmet row, alone or for their cost
// in another. It reports false if there is plainly no solution.
func (b *branchAndBound) arrange() bool {
	var unmet []row
	for _, r := range b.rows {
		if lowest, highest := b.span(r); lowest > r.most || highest < r.least {
			return false
		} else if r.unmet() {
			unmet = append(unmet, r)
		}
	}
	goal, cost, noise := random.Pick(b.Rand, unmet), random.Pick(b.Rand, b.rows), 0.0
	if b.Rand.Sometimes() {
		noise = b.Rand.Float64()
	}
	perCost, worth := b.Rand.Sometimes(), make([]float64, len(b.most))
	for i, most := range b.most {
		worth[i] = math.Abs(goal.slopes[i]) * (1 + noise*b.Rand.Float64())
		if perCost {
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
func (b *branchAndBound) branch(depth int) bool {
	if depth == len(b.order) {
		return b.found(b.amounts)
	}
	i, terms := b.order[depth], b.terms[depth]
	b.Task.Charge(int64(stepsPerTerm * (1 + len(terms))))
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
		if b.smallFirst {
			amount = from + skipped
		}
		b.amounts[i] = int(amount)
		b.add(terms, amount)
		more := b.branch(depth + 1)
		b.add(terms, -amount)
		b.nodes--
		if !more || b.nodes <= 0 {
			return false
		}
	}
	return true
}

func (b *branchAndBound) add(terms []term, amount float64) {
	for _, t := range terms {
		b.sums[t.row] += t.slope * amount
	}
}

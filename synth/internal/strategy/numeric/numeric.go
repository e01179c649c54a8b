// Package numeric treats an answer as a few numbers. It scans small ints, tuples of them and the
// runs in the puzzle's sequences, solves linear equations and congruences exactly, and
// fits floats by least squares.
package numeric

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

func register(name string) ablation.Part { return ablation.Register("numeric", name) }

var (
	scanningWindows    = register("scan runs")
	scanningTuples     = register("scan tuples")
	solvingLinear      = register("linear equations")
	solvingCongruences = register("congruences")
	fittingFloats      = register("least squares")
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "numeric" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	switch {
	case p.Type == eval.Int || tree.Contains(p.Type, eval.Float):
		return strategy.LargeShare
	case tree.Contains(p.Type, eval.Int) || hasWindows(p.Type):
		return strategy.SmallShare
	}
	return strategy.NoShare
}

func hasWindows(t *eval.Type) bool { return t == eval.Str || t.Kind == eval.ListKind }

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	c := strategy.NewContext(task)
	hasInts, hasFloats := tree.Contains(c.Type, eval.Int), tree.Contains(c.Type, eval.Float)
	if c.Type == eval.Int {
		scanInts(c)
	}
	if hasWindows(c.Type) && c.Uses(scanningWindows) {
		scanWindows(c, hasInts || hasFloats)
	}
	tuples := tupleScanner{Context: c, scans: map[uint64]*scan{}}
	for hasInts || hasFloats {
		before, start := task.Spent(), c.Start()
		if hasFloats {
			fitFloats(c, start)
		} else {
			solveInts(c, start)
			solveCongruences(c, start)
		}
		if !hasInts {
			continue
		}
		const scanningShare, leastSteps = 4, 50_000
		steps := max(scanningShare*(task.Spent()-before), leastSteps)
		if !c.Archive.Empty() && c.Uses(scanningTuples) {
			tuples.advance(c.NearMiss(), steps)
			tuples.advance(c.Archive.Nearest().Answer, steps)
		}
	}
}

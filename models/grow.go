package models

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// ForestTrainer grows a random forest. The same seed and examples give the same forest.
type ForestTrainer struct{ Seed uint64 }

// The shape of a forest, whoever grows it.
const (
	ForestTrees = 48
	ForestDepth = 24
)

const (
	splitsTried  = 12
	smallestLeaf = 8   // in weight
	slotOdds     = 0.3 // the share of the splits tried that test the slot
)

// Fit implements Trainer.
func (t ForestTrainer) Fit(ctx context.Context, d *Data) (Classifier, error) {
	g := grower{Data: d, random: rand.New(rand.NewPCG(t.Seed, 0)), words: len(d.Features)/64 + 1}
	g.present = make([]uint64, g.words*len(d.Puzzles))
	for i, p := range d.Puzzles {
		for _, f := range p.Features {
			g.present[i*g.words+int(f)/64] |= 1 << (f % 64)
		}
	}
	f := &forest{Roots: make([][]int32, len(d.Classes))}
	for class, rows := range d.ByClass() {
		g.with = make([]float64, len(d.Classes[class].Rules))
		sample := make([]*Row, len(rows))
		for range ForestTrees {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			for i := range sample {
				sample[i] = &rows[g.random.IntN(len(rows))]
			}
			f.plant(class, g.grow(sample, ForestDepth))
		}
	}
	return f, nil
}

type grower struct {
	*Data
	random  *rand.Rand
	present []uint64 // a bit for each feature of each puzzle
	words   int      // of a puzzle
	with    []float64
}

// A split is a feature to test.
type split struct {
	feature int32
	ofSlot  bool
}

func (g *grower) passes(row *Row, s split) bool {
	if s.ofSlot {
		return slices.Contains(row.Features, s.feature)
	}
	return g.present[row.Puzzle*g.words+int(s.feature)/64]>>(s.feature%64)&1 != 0
}

func (g *grower) grow(rows []*Row, depth int) *Tree {
	counts, total := make([]float64, len(g.with)), 0.0
	for _, row := range rows {
		counts[row.Rule] += row.Weight
		total += row.Weight
	}
	var best split
	const leastGain = 1e-6
	bestGain := leastGain
	for tried := 0; tried < splitsTried && depth > 0 && total >= 2*smallestLeaf; tried++ {
		// Features are sparse, so draw one that some row has.
		row, s := rows[g.random.IntN(len(rows))], split{ofSlot: g.random.Float64() < slotOdds}
		features := g.Puzzles[row.Puzzle].Features
		if s.ofSlot {
			features = row.Features
		}
		if len(features) == 0 {
			continue
		}
		s.feature = features[g.random.IntN(len(features))]
		if gain := g.gain(rows, s, counts, total); gain > bestGain {
			best, bestGain = s, gain
		}
	}
	if bestGain == leastGain {
		return &Tree{Counts: counts}
	}
	passing := 0
	for i, row := range rows {
		if g.passes(row, best) {
			rows[i], rows[passing] = rows[passing], row
			passing++
		}
	}
	return &Tree{Feature: best.feature, With: g.grow(rows[:passing], depth-1), Without: g.grow(rows[passing:], depth-1)}
}

// gain returns the information that a split gives about the rule, or 0 if it leaves too small a leaf.
func (g *grower) gain(rows []*Row, s split, counts []float64, total float64) float64 {
	clear(g.with)
	passing := 0.0
	for _, row := range rows {
		if g.passes(row, s) {
			g.with[row.Rule] += row.Weight
			passing += row.Weight
		}
	}
	if min(passing, total-passing) < smallestLeaf {
		return 0
	}
	gain := mixing(passing, total)
	for rule, with := range g.with {
		gain -= mixing(with, counts[rule])
	}
	return gain
}

// mixing returns the entropy of dividing whole into part and the rest, times whole.
func mixing(part, whole float64) float64 {
	const nothing = 1e-9
	rest := whole - part
	if part < nothing || rest < nothing {
		return 0
	}
	return part*math.Log(whole/part) + rest*math.Log(whole/rest)
}

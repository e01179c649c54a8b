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
	mostLeaves   = 250 // of a tree, so that a forest stays small however many rows it has
	slotOdds     = 0.3 // the share of the splits tried that test the slot
)

// Fit implements Trainer.
func (t ForestTrainer) Fit(ctx context.Context, d *Data) (Classifier, error) {
	words := len(d.Features)/64 + 1
	present := make([]uint64, words*len(d.Puzzles))
	for i, p := range d.Puzzles {
		for _, f := range p.Features {
			present[i*words+int(f)/64] |= 1 << (f % 64)
		}
	}
	forests := make([]forest, len(d.Classes))
	err := d.eachClass(func(class int, rows []Row) error {
		g := grower{
			Data: d, random: rand.New(rand.NewPCG(t.Seed, uint64(class))), present: present, words: words,
			with: make([]float64, len(d.Classes[class].Rules)), smallestLeaf: max(smallestLeaf, d.Classes[class].Count/mostLeaves),
		}
		forests[class].Roots = make([][]int32, 1)
		sample := make([]*Row, len(rows))
		for i := 0; i < ForestTrees && ctx.Err() == nil; i++ {
			for i := range sample {
				sample[i] = &rows[g.random.IntN(len(rows))]
			}
			forests[class].plant(0, g.grow(sample, ForestDepth))
		}
		return ctx.Err()
	})
	return joinForests(forests), err
}

type grower struct {
	*Data
	random  *rand.Rand
	present []uint64 // a bit for each feature of each puzzle
	words   int      // of a puzzle
	with    []float64

	smallestLeaf float64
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
	for tried := 0; tried < splitsTried && depth > 0 && total >= 2*g.smallestLeaf; tried++ {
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
	if min(passing, total-passing) < g.smallestLeaf {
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

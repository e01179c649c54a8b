package models

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/models/internal/softmax"
)

// BagTrainer fits softmax regression from a task's bag of features, the parent rule and the child index.
type BagTrainer struct{}

// A bag has a matrix for each class, with a row for each feature and then one for the bias, and a column for each rule.
type bag struct {
	// Levels holds, for each class, the rows of the features that it has Seen, a signed byte a weight.
	Levels [][]byte
	Seen   [][]int32
	// Weights holds the whole matrices instead, in a file of format 1.
	Weights [][]float32

	rows [][]int32 // for each class and feature, 1 more than its row in Levels, or 0
}

// A puzzle has dozens of features that overlap, so each counts for less than a slot's, and is held nearer to 0.
const puzzleScale = 0.4

// levelsPerUnit is how finely a weight is kept.
const levelsPerUnit = 16

const bagDecay, bagIterations = 1, 60

// Fit implements Trainer.
func (BagTrainer) Fit(ctx context.Context, d *Data) (Classifier, error) {
	b := &bag{Levels: make([][]byte, len(d.Classes)), Seen: make([][]int32, len(d.Classes))}
	return b, d.eachClass(func(class int, rows []Row) error {
		r := newRegression(d, class, rows)
		weights, err := softmax.Fit(ctx, make([]float64, len(r.seen)*r.width), bagDecay, bagIterations, r.loss)
		b.Seen[class] = r.seen
		for _, w := range weights {
			b.Levels[class] = append(b.Levels[class], byte(int8(min(max(math.Round(float64(w)*levelsPerUnit), math.MinInt8), math.MaxInt8))))
		}
		return err
	})
}

// A regression is the training of one class. It numbers only the features that the class has.
type regression struct {
	width int
	seen  []int32
	tasks []regressionTask
}

// A regressionTask is the rows of one task, which share its features.
type regressionTask struct {
	features []int32
	rows     []Row
}

func newRegression(d *Data, class int, rows []Row) *regression {
	r, numbers := &regression{width: len(d.Classes[class].Rules)}, map[int32]int32{}
	renumber := func(features []int32) (own []int32) {
		for _, f := range features {
			if _, known := numbers[f]; !known {
				numbers[f], r.seen = int32(len(r.seen)), append(r.seen, f)
			}
			own = append(own, numbers[f])
		}
		return own
	}
	for i, row := range rows {
		if i == 0 || row.Puzzle != rows[i-1].Puzzle {
			r.tasks = append(r.tasks, regressionTask{features: renumber(d.Puzzles[row.Puzzle].Features)})
		}
		row.Features = renumber(append(slices.Clip(row.Features), int32(len(d.Features))))
		task := &r.tasks[len(r.tasks)-1]
		task.rows = append(task.rows, row)
	}
	return r
}

func (r *regression) loss(weights, gradient []float64) (loss float64) {
	shared, scores, slopes := make([]float64, r.width), make([]float64, r.width), make([]float64, r.width)
	row := func(matrix []float64, feature int32) []float64 { return matrix[int(feature)*r.width:][:r.width] }
	for _, task := range r.tasks {
		clear(shared)
		clear(slopes)
		for _, f := range task.features {
			floats.AddScaled(shared, puzzleScale, row(weights, f))
		}
		for _, choice := range task.rows {
			copy(scores, shared)
			for _, f := range choice.Features {
				floats.Add(scores, row(weights, f))
			}
			loss += softmax.Loss(scores, choice.Rule, choice.Weight)
			for _, f := range choice.Features {
				floats.Add(row(gradient, f), scores)
			}
			floats.Add(slopes, scores)
		}
		for _, f := range task.features {
			floats.AddScaled(row(gradient, f), puzzleScale, slopes)
		}
	}
	return loss
}

func (*bag) Kind() string { return "bag" }

func (b *bag) Ready(v *Vocabulary) error {
	misfit := errors.New("its weights do not fit its vocabulary")
	b.rows = make([][]int32, len(v.Classes))
	for i, class := range v.Classes {
		if b.Weights != nil {
			if i >= len(b.Weights) || len(b.Weights[i]) != (len(v.Features)+1)*len(class.Rules) {
				return misfit
			}
			continue
		}
		if i >= min(len(b.Levels), len(b.Seen)) || len(b.Levels[i]) != len(b.Seen[i])*len(class.Rules) {
			return misfit
		}
		b.rows[i] = make([]int32, len(v.Features)+1)
		for row, f := range b.Seen[i] {
			if f < 0 || int(f) > len(v.Features) {
				return misfit
			}
			b.rows[i][f] = int32(row + 1)
		}
	}
	return nil
}

// add adds the weights of some features to the scores of a class's rules.
func (b *bag) add(scores []float64, class int, features []int32, scale float64) {
	for _, f := range features {
		if b.Weights != nil {
			for i, w := range b.Weights[class][int(f)*len(scores):][:len(scores)] {
				scores[i] += scale * float64(w)
			}
		} else if row := int(b.rows[class][f]); row > 0 {
			for i, level := range b.Levels[class][(row-1)*len(scores):][:len(scores)] {
				scores[i] += scale / levelsPerUnit * float64(int8(level))
			}
		}
	}
}

func (b *bag) For(v *Vocabulary, p PuzzleView) func(Slot, []float64) {
	shared := make([][]float64, len(v.Classes))
	return func(slot Slot, scores []float64) {
		if shared[slot.Class] == nil {
			shared[slot.Class] = make([]float64, len(scores))
			b.add(shared[slot.Class], slot.Class, p.Features, puzzleScale)
			b.add(shared[slot.Class], slot.Class, []int32{int32(len(v.Features))}, 1)
		}
		copy(scores, shared[slot.Class])
		b.add(scores, slot.Class, slot.Features, 1)
		softmax.Apply(scores)
	}
}

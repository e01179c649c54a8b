package models

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/models/internal/softmax"
)

// BagTrainer fits softmax regression from a puzzle's bag of rules, the parent rule and the child index.
type BagTrainer struct{}

// A bag has a matrix for each class, with a row for each feature and then one for
// the bias, and a column for each rule.
type bag struct{ Weights [][]float32 }

// A puzzle has dozens of features that overlap, so each counts for less than a slot's, and is held nearer to 0.
const puzzleScale = 0.4

const bagDecay, bagIterations = 1, 60

// Fit implements Trainer.
func (BagTrainer) Fit(ctx context.Context, d *Data) (Classifier, error) {
	b := new(bag)
	for class, rows := range d.ByClass() {
		width := len(d.Classes[class].Rules)
		scores := make([]float64, width)
		each := func(row Row, visit func(feature int32, scale float64)) {
			for _, f := range d.Puzzles[row.Puzzle].Features {
				visit(f, puzzleScale)
			}
			for _, f := range row.Features {
				visit(f, 1)
			}
			visit(int32(len(d.Features)), 1)
		}
		weights, err := softmax.Fit(ctx, make([]float64, (len(d.Features)+1)*width), bagDecay, bagIterations, func(w, gradient []float64) (loss float64) {
			for _, row := range rows {
				clear(scores)
				each(row, func(f int32, scale float64) { floats.AddScaled(scores, scale, w[int(f)*width:][:width]) })
				loss += softmax.Loss(scores, row.Rule, row.Weight)
				each(row, func(f int32, scale float64) { floats.AddScaled(gradient[int(f)*width:][:width], scale, scores) })
			}
			return loss
		})
		if err != nil {
			return nil, err
		}
		b.Weights = append(b.Weights, weights)
	}
	return b, nil
}

func (*bag) Kind() string { return "bag" }

func (b *bag) Ready(v *Vocabulary) error {
	for i, class := range v.Classes {
		if i >= len(b.Weights) || len(b.Weights[i]) != (len(v.Features)+1)*len(class.Rules) {
			return errors.New("its weights do not fit its vocabulary")
		}
	}
	return nil
}

func (b *bag) For(v *Vocabulary, p PuzzleView) func(Slot, []float64) {
	add := func(scores []float64, class int, features []int32, scale float64) {
		for _, f := range features {
			for i, w := range b.Weights[class][int(f)*len(scores):][:len(scores)] {
				scores[i] += scale * float64(w)
			}
		}
	}
	shared := make([][]float64, len(v.Classes))
	return func(slot Slot, scores []float64) {
		if shared[slot.Class] == nil {
			shared[slot.Class] = make([]float64, len(scores))
			add(shared[slot.Class], slot.Class, p.Features, puzzleScale)
			add(shared[slot.Class], slot.Class, []int32{int32(len(v.Features))}, 1)
		}
		copy(scores, shared[slot.Class])
		add(scores, slot.Class, slot.Features, 1)
		softmax.Apply(scores)
	}
}

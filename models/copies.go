package models

import (
	"context"
	"errors"

	"github.com/p3synth/p3synth/models/internal/softmax"
)

// A copyRanker says which of a puzzle's copies fills a slot, given that one does. It is softmax
// regression on each copy's features, alone and paired with the slot's type and place.
type copyRanker struct {
	Features []string
	Contexts []string
	Pairs    []int32 // each is a context times the number of features, plus a feature
	Weights  []float32

	features, contexts numbering
	byPair             map[int32]int
}

// copyContexts returns what a copy's features are paired with.
func copyContexts(copyType, place string) []string { return []string{"any", copyType, place} }

// pairs calls visit with the key of each pair.
func (c *copyRanker) pairs(contexts, features []int32, visit func(int32)) {
	for _, context := range contexts {
		for _, feature := range features {
			visit(context*int32(len(c.Features)) + feature)
		}
	}
}

// rivals returns the indexes of the copies that could have filled a step's slot, and which of these did.
func (e Example) rivals(step Step) (rivals []int, chosen int) {
	for i, c := range e.Copies {
		if i == step.Copy-1 {
			chosen = len(rivals)
		}
		if c.Type == e.Copies[step.Copy-1].Type {
			rivals = append(rivals, i)
		}
	}
	return rivals, chosen
}

func (e Example) copyContexts(step Step) []string {
	return copyContexts(e.Copies[step.Copy-1].Type, place(step.Parent, step.Index))
}

// A copyRow is a choice among copies, each given by the indexes of its weights.
type copyRow struct {
	copies [][]int32
	chosen int
	weight float64
}

func fitCopies(ctx context.Context, examples []Example) (c *copyRanker, err error) {
	var features, contexts census
	for _, e := range examples {
		for _, step := range e.Steps {
			if step.Copy > 0 {
				contexts.count(e.Family, e.copyContexts(step))
			}
		}
		for _, copied := range e.Copies {
			features.count(e.Family, copied.Features)
		}
	}
	c = &copyRanker{Features: features.common, Contexts: contexts.common}
	_ = c.ready()
	var rows []copyRow
	for i, weight := range exampleWeights(examples) {
		for _, step := range examples[i].Steps {
			if step.Copy > 0 {
				rows = append(rows, c.row(examples[i], step, weight))
			}
		}
	}
	const decay, iterations = 2, 60
	var scores []float64
	c.Weights, err = softmax.Fit(ctx, make([]float64, len(c.Pairs)), decay, iterations, func(w, gradient []float64) (loss float64) {
		for _, row := range rows {
			scores = append(scores[:0], make([]float64, len(row.copies))...)
			for i, indexes := range row.copies {
				for _, at := range indexes {
					scores[i] += w[at]
				}
			}
			loss += softmax.Loss(scores, row.chosen, row.weight)
			for i, indexes := range row.copies {
				for _, at := range indexes {
					gradient[at] += scores[i]
				}
			}
		}
		return loss
	})
	return c, err
}

// row encodes a step, and gives a weight to each pair that is new.
func (c *copyRanker) row(e Example, step Step, weight float64) copyRow {
	rivals, chosen := e.rivals(step)
	row, contexts := copyRow{make([][]int32, len(rivals)), chosen, weight}, c.contexts.known(nil, e.copyContexts(step))
	for i, rival := range rivals {
		c.pairs(contexts, c.features.known(nil, e.Copies[rival].Features), func(pair int32) {
			if _, ok := c.byPair[pair]; !ok {
				c.byPair[pair], c.Pairs = len(c.Pairs), append(c.Pairs, pair)
			}
			row.copies[i] = append(row.copies[i], int32(c.byPair[pair]))
		})
	}
	return row
}

func (c *copyRanker) ready() error {
	if len(c.Pairs) != len(c.Weights) {
		return errors.New("the weights of its copies do not fit their features")
	}
	c.features, c.contexts, c.byPair = numberAll(c.Features), numberAll(c.Contexts), make(map[int32]int, len(c.Pairs))
	for i, pair := range c.Pairs {
		c.byPair[pair] = i
	}
	return nil
}

// rank returns the probability of each copy, given by its features.
func (c *copyRanker) rank(contexts []int32, copies [][]int32) []float64 {
	scores := make([]float64, len(copies))
	if len(copies) == 0 {
		return nil
	}
	for i, features := range copies {
		c.pairs(contexts, features, func(pair int32) {
			if at, ok := c.byPair[pair]; ok {
				scores[i] += float64(c.Weights[at])
			}
		})
	}
	softmax.Apply(scores)
	return scores
}

package models

import (
	"context"
	"errors"
	"slices"

	"github.com/p3synth/p3synth/models/internal/softmax"
)

// A picker chooses among productions that share a rule: the copies of a puzzle, or the forms of a rule at
// several types. It is softmax regression on each rival's features, paired with each of the slot's contexts.
type picker struct {
	Features []string
	Contexts []string
	Pairs    []int32 // each is a context times the number of features, plus a feature
	Weights  []float32

	features, contexts numbering
	byPair             []float32
}

// A pick is a choice among rivals, each given by its features.
type pick struct {
	contexts []string
	rivals   [][]string
	chosen   int
}

// copyContexts returns what a copy's features are paired with.
func copyContexts(copyType, place string) []string { return []string{"any", copyType, place} }

// copyPick returns the choice among copies that a step made. It has no rivals if the step took no copy.
func (e Example) copyPick(step Step) (p pick) {
	if step.Copy == 0 {
		return p
	}
	chosen := e.Copies[step.Copy-1]
	p.contexts = copyContexts(chosen.Type, place(step.Parent, step.Index))
	for i, c := range e.Copies {
		if i == step.Copy-1 {
			p.chosen = len(p.rivals)
		}
		if c.Type == chosen.Type {
			p.rivals = append(p.rivals, c.Features)
		}
	}
	return p
}

// formContexts returns what the features of a rule's forms are paired with.
func formContexts(rule string, inputs []string) []string {
	return append([]string{"any", rule}, inputs...)
}

// formFeatures describes a form by the type of its first hole. atHand has the types of the parameters and the variables.
func formFeatures(takes string, atHand []string) []string {
	if slices.Contains(atHand, takes) {
		return []string{takes, "at hand"}
	}
	return []string{takes}
}

// formPick returns the choice among forms that a step made.
func (e Example) formPick(step Step) (p pick) {
	p.contexts = formContexts(step.Rule, e.Inputs)
	for _, takes := range step.Takes {
		p.rivals = append(p.rivals, formFeatures(takes, slices.Concat(e.Inputs, step.Variables)))
	}
	return p
}

// pairs calls visit with the key of each pair.
func (c *picker) pairs(contexts, features []int32, visit func(int32)) {
	for _, context := range contexts {
		for _, feature := range features {
			visit(context*int32(len(c.Features)) + feature)
		}
	}
}

// A pickRow is a pick in which each rival is given by the indexes of its weights.
type pickRow struct {
	rivals [][]int32
	chosen int
	weight float64
}

func fitPicker(ctx context.Context, examples []Example, pickOf func(Example, Step) pick) (c *picker, err error) {
	eachPick := func(visit func(example int, p pick)) {
		for i, e := range examples {
			for _, step := range e.Steps {
				if p := pickOf(e, step); len(p.rivals) > 1 {
					visit(i, p)
				}
			}
		}
	}
	var features, contexts census
	eachPick(func(example int, p pick) {
		contexts.count(examples[example].Family, p.contexts)
		for _, rival := range p.rivals {
			features.count(examples[example].Family, rival)
		}
	})
	c = &picker{Features: features.common, Contexts: contexts.common}
	c.features, c.contexts = numberAll(c.Features), numberAll(c.Contexts)
	var rows []pickRow
	weights, indexes := exampleWeights(examples), map[int32]int32{}
	eachPick(func(example int, p pick) { rows = append(rows, c.row(p, weights[example], indexes)) })

	const decay, iterations = 2, 60
	var scores []float64
	c.Weights, err = softmax.Fit(ctx, make([]float64, len(c.Pairs)), decay, iterations, func(w, gradient []float64) (loss float64) {
		for _, row := range rows {
			scores = append(scores[:0], make([]float64, len(row.rivals))...)
			for i, indexes := range row.rivals {
				for _, at := range indexes {
					scores[i] += w[at]
				}
			}
			loss += softmax.Loss(scores, row.chosen, row.weight)
			for i, indexes := range row.rivals {
				for _, at := range indexes {
					gradient[at] += scores[i]
				}
			}
		}
		return loss
	})
	return c, err
}

// row encodes a pick, and gives the index of a weight to each pair that is new.
func (c *picker) row(p pick, weight float64, indexes map[int32]int32) pickRow {
	row, contexts := pickRow{make([][]int32, len(p.rivals)), p.chosen, weight}, c.contexts.known(nil, p.contexts)
	for i, rival := range p.rivals {
		c.pairs(contexts, c.features.known(nil, rival), func(pair int32) {
			if _, ok := indexes[pair]; !ok {
				indexes[pair], c.Pairs = int32(len(c.Pairs)), append(c.Pairs, pair)
			}
			row.rivals[i] = append(row.rivals[i], indexes[pair])
		})
	}
	return row
}

func (c *picker) ready() error {
	size := len(c.Features) * len(c.Contexts)
	if len(c.Pairs) != len(c.Weights) || slices.ContainsFunc(c.Pairs, func(pair int32) bool { return pair < 0 || int(pair) >= size }) {
		return errors.New("the weights of its copies do not fit their features")
	}
	c.features, c.contexts, c.byPair = numberAll(c.Features), numberAll(c.Contexts), make([]float32, size)
	for i, pair := range c.Pairs {
		c.byPair[pair] = c.Weights[i]
	}
	return nil
}

// rank returns the probability of each rival, given by the numbers of its features.
func (c *picker) rank(contexts []string, rivals [][]int32) []float64 {
	if len(rivals) == 0 {
		return nil
	}
	scores, known := make([]float64, len(rivals)), c.contexts.known(nil, contexts)
	for i, features := range rivals {
		c.pairs(known, features, func(pair int32) { scores[i] += float64(c.byPair[pair]) })
	}
	softmax.Apply(scores)
	return scores
}

// probabilities is rank for a pick.
func (c *picker) probabilities(p pick) []float64 {
	rivals := make([][]int32, len(p.rivals))
	for i, features := range p.rivals {
		rivals[i] = c.features.known(nil, features)
	}
	return c.rank(p.contexts, rivals)
}

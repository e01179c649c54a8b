// Package models says how likely each rule of a grammar is, given the puzzle and the rule's place.
//
// Uniform and Copying need no training. The bag and forest models learn from solved puzzles, and ship trained.
package models

import "github.com/p3synth/p3synth/grammar"

// A Model gives P(production | puzzle, parent, child index). It must be safe across goroutines.
type Model interface {
	// Name is how results refer to the model.
	Name() string
	// For prepares to rank the productions of one puzzle.
	For(language *grammar.Language) Ranker
}

// A Ranker sets weights[i] in proportion to the probability that choices[i] fills the slot.
// A weight of 0 bars a choice. One goroutine calls it, once for each slot that a search reaches.
type Ranker func(slot grammar.Slot, choices []*grammar.Production, weights []float64)

// Uniform makes every choice in a slot equally likely, each copy from the puzzle included, so short programs come first.
type Uniform struct{}

// Name implements Model.
func (Uniform) Name() string { return "uniform" }

// For implements Model.
func (Uniform) For(*grammar.Language) Ranker {
	return func(_ grammar.Slot, _ []*grammar.Production, weights []float64) {
		for i := range weights {
			weights[i] = 1
		}
	}
}

// Copying gives half of the probability to the puzzle's copies, as the paper does, or in a comprehension
// to its variable. Within each half all choices are equal. It is the stronger baseline that needs no training.
type Copying struct{}

// Name implements Model.
func (Copying) Name() string { return "copying" }

// For implements Model.
func (Copying) For(*grammar.Language) Ranker { return rankByHalves }

func rankByHalves(_ grammar.Slot, choices []*grammar.Production, weights []float64) {
	given := func(p *grammar.Production) bool {
		return p.Rule.Kind() == grammar.Copy || p.Rule.Kind() == grammar.Variable
	}
	copies := 0
	for _, p := range choices {
		if given(p) {
			copies++
		}
	}
	for i, p := range choices {
		if given(p) {
			weights[i] = 1 / float64(copies)
		} else {
			weights[i] = 1 / float64(len(choices)-copies)
		}
	}
}

// Package models says how likely each rule of a grammar is, given the puzzle and the rule's place.
//
// Uniform needs no training. The bag and forest models learn from solved puzzles, and ship trained.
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

// Uniform gives half of the probability to the puzzle's copies, or in a comprehension to its
// variable, and half to the other rules. Within each half all are equal, so short programs come first.
type Uniform struct{}

// Name implements Model.
func (Uniform) Name() string { return "uniform" }

// For implements Model.
func (Uniform) For(*grammar.Language) Ranker { return rankUniformly }

func rankUniformly(_ grammar.Slot, choices []*grammar.Production, weights []float64) {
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

// Default returns the best built-in model.
func Default() Model { return Uniform{} }

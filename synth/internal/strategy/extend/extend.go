// Package extend grows an answer a move or a cell at a time. It drops a prefix
// that fails a condition for good, and merges prefixes that reach the same state,
// which it recognises by sat's variables or by the operands of the conditions that
// are still open. An int grows by its digits.
package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

func register(name string) ablation.Part { return ablation.Register("extend", name) }

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "extend" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	switch {
	case p.Type == eval.Int:
		return strategy.SmallShare
	case p.Type == eval.Str:
		return strategy.UsualShare
	case tree.Growable(p.Type):
		return strategy.LargeShare / 2.0
	}
	return strategy.NoShare
}

// Search implements search.Strategy. It spends as long going on with the way to grow
// that has come nearest as on trying new ones, and longer if that is about to finish.
func (Strategy) Search(task *search.Task) {
	// How long the shortest episodes, and each resumption, go on without coming nearer.
	const triesPerEpisode, triesPerResumption, extraTries = 2000, 500, 333
	c := strategy.NewContext(task)
	var best *grower
	for episode := 0; ; episode++ {
		before, g := task.Spent(), newGrower(c, episode)
		g.run(triesPerEpisode * strategy.Luby(episode/int(orders)+1))
		if g.alive() && (best == nil || !best.alive() || g.cost() < best.cost()) {
			best = g
		}
		for until := 2*task.Spent() - before; best != nil && best.alive() && task.Spent() < until; {
			best.run(triesPerResumption)
			if best.closingIn() {
				task.Advancing()
				until += task.LastSteps() * extraTries
			}
		}
	}
}

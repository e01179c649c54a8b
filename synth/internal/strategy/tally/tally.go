// Package tally is for answers that are a choice of amounts: how many of each part, or
// how large each number. It measures what one more of each adds to every comparison,
// solves that integer program without running sat, and tries the solutions.
package tally

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	countingParts     = ablation.Register("tally", "how many of each part")
	sizingLeaves      = ablation.Register("tally", "how large each number")
	modellingProducts = ablation.Register("tally", "products")
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "tally" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	if tree.HasParts(p.Type) {
		return strategy.SmallShare
	}
	return strategy.NoShare
}

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	const nodesPerEpisode = 20_000 // in the shortest episodes
	const mostFailures = 6         // of a program's solutions, before it is dropped
	c := strategy.NewContext(task)
	for episode, programs := 0, 0; ; episode++ {
		c.Seed()
		c.Pay()
		f := chooseFamily(c, episode)
		p := fit(c, f)
		if p == nil {
			continue
		}
		programs++
		failures := 0
		p.solve(c, nodesPerEpisode*strategy.Luby(programs), func(amounts []int) bool {
			if answer := f.build(amounts); answer.OK() {
				c.ExpectSize(tree.Size(answer), 0)
				c.Measure(answer)
				task.Expect(0)
			}
			failures++
			return failures < mostFailures
		})
	}
}

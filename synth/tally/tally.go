// Package tally is for answers that are a choice of amounts: how many of each part, or
// how large each number. It measures what one more of each adds to every comparison,
// solves that linear model without running sat, and tries the solutions.
package tally

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "tally" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	if lab.IsSequence(p.Type) {
		return 0.6
	}
	return 0
}

const (
	nodesPerEpisode = 20_000 // in the shortest episodes
	// mostLetdowns is how many of a model's solutions may fail before it is dropped.
	mostLetdowns = 6
)

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	for round, solved := 0, 0; ; round++ {
		l.Seed(4)
		f := chooseFamily(l, round)
		if l.Idle(); f == nil {
			continue
		}
		p := fit(l, f)
		if p == nil {
			continue
		}
		solved++
		letdowns := 0
		p.solve(l, nodesPerEpisode*lab.Luby(solved), func(amounts []int) bool {
			if answer := f.build(amounts); answer.OK() {
				const stepsPerPart = 400
				task.Expect(stepsPerPart * int64(lab.Size(answer)))
				l.Measure(answer)
				task.Expect(0)
			}
			letdowns++
			return letdowns < mostLetdowns
		})
	}
}

package extend

import (
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var galloping = register("gallop")

// gallop continues the pattern of a prefix's last moves for as long as that comes nearer,
// and returns the prefix reached. It doubles the length and then halves its steps, so a
// long regular answer costs few tries.
func (g *grower) gallop(p *prefix, played []value.Value) *prefix {
	const fewestMoves = 3
	if !tree.IsContainer(g.Type) || g.order == shortestFirst || g.order == tightestFirst || p.length < fewestMoves || p.distance > g.nearest || !g.Uses(galloping) {
		return p
	}
	for more, doubling := p.length, true; more > 1; {
		longer := g.Sample.Resize(g.Type, played, p.length+more, sample.Continued)
		answer := g.build(longer)
		if longer == nil || !answer.OK() || tree.Len(answer) != len(longer) {
			break
		}
		g.BuildOn(g.Task.LastSteps())
		feedback := g.Measure(answer)
		if !g.viable(feedback) || feedback.Distance >= p.distance {
			more, doubling = more/2, false
			continue
		}
		for _, move := range longer[p.length:] {
			p = &prefix{parent: p, move: move, length: p.length + 1, distance: feedback.Distance}
		}
		p.mismatch, _ = g.mismatch(feedback)
		played = longer
		if doubling {
			more = p.length
		}
		g.Task.Advancing()
	}
	return p
}

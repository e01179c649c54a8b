package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// gallop continues the pattern of a prefix's last moves, for as many moves again or else for
// half as many and so on. It returns the first such prefix that is nearer, or nil.
// That makes a long regular answer cost a few tries for each doubling.
func (g *grower) gallop(p *prefix, parts []lab.Value) *prefix {
	const fewestMoves = 3
	if g.Type == eval.Int || g.order == shortestFirst || g.order == tightestFirst || p.length < fewestMoves || p.distance > g.nearest {
		return nil
	}
	sofar := &lab.Node{Value: g.build(parts), Type: g.Type}
	for more := p.length; more > 1 && lab.Len(sofar.Value) == p.length; more /= 2 {
		longer := g.Resize(sofar, p.length+more, lab.Continued)
		answer := g.build(longer)
		if longer == nil || !answer.OK() {
			continue
		}
		g.BuildOn()
		if feedback := g.Measure(answer); g.viable(feedback) && feedback.Distance < p.distance {
			for _, move := range longer[p.length:] {
				p = &prefix{parent: p, move: move, length: p.length + 1, distance: feedback.Distance}
			}
			p.mismatch, _ = mismatch(feedback)
			return p
		}
	}
	return nil
}

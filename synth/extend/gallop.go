package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// gallop continues the pattern of a prefix's last moves for as long as that comes nearer,
// and returns the prefix reached. It doubles the length and then halves its steps, so a
// long regular answer costs few tries.
func (g *grower) gallop(p *prefix, parts []lab.Value) *prefix {
	const fewestMoves = 3
	if g.Type.Kind < eval.ListKind || g.order == shortestFirst || g.order == tightestFirst || p.length < fewestMoves || p.distance > g.nearest {
		return p
	}
	for more, doubling := p.length, true; more > 1; {
		sofar := &lab.Node{Value: g.build(parts), Type: g.Type}
		longer := g.Resize(sofar, p.length+more, lab.Continued)
		answer := g.build(longer)
		if longer == nil || !answer.OK() || lab.Len(sofar.Value) != p.length {
			break
		}
		g.BuildOn()
		feedback := g.Measure(answer)
		if !g.viable(feedback) || feedback.Distance >= p.distance {
			more, doubling = more/2, false
			continue
		}
		for _, move := range longer[p.length:] {
			p = &prefix{parent: p, move: move, length: p.length + 1, distance: feedback.Distance}
		}
		p.mismatch, _ = mismatch(feedback)
		if parts = longer; doubling {
			more = p.length
		}
		g.Task.Advancing()
	}
	return p
}

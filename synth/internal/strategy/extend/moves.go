package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	striding = register("strides")
)

const mostMoves = 400

// chooseMoves sets the moves of an episode, or its strides, or neither, which leaves it to ask sat.
// The first episodes take the plainest choice.
func (g *grower) chooseMoves(plainest bool) {
	const fewSizes = 4
	switch {
	case g.Type == eval.Int:
		g.moves = g.Parts(value.ASCII(tree.Digits))
	case g.Type == eval.Str || g.order == tightestFirst || g.Rand.Often():
		g.moves = tree.First(g.fixedMoves(plainest), mostMoves)
	case g.Rand.Often() && g.Uses(striding):
		strides := []int{1}
		if g.Rand.Coin() {
			strides = append(strides, tree.First(g.Constants.Sizes, fewSizes)...)
		}
		for _, stride := range strides {
			g.strides = append(g.strides, stride, -stride)
		}
	}
}

func (g *grower) fixedMoves(plainest bool) []value.Value {
	const leastDomain, doublings = 8, 5
	t := tree.PartType(g.Type, 0)
	if !plainest && g.Rand.Sometimes() {
		if members := g.Members(t); len(members) > 0 && len(members) <= mostMoves {
			return members
		}
	}
	known := g.Constants.Of(t)
	switch arity := g.Arity(); {
	case g.Type == eval.Str:
		return g.textMoves(plainest)
	case t == eval.Int && !plainest && g.Rand.Sometimes():
		return g.Sample.Grid(t, 0, mostMoves)
	case arity == 0 && (len(known) == 0 || g.Rand.Coin()):
		return g.Sample.Domain(t, false, leastDomain<<g.Rand.LogUniform(doublings))
	case arity > 0 && arity <= sample.WidestGrid && (len(known) == 0 || plainest || !g.Rand.Rarely()):
		if grid := g.Sample.Grid(t, arity, mostMoves); len(grid) > 0 {
			return grid
		}
	}
	return known
}

func (g *grower) textMoves(plainest bool) []value.Value {
	texts := g.Constants.Of(eval.Str)
	if len(texts) == 0 || g.order == matchingFirst || !plainest && g.Rand.Sometimes() {
		return g.Sample.Domain(eval.Str, true, len(sample.Printable))
	}
	if text := random.Pick(g.Rand, texts); !plainest && tree.Len(text) > 1 {
		return g.Distinct(g.Keys(text))
	}
	return g.Constants.Alphabet
}

package extend

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	striding     = register("strides")
	movingByRun  = register("runs of a character")
	movingByWord = register("words")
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
	switch {
	case !plainest && g.Rand.Rarely() && g.Uses(movingByRun):
		return g.runs()
	case !plainest && g.Rand.Sometimes() && g.Uses(movingByWord):
		return g.words()
	case len(texts) == 0 || g.order == matchingFirst || !plainest && g.Rand.Sometimes():
		return g.Sample.Domain(eval.Str, true, len(sample.Printable))
	}
	if text := random.Pick(g.Rand, texts); !plainest && tree.Len(text) > 1 {
		return g.Distinct(g.Keys(text))
	}
	return g.Constants.Alphabet
}

// runs returns the puzzle's characters, each repeated up to a few times.
func (g *grower) runs() (moves []value.Value) {
	const longest = 16
	for count := 1; count <= longest && len(moves) < mostMoves; count++ {
		for _, letter := range g.Constants.Alphabet {
			moves = append(moves, g.Text(strings.Repeat(letter.Str(), count)))
		}
	}
	return moves
}

// words returns the puzzle's short strings or some small ints, each with a separator or with none.
func (g *grower) words() (moves []value.Value) {
	const longest, mostWords, plainValues = 16, 48, 10
	separator, of := "", eval.Str
	if g.Rand.Often() {
		separator = random.Pick(g.Rand, g.Constants.Separators)
	}
	if g.Rand.Sometimes() {
		of = eval.Int
	}
	for _, v := range slices.Concat(g.Constants.Of(of), g.Sample.Domain(of, false, plainValues)) {
		if word := g.Coerce(v, eval.Str); word.OK() && word.Truth() && tree.Len(word) <= longest && len(moves) < mostWords {
			moves = append(moves, word, g.Text(separator+word.Str()))
		}
	}
	return g.Distinct(moves)
}

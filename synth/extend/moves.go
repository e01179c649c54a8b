package extend

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

const mostMoves = 400

// chooseMoves returns the parts that an episode may append anywhere.
func (g *grower) chooseMoves(plainest bool) (moves []lab.Value) {
	if g.Type == eval.Int {
		return g.Parts(value.ASCII("0123456789"))
	}
	t := lab.PartType(g.Type, 0)
	if !plainest && g.Chance(0.3) {
		if members := g.Members(t); len(members) > 0 && len(members) <= mostMoves {
			return members
		}
	}
	known := g.Stock.Of(t)
	switch arity := g.Arity(); {
	case g.Type == eval.Str && !plainest && g.Chance(0.1):
		return g.runs()
	case g.Type == eval.Str && !plainest && g.Chance(0.3):
		return g.words()
	case g.Type == eval.Str:
		if texts := g.Stock.Of(t); len(texts) > 0 && (plainest || g.Chance(0.7)) && g.order != matchingFirst {
			letters := slices.Clone(g.Stock.Alphabet)
			if text := lab.Pick(g.Lab, texts); !plainest && lab.Len(text) > 1 {
				letters = slices.DeleteFunc(letters, func(c lab.Value) bool { return !g.Math.Contains(text, c).IsTrue() })
			}
			return letters
		}
		return g.Domain(t, true, len(lab.Printable))
	case t == eval.Int && !plainest && g.Chance(0.4):
		return g.Counting(mostMoves)
	case arity == 0 && len(known) > 0 && g.Chance(0.5):
		return known[:min(len(known), mostMoves)]
	case arity == 0:
		return g.Domain(t, false, 8<<g.Early(5))
	case arity <= 4:
		moves = g.Grid(t, arity, g.GuessBound(arity, mostMoves))
	}
	if len(known) > 0 && (len(moves) == 0 || !plainest && g.Chance(0.2)) {
		return known[:min(len(known), mostMoves)]
	}
	return moves
}

// runs returns the puzzle's characters, each repeated up to a few times.
func (g *grower) runs() (moves []lab.Value) {
	const longest = 16
	for count := 1; count <= longest && len(moves) < mostMoves; count++ {
		for _, letter := range g.Stock.Alphabet {
			moves = append(moves, g.Text(strings.Repeat(letter.Str(), count)))
		}
	}
	return moves
}

// words returns the puzzle's short strings or some small ints, each with a separator or with none.
func (g *grower) words() (moves []lab.Value) {
	const longest, mostWords = 16, 48
	separator, of := "", eval.Str
	if g.Chance(0.6) {
		separator = lab.Pick(g.Lab, g.Stock.Separators)
	}
	if g.Chance(0.3) {
		of = eval.Int
	}
	for _, v := range slices.Concat(g.Stock.Of(of), g.Domain(of, false, 10)) {
		if word := g.Coerce(v, eval.Str); word.OK() && word.Truth() && lab.Len(word) <= longest && len(moves) < mostWords {
			moves = append(moves, word, g.Text(separator+word.Str()))
		}
	}
	return slices.CompactFunc(moves, lab.Same)
}

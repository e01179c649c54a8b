package extend

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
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
		if texts := g.Stock.Of(t); len(texts) > 0 && (plainest || g.Chance(0.7)) {
			letters := slices.Clone(g.Stock.Alphabet)
			if g.order == matchingFirst {
				return g.Domain(t, true, len(lab.Printable))
			}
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

// suggestions returns moves that suit one prefix: values that its open conditions
// ask for, and small changes of its last move.
func (g *grower) suggestions(parts []lab.Value) (moves []lab.Value) {
	const most, fewMembers, fewSeeds = 48, 12, 3
	if g.Type.Kind < eval.ListKind {
		return nil
	}
	t, answer := lab.PartType(g.Type, 0), g.Build(g.Type, parts)
	if !answer.OK() {
		return nil
	}
	add := func(v lab.Value) {
		same := func(other lab.Value) bool { return lab.Same(v, other) }
		if t.Holds(v) && len(moves) < most && !slices.ContainsFunc(moves, same) && !slices.ContainsFunc(g.moves, same) {
			moves = append(moves, v)
		}
	}
	if t.Kind < eval.ListKind {
		for _, m := range g.Measure(answer).Misses {
			if m.Need == eval.Member && lab.Len(m.Right) <= fewMembers && m.Right.Kind() >= value.TupleKind {
				for _, member := range g.Parts(search.Hold(m.Right)) {
					add(member)
				}
			}
		}
	}
	seeds := parts[max(len(parts)-1, 0):]
	if known := g.Stock.Of(t); len(parts) == 0 {
		seeds = known[:min(len(known), fewSeeds)]
	}
	for _, seed := range seeds {
		if g.relative {
			g.neighbours(&lab.Node{Value: seed, Type: t}, add)
		}
	}
	return moves
}

// neighbours offers a move with one of its numbers or characters a step or a stride up or down. Digits wrap around.
func (g *grower) neighbours(n *lab.Node, offer func(lab.Value)) {
	const largest = 16
	for _, step := range []int{1, -1, g.stride, -g.stride} {
		switch text := n.Value; {
		case n.Type == eval.Int:
			offer(g.With(n, g.Math.Add(n.Value, value.Int(step))))
		case n.IsChar() && text.Str() >= "0" && text.Str() <= "9":
			offer(g.With(n, g.Math.Repr(value.Int((int(text.Str()[0]-'0')+10+step%10)%10))))
		case n.IsChar():
			offer(g.With(n, lab.ShiftChar(text, step)))
		}
	}
	for i := 0; n.HasParts() && i < min(lab.Len(n.Value), largest); i++ {
		child := g.Child(n, i)
		g.neighbours(&child, offer)
	}
}

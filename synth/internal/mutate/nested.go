package mutate

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// swapCousins swaps two parts of two parts of a node, or moves one across.
func (m *Mutator) swapCousins(n *tree.Node) value.Value {
	parts := slices.Clone(m.Parts(n.Value))
	if len(parts) < 2 {
		return value.Fail
	}
	i, j := m.position(len(parts)), m.rand.IntN(len(parts))
	t := tree.PartType(n.Type, i)
	if i == j || t != tree.PartType(n.Type, j) || !tree.Growable(t) || tree.Len(parts[i]) == 0 {
		return value.Fail
	}
	a, b := slices.Clone(m.Parts(parts[i])), slices.Clone(m.Parts(parts[j]))
	switch x := m.rand.IntN(len(a)); {
	case len(b) == 0 || m.rand.Rarely():
		b = append(b, a[x])
		a = slices.Delete(a, x, x+1)
	case x < len(b) && m.rand.Sometimes():
		a[x], b[x] = b[x], a[x]
	default:
		y := m.rand.IntN(len(b))
		a[x], b[y] = b[y], a[x]
	}
	parts[i], parts[j] = m.Build(t, a), m.Build(t, b)
	return m.Build(n.Type, parts)
}

// exchangeSymbols swaps two digits, or two characters, wherever they are in a node.
func (m *Mutator) exchangeSymbols(n *tree.Node) value.Value {
	digit := func() string { return tree.Letter(tree.Digits, m.rand.IntN(len(tree.Digits))).Str() }
	a, b, x, y := digit(), digit(), m.sample.Char().Str(), m.sample.Char().Str()
	exchange := func(s, a, b string) string {
		m.Charge(tree.StepsToFormat)
		pieces := strings.Split(s, a)
		for i, piece := range pieces {
			pieces[i] = strings.ReplaceAll(piece, b, a)
		}
		return strings.Join(pieces, b)
	}
	return m.Map(n.Type, n.Value, func(t *eval.Type, leaf value.Value) value.Value {
		switch t {
		case eval.Int:
			return tree.ParseInt(exchange(m.Math.Repr(leaf).Str(), a, b), tree.Decimal)
		case eval.Str:
			return m.Text(exchange(leaf.Str(), x, y))
		}
		return leaf
	})
}

// shiftAll adds to, multiplies or redraws every number in a node.
func (m *Mutator) shiftAll(n *tree.Node) value.Value {
	const largestBound = 64
	redrawing, multiplying := m.rand.Coin(), m.rand.Coin()
	by, bound := value.Int(m.rand.Step(longestStep)), 2+m.sample.Size(largestBound)
	return m.Map(n.Type, n.Value, func(t *eval.Type, leaf value.Value) value.Value {
		switch {
		case !tree.IsNumber(t) || tree.Size(leaf) > tree.MostWords:
			return leaf
		case redrawing && t == eval.Int:
			return value.Int(m.rand.IntN(bound))
		case multiplying:
			return m.Math.Mul(leaf, by)
		}
		return m.Math.Add(leaf, by)
	})
}

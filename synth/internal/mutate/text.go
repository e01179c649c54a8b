package mutate

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

func (m *Mutator) stepChar(n *tree.Node) value.Value {
	if m.rand.Sometimes() {
		return m.Text(tree.SwapCase(n.Value.Str()))
	}
	return tree.ShiftChar(n.Value, m.rand.Step(longestStep))
}

func (m *Mutator) changeCase(n *tree.Node) value.Value {
	change := random.Pick(m.rand, []func(string) string{strings.ToLower, strings.ToUpper, tree.SwapCase})
	return m.Text(change(n.Value.Str()))
}

// bracket puts brackets around a run of a string, and may take away those that it had.
func (m *Mutator) bracket(n *tree.Node) value.Value {
	pair := random.PickEarly(m.rand, []string{"()", "[]", "{}", "<>", "''"})
	opening, closing, text := pair[:1], pair[1:], n.Value
	if m.rand.Sometimes() {
		text = text.Like(strings.ReplaceAll(strings.ReplaceAll(text.Str(), opening, ""), closing, ""))
	}
	first := m.rand.IntN(tree.Len(text) + 1)
	from, to := m.Math.Offset(text, first), m.Math.Offset(text, first+m.rand.IntN(tree.Len(text)-first+1))
	return m.Text(text.Str()[:from] + opening + text.Str()[from:to] + closing + text.Str()[to:])
}

// editWords edits a string as the list of its words.
func (m *Mutator) editWords(n *tree.Node) value.Value {
	separator := random.Pick(m.rand, m.sample.Constants.Separators)
	words := m.Build(tree.Words, tree.Split(n.Value, separator))
	if !words.OK() {
		return words
	}
	return m.Join(m.Parts(m.Vary(tree.Words, words)), separator)
}

func (m *Mutator) editNumeral(n *tree.Node) value.Value {
	numerals := m.Numerals(n.Value, m.sample.Constants.Bases)
	if len(numerals) == 0 || m.rand.Rarely() {
		return m.Coerce(m.sample.Value(eval.Int), eval.Str)
	}
	numeral := random.Pick(m.rand, numerals)
	return m.Rewrite(numeral, m.Vary(eval.Int, numeral.Value))
}

// formula writes a random arithmetic expression, for a puzzle that calls eval. Its
// operands are the parts of one of the puzzle's containers, or the numbers in the node.
func (m *Mutator) formula(n *tree.Node) value.Value {
	const mostOperands = 16
	constants := m.sample.Constants
	if !constants.Evaluates {
		return value.Fail
	}
	var operands []value.Value
	if len(constants.Containers) > 0 && m.rand.Often() {
		operands = slices.Clone(m.Parts(random.PickEarly(m.rand, constants.Containers)))
	} else {
		for _, numeral := range m.Numerals(n.Value, []int{tree.Decimal}) {
			operands = append(operands, numeral.Value)
		}
	}
	notNumber := func(v value.Value) bool { return !m.Coerce(v, eval.Int).OK() }
	if len(operands) == 0 || len(operands) > mostOperands || slices.ContainsFunc(operands, notNumber) {
		return value.Fail
	}
	if m.rand.Often() {
		random.Shuffle(m.rand, operands)
	}
	operators := random.Pick(m.rand, [][]string{{"+", "-", "*", "/"}, {"+", "-", "*"}, {"+", "-", ""}, {"+", "-", "*", "/", "//", "**", "%", ""}})
	return m.Text(m.combine(operands, operators, !slices.Contains(operators, "") && !m.rand.Rarely()))
}

// combine joins operands in a random tree.
func (m *Mutator) combine(operands []value.Value, operators []string, bracketed bool) string {
	m.Charge(2 * tree.StepsToAllocate)
	if len(operands) == 1 {
		return m.Coerce(operands[0], eval.Str).Str()
	}
	side := func(operands []value.Value) string {
		text := m.combine(operands, operators, bracketed)
		if bracketed && len(operands) > 1 {
			return "(" + text + ")"
		}
		return text
	}
	split := 1 + m.rand.IntN(len(operands)-1)
	return side(operands[:split]) + random.Pick(m.rand, operators) + side(operands[split:])
}

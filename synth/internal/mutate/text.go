package mutate

import (
	"slices"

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

// editWords edits a string as the list of its words.
func (m *Mutator) editWords(n *tree.Node) value.Value {
	separator := random.Pick(m.rand, m.sample.Constants.Separators)
	words := m.Build(tree.Words, tree.Split(n.Value, separator))
	if !words.OK() {
		return words
	}
	return m.Join(m.Parts(m.Vary(tree.Words, words)), separator)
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
		for _, numeral := range m.Numerals(n.Value) {
			if numeral.Base == tree.Decimal {
				operands = append(operands, numeral.Value)
			}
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

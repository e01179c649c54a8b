package lab

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// formula writes a random arithmetic expression, for a puzzle that calls eval. Its
// operands are the parts of one of the puzzle's containers, or the numbers in the node.
func (l *Lab) formula(n *Node) Value {
	const mostOperands = 16
	if !l.Stock.evaluates {
		return value.Fail
	}
	var operands []Value
	if len(l.Stock.Containers) > 0 && l.Chance(0.7) {
		operands = slices.Clone(l.Parts(l.Stock.Containers[l.Early(len(l.Stock.Containers))]))
	} else {
		for _, numeral := range l.numerals(n.Value) {
			if numeral.base == 10 {
				operands = append(operands, numeral.value)
			}
		}
	}
	if len(operands) == 0 || len(operands) > mostOperands || slices.ContainsFunc(operands, func(v Value) bool { return !l.toInt(v).OK() }) {
		return value.Fail
	}
	if l.Chance(0.7) {
		l.Rand.Shuffle(len(operands), func(i, j int) { operands[i], operands[j] = operands[j], operands[i] })
	}
	operators := Pick(l, [][]string{{"+", "-", "*", "/"}, {"+", "-", "*"}, {"+", "-", ""}, {"+", "-", "*", "/", "//", "**", "%", ""}})
	return l.Text(l.combine(operands, operators, !slices.Contains(operators, "") && l.Chance(0.8)))
}

// combine joins operands in a random tree.
func (l *Lab) combine(operands []Value, operators []string, bracketed bool) string {
	if l.work += 40; len(operands) == 1 {
		return l.Coerce(operands[0], eval.Str).Str()
	}
	side := func(operands []Value) string {
		text := l.combine(operands, operators, bracketed)
		if bracketed && len(operands) > 1 {
			return "(" + text + ")"
		}
		return text
	}
	split := 1 + l.Rand.IntN(len(operands)-1)
	return side(operands[:split]) + Pick(l, operators) + side(operands[split:])
}

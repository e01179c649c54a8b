package mutate

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// longestStep bounds a small change of an int or a character.
const longestStep = 8

func (m *Mutator) stepInt(n *tree.Node) value.Value {
	return m.Math.Add(n.Value, value.Int(m.rand.Step(longestStep)))
}

// jumpInt adds or takes away a sampled int, or one of any size up to about its own.
func (m *Mutator) jumpInt(n *tree.Node) value.Value {
	const randomBits = 4
	jump := m.sample.Value(eval.Int)
	if m.rand.Often() {
		leading := value.Int(1<<randomBits + m.rand.IntN(1<<randomBits))
		scale := value.Int(m.rand.IntN(n.Value.Big().BitLen() + randomBits))
		jump = m.Math.Binary(syntax.RShift, m.Math.Binary(syntax.LShift, leading, scale), value.Int(randomBits))
	}
	return m.Math.Add(n.Value, m.Math.Mul(jump, value.Int(m.rand.Sign())))
}

func (m *Mutator) scaleInt(n *tree.Node) value.Value {
	factor := value.Int(2 + m.rand.LogUniform(tree.Decimal))
	if m.rand.Sometimes() {
		factor = m.sample.Value(eval.Int)
	}
	switch {
	case m.rand.Rarely():
		return m.Math.Neg(n.Value)
	case m.rand.Coin() || tree.Size(n.Value) > tree.MostWords:
		return m.Math.FloorDiv(n.Value, factor)
	}
	return m.Math.Mul(n.Value, factor)
}

// editDigits edits an int as the string of its digits.
func (m *Mutator) editDigits(n *tree.Node) value.Value {
	m.Charge(tree.StepsToFormat)
	text := []byte(m.Math.Repr(n.Value).Str())
	i, digit := m.rand.IntN(len(text)), random.Pick(m.rand, []byte(tree.Digits))
	switch {
	case m.rand.Sometimes():
		text[i] = digit
	case m.rand.Sometimes():
		text = slices.Insert(text, i, digit)
	default:
		return m.Coerce(m.Vary(eval.Str, value.ASCII(string(text))), eval.Int)
	}
	return tree.ParseInt(string(text), tree.Decimal)
}

const floatDigits = 16

func (m *Mutator) stepFloat(n *tree.Node) value.Value {
	x := n.Value.Float()
	scale := math.Pow(tree.Decimal, 1-float64(m.rand.LogUniform(floatDigits))-m.rand.Float64())
	if m.rand.Coin() {
		scale *= math.Abs(x)
	}
	return tree.Finite(x + m.rand.NormFloat64()*scale)
}

// roundFloat rounds a float, negates it, or takes the next one.
func (m *Mutator) roundFloat(n *tree.Node) value.Value {
	denominators := []float64{1, 2, 10, 16, 100, 1000, 1e6}
	x := n.Value.Float()
	switch {
	case m.rand.Often():
		denominator := random.Pick(m.rand, denominators)
		return tree.Finite(math.Round(x*denominator) / denominator)
	case m.rand.Coin():
		return value.Float(-x)
	default:
		return tree.Finite(math.Nextafter(x, math.Inf(m.rand.Sign())))
	}
}

func (m *Mutator) flipBool(n *tree.Node) value.Value { return value.Bool(!n.Value.IsTrue()) }

// transfer moves an amount from one number to another, which keeps their sum.
func (m *Mutator) transfer(t *eval.Type, parts []value.Value) []value.Value {
	i, j := m.position(len(parts)), m.rand.IntN(len(parts))
	changed := m.Vary(t.Elems[0], parts[i])
	if m.rand.Sometimes() {
		changed = m.NewPart(t, parts, i)
	}
	amount := m.Math.Sub(changed, parts[i])
	parts[i] = changed
	parts[j] = m.Math.Sub(parts[j], amount)
	return parts
}

// divide splits a number in two with the same sum or the same product.
func (m *Mutator) divide(t *eval.Type, parts []value.Value) []value.Value {
	const mostDraws = 8
	i := m.position(len(parts))
	if t.Elems[0] == eval.Int && m.rand.Often() && m.sample.CanFactor() {
		for range mostDraws {
			if factor := random.Pick(m.rand, m.sample.Constants.Divisors(m.Builder)); !m.Math.Mod(parts[i], factor).Truth() {
				return slices.Replace(parts, i, i+1, factor, m.Math.FloorDiv(parts[i], factor))
			}
		}
	}
	term := m.NewPart(t, parts, 0)
	return slices.Replace(parts, i, i+1, term, m.Math.Sub(parts[i], term))
}

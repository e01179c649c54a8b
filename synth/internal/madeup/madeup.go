// Package madeup invents further instances of a family, by shrinking, changing and recombining
// the given ones. An invented instance may break a rule that the family keeps but does not state,
// so it may have no answer.
package madeup

import (
	"math/big"
	"slices"
	"unicode"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A Generator invents the inputs of instances, each different from the given and the earlier ones.
type Generator struct {
	*tree.Builder
	rand  random.Source
	given []eval.Instance
	seen  map[uint64]bool
	made  int
}

// New returns a Generator that starts from the given cases, of which the first should be the smallest.
func New(given []eval.Instance, r random.Source, memory int64) *Generator {
	m := &Generator{Builder: tree.NewBuilder(memory), rand: r, given: given, seen: map[uint64]bool{}}
	for _, c := range given {
		m.isNew(c.Inputs)
	}
	return m
}

func (m *Generator) isNew(inputs []eval.Value) bool {
	values := make([]value.Value, len(inputs))
	for i, input := range inputs {
		values[i] = value.Value(input)
		m.Charge(tree.Size(values[i]))
	}
	if slices.ContainsFunc(values, tree.Unfit) {
		return false
	}
	key := value.Fingerprint(value.Tuple(values))
	seen := m.seen[key]
	m.seen[key] = true
	return !seen
}

// Next returns another case, or false if it finds none. The cases take turns to change
// each parameter alone, which is likeliest to keep an answer, and to change them all.
func (m *Generator) Next() (eval.Instance, bool) {
	const attempts = 8
	params := len(m.given[0].Inputs)
	for attempt := 0; attempt < attempts && params > 0; attempt++ {
		inputs := slices.Clone(random.PickEarly(m.rand, m.given).Inputs)
		alone := m.made % (params + 1)
		m.made++
		for i := range inputs {
			if i == alone || alone == params {
				inputs[i] = eval.Value(m.change(value.Value(inputs[i]), value.Value(random.PickEarly(m.rand, m.given).Inputs[i])))
			}
		}
		m.Math.Clear()
		if m.isNew(inputs) {
			return eval.Instance{Inputs: inputs}, true
		}
	}
	return eval.Instance{}, false
}

// change returns a value like v. other is the same parameter in some instance.
func (m *Generator) change(v, other value.Value) value.Value {
	if !tree.Same(v, other) && m.rand.Sometimes() {
		return other
	}
	switch t := eval.TypeOf(eval.Value(v)); {
	case t == nil:
		return v
	case tree.Growable(t):
		return m.changeParts(t, v)
	default:
		return m.nudge(t, v)
	}
}

// nudge changes the numbers and characters of v, and keeps its shape.
func (m *Generator) nudge(t *eval.Type, v value.Value) value.Value {
	return m.Map(t, v, func(leafType *eval.Type, leaf value.Value) value.Value {
		switch {
		case leafType != t && m.rand.Coin():
			return leaf
		case leafType == eval.Bool:
			return value.Bool(!leaf.IsTrue())
		case leafType == eval.Float:
			const twentieths = 20
			return tree.Finite(leaf.Float() * float64(twentieths/2+m.rand.IntN(twentieths)) / twentieths)
		case leafType == eval.Str:
			return m.changeParts(eval.Str, leaf)
		}
		return m.changeInt(leaf)
	})
}

// changeInt moves an int a little, or by a good part of itself, or makes it small, and keeps its sign.
func (m *Generator) changeInt(n value.Value) value.Value {
	const longestStep, parts = 4, 16
	changed := m.Math.Add(n, value.Int(m.rand.Step(longestStep)))
	if n.Big().CmpAbs(big.NewInt(parts)) > 0 && m.rand.Often() {
		changed = m.Math.FloorDiv(m.Math.Mul(changed, value.Int(parts/4+m.rand.IntN(parts))), value.Int(parts))
	}
	if n.Big().CmpAbs(big.NewInt(parts)) > 0 && m.rand.Rarely() { // small numbers are where accidents show
		changed = value.Int(n.Sign() * (1 + m.rand.IntN(parts)))
	}
	if changed.Sign() != n.Sign() && (n.Truth() || changed.Sign() < 0) {
		return m.Math.Add(n, value.Int(n.Sign()|1))
	}
	return changed
}

// changeParts shortens, reorders, lengthens or alters a container or a string.
func (m *Generator) changeParts(t *eval.Type, v value.Value) value.Value {
	const longest = 200
	parts := slices.Clone(m.Parts(v))
	if len(parts) == 0 {
		return v
	}
	i := m.rand.IntN(len(parts))
	switch {
	case len(parts) > longest || len(parts) > 2 && m.rand.Sometimes():
		size := 2 + m.rand.IntN(min(len(parts), longest)-2)
		from := m.rand.IntN(2) * (len(parts) - size)
		parts = parts[from : from+size]
	case len(parts) > 1 && m.rand.Sometimes():
		random.Shuffle(m.rand, parts)
	case m.rand.Sometimes():
		parts = slices.Insert(parts, m.rand.IntN(len(parts)+1), m.alter(t, parts[i]))
	default:
		for range 1 + m.rand.LogUniform(len(parts)) {
			parts[i] = m.alter(t, parts[i])
			i = m.rand.IntN(len(parts))
			if !parts[i].OK() {
				return value.Fail
			}
		}
	}
	return m.Build(t, parts)
}

// alter changes one part of a value of type t. A character stays in its class.
func (m *Generator) alter(t *eval.Type, part value.Value) value.Value {
	if t != eval.Str {
		return m.nudge(tree.PartType(t, 0), part)
	}
	var class string
	switch r := rune(tree.Ord(part).Small()); {
	case unicode.IsLower(r):
		class = tree.Lowercase
	case unicode.IsUpper(r):
		class = tree.Uppercase
	case unicode.IsDigit(r):
		class = tree.Digits
	default:
		return part
	}
	return tree.Letter(class, m.rand.IntN(len(class)))
}

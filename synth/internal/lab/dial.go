package lab

import (
	"iter"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Dial is a family of answers that one number chooses from.
type Dial struct {
	// Setting is the int or float that gives the present answer.
	Setting Value
	// At returns the answer for a setting, or Fail.
	At func(setting Value) Value
	// coarse says that a turn by one may do nothing where a long turn would.
	coarse bool
}

// Dials yields the numbers in the answer that may bear on the miss, and then
// the numbers that describe it: lengths, and how often a piece is repeated.
func (c *Case) Dials() iter.Seq[Dial] {
	return func(yield func(Dial) bool) {
		for _, dials := range []func() []Dial{c.numberDials, c.lengthDials, c.repeatDials, c.jointDials} {
			for _, d := range dials() {
				if !yield(d) {
					return
				}
			}
		}
	}
}

func (c *Case) numberDials() (dials []Dial) {
	const most = 8
	for _, n := range c.Suspects() {
		switch {
		case len(dials) >= most:
			return dials
		case isInt(n) || isFloat(n):
			dials = append(dials, Dial{n.Value, func(k Value) Value { return c.With(n, k) }, true})
		case isText(n):
			for _, numeral := range c.numerals(n.Value) {
				dials = append(dials, Dial{numeral.value, func(k Value) Value { return c.With(n, c.rewrite(n.Value, numeral, k)) }, true})
			}
		}
	}
	return dials
}

// counter returns a dial for a count that starts at a setting and cannot be huge.
func (c *Case) counter(n *Node, setting int, parts func(count int) []Value) Dial {
	return Dial{Setting: value.Int(setting), At: func(k Value) Value {
		if !k.IsSmall() || k.Small() > int64(c.MostParts) || k.Small() < -int64(c.MostParts) {
			return value.Fail
		}
		if changed := parts(int(k.Small())); changed != nil {
			return c.WithParts(n, changed)
		}
		return value.Fail
	}}
}

func (c *Case) lengthDials() (dials []Dial) {
	for _, n := range c.containers(2) {
		for filler := range Filler(NumFillers) {
			dials = append(dials, c.counter(n, Len(n.Value), func(size int) []Value { return c.Resize(n, size, filler) }))
		}
	}
	return dials
}

// pieces returns runs of parts that may be worth repeating in a node.
func (c *Case) pieces(n *Node) (pieces [][]Value) {
	const fromStock, fromAnswer, atRandom = 6, 2, 3
	partType, parts := PartType(n.Type, 0), c.Parts(n.Value)
	add := func(piece ...Value) {
		if piece[0].OK() && (n.Type != eval.Str || piece[0].Truth()) &&
			!slices.ContainsFunc(pieces, func(p []Value) bool { return slices.EqualFunc(p, piece, Same) }) {
			pieces = append(pieces, piece)
		}
	}
	known := slices.DeleteFunc(slices.Clone(c.Stock.Of(partType)[:min(len(c.Stock.Of(partType)), 64)]), func(v Value) bool { return Size(v) > 16 })
	if len(known) > fromStock {
		c.Rand.Shuffle(len(known), func(i, j int) { known[i], known[j] = known[j], known[i] })
	}
	for _, v := range known[:min(len(known), fromStock)] {
		if add(v); n.Type == eval.Str {
			add(c.Text(v.Str() + Pick(c.Lab, c.Stock.Separators)))
		}
	}
	add(c.Coerce(value.Int(c.Visit), partType))
	add(c.Coerce(value.Int(1), partType))
	if n.Type == eval.Str {
		add(value.ASCII(" "))
	}
	for range min(len(parts), fromAnswer) {
		add(Pick(c.Lab, parts))
	}
	for range atRandom {
		add(c.SamplePart(n.Type, parts, 0))
	}
	if len(parts) > 1 && len(parts) <= 16 {
		add(parts...)
	}
	return pieces
}

// repeatDials add copies of a piece at either end, or take copies away.
func (c *Case) repeatDials() (dials []Dial) {
	for _, n := range c.containers(2) {
		if n.Type.Kind == eval.SetKind || n.Type.Kind == eval.DictKind {
			continue
		}
		for _, piece := range c.pieces(n) {
			for _, at := range slices.Compact([]int{Len(n.Value), 0}) {
				dials = append(dials, c.counter(n, 0, func(count int) []Value { return c.repeat(n, piece, at, count) }))
			}
		}
	}
	return dials
}

func (c *Case) repeat(n *Node, piece []Value, at, count int) []Value {
	switch {
	case count*len(piece) > c.MostParts:
		return nil
	case n.Type == eval.Str:
		s, text, split := n.Value.Str(), c.Join(piece, "").Str(), c.Math.Offset(n.Value, at)
		if count < 0 {
			return []Value{c.Text(strings.Replace(s, text, "", -count))}
		}
		return []Value{c.Text(s[:split] + strings.Repeat(text, count) + s[split:])}
	case count >= 0:
		return slices.Insert(append([]Value{}, c.Parts(n.Value)...), at, slices.Repeat(piece, count)...)
	}
	return slices.DeleteFunc(slices.Clone(c.Parts(n.Value)), func(part Value) bool {
		if count < 0 && Same(part, piece[0]) {
			count++
			return true
		}
		return false
	})
}

// jointDials change several parts at once, in ways that keep a length or a sum.
func (c *Case) jointDials() (dials []Dial) {
	for _, n := range c.containers(2) {
		parts := c.Parts(n.Value)
		if len(parts) < 2 {
			continue
		}
		pieces := c.pieces(n)
		for _, piece := range pieces[:min(len(pieces), 8)] {
			with := piece[0]
			dials = append(dials, c.counter(n, 0, func(count int) []Value {
				changed := slices.Clone(parts)
				for i := len(changed) - 1; i >= 0 && count > 0; i-- {
					if !Same(changed[i], with) {
						changed[i], count = with, count-1
					}
				}
				return changed
			}))
		}
		if isNumbers(n) {
			dials = append(dials, c.spreadDials(n, parts)...)
		}
	}
	for _, n := range c.leaves(2) {
		if isInt(n) && n.Value.Truth() {
			dials = append(dials, c.magnitudeDial(n, 2), c.magnitudeDial(n, 10))
		}
	}
	return dials
}

func (c *Case) spreadDials(n *Node, parts []Value) (dials []Dial) {
	shifted := func(by func(i int, k Value) Value) Dial {
		return Dial{c.Zero(n.Type.Elems[0]), func(k Value) Value {
			changed := slices.Clone(parts)
			for i := range changed {
				changed[i] = c.Math.Add(changed[i], by(i, k))
			}
			return c.WithParts(n, changed)
		}, false}
	}
	dials = append(dials, shifted(func(_ int, k Value) Value { return k }))
	for _, leaf := range c.leaves(3) {
		if other := c.Rand.IntN(len(parts)); leaf.Parent != nil && leaf.Parent.is(n) && other != leaf.Index {
			dials = append(dials, shifted(func(i int, k Value) Value {
				switch i {
				case leaf.Index:
					return k
				case other:
					return c.Math.Neg(k)
				}
				return value.Int(0)
			}))
		}
	}
	return dials
}

// magnitudeDial adds or drops an int's last digits in a base.
func (c *Case) magnitudeDial(n *Node, base int) Dial {
	const most = 8192
	return Dial{Setting: value.Int(0), At: func(k Value) Value {
		if !k.IsSmall() || k.Small() > most || k.Small() < -most || Size(n.Value) > mostWords {
			return value.Fail
		}
		scale := c.Math.Binary(syntax.Pow, value.Int(base), value.Int(max(k.Small(), -k.Small())))
		if k.Small() < 0 {
			return c.With(n, c.Math.FloorDiv(n.Value, scale))
		}
		return c.With(n, c.Math.Mul(n.Value, scale))
	}}
}

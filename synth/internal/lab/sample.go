package lab

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// warmedUp is the steps after which a puzzle has proved worth slower preparations.
const warmedUp = 500_000

// Sample returns a random value of a type, with a leaning to what the puzzle mentions.
func (l *Lab) Sample(t *eval.Type) Value {
	if t == eval.Int && l.Bound > 0 && l.Chance(0.9) {
		return value.Int(l.Rand.IntN(l.Bound))
	}
	if known := l.Stock.Of(t); len(known) > 0 && l.Chance(0.35) {
		if l.Chance(0.5) {
			return known[l.Early(len(known))]
		}
		return Pick(l, known)
	}
	if pool := l.Task.Pool.Values(t); len(pool) > 0 && l.Chance(0.1) {
		if v := pool[l.Early(len(pool))]; Size(v) < 1000 {
			return v
		}
	}
	switch t.Kind {
	case eval.IntKind:
		if l.Chance(0.03) && l.Task.Spent() > warmedUp {
			return Pick(l, l.Related())
		}
		return value.Int(l.sampleInt())
	case eval.FloatKind:
		if l.Chance(0.3) {
			return value.Float(float64(l.sampleInt()) / float64(1+l.Early(10)))
		}
		return value.Float(l.Rand.NormFloat64() * math.Pow(10, float64(l.Early(8))))
	case eval.BoolKind:
		return value.Bool(l.Chance(0.5))
	case eval.StrKind:
		if texts := l.Stock.Of(t); len(texts) > 0 && l.Chance(0.3) {
			return l.slice(Pick(l, texts), l.SampleSize(16))
		}
	}
	size := len(t.Elems)
	if Growable(t) {
		size = l.SampleSize(12)
	}
	return l.SampleOfLength(t, size)
}

// SampleOfLength returns a random container or string with the given number of parts.
func (l *Lab) SampleOfLength(t *eval.Type, size int) Value {
	parts := make([]Value, size)
	for i := range parts {
		parts[i] = l.SamplePart(t, parts[:i], i)
	}
	return l.Build(t, parts)
}

func (l *Lab) sampleInt() int {
	switch n := l.Rand.IntN(10); {
	case n < 3 && len(l.Stock.Sizes) > 0:
		return l.Rand.IntN(Pick(l, l.Stock.Sizes) + 1)
	case n < 7:
		return l.Rand.IntN(4 << l.Rand.IntN(3))
	case n < 8:
		return -1 - l.Early(32)
	}
	return l.Early(1 << 12)
}

// SampleSize returns a length up to most that is small or that the puzzle mentions.
func (l *Lab) SampleSize(most int) int {
	if sizes := l.Stock.Sizes; len(sizes) > 0 && l.Chance(0.4) {
		if n := Pick(l, sizes); n <= most {
			return n
		}
	}
	return min(l.Rand.IntN(3)+l.Early(most+1), most)
}

// slice returns a random run of at most size characters of a string.
func (l *Lab) slice(text Value, size int) Value {
	size = min(size, Len(text))
	from := l.Rand.IntN(Len(text) - size + 1)
	return l.Math.Substr(text, from, from+size)
}

// SampleChar returns a random character.
func (l *Lab) SampleChar() Value {
	switch n, alphabet := l.Rand.IntN(10), l.Stock.Alphabet; {
	case n < 3 && len(alphabet) > 0:
		return Pick(l, alphabet)
	case n < 7 && len(alphabet) > 0:
		if text := Pick(l, l.Stock.Of(eval.Str)); text.Truth() {
			return l.slice(text, 1)
		}
	case n < 8:
		return Letter(digits, l.Rand.IntN(len(digits)))
	}
	if l.Chance(0.5) {
		return Letter(Printable, l.Early(len(Printable)))
	}
	return Letter(Printable, l.Rand.IntN(len(Printable)))
}

// SamplePart returns a random part i for a container of type t, often one like its siblings.
func (l *Lab) SamplePart(t *eval.Type, siblings []Value, i int) Value {
	partType := PartType(t, i)
	if len(siblings) == 0 || !Growable(t) || l.Chance(0.4) {
		if t == eval.Str {
			return l.SampleChar()
		}
		return l.Sample(partType)
	}
	like := Pick(l, siblings)
	switch {
	case t == eval.Str && l.Chance(0.5):
		return l.SampleChar()
	case partType.Kind >= eval.ListKind && l.Chance(0.5) && Len(like) > 0: // the same shape, from the same ranges
		other := l.Parts(Pick(l, siblings))
		parts := append([]Value(nil), l.Parts(like)...)
		for k := range parts {
			if k < len(other) && l.Chance(0.5) {
				parts[k] = other[k]
			} else if Growable(partType) {
				parts[k] = l.SamplePart(partType, other, k)
			}
		}
		return l.Build(partType, parts)
	case like.IsSmall() && l.Chance(0.5):
		return value.Int(l.Rand.IntN(len(siblings) + 2))
	case t == eval.Str || l.Chance(0.3):
		return like
	}
	return l.Vary(partType, like)
}

// A Filler says what a container grows by.
type Filler uint8

// The fillers.
const (
	Distinct   Filler = iota // values that differ from each other, so that each can be recognised later
	Continued                // the pattern of the last parts
	Repeated                 // the last part
	Simplest                 // zeros
	Counted                  // 0, 1, 2… or digits
	NumFillers = iota
)

// Resize returns the parts of a node cut or filled to a size, or nil if that is too large.
func (l *Lab) Resize(n *Node, size int, filler Filler) []Value {
	old := l.Parts(n.Value)
	if size < 0 || size > l.MostParts {
		return nil
	}
	parts := append(make([]Value, 0, size), old[:min(size, len(old))]...)
	if n.Type.Kind == eval.SetKind || n.Type.Kind == eval.DictKind {
		filler = max(filler, Counted) * min(filler, 1)
	}
	partType := PartType(n.Type, 0)
	for i := len(parts); i < size; i++ {
		var next Value
		switch {
		case n.Type == eval.Str && (filler == Distinct || filler == Counted):
			next = l.numberedChar(i, filler)
		case filler == Distinct || filler == Counted:
			next = l.numbered(partType, l.shapeOf(n, parts), i, filler)
		case filler == Continued && i >= 2:
			next = l.extrapolate(partType, parts[max(i-3, 0):])
		case filler != Simplest && i >= 1:
			next = parts[i-1]
		case n.Type == eval.Str:
			next = Letter("a", 0)
		case i > len(old):
			next = parts[i-1]
		default:
			next = l.Map(partType, l.shapeOf(n, parts), func(t *eval.Type, _ Value) Value { return l.Zero(t) })
		}
		if parts = append(parts, next); l.work > 64*int64(l.MostParts) || !next.OK() {
			return nil
		}
	}
	return parts
}

// shapeOf returns a value with the shape that a new part of a node should have.
func (l *Lab) shapeOf(n *Node, parts []Value) Value {
	if len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return l.Zero(PartType(n.Type, 0))
}

func (l *Lab) numberedChar(i int, filler Filler) Value {
	if filler == Counted {
		return Letter(digits, (i+1)%len(digits))
	}
	return Letter(l.Stock.marks, i%len(l.Stock.marks))
}

// numbered returns value i of a series of different values in the given shape.
func (l *Lab) numbered(t *eval.Type, shape Value, i int, filler Filler) Value {
	const firstMark = 101 // unlikely to be a count or an index
	return l.Map(t, shape, func(leaf *eval.Type, _ Value) Value {
		n := i
		if filler == Distinct {
			l.fresh = (l.fresh + 1) % l.MostParts
			n = firstMark + i
			if t != leaf {
				n = firstMark + l.fresh%4096
			}
		}
		switch leaf {
		case eval.Int:
			return value.Int(n)
		case eval.Float:
			return value.Float(float64(n))
		case eval.Bool:
			return value.Bool(n%2 == 1)
		}
		if filler == Counted {
			return l.Math.Repr(value.Int(n))
		}
		var word []byte
		for n -= firstMark - 1; n > 0; n = (n - 1) / len(lowercase) {
			word = append(word, lowercase[(n-1)%len(lowercase)])
		}
		return l.Text(string(word))
	})
}

// extrapolate continues two or three values by their ratio or their difference.
func (l *Lab) extrapolate(t *eval.Type, last []Value) Value {
	m, b, c := l.Math, last[len(last)-2], last[len(last)-1]
	switch {
	case t == eval.Int && Size(c) > 1000:
		return value.Fail
	case t == eval.Int && len(last) == 3 && b.Truth() && m.Equal(m.Mul(b, b), m.Mul(last[0], c)):
		return m.FloorDiv(m.Mul(c, c), b)
	case t == eval.Int || t == eval.Float:
		return m.Add(c, m.Sub(c, b))
	case t.Kind == eval.ListKind && Len(b) == Len(c):
		parts := make([]Value, Len(c))
		for i := range parts {
			parts[i] = l.extrapolate(t.Elems[0], []Value{b.List().Items[i], c.List().Items[i]})
		}
		return l.Build(t, parts)
	}
	return b
}

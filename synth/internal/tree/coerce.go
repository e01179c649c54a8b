package tree

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Coerce returns the plainest value of type t that stands for v, or Fail.
func (b *Builder) Coerce(v value.Value, t *eval.Type) value.Value {
	b.Charge(StepsToAllocate)
	switch {
	case Unfit(v):
		return value.Fail
	case t.Holds(eval.Value(v)):
		return v
	case t == eval.Str && v.IsReal() && Size(v) <= MostWords:
		return b.Math.Repr(v)
	case !HasParts(t):
		return b.toScalar(v, t)
	}
	size, sized := v.Len()
	if !sized || !Growable(t) && size != len(t.Elems) {
		return value.Fail
	}
	parts := slices.Clone(b.Parts(v))
	for i, part := range parts {
		parts[i] = b.Coerce(part, PartType(t, i))
		if !parts[i].OK() {
			return value.Fail
		}
	}
	return b.Build(t, parts)
}

func (b *Builder) toScalar(v value.Value, t *eval.Type) value.Value {
	switch {
	case t == eval.Bool && v.IsInt():
		return value.Bool(v.Truth())
	case t == eval.Int && v.IsInt():
		return v.Unbool()
	case t == eval.Int && v.IsFloat() && !math.IsInf(v.Float(), 0):
		return b.Math.Truncate(math.Round(v.Float()))
	case t == eval.Int && v.Is(value.StrKind):
		return ParseInt(v.Str(), Decimal)
	case t == eval.Float && v.IsReal():
		return Finite(v.Approximate())
	case t == eval.Float && v.Is(value.StrKind):
		if f, err := strconv.ParseFloat(v.Str(), 64); err == nil {
			return Finite(f)
		}
	}
	return value.Fail
}

// Finite returns a float, or Fail for an infinity or NaN.
func Finite(f float64) value.Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return value.Fail
	}
	return value.Float(f)
}

// The usual bases of numerals.
const (
	Binary  = 2
	Decimal = 10
	Hex     = 16
)

// ParseInt reads an optional sign and digits, or returns Fail.
func ParseInt(text string, base int) value.Value {
	const longest = 20000
	if len(text) <= longest {
		if n, ok := new(big.Int).SetString(text, base); ok {
			return value.Big(n)
		}
	}
	return value.Fail
}

// Ints returns a tuple of ints.
func Ints(ints []int) value.Value {
	items := make([]value.Value, len(ints))
	for i, n := range ints {
		items[i] = value.Int(n)
	}
	return value.Tuple(items)
}

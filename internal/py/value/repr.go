package value

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Str returns str(v).
func (t *Thread) Str(v Value) Value {
	if v.Is(StrKind) {
		return v
	}
	if e, ok := v.Object().(*Exception); ok {
		switch args := t.ExceptionArgs(e); {
		case !args.Truth():
			return ASCII("")
		case len(args.Tuple()) > 1:
			return t.Repr(args)
		case e.Class == KeyError:
			return t.Repr(args.Tuple()[0])
		default:
			t.Enter()
			defer t.Leave()
			return t.Str(args.Tuple()[0])
		}
	}
	return t.Repr(v)
}

// Repr returns repr(v).
func (t *Thread) Repr(v Value) Value {
	if v.IsSmall() {
		t.Charge(6)
		return ASCII(Seal(strconv.AppendInt(t.Buffer(20), v.Small(), 10)))
	}
	return Str(Seal(t.AppendRepr(nil, v)))
}

// String returns repr(v) for a value of a reasonable size, or else why it has none.
func (v Value) String() (repr string) {
	if !v.OK() {
		return "<fail>"
	}
	t := Thread{memory: memory{lasting: true}}
	if stop := t.Run(Limits{Steps: 1 << 31, Memory: 1 << 30}, func() { repr = Seal(t.AppendRepr(nil, v)) }); stop != nil {
		return "<" + v.Type().Name + ">"
	}
	return repr
}

// AppendInt appends the digits of an int or a bool in the given base.
func (t *Thread) AppendInt(out []byte, v Value, base int) []byte {
	if v = v.Unbool(); v.IsSmall() {
		t.Charge(8)
		return strconv.AppendInt(t.Grow(out, 66), v.Small(), base)
	}
	digits := int(float64(v.Big().BitLen())/math.Log2(float64(base))) + 3
	steps := float64(100 + digits)
	if base&(base-1) != 0 {
		steps += productSteps(4*v.words(), v.words())
	}
	start := len(out) + max(-v.Sign(), 0) // of the digits, after any sign
	out = t.appendDigits(steps, t.Grow(out, digits), v.Big(), base)
	t.NoteDigits(len(out)-start, base)
	return out
}

// NoteDigits records a conversion between an int and so many digits.
func (t *Thread) NoteDigits(digits, base int) {
	if digits > syntax.StockDigits && base&(base-1) != 0 {
		t.Nonportable |= NonportableDigits
	}
}

// AppendRepr appends repr(v).
func (t *Thread) AppendRepr(out []byte, v Value) []byte {
	switch v.Kind() {
	case NoneKind:
		return t.Write(out, "None")
	case BoolKind:
		return t.Write(out, [...]string{"False", "True"}[v.n&1])
	case IntKind, BigIntKind:
		return t.AppendInt(out, v, 10)
	case FloatKind:
		t.Charge(60)
		return t.Write(out, syntax.FormatFloat(v.Float()))
	case ComplexKind:
		t.Charge(150)
		return t.Write(out, formatComplex(v.Complex()))
	case StrKind, BytesKind:
		t.Charge(20 + 2*len(v.Str()))
		t.Afford(4 * len(v.Str()))
		if v.Is(BytesKind) {
			return t.Write(out, syntax.QuoteBytes(v.Str()))
		}
		return t.Write(out, syntax.Quote(v.Str()))
	case RangeKind:
		r := v.Range()
		parts := []Value{r.Start, r.Stop, r.Step}
		if r.Step.Same(Int(1)) {
			parts = parts[:2]
		}
		return t.AppendItems(out, "range(", Tuple(parts), ")")
	}
	t.Charge(len(t.showing))
	if v.Kind() != TupleKind && slices.ContainsFunc(t.showing, v.Same) {
		if v.Is(DictKind) {
			return t.Write(out, "{...}")
		}
		return t.Write(out, "[...]")
	}
	levels := 1 + v.Type().ReprLevels
	t.Descend(levels)
	t.showing = append(t.showing, v)
	out = t.appendContainer(out, v)
	t.showing = t.showing[:len(t.showing)-1]
	t.Descend(-levels)
	return out
}

func (t *Thread) appendContainer(out []byte, v Value) []byte {
	class := v.Type()
	size, _ := v.Len()
	switch {
	case class.Repr != nil:
		return class.Repr(t, out, v)
	case class == ListType:
		return t.AppendItems(out, "[", v, "]")
	case class == TupleType && size == 1:
		return t.AppendItems(out, "(", v, ",)")
	case class == TupleType:
		return t.AppendItems(out, "(", v, ")")
	case v.IsSet() && size == 0:
		return t.Write(out, class.Name+"()")
	case class == SetType:
		return t.AppendItems(out, "{", v, "}")
	case class == FrozenSetType:
		return t.AppendItems(out, "frozenset({", v, "})")
	case v.Is(DictKind):
		return t.AppendDict(out, v.Dict())
	}
	switch o := v.Object().(type) {
	case *Type:
		if o != IteratorType {
			return t.Write(out, "<class '"+o.Module+o.Name+"'>")
		}
	case *Exception:
		return t.AppendItems(out, class.Name+"(", t.ExceptionArgs(o), ")")
	case *Slice:
		return t.AppendItems(out, "slice(", t.Tuple(o.Lo, o.Hi, o.Step), ")")
	}
	t.Refuse("the text of a " + class.Name + " object")
	return nil
}

// AppendItems appends the reprs of an iterable's items, between open and shut.
func (t *Thread) AppendItems(out []byte, open string, iterable Value, shut string) []byte {
	out = t.Write(out, open)
	it := t.Iterate(iterable)
	for item, first := it.Next(t), true; item.OK(); item, first = it.Next(t), false {
		if !first {
			out = t.Write(out, ", ")
		}
		out = t.AppendRepr(out, item)
	}
	return t.Write(out, shut)
}

// AppendDict appends the repr that d would have as a plain dict.
func (t *Thread) AppendDict(out []byte, d *Dict) []byte {
	out = t.Write(out, "{")
	separator := ""
	for key, item := range d.All() {
		out = t.AppendRepr(t.Write(out, separator), key)
		out = t.AppendRepr(t.Write(out, ": "), item)
		separator = ", "
	}
	return t.Write(out, "}")
}

func formatComplex(c complex128) string {
	part := func(f float64) string { return strings.TrimSuffix(syntax.FormatFloat(f), ".0") }
	imaginary := part(imag(c)) + "j"
	if real(c) == 0 && !math.Signbit(real(c)) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + part(real(c)) + imaginary + ")"
}

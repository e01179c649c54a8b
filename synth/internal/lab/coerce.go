package lab

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Coerce returns the plainest value of type t that stands for v, or Fail.
func (l *Lab) Coerce(v Value, t *eval.Type) Value {
	if l.work += 10; unfit(v) {
		return value.Fail
	} else if t.Holds(v) {
		return v
	}
	switch t.Kind {
	case eval.IntKind:
		return l.toInt(v)
	case eval.FloatKind:
		if v.IsReal() {
			return finite(v.Approximate())
		} else if v.Is(value.StrKind) {
			if f, err := strconv.ParseFloat(v.Str(), 64); err == nil {
				return finite(f)
			}
		}
		return value.Fail
	case eval.BoolKind:
		if v.IsInt() {
			return value.Bool(v.Truth())
		}
		return value.Fail
	case eval.StrKind:
		if v.IsReal() && Size(v) <= mostWords {
			return l.Math.Repr(v)
		}
	}
	if _, sized := v.Len(); !sized || !Growable(t) && Len(v) != len(t.Elems) {
		return value.Fail
	}
	parts := slices.Clone(l.Parts(v))
	for i, part := range parts {
		if parts[i] = l.Coerce(part, PartType(t, i)); !parts[i].OK() {
			return value.Fail
		}
	}
	return l.Build(t, parts)
}

func (l *Lab) toInt(v Value) Value {
	switch {
	case v.IsInt():
		return l.Math.Add(v, value.Int(0))
	case v.IsFloat() && finite(v.Float()).OK():
		return l.Math.Truncate(math.Round(v.Float()))
	case v.Is(value.StrKind):
		return ParseInt(v.Str(), 10)
	}
	return value.Fail
}

// Readings returns the values of type t that a program might have turned into v.
func (l *Lab) Readings(v Value, t *eval.Type) (readings []Value) {
	add := func(reading Value) {
		if reading = l.Coerce(reading, t); reading.OK() {
			readings = append(readings, reading)
		}
	}
	add(v)
	isText := v.Is(value.StrKind)
	switch {
	case t == eval.Int && isText:
		add(ParseInt(strings.TrimPrefix(v.Str(), "0b"), 2))
		add(ParseInt(strings.TrimPrefix(v.Str(), "0x"), 16))
		if r, _ := value.DecodeRune(v.Str()); Len(v) == 1 {
			add(value.Int(int(r)))
		}
	case t == eval.Int && v.Kind() >= value.TupleKind:
		add(l.Coerce(v, eval.Str))
	case t == eval.Str && v.IsInt() && Size(v) <= mostWords:
		add(l.Text(v.Big().Text(2)))
		if v.IsSmall() && v.Small() >= ' ' {
			add(ShiftChar(value.ASCII("\x00"), int(v.Small())))
		}
	case t == eval.Str && v.Kind() >= value.TupleKind:
		if texts := l.Coerce(v, words); texts.OK() {
			for _, separator := range l.Stock.Separators {
				add(l.Join(texts.List().Items, separator))
			}
		}
	case t.Kind >= eval.ListKind && isText:
		l.cuttings(v, add)
	}
	if t.Kind >= eval.ListKind && Growable(t) {
		add(value.Tuple([]Value{v}))
	}
	return readings
}

// cuttings offers ways to cut a string into a sequence.
func (l *Lab) cuttings(text Value, offer func(Value)) {
	for _, separator := range l.Stock.Separators {
		if strings.Contains(text.Str(), separator) {
			offer(value.Tuple(Split(text, separator)))
		}
	}
	var codes []Value
	for _, r := range text.Str() {
		codes = append(codes, value.Int(int(r)))
	}
	offer(value.Tuple(codes))
	for _, width := range l.Stock.Sizes[:min(len(l.Stock.Sizes), 4)] {
		var chunks []Value
		for from := 0; from < Len(text) && width > 1; from += width {
			chunks = append(chunks, l.Math.Substr(text, from, min(from+width, Len(text))))
		}
		if len(chunks) > 1 {
			offer(value.Tuple(chunks))
		}
	}
}

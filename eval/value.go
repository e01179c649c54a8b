package eval

import (
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Value is a Python value, which never changes. It is two words, so pass it by value.
// Make one with IntValue and its like, or with ValueOf. Read one with its methods, or with GoValue.
// The zero Value is none at all, not even Python's None.
type Value value.Value

// IntValue returns an int. For a *big.Int, use ValueOf.
func IntValue(n int) Value { return Value(value.Int(n)) }

// FloatValue returns a float.
func FloatValue(f float64) Value { return Value(value.Float(f)) }

// BoolValue returns True or False.
func BoolValue(b bool) Value { return Value(value.Bool(b)) }

// StrValue returns a str, in which each byte that is not UTF-8 becomes U+FFFD.
// It returns the zero Value for a string of 256 MiB or more.
func StrValue(s string) Value {
	if !utf8.ValidString(s) {
		s = string([]rune(s))
	}
	if len(s) > value.MaxLen {
		return Value{}
	}
	return Value(value.Str(s))
}

// ListValue returns a list. It copies the slice, so the caller may use that again.
// It returns the zero Value if an item is one.
func ListValue(items ...Value) Value { return sequenceOf(items, value.KeptList) }

// TupleValue is ListValue for a tuple.
func TupleValue(items ...Value) Value { return sequenceOf(items, value.Tuple) }

func sequenceOf(items []Value, build func([]value.Value) value.Value) Value {
	own := make([]value.Value, len(items))
	for i, item := range items {
		if !item.OK() {
			return Value{}
		}
		own[i] = value.Value(item)
	}
	return Value(build(own))
}

// OK reports whether v is a Python value, and not the zero Value.
func (v Value) OK() bool { return value.Value(v).OK() }

// String returns v's repr.
func (v Value) String() string { return value.Value(v).String() }

// Int returns an int that fits Go's. A bool is no int.
func (v Value) Int() (n int, ok bool) {
	own := value.Value(v)
	if !own.IsSmall() || int64(int(own.Small())) != own.Small() {
		return 0, false
	}
	return int(own.Small()), true
}

// Float returns a float. An int is no float.
func (v Value) Float() (f float64, ok bool) {
	if own := value.Value(v); own.IsFloat() {
		return own.Float(), true
	}
	return 0, false
}

// Str returns the contents of a str.
func (v Value) Str() (s string, ok bool) {
	if own := value.Value(v); own.Is(value.StrKind) {
		return strings.Clone(own.Str()), true // an operand in Feedback is in memory that the next check reuses
	}
	return "", false
}

// Bool returns a bool.
func (v Value) Bool() (b, ok bool) { return value.Value(v).IsTrue(), value.Value(v).Is(value.BoolKind) }

// Len returns Python's len(v), if v has one.
func (v Value) Len() (n int, ok bool) { return value.Value(v).Len() }

// Items returns the items of a list or a tuple, in a new slice. For a set or a dict, use GoValue.
func (v Value) Items() (items []Value, ok bool) {
	own, ok := value.Value(v).Items()
	return convert(own, func(item value.Value) Value { return Value(item) }), ok
}

// Hash is the same for values of the same types and contents, and almost never for others.
// So 1 differs from 1.0, and the order of a dict counts. v must not hold itself.
func (v Value) Hash() uint64 { return value.Fingerprint(value.Value(v)) }

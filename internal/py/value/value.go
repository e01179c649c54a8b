// Package value holds Python's values, its operators, and the Thread that meters them.
//
// An operation that raises returns Fail (or false) and leaves the exception in
// its Thread, because failing is what most candidates do and must be cheap. A
// limit, or Python that is not supported, is a panic that only Thread.Run
// recovers, so no "except" can catch it.
package value

import (
	"math"
	"math/big"
	"unsafe"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Value is a Python object in two words. Ints, floats, and the headers of
// strings and tuples need no allocation. The zero Value is Fail.
type Value struct {
	_ [0]func()      // not comparable: == would be neither Python's == nor its "is"
	p unsafe.Pointer // a tag for ints and floats, and otherwise the data
	n uint64         // the number, or the kind in the top byte above the sizes
}

// A Kind is the representation of a Value.
type Kind uint8

// The kinds. Those from BoolKind to ComplexKind are numbers, narrowest first.
const (
	FailKind Kind = iota
	NoneKind
	BoolKind
	IntKind    // an int within int64
	BigIntKind // an int beyond int64
	FloatKind
	ComplexKind
	StrKind
	BytesKind
	TupleKind
	ListKind
	DictKind
	SetKind
	FrozenSetKind
	RangeKind
	ObjectKind // anything else: see Object
)

const (
	kindShift = 56
	sizeBits  = 28
	// MaxLen is the greatest length of a sequence, and of a string in bytes.
	MaxLen = 1<<sizeBits - 1
)

var tags struct{ integer, float, other byte }

// The singletons. Never assign to them.
var (
	// Fail is no Python value. It stands for a raised exception, an unbound
	// variable, an omitted argument or the end of an iteration.
	Fail  Value
	None  = pack(NoneKind, nil, 0)
	False = Bool(false)
	True  = Bool(true)
)

func pack(k Kind, p unsafe.Pointer, size uint64) Value {
	if p == nil {
		p = unsafe.Pointer(&tags.other)
	}
	return Value{p: p, n: uint64(k)<<kindShift | size}
}

// Int returns an int.
func Int[I ~int | ~int64](i I) Value { return Value{p: unsafe.Pointer(&tags.integer), n: uint64(i)} }

// Float returns a float.
func Float(f float64) Value { return Value{p: unsafe.Pointer(&tags.float), n: math.Float64bits(f)} }

// Bool returns True or False.
func Bool(b bool) Value {
	n := uint64(BoolKind) << kindShift
	if b {
		n |= 1
	}
	return Value{p: unsafe.Pointer(&tags.other), n: n}
}

// Big returns the int z, which must not change afterwards.
func Big(z *big.Int) Value {
	if z.IsInt64() {
		return Int(z.Int64())
	}
	return pack(BigIntKind, unsafe.Pointer(z), 0)
}

// Tuple returns a tuple that takes over items.
func Tuple(items []Value) Value {
	if len(items) == 0 {
		return pack(TupleKind, nil, 0)
	}
	return pack(TupleKind, unsafe.Pointer(&items[0]), uint64(len(items)))
}

// OK reports whether v is a Python value and not Fail.
func (v Value) OK() bool { return v.p != nil }

// Kind returns the representation of v.
func (v Value) Kind() Kind {
	if v.IsSmall() {
		return IntKind
	}
	if v.IsFloat() {
		return FloatKind
	}
	return Kind(v.n >> kindShift)
}

// Is reports whether v has kind k, which is neither IntKind nor FloatKind.
func (v Value) Is(k Kind) bool { return Kind(v.n>>kindShift) == k && !v.IsSmall() && !v.IsFloat() }

// IsSmall reports whether v has IntKind.
func (v Value) IsSmall() bool { return v.p == unsafe.Pointer(&tags.integer) }

// IsFloat reports whether v is a float.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&tags.float) }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.Is(NoneKind) }

// IsTrue reports whether v is True itself.
func (v Value) IsTrue() bool { return v.Same(Bool(true)) }

// IsInt reports whether v is an int of any size, or a bool.
func (v Value) IsInt() bool { return v.Kind()-BoolKind <= BigIntKind-BoolKind }

// IsReal reports whether v is a bool, an int or a float.
func (v Value) IsReal() bool { return v.Kind()-BoolKind <= FloatKind-BoolKind }

// IsNumber reports whether v is real or complex.
func (v Value) IsNumber() bool { return v.Kind()-BoolKind <= ComplexKind-BoolKind }

// IsSet reports whether v is a set or a frozenset.
func (v Value) IsSet() bool { return v.Is(SetKind) || v.Is(FrozenSetKind) }

// Same reports whether v and w are the same two words.
func (v Value) Same(w Value) bool { return v.p == w.p && v.n == w.n }

// Address tells a list, dict, set or object from the others that exist at the same time.
func (v Value) Address() int64 { return int64(uintptr(v.p)) }

// The accessors below do not check the kind.

// Small returns the number in an IntKind.
func (v Value) Small() int64 { return int64(v.n) }

// Float returns the number in a float.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// Complex returns the number in a complex.
func (v Value) Complex() complex128 { return *(*complex128)(v.p) }

// Big returns any int or bool as a big.Int that must not be changed.
func (v Value) Big() *big.Int {
	if v.Is(BigIntKind) {
		return (*big.Int)(v.p)
	}
	return big.NewInt(v.Unbool().Small())
}

// Tuple returns the items of a tuple, which must not be changed.
func (v Value) Tuple() []Value {
	if v.n&MaxLen == 0 {
		return nil
	}
	return unsafe.Slice((*Value)(v.p), v.n&MaxLen)
}

// List returns a list for reading. See Thread.EditList.
func (v Value) List() *List { return (*List)(v.p) }

// Dict returns a dict.
func (v Value) Dict() *Dict { return (*Dict)(v.p) }

// Set returns a set or a frozenset.
func (v Value) Set() *Set { return (*Set)(v.p) }

// Range returns a range.
func (v Value) Range() *Range { return (*Range)(v.p) }

// Object returns the object in v, or nil if v has another kind.
func (v Value) Object() Object {
	if !v.Is(ObjectKind) {
		return nil
	}
	return *(*Object)(v.p)
}

// Items returns the items of a list or a tuple, for reading.
func (v Value) Items() ([]Value, bool) {
	if v.p != unsafe.Pointer(&tags.integer) && v.p != unsafe.Pointer(&tags.float) { // spelled out, so that it inlines
		switch Kind(v.n >> kindShift) {
		case ListKind:
			return (*List)(v.p).Items, true
		case TupleKind:
			return v.Tuple(), true
		}
	}
	return nil, false
}

// Unbool turns a bool into the int that it stands for.
func (v Value) Unbool() Value {
	if v.Is(BoolKind) {
		return Int(int64(v.n & 1))
	}
	return v
}

// Truth returns bool(v).
func (v Value) Truth() bool {
	if v.p == unsafe.Pointer(&tags.other) { // a bool, None, or an empty string or tuple
		return v.n&1 != 0
	}
	return v.truth()
}

func (v Value) truth() bool {
	switch v.Kind() {
	case IntKind:
		return v.n != 0
	case FloatKind:
		return v.Float() != 0
	case ComplexKind:
		return v.Complex() != 0
	case RangeKind:
		return v.Range().Len.Truth()
	}
	n, sized := v.Len()
	return n != 0 || !sized
}

// Len returns len(v), or false if v has no length that fits an int.
func (v Value) Len() (int, bool) {
	switch v.Kind() {
	case StrKind, BytesKind:
		return v.StrLen(), true
	case TupleKind:
		return int(v.n & MaxLen), true
	case ListKind:
		return len(v.List().Items), true
	case DictKind:
		return v.Dict().Len(), true
	case SetKind, FrozenSetKind:
		return v.Set().Len(), true
	case RangeKind:
		n := v.Range().Len
		return int(n.Small()), n.IsSmall()
	case ObjectKind:
		if length := v.Type().Len; length != nil {
			return length(v), true
		}
	}
	return 0, false
}

// Constant returns the value of a literal of the syntax tree.
func Constant(literal any) Value {
	switch c := literal.(type) {
	case nil:
		return None
	case bool:
		return Bool(c)
	case int64:
		return Int(c)
	case *big.Int:
		return Big(c)
	case float64:
		return Float(c)
	case complex128:
		return pack(ComplexKind, unsafe.Pointer(&c), 0)
	case string:
		return Str(c)
	case syntax.Bytes:
		return Bytes(string(c))
	}
	return Ellipsis
}

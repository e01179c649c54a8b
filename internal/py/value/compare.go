package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Compare returns "a op b" for any comparing operator.
func (t *Thread) Compare(op syntax.Op, a, b Value) Value {
	switch op {
	case syntax.Eq, syntax.NotEq:
		return Bool(t.Equal(a, b) == (op == syntax.Eq))
	case syntax.Is, syntax.IsNot:
		return Bool(t.Identical(a, b) == (op == syntax.Is))
	case syntax.In, syntax.NotIn:
		found := t.Contains(b, a)
		if found.OK() && op == syntax.NotIn {
			return Bool(!found.IsTrue())
		}
		return found
	}
	return t.order(op, a, b)
}

// Less returns a < b.
func (t *Thread) Less(a, b Value) Value {
	if a.IsSmall() && b.IsSmall() {
		return Bool(a.Small() < b.Small())
	}
	return t.order(syntax.Less, a, b)
}

// Equal returns a == b, which never raises.
func (t *Thread) Equal(a, b Value) bool {
	if a.IsSmall() && b.IsSmall() {
		return a.n == b.n
	}
	return t.equal(a, b)
}

// Match is the equality that containers use, under which an object equals itself.
func (t *Thread) Match(a, b Value) bool {
	if a.IsSmall() && b.IsSmall() {
		return a.n == b.n
	}
	return t.match(a, b)
}

func (t *Thread) match(a, b Value) bool {
	if a.Is(StrKind) && b.Is(StrKind) {
		return a.startsLike(b) && (a.n == oneCharacter || t.SameText(a.Str(), b.Str()))
	}
	t.Charge(3)
	if a.Is(ListKind) && b.Is(ListKind) && differAtOnce(a.List().Items, b.List().Items) {
		return false
	}
	if a.IsFloat() && b.IsFloat() && math.IsNaN(a.Float()) && math.IsNaN(b.Float()) {
		t.Refuse("comparing containers that hold NaN, where its identity counts")
	}
	return a.Same(b) || t.equal(a, b)
}

func (t *Thread) equal(a, b Value) bool {
	if a.Is(StrKind) && b.Is(StrKind) {
		return a.startsLike(b) && (a.n == oneCharacter || t.SameText(a.Str(), b.Str()))
	}
	ka, kb := a.Kind(), b.Kind()
	if ka == kb {
		switch ka {
		case BytesKind:
			return a.n == b.n && t.SameText(a.Str(), b.Str())
		case FloatKind:
			return a.Float() == b.Float()
		case NoneKind, BoolKind:
			return a.n == b.n
		case ListKind, TupleKind:
			x, _ := a.Items()
			y, _ := b.Items()
			t.Charge(3)
			return len(x) == len(y) && t.firstDifference(x, y) == len(x)
		case RangeKind:
			return t.equal(Tuple(a.Range().identity()), Tuple(b.Range().identity()))
		}
	}
	switch {
	case a.IsReal() && b.IsReal():
		return t.compareReals(a, b) == 0
	case a.IsNumber() && b.IsNumber():
		ra, ia := a.parts()
		rb, ib := b.parts()
		return ia == ib && t.compareReals(ra, rb) == 0
	case a.IsSet() && b.IsSet():
		t.Enter()
		equal := a.Set().used == b.Set().used && a.Set().Within(t, b.Set())
		t.Leave()
		return equal
	case ka != ObjectKind && kb != ObjectKind && (ka != DictKind || kb != DictKind):
		return false
	}
	t.Enter()
	defer t.Leave()
	if result, known := t.operateCustom(syntax.Eq, a, b, false); known {
		return result.IsTrue()
	}
	if ka == DictKind && kb == DictKind {
		return t.equalDicts(a.Dict(), b.Dict())
	}
	if x, ok := a.Object().(*boundMethod); ok {
		y, ok := b.Object().(*boundMethod)
		return ok && (x == y || x.method == y.method && t.Identical(x.self, y.self))
	}
	return sameObject(a.Object(), b.Object())
}

// differAtOnce reports whether two sequences start with different small ints.
func differAtOnce(x, y []Value) bool {
	return len(x) > 0 && len(y) > 0 && x[0].n != y[0].n && x[0].IsSmall() && y[0].IsSmall()
}

// startsLike reports whether two strs have the same size and the same first byte.
func (v Value) startsLike(w Value) bool { return v.n == w.n && *(*byte)(v.p) == *(*byte)(w.p) }

// parts returns the real part of a number exactly, and its imaginary part.
func (v Value) parts() (Value, float64) {
	if v.Is(ComplexKind) {
		return Float(real(v.Complex())), imag(v.Complex())
	}
	return v, 0
}

// firstDifference returns the length of the common prefix of x and y.
func (t *Thread) firstDifference(x, y []Value) int {
	t.Enter()
	i := 0
	for i < len(x) && i < len(y) && (x[i].Same(y[i]) && !x[i].IsFloat() || t.Match(x[i], y[i])) {
		i++
	}
	t.Leave()
	t.Charge(1 + i/2)
	return i
}

// unordered is what compareReals returns for NaN.
const unordered = 2

// compareReals compares exactly, and returns -1, 0, 1 or unordered.
func (t *Thread) compareReals(a, b Value) int {
	a, b = a.Unbool(), b.Unbool()
	switch {
	case a.IsSmall() && b.IsSmall():
		return cmp.Compare(a.Small(), b.Small())
	case a.IsFloat() && math.IsNaN(a.Float()), b.IsFloat() && math.IsNaN(b.Float()):
		return unordered
	case a.IsFloat() && b.IsFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.IsFloat():
		return -t.compareReals(b, a)
	case b.IsFloat() && a.IsSmall() && float64(a.Small()) != b.Float():
		return cmp.Compare(float64(a.Small()), b.Float())
	case b.IsFloat() && a.fitsFloat():
		return 0
	case b.IsFloat() && math.IsInf(b.Float(), 0):
		return cmp.Compare(0, b.Float())
	case b.IsFloat() && a.words() > floatWords:
		return a.Sign()
	case b.IsFloat():
		t.Charge(50 + a.words())
		return new(big.Float).SetInt(a.Big()).Cmp(big.NewFloat(b.Float()))
	case a.IsSmall():
		return -b.Sign()
	case b.IsSmall():
		return a.Sign()
	}
	return t.compareBigs(a.Big(), b.Big())
}

// floatWords is the size of the largest int that a float can reach.
const floatWords = 1024 / bits.UintSize

// compareBigs is x.Cmp(y), charged for the leading words that they share.
func (t *Thread) compareBigs(x, y *big.Int) int {
	t.Charge(2)
	xs, ys := x.Bits(), y.Bits()
	if x == y || x.Sign() != y.Sign() || len(xs) != len(ys) {
		return x.Cmp(y)
	}
	i := len(xs) - 1
	for i > 0 && xs[i] == ys[i] {
		i--
	}
	t.Charge((len(xs) - i) / 2)
	return x.Sign() * cmp.Compare(xs[i], ys[i])
}

// Holds reports whether an ordering operator accepts the sign of a comparison.
func Holds(op syntax.Op, sign int) bool {
	switch op {
	case syntax.Less:
		return sign == -1
	case syntax.LessEq:
		return sign == -1 || sign == 0
	case syntax.Greater:
		return sign == 1
	}
	return sign == 1 || sign == 0
}

func (t *Thread) order(op syntax.Op, a, b Value) Value {
	if a.IsFloat() && b.IsFloat() && a.Float() < b.Float() {
		return Bool(op <= syntax.LessEq)
	}
	switch kind := a.Kind(); {
	case a.IsReal() && b.IsReal():
		return Bool(Holds(op, t.compareReals(a, b)))
	case a.IsSet() && b.IsSet():
		small, large := a.Set(), b.Set()
		if op >= syntax.Greater {
			small, large = large, small
		}
		return Bool((Holds(op, 0) || small.used < large.used) && small.Within(t, large))
	case kind != b.Kind():
	case kind == StrKind || kind == BytesKind:
		return Bool(Holds(op, t.CompareText(a.Str(), b.Str())))
	case kind == ListKind || kind == TupleKind:
		x, _ := a.Items()
		y, _ := b.Items()
		i := t.firstDifference(x, y)
		if i == len(x) || i == len(y) {
			return Bool(Holds(op, cmp.Compare(len(x), len(y))))
		}
		t.Enter()
		result := t.order(op, x[i], y[i])
		t.Leave()
		return result
	}
	if result, known := t.operateCustom(op, a, b, false); known {
		return result
	}
	return t.Raise(TypeError, "'%s' not supported between instances of '%t' and '%t'", ASCII(op.String()), a, b)
}

// Identical returns "a is b". Where that is up to CPython's caches, it refuses.
func (t *Thread) Identical(a, b Value) bool {
	kind := a.Kind()
	switch {
	case kind != b.Kind():
		return false
	case kind == NoneKind || kind == BoolKind:
		return a.n == b.n
	case kind == ObjectKind:
		return sameObject(a.Object(), b.Object())
	case kind == ListKind || kind == DictKind || kind == SetKind:
		if a.p == b.p {
			a.Owner().check() // sharing may have made one object of two
		}
		return a.p == b.p
	case !t.Match(a, b):
		return false
	case kind == IntKind && a.Small() >= -5 && a.Small() <= 256, kind == TupleKind && !a.Truth():
		return true
	case kind == StrKind && len(a.Str()) <= 1, kind != IntKind && kind != FloatKind && a.Same(b):
		t.Nonportable |= NonportableIdentity
		return t.Variant%2 == 0
	}
	return t.Refuse("'is' between equal values of type " + a.Type().Name).OK()
}

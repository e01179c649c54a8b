package value

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// words returns the size of an int in machine words.
func (v Value) words() int {
	if v.Is(BigIntKind) {
		return len(v.Big().Bits())
	}
	return 1
}

// fitsFloat reports whether v is an int that a float holds exactly, along with all smaller ones.
func (v Value) fitsFloat() bool { return v.IsSmall() && v.n+1<<53 <= 1<<54 }

// BigOf is Value.Big, with no allocation on the heap.
func (t *Thread) BigOf(v Value) *big.Int {
	if v.Is(BigIntKind) {
		return v.Big()
	}
	return t.NewBig(2).SetInt64(v.Unbool().Small())
}

// productSteps returns the steps of multiplying or dividing numbers of m and n words.
func productSteps(m, n int) float64 {
	const schoolbookWords, karatsubaExponent = 64, 0.585
	long, short := max(m, n), min(m, n)
	if short <= schoolbookWords {
		return float64(10 + long*short/3)
	}
	return 10 + float64(long)*schoolbookWords*math.Pow(float64(short)/schoolbookWords, karatsubaExponent)/3
}

// operateInts returns Fail without raising if ints lack the operator.
func (t *Thread) operateInts(op syntax.Op, a, b Value) Value {
	switch op {
	case syntax.Div:
		return t.divideInts(a, b)
	case syntax.Pow:
		return t.powInts(a, b)
	case syntax.LShift, syntax.RShift:
		return t.shift(op, a, b)
	case syntax.MatMul:
		return Fail
	case syntax.FloorDiv, syntax.Mod:
		if b.Same(Int(0)) && op == syntax.Mod {
			return t.Raise(ZeroDivisionError, "integer modulo by zero")
		} else if b.Same(Int(0)) {
			return t.Raise(ZeroDivisionError, "integer division or modulo by zero")
		}
	}
	if a.IsSmall() && b.IsSmall() {
		if n, ok := operateSmall(op, a.Small(), b.Small()); ok {
			return Int(n)
		}
	}
	if op == syntax.Mul && bits.UintSize == 64 && (a.IsSmall() || b.IsSmall()) && a.words()+b.words() <= mostScaled {
		return t.scale(a, b)
	}
	if op == syntax.Mul && (a.Same(Int(0)) || b.Same(Int(0))) {
		return Int(0)
	}
	x, y := t.BigOf(a), t.BigOf(b)
	m, n := a.words(), b.words()
	switch op {
	case syntax.Mul:
		product := t.NewBig(m + n)
		t.Calculate(productSteps(m, n), func(z Operands) { z[0].Mul(z[1], z[2]) }, Operands{product, x, y})
		return Big(product)
	case syntax.FloorDiv, syntax.Mod:
		if m < n && a.Sign()*b.Sign() >= 0 {
			if op == syntax.Mod {
				return a
			}
			return Int(0)
		}
		quotient, rest := t.NewBig(max(m-n, 0)+3), t.NewBig(max(m, n)+2)
		t.Calculate(productSteps(3*max(m-n+1, 1), n+2), func(z Operands) { z[0].QuoRem(z[1], z[2], z[3]) }, Operands{quotient, x, y, rest})
		inexact := rest.Sign()*y.Sign() < 0
		if op == syntax.Mod && inexact {
			return t.trimmed(rest.Add(rest, y))
		} else if op == syntax.Mod {
			return t.trimmed(rest)
		} else if inexact {
			return t.Sub(Big(quotient), Int(1))
		}
		return Big(quotient)
	}
	words := max(m, n)
	if op == syntax.BitAnd && x.Sign() >= 0 && y.Sign() >= 0 {
		words = min(m, n)
	}
	t.Charge(10 + words/2)
	z := t.NewBig(words + 1)
	switch op {
	case syntax.Add:
		return t.trimmed(z.Add(x, y))
	case syntax.Sub:
		return t.trimmed(z.Sub(x, y))
	case syntax.BitAnd:
		return t.trimmed(z.And(x, y))
	case syntax.BitOr:
		return Big(z.Or(x, y))
	}
	return t.trimmed(z.Xor(x, y))
}

// trimmed is Big for a result that may fill only a little of its block.
func (t *Thread) trimmed(z *big.Int) Value {
	const wordBytes = bits.UintSize / 8
	if words := z.Bits(); t.pins(len(words)*wordBytes, cap(words)*wordBytes) && !z.IsInt64() {
		z = t.NewBig(len(words)).Set(z)
	}
	return Big(z)
}

// mostScaled is the size of product, in words, up to which scale beats package big.
const mostScaled = 8

// scale multiplies two ints, of which at least one is small.
func (t *Thread) scale(a, b Value) Value {
	if !b.IsSmall() {
		a, b = b, a
	}
	words, factor := []big.Word{big.Word(max(a.Small(), -a.Small()))}, uint(max(b.Small(), -b.Small()))
	if !a.IsSmall() {
		words = a.Big().Bits()
	}
	t.Charge(10 + len(words))
	z, carry := t.NewBig(len(words)+1), uint(0)
	product := z.Bits()[:len(words)+1]
	for i, w := range words {
		hi, lo := bits.Mul(uint(w), factor)
		lo, over := bits.Add(lo, carry, 0)
		product[i], carry = big.Word(lo), hi+over
	}
	product[len(words)] = big.Word(carry)
	z.SetBits(product)
	if a.Sign() != b.Sign() {
		z.Neg(z)
	}
	return Big(z)
}

func operateSmall(op syntax.Op, x, y int64) (int64, bool) {
	switch op {
	case syntax.Add:
		return AddSmall(x, y)
	case syntax.Sub:
		return SubSmall(x, y)
	case syntax.Mul:
		return MulSmall(x, y)
	case syntax.BitAnd:
		return x & y, true
	case syntax.BitOr:
		return x | y, true
	case syntax.BitXor:
		return x ^ y, true
	}
	quotient, rest := DivModSmall(x, y)
	if op == syntax.Mod {
		return rest, true
	}
	return quotient, x != math.MinInt64
}

func (t *Thread) shift(op syntax.Op, a, b Value) Value {
	n, _ := t.Bound(b, 0)
	switch {
	case n < 0:
		return t.Raise(ValueError, "negative shift count")
	case a.IsSmall() && op == syntax.RShift:
		return Int(a.Small() >> n)
	case a.IsSmall() && a.Small()<<n>>n == a.Small():
		return Int(a.Small() << n)
	case op == syntax.RShift:
		words := max(a.words()-n/bits.UintSize, 1)
		if a.Sign() < 0 { // package big first subtracts one from all of it
			words = a.words()
		}
		t.Charge(10 + words/2)
		return t.trimmed(t.NewBig(words).Rsh(a.Big(), uint(n)))
	case !b.IsSmall() && b.Big().BitLen() > 66:
		return t.Raise(OverflowError, "too many digits in integer")
	}
	words := a.words() + n/bits.UintSize + 1
	z := t.NewBig(words)
	t.Charge(10 + words/2)
	return Big(z.Lsh(t.BigOf(a), uint(n)))
}

func (t *Thread) divideInts(a, b Value) Value {
	if b.Same(Int(0)) {
		return t.Raise(ZeroDivisionError, "division by zero")
	}
	if a.fitsFloat() && b.fitsFloat() {
		return Float(float64(a.Small()) / float64(b.Small()))
	}
	// A quotient of 66 bits or more, with a last bit that says whether anything
	// was left over, rounds as the exact one does.
	const guardBits = 66
	x, y := t.BigOf(a), t.BigOf(b)
	scale := guardBits + y.BitLen() - x.BitLen()
	const beyondRange = 1100 // bits of a quotient or of its inverse
	if size := x.BitLen() - y.BitLen(); size > beyondRange {
		return t.quotient(math.Inf(1), a, b)
	} else if size < -beyondRange {
		return t.quotient(0, a, b)
	}
	t.Charge(150 + 4*(a.words()+b.words()))
	if scale > 0 {
		x = new(big.Int).Lsh(x, uint(scale))
	} else {
		y = new(big.Int).Lsh(y, uint(-scale))
	}
	quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	quotient.Abs(quotient)
	if rest.Sign() != 0 {
		quotient.SetBit(quotient, 0, 1)
	}
	exact := new(big.Float).SetInt(quotient)
	f, _ := exact.SetMantExp(exact, -scale).Float64()
	return t.quotient(f, a, b)
}

// quotient returns a / b, given its size.
func (t *Thread) quotient(f float64, a, b Value) Value {
	if math.IsInf(f, 0) {
		return t.Raise(OverflowError, "integer division result too large for a float")
	}
	if (a.Sign() < 0) != (b.Sign() < 0) {
		f = -f
	}
	return Float(f)
}

func (t *Thread) powInts(a, b Value) Value {
	switch {
	case b.Same(Int(2)):
		return t.Mul(a, a)
	case b.Sign() < 0:
		return t.operateFloats(syntax.Pow, a, b)
	case b.Sign() == 0 || a.Same(Int(1)):
		return Int(1)
	case a.Same(Int(0)) || b.Same(Int(1)):
		return a
	case a.Same(Int(-1)):
		return Int(1 - 2*int(t.BigOf(b).Bit(0)))
	case !b.IsSmall():
		t.Halt(OutOfMemory)
	}
	if a.IsSmall() && b.Small() < 64 {
		power, ok := a.Small(), true
		for i := int64(1); ok && i < b.Small(); i++ {
			power, ok = MulSmall(power, a.Small())
		}
		t.Charge(int(b.Small()) / 2)
		if ok {
			return Int(power)
		}
	}
	const cheapWords = 1000
	if float64(a.words())*float64(b.Small()) > cheapWords { // refuse at once what the last squaring alone could not afford
		base := t.BigOf(a)
		size := float64(base.BitLen()) * float64(b.Small()) / bits.UintSize
		if size > MaxLen {
			t.Halt(OutOfMemory)
		}
		t.Afford(int(size) * 8)
		if base.TrailingZeroBits() == uint(base.BitLen()-1) && base.Sign() > 0 {
			return t.shift(syntax.LShift, Int(1), Int(int64(base.BitLen()-1)*b.Small()))
		}
		t.Require(productSteps(int(size)/2, int(size)/2))
	}
	power := a
	for bit := bits.Len64(b.n) - 2; bit >= 0; bit-- {
		power = t.Mul(power, power)
		if b.n>>bit&1 != 0 {
			power = t.Mul(power, a)
		}
	}
	return power
}

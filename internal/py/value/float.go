package value

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Real returns a bool, an int or a float as a float64. It raises for anything else.
func (t *Thread) Real(v Value) (float64, bool) {
	switch v.Kind() {
	case FloatKind:
		return v.Float(), true
	case IntKind, BoolKind:
		return float64(v.Unbool().Small()), true
	case BigIntKind:
		t.Charge(30)
		if f := v.Approximate(); !math.IsInf(f, 0) {
			return f, true
		}
		return 0, t.Reject(OverflowError, "int too large to convert to float")
	}
	return 0, t.Reject(TypeError, "must be real number, not %t", v)
}

// Approximate returns the float64 nearest to a real number, which may be infinite.
func (v Value) Approximate() float64 {
	switch {
	case v.IsFloat():
		return v.Float()
	case !v.Is(BigIntKind):
		return float64(v.Unbool().Small())
	case v.Big().BitLen() > 1024:
		return math.Inf(v.Sign())
	}
	f, _ := v.Big().Float64()
	return f
}

// Truncate returns int(f).
func (t *Thread) Truncate(f float64) Value {
	switch {
	case math.Abs(f) < 1<<63:
		return Int(int64(f))
	case math.IsNaN(f):
		return t.Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return t.Raise(OverflowError, "cannot convert float infinity to integer")
	}
	t.Charge(50)
	z, _ := big.NewFloat(f).Int(t.NewBig(18))
	return Big(z)
}

var byZero = [...]string{syntax.Div: "float division by zero", syntax.FloorDiv: "float floor division by zero", syntax.Mod: "float modulo"}

// operateFloats returns Fail without raising if floats lack the operator.
func (t *Thread) operateFloats(op syntax.Op, a, b Value) Value {
	if op > syntax.Pow {
		return Fail
	}
	x, y, ok := a.Float(), b.Float(), true
	if !a.IsFloat() {
		x, ok = t.Real(a)
	}
	if !b.IsFloat() && ok {
		y, ok = t.Real(b)
	}
	if !ok {
		return Fail
	}
	switch op {
	case syntax.Add:
		return Float(x + y)
	case syntax.Sub:
		return Float(x - y)
	case syntax.Mul:
		return Float(x * y)
	case syntax.Pow:
		return t.powFloats(x, y)
	}
	if y == 0 {
		return t.Raise(ZeroDivisionError, byZero[op])
	}
	if op == syntax.Div {
		return Float(x / y)
	}
	rest := t.Remainder(x, y)
	quotient := (x - rest) / y
	if rest == 0 {
		rest = math.Copysign(0, y)
	} else if (y < 0) != (rest < 0) {
		rest, quotient = rest+y, quotient-1
	}
	switch floor := math.Floor(quotient); {
	case op == syntax.Mod:
		return Float(rest)
	case quotient == 0:
		return Float(math.Copysign(0, x/y))
	case quotient-floor > 0.5:
		return Float(floor + 1)
	default:
		return Float(floor)
	}
}

func (t *Thread) powFloats(x, y float64) Value {
	finite := !math.IsInf(x, 0) && !math.IsInf(y, 0)
	switch {
	case x == 0 && y < 0 && finite:
		return t.Raise(ZeroDivisionError, "0.0 cannot be raised to a negative power")
	case x < 0 && y != math.Floor(y) && finite && !math.IsNaN(y):
		return t.powComplex(complex(x, 0), complex(y, 0))
	}
	power := t.Pow(x, y)
	if math.IsInf(power, 0) && finite {
		return t.Raise(OverflowError, "(34, 'Numerical result out of range')")
	}
	return Float(power)
}

// Pow is C's pow.
func (t *Thread) Pow(x, y float64) float64 {
	t.Charge(4)
	if y != 2 && y != 0.5 {
		t.Charge(10)
	}
	return t.Settle(fmath.Pow(x, y))
}

// Settle returns f, the result of a function of package fmath. If f has slack,
// Settle notes that the float is nonportable, and under a Variant may return another float within the slack.
func (t *Thread) Settle(f, slack float64) float64 {
	if slack == 0 {
		return f
	}
	return t.nudge(f, slack)
}

func (t *Thread) nudge(f, slack float64) float64 {
	t.Nonportable |= NonportableFloat
	switch t.Variant {
	case 0:
		return f
	case 1:
		return f + slack
	case 2:
		return f - slack
	}
	// Each result goes its own way or stays, so that no mix of errors is left out.
	draw := mix(math.Float64bits(f), t.Variant)
	distance := max(slack*float64(draw>>32)/(1<<32), fmath.ULP(f))
	return [...]float64{f - distance, f, f + distance}[uint32(draw)%3]
}

// Remainder is math.Mod, which is slow. Where the quotient fits a float, one exact step does its work.
func (t *Thread) Remainder(x, y float64) float64 {
	size, unit := math.Abs(x), math.Abs(y)
	if quotient := size / unit; quotient >= 1 && quotient < 1<<52 {
		t.Charge(4)
		rest := math.FMA(-math.Floor(quotient), unit, size)
		if rest < 0 { // the quotient was rounded up
			rest += unit
		}
		return math.Copysign(rest, x)
	}
	if !(size > unit && unit > 0 && size <= math.MaxFloat64) {
		return math.Mod(x, y)
	}
	// Both are ints times powers of two, so divide them as ints, a word at a time.
	const mantissaBits = 53
	top, high := math.Frexp(size)
	bottom, low := math.Frexp(unit)
	divisor := uint64(bottom * (1 << mantissaBits))
	rest := uint64(top*(1<<mantissaBits)) % divisor
	t.Charge(15 + (high-low)/16)
	for left := high - low; left > 0; left -= 64 {
		shift := min(left, 64)
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, divisor)
	}
	return math.Copysign(math.Ldexp(float64(rest), low-mantissaBits), x)
}

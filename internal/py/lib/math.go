package lib

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() { defineModule("math", "", mathMembers) }

func mathMembers() members {
	all := membersOf(slices.Concat(integerFunctions(), []*value.Builtin{
		unary("sqrt", 3, exactly(math.Sqrt)), unary("fabs", 1, exactly(math.Abs)),
		scaling("degrees", 180/math.Pi), scaling("radians", math.Pi/180),
		unary("ulp", 3, exactly(fmath.ULP)),
		unary("exp", 12, fmath.Exp), unary("exp2", 20, fmath.Exp2), unary("expm1", 15, fmath.Expm1), unary("log1p", 15, fmath.Log1p),
		circular("sin", 30, fmath.Sin), circular("cos", 30, fmath.Cos), circular("tan", 50, fmath.Tan),
		unary("asin", 60, fmath.Asin), unary("acos", 60, fmath.Acos), unary("atan", 60, fmath.Atan),
		unary("sinh", 20, fmath.Sinh), unary("cosh", 20, fmath.Cosh), unary("tanh", 20, fmath.Tanh),
		unary("asinh", 20, fmath.Asinh), unary("acosh", 20, fmath.Acosh), unary("atanh", 20, fmath.Atanh),
		unary("cbrt", 20, fmath.Cbrt), unary("erf", 20, fmath.Erf), unary("erfc", 20, fmath.Erfc),
		unary("gamma", 35, fmath.Gamma), unary("lgamma", 35, fmath.Lgamma),
		binary("atan2", atan2),
		binary("pow", (*Thread).Pow),
		binary("copysign", func(_ *Thread, x, y float64) float64 { return math.Copysign(x, y) }),
		binary("nextafter", nextAfter),
		binary("fmod", (*Thread).Remainder), binary("remainder", remainder),
		floatTest("isfinite", isFinite), floatTest("isnan", math.IsNaN),
		floatTest("isinf", func(x float64) bool { return math.IsInf(x, 0) }),
		rounding("floor", math.Floor), rounding("ceil", math.Ceil), rounding("trunc", math.Trunc),
		fn("log", "x base? /", log),
		fn("log2", "x /", func(t *Thread, a []Value) Value { return logarithm(t, a[0], fmath.Log2) }),
		fn("log10", "x /", func(t *Thread, a []Value) Value { return logarithm(t, a[0], fmath.Log10) }),
		variadic("hypot", norm),
		fn("dist", "p q /", dist),
		fn("fsum", "seq /", fsum),
		fn("prod", "iterable / * start?", prod),
		fn("isclose", "a b * rel_tol? abs_tol?", isClose),
		fn("ldexp", "x i /", ldexp),
		fn("frexp", "x /", func(t *Thread, a []Value) Value {
			x, _ := t.Real(a[0])
			fraction, exponent := math.Frexp(x)
			return unlessFailed(t, t.Tuple(value.Float(fraction), value.Int(exponent)))
		}),
		fn("modf", "x /", func(t *Thread, a []Value) Value {
			x, _ := t.Real(a[0])
			whole, fraction := math.Modf(x)
			if math.IsInf(x, 0) {
				fraction = math.Copysign(0, x)
			}
			return unlessFailed(t, t.Tuple(value.Float(fraction), value.Float(whole)))
		}),
	})...)
	for name, f := range map[string]float64{"pi": math.Pi, "e": math.E, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": math.NaN()} {
		all[name] = value.Float(f)
	}
	return all
}

type floatFunction = func(x float64) (y, slack float64)

func exactly(f func(float64) float64) floatFunction {
	return func(x float64) (float64, float64) { return f(x), 0 }
}

func outOfDomain(t *Thread) Value { return t.Raise(value.ValueError, "math domain error") }

// checked returns a function's result y, or raises as CPython does if the arguments x and z do not explain it.
func checked(t *Thread, y, x, z float64) Value {
	switch {
	case isFinite(y) || math.IsNaN(x) || math.IsNaN(z):
	case math.IsNaN(y):
		return outOfDomain(t)
	case !isFinite(x) || !isFinite(z):
	case math.Abs(x) == 1 || x == 0: // a pole
		return outOfDomain(t)
	default:
		return t.Raise(value.OverflowError, "math range error")
	}
	return value.Float(y)
}

func apply(t *Thread, f floatFunction, cost int, v Value) Value {
	x, ok := t.Real(v)
	if !ok {
		return value.Fail
	}
	t.Charge(cost)
	return checked(t, t.Settle(f(x)), x, 0)
}

func unary(name string, cost int, f floatFunction) *value.Builtin {
	return fn(name, "x /", func(t *Thread, a []Value) Value { return apply(t, f, cost, a[0]) })
}

// circular is unary for a function of an angle.
func circular(name string, cost int, f floatFunction) *value.Builtin {
	const hugeReductionCost = 30
	return fn(name, "x /", func(t *Thread, a []Value) Value {
		if a[0].IsReal() && math.Abs(a[0].Approximate()) >= fmath.HugeAngle {
			t.Charge(hugeReductionCost)
		}
		return apply(t, f, cost, a[0])
	})
}

// reals converts each of args to a float, into out.
func reals(t *Thread, out []float64, args ...Value) bool {
	for i, arg := range args {
		out[i], _ = t.Real(arg)
		if t.Failed() {
			return false
		}
	}
	return true
}

func binary(name string, f func(t *Thread, x, y float64) float64) *value.Builtin {
	return fn(name, "x y /", func(t *Thread, a []Value) Value {
		var x [2]float64
		t.Charge(20)
		if !reals(t, x[:], a...) {
			return value.Fail
		}
		return checked(t, f(t, x[0], x[1]), x[0], x[1])
	})
}

func atan2(t *Thread, y, x float64) float64 {
	t.Charge(40)
	return t.Settle(fmath.Atan2(y, x))
}

func nextAfter(_ *Thread, x, y float64) float64 {
	if x == y { // C gives y's sign to a zero
		return y
	}
	return math.Nextafter(x, y)
}

func remainder(t *Thread, x, y float64) float64 {
	t.Charge(15)
	return math.Remainder(t.Remainder(x, 2*y), y)
}

func scaling(name string, factor float64) *value.Builtin {
	return fn(name, "x /", func(t *Thread, a []Value) Value {
		x, _ := t.Real(a[0])
		return unlessFailed(t, value.Float(x*factor))
	})
}

func floatTest(name string, test func(float64) bool) *value.Builtin {
	return fn(name, "x /", func(t *Thread, a []Value) Value {
		x, _ := t.Real(a[0])
		return unlessFailed(t, value.Bool(test(x)))
	})
}

func rounding(name string, f func(float64) float64) *value.Builtin {
	return fn(name, "x /", func(t *Thread, a []Value) Value {
		if a[0].IsFloat() {
			return t.Truncate(f(a[0].Float()))
		}
		return integer(t, a[0])
	})
}

func logarithm(t *Thread, v Value, f floatFunction) Value {
	t.Charge(15)
	if v.Is(value.BigIntKind) && v.Sign() > 0 && !isFinite(v.Approximate()) {
		exponent := bitLength(v)
		const kept = 62 // bits, of which the last says whether any further one is set
		top := t.Binary(syntax.RShift, v, value.Int(exponent-kept)).Small()
		zeros := int(v.Big().TrailingZeroBits())
		if zeros < exponent-kept {
			top |= 1
		}
		t.Charge(zeros / 256)
		fraction := float64(top) / (1 << kept)
		if fraction == 1 {
			fraction, exponent = 0.5, exponent+1
		}
		ofTwo, _ := f(2)
		return value.Float(t.Settle(f(fraction)) + float64(ofTwo*float64(exponent)))
	}
	if v.IsReal() && v.Approximate() <= 0 {
		return outOfDomain(t)
	}
	x, ok := t.Real(v)
	if !ok {
		return value.Fail
	}
	return value.Float(t.Settle(f(x)))
}

func log(t *Thread, a []Value) Value {
	y := logarithm(t, a[0], fmath.Log)
	if !a[1].OK() || !y.OK() {
		return y
	}
	if unit := logarithm(t, a[1], fmath.Log); unit.OK() {
		return t.Binary(syntax.Div, y, unit)
	}
	return value.Fail
}

var floatPool = value.NewPool[float64]()

func norm(t *Thread, coordinates []Value) Value {
	t.Charge(20 + 8*len(coordinates))
	if x := floatPool.Take(t, len(coordinates)); reals(t, x, coordinates...) {
		return value.Float(t.Settle(fmath.Hypot(x...)))
	}
	return value.Fail
}

func dist(t *Thread, a []Value) Value {
	p, _ := drain(t, a[0])
	q, ok := t.Collect(a[1])
	if !ok || t.Failed() {
		return value.Fail
	}
	if len(p) != len(q) {
		return t.Raise(value.ValueError, "both points must have the same number of dimensions")
	}
	for i := range p {
		var x [2]float64
		if !reals(t, x[:], p[i], q[i]) {
			return value.Fail
		}
		p[i] = value.Float(x[0] - x[1])
	}
	return norm(t, p)
}

// fsum keeps the exact sum as floats that do not overlap, smallest first (Shewchuk's method).
func fsum(t *Thread, a []Value) Value {
	parts, special, infinities := make([]float64, 0, 48), 0.0, 0.0
	it := t.Iterate(a[0])
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		x, ok := t.Real(item)
		t.Charge(4 + 3*len(parts))
		if !ok {
			break
		}
		if !isFinite(x) {
			special += x
			if !math.IsNaN(x) {
				infinities += x
			}
			parts = parts[:0]
			continue
		}
		kept := parts[:0]
		for _, y := range parts {
			if x, y = fmath.TwoSum(x, y); y != 0 {
				kept = append(kept, y)
			}
		}
		parts = append(kept, x)
		if !isFinite(x) {
			return t.Raise(value.OverflowError, "intermediate overflow in fsum")
		}
	}
	switch {
	case t.Failed():
		return value.Fail
	case math.IsNaN(infinities):
		return t.Raise(value.ValueError, "-inf + inf in fsum")
	case special != 0:
		return value.Float(special)
	}
	total, rest, n := 0.0, 0.0, len(parts)
	for ; n > 0 && rest == 0; n-- {
		total, rest = fmath.TwoSum(total, parts[n-1])
	}
	if beyond := total + 2*rest; n > 0 && (rest < 0) == (parts[n-1] < 0) && beyond-total == 2*rest { // what seemed a tie is none
		total = beyond
	}
	return value.Float(total)
}

func prod(t *Thread, a []Value) Value {
	total, it := or(a[1], value.Int(1)), t.Iterate(a[0])
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		if total = t.Mul(total, item); !total.OK() {
			break
		}
	}
	return unlessFailed(t, total)
}

func isClose(t *Thread, a []Value) Value {
	var f [4]float64
	if !reals(t, f[:], a[0], a[1], or(a[2], value.Float(1e-9)), or(a[3], value.Float(0))) {
		return value.Fail
	}
	x, y, relative, absolute := f[0], f[1], f[2], f[3]
	if relative < 0 || absolute < 0 {
		return t.Raise(value.ValueError, "tolerances must be non-negative")
	}
	gap := math.Abs(x - y)
	return value.Bool(x == y || isFinite(x) && isFinite(y) && (gap <= relative*max(math.Abs(x), math.Abs(y)) || gap <= absolute))
}

func ldexp(t *Thread, a []Value) Value {
	x, ok := t.Real(a[0])
	if !ok || !integer(t, a[1]).OK() {
		return value.Fail
	}
	exponent, _ := t.Bound(a[1], 0)
	if y := math.Ldexp(x, max(min(exponent, 1<<20), -1<<20)); isFinite(y) || !isFinite(x) {
		return value.Float(y)
	}
	return t.Raise(value.OverflowError, "math range error")
}

package lib

import (
	"crypto/sha512"
	"math"
	"math/big"

	"github.com/p3synth/p3synth/internal/py/fmath"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineModule("random", `SystemRandom betavariate gammavariate getstate lognormvariate paretovariate randbytes setstate
		triangular vonmisesvariate weibullvariate`, func() members { return membersOf(randomFunctions...).withTypes(randomType) })
	randomType.New = fn("Random", "x?", func(t *Thread, a []Value) Value {
		r := twisters.New(t)
		seed(t, r, a)
		return unlessFailed(t, t.Wrap(r))
	})
	randomType.Methods = map[string]*value.Builtin{}
	defineRandom("seed", "a?", seed)
	defineRandom("random", "", func(_ *Thread, r *twister, _ []Value) Value { return value.Float(r.float()) })
	defineRandom("getrandbits", "k /", func(t *Thread, r *twister, a []Value) Value {
		k, _ := naturalIndex(t, a[0], 0)
		return unlessFailed(t, r.bits(t, k))
	})
	defineRandom("randrange", "start stop? step?", func(t *Thread, r *twister, a []Value) Value {
		if given(a[1]) {
			return r.among(t, a[0], a[1], or(a[2], value.Int(1)))
		}
		if a[2].OK() && !a[2].Same(value.Int(1)) {
			return t.Raise(value.TypeError, "Missing a non-None stop argument")
		}
		return r.among(t, value.Int(0), a[0], value.Int(1))
	})
	defineRandom("randint", "a b", func(t *Thread, r *twister, a []Value) Value {
		if stop := t.Add(a[1], value.Int(1)); stop.OK() {
			return r.among(t, a[0], stop, value.Int(1))
		}
		return value.Fail
	})
	defineRandom("uniform", "a b", func(t *Thread, r *twister, a []Value) Value {
		if width := t.Sub(a[1], a[0]); width.OK() {
			return stretched(t, r.float(), a[0], width)
		}
		return value.Fail
	})
	defineRandom("choice", "seq", choice)
	defineRandom("choices", "population weights? * cum_weights? k?", choices)
	defineRandom("shuffle", "x", shuffle)
	defineRandom("sample", "population k * counts?", sample)
	defineRandom("gauss", "mu? sigma?", gauss)
	defineRandom("normalvariate", "mu? sigma?", normalVariate)
	defineRandom("expovariate", "lambd", func(t *Thread, r *twister, a []Value) Value {
		return t.Binary(syntax.Div, value.Float(-t.Settle(fmath.Log(1-r.float()))), a[0])
	})
}

var randomFunctions []*value.Builtin

// defineRandom declares both a function of the module and a method of Random.
func defineRandom(name, params string, body func(t *Thread, r *twister, a []Value) Value) {
	draws := name != "seed"
	call := func(t *Thread, r *twister, a []Value) Value {
		if draws && r.unseeded {
			t.Nonportable |= value.NonportableRandom
		}
		return body(t, r, a)
	}
	function := fn(name, params, func(t *Thread, a []Value) Value { return call(t, &randomnessOf(t).shared, a) })
	method := fn(name, "self "+params, func(t *Thread, a []Value) Value { return call(t, a[0].Object().(*twister), a[1:]) })
	function.Impure, method.Impure = true, true
	randomFunctions, randomType.Methods[name] = append(randomFunctions, function), method
}

func seed(t *Thread, r *twister, a []Value) Value {
	switch v := a[0]; {
	case !given(v):
		r.unseed(t)
	case v.Same(value.Int(0)):
		t.Charge(40)
		*r = *seededWithZero()
	case v.IsInt():
		r.seedWith(t, t.BigOf(v))
	case v.IsFloat():
		h := hash(t, a)
		r.seedWith(t, new(big.Int).SetUint64(uint64(h.Small())))
	case isText(v):
		if v = encode(t, []Value{v, value.Fail, value.Fail}); !v.OK() {
			return v
		}
		t.Charge(300 + len(v.Str()))
		data := t.Write(nil, v.Str())
		digest := sha512.Sum512(data)
		r.seedWith(t, new(big.Int).SetBytes(t.Write(data, string(digest[:]))))
	default:
		return t.Raise(value.TypeError, "The only supported seed types are: None, int, float, str, bytes, and bytearray.")
	}
	return value.None
}

// among returns a member of range(start, stop, step), whose arguments may be whole floats.
func (r *twister) among(t *Thread, start, stop, step Value) Value {
	parts := [...]Value{start, stop, step}
	for i, part := range parts {
		if part.IsSmall() {
			continue
		}
		if parts[i] = newInt(t, []Value{part, value.Fail}); !parts[i].OK() {
			return value.Fail
		}
		if !t.Equal(parts[i], part) {
			return t.Raise(value.ValueError, "non-integer argument for randrange()")
		}
	}
	start, step = parts[0], parts[2]
	n := t.Sub(parts[1], start)
	if !step.Same(value.Int(1)) {
		all := t.NewRange(start, parts[1], step)
		if !all.OK() {
			return all
		}
		n = all.Range().Len
	}
	if n.Sign() <= 0 {
		return t.Raise(value.ValueError, "empty range for randrange()")
	}
	return t.Add(start, t.Mul(step, r.below(t, n)))
}

// stretched returns origin + x*scale.
func stretched(t *Thread, x float64, origin, scale Value) Value {
	if offset := t.Mul(value.Float(x), scale); offset.OK() {
		return t.Add(origin, offset)
	}
	return value.Fail
}

// lengthOf is len(v).
func lengthOf(t *Thread, v Value) (int, bool) {
	n := t.Len(v)
	return int(n.Small()), n.OK()
}

func choice(t *Thread, r *twister, a []Value) Value {
	switch n, ok := lengthOf(t, a[0]); {
	case !ok:
		return value.Fail
	case n == 0:
		return t.Raise(value.IndexError, "Cannot choose from an empty sequence")
	default:
		return t.GetItem(a[0], value.Int(r.index(t, n)))
	}
}

// cumulative returns the running totals of n weights, given either the weights or those totals.
func cumulative(t *Thread, weights, totals Value, n int) ([]Value, bool) {
	if given(weights) && given(totals) {
		return nil, t.Reject(value.TypeError, "Cannot specify both weights and cumulative weights")
	}
	if given(weights) {
		if totals = accumulate(t, []Value{weights, value.Fail, value.Fail}); !totals.OK() {
			return nil, false
		}
	}
	items, ok := t.Collect(totals)
	switch {
	case !ok:
		return nil, false
	case len(items) != n:
		return nil, t.Reject(value.ValueError, "The number of weights does not match the population")
	case n == 0:
		return nil, t.Reject(value.IndexError, "list index out of range")
	}
	total, ok := t.Real(items[n-1])
	return items, ok && (total > 0 && isFinite(total) || t.Reject(value.ValueError, "Total of weights must be finite and greater than zero"))
}

func choices(t *Thread, r *twister, a []Value) Value {
	n, ok := lengthOf(t, a[0])
	var totals []Value
	if ok && (given(a[1]) || given(a[2])) {
		totals, ok = cumulative(t, a[1], a[2], n)
	}
	if !ok {
		return value.Fail
	}
	k, _ := optionalIndex(t, a[3], 1)
	out := t.Values(max(k, 0))
	for i := 0; i < k && !t.Failed(); i++ {
		t.Charge(8)
		x := r.float()
		at := int(x * float64(n))
		if totals != nil {
			at = bisect(t, value.Tuple(totals), value.Float(x*totals[n-1].Approximate()), value.Fail, 0, n-1, true)
		}
		out[i] = t.GetItem(a[0], value.Int(at))
	}
	return unlessFailed(t, t.NewList(out).Value())
}

func shuffle(t *Thread, r *twister, a []Value) Value {
	n, ok := lengthOf(t, a[0])
	for last := n - 1; last > 0 && ok; last-- {
		t.Charge(6 + value.CacheCost(n))
		i, j := value.Int(last), value.Int(r.index(t, last+1))
		x, y := t.GetItem(a[0], j), t.GetItem(a[0], i)
		ok = !t.Failed() && t.SetItem(a[0], i, x) && t.SetItem(a[0], j, y)
	}
	return noneIf(ok)
}

func sample(t *Thread, r *twister, a []Value) Value {
	population := a[0]
	if kind := population.Kind(); (kind < value.StrKind || kind > value.ListKind) && kind != value.RangeKind && population.Type() != dequeType {
		return t.Raise(value.TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d).")
	}
	if given(a[2]) {
		return t.Refuse("random.sample with counts")
	}
	n, ok := lengthOf(t, population)
	if ok && a[1].IsReal() && !(a[1].Approximate() >= 0 && a[1].Approximate() <= float64(n)) {
		return t.Raise(value.ValueError, "Sample larger than population or is negative")
	}
	k, _ := t.Index(a[1])
	if t.Failed() {
		return value.Fail
	}
	out, slots := t.Values(k), 0 // CPython copies the population if that is smaller than a set of the picks
	if k > 5 {
		for slots = 1; slots < 3*k; slots *= 4 {
		}
	}
	if n <= 21+slots {
		pool, _ := drain(t, population)
		for i := range out {
			j := r.index(t, n-i)
			out[i], pool[j] = pool[j], pool[n-i-1]
		}
		return t.NewList(out).Value()
	}
	for picked := t.NewSet(); picked.Len() < k; {
		if j := value.Int(r.index(t, n)); !picked.Has(t, j) {
			out[picked.Len()] = t.GetItem(population, j)
			picked.Add(t, j)
		}
	}
	return t.NewList(out).Value()
}

func gauss(t *Thread, r *twister, a []Value) Value {
	z := r.spare
	r.spare = value.Fail
	if !z.OK() {
		t.Charge(150)
		angle := r.float() * (2 * math.Pi)
		radius := math.Sqrt(-2 * t.Settle(fmath.Log(1-r.float())))
		z, r.spare = value.Float(t.Settle(fmath.Cos(angle))*radius), value.Float(t.Settle(fmath.Sin(angle))*radius)
	}
	return stretched(t, z.Float(), or(a[0], value.Float(0)), or(a[1], value.Float(1)))
}

// normalVariate is Kinderman and Monahan's ratio of uniforms.
func normalVariate(t *Thread, r *twister, a []Value) Value {
	const width = 1.7155277699214135 // 4/√(2e)
	for {
		t.Charge(30)
		u, v := r.float(), 1-r.float()
		if z := width * (u - 0.5) / v; z*z/4 <= -math.Log(v) {
			return stretched(t, z, or(a[0], value.Float(0)), or(a[1], value.Float(1)))
		}
	}
}

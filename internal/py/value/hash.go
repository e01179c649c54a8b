package value

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// hashModulus is the prime under which equal numbers of any type hash alike.
const hashModulus = 1<<61 - 1

// Hash returns hash(v). It is CPython's for numbers and for tuples and
// frozensets of them, because the order of a set follows from it.
func (t *Thread) Hash(v Value) (int64, bool) {
	if v.IsSmall() && v.n < hashModulus {
		return v.Small(), true
	}
	return t.hash(v)
}

func (t *Thread) hash(v Value) (int64, bool) {
	if v.IsCharacter() {
		return avoidMinusOne(int64(mix(uint64(v.Character()), t.Variant))), true
	}
	var h int64
	switch v.Kind() {
	case BoolKind, IntKind:
		h = v.Unbool().Small() % hashModulus
	case BigIntKind:
		words := v.Big().Bits()
		t.Charge(2 * len(words))
		var rest uint64
		for i := len(words) - 1; i >= 0; i-- {
			hi, lo := bits.Mul64(rest, 1<<(bits.UintSize%61))
			lo, carry := bits.Add64(lo, uint64(words[i]), 0)
			rest = bits.Rem64(hi+carry, lo, hashModulus)
		}
		h = int64(rest) * int64(v.Big().Sign())
	case FloatKind:
		h = t.hashFloat(v.Float())
	case ComplexKind:
		h = avoidMinusOne(t.hashFloat(real(v.Complex()))) + 1000003*avoidMinusOne(t.hashFloat(imag(v.Complex())))
	case StrKind, BytesKind:
		if size := len(v.Str()); size < longText {
			h = t.hashText(v)
		} else {
			h = t.cachedHash(v, size, (*Thread).hashText)
		}
	case NoneKind:
		h = int64(mix(0, ^t.Variant))
	case TupleKind:
		return t.hashTuple(v.Tuple())
	case FrozenSetKind:
		if slots := len(v.Set().table); slots >= largeTable {
			return t.cachedHash(v, slots*int(unsafe.Sizeof(member{})), (*Thread).hashSet), true
		}
		return t.hashSet(v), true
	case RangeKind:
		return t.hashTuple(v.Range().identity())
	case ObjectKind:
		if custom := v.Type().Hash; custom != nil {
			return custom(t, v)
		}
		h = int64(mix(t.identity(v.Object()), ^t.Variant))
	default:
		return t.Unhashable(v)
	}
	return avoidMinusOne(h), true
}

// Unhashable raises the error of hashing v. It fits Type.Hash.
func (t *Thread) Unhashable(v Value) (int64, bool) {
	return 0, t.Reject(TypeError, "unhashable type: '%t'", v)
}

func avoidMinusOne(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}

func (t *Thread) hashFloat(f float64) int64 {
	if i := int64(f); math.Abs(f) < 1<<53 && float64(i) == f {
		return i
	}
	switch {
	case f != f: // CPython hashes its address
		return int64(mix(math.MaxUint64, ^t.Variant))
	case math.IsInf(f, 0):
		return int64(math.Copysign(314159, f))
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa := uint64(fraction * (1 << 53))
	turn := ((exponent-53)%61 + 61) % 61
	h := int64(mantissa<<turn&hashModulus | mantissa>>(61-turn))
	if f < 0 {
		return -h
	}
	return h
}

// hashTuple is the variant of xxHash that CPython uses.
func (t *Thread) hashTuple(items []Value) (int64, bool) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Charge(2 + len(items))
	t.Enter()
	sum := uint64(prime5)
	for _, item := range items {
		h, ok := t.Hash(item)
		if !ok {
			t.Leave()
			return 0, false
		}
		sum = bits.RotateLeft64(sum+uint64(h)*prime2, 31) * prime1
	}
	t.Leave()
	if sum += uint64(len(items)) ^ (prime5 ^ 3527539); int64(sum) == -1 {
		return 1546275796, true
	}
	return int64(sum), true
}

func (t *Thread) hashText(v Value) int64 {
	s := v.Str()
	if s == "" {
		return 0
	}
	t.Charge(2 + len(s)>>4)
	return int64(mix(xxhash.Sum64String(s), t.Variant))
}

func (t *Thread) hashSet(v Value) int64 {
	s := v.Set()
	t.Charge(2 + len(s.table)/2)
	var sum uint64
	for _, m := range s.table {
		if m.key.OK() {
			h := uint64(m.hash)
			sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
		}
	}
	sum ^= uint64(s.used+1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	if sum = sum*69069 + 907133923; int64(sum) == -1 {
		return 590923713
	}
	return int64(sum)
}

// mix scrambles x under a seed.
func mix(x, seed uint64) uint64 {
	hi, lo := bits.Mul64(x^0xA0761D6478BD642F, (seed*0x9E3779B97F4A7C15)^0xE7037ED1A0B428DB)
	hi, lo = bits.Mul64(hi^lo, 0x8EBC6AF09C88C6E3)
	return hi ^ lo
}

// Fingerprint hashes plain data by type and contents, so that 1, 1.0 and True
// differ, as do 0.0 and -0.0. The order of a dict counts and that of a set does not.
func Fingerprint(v Value) uint64 {
	if v.IsSmall() {
		return mix(v.n, uint64(IntKind))
	}
	sum := uint64(v.Kind())
	switch v.Kind() {
	case StrKind, BytesKind:
		return xxhash.Sum64String(v.Str()) + sum
	case BigIntKind:
		sum += uint64(v.Big().Sign()) << 8
		for _, w := range v.Big().Bits() {
			sum = fold(sum, uint64(w))
		}
	case ComplexKind:
		sum = fold(fold(sum, math.Float64bits(real(v.Complex()))), math.Float64bits(imag(v.Complex())))
	case ListKind, TupleKind, RangeKind:
		items, ok := v.Items()
		if !ok {
			items = v.Range().identity()
		}
		for _, item := range items {
			if item.IsSmall() {
				sum = fold(sum, item.n)
			} else {
				sum = fold(sum, Fingerprint(item))
			}
		}
		sum += uint64(len(items))
	case DictKind:
		for key, item := range v.Dict().All() {
			sum = fold(fold(sum, Fingerprint(key)), Fingerprint(item))
		}
	case SetKind, FrozenSetKind:
		for key := range v.Set().All() {
			sum += Fingerprint(key)
		}
	default:
		sum = v.n
	}
	return mix(sum, uint64(v.Kind()))
}

func fold(sum, x uint64) uint64 {
	hi, lo := bits.Mul64(bits.RotateLeft64(sum, 29)*0x9E3779B97F4A7C15+x+0x2D358DCCAA6C78A5, 0xA0761D6478BD642F)
	return hi ^ lo
}

package lib

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// region returns the part of v between optional start and end arguments, and
// the index where it begins. That is -1 if the bounds cross or if it raised.
func region(t *Thread, v, start, end Value) (string, int) {
	if !start.OK() && !end.OK() {
		return v.Str(), 0
	}
	lo, hi, ok := window(t, start, end, v.StrLen())
	if !ok || lo > hi {
		return "", -1
	}
	return t.Between(v, lo, hi), lo
}

// needle reads what a method of v is to look for. A bytes also takes the number of a byte.
func needle(t *Thread, v, arg Value) (string, bool) {
	if v.Is(value.BytesKind) && arg.IsInt() {
		b, ok := byteOf(t, arg)
		return value.Seal(append(t.Buffer(1), b)), ok
	}
	if !sameKind(t, v, arg) {
		return "", false
	}
	return arg.Str(), true
}

// locate returns the offset of the first or last part in s, or -1. It charges for the distance searched.
func locate(t *Thread, s, part string, last bool) int {
	if last {
		return t.SearchBack(s, part)
	}
	return t.Search(s, part)
}

func finder(name string, last, raises bool) *value.Builtin {
	return fn(name, "self sub start? end? /", func(t *Thread, a []Value) Value {
		part, ok := needle(t, a[0], a[1])
		if !ok {
			return value.Fail
		}
		if s, from := region(t, a[0], a[2], a[3]); from >= 0 {
			if i := locate(t, s, part, last); i >= 0 {
				if !a[0].IsASCII() {
					t.Charge(i / 8)
				}
				return value.Int(from + a[0].Like(s[:i]).StrLen())
			}
		}
		if raises && !t.Failed() {
			return t.Raise(value.ValueError, "substring not found")
		}
		return unlessFailed(t, value.Int(-1))
	})
}

// occurrences counts the copies of part in s, which is part of v, that do not overlap.
func occurrences(t *Thread, v Value, s, part string) int {
	switch {
	case len(part) > len(s):
		return 0
	case part == "":
		t.ChargeBytes(len(s))
		return v.Like(s).StrLen() + 1
	case len(part) == 1:
		t.ChargeSearch(s, part)
		return strings.Count(s, part)
	}
	n := 0
	for len(s) >= len(part) {
		if s[0] != part[0] || s[:len(part)] != part {
			i := t.Search(s, part)
			if i < 0 {
				break
			}
			s = s[i:]
		}
		n, s = n+1, s[len(part):]
	}
	t.Charge(3 + n*(2+len(part)/32))
	return n
}

func countText(t *Thread, a []Value) Value {
	part, ok := needle(t, a[0], a[1])
	if !ok {
		return value.Fail
	}
	s, from := region(t, a[0], a[2], a[3])
	if from < 0 {
		return unlessFailed(t, value.Int(0))
	}
	return value.Int(occurrences(t, a[0], s, part))
}

// cutAffix reports whether one end of s is affix, and if so returns the rest.
func cutAffix(t *Thread, s, affix string, fromEnd bool) (rest string, found bool) {
	if len(affix) > len(s) {
		t.Charge(2)
		return "", false
	}
	end, rest := cut(s, len(affix), fromEnd)
	return rest, t.SameText(end, affix)
}

func affixTest(name string, fromEnd bool) *value.Builtin {
	return fn(name, "self affix start? end? /", func(t *Thread, a []Value) Value {
		s, from := region(t, a[0], a[2], a[3])
		affixes := a[1:2]
		if a[1].Is(value.TupleKind) {
			affixes = a[1].Tuple()
		}
		for _, affix := range affixes {
			if !sameKind(t, a[0], affix) {
				return value.Fail
			}
			if _, found := cutAffix(t, s, affix.Str(), fromEnd); found && from >= 0 {
				return value.True
			}
		}
		return unlessFailed(t, value.False)
	})
}

func affixRemover(name string, fromEnd bool) *value.Builtin {
	return fn(name, "self affix /", func(t *Thread, a []Value) Value {
		if !sameKind(t, a[0], a[1]) {
			return value.Fail
		}
		if rest, found := cutAffix(t, a[0].Str(), a[1].Str(), fromEnd); found {
			return t.Piece(a[0], rest)
		}
		return a[0]
	})
}

func replace(t *Thread, a []Value) Value {
	self := a[0]
	if !sameKind(t, self, a[1]) || !sameKind(t, self, a[2]) {
		return value.Fail
	}
	most, ok := optionalIndex(t, a[3], -1)
	if !ok {
		return value.Fail
	}
	s, old, with := self.Str(), a[1].Str(), a[2].Str()
	if most == 0 {
		return self
	}
	n := occurrences(t, self, s, old)
	if most > 0 {
		n = min(n, most)
	}
	if n == 0 {
		return self
	}
	size := len(s) - n*len(old) + t.Times(len(with), n)
	t.ChargeBytes(size)
	out := t.Buffer(size)
	if len(old) == 1 && len(with) == 1 && most < 0 {
		t.Charge(size / 2)
		out = out[:size]
		for i := range out {
			out[i] = s[i]
			if s[i] == old[0] {
				out[i] = with[0]
			}
		}
		return textLike(self, out, true)
	}
	t.Charge(4 * n)
	for k := range n {
		i := 0
		if old == "" && k > 0 {
			_, i = firstRune(self, s)
		} else if !strings.HasPrefix(s, old) {
			i = t.Search(s, old)
		}
		out, s = appendShort(appendShort(out, s[:i]), with), s[i+len(old):]
	}
	return textLike(self, append(out, s...), a[2].IsASCII())
}

package lib

import (
	"maps"

	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineType(value.SetType, "iterable? /", func(t *Thread, a []Value) Value { return t.SetOf(emptyOr(a[0])).Value() })
	defineType(value.FrozenSetType, "iterable? /", func(t *Thread, a []Value) Value {
		if a[0].Is(value.FrozenSetKind) {
			return a[0]
		}
		return t.SetOf(emptyOr(a[0])).As(value.FrozenSetKind)
	})
	value.FrozenSetType.Methods = table(
		combining("union", func(t *Thread, s *value.Set, others []Value) *value.Set {
			return changeEach(t, s.Copy(t), others, (*value.Set).Update)
		}),
		combining("intersection", intersectAll),
		combining("difference", func(t *Thread, s *value.Set, others []Value) *value.Set {
			if len(others) == 0 {
				return s.Copy(t)
			}
			return changeEach(t, s.Difference(t, others[0]), others[1:], (*value.Set).Subtract)
		}),
		fn("symmetric_difference", "self other /", func(t *Thread, a []Value) Value {
			return a[0].Set().SymmetricDifference(t, a[1]).As(a[0].Kind())
		}),
		fn("copy", "self /", func(t *Thread, a []Value) Value {
			if a[0].Is(value.FrozenSetKind) {
				return a[0]
			}
			return a[0].Set().Copy(t).Value()
		}),
		fn("issubset", "self other /", isSubset),
		fn("issuperset", "self other /", func(t *Thread, a []Value) Value {
			if a[1].IsSet() {
				return value.Bool(a[1].Set().Within(t, a[0].Set()))
			}
			return allHave(t, a[1], a[0], true)
		}),
		fn("isdisjoint", "self other /", isDisjoint),
	)
	value.SetType.Methods = table(
		fn("add", "self element /", func(t *Thread, a []Value) Value { return noneIf(a[0].Set().Add(t, a[1])) }),
		fn("discard", "self element /", func(t *Thread, a []Value) Value {
			a[0].Set().Discard(t, a[1])
			return noneIf(!t.Failed())
		}),
		fn("remove", "self element /", func(t *Thread, a []Value) Value {
			if a[0].Set().Discard(t, a[1]) || t.Failed() {
				return noneIf(!t.Failed())
			}
			return t.RaiseWith(value.KeyError, a[1])
		}),
		fn("pop", "self /", func(t *Thread, a []Value) Value { return a[0].Set().Pop(t) }),
		fn("clear", "self /", func(t *Thread, a []Value) Value {
			a[0].Set().Clear(t)
			return value.None
		}),
		updating("update", (*value.Set).Update),
		updating("difference_update", (*value.Set).Subtract),
		variadic("intersection_update", func(t *Thread, a []Value) Value {
			common := intersectAll(t, a[0].Set(), a[1:])
			if common != nil {
				a[0].Set().Replace(common)
			}
			return noneIf(common != nil)
		}),
		fn("symmetric_difference_update", "self other /", func(t *Thread, a []Value) Value { return noneIf(a[0].Set().Toggle(t, a[1])) }),
	)
	maps.Copy(value.SetType.Methods, value.FrozenSetType.Methods)
}

type setChange = func(s *value.Set, t *Thread, iterable Value) bool

func combining(name string, combine func(t *Thread, s *value.Set, others []Value) *value.Set) *value.Builtin {
	return variadic(name, func(t *Thread, a []Value) Value { return combine(t, a[0].Set(), a[1:]).As(a[0].Kind()) })
}

func updating(name string, change setChange) *value.Builtin {
	return variadic(name, func(t *Thread, a []Value) Value { return noneIf(changeEach(t, a[0].Set(), a[1:], change) != nil) })
}

// changeEach applies change to s for each of others. It returns s, or nil if s is nil or a change raised.
func changeEach(t *Thread, s *value.Set, others []Value, change setChange) *value.Set {
	for _, other := range others {
		if s == nil || !change(s, t, other) {
			return nil
		}
	}
	return s
}

func intersectAll(t *Thread, s *value.Set, others []Value) *value.Set {
	if len(others) == 0 {
		return s.Copy(t)
	}
	for i := 0; i < len(others) && s != nil; i++ {
		s = s.Intersection(t, others[i])
	}
	return s
}

func isSubset(t *Thread, a []Value) Value {
	other := a[1]
	if !other.IsSet() {
		if other = t.SetOf(other).Value(); !other.OK() {
			return other
		}
	}
	return value.Bool(a[0].Set().Within(t, other.Set()))
}

func isDisjoint(t *Thread, a []Value) Value {
	m, _ := a[0].Len()
	if n, _ := a[1].Len(); isSetLike(a[1]) && (a[1].IsSet() || !a[0].IsSet()) && n > m {
		return allHave(t, a[0], a[1], false)
	}
	return allHave(t, a[1], a[0], false)
}

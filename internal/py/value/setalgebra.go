package value

import "github.com/p3synth/p3synth/internal/py/syntax"

// Each operation visits its operands in CPython's order, which decides the order of the result.

// eachMember calls visit with each item of an iterable and its hash, until visit returns false.
func (t *Thread) eachMember(iterable Value, visit func(member) bool) bool {
	if iterable.IsSet() {
		table, read := iterable.Set().table, 0
		for read < len(table) && (!table[read].key.OK() || visit(table[read])) {
			read++
		}
		t.Charge(read / 2)
		return true
	}
	it := t.Iterate(iterable)
	for key := it.Next(t); key.OK(); key = it.Next(t) {
		if hash, ok := t.Hash(key); !ok || !visit(member{hash, key}) {
			break
		}
	}
	return !t.Failed()
}

// Intersection returns the members that are also in an iterable, or nil if it raised.
func (s *Set) Intersection(t *Thread, iterable Value) *Set {
	if iterable.IsSet() && iterable.Set() == s {
		return s.Copy(t)
	}
	if iterable.IsSet() && iterable.Set().used > s.used {
		s, iterable = iterable.Set(), s.Value()
	}
	out := t.NewSet()
	if !t.eachMember(iterable, func(m member) bool {
		if !s.has(t, m) {
			return true
		}
		out.insert(t, m)
		return out.used < s.used
	}) {
		return nil
	}
	return out
}

// Difference returns the members that are not in an iterable, or nil if it raised.
func (s *Set) Difference(t *Thread, iterable Value) *Set {
	size, _ := iterable.Len()
	if !iterable.IsSet() && iterable.Type() != DictType || s.used>>2 > size {
		if out := s.Copy(t); out.Subtract(t, iterable) {
			return out
		}
		return nil
	}
	out := t.NewSet()
	t.eachMember(s.Value(), func(m member) bool {
		if iterable.IsSet() && !iterable.Set().has(t, m) || !iterable.IsSet() && !iterable.Dict().Get(t, m.key).OK() {
			out.insert(t, m)
		}
		return true
	})
	return out
}

// Subtract removes the items of an iterable.
func (s *Set) Subtract(t *Thread, iterable Value) bool {
	s.owner.check()
	if iterable.IsSet() && iterable.Set() == s {
		s.Clear(t)
		return true
	}
	if iterable.IsSet() && iterable.Set().used>>3 > s.used {
		iterable = s.Intersection(t, iterable).Value()
	}
	ok := t.eachMember(iterable, func(m member) bool {
		s.remove(t, m)
		return true
	})
	if ok && s.filled-s.used > (len(s.table)-1)/4 {
		s.grow(t)
	}
	return ok
}

// Toggle removes the items of an iterable that are members, and adds the others.
func (s *Set) Toggle(t *Thread, iterable Value) bool {
	s.owner.check()
	if iterable.IsSet() && iterable.Set() == s {
		s.Clear(t)
		return true
	}
	if !iterable.IsSet() && iterable.Type() != DictType {
		iterable = t.SetOf(iterable).Value()
	}
	return iterable.OK() && t.eachMember(iterable, func(m member) bool {
		if !s.remove(t, m) {
			s.insert(t, m)
		}
		return true
	})
}

// SymmetricDifference returns what is in s or in an iterable but not both, or nil if it raised.
func (s *Set) SymmetricDifference(t *Thread, iterable Value) *Set {
	out := t.SetOf(iterable)
	if out != nil {
		out.Toggle(t, s.Value())
	}
	return out
}

// Within reports whether every member of s is in other.
func (s *Set) Within(t *Thread, other *Set) bool {
	within := s.used <= other.used
	if within {
		t.eachMember(s.Value(), func(m member) bool {
			within = other.has(t, m)
			return within
		})
	}
	return within
}

// operateSets does |, &, - or ^ on two sets, and returns Fail for any other operator.
func (t *Thread) operateSets(op syntax.Op, a, b Value, inPlace bool) Value {
	s := a.Set()
	inPlace = inPlace && a.Is(SetKind)
	switch {
	case op == syntax.BitOr:
		if !inPlace {
			s = s.Copy(t)
		}
		if a.Set() != b.Set() {
			s.Update(t, b)
		}
	case op == syntax.BitAnd && inPlace:
		s.Replace(s.Intersection(t, b))
	case op == syntax.BitAnd:
		s = s.Intersection(t, b)
	case op == syntax.Sub && inPlace:
		s.Subtract(t, b)
	case op == syntax.Sub:
		s = s.Difference(t, b)
	case op == syntax.BitXor && inPlace:
		s.Toggle(t, b)
	case op == syntax.BitXor:
		s = s.SymmetricDifference(t, b)
	default:
		return Fail
	}
	return s.As(a.Kind())
}

package value

import (
	"iter"
	"math/bits"
	"unsafe"
)

// A Set is a Python set or frozenset. It probes, grows and merges exactly as
// CPython's does, because programs depend on the order in which it iterates.
type Set struct {
	table  []member
	used   int // live members
	filled int // live and deleted members
	finger int // where Pop looks next
	owner  Owner
	mixed  bool // it has held more than small ints, so its order may differ between runs
}

// A member with no key is unused if its hash is 0, and deleted if it is -1.
type member struct {
	hash int64
	key  Value
}

const (
	smallestTable = 8
	linearProbes  = 9
	perturbShift  = 5
)

// NewSet returns an empty set.
func (t *Thread) NewSet() *Set {
	t.Charge(6)
	s := &take(t, &t.sets, 1)[0]
	*s = Set{table: take(t, &t.members, smallestTable)}
	clear(s.table)
	return s
}

// SetOf returns set(iterable), or nil if it raised.
func (t *Thread) SetOf(iterable Value) *Set {
	if s := t.NewSet(); s.Update(t, iterable) {
		return s
	}
	return nil
}

// FoldedSet returns the frozenset into which CPython's compiler turns a display
// of hashable constants. The compiler builds it twice, which changes its order.
func (t *Thread) FoldedSet(items []Value) Value {
	first, second := t.SetOf(Tuple(items)), t.NewSet()
	for key := range first.All() {
		second.Add(t, key)
	}
	return second.As(FrozenSetKind)
}

// Value returns s as a set.
func (s *Set) Value() Value { return s.As(SetKind) }

// As returns s as a value of SetKind or FrozenSetKind, or Fail if s is nil.
func (s *Set) As(k Kind) Value {
	if s == nil {
		return Fail
	}
	return pack(k, unsafe.Pointer(s), 0)
}

// Len returns the number of members.
func (s *Set) Len() int { return s.used }

// All yields the members, unmetered and without noting that their order is nonportable. s must not change meanwhile.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, m := range s.table {
			if m.key.OK() && !yield(m.key) {
				return
			}
		}
	}
}

// probe returns the member that holds key, or else where key would go.
func (s *Set) probe(t *Thread, key Value, hash int64) (m *member, found bool) {
	var deleted *member
	mask := uint64(len(s.table) - 1)
	perturb := uint64(hash)
	for i := perturb & mask; ; i = (i*5 + 1 + perturb) & mask {
		t.Charge(3 + CacheCost(len(s.table)))
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for j := i; j <= last; j++ {
			switch m := &s.table[j]; {
			case m.key.OK():
				if m.hash == hash && (m.key.Same(key) && !key.IsFloat() || t.match(m.key, key)) {
					return m, true
				}
			case m.hash != 0:
				deleted = m
			case deleted != nil:
				return deleted, false
			default:
				return m, false
			}
		}
		perturb >>= perturbShift
	}
}

func (s *Set) has(t *Thread, m member) bool {
	_, found := s.probe(t, m.key, m.hash)
	return found
}

func (s *Set) insert(t *Thread, m member) {
	place, found := s.probe(t, m.key, m.hash)
	if found {
		return
	}
	unused := place.hash == 0
	*place = m
	s.mixed = s.mixed || !m.key.IsSmall()
	s.used++
	if unused {
		if s.filled++; s.filled*5 >= (len(s.table)-1)*3 {
			s.grow(t)
		}
	}
}

func (s *Set) remove(t *Thread, m member) bool {
	place, found := s.probe(t, m.key, m.hash)
	if found {
		*place = member{hash: -1}
		s.used--
	}
	return found
}

func (s *Set) grow(t *Thread) {
	if s.used > 50000 {
		s.resize(t, s.used*2)
	} else {
		s.resize(t, s.used*4)
	}
}

// resize moves the members to the smallest table with more than least slots.
func (s *Set) resize(t *Thread, least int) {
	old := s.table
	size := max(smallestTable, 1<<bits.Len(uint(least)))
	t.Charge(size / 4)
	s.table = take(t, &t.members, size)
	clear(s.table)
	s.filled = s.used
	s.place(t, old)
}

// place adds members that are all new to a table that has room and no deleted slots.
func (s *Set) place(t *Thread, members []member) {
	mask := uint64(len(s.table) - 1)
next:
	for _, m := range members {
		if !m.key.OK() {
			continue
		}
		perturb := uint64(m.hash)
		for i := perturb & mask; ; i = (i*5 + 1 + perturb) & mask {
			t.Charge(2)
			for j := i; j == i || j <= i+linearProbes && i+linearProbes <= mask; j++ {
				if !s.table[j].key.OK() {
					s.table[j] = m
					continue next
				}
			}
			perturb >>= perturbShift
		}
	}
}

// CountDistinct returns len(set(iterable)). No one sees this set's order, so it starts at its full size.
func (t *Thread) CountDistinct(iterable Value) Value {
	const mostExpected = 256 // many items are often few distinct ones
	if iterable.Is(StrKind) && iterable.IsASCII() {
		var seen [2]uint64
		text := iterable.Str()
		t.Charge(4 + len(text)/2)
		for i := range len(text) {
			seen[text[i]>>6&1] |= 1 << (text[i] & 63)
		}
		return Int(bits.OnesCount64(seen[0]) + bits.OnesCount64(seen[1]))
	}
	s := t.NewSet()
	if items, ok := iterable.Items(); ok {
		s.expect(t, min(len(items), mostExpected))
	}
	if !s.Update(t, iterable) {
		return Fail
	}
	return Int(s.used)
}

func (s *Set) expect(t *Thread, more int) {
	if (s.filled+more)*5 >= (len(s.table)-1)*3 {
		s.resize(t, (s.used+more)*2)
	}
}

// memberOf hashes a key that is looked up, for which a set stands in for a frozenset.
func (t *Thread) memberOf(key Value) (member, bool) {
	if key.Is(SetKind) {
		return member{t.hashSet(key), key.Set().As(FrozenSetKind)}, true // it may change, so its hash is not cached
	}
	hash, ok := t.Hash(key)
	return member{hash, key}, ok
}

// Add adds a member.
func (s *Set) Add(t *Thread, key Value) bool {
	s.owner.check()
	hash, ok := t.Hash(key)
	if ok {
		s.insert(t, member{hash, key})
	}
	return ok
}

// Has reports whether key is a member. It raises if key is unhashable.
func (s *Set) Has(t *Thread, key Value) bool {
	m, ok := t.memberOf(key)
	return ok && s.has(t, m)
}

// Discard removes key and reports whether it was there. It raises if key is unhashable.
func (s *Set) Discard(t *Thread, key Value) bool {
	s.owner.check()
	m, ok := t.memberOf(key)
	return ok && s.remove(t, m)
}

// Pop removes a member and returns it.
func (s *Set) Pop(t *Thread) Value {
	s.owner.check()
	if s.used == 0 {
		return t.Raise(KeyError, "pop from an empty set")
	}
	for {
		t.Charge(1)
		m := &s.table[s.finger&(len(s.table)-1)]
		s.finger = s.finger&(len(s.table)-1) + 1
		if key := m.key; key.OK() {
			*m = member{hash: -1}
			s.used--
			t.Nonportable |= NonportableOrder
			return key
		}
	}
}

// Clear removes every member.
func (s *Set) Clear(t *Thread) { s.Replace(t.NewSet()) }

// Replace gives s the members of other, which must not be used afterwards.
func (s *Set) Replace(other *Set) {
	s.owner.check()
	s.table, s.used, s.filled, s.mixed = other.table, other.used, other.filled, other.mixed
}

// Update adds the items of an iterable.
func (s *Set) Update(t *Thread, iterable Value) bool {
	s.owner.check()
	if iterable.IsSet() {
		s.merge(t, iterable.Set())
		return true
	}
	if iterable.Type() == DictType {
		s.expect(t, iterable.Dict().Len())
	}
	if iterable.Is(StrKind) && iterable.IsASCII() {
		var seen [0x80]bool
		text := iterable.Str()
		t.Charge(len(text) / 2)
		for i := range len(text) {
			if c := text[i] & 0x7F; !seen[c] {
				seen[c] = s.Add(t, iterable.CharacterAt(i))
			}
		}
		return true
	}
	if items, ok := iterable.Items(); ok {
		for i, key := range items {
			t.Charge(1)
			if (i == 0 || key.IsFloat() || !key.Same(items[i-1])) && !s.Add(t, key) {
				return false
			}
		}
		return true
	}
	it := t.Iterate(iterable)
	for key := it.Next(t); key.OK() && s.Add(t, key); key = it.Next(t) {
	}
	return !t.Failed()
}

func (s *Set) merge(t *Thread, other *Set) {
	if s == other || other.used == 0 {
		return
	}
	t.Charge(len(other.table) / 2)
	s.expect(t, other.used)
	switch {
	case s.filled > 0:
		for _, m := range other.table {
			if m.key.OK() {
				s.insert(t, m)
			}
		}
		return
	case len(s.table) == len(other.table) && other.filled == other.used:
		copy(s.table, other.table)
	default:
		s.place(t, other.table)
	}
	s.used, s.filled, s.mixed = other.used, other.used, other.mixed
}

// Copy returns a set with the same members.
func (s *Set) Copy(t *Thread) *Set {
	out := t.NewSet()
	out.merge(t, s)
	return out
}

package value

import "slices"

// An Owner says who shares a frozen list, dict or set between runs. A run that
// would change one stops with Shared and the Owner, who can then run it again
// with a copy. The zero Owner means not frozen.
type Owner uint16

// The owners that are not an executor's own.
const (
	// Lent marks a value that is frozen for one run and may be in scratch memory.
	Lent Owner = iota + 1
	// Kept marks a value that is frozen for good and outlives every Reset.
	Kept
	// FirstPrivate is the first Owner that an executor may use.
	FirstPrivate
)

// check stops the run if the value is frozen.
func (o Owner) check() {
	if o != 0 {
		panic(&Stop{Cause: Shared, Owner: o})
	}
}

func (v Value) owner() *Owner {
	switch v.Kind() {
	case ListKind:
		return &v.List().owner
	case DictKind:
		return &v.Dict().owner
	case SetKind, FrozenSetKind:
		return &v.Set().owner
	}
	return nil
}

// Owner returns who froze a list, dict or set, or 0.
func (v Value) Owner() Owner {
	if o := v.owner(); o != nil {
		return *o
	}
	return 0
}

// A Freezable is an Object that can be shared between runs.
type Freezable interface {
	// Freeze is Thread.Freeze for what the object holds.
	Freeze(t *Thread, owner Owner) bool
}

// Freeze gives owner all in v that is mutable and not yet frozen. It reports
// false if v holds something that cannot be shared, such as an iterator.
func (t *Thread) Freeze(v Value, owner Owner) bool {
	return v.Kind() < TupleKind || t.freeze(v, owner)
}

func (t *Thread) freeze(v Value, owner Owner) bool {
	if o := v.owner(); o != nil {
		if *o != 0 {
			return true
		}
		*o = owner
	}
	t.Enter()
	ok := true
	switch v.Kind() {
	case ListKind, TupleKind:
		items, _ := v.Items()
		t.Charge(1 + len(items)/4)
		for _, item := range items {
			ok = ok && t.Freeze(item, owner)
		}
	case DictKind:
		ok = v.Dict().Class == DictType
		for key, item := range v.Dict().All() {
			ok = ok && t.Freeze(key, owner) && t.Freeze(item, owner)
		}
	case SetKind, FrozenSetKind:
		for key := range v.Set().All() {
			ok = ok && t.Freeze(key, owner)
		}
	case ObjectKind:
		o, can := v.Object().(Freezable)
		ok = can && o.Freeze(t, owner)
	}
	t.Leave()
	return ok
}

// Copy returns a deep copy of plain data, with owner on the new containers.
// Parts for which share returns true are not copied.
func (t *Thread) Copy(v Value, owner Owner, share func(Value) bool) Value {
	if k := v.Kind(); k <= IntKind || k == FloatKind || k == ObjectKind || share(v) {
		return v
	}
	t.Enter()
	defer t.Leave()
	switch v.Kind() {
	case BigIntKind:
		return Big(t.NewBig(len(v.Big().Bits())).Set(v.Big()))
	case ComplexKind:
		return t.Complex(v.Complex())
	case StrKind, BytesKind:
		return text(v.Kind(), Seal(append(t.Buffer(len(v.Str())), v.Str()...)), v.StrLen())
	case RangeKind:
		r := v.Range()
		return t.NewRange(t.Copy(r.Start, owner, share), t.Copy(r.Stop, owner, share), t.Copy(r.Step, owner, share))
	case DictKind:
		d := t.CopyDict(v.Dict())
		d.owner = owner
		for i := range d.entries {
			e := &d.entries[i]
			e.key, e.item = t.Copy(e.key, owner, share), t.Copy(e.item, owner, share)
		}
		return d.Value()
	case SetKind, FrozenSetKind:
		s, from := t.NewSet(), v.Set()
		*s = *from
		s.owner, s.table = owner, take(t, &t.members, len(from.table))
		for i, m := range from.table {
			s.table[i] = member{m.hash, t.Copy(m.key, owner, share)}
		}
		return s.As(v.Kind())
	}
	items, _ := v.Items()
	t.Charge(1 + len(items))
	out := t.Values(len(items))
	for i, item := range items {
		if item.IsSmall() {
			out[i] = item
		} else {
			out[i] = t.Copy(item, owner, share)
		}
	}
	if v.Is(TupleKind) {
		return Tuple(out)
	}
	list := t.NewList(out)
	list.owner = owner
	return list.Value()
}

// Thaw returns a copy of v that a run may change.
func (t *Thread) Thaw(v Value) Value {
	return t.Copy(v, 0, func(part Value) bool { return part.Kind() < TupleKind })
}

// Keep returns v, which from made, as a frozen value that outlives from's next
// Reset. It copies only what it must, into t: a store, or from itself within Lasting.
func (t *Thread) Keep(from *Thread, v Value) Value {
	return t.Copy(v, Kept, func(part Value) bool {
		if slices.Contains([]Kind{StrKind, BytesKind, BigIntKind}, part.Kind()) {
			return !from.InScratch(part)
		}
		return part.Owner() == Kept
	})
}

// Clone returns a frozen copy of v on the heap, wherever v was made.
func Clone(v Value) Value {
	if v.IsSmall() || v.IsFloat() {
		return v
	}
	t := Thread{memory: memory{lasting: true}}
	t.Reset(Unlimited)
	return t.Copy(v, Kept, func(part Value) bool { return part.Owner() == Kept })
}

// KeptList returns a frozen list that takes over items, which are frozen for good.
func KeptList(items []Value) Value { return (&List{Items: items, owner: Kept}).Value() }

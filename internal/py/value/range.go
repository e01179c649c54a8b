package value

import "unsafe"

// A Range is a Python range. Its parts are ints of any size, never bools.
type Range struct{ Start, Stop, Step, Len Value }

// NewRange returns range(start, stop, step).
func (t *Thread) NewRange(start, stop, step Value) Value {
	if start.fitsFloat() && stop.fitsFloat() && step.Same(Int(1)) {
		r := &take(t, &t.ranges, 1)[0]
		r.Start, r.Stop, r.Step, r.Len = start, stop, step, Int(max(stop.Small()-start.Small(), 0))
		return pack(RangeKind, unsafe.Pointer(r), 0)
	}
	for _, v := range [...]Value{start, stop, step} {
		if !v.IsInt() {
			return t.notAnInteger(v)
		}
	}
	if !step.Truth() {
		return t.Raise(ValueError, "range() arg 3 must not be zero")
	}
	r := &take(t, &t.ranges, 1)[0]
	*r = Range{start.Unbool(), stop.Unbool(), step.Unbool(), Int(0)}
	if n := t.Neg(t.FloorDiv(t.Sub(r.Start, r.Stop), r.Step)); n.Sign() > 0 {
		r.Len = n
	}
	return pack(RangeKind, unsafe.Pointer(r), 0)
}

// IsSmall reports whether every part of r fits an int64.
func (r *Range) IsSmall() bool {
	return r.Start.IsSmall() && r.Stop.IsSmall() && r.Step.IsSmall() && r.Len.IsSmall()
}

// identity returns what two equal ranges have in common.
func (r *Range) identity() []Value {
	switch {
	case r.Len.Same(Int(0)):
		return []Value{r.Len, None, None}
	case r.Len.Same(Int(1)):
		return []Value{r.Len, r.Start, None}
	}
	return []Value{r.Len, r.Start, r.Step}
}

func (r *Range) at(t *Thread, i Value) Value { return t.Add(r.Start, t.Mul(i, r.Step)) }

func (r *Range) item(t *Thread, i Value) Value {
	if i.Sign() < 0 {
		i = t.Add(i, r.Len)
	}
	if i.Sign() < 0 || t.compareReals(i, r.Len) >= 0 {
		return t.Raise(IndexError, "range object index out of range")
	}
	return r.at(t, i)
}

// Find returns the index of an int in r, or Fail without raising.
func (r *Range) Find(t *Thread, n Value) Value {
	if n.words() > max(r.Start.words(), r.Stop.words()) {
		return Fail
	}
	offset := t.Sub(n, r.Start)
	i := t.FloorDiv(offset, r.Step)
	if i.Sign() < 0 || t.compareReals(i, r.Len) >= 0 || t.Mod(offset, r.Step).Truth() {
		return Fail
	}
	return i
}

func (r *Range) slice(t *Thread, lo, hi, step Value) Value {
	if _, _, _, ok := t.Bounds(lo, hi, step, 0); !ok {
		return Fail
	}
	if step.IsNone() {
		step = Int(1)
	}
	least, most := Int(0), r.Len
	if step.Sign() < 0 {
		least, most = Int(-1), t.Sub(r.Len, Int(1))
	}
	clamp := func(i Value, low bool) Value {
		if !i.IsNone() && i.Sign() < 0 {
			i = t.Add(i, r.Len)
		}
		switch {
		case i.IsNone() && low, !i.IsNone() && t.compareReals(i, least) < 0:
			return least
		case i.IsNone(), t.compareReals(i, most) > 0:
			return most
		}
		return i
	}
	return t.NewRange(r.at(t, clamp(lo, step.Sign() > 0)), r.at(t, clamp(hi, step.Sign() < 0)), t.Mul(r.Step, step))
}

// A bigRangeIter counts through a range whose parts do not all fit an int64.
type bigRangeIter struct{ next, step, left Value }

func (*bigRangeIter) Type() *Type { return IteratorType }

func (it *bigRangeIter) Next(t *Thread) Value {
	if !it.left.Truth() {
		return Fail
	}
	item := it.next
	it.next, it.left = t.Add(item, it.step), t.Sub(it.left, Int(1))
	return item
}

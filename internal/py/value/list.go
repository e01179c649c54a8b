package value

import "unsafe"

// A List is a Python list.
type List struct {
	Items []Value
	owner Owner
}

// NewList returns a list that takes over items.
func (t *Thread) NewList(items []Value) *List {
	l := &take(t, &t.lists, 1)[0]
	l.Items, l.owner = items, 0
	return l
}

// ListOf returns a list of a copy of items.
func (t *Thread) ListOf(items ...Value) Value {
	t.Charge(2 + len(items)/4)
	out := t.Values(len(items))
	CopyFew(out, items)
	return t.NewList(out).Value()
}

// Value returns l as a value.
func (l *List) Value() Value {
	return Value{p: unsafe.Pointer(l), n: uint64(ListKind) << kindShift}
}

// EditList returns a list for changing. Nothing may change a list that it did
// not make itself without calling this first.
func (t *Thread) EditList(v Value) *List {
	l := v.List()
	l.owner.check()
	return l
}

// Append adds an item to the end.
func (l *List) Append(t *Thread, item Value) {
	if len(l.Items) == cap(l.Items) {
		l.Reserve(t, 1)
	}
	l.Items = append(l.Items, item)
}

// Reserve makes room for n more items.
func (l *List) Reserve(t *Thread, n int) {
	if n > cap(l.Items)-len(l.Items) {
		t.Charge(4 + len(l.Items)/4)
		larger := t.Values(capacityFor(len(l.Items), n, 6))[:0]
		if len(l.Items) == 0 {
			l.Items = larger
		} else {
			l.Items = append(larger, l.Items...)
		}
	}
}

// Extend adds the items of an iterable to the end.
func (l *List) Extend(t *Thread, iterable Value) bool {
	if items, ok := iterable.Items(); ok {
		t.Charge(2 + len(items)/4)
		l.Reserve(t, len(items))
		l.Items = append(l.Items, items...)
		return true
	}
	if n, sized := iterable.Len(); sized {
		l.Reserve(t, n)
	} else if iterable.Is(RangeKind) {
		return t.Reject(OverflowError, "Python int too large to convert to C ssize_t")
	}
	it := t.Iterate(iterable)
	if it.kind == RangeKind || it.kind == StrKind && iterable.IsASCII() {
		n, _ := iterable.Len()
		t.Charge(2 + n/2)
		added := l.Items[len(l.Items):][:n]
		for i := range added {
			if it.kind == RangeKind {
				added[i] = Int(it.at + int64(i)*it.gap)
			} else {
				added[i] = iterable.CharacterAt(i)
			}
		}
		l.Items = l.Items[:len(l.Items)+n]
		return true
	}
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		l.Append(t, item)
	}
	return !t.Failed()
}

// Splice replaces l[lo:hi] with items, which may be l's own only if hi is its length.
func (l *List) Splice(t *Thread, lo, hi int, items []Value) {
	old, dropped := l.Items, hi-lo-len(items)
	size := len(old) - dropped
	switch {
	case dropped == 0:
		t.Charge(2 + len(items)/4)
		copy(old[lo:], items)
	case dropped > 0 && lo < len(old)-hi: // move the shorter side, so that a queue drops its head in constant time
		t.Charge(1 + hi/4)
		l.Items = old[dropped:]
		copy(l.Items, old[:lo])
		copy(l.Items[lo:], items)
		t.release(old[:dropped])
	default:
		t.Charge(2 + (len(old)-hi+len(items))/4)
		l.Reserve(t, -dropped)
		l.Items = l.Items[:size]
		copy(l.Items[lo+len(items):], old[hi:])
		copy(l.Items[lo:], items)
		t.release(old[min(size, len(old)):])
	}
	l.Items = t.compact(l.Items, len(old))
}

// release overwrites slots that a list has given up, so that they keep nothing alive.
func (t *Thread) release(slots []Value) {
	if t.large {
		t.Charge(len(slots) / 4)
		for i := range slots {
			slots[i] = None
		}
	}
}

// Collect returns the items of an iterable, for reading. They may be a list's own.
func (t *Thread) Collect(iterable Value) ([]Value, bool) {
	if items, ok := iterable.Items(); ok {
		return items, true
	}
	var l List
	ok := l.Extend(t, iterable)
	return l.Items, ok
}

// Unpack spreads an iterable over targets. If star is not negative, that target
// takes a list of the items that the others leave.
func (t *Thread) Unpack(iterable Value, targets []Value, star int) bool {
	want := len(targets)
	items, ok := iterable.Items()
	if !ok && iterable.Kind() < StrKind {
		return t.Reject(TypeError, "cannot unpack non-iterable %t object", iterable)
	} else if !ok && star >= 0 {
		items, _ = t.Collect(iterable)
	} else if !ok {
		items = t.Values(want + 1)[:0]
		for it := t.Iterate(iterable); len(items) <= want; {
			item := it.Next(t)
			if !item.OK() {
				break
			}
			items = append(items, item)
		}
	}
	if star >= 0 {
		want--
	}
	switch {
	case t.Failed():
		return false
	case len(items) < want:
		return t.Reject(ValueError, "not enough values to unpack (expected %s, got %s)", Int(want), Int(len(items)))
	case star >= 0:
		end := len(items) - (want - star)
		copy(targets, items[:star])
		targets[star] = t.ListOf(items[star:end]...)
		copy(targets[star+1:], items[end:])
	case len(items) > want:
		return t.Reject(ValueError, "too many values to unpack (expected %s)", Int(want))
	default:
		CopyFew(targets, items)
	}
	return true
}

// sequenceLike returns items as a list or a tuple, as v is.
func (t *Thread) sequenceLike(v Value, items []Value) Value {
	if v.Is(TupleKind) {
		return Tuple(items)
	}
	return t.NewList(items).Value()
}

func (t *Thread) concatItems(a, b Value) Value {
	x, _ := a.Items()
	y, _ := b.Items()
	if a.Is(TupleKind) && len(y) == 0 {
		return a
	} else if a.Is(TupleKind) && len(x) == 0 {
		return b
	}
	t.Charge(4 + (len(x)+len(y))/4)
	out := t.Values(len(x) + len(y))
	CopyFew(out, x)
	CopyFew(out[len(x):], y)
	return t.sequenceLike(a, out)
}

// repeat returns sequence * times.
func (t *Thread) repeat(sequence, times Value) Value {
	count, ok := t.Index(times)
	if !ok {
		return Fail
	}
	if count == 1 && !sequence.Is(ListKind) {
		return sequence
	}
	if items, ok := sequence.Items(); ok {
		size := t.Times(len(items), count)
		t.Charge(4 + size/4)
		return t.sequenceLike(sequence, fill(t.Values(size), items))
	}
	s := sequence.Str()
	size := t.Times(len(s), count)
	t.ChargeBytes(size)
	out := fill(t.Buffer(size)[:size], unsafe.Slice(unsafe.StringData(s), len(s)))
	return text(sequence.Kind(), Seal(out), sequence.StrLen()*max(count, 0))
}

func fill[T any](out, pattern []T) []T {
	for n := copy(out, pattern); n < len(out); {
		n += copy(out[n:], out[:n])
	}
	return out
}

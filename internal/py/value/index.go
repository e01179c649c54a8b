package value

import (
	"math"
	"slices"
	"strings"
)

// A Slice is a slice object. An omitted part is None.
type Slice struct{ Lo, Hi, Step Value }

// Type implements Object.
func (*Slice) Type() *Type { return SliceType }

// NewSlice returns slice(lo, hi, step).
func (t *Thread) NewSlice(lo, hi, step Value) Value {
	s := New[Slice](t)
	*s = Slice{lo, hi, step}
	return t.Wrap(s)
}

// Index returns an int or a bool as a Go int. It raises for anything else.
func (t *Thread) Index(v Value) (int, bool) {
	if v = v.Unbool(); v.IsSmall() {
		return int(v.Small()), true
	}
	if v.Is(BigIntKind) {
		return 0, t.Reject(OverflowError, "cannot fit 'int' into an index-sized integer")
	}
	return 0, t.notAnInteger(v).OK()
}

func (t *Thread) notAnInteger(v Value) Value {
	return t.Raise(TypeError, "'%t' object cannot be interpreted as an integer", v)
}

// Bound reads one end of a slice, or the like argument of a method: None or Fail
// gives omitted, and a huge int is clamped.
func (t *Thread) Bound(v Value, omitted int) (int, bool) {
	switch v.Kind() {
	case IntKind, BoolKind:
		return int(max(v.Unbool().Small(), -math.MaxInt)), true
	case BigIntKind:
		return v.Sign() * math.MaxInt, true
	case NoneKind, FailKind:
		return omitted, true
	}
	return 0, t.Reject(TypeError, "slice indices must be integers or None or have an __index__ method")
}

// Bounds resolves lo:hi:step against a sequence of the given length.
func (t *Thread) Bounds(lo, hi, step Value, length int) (start, stride, count int, ok bool) {
	if step.IsNone() && (lo.IsNone() || lo.IsSmall() && lo.n <= uint64(length)) && (hi.IsNone() || hi.IsSmall() && hi.n <= uint64(length)) {
		if lo.IsSmall() {
			start = int(lo.n)
		}
		if hi.IsSmall() {
			length = int(hi.n)
		}
		return start, 1, max(length-start, 0), true
	}
	if stride, ok = t.Bound(step, 1); !ok || stride == 0 {
		return 0, 0, 0, ok && t.Reject(ValueError, "slice step cannot be zero")
	}
	least, most, first, last := 0, length, 0, math.MaxInt
	if stride < 0 {
		least, most, first, last = -1, length-1, math.MaxInt, -math.MaxInt
	}
	start, ok = t.Bound(lo, first)
	stop, stopOK := t.Bound(hi, last)
	if start < 0 {
		start += length
	}
	if stop < 0 {
		stop += length
	}
	start, stop = min(max(start, least), most), min(max(stop, least), most)
	switch {
	case stride == 1:
		count = max(stop-start, 0)
	case stride > 0 && start < stop:
		count = (stop-start-1)/stride + 1
	case stride < 0 && stop < start:
		count = (start-stop-1)/-stride + 1
	}
	return start, stride, count, ok && stopOK
}

// position resolves an index into v, which has the given length.
func (t *Thread) position(v, key Value, length int) (int, bool) {
	if !key.IsInt() && v.Is(StrKind) {
		return 0, t.Reject(TypeError, "string indices must be integers, not '%t'", key)
	} else if !key.IsInt() {
		return 0, t.Reject(TypeError, "%t indices must be integers or slices, not %t", v, key)
	}
	i, _ := t.Bound(key, 0)
	if i < 0 {
		i += length
	}
	if i < 0 || i >= length {
		if v.Is(StrKind) {
			return 0, t.Reject(IndexError, "string index out of range")
		}
		return 0, t.Reject(IndexError, "%t index out of range", v)
	}
	return i, true
}

// within counts a small int from the end of a sequence if it is negative.
func (v Value) within(length int) uint64 { return v.n + uint64(v.Small()>>63&int64(length)) }

// GetItem returns v[key].
func (t *Thread) GetItem(v, key Value) Value {
	if key.IsSmall() {
		if v.Is(ListKind) {
			if items := v.List().Items; key.within(len(items)) < uint64(len(items)) {
				return items[key.within(len(items))]
			}
		} else if v.Is(StrKind) && v.IsASCII() && key.within(v.StrLen()) < v.n&MaxLen {
			return v.CharacterAt(int(key.within(v.StrLen())))
		} else if v.Is(TupleKind) && key.n < v.n&MaxLen {
			return v.Tuple()[key.n]
		}
	}
	kind := v.Kind()
	if kind == DictKind {
		return t.lookUp(v, key)
	}
	if custom := v.Type().GetItem; custom != nil {
		return custom(t, v, key)
	}
	if s, ok := key.Object().(*Slice); ok {
		return t.GetSlice(v, s.Lo, s.Hi, s.Step)
	}
	switch kind {
	case ListKind, TupleKind:
		items, _ := v.Items()
		if i, ok := t.position(v, key, len(items)); ok {
			return items[i]
		}
	case StrKind, BytesKind:
		if i, ok := t.position(v, key, v.StrLen()); ok && kind == StrKind {
			return t.Substr(v, i, i+1)
		} else if ok {
			return Int(int(v.Str()[i]))
		}
	case RangeKind:
		if key.IsInt() {
			return v.Range().item(t, key.Unbool())
		}
		t.position(v, key, 0)
	default:
		t.Raise(TypeError, "'%t' object is not subscriptable", v)
	}
	return Fail
}

func (t *Thread) lookUp(dict, key Value) Value {
	item := dict.Dict().Get(t, key)
	switch missing := dict.Dict().Class.Missing; {
	case item.OK() || t.Failed():
		return item
	case missing != nil:
		return missing(t, dict, key)
	}
	return t.RaiseWith(KeyError, key)
}

// GetSlice returns v[lo:hi:step].
func (t *Thread) GetSlice(v, lo, hi, step Value) Value {
	switch v.Kind() {
	case StrKind, BytesKind:
		if start, stride, count, ok := t.Bounds(lo, hi, step, v.StrLen()); ok {
			return t.sliceText(v, start, stride, count)
		}
		return Fail
	case ListKind, TupleKind:
		items, _ := v.Items()
		start, stride, count, ok := t.Bounds(lo, hi, step, len(items))
		if !ok {
			return Fail
		}
		if stride == 1 && v.Is(TupleKind) {
			return Tuple(t.compact(items[start:start+count], len(items)))
		}
		t.Charge(4 + count/4)
		out := t.Values(count)
		if stride == 1 {
			CopyFew(out, items[start:start+count])
		} else {
			for i := range out {
				out[i] = items[start+i*stride]
			}
		}
		return t.sequenceLike(v, out)
	case RangeKind:
		return v.Range().slice(t, lo, hi, step)
	case DictKind, ObjectKind:
		if v.Is(DictKind) || v.Type().GetItem != nil {
			return t.GetItem(v, t.NewSlice(lo, hi, step))
		}
	}
	return t.Raise(TypeError, "'%t' object is not subscriptable", v)
}

// SetItem does v[key] = item, or del v[key] if item is Fail.
func (t *Thread) SetItem(v, key, item Value) bool {
	if v.Is(ListKind) {
		l := t.EditList(v)
		if key.IsSmall() && key.n < uint64(len(l.Items)) && item.OK() {
			l.Items[key.n] = item
			return true
		}
		if s, ok := key.Object().(*Slice); ok {
			return l.setSlice(t, s, item)
		}
		i, ok := t.position(v, key, len(l.Items))
		if ok && item.OK() {
			l.Items[i] = item
		} else if ok {
			l.Splice(t, i, i+1, nil)
		} else if key.IsInt() {
			t.Raise(IndexError, "list assignment index out of range")
		}
		return ok
	}
	switch custom := v.Type().SetItem; {
	case custom != nil:
		return custom(t, v, key, item)
	case !v.Is(DictKind) && !item.OK():
		return t.Reject(TypeError, "'%t' object doesn't support item deletion", v)
	case !v.Is(DictKind):
		return t.Reject(TypeError, "'%t' object does not support item assignment", v)
	case item.OK():
		return v.Dict().Put(t, key, item)
	}
	return v.Dict().Delete(t, key).OK() || !t.Failed() && t.RaiseWith(KeyError, key).OK()
}

func (l *List) setSlice(t *Thread, s *Slice, iterable Value) bool {
	var with List
	if _, _, _, ok := t.Bounds(s.Lo, s.Hi, s.Step, 0); !ok || iterable.OK() && !with.Extend(t, iterable) {
		return false
	}
	start, stride, count, _ := t.Bounds(s.Lo, s.Hi, s.Step, len(l.Items))
	switch {
	case stride == 1:
		l.Splice(t, start, start+count, with.Items)
	case !iterable.OK():
		t.Charge(len(l.Items))
		for i := range count {
			l.Items[start+i*stride] = Fail
		}
		l.Items = slices.DeleteFunc(l.Items, func(v Value) bool { return !v.OK() })
	case len(with.Items) != count:
		return t.Reject(ValueError, "attempt to assign sequence of size %s to extended slice of size %s", Int(len(with.Items)), Int(count))
	default:
		for i, item := range with.Items {
			l.Items[start+i*stride] = item
		}
	}
	return true
}

// Len returns len(v).
func (t *Thread) Len(v Value) Value {
	if n, ok := v.Len(); ok {
		return Int(n)
	}
	if v.Is(RangeKind) {
		return t.Raise(OverflowError, "Python int too large to convert to C ssize_t")
	}
	return t.Raise(TypeError, "object of type '%t' has no len()", v)
}

// Contains returns "item in v".
func (t *Thread) Contains(v, item Value) Value {
	if item.IsCharacter() && v.Is(StrKind) && len(v.Str()) <= shortText {
		t.ChargeBytes(len(v.Str()))
		return Bool(strings.IndexByte(v.Str(), item.Character()) >= 0)
	}
	found := false
	switch v.Kind() {
	case ListKind, TupleKind:
		items, _ := v.Items()
		return Bool(t.Find(items, item) >= 0)
	case StrKind, BytesKind:
		return t.containsText(v, item)
	case SetKind, FrozenSetKind:
		found = v.Set().Has(t, item)
	case DictKind:
		found = v.Dict().Get(t, item).OK()
	default:
		if v.Is(RangeKind) && item.IsInt() {
			return Bool(v.Range().Find(t, item).OK())
		}
		if custom := v.Type().Contains; custom != nil {
			return custom(t, v, item)
		}
		it := t.Iterate(v)
		if t.Failed() {
			return t.Raise(TypeError, "argument of type '%t' is not iterable", v)
		}
		for next := it.Next(t); next.OK(); next = it.Next(t) {
			if t.Match(next, item) {
				return True
			}
		}
	}
	if t.Failed() {
		return Fail
	}
	return Bool(found)
}

func (t *Thread) containsText(v, item Value) Value {
	switch {
	case item.Kind() == v.Kind():
		return Bool(t.Search(v.Str(), item.Str()) >= 0)
	case v.Is(StrKind) || !item.IsInt():
		return t.Raise(TypeError, "'in <string>' requires string as left operand, not %t", item)
	}
	if b, _ := t.Bound(item, 0); b >= 0 && b < 256 {
		return Bool(t.Search(v.Str(), Seal(characters[b:b+1])) >= 0)
	}
	return t.Raise(ValueError, "byte must be in range(0, 256)")
}

// Find returns the index of the first of items that matches item, or -1.
func (t *Thread) Find(items []Value, item Value) int {
	isStr := item.Is(StrKind)
	for i, next := range items {
		if next.IsSmall() && item.IsSmall() {
			if next.n != item.n {
				continue
			}
		} else if isStr && (next.n != item.n || !next.Is(StrKind) || !next.startsLike(item)) || !t.match(next, item) {
			continue
		}
		t.Charge(1 + i/2)
		return i
	}
	t.Charge(1 + len(items)/2)
	return -1
}

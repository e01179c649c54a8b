package lib

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineType(value.ListType, "iterable? /", func(t *Thread, a []Value) Value {
		if l := t.NewList(nil); l.Extend(t, emptyOr(a[0])) {
			return l.Value()
		}
		return value.Fail
	})
	defineType(value.TupleType, "iterable? /", func(t *Thread, a []Value) Value { return tupleOf(t, emptyOr(a[0])) })
	count, index := fn("count", "self value /", countItem), fn("index", "self value start? stop? /", indexItem)
	value.TupleType.Methods = table(count, index)
	value.ListType.Methods = table(count, index,
		fn("append", "self object /", func(t *Thread, a []Value) Value {
			t.EditList(a[0]).Append(t, a[1])
			return value.None
		}),
		fn("extend", "self iterable /", func(t *Thread, a []Value) Value { return noneIf(t.EditList(a[0]).Extend(t, a[1])) }),
		fn("insert", "self index object /", insertItem),
		fn("pop", "self index? /", popItem),
		fn("remove", "self value /", removeItem),
		fn("clear", "self /", func(t *Thread, a []Value) Value {
			t.EditList(a[0]).Items = nil
			return value.None
		}),
		fn("copy", "self /", func(t *Thread, a []Value) Value { return t.ListOf(a[0].List().Items...) }),
		fn("reverse", "self /", func(t *Thread, a []Value) Value {
			items := t.EditList(a[0]).Items
			t.Charge(2 + len(items)/2)
			slices.Reverse(items)
			return value.None
		}),
		fn("sort", "self / * key? reverse?", sortList),
	)

	defineType(value.RangeType, "start stop? step? /", func(t *Thread, a []Value) Value {
		if !a[1].OK() {
			return t.NewRange(value.Int(0), a[0], value.Int(1))
		}
		return t.NewRange(a[0], a[1], or(a[2], value.Int(1)))
	})
	value.RangeType.Methods = table(fn("count", "self value /", countInRange), fn("index", "self value /", indexInRange))
	value.RangeType.Fields = fields{
		"start": func(_ *Thread, v Value) Value { return v.Range().Start },
		"stop":  func(_ *Thread, v Value) Value { return v.Range().Stop },
		"step":  func(_ *Thread, v Value) Value { return v.Range().Step },
	}
	defineSlice()
}

func defineSlice() {
	defineType(value.SliceType, "start stop? step? /", func(t *Thread, a []Value) Value {
		if !a[1].OK() {
			return t.NewSlice(value.None, a[0], value.None)
		}
		return t.NewSlice(a[0], a[1], or(a[2], value.None))
	})
	value.SliceType.Hash = (*Thread).Unhashable
	value.SliceType.Fields = fields{
		"start": func(_ *Thread, v Value) Value { return v.Object().(*value.Slice).Lo },
		"stop":  func(_ *Thread, v Value) Value { return v.Object().(*value.Slice).Hi },
		"step":  func(_ *Thread, v Value) Value { return v.Object().(*value.Slice).Step },
	}
	value.SliceType.Methods = table(fn("indices", "self length /", func(t *Thread, a []Value) Value {
		all := t.NewRange(value.Int(0), a[1], value.Int(1))
		if all.OK() && a[1].Sign() < 0 {
			return t.Raise(value.ValueError, "length should not be negative")
		}
		if all.OK() {
			if part := t.GetItem(all, a[0]); part.OK() {
				return t.Tuple(part.Range().Start, part.Range().Stop, part.Range().Step)
			}
		}
		return value.Fail
	}))
	value.SliceType.Operate = comparingAs(func(t *Thread, v Value) Value {
		s := v.Object().(*value.Slice)
		return t.Tuple(s.Lo, s.Hi, s.Step)
	})
}

func tupleOf(t *Thread, iterable Value) Value {
	if iterable.Is(value.TupleKind) {
		return iterable
	}
	items, _ := drain(t, iterable)
	return unlessFailed(t, value.Tuple(items))
}

func countItem(t *Thread, a []Value) Value {
	items, _ := t.Collect(a[0])
	t.Charge(2 + len(items)/2)
	n, wanted := 0, a[1]
	for _, item := range items {
		if item.IsSmall() && wanted.IsSmall() {
			if item.Small() == wanted.Small() {
				n++
			}
		} else if t.Match(item, wanted) {
			n++
		}
	}
	return value.Int(n)
}

func indexItem(t *Thread, a []Value) Value {
	items, _ := t.Collect(a[0])
	lo, hi := 0, len(items)
	if a[2].OK() {
		if a[2].IsNone() || a[3].IsNone() {
			return t.Raise(value.TypeError, "slice indices must be integers or have an __index__ method")
		}
		var ok bool
		if lo, hi, ok = window(t, a[2], a[3], len(items)); !ok {
			return value.Fail
		}
	}
	if i := t.Find(items[min(lo, hi):hi], a[1]); i >= 0 {
		return value.Int(lo + i)
	}
	if a[0].Is(value.TupleKind) {
		return t.Raise(value.ValueError, "tuple.index(x): x not in tuple")
	}
	return t.Raise(value.ValueError, "%r is not in %t", a[1], a[0])
}

// window resolves optional start and end arguments. lo may be past hi and past the length.
func window(t *Thread, start, end Value, length int) (lo, hi int, ok bool) {
	lo, loOK := t.Bound(start, 0)
	hi, hiOK := t.Bound(end, math.MaxInt)
	if lo < 0 {
		lo = max(lo+length, 0)
	}
	if hi < 0 {
		hi = max(hi+length, 0)
	}
	return lo, min(hi, length), loOK && hiOK
}

func insertItem(t *Thread, a []Value) Value {
	l := t.EditList(a[0])
	i, ok := t.Index(a[1])
	if i < 0 {
		i = max(i+len(l.Items), 0)
	}
	i = min(i, len(l.Items))
	if ok {
		l.Splice(t, i, i, a[2:])
	}
	return noneIf(ok)
}

func popItem(t *Thread, a []Value) Value {
	l := t.EditList(a[0])
	i, ok := optionalIndex(t, a[1], -1)
	if i < 0 {
		i += len(l.Items)
	}
	switch {
	case !ok:
		return value.Fail
	case len(l.Items) == 0:
		return t.Raise(value.IndexError, "pop from empty list")
	case i < 0 || i >= len(l.Items):
		return t.Raise(value.IndexError, "pop index out of range")
	}
	item := l.Items[i]
	if i == len(l.Items)-1 {
		l.Items[i], l.Items = value.None, l.Items[:i]
	} else {
		l.Splice(t, i, i+1, nil)
	}
	return item
}

func removeItem(t *Thread, a []Value) Value {
	l := t.EditList(a[0])
	i := t.Find(l.Items, a[1])
	if i < 0 {
		return t.Raise(value.ValueError, "list.remove(x): x not in list")
	}
	l.Splice(t, i, i+1, nil)
	return value.None
}

func countInRange(t *Thread, a []Value) Value { return integer(t, t.Contains(a[0], a[1])) }

func indexInRange(t *Thread, a []Value) Value {
	if !a[1].IsInt() {
		return indexItem(t, []Value{a[0], a[1], value.Fail, value.Fail})
	}
	if i := a[0].Range().Find(t, a[1]); i.OK() {
		return i
	}
	return t.Raise(value.ValueError, "%r is not in range", a[1])
}

package lib

import "github.com/p3synth/p3synth/internal/py/value"

func init() {
	defineModule("heapq", "", func() members {
		taking := func(name string, descending bool) *value.Builtin {
			return fn(name, "n iterable key?", func(t *Thread, a []Value) Value { return firstSorted(t, a[0], a[1], a[2], descending) })
		}
		return membersOf(
			taking("nsmallest", false), taking("nlargest", true),
			fn("merge", "*iterables key? reverse?", merge),
			heapFunction("heappush", "item", func(t *Thread, l *value.List, item Value) Value {
				l.Append(t, item)
				rise(t, l.Items, 0, len(l.Items)-1)
				return value.None
			}),
			heapFunction("heappop", "", func(t *Thread, l *value.List, _ Value) Value {
				last := popItem(t, []Value{l.Value(), value.Fail})
				if len(l.Items) == 0 {
					return last
				}
				return replaceTop(t, l, last)
			}),
			heapFunction("heapreplace", "item", replaceTop),
			heapFunction("heappushpop", "item", func(t *Thread, l *value.List, item Value) Value {
				if len(l.Items) > 0 && below(t, l.Items[0], item) {
					return replaceTop(t, l, item)
				}
				return item
			}),
			heapFunction("heapify", "", func(t *Thread, l *value.List, _ Value) Value {
				for i := len(l.Items)/2 - 1; i >= 0 && !t.Failed(); i-- {
					sink(t, l.Items, i)
				}
				const mostInOrder = 2500 // CPython works through a larger heap in another order
				if t.Failed() && len(l.Items) > mostInOrder {
					t.RefuseCatching("a failed heapify of over 2,500 items")
				}
				return value.None
			}),
		)
	})
	defineModule("bisect", "", func() members {
		return membersOf(
			bisector("bisect_left", false, false), bisector("bisect_right", true, false), bisector("bisect", true, false),
			bisector("insort_left", false, true), bisector("insort_right", true, true), bisector("insort", true, true),
		)
	})
}

func heapFunction(name, param string, body func(t *Thread, heap *value.List, item Value) Value) *value.Builtin {
	return fn(name, "heap "+param+" /", func(t *Thread, a []Value) Value {
		if !a[0].Is(value.ListKind) {
			return t.Raise(value.TypeError, "heap argument must be a list")
		}
		return unlessFailed(t, body(t, t.EditList(a[0]), a[len(a)-1]))
	})
}

func replaceTop(t *Thread, l *value.List, item Value) Value {
	if len(l.Items) == 0 {
		return t.Raise(value.IndexError, "index out of range")
	}
	top := l.Items[0]
	l.Items[0] = item
	sink(t, l.Items, 0)
	return top
}

// rise moves heap[i] towards heap[top] until its parent is no greater.
func rise(t *Thread, heap []Value, top, i int) {
	for ; i > top && below(t, heap[i], heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

// sink takes heap[top] down to a leaf and lets it rise again, which leaves ties where CPython does.
func sink(t *Thread, heap []Value, top int) {
	i := top
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && !below(t, heap[child], heap[child+1]) {
			child++
		}
		if t.Failed() {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	rise(t, heap, top, i)
}

func merge(t *Thread, a []Value) Value {
	key, descending := a[1], or(a[2], value.False).Truth()
	heads, stale := value.Make[keyed](t, len(a[0].Tuple())), -1
	return stream{class: value.GeneratorType, step: func(t *Thread, s *stream) Value {
		first := -1
		for i := range heads {
			t.Charge(1)
			if stale < 0 || stale == i {
				if heads[i] = (keyed{item: s.sources[i].Next(t)}); heads[i].item.OK() {
					heads[i].key = keyOf(t, key, heads[i].item)
				}
			}
			if t.Failed() {
				return s.end()
			}
			if x := heads[i].key; x.OK() && (first < 0 || descending && below(t, heads[first].key, x) || !descending && below(t, x, heads[first].key)) {
				first = i
			}
		}
		stale = first
		if first < 0 || t.Failed() {
			return s.end()
		}
		return heads[first].item
	}}.start(t, a[0].Tuple()...)
}

func bisector(name string, right, inserts bool) *value.Builtin {
	return fn(name, "a x lo? hi? * key?", func(t *Thread, a []Value) Value {
		sequence, x, hi := a[0], a[1], -1
		lo, ok := naturalIndex(t, a[2], 0)
		if ok && given(a[3]) {
			hi, ok = t.Index(a[3])
		}
		if ok && hi == -1 {
			hi, ok = lengthOf(t, sequence)
		}
		if ok && inserts {
			x = keyOf(t, a[4], x)
		}
		at := value.Int(bisect(t, sequence, x, a[4], lo, hi, right))
		if !inserts || t.Failed() {
			return unlessFailed(t, at)
		}
		if insert := t.Attr(sequence, "insert"); insert.OK() {
			return t.Apply(insert, at, a[1])
		}
		return value.Fail
	})
}

// bisect returns where x belongs in sequence[lo:hi], on the right or the left of its equals.
func bisect(t *Thread, sequence, x, key Value, lo, hi int, right bool) int {
	for lo < hi && !t.Failed() {
		mid := lo + (hi-lo)/2
		item := t.GetItem(sequence, value.Int(mid))
		if item.OK() {
			item = keyOf(t, key, item)
		}
		if right && below(t, x, item) || !right && !below(t, item, x) {
			hi = mid
		} else {
			lo = mid + 1
		}
	}
	return lo
}

package lib

import (
	"math/bits"
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A keyed is an item with what it is sorted by.
type keyed struct{ key, item Value }

var (
	keyedPool = value.NewPool[keyed]()
	intPool   = value.NewPool[int64]()
)

func init() {
	define(fn("sorted", "iterable / * key? reverse?", func(t *Thread, a []Value) Value {
		if items, ok := drain(t, a[0]); ok && sortItems(t, items, a[1], a[2]) {
			return t.NewList(items).Value()
		}
		return value.Fail
	}))
}

func sortList(t *Thread, a []Value) Value {
	l := t.EditList(a[0])
	items := l.Items
	l.Items = nil // as a key function sees it
	ok := sortItems(t, items, a[1], a[2])
	if !ok && len(items) >= shortestMerged {
		t.RefuseCatching("a failed sort of 64 or more items")
	}
	changed := cap(l.Items) > 0
	l.Items = items
	if ok && changed {
		return t.Raise(value.ValueError, "list modified during sort")
	}
	return noneIf(ok)
}

// sortItems sorts in place, given the optional arguments of sorted.
func sortItems(t *Thread, items []Value, key, reverse Value) bool {
	descending, ok := optionalIndex(t, reverse, 0)
	if !ok {
		return false
	}
	t.Charge(4 + len(items))
	if !given(key) && !slices.ContainsFunc(items, func(v Value) bool { return !v.IsSmall() }) {
		sortInts(t, items)
		if descending != 0 {
			slices.Reverse(items)
		}
		return true
	}
	t.Enter() // CPython counts the call of sort
	defer t.Leave()
	rows := keyedPool.Take(t, len(items))
	for i, item := range items {
		if rows[i] = (keyed{keyOf(t, key, item), item}); !rows[i].key.OK() {
			return false
		}
	}
	if descending != 0 {
		slices.Reverse(rows)
	}
	sortRows(t, rows)
	if descending != 0 {
		slices.Reverse(rows)
	}
	for i, row := range rows {
		items[i] = row.item
	}
	return !t.Failed()
}

func sortInts(t *Thread, items []Value) {
	numbers := intPool.Take(t, len(items))
	descents := 0
	for i, item := range items {
		if numbers[i] = item.Small(); i > 0 && numbers[i] < numbers[i-1] {
			descents++
		}
	}
	if descents == 0 {
		return
	}
	t.Charge(len(items) * min(bits.Len(uint(len(items))), 2*descents, 2*(len(items)-descents)))
	slices.Sort(numbers)
	for i, n := range numbers {
		items[i] = value.Int(n)
	}
}

// below returns a < b, or false once a comparison has raised.
func below(t *Thread, a, b Value) bool {
	t.Charge(3)
	switch {
	case a.IsSmall() && b.IsSmall():
		return a.Small() < b.Small()
	case a.IsFloat() && b.IsFloat():
		return a.Float() < b.Float()
	case a.Is(value.StrKind) && b.Is(value.StrKind):
		x, y := a.Str(), b.Str()
		if x != "" && y != "" && x[0] != y[0] {
			return x[0] < y[0]
		}
		return t.CompareText(x, y) < 0
	case a.Is(value.TupleKind) && b.Is(value.TupleKind) && a.Truth() && b.Truth():
		if x, y := a.Tuple()[0], b.Tuple()[0]; x.IsSmall() && y.IsSmall() && x.Small() != y.Small() {
			return x.Small() < y.Small()
		}
	}
	t.Charge(10)
	return !t.Failed() && t.Less(a, b).IsTrue()
}

// shortestMerged is the length from which CPython merges runs. Below it
// insertRows makes CPython's very comparisons, so any order gives its result.
const shortestMerged = 64

func sortRows(t *Thread, rows []keyed) {
	if len(rows) < shortestMerged {
		insertRows(t, rows)
		return
	}
	run := 1
	for run < len(rows) && !below(t, rows[run].key, rows[run-1].key) {
		run++
	}
	if run == len(rows) {
		return
	}
	mergeRows(t, rows, keyedPool.Take(t, len(rows)/2))
	if !slices.ContainsFunc(rows, func(row keyed) bool { return !row.key.IsSmall() && !isText(row.key) }) {
		return
	}
	for i := 1; i < len(rows) && !t.Failed(); i++ {
		if a, b := rows[i-1].key, rows[i].key; !below(t, a, b) && !t.Failed() && !t.Equal(a, b) && !t.Failed() {
			t.Refuse("sorting 64 or more items that have no total order")
		}
	}
}

// insertRows finds the first run, and adds the rest to it by binary insertion.
// A comparison that raises leaves the rows as they are then.
func insertRows(t *Thread, rows []keyed) {
	if len(rows) < 2 {
		return
	}
	run, falling := 2, below(t, rows[1].key, rows[0].key)
	for run < len(rows) && below(t, rows[run].key, rows[run-1].key) == falling && !t.Failed() {
		run++
	}
	if falling && !t.Failed() {
		slices.Reverse(rows[:run])
	}
	for ; run < len(rows) && !t.Failed(); run++ {
		row, lo, hi := rows[run], 0, run
		for lo < hi {
			if mid := (lo + hi) / 2; below(t, row.key, rows[mid].key) {
				hi = mid
			} else {
				lo = mid + 1
			}
		}
		if t.Failed() {
			return
		}
		copy(rows[lo+1:run+1], rows[lo:run])
		rows[lo] = row
	}
}

func mergeRows(t *Thread, rows, spare []keyed) {
	const shortRun = 12
	if len(rows) <= shortRun {
		insertRows(t, rows)
		return
	}
	half := len(rows) / 2
	mergeRows(t, rows[:half], spare)
	mergeRows(t, rows[half:], spare)
	if t.Failed() || !below(t, rows[half].key, rows[half-1].key) {
		return
	}
	left, right, to := spare[:copy(spare, rows[:half])], half, 0
	for ; len(left) > 0 && right < len(rows); to++ {
		if below(t, rows[right].key, left[0].key) {
			rows[to] = rows[right]
			right++
		} else {
			rows[to], left = left[0], left[1:]
		}
	}
	copy(rows[to:], left)
}

package lib

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	define(
		fn("all", "iterable /", func(t *Thread, a []Value) Value { return seek(t, a[0], false) }),
		fn("any", "iterable /", func(t *Thread, a []Value) Value { return seek(t, a[0], true) }),
		fn("sum", "iterable / start?", sum),
		extremum("min", syntax.Less),
		extremum("max", syntax.Greater),
	)
}

// seek returns wanted if an item has that truth, and otherwise its opposite.
func seek(t *Thread, iterable Value, wanted bool) Value {
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		if item.Truth() == wanted {
			return value.Bool(wanted)
		}
	}
	return unlessFailed(t, value.Bool(!wanted))
}

func sum(t *Thread, a []Value) Value {
	total := or(a[1], value.Int(0))
	if total.Is(value.StrKind) || total.Is(value.BytesKind) {
		return t.Raise(value.TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	}
	if items, ok := a[0].Items(); ok && total.IsSmall() {
		t.Charge(2 + len(items))
		small := total.Small()
		for len(items) > 0 && items[0].IsSmall() {
			next, fits := value.AddSmall(small, items[0].Small())
			if !fits {
				break
			}
			small, items = next, items[1:]
		}
		for total = value.Int(small); len(items) > 0 && total.OK(); items = items[1:] {
			t.Charge(2)
			total = t.Add(total, items[0])
		}
		return total
	}
	it, owned := t.Iterate(a[0]), false
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		if owned && item.Is(value.ListKind) { // so that flattening is linear
			total.List().Extend(t, item)
			continue
		}
		if total = t.Add(total, item); !total.OK() {
			break
		}
		owned = total.Is(value.ListKind)
	}
	return unlessFailed(t, total)
}

// extremum declares min or max, whose result is the first item that no later one beats.
func extremum(name string, beats syntax.Op) *value.Builtin {
	choose := func(t *Thread, args []Value, key, fallback Value) Value {
		switch {
		case len(args) == 1:
			return best(t, beats, args[0], key, fallback)
		case len(args) == 0 || fallback.OK():
			return t.Raise(value.TypeError, "%s expected an iterable, or several arguments and no default", value.ASCII(name))
		case given(key):
			return best(t, beats, value.Tuple(args), key, fallback)
		}
		return bestItem(t, beats, args)
	}
	b := fn(name, "*args key? default?", func(t *Thread, a []Value) Value { return choose(t, a[0].Tuple(), a[1], a[2]) })
	b.Direct = func(t *Thread, args []Value) Value {
		t.Enter()
		result := choose(t, args, value.Fail, value.Fail)
		t.Leave()
		return result
	}
	return b
}

func bestItem(t *Thread, beats syntax.Op, items []Value) Value {
	t.Charge(1 + len(items))
	winner := items[0]
	for _, item := range items[1:] {
		if item.IsSmall() && winner.IsSmall() {
			if (item.Small() < winner.Small()) == (beats == syntax.Less) {
				winner = item
			}
			continue
		}
		t.Charge(4)
		if better := t.Compare(beats, item, winner); better.IsTrue() {
			winner = item
		} else if !better.OK() {
			return better
		}
	}
	return winner
}

func best(t *Thread, beats syntax.Op, iterable, key, fallback Value) Value {
	if items, _ := iterable.Items(); len(items) > 0 && !given(key) {
		return bestItem(t, beats, items)
	}
	var winner, top Value
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		score, better := keyOf(t, key, item), value.True
		switch {
		case !score.OK():
			return score
		case score.IsSmall() && top.IsSmall():
			better = value.Bool(score.Small() != top.Small() && (score.Small() < top.Small()) == (beats == syntax.Less))
		case top.OK():
			t.Charge(4)
			better = t.Compare(beats, score, top)
		}
		if better.IsTrue() {
			winner, top = item, score
		} else if !better.OK() {
			return better
		}
	}
	if winner = or(winner, fallback); t.Failed() || winner.OK() {
		return unlessFailed(t, winner)
	}
	if beats == syntax.Less {
		return t.Raise(value.ValueError, "min() arg is an empty sequence")
	}
	return t.Raise(value.ValueError, "max() arg is an empty sequence")
}

// keyOf applies an optional key function.
func keyOf(t *Thread, key, item Value) Value {
	if given(key) {
		return t.Apply(key, item)
	}
	return item
}

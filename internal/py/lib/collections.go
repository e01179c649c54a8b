package lib

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

var (
	counterType     = dictSubclass("Counter")
	defaultDictType = dictSubclass("defaultdict")
	orderedDictType = dictSubclass("OrderedDict")
)

func dictSubclass(name string) *value.Type {
	return &value.Type{Name: name, Module: "collections.", Base: value.DictType, Complete: true}
}

func init() {
	defineModule("collections", "ChainMap UserDict UserList UserString namedtuple", func() members {
		return members{}.withTypes(counterType, defaultDictType, orderedDictType, dequeType)
	})
	counterType.ReprLevels, orderedDictType.ReprLevels = 2, 1
	defineCounter()
	defineDefaultDict()
	defineOrderedDict()
}

func defineDefaultDict() {
	class := defaultDictType
	class.New = fn(class.Name, "factory? iterable? / **keywords", func(t *Thread, a []Value) Value {
		d := newDictOf(t, class)
		if d.Extra = or(a[0], value.None); !d.Extra.IsNone() && !isCallable(d.Extra) {
			return t.Raise(value.TypeError, "first argument must be callable or None")
		}
		return filled(t, d, a[1], a[2])
	})
	class.Statics = table(fromKeys(class))
	class.Fields = fields{"default_factory": func(_ *Thread, v Value) Value { return v.Dict().Extra }}
	class.Missing = func(t *Thread, v, key Value) Value {
		if v.Dict().Extra.IsNone() {
			return t.RaiseWith(value.KeyError, key)
		}
		t.Enter()
		item := t.Apply(v.Dict().Extra)
		t.Leave()
		if item.OK() {
			v.Dict().Put(t, key, item)
		}
		return item
	}
	class.Repr = func(t *Thread, out []byte, v Value) []byte {
		out = t.AppendRepr(t.Write(out, "defaultdict("), v.Dict().Extra)
		return t.Write(t.AppendDict(t.Write(out, ", "), v.Dict()), ")")
	}
}

func defineOrderedDict() {
	class := orderedDictType
	class.New = fn(class.Name, "iterable? / **keywords", func(t *Thread, a []Value) Value {
		return filled(t, newDictOf(t, class), a[0], a[1])
	})
	class.Statics = table(fromKeys(class))
	class.Methods = table(
		fn("popitem", "self / last?", func(t *Thread, a []Value) Value { return popEnd(t, a[0].Dict(), or(a[1], value.True).Truth()) }),
		fn("move_to_end", "self / key last?", moveToEnd),
	)
	class.Repr = func(t *Thread, out []byte, v Value) []byte {
		if !v.Truth() {
			return t.Write(out, "OrderedDict()")
		}
		return t.AppendItems(out, "OrderedDict([", viewOf(t, v.Dict(), itemsType), "])")
	}
	class.Operate = func(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
		if op != syntax.Eq || a.Type() != b.Type() {
			return value.Fail, false
		}
		return value.Bool(t.Equal(value.Tuple(pairsOf(t, a)), value.Tuple(pairsOf(t, b)))), true
	}
}

// pairsOf returns list(dict.items()).
func pairsOf(t *Thread, dict Value) []Value {
	pairs, _ := drain(t, viewOf(t, dict.Dict(), itemsType))
	return pairs
}

func moveToEnd(t *Thread, a []Value) Value {
	d := a[0].Dict()
	key := d.Key(t, a[1])
	if !key.OK() {
		return popKey(t, []Value{a[0], a[1], value.Fail})
	}
	item := d.Delete(t, key)
	if or(a[2], value.True).Truth() {
		return noneIf(d.Put(t, key, item))
	}
	d.PutFirst(t, key, item)
	return value.None
}

func defineCounter() {
	class := counterType
	counting := func(name string, op syntax.Op) *value.Builtin {
		return fn(name, "self iterable? / **keywords", func(t *Thread, a []Value) Value {
			return noneIf(tally(t, a[0].Dict(), op, a[1]) && tally(t, a[0].Dict(), op, a[2]))
		})
	}
	class.New = fn(class.Name, "iterable? / **keywords", func(t *Thread, a []Value) Value {
		if d := newDictOf(t, class); tally(t, d, syntax.Add, a[0]) && tally(t, d, syntax.Add, a[1]) {
			return d.Value()
		}
		return value.Fail
	})
	class.Statics = table(fn("fromkeys", "iterable v?", func(t *Thread, _ []Value) Value {
		return t.Raise(value.NotImplementedError, "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")
	}))
	class.Methods = table(
		counting("update", syntax.Add), counting("subtract", syntax.Sub),
		fn("most_common", "self / n?", func(t *Thread, a []Value) Value { return mostCommon(t, a[0], a[1]) }),
		fn("elements", "self /", elements),
		fn("total", "self /", func(t *Thread, a []Value) Value {
			return sum(t, []Value{viewOf(t, a[0].Dict(), valuesType), value.Fail})
		}),
	)
	class.Missing = func(*Thread, Value, Value) Value { return value.Int(0) }
	class.SetItem = func(t *Thread, v, key, item Value) bool {
		if item.OK() {
			return v.Dict().Put(t, key, item)
		}
		v.Dict().Delete(t, key)
		return !t.Failed()
	}
	class.Operate, class.Repr = operateCounters, reprCounter
}

// tally adds or subtracts the counts of an optional dict, or the items of another iterable.
func tally(t *Thread, d *value.Dict, op syntax.Op, source Value) bool {
	if !given(source) {
		return true
	}
	if source.Is(value.DictKind) && d.Len() == 0 && op == syntax.Add {
		return d.Update(t, source)
	}
	it := t.Iterate(source)
	for key := it.Next(t); key.OK(); key = it.Next(t) {
		count, change := or(d.Get(t, key), value.Int(0)), value.Int(1)
		if source.Is(value.DictKind) {
			change = source.Dict().Get(t, key)
		}
		if op == syntax.Add {
			count = t.Add(count, change)
		} else {
			count = t.Sub(count, change)
		}
		if t.Failed() || !d.Put(t, key, count) {
			break
		}
	}
	return !t.Failed()
}

var secondItem = value.Wrap(fn("second", "pair", func(_ *Thread, a []Value) Value { return a[0].Tuple()[1] }))

func mostCommon(t *Thread, counter, n Value) Value {
	pairs := pairsOf(t, counter)
	if !given(n) {
		n = value.Int(len(pairs))
	}
	return firstSorted(t, n, value.Tuple(pairs), secondItem, true)
}

// firstSorted returns sorted(iterable, key=key, reverse=descending)[:n].
func firstSorted(t *Thread, n, iterable, key Value, descending bool) Value {
	if n.IsFloat() {
		return t.Refuse("a float as the number of items to take")
	}
	if !integer(t, n).OK() {
		return value.Fail
	}
	count, _ := t.Bound(n, 0)
	_, lazy := iterable.Object().(value.Iterator)
	if lazy && count <= 0 {
		return t.ListOf()
	}
	if count == 1 { // CPython too makes this one pass
		return firstOnly(t, iterable, key, descending)
	}
	items, ok := drain(t, iterable)
	if !ok || count > 0 && !sortItems(t, items, key, value.Bool(descending)) {
		if ok && lazy { // CPython would have stopped part of the way through it
			t.RefuseCatching("failing to take the smallest or largest items of an iterator")
		}
		return value.Fail
	}
	return t.ListOf(items[:min(max(count, 0), len(items))]...)
}

func firstOnly(t *Thread, iterable, key Value, descending bool) Value {
	beats := syntax.Less
	if descending {
		beats = syntax.Greater
	}
	nothing := secondItem // no program can name it
	first := best(t, beats, iterable, key, nothing)
	if first.Same(nothing) {
		return t.ListOf()
	}
	return unlessFailed(t, t.ListOf(first))
}

func elements(t *Thread, a []Value) Value {
	entries, key, left := a[0].Dict().Iterate(), value.Fail, 0
	return generate(t, value.IteratorType, func(t *Thread) Value {
		for left <= 0 {
			var count Value
			if key, count = entries.Next(t); !key.OK() {
				return key
			}
			left, _ = t.Index(count)
			if t.Failed() {
				return value.Fail
			}
		}
		left--
		return key
	})
}

func reprCounter(t *Thread, out []byte, v Value) []byte {
	if !v.Truth() {
		return t.Write(out, "Counter()")
	}
	shown := v.Dict()
	if pairs := mostCommon(t, v, value.Fail); pairs.OK() {
		shown = filled(t, t.NewDict(), pairs).Dict()
	} else {
		t.Clear()
	}
	return t.Write(t.AppendDict(t.Write(out, "Counter("), shown), ")")
}

func operateCounters(t *Thread, op syntax.Op, a, b Value, inPlace bool) (Value, bool) {
	switch {
	case op == syntax.Plus:
		return combineCounts(t, syntax.BitOr, a.Dict(), t.NewDict()), true
	case op == syntax.Neg:
		return combineCounts(t, syntax.Sub, t.NewDict(), a.Dict()), true
	case a.Type() != counterType || b.Type() != counterType && !inPlace:
		return value.Fail, false
	case op >= syntax.Eq && op <= syntax.GreaterEq:
		return compareCounts(t, op, a.Dict(), b.Dict()), true
	case !slices.Contains([]syntax.Op{syntax.Add, syntax.Sub, syntax.BitOr, syntax.BitAnd}, op):
		return value.Fail, false
	case !b.Is(value.DictKind) || op == syntax.BitAnd && b.Type() != counterType:
		t.Refuse(op.String() + "= between a Counter and a " + b.Type().Name)
	}
	result := combineCounts(t, op, a.Dict(), b.Dict())
	if inPlace && !result.OK() {
		t.RefuseCatching("a failed " + op.String() + "= on a Counter")
	} else if inPlace {
		a.Dict().Clear()
		result = filled(t, a.Dict(), result)
	}
	return result, true
}

// eachCount calls visit with each key of either counter, and its two counts, until visit returns false.
func eachCount(t *Thread, a, b *value.Dict, visit func(key, x, y Value) bool) bool {
	for key, x := range a.All() {
		if !visit(key, x, or(b.Get(t, key), value.Int(0))) {
			return false
		}
	}
	for key, y := range b.All() {
		if !a.Get(t, key).OK() && !visit(key, value.Int(0), y) {
			return false
		}
	}
	return true
}

func combineCounts(t *Thread, op syntax.Op, a, b *value.Dict) Value {
	out := newDictOf(t, counterType)
	eachCount(t, a, b, func(key, x, y Value) bool {
		switch {
		case op <= syntax.Sub:
			x = t.Binary(op, x, y)
		case t.Less(x, y).IsTrue() == (op == syntax.BitOr):
			x = y
		}
		if !t.Failed() && t.Less(value.Int(0), x).IsTrue() {
			out.Put(t, key, x)
		}
		return !t.Failed()
	})
	return unlessFailed(t, out.Value())
}

func compareCounts(t *Thread, op syntax.Op, a, b *value.Dict) Value {
	each := op
	if op == syntax.Less || op == syntax.Greater {
		each++ // "or equal"
	}
	equal := true
	holds := eachCount(t, a, b, func(_, x, y Value) bool {
		equal = equal && t.Equal(x, y)
		return t.Compare(each, x, y).IsTrue()
	})
	return unlessFailed(t, value.Bool(holds && (each == op || !equal)))
}

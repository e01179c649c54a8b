package lib

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineType(value.DictType, "iterable? / **keywords", func(t *Thread, a []Value) Value {
		return filled(t, t.NewDict(), a[0], a[1])
	})
	value.DictType.Operate = operateDicts
	value.DictType.Statics = table(fromKeys(value.DictType))
	value.DictType.Methods = table(
		viewMethod("keys", keysType), viewMethod("values", valuesType), viewMethod("items", itemsType),
		fn("get", "self key default? /", func(t *Thread, a []Value) Value {
			return unlessFailed(t, or(a[0].Dict().Get(t, a[1]), or(a[2], value.None)))
		}),
		fn("setdefault", "self key default? /", setDefault),
		fn("pop", "self key default? /", popKey),
		fn("popitem", "self /", func(t *Thread, a []Value) Value { return popEnd(t, a[0].Dict(), true) }),
		fn("update", "self other? / **keywords", func(t *Thread, a []Value) Value {
			return noneIf(filled(t, a[0].Dict(), a[1], a[2]).OK())
		}),
		fn("copy", "self /", func(t *Thread, a []Value) Value { return t.CopyDict(a[0].Dict()).Value() }),
		fn("clear", "self /", func(_ *Thread, a []Value) Value {
			a[0].Dict().Clear()
			return value.None
		}),
	)
	for _, class := range []*value.Type{keysType, valuesType, itemsType} {
		class.Len = func(v Value) int { return v.Object().(*view).dict.Len() }
		class.Iterate = iterateView
		class.Repr = func(t *Thread, out []byte, v Value) []byte { return reprView(t, out, v) }
		class.Fields = fields{"mapping": func(t *Thread, _ Value) Value { return t.Refuse("the mapping of a dict view") }}
		if class != valuesType {
			class.Hash, class.Contains, class.Operate = (*Thread).Unhashable, viewContains, operateViews
			class.Methods = table(fn("isdisjoint", "self other /", isDisjoint))
		}
	}
}

func newDictOf(t *Thread, class *value.Type) *value.Dict {
	d := t.NewDict()
	d.Class = class
	if class == defaultDictType {
		d.Extra = value.None
	}
	return d
}

// filled updates d from each optional source in turn, and returns it.
func filled(t *Thread, d *value.Dict, sources ...Value) Value {
	for _, source := range sources {
		if source.OK() && !d.Update(t, source) {
			return value.Fail
		}
	}
	return d.Value()
}

func fromKeys(class *value.Type) *value.Builtin {
	return fn("fromkeys", "iterable value? /", func(t *Thread, a []Value) Value {
		d, it := newDictOf(t, class), t.Iterate(a[0])
		for key := it.Next(t); key.OK() && d.Put(t, key, or(a[1], value.None)); key = it.Next(t) {
		}
		return unlessFailed(t, d.Value())
	})
}

func setDefault(t *Thread, a []Value) Value {
	item := a[0].Dict().Get(t, a[1])
	if !item.OK() && !t.Failed() {
		item = or(a[2], value.None)
		a[0].Dict().Put(t, a[1], item)
	}
	return item
}

func popKey(t *Thread, a []Value) Value {
	item := a[2]
	if d := a[0].Dict(); d.Len() > 0 { // an empty dict does not even hash the key
		item = or(d.Delete(t, a[1]), item)
	}
	if !item.OK() && !t.Failed() {
		return t.RaiseWith(value.KeyError, a[1])
	}
	return unlessFailed(t, item)
}

func popEnd(t *Thread, d *value.Dict, last bool) Value {
	key := d.End(last)
	if !key.OK() {
		return t.Raise(value.KeyError, "popitem(): dictionary is empty")
	}
	return t.Tuple(key, d.Delete(t, key))
}

func operateDicts(t *Thread, op syntax.Op, a, b Value, inPlace bool) (Value, bool) {
	switch {
	case op != syntax.BitOr || !a.Is(value.DictKind):
		return value.Fail, false
	case inPlace:
		return filled(t, a.Dict(), b), true
	case !b.Is(value.DictKind):
		return value.Fail, false
	}
	out := t.CopyDict(a.Dict())
	if out.Class == counterType {
		out.Class = value.DictType
	}
	if from := b.Dict(); out.Class == value.DictType && from.Class != counterType { // a subclass on the right goes first
		out.Class, out.Extra = from.Class, from.Extra
	}
	return filled(t, out, b), true
}

// A view is what keys, values or items returns.
type view struct {
	dict  *value.Dict
	class *value.Type
}

type viewIterator struct {
	value.DictIter
	class *value.Type
}

var (
	keysType      = &value.Type{Name: "dict_keys", Complete: true}
	valuesType    = &value.Type{Name: "dict_values", Complete: true}
	itemsType     = &value.Type{Name: "dict_items", Complete: true}
	views         = value.NewPool[view]()
	viewIterators = value.NewPool[viewIterator]()
)

func (v *view) Type() *value.Type { return v.class }

func viewOf(t *Thread, d *value.Dict, class *value.Type) Value {
	v := views.New(t)
	*v = view{d, class}
	return t.Wrap(v)
}

func viewMethod(name string, class *value.Type) *value.Builtin {
	return fn(name, "self /", func(t *Thread, a []Value) Value { return viewOf(t, a[0].Dict(), class) })
}

func iterateView(t *Thread, v Value) value.Iterator {
	of, it := v.Object().(*view), viewIterators.New(t)
	*it = viewIterator{of.dict.Iterate(), of.class}
	return it
}

func (*viewIterator) Type() *value.Type { return value.IteratorType }

func (it *viewIterator) Next(t *Thread) Value {
	key, item := it.DictIter.Next(t)
	switch {
	case it.class == keysType || !key.OK():
		return key
	case it.class == valuesType:
		return item
	}
	return t.Tuple(key, item)
}

func (v *view) reversed(t *Thread) Value {
	it := viewIterators.New(t)
	*it = viewIterator{v.dict.Backwards(), v.class}
	return t.Wrap(it)
}

func reprView(t *Thread, out []byte, v Value) []byte {
	if v.Object().(*view).dict.Class == orderedDictType {
		out = t.Write(out, "o")
	}
	return t.AppendItems(t.Write(out, v.Type().Name), "([", v, "])")
}

func viewContains(t *Thread, v, item Value) Value {
	of := v.Object().(*view)
	if of.class == keysType {
		return t.Contains(of.dict.Value(), item)
	}
	if !item.Is(value.TupleKind) || len(item.Tuple()) != 2 {
		return value.False
	}
	found := of.dict.Get(t, item.Tuple()[0])
	return unlessFailed(t, value.Bool(found.OK() && t.Match(found, item.Tuple()[1])))
}

func isSetLike(v Value) bool {
	return v.IsSet() || slices.Contains([]*value.Type{keysType, itemsType}, v.Type())
}

func operateViews(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
	if op >= syntax.Eq && op <= syntax.GreaterEq {
		if !isSetLike(a) || !isSetLike(b) {
			return value.Fail, false
		}
		return compareSetLike(t, op, a, b), true
	}
	if op == syntax.BitAnd {
		return intersectView(t, a, b), true
	}
	change := map[syntax.Op]func(*value.Set, *Thread, Value) bool{
		syntax.BitOr: (*value.Set).Update, syntax.Sub: (*value.Set).Subtract, syntax.BitXor: (*value.Set).Toggle,
	}[op]
	if change == nil {
		return value.Fail, false
	}
	if op == syntax.BitXor && a.Type() == itemsType && b.Type() == itemsType {
		return differingItems(t, a, b), true
	}
	if v, ok := a.Object().(*view); ok && v.class == keysType && v.dict.Class == value.DictType {
		a = v.dict.Value()
	}
	if s := t.SetOf(a); s != nil && change(s, t, b) {
		return s.Value(), true
	}
	return value.Fail, true
}

// differingItems is "a ^ b" for two views of items, of which the shared ones need not be hashable.
func differingItems(t *Thread, a, b Value) Value {
	out := t.NewSet()
	if gather(t, out, b, a, false) {
		gather(t, out, a, b, false)
	}
	return unlessFailed(t, out.Value())
}

// gather adds to out the items of an iterable whose membership of among is as wanted.
func gather(t *Thread, out *value.Set, iterable, among Value, wanted bool) bool {
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		if found := t.Contains(among, item); !found.OK() || found.IsTrue() == wanted && !out.Add(t, item) {
			break
		}
	}
	return !t.Failed()
}

func intersectView(t *Thread, a, b Value) Value {
	if a.IsSet() || !isSetLike(a) {
		a, b = b, a
	}
	m, _ := a.Len()
	n, _ := b.Len()
	if b.Is(value.SetKind) && m <= n {
		return b.Set().Intersection(t, a).Value()
	}
	if isSetLike(b) && !b.IsSet() && n > m {
		a, b = b, a
	}
	out := t.NewSet()
	gather(t, out, b, a, true)
	return unlessFailed(t, out.Value())
}

func compareSetLike(t *Thread, op syntax.Op, a, b Value) Value {
	if op >= syntax.Greater {
		a, b = b, a
	}
	m, _ := a.Len()
	n, _ := b.Len()
	if m > n || m < n && op == syntax.Eq || m == n && (op == syntax.Less || op == syntax.Greater) {
		return value.False
	}
	result := allHave(t, a, b, true)
	if !result.OK() && op == syntax.Eq {
		t.Refuse("comparing a dict's unhashable items with a set")
	}
	return result
}

// allHave reports whether each item's membership of among is as wanted.
func allHave(t *Thread, iterable, among Value, wanted bool) Value {
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		t.Charge(4)
		if among.IsSet() && item.Is(value.SetKind) {
			t.Unhashable(item)
			break
		}
		if found := t.Contains(among, item); !found.Same(value.Bool(wanted)) {
			return unlessFailed(t, value.False)
		}
	}
	return unlessFailed(t, value.True)
}

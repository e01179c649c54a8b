package lib

import "github.com/p3synth/p3synth/internal/py/value"

func init() {
	defineModule("copy", "Error", func() members {
		return membersOf(
			fn("copy", "x", func(t *Thread, a []Value) Value { return shallowCopy(t, a[0]) }),
			fn("deepcopy", "x memo?", func(t *Thread, a []Value) Value {
				if given(a[1]) {
					return t.Refuse("deepcopy with a memo")
				}
				return deepCopy(t, a[0], t.NewDict())
			}),
		)
	})
}

func shallowCopy(t *Thread, v Value) Value {
	if copier := v.Type().Method("copy"); copier != nil {
		return copier.Fn(t, []Value{v})
	}
	made, _ := v.Object().(*closure) // such as a partial, which holds arguments
	if v.Is(value.ObjectKind) && !isCallable(v) || made != nil && made.memo == nil {
		return t.Refuse("copying a " + v.Type().Name + " object")
	}
	return v
}

// copyLevels returns how many frames CPython's deepcopy, which is written in Python, spends on a container.
func copyLevels(v Value) int {
	switch {
	case v.IsSet() || v.Type() == counterType:
		return 5
	case v.Is(value.TupleKind):
		return 3
	}
	return 2
}

// deepCopy copies v. copies maps the address of each container met so far to its copy.
func deepCopy(t *Thread, v Value, copies *value.Dict) Value {
	t.Charge(3)
	if v.Kind() < value.TupleKind || v.Is(value.RangeKind) {
		return v
	}
	levels := copyLevels(v)
	t.Descend(levels)
	defer t.Descend(-levels)
	each := func(items []Value) {
		for i, item := range items {
			items[i] = deepCopy(t, item, copies)
		}
	}
	if v.Is(value.TupleKind) {
		items, _ := drain(t, v)
		each(items)
		return value.Tuple(items)
	}
	address := value.Int(v.Address())
	if known := copies.Get(t, address); known.OK() {
		t.Identical(v, v) // stops the run if only sharing made one object of the two
		return known
	}
	out := shallowCopy(t, v)
	if v.IsSet() {
		items, _ := drain(t, v)
		each(items)
		out = t.SetOf(value.Tuple(items)).As(v.Kind())
	}
	copies.Put(t, address, out)
	switch {
	case v.Is(value.ListKind):
		each(out.List().Items)
	case v.Type() == dequeType:
		each(dequeIn(out).items())
	case v.Is(value.DictKind):
		for key, item := range v.Dict().All() {
			deepCopy(t, key, copies) // for its depth: a key cannot change, so it need not be replaced
			out.Dict().Put(t, key, deepCopy(t, item, copies))
		}
	}
	return out
}

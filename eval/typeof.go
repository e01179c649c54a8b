package eval

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

// TypeOf returns a type that holds v, or nil if there is none, as for a list of
// mixed items. The contents of an empty container are taken to be int.
func TypeOf(v Value) *Type {
	if t := infer(value.Value(v), 0); t != nil {
		return t.concrete()
	}
	return nil
}

func infer(v value.Value, depth int) *Type {
	const deepest, longestFixedTuple = 16, 16
	kind := Kind(slices.Index(valueKinds[:], v.Kind()))
	switch {
	case v.Is(value.BigIntKind):
		return Int
	case kind > DictKind || depth > deepest:
		return nil
	case kind < ListKind:
		return [...]*Type{Int, Float, Str, Bool}[kind]
	}
	items, _ := v.Items()
	if kind == TupleKind && len(items) <= longestFixedTuple {
		elems := make([]*Type, len(items))
		for i, item := range items {
			if elems[i] = infer(item, depth+1); elems[i] == nil {
				return nil
			}
		}
		return TupleOf(elems...)
	}
	key, elem := Any, Any
	switch kind {
	case SetKind:
		items = slices.Collect(v.Set().All())
	case DictKind:
		for k, item := range v.Dict().All() {
			key, items = unify(key, infer(k, depth+1)), append(items, item)
		}
	}
	for _, item := range items {
		if elem != nil && (elem.open || !elem.holds(item, nil)) {
			elem = unify(elem, infer(item, depth+1))
		}
	}
	switch {
	case key == nil || elem == nil:
		return nil
	case kind == DictKind:
		return DictOf(key, elem)
	}
	return container(kind, kind == TupleKind, elem)
}

// unify returns the type of both, or nil.
func unify(a, b *Type) *Type {
	switch {
	case a == nil || b == nil:
		return nil
	case a == b || b == Any:
		return a
	case a == Any:
		return b
	case a.Kind != b.Kind || a.Variadic != b.Variadic || len(a.Elems) != len(b.Elems):
		return nil
	}
	elems := make([]*Type, len(a.Elems))
	for i := range elems {
		if elems[i] = unify(a.Elems[i], b.Elems[i]); elems[i] == nil {
			return nil
		}
	}
	return container(a.Kind, a.Variadic, elems...)
}

package eval

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

// Holds reports whether v has exactly this type: True is no int, and 1 is no float.
func (t *Type) Holds(v Value) bool { return t.holds(value.Value(v), nil) }

// holds charges meter, unless that is nil.
func (t *Type) holds(v value.Value, meter *value.Thread) bool {
	switch kind := v.Kind(); {
	case t == Any || t == Int && kind == value.BigIntKind:
		return true
	case kind != valueKinds[t.Kind]:
		return t.Kind >= UnionKind && t.holdsOne(v, meter)
	case t.Kind < ListKind || t == None:
		return true
	}
	size, _ := v.Len()
	if meter != nil {
		meter.Charge(1 + size)
	}
	switch t.Kind {
	case SetKind:
		for key := range v.Set().All() {
			if !t.Elems[0].holds(key, meter) {
				return false
			}
		}
		return true
	case DictKind:
		for key, item := range v.Dict().All() {
			if !t.Elems[0].holds(key, meter) || !t.Elems[1].holds(item, meter) {
				return false
			}
		}
		return v.Type() == value.DictType
	}
	if t.Kind == TupleKind && !t.Variadic && size != len(t.Elems) {
		return false
	}
	items, _ := v.Items()
	if t.Kind == ListKind && t.Elems[0].Kind < ListKind {
		i, kind := 0, valueKinds[t.Elems[0].Kind]
		for i < len(items) && items[i].Kind() == kind {
			i++
		}
		items = items[i:]
	}
	for i, item := range items {
		if !t.Item(i).holds(item, meter) {
			return false
		}
	}
	return true
}

// holdsOne is holds for a union or a Literal.
func (t *Type) holdsOne(v value.Value, meter *value.Thread) bool {
	if meter != nil {
		meter.Charge(len(t.Elems) + len(t.choices))
	}
	if t.Kind == LiteralKind {
		return slices.ContainsFunc(t.choices, func(choice Value) bool { return sameScalar(value.Value(choice), v) })
	}
	return slices.ContainsFunc(t.Elems, func(alternative *Type) bool { return alternative.holds(v, meter) })
}

func sameScalar(a, b value.Value) bool {
	switch {
	case a.Kind() != b.Kind():
		return false
	case a.Is(value.StrKind):
		return a.Str() == b.Str()
	case a.Is(value.BigIntKind):
		return a.Big().Cmp(b.Big()) == 0
	}
	return a.Same(b)
}

// isData reports whether v is made of what a Type can name, to a bounded depth. It charges t.
func isData(t *value.Thread, v value.Value, depth int) bool {
	const deepest = 100
	if v.Is(value.ObjectKind) || bareTypes[v.Type().Name] == nil || depth > deepest {
		return false
	}
	return !slices.ContainsFunc(partsOf(t, v), func(part value.Value) bool { return !isData(t, part, depth+1) })
}

// hasSet reports whether data has a set anywhere in it. It charges t.
func hasSet(t *value.Thread, data value.Value) bool {
	return data.Is(value.SetKind) || slices.ContainsFunc(partsOf(t, data), func(part value.Value) bool { return hasSet(t, part) })
}

// partsOf returns the items of a list, a tuple or a set, or the keys and values of a dict. It charges t.
func partsOf(t *value.Thread, v value.Value) []value.Value {
	parts, isSequence := v.Items()
	if !isSequence {
		parts = slices.Collect(v.Parts())
	}
	const stepsPerPart = 8
	t.Charge(stepsPerPart * len(parts))
	return parts
}

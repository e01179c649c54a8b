package eval

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// reordered returns an answer whose sets were filled in another order, under a
// Variant. A copy of an answer, or its literal, may well iterate differently.
func reordered(t *value.Thread, v value.Value, of *Type) value.Value {
	if !of.Concrete() {
		if !isData(t, v, 0) || !hasSet(t, v) {
			return v
		}
		of = bareTypes[v.Type().Name]
	} else if !strings.Contains(of.text, containerNames[SetKind]) {
		return v
	}
	t.Nonportable |= value.NonportableOrder
	if t.Variant == 0 {
		return v
	}
	switch of.Kind {
	case SetKind:
		members := slices.Collect(v.Set().All())
		if t.Variant > 1 {
			rand.New(rand.NewPCG(t.Variant, 0)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		}
		return t.SetOf(value.Tuple(members)).Value()
	case DictKind:
		for key, item := range v.Dict().All() {
			v.Dict().Put(t, key, reordered(t, item, of.Elems[1]))
		}
		return v
	}
	items, _ := v.Items()
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = reordered(t, item, of.Item(i))
	}
	if of.Kind == TupleKind {
		return value.Tuple(items)
	}
	return t.NewList(items).Value()
}

package eval

import (
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Type is the type of an answer. Equal types are the same pointer, and never change.
type Type struct {
	Kind Kind
	// Elems is a list's or a set's element, a dict's key and value, a tuple's items,
	// or a union's alternatives.
	Elems []*Type
	// Variadic marks Tuple[Elems[0], ...].
	Variadic bool
	text     string
	open     bool // see Concrete
}

// A Kind is the outermost part of a Type.
type Kind uint8

// The kinds.
const (
	IntKind Kind = iota
	FloatKind
	StrKind
	BoolKind
	ListKind
	SetKind
	TupleKind
	DictKind

	// The rest occur only in annotations. A strategy is never asked for a type that has one.

	AnyKind
	NoneKind
	UnionKind
)

// The scalar types.
var (
	Int   = &Type{Kind: IntKind, text: "int"}
	Float = &Type{Kind: FloatKind, text: "float"}
	Str   = &Type{Kind: StrKind, text: "str"}
	Bool  = &Type{Kind: BoolKind, text: "bool"}
)

// The types of annotations that take every value, and only None.
var (
	Any  = &Type{Kind: AnyKind, text: "Any", open: true}
	None = &Type{Kind: NoneKind, text: "None", open: true}
)

var (
	containerNames = [...]string{ListKind: "List", SetKind: "Set", TupleKind: "Tuple", DictKind: "Dict"}
	valueKinds     = [...]value.Kind{
		value.IntKind, value.FloatKind, value.StrKind, value.BoolKind,
		value.ListKind, value.SetKind, value.TupleKind, value.DictKind,
		NoneKind: value.NoneKind, UnionKind: value.FailKind,
	}
	interned sync.Map
)

func container(kind Kind, variadic bool, elems ...*Type) *Type {
	parts := make([]string, len(elems), len(elems)+1)
	for i, e := range elems {
		parts[i] = e.text
	}
	if variadic {
		parts = append(parts, "...")
	} else if len(parts) == 0 {
		parts = append(parts, "()")
	}
	return intern(kind, variadic, elems, containerNames[kind]+"["+strings.Join(parts, ", ")+"]")
}

func intern(kind Kind, variadic bool, elems []*Type, text string) *Type {
	known, ok := interned.Load(text)
	if !ok {
		open := kind == UnionKind || slices.ContainsFunc(elems, func(e *Type) bool { return e.open })
		known, _ = interned.LoadOrStore(text, &Type{kind, slices.Clone(elems), variadic, text, open})
	}
	return known.(*Type)
}

// ListOf returns List[elem].
func ListOf(elem *Type) *Type { return container(ListKind, false, elem) }

// SetOf returns Set[elem].
func SetOf(elem *Type) *Type { return container(SetKind, false, elem) }

// TupleOf returns Tuple[items…].
func TupleOf(items ...*Type) *Type { return container(TupleKind, false, items...) }

// VariadicOf returns Tuple[elem, ...].
func VariadicOf(elem *Type) *Type { return container(TupleKind, true, elem) }

// DictOf returns Dict[key, item].
func DictOf(key, item *Type) *Type { return container(DictKind, false, key, item) }

// unionOf returns the type that holds what any of the types holds.
func unionOf(types []*Type) *Type {
	var distinct []*Type
	for _, t := range types {
		for _, alternative := range t.Alternatives() {
			if !slices.Contains(distinct, alternative) {
				distinct = append(distinct, alternative)
			}
		}
	}
	switch {
	case slices.Contains(distinct, Any):
		return Any
	case len(distinct) == 1:
		return distinct[0]
	}
	return intern(UnionKind, false, distinct, strings.Join(convert(distinct, (*Type).String), " | "))
}

// Alternatives returns the members of a union, or else just t.
func (t *Type) Alternatives() []*Type {
	if t.Kind == UnionKind {
		return t.Elems
	}
	return []*Type{t}
}

// Concrete reports whether t has no Any, None or union in it, so that it can be searched as it is.
func (t *Type) Concrete() bool { return !t.open }

// String returns the type as an annotation.
func (t *Type) String() string { return t.text }

// Item returns the type of item i of a list, a set or a tuple.
func (t *Type) Item(i int) *Type {
	if t.Kind == TupleKind && !t.Variadic {
		return t.Elems[i]
	}
	return t.Elems[0]
}

// concrete puts int in the place of Any, None and each union.
func (t *Type) concrete() *Type {
	if t.Concrete() {
		return t
	} else if t.Kind >= AnyKind {
		return Int
	}
	elems := make([]*Type, len(t.Elems))
	for i, e := range t.Elems {
		elems[i] = e.concrete()
	}
	return container(t.Kind, t.Variadic, elems...)
}

// Holds reports whether v has exactly this type: True is no int, and 1 is no float.
func (t *Type) Holds(v Value) bool { return t.holds(value.Value(v), nil) }

// holds charges meter, unless that is nil.
func (t *Type) holds(v value.Value, meter *value.Thread) bool {
	switch kind := v.Kind(); {
	case t == Any || t == Int && kind == value.BigIntKind:
		return true
	case kind != valueKinds[t.Kind]:
		return t.Kind == UnionKind && t.holdsOne(v, meter)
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

func (t *Type) holdsOne(v value.Value, meter *value.Thread) bool {
	if meter != nil {
		meter.Charge(len(t.Elems))
	}
	return slices.ContainsFunc(t.Elems, func(alternative *Type) bool { return alternative.holds(v, meter) })
}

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

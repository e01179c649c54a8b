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
	choices  []Value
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
	LiteralKind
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
		NoneKind: value.NoneKind, UnionKind: value.FailKind, LiteralKind: value.FailKind,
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
	return intern(Type{Kind: kind, Elems: elems, Variadic: variadic, text: containerNames[kind] + "[" + strings.Join(parts, ", ") + "]"})
}

func intern(t Type) *Type {
	known, ok := interned.Load(t.text)
	if !ok {
		open := t.Kind >= AnyKind || slices.ContainsFunc(t.Elems, func(e *Type) bool { return e.open })
		known, _ = interned.LoadOrStore(t.text, &Type{t.Kind, slices.Clone(t.Elems), t.Variadic, t.text, open, t.choices})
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
	return intern(Type{Kind: UnionKind, Elems: distinct, text: strings.Join(convert(distinct, (*Type).String), " | ")})
}

// literalOf returns Literal[choices…]. They must be scalars that are frozen for good.
func literalOf(choices []Value) *Type {
	return intern(Type{Kind: LiteralKind, choices: choices, text: "Literal[" + strings.Join(convert(choices, Literal), ", ") + "]"})
}

// Choices returns the values of a Literal, and nil for any other type. Callers must not change the slice.
func (t *Type) Choices() []Value { return t.choices }

// Alternatives returns the members of a union, or else just t.
func (t *Type) Alternatives() []*Type {
	if t.Kind == UnionKind {
		return t.Elems
	}
	return []*Type{t}
}

// Concrete reports whether t has no Any, None, Literal or union in it, so that it can be searched as it is.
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

// concrete puts int in the place of Any, None, and each Literal and union.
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

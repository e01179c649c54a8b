package eval

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Type is the type of an answer. Equal types are the same pointer, and never change.
type Type struct {
	Kind Kind
	// Elems is a list's or a set's element, a dict's key and value, or a tuple's items.
	Elems []*Type
	// Variadic marks Tuple[Elems[0], ...].
	Variadic bool
	text     string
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
	anyKind // the contents of a container annotated without them
)

// The scalar types.
var (
	Int     = &Type{Kind: IntKind, text: "int"}
	Float   = &Type{Kind: FloatKind, text: "float"}
	Str     = &Type{Kind: StrKind, text: "str"}
	Bool    = &Type{Kind: BoolKind, text: "bool"}
	anyType = &Type{Kind: anyKind, text: "Any"}
)

var (
	containerNames = [...]string{ListKind: "List", SetKind: "Set", TupleKind: "Tuple", DictKind: "Dict"}
	valueKinds     = [...]value.Kind{
		value.IntKind, value.FloatKind, value.StrKind, value.BoolKind,
		value.ListKind, value.SetKind, value.TupleKind, value.DictKind,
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
	text := containerNames[kind] + "[" + strings.Join(parts, ", ") + "]"
	known, ok := interned.Load(text)
	if !ok {
		known, _ = interned.LoadOrStore(text, &Type{kind, slices.Clone(elems), variadic, text})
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

// String returns the type as an annotation.
func (t *Type) String() string { return t.text }

// Item returns the type of item i of a list, a set or a tuple.
func (t *Type) Item(i int) *Type {
	if t.Kind == TupleKind && !t.Variadic {
		return t.Elems[i]
	}
	return t.Elems[0]
}

// ParseType reads an annotation such as "List[int]" or "dict[str, float]".
func ParseType(annotation string) (*Type, error) {
	e, _, err := syntax.ParseExpr(annotation)
	if err != nil {
		return nil, fmt.Errorf("type %q: %w", annotation, err)
	}
	if t := annotated(e, nil); t != nil {
		return t.concrete(), nil
	}
	return nil, fmt.Errorf("type %q: %s", annotation, answerTypes)
}

const answerTypes = "answers are int, float, str, bool, and List, Set, Tuple and Dict of these"

// annotated returns the type that e names, or nil. aliases holds the module's type aliases.
func annotated(e syntax.Expr, aliases map[string]*Type) *Type {
	var args []syntax.Expr
	index, subscripted := e.(*syntax.Index)
	if subscripted {
		e, args = index.X, []syntax.Expr{index.Index}
		if tuple, ok := index.Index.(*syntax.Display); ok && tuple.Kind == syntax.TupleOf {
			args = tuple.Items
		}
	}
	var name string
	switch e := e.(type) {
	case *syntax.Name:
		name = e.ID
	case *syntax.Attr:
		name = e.Name
	case *syntax.Const:
		if text, ok := e.Value.(string); ok && !subscripted {
			quoted, _ := ParseType(text)
			return quoted
		}
	}
	kind := Kind(slices.IndexFunc(containerNames[:], func(n string) bool { return n != "" && (n == name || strings.ToLower(n) == name) }))
	switch {
	case !subscripted && aliases[name] != nil:
		return aliases[name]
	case !subscripted && kind > DictKind:
		return map[string]*Type{"int": Int, "float": Float, "str": Str, "bool": Bool}[name]
	case !subscripted && kind == DictKind:
		return DictOf(anyType, anyType)
	case !subscripted:
		return container(kind, kind == TupleKind, anyType)
	}
	variadic := kind == TupleKind && len(args) == 2 && syntax.Print(args[1]) == "..."
	if variadic {
		args = args[:1]
	}
	const longestText = 4096 // aliases of aliases could double it again and again
	elems, size := make([]*Type, len(args)), 0
	for i, arg := range args {
		if elems[i] = annotated(arg, aliases); elems[i] == nil {
			return nil
		}
		size += len(elems[i].text)
	}
	if size > longestText || kind > DictKind || kind == DictKind && len(elems) != 2 || kind < TupleKind && len(elems) != 1 {
		return nil
	}
	return container(kind, variadic, elems...)
}

// concrete fills in int where the annotation leaves the contents open.
func (t *Type) concrete() *Type {
	if t == anyType {
		return Int
	} else if t.Kind < ListKind {
		return t
	}
	elems := make([]*Type, len(t.Elems))
	for i, e := range t.Elems {
		elems[i] = e.concrete()
	}
	return container(t.Kind, t.Variadic, elems...)
}

// Holds reports whether v has exactly this type: True is no int, and 1 is no float.
func (t *Type) Holds(v Value) bool { return t.holds(v, nil) }

// holds charges meter, unless that is nil.
func (t *Type) holds(v Value, meter *value.Thread) bool {
	switch kind := v.Kind(); {
	case t == anyType || t == Int && kind == value.BigIntKind:
		return true
	case kind != valueKinds[t.Kind]:
		return false
	case t.Kind < ListKind:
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
	if t.Kind == ListKind && t.Elems[0] != anyType && t.Elems[0].Kind < ListKind {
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

// TypeOf returns a type that holds v, or nil if there is none, as for a list of
// mixed items. The contents of an empty container are taken to be int.
func TypeOf(v Value) *Type {
	if t := infer(v, 0); t != nil {
		return t.concrete()
	}
	return nil
}

func infer(v Value, depth int) *Type {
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
	key, elem := anyType, anyType
	switch kind {
	case SetKind:
		items = slices.Collect(v.Set().All())
	case DictKind:
		for k, item := range v.Dict().All() {
			key, items = unify(key, infer(k, depth+1)), append(items, item)
		}
	}
	for _, item := range items {
		if elem != nil && (strings.Contains(elem.text, anyType.text) || !elem.Holds(item)) {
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
	case a == b || b == anyType:
		return a
	case a == anyType:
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

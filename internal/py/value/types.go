package value

import "github.com/p3synth/p3synth/internal/py/syntax"

// An Object is a value of ObjectKind. It is a pointer, and its identity is that pointer's.
type Object interface{ Type() *Type }

// A Type is a Python class. The library fills in constructors and methods when
// the program starts, and nothing changes afterwards.
type Type struct {
	Name    string
	Module  string // such as "collections.", or empty for a builtin
	Base    *Type
	New     *Builtin
	Methods map[string]*Builtin // the receiver is the first argument
	Statics map[string]*Builtin // class and static methods, which get no receiver
	Fields  map[string]func(t *Thread, v Value) Value
	// Complete says that every attribute without underscores is listed, so that
	// any other is an AttributeError and not unsupported.
	Complete bool
	// ReprLevels is how much more of CPython's recursion limit its repr takes than a list's.
	ReprLevels int

	// The slots give an Object its behaviour. All may be nil.

	Len      func(v Value) int
	Iterate  func(t *Thread, v Value) Iterator
	Contains func(t *Thread, v, item Value) Value
	GetItem  func(t *Thread, v, key Value) Value
	SetItem  func(t *Thread, v, key, item Value) bool // an item of Fail deletes
	GetAttr  func(t *Thread, v Value, name string) Value
	Hash     func(t *Thread, v Value) (int64, bool) // default: by identity

	// These also serve strings and the subclasses of dict.

	// Operate does a binary operation or a comparison in which a or b has this
	// type, or reports that it does not know how. For a unary one, b is Fail.
	Operate func(t *Thread, op syntax.Op, a, b Value, inPlace bool) (result Value, known bool)
	Repr    func(t *Thread, out []byte, v Value) []byte
	Missing func(t *Thread, v, key Value) Value // what indexing a dict gives for an absent key
}

// The types that this package knows.
var (
	ObjectType    = &Type{Name: "object"}
	TypeType      = &Type{Name: "type"}
	NoneType      = &Type{Name: "NoneType", Complete: true}
	IntType       = &Type{Name: "int", Complete: true}
	BoolType      = &Type{Name: "bool", Base: IntType, Complete: true}
	FloatType     = &Type{Name: "float", Complete: true}
	ComplexType   = &Type{Name: "complex", Complete: true}
	StrType       = &Type{Name: "str", Complete: true}
	BytesType     = &Type{Name: "bytes"}
	TupleType     = &Type{Name: "tuple", Complete: true}
	ListType      = &Type{Name: "list", Complete: true}
	DictType      = &Type{Name: "dict", Complete: true}
	SetType       = &Type{Name: "set", Complete: true, ReprLevels: 1}
	FrozenSetType = &Type{Name: "frozenset", Complete: true, ReprLevels: 1}
	RangeType     = &Type{Name: "range", Complete: true}
	SliceType     = &Type{Name: "slice"}
	FunctionType  = &Type{Name: "function"}
	BuiltinType   = &Type{Name: "builtin_function_or_method"}
	GeneratorType = &Type{Name: "generator"}
	IteratorType  = &Type{Name: "iterator", Complete: true}
	ellipsisType  = &Type{Name: "ellipsis", Repr: func(t *Thread, out []byte, _ Value) []byte { return t.Write(out, "Ellipsis") }}
)

var typeOfKind = [...]*Type{
	ObjectType, NoneType, BoolType, IntType, IntType, FloatType, ComplexType, StrType, BytesType,
	TupleType, ListType, DictType, SetType, FrozenSetType, RangeType,
}

// Ellipsis is the value of "...".
var Ellipsis = Wrap(&ellipsis{})

type ellipsis struct{ Immutable }

func (*ellipsis) Type() *Type { return ellipsisType }

// Immutable makes the Object that embeds it Freezable.
type Immutable struct{ _ byte }

// Freeze implements Freezable.
func (Immutable) Freeze(*Thread, Owner) bool { return true }

// Type returns type(v).
func (v Value) Type() *Type {
	switch k := v.Kind(); k {
	case ObjectKind:
		return v.Object().Type()
	case DictKind:
		return v.Dict().Class
	default:
		return typeOfKind[k]
	}
}

// Type implements Object.
func (*Type) Type() *Type { return TypeType }

// Freeze implements Freezable.
func (*Type) Freeze(*Thread, Owner) bool { return true }

// Call implements Callable.
func (c *Type) Call(t *Thread, args []Value, keywords []Keyword) Value {
	switch {
	case c.Extends(BaseException) && len(keywords) > 0:
		return t.Refuse("keyword arguments of an exception")
	case c.Extends(BaseException):
		e := New[Exception](t)
		e.Class, e.Args = c, t.Tuple(args...)
		return t.Wrap(e)
	case c.New == nil:
		return t.Refuse("calling the type " + c.Name)
	}
	return c.New.Call(t, args, keywords)
}

// Extends reports whether c is base or a subclass of it.
func (c *Type) Extends(base *Type) bool {
	for ; c != nil; c = c.Base {
		if c == base {
			return true
		}
	}
	return base == ObjectType
}

// Method returns the method of c or of its bases with the given name, or nil.
func (c *Type) Method(name string) *Builtin {
	for ; c != nil; c = c.Base {
		if m := c.Methods[name]; m != nil {
			return m
		}
	}
	return nil
}

// Attr returns v.name.
func (t *Thread) Attr(v Value, name string) Value {
	t.Charge(10)
	class := v.Type()
	if class.GetAttr != nil {
		return class.GetAttr(t, v, name)
	}
	m := class.Method(name)
	if v.Kind() != ObjectKind && name[0] == '_' {
		if name == "__class__" {
			return t.Wrap(class)
		}
		if m = containerMethods[name]; m != nil && (v.Kind() < StrKind || v.IsSet() && name == "__getitem__") {
			return t.noAttribute(v, name)
		}
	}
	if m != nil {
		bound := New[boundMethod](t)
		bound.method, bound.self = m, v
		return t.Wrap(bound)
	}
	named, isType := v.Object().(*Type)
	if isType {
		if name == "__name__" && named != IteratorType {
			return ASCII(named.Name)
		}
		class = named
	}
	for c := class; c != nil; c = c.Base {
		switch {
		case c.Statics[name] != nil:
			return t.Wrap(c.Statics[name])
		case isType && c.Methods[name] != nil:
			unbound := New[unboundMethod](t)
			unbound.method, unbound.class = c.Methods[name], c
			return t.Wrap(unbound)
		case !isType && c.Fields[name] != nil:
			return c.Fields[name](t, v)
		}
	}
	if isType || !class.Complete || name[0] == '_' {
		return t.Refuse("the attribute " + class.Name + "." + name)
	}
	return t.noAttribute(v, name)
}

func (t *Thread) noAttribute(v Value, name string) Value {
	return t.Raise(AttributeError, "'%t' object has no attribute '%s'", v, Str(name))
}

// containerMethods are the special methods that programs call by name.
var containerMethods = map[string]*Builtin{
	"__len__":      NewBuiltin("__len__", "self /", func(t *Thread, a []Value) Value { return t.Len(a[0]) }),
	"__iter__":     NewBuiltin("__iter__", "self /", func(t *Thread, a []Value) Value { return t.Iterator(a[0]) }),
	"__contains__": NewBuiltin("__contains__", "self key /", func(t *Thread, a []Value) Value { return t.Contains(a[0], a[1]) }),
	"__getitem__":  NewBuiltin("__getitem__", "self key /", func(t *Thread, a []Value) Value { return t.GetItem(a[0], a[1]) }),
}

// SetAttr does "v.name = …" or "del v.name", which no supported value allows.
func (t *Thread) SetAttr(v Value, name string) Value {
	if v.Kind() == ObjectKind || v.Kind() == DictKind && v.Type() != DictType || name[0] == '_' {
		return t.Refuse("assigning to the attribute " + name)
	}
	return t.noAttribute(v, name)
}

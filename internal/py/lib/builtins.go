package lib

import (
	"math"

	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	builtins["__name__"] = value.ASCII("builtins")
	builtins["__debug__"] = value.True
	builtins["Ellipsis"] = value.Ellipsis
	discard := fn("print", "*args sep? end? file? flush?", func(t *Thread, a []Value) Value { return discardAll(t, a[0].Tuple()) })
	discard.Direct = discardAll
	define(
		discard, Eval,
		fn("len", "obj /", func(t *Thread, a []Value) Value { return t.Len(a[0]) }),
		fn("repr", "obj /", func(t *Thread, a []Value) Value { return t.Repr(a[0]) }),
		fn("ascii", "obj /", func(t *Thread, a []Value) Value { return Format(t, a[0], 'a', "") }),
		fn("hash", "obj /", hash),
		fn("isinstance", "obj classes /", func(t *Thread, a []Value) Value { return extends(t, a[0].Type(), a[1]) }),
		fn("issubclass", "cls classes /", isSubclass),
		fn("callable", "obj /", func(_ *Thread, a []Value) Value { return value.Bool(isCallable(a[0])) }),
		fn("getattr", "obj name default? /", func(t *Thread, a []Value) Value { return attribute(t, a[0], a[1], a[2]) }),
		fn("hasattr", "obj name /", hasAttribute),
	)
	defineType(value.BoolType, "x? /", func(_ *Thread, a []Value) Value { return value.Bool(a[0].OK() && a[0].Truth()) })
	defineType(value.ObjectType, "", func(t *Thread, _ []Value) Value { return t.Wrap(value.New[plainObject](t)) })
	defineType(value.TypeType, "obj bases? namespace? /", typeOf)
	value.NoneType.New = fn("NoneType", "", func(*Thread, []Value) Value { return value.None })
	defineExceptions()
}

// discardAll is print. It makes no text, but notes an int that CPython might refuse to write.
func discardAll(t *Thread, args []Value) Value {
	for _, v := range args {
		if v.Is(value.BigIntKind) {
			t.NoteDigits(int(float64(v.Big().BitLen())*math.Log10(2))+1, 10)
		}
	}
	return value.None
}

func hash(t *Thread, a []Value) Value {
	h, ok := t.Hash(a[0])
	if !ok {
		return value.Fail
	}
	if !a[0].IsNumber() {
		t.Nonportable |= value.NonportableOrder
	} else if !t.Equal(a[0], a[0]) {
		return t.Refuse("the hash of NaN")
	}
	return value.Int(h)
}

type plainObject struct{ value.Immutable }

func (*plainObject) Type() *value.Type { return value.ObjectType }

func typeOf(t *Thread, a []Value) Value {
	switch class := a[0].Type(); {
	case a[2].OK():
		return t.Refuse("making a class with type()")
	case a[1].OK():
		return t.Raise(value.TypeError, "type() takes 1 or 3 arguments")
	case class == value.IteratorType || class == lackingType || class == aliasType:
		return t.Refuse("the type of an " + class.Name + " object")
	default:
		return t.Wrap(class)
	}
}

func isCallable(v Value) bool {
	_, ok := v.Object().(value.Callable)
	return ok
}

func isSubclass(t *Thread, a []Value) Value {
	if class, ok := a[0].Object().(*value.Type); ok {
		return extends(t, class, a[1])
	}
	if a[0].Type() == aliasType {
		return t.Refuse("issubclass of a type alias")
	}
	return t.Raise(value.TypeError, "issubclass() arg 1 must be a class")
}

// extends reports whether class is a subclass of any of classes.
func extends(t *Thread, class *value.Type, classes Value) Value {
	t.Charge(3)
	switch o := classes.Object().(type) {
	case *value.Type:
		return value.Bool(class.Extends(o))
	case *alias:
		return o.includes(t, class)
	case *lacking:
		return t.Refuse(o.name)
	}
	if !classes.Is(value.TupleKind) {
		return t.Raise(value.TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union")
	}
	t.Enter()
	defer t.Leave()
	for _, choice := range classes.Tuple() {
		if found := extends(t, class, choice); !found.Same(value.False) {
			return found
		}
	}
	return value.False
}

func attribute(t *Thread, v, name, fallback Value) Value {
	switch {
	case !name.Is(value.StrKind):
		return t.Raise(value.TypeError, "attribute name must be string, not '%t'", name)
	case !name.Truth():
		return t.Refuse("an attribute with an empty name")
	}
	t.ChargeBytes(name.StrLen())
	found := t.Attr(v, name.Str())
	if fallback.OK() && t.Raised() == value.AttributeError {
		t.Clear()
		return fallback
	}
	return found
}

func hasAttribute(t *Thread, a []Value) Value {
	found := attribute(t, a[0], a[1], value.Fail).OK()
	if t.Raised() == value.AttributeError {
		t.Clear()
	}
	return unlessFailed(t, value.Bool(found))
}

func defineExceptions() {
	for _, class := range value.ExceptionTypes {
		builtins[class.Name] = value.Wrap(class)
	}
	osError := &value.Type{Name: "OSError", Base: value.ExceptionType}
	for _, name := range []string{"OSError", "IOError", "EnvironmentError"} {
		builtins[name] = value.Wrap(osError)
	}
	for base, names := range map[*value.Type][]string{
		value.BaseException:   {"GeneratorExit", "KeyboardInterrupt", "SystemExit"},
		value.ExceptionType:   {"BufferError", "EOFError", "ReferenceError", "StopAsyncIteration", "SystemError", "Warning"},
		value.ArithmeticError: {"FloatingPointError"},
		value.ImportError:     {"ModuleNotFoundError"},
		osError:               {"FileNotFoundError", "TimeoutError"},
	} {
		for _, name := range names {
			builtins[name] = value.Wrap(&value.Type{Name: name, Base: base})
		}
	}
	args := func(t *Thread, v Value) Value { return t.ExceptionArgs(v.Object().(*value.Exception)) }
	value.BaseException.Fields = fields{"args": args}
}

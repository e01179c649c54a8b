// Package lib is Python's library as CPython 3.11 has it: the builtins, the
// methods of the built-in types, and a few standard modules. Both executors use it.
//
// Every function charges its Thread for work and memory in proportion to their
// size, and refuses by name what it does not implement. Importing the package
// fills in the constructors and methods of package value's types.
package lib

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

type (
	// Value is value.Value.
	Value = value.Value
	// Thread is value.Thread.
	Thread = value.Thread

	native = func(t *Thread, args []Value) Value
	fields = map[string]func(t *Thread, v Value) Value
)

var builtins = make(map[string]Value, 128)

// Lookup returns the builtin or the predefined value with the given name, or Fail.
func Lookup(name string) Value { return builtins[name] }

// absent lists the builtins of CPython that Lookup lacks.
const absent = `__build_class__ __builtins__ __doc__ __import__ __loader__ __package__ __spec__ aiter anext breakpoint
	bytearray classmethod compile copyright credits delattr dir exec exit globals help id input license locals
	memoryview open property quit setattr staticmethod super vars NotImplemented BaseExceptionGroup ExceptionGroup
	BlockingIOError BrokenPipeError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
	ConnectionRefusedError ConnectionResetError DeprecationWarning EncodingWarning FileExistsError FutureWarning
	ImportWarning IndentationError InterruptedError IsADirectoryError NotADirectoryError PendingDeprecationWarning
	PermissionError ProcessLookupError ResourceWarning RuntimeWarning SyntaxWarning TabError UnicodeTranslateError
	UnicodeWarning UserWarning`

var absentBuiltins = strings.Fields(absent)

// Undefined fails for a global that nothing defines. It refuses a builtin that
// Lookup lacks, and raises NameError for any other name.
func Undefined(t *Thread, name string) Value {
	t.Charge(20)
	if slices.Contains(absentBuiltins, name) {
		return t.Refuse("the builtin " + name)
	}
	return t.Raise(value.NameError, "name '%s' is not defined", value.Str(name))
}

// fn declares a function. See value.NewBuiltin for params.
func fn(name, params string, body native) *value.Builtin {
	return value.NewBuiltin(name, params, deeper(callLevels[name], body))
}

// variadic declares a function of any number of positional arguments.
func variadic(name string, body native) *value.Builtin {
	b := fn(name, "*args", func(t *Thread, a []Value) Value { return body(t, a[0].Tuple()) })
	b.Direct = deeper(callLevels[name], body)
	return b
}

func table(functions ...*value.Builtin) map[string]*value.Builtin {
	byName := make(map[string]*value.Builtin, len(functions))
	for _, f := range functions {
		byName[f.Name] = f
	}
	return byName
}

func define(functions ...*value.Builtin) {
	for _, f := range functions {
		builtins[f.Name] = value.Wrap(f)
	}
}

// defineType makes class a builtin with the given constructor.
func defineType(class *value.Type, params string, construct native) {
	class.New = fn(class.Name, params, construct)
	builtins[class.Name] = value.Wrap(class)
}

// given reports whether an optional argument is there and is not None.
func given(v Value) bool { return v.OK() && !v.IsNone() }

// or returns an optional argument, or its default.
func or(v, omitted Value) Value {
	if v.OK() {
		return v
	}
	return omitted
}

// noneIf returns None, or Fail if the work raised.
func noneIf(ok bool) Value {
	if ok {
		return value.None
	}
	return value.Fail
}

// unlessFailed returns v, or Fail if an exception is pending.
func unlessFailed(t *Thread, v Value) Value {
	if t.Failed() {
		return value.Fail
	}
	return v
}

// optionalIndex is Thread.Index for an optional argument.
func optionalIndex(t *Thread, v Value, omitted int) (int, bool) {
	if !v.OK() {
		return omitted, true
	}
	return t.Index(v)
}

// integer returns an int or a bool as an int, and raises for anything else.
func integer(t *Thread, v Value) Value {
	switch {
	case v.Is(value.BoolKind) && v.IsTrue():
		return value.Int(1)
	case v.Is(value.BoolKind):
		return value.Int(0)
	case v.IsInt():
		return v
	}
	t.Index(v)
	return value.Fail
}

// drain returns the items of an iterable in a slice of the caller's own.
func drain(t *Thread, iterable Value) ([]Value, bool) {
	var l value.List
	ok := l.Extend(t, iterable)
	return l.Items, ok
}

// emptyOr returns an optional iterable, or an empty one.
func emptyOr(iterable Value) Value { return or(iterable, value.Tuple(nil)) }

package value

import "strings"

// The exception classes that operations raise. ExceptionTypes lists them all.
var (
	BaseException       = &Type{Name: "BaseException"}
	ExceptionType       = &Type{Name: "Exception", Base: BaseException}
	ArithmeticError     = &Type{Name: "ArithmeticError", Base: ExceptionType}
	AssertionError      = &Type{Name: "AssertionError", Base: ExceptionType}
	AttributeError      = &Type{Name: "AttributeError", Base: ExceptionType}
	ImportError         = &Type{Name: "ImportError", Base: ExceptionType}
	IndexError          = &Type{Name: "IndexError", Base: LookupError}
	KeyError            = &Type{Name: "KeyError", Base: LookupError}
	LookupError         = &Type{Name: "LookupError", Base: ExceptionType}
	NameError           = &Type{Name: "NameError", Base: ExceptionType}
	OverflowError       = &Type{Name: "OverflowError", Base: ArithmeticError}
	RuntimeError        = &Type{Name: "RuntimeError", Base: ExceptionType}
	StopIteration       = &Type{Name: "StopIteration", Base: ExceptionType}
	SyntaxError         = &Type{Name: "SyntaxError", Base: ExceptionType}
	TypeError           = &Type{Name: "TypeError", Base: ExceptionType}
	UnboundLocalError   = &Type{Name: "UnboundLocalError", Base: NameError}
	UnicodeDecodeError  = &Type{Name: "UnicodeDecodeError", Base: UnicodeError}
	UnicodeEncodeError  = &Type{Name: "UnicodeEncodeError", Base: UnicodeError}
	UnicodeError        = &Type{Name: "UnicodeError", Base: ValueError}
	ValueError          = &Type{Name: "ValueError", Base: ExceptionType}
	ZeroDivisionError   = &Type{Name: "ZeroDivisionError", Base: ArithmeticError}
	MemoryError         = &Type{Name: "MemoryError", Base: ExceptionType}
	RecursionError      = &Type{Name: "RecursionError", Base: RuntimeError}
	NotImplementedError = &Type{Name: "NotImplementedError", Base: RuntimeError}
)

// ExceptionTypes lists the exception classes of this package.
var ExceptionTypes = []*Type{
	BaseException, ExceptionType, ArithmeticError, AssertionError, AttributeError, ImportError, IndexError,
	KeyError, LookupError, NameError, OverflowError, RuntimeError, StopIteration, SyntaxError, TypeError,
	UnboundLocalError, UnicodeDecodeError, UnicodeEncodeError, UnicodeError, ValueError, ZeroDivisionError,
	MemoryError, RecursionError, NotImplementedError,
}

// An Exception is an instance of an exception class.
type Exception struct {
	Class *Type
	Args  Value // a tuple: read it with Thread.ExceptionArgs
	Line  int   // where it was last raised
	// worded says that the message is this library's wording, which may not be CPython's.
	worded bool
}

// Type implements Object.
func (e *Exception) Type() *Type { return e.Class }

// pending is a raised exception. Its object is made only if something asks for it.
type pending struct {
	class   *Type
	object  *Exception
	message string
	args    [3]Value
}

// Raise raises an exception and returns Fail. In the message, %r, %s and %t
// stand for the repr, the str and the type's name of the next of up to three args.
func (t *Thread) Raise(class *Type, message string, args ...Value) Value {
	t.pending.class, t.pending.object, t.pending.message = class, nil, message
	for i, arg := range args { //nolint:staticcheck // copy would be a call, and failing must be cheap
		t.pending.args[i] = arg
	}
	return Fail
}

// Reject is Raise for a function that reports failure as false.
func (t *Thread) Reject(class *Type, message string, args ...Value) bool {
	return t.Raise(class, message, args...).OK()
}

// RaiseWith raises class(arg), or class() if arg is Fail, and returns Fail.
func (t *Thread) RaiseWith(class *Type, arg Value) Value { return t.Raise(class, "", arg) }

// Throw does "raise v" and returns Fail.
func (t *Thread) Throw(v Value) Value {
	switch o := v.Object().(type) {
	case *Exception:
		t.pending.class, t.pending.object = o.Class, o
		return Fail
	case *Type:
		if o.Extends(BaseException) {
			return t.RaiseWith(o, Fail)
		}
	}
	return t.Raise(TypeError, "exceptions must derive from BaseException")
}

// ThrowFrom does "raise v from cause" and returns Fail. The cause is checked and not kept.
func (t *Thread) ThrowFrom(v, cause Value) Value {
	class, isClass := cause.Object().(*Type)
	if !isClass {
		class = cause.Type()
	}
	if !cause.IsNone() && !class.Extends(BaseException) {
		return t.Raise(TypeError, "exception causes must derive from BaseException")
	}
	return t.Throw(v)
}

// Failed reports whether an exception is pending.
func (t *Thread) Failed() bool { return t.pending.class != nil }

// Raised returns the class of the pending exception, or nil.
func (t *Thread) Raised() *Type { return t.pending.class }

// Clear drops the pending exception.
func (t *Thread) Clear() { t.pending.class = nil }

// Catch clears the pending exception and returns it.
func (t *Thread) Catch() *Exception {
	if t.rare != nil && t.rare.uncatchable != "" {
		t.Refuse("going on after " + t.rare.uncatchable)
	}
	p := t.pending
	t.Clear()
	e := p.object
	if e == nil {
		e = New[Exception](t)
		e.Class, e.Args = p.class, Tuple(nil)
		if p.message != "" {
			e.Args, e.worded = t.Tuple(t.word(p.message, p.args[:])), true
		} else if p.args[0].OK() {
			e.Args = t.Tuple(p.args[0])
		}
	}
	e.Line = t.Line
	return e
}

// Rethrow raises a caught exception again from its own line, and returns Fail.
func (t *Thread) Rethrow(e *Exception) Value {
	t.pending.class, t.pending.object, t.Line = e.Class, e, e.Line
	return Fail
}

func (t *Thread) word(message string, args []Value) Value {
	var out []byte
	for {
		before, after, found := strings.Cut(message, "%")
		out = t.Write(out, before)
		if !found {
			return Str(Seal(out))
		}
		if after == "" || !strings.Contains("rst", after[:1]) || len(args) == 0 {
			out, message = t.Write(out, "%"), after
			continue
		}
		switch after[0] {
		case 'r':
			out = t.AppendRepr(out, args[0])
		case 's':
			out = t.Write(out, t.Str(args[0]).Str())
		case 't':
			out = t.Write(out, args[0].Type().Name)
		}
		message, args = after[1:], args[1:]
	}
}

// ExceptionArgs returns e.args.
func (t *Thread) ExceptionArgs(e *Exception) Value {
	if e.worded {
		t.Nonportable |= NonportableMessage
		if t.Variant%2 == 1 {
			return t.Tuple(ASCII("?"))
		}
	}
	return e.Args
}

// Handles reports whether "except handler" catches class. If handler is no
// exception class or tuple of them, it raises TypeError and ok is false.
func (t *Thread) Handles(handler Value, class *Type) (catches, ok bool) {
	choices := []Value{handler}
	if handler.Is(TupleKind) {
		choices = handler.Tuple()
		t.Charge(len(choices))
	}
	for _, choice := range choices {
		c, _ := choice.Object().(*Type)
		if c == nil || !c.Extends(BaseException) {
			return false, t.Reject(TypeError, "catching classes that do not inherit from BaseException is not allowed")
		}
		catches = catches || class.Extends(c)
	}
	return catches, true
}

package vm

import (
	"github.com/go-python/gpython/py"

	"github.com/p3synth/p3synth/internal/py/value"
)

// opaque makes what embeds it an object that gpython can hold and knows nothing of.
type opaque struct{}

func (opaque) Type() *py.Type { return py.ObjectType }

// A boxed is a value on gpython's stack, or in one of its variables.
type boxed struct{ value.Value }

func (boxed) Type() *py.Type { return py.ObjectType }

// M__bool__ implements py.I__bool__, for conditional jumps.
func (b boxed) M__bool__() (py.Object, error) { return py.Bool(b.Truth()), nil }

func box(v value.Value) py.Object {
	switch {
	case v.IsSmall():
		return py.Int(v.Small())
	case v.Is(value.BoolKind):
		return py.Bool(v.IsTrue())
	case v.IsNone():
		return py.None
	}
	return boxed{v}
}

// unbox undoes box. An empty variable gives Fail.
func unbox(o py.Object) value.Value {
	switch o := o.(type) {
	case py.Int:
		return value.Int(o)
	case py.Bool:
		return value.Bool(bool(o))
	case py.NoneType:
		return value.None
	case nil:
		return value.Fail
	}
	return o.(boxed).Value
}

// A walk is an iteration that FOR_ITER drives. That instruction takes any error for the
// end, so an exception stays pending in the thread, and the op after the loop raises it.
type walk struct {
	opaque
	t    *value.Thread
	iter value.Iter
}

// M__next__ implements py.I__next__.
func (w *walk) M__next__() (py.Object, error) {
	if item := w.iter.Next(w.t); item.OK() {
		return box(item), nil
	}
	return nil, py.StopIteration
}

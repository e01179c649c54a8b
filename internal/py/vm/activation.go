package vm

import (
	"errors"

	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A code is the compiled body of a module, a function or a comprehension.
// Every Python variable is a cell, and the fast locals are temporaries.
type code struct {
	py.Code
	value.Signature
	generator bool
}

// The fast locals with a fixed use.
const (
	selfSlot   slot = iota // the activation
	sourceSlot             // a comprehension's first walk
	fixedSlots
)

// An op is work that bytecode leaves to Go. It runs when the activation is called with the op's
// operands and then the op. It raises by leaving an exception pending in the thread.
type op struct {
	opaque
	run      func(a *activation, operands py.Tuple) py.Object
	line     int
	steps    int       // the charge for the bytecode that follows
	handling *handling // the exceptions that are being handled around it
}

// A handling is a temporary that holds a caught exception, or else None.
type handling struct {
	caught slot
	outer  *handling
}

// An activation is one execution of a code.
type activation struct {
	opaque
	*module
	frame  py.Frame
	caller *activation
	last   *op // the op that is running, or that ran last
}

// raised stands in gpython for the exception that is pending in the thread.
var raised = &py.Exception{Base: py.BaseException}

const (
	activationSteps = 40
	stackSlots      = 12 // enough for most code; gpython grows its stack
	// retained is how many bytes a slot can keep alive, in its cell and box.
	retained = 56
	// A frame of more slots than this is charged even if it ends with its call.
	smallFrame = 64
)

// activate prepares to run c. Its free variables are the cells in captured.
func (m *module) activate(c *code, captured []py.Object) *activation {
	locals, own := int(c.Nlocals), len(c.Cellvars)
	size := locals + own + len(captured)
	m.t.Charge(activationSteps + 4*size)
	var a *activation
	var slots []py.Object
	if c.generator || size > smallFrame {
		a, slots = value.New[activation](m.t), value.MakeHolding[py.Object](m.t, size+stackSlots, retained)
	} else {
		a, slots = new(activation), make([]py.Object, size+stackSlots)
	}
	cells := slots[locals:size]
	for i := range own {
		cells[i] = new(py.Cell)
	}
	copy(cells[own:], captured)
	slots[selfSlot] = a
	a.module = m
	a.frame = py.Frame{Code: &c.Code, LocalVars: slots[:locals], CellAndFreeVars: cells, Stack: slots[size:size]}
	return a
}

func (a *activation) cell(i int) *py.Cell { return a.frame.CellAndFreeVars[i].(*py.Cell) }

// resume runs the frame until it returns, yields or raises.
func (a *activation) resume() value.Value {
	a.t.Enter()
	a.caller, a.current = a.current, a
	result, err := gvm.RunFrame(&a.frame)
	a.current, a.caller = a.caller, nil
	a.t.Leave()
	if err == nil {
		return unbox(result)
	}
	var info py.ExceptionInfo
	if !errors.As(err, &info) {
		breakDown(err.Error())
	}
	a.adopt(info.Value)
	return value.Fail
}

// adopt makes what gpython is unwinding with the pending exception of the thread.
func (a *activation) adopt(o py.Object) {
	const unwindingSteps = 60
	a.t.Charge(unwindingSteps)
	e := o.(*py.Exception)
	if e == raised {
		return
	}
	// gpython itself raises only for an empty cell.
	message := string(e.Args.(py.Tuple)[0].(py.String))
	switch e.Base {
	case py.UnboundLocalError:
		a.t.Raise(value.UnboundLocalError, message)
	case py.NameError:
		a.t.Raise(value.NameError, message)
	default:
		breakDown(e.Base.Name + ": " + message)
	}
}

func breakDown(what string) { panic(&value.Stop{Cause: value.Broken, What: "gpython: " + what}) }

// M__call__ implements py.I__call__. It runs an op.
func (a *activation) M__call__(args py.Tuple, _ py.StringDict) (py.Object, error) {
	t, o := a.t, args[len(args)-1].(*op)
	if t.Failed() { // in the walk of the loop that has just ended
		return nil, raised
	}
	t.Line, a.last = o.line, o
	t.Charge(o.steps)
	result := o.run(a, args[:len(args)-1])
	if t.Failed() {
		return nil, raised
	}
	return result, nil
}

// handled returns the exception that a bare "raise" raises, or nil.
func (a *activation) handled() *value.Exception {
	for ; a != nil; a = a.caller {
		a.t.Charge(2)
		if a.last == nil {
			continue
		}
		for h := a.last.handling; h != nil; h = h.outer {
			if e := exceptionIn(unbox(a.frame.LocalVars[h.caught])); e != nil {
				return e
			}
		}
	}
	return nil
}

func exceptionIn(v value.Value) *value.Exception {
	e, _ := v.Object().(*value.Exception)
	return e
}

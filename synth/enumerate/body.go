package enumerate

import (
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A body is a stored expression that uses variables, as the function of them that a template calls.
type body struct {
	engine     *engine
	expression int32
	outer      value.Value // the variable of the comprehension around the template, or Fail
	self       value.Value
}

func (b *body) of(e *engine, expression int32, outer value.Value) value.Value {
	b.expression, b.outer = expression, outer
	if b.engine == nil {
		b.engine, b.self = e, value.Wrap(b)
	}
	return b.self
}

func (*body) Type() *value.Type { return value.FunctionType }

func (b *body) Call(_ *value.Thread, args []value.Value, _ []value.Keyword) value.Value {
	if b.outer.OK() {
		return b.engine.valueAt(b.expression, b.outer, args[0])
	}
	return b.engine.valueAt(b.expression, args[0], args[len(args)-1])
}

// valueAt evaluates a stored expression for values of its first and its second variable.
func (e *engine) valueAt(expression int32, first, second value.Value) value.Value {
	const stepsPerCall = 10
	n := e.nodes[expression]
	m := e.producers[n.producer]
	if m.code == nil && m.OfSecond {
		return second
	} else if m.code == nil {
		return first
	}
	e.thread.Charge(stepsPerCall)
	args, stored := e.thread.Stack.Push(len(m.Holes)), e.args[n.args:]
	defer e.thread.Stack.Pop(len(args))
	for i := range args {
		switch {
		case m.binds>>i&1 != 0:
			continue
		case m.open>>i&1 != 0:
			args[i] = e.valueAt(stored[i], first, second)
		default:
			args[i] = e.valueOf(stored[i])
		}
		if !args[i].OK() {
			return value.Fail
		}
	}
	for i := 0; m.binds>>i != 0; i++ { // last, since the other arguments may use the same bodies
		if m.binds>>i&1 != 0 {
			args[i] = e.nestedBodies[i].of(e, stored[i], first)
		}
	}
	return e.machine.Apply((*screen.Template)(m.code.Program), args)
}

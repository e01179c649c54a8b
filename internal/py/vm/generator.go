package vm

import (
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A generator is a suspended frame. It has no send, so a yield's own value is None.
type generator struct {
	activation *activation // nil once it has ended
	running    bool
}

// Type implements value.Object.
func (*generator) Type() *value.Type { return value.GeneratorType }

// Next implements value.Iterator.
func (g *generator) Next(t *value.Thread) value.Value {
	if g.running {
		return t.Raise(value.ValueError, "generator already executing")
	}
	a, line := g.activation, t.Line
	if a == nil {
		return value.Fail
	}
	t.Charge(8)
	g.running, a.frame.Yielded = true, false
	result := a.resume()
	g.running = false
	if a.frame.Yielded {
		t.Line = line
		return result
	}
	g.activation = nil
	switch {
	case result.OK() && !result.IsNone():
		t.Refuse("a generator that returns a value")
	case !result.OK() && t.Raised().Extends(value.StopIteration):
		t.Raise(value.RuntimeError, "generator raised StopIteration")
	}
	return value.Fail
}

func (c *compiler) yield(e *syntax.Yield) {
	if e.From {
		c.forEach(c.walk(e.X), c.suspend, nil)
	} else {
		c.push(e.X)
		c.suspend()
	}
	c.push(nil)
}

// suspend emits a yield of the top of the stack.
func (c *compiler) suspend() {
	if !c.closing {
		c.emit(gvm.YIELD_VALUE)
		return
	}
	c.do(func(a *activation, _ []value.Value) { a.t.Suspend() })
	c.emit(gvm.YIELD_VALUE)
	c.do(func(a *activation, _ []value.Value) { a.t.Resume() })
}

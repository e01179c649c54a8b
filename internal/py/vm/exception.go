package vm

import (
	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func (c *compiler) assert(s *syntax.Assert) {
	c.expr(s.Test)
	holds := c.jump(gvm.POP_JUMP_IF_TRUE)
	c.do(func(a *activation, v []value.Value) {
		if s.Message == nil {
			a.t.RaiseWith(value.AssertionError, value.Fail)
		} else {
			a.t.RaiseWith(value.AssertionError, v[0])
		}
	}, s.Message)
	c.land(holds)
}

func (c *compiler) raise(s *syntax.Raise) {
	if s.X != nil {
		c.do(func(a *activation, v []value.Value) { a.t.ThrowFrom(v[0], v[1]) }, s.X, s.Cause)
		return
	}
	c.do(func(a *activation, _ []value.Value) {
		if e := a.handled(); e != nil {
			a.t.Rethrow(e)
		} else {
			a.t.Raise(value.RuntimeError, "No active exception to reraise")
		}
	})
}

// guard emits body, and returns a temporary that then holds what it raised, or None.
func (c *compiler) guard(body func()) slot {
	c.push(nil)
	caught := c.save()
	failed := c.jump(gvm.SETUP_EXCEPT)
	body()
	c.emit(gvm.POP_BLOCK)
	end := c.jump(gvm.JUMP_ABSOLUTE)
	c.land(failed)
	c.emit(gvm.POP_TOP) // the class, above the exception
	c.push(selfSlot)
	c.emit(gvm.ROT_TWO, gvm.BINARY_SUBSCR)
	c.emitArg(gvm.STORE_FAST, int(caught))
	c.emit(gvm.POP_EXCEPT)
	c.land(end)
	return caught
}

// M__getitem__ implements py.I__getitem__. It catches the exception that gpython has unwound with.
// That is no op, because an op does not start while an exception is pending.
func (a *activation) M__getitem__(exception py.Object) (py.Object, error) {
	a.adopt(exception)
	return box(a.t.Wrap(a.t.Catch())), nil
}

// handle emits body as the handler of what the temporary holds.
func (c *compiler) handle(caught slot, body func()) {
	c.handling = &handling{caught, c.handling}
	body()
	c.handling = c.handling.outer
}

// rethrow raises what the temporary holds, unless that is None.
func (c *compiler) rethrow(caught slot) {
	c.do(func(a *activation, v []value.Value) {
		if e := exceptionIn(v[0]); e != nil {
			a.t.Rethrow(e)
		}
	}, caught)
}

// ensure emits body, and cleanup to run however body is left.
func (c *compiler) ensure(body, cleanup func()) {
	left := c.jump(gvm.SETUP_FINALLY)
	caught := c.guard(body)
	c.emit(gvm.POP_BLOCK)
	c.push(nil)
	c.land(left)
	c.handle(caught, cleanup)
	c.rethrow(caught)
	c.emit(gvm.END_FINALLY)
}

func (c *compiler) try(s *syntax.Try) {
	outer := c.closing
	c.closing = outer || s.SeesClose()
	if len(s.Finally) == 0 {
		c.tryExcept(s)
	} else {
		c.ensure(func() { c.tryExcept(s) }, c.later(s.Finally))
	}
	c.closing = outer
}

func (c *compiler) tryExcept(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		c.block(s.Body)
		return
	}
	caught := c.guard(c.later(s.Body))
	c.branch(caught, func() {
		var ends []jump
		c.handle(caught, func() {
			for _, h := range s.Handlers {
				ends = append(ends, c.handler(h, caught))
			}
		})
		c.rethrow(caught)
		c.land(ends...)
	}, c.later(s.Else))
}

// handler emits an except clause. It returns the jump that follows if the clause catches.
func (c *compiler) handler(h syntax.Handler, caught slot) jump {
	c.line = h.Line
	c.tick()
	c.apply(func(a *activation, v []value.Value) value.Value {
		if h.Type == nil {
			return value.True
		}
		catches, _ := a.t.Handles(v[1], exceptionIn(v[0]).Class)
		return value.Bool(catches)
	}, caught, h.Type)
	next := c.jump(gvm.POP_JUMP_IF_FALSE)
	if h.Target == nil {
		c.block(h.Body)
	} else {
		c.push(caught)
		c.store(h.Target)
		c.ensure(c.later(h.Body), func() {
			c.push(nil)
			c.store(h.Target)
			c.delete(h.Target)
		})
	}
	end := c.jump(gvm.JUMP_ABSOLUTE)
	c.land(next)
	return end
}

package vm

import (
	"maps"

	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func (c *compiler) block(body []syntax.Stmt) {
	for _, s := range body {
		c.stmt(s)
	}
}

// later returns a function that emits body.
func (c *compiler) later(body []syntax.Stmt) func() { return func() { c.block(body) } }

func (c *compiler) stmt(s syntax.Stmt) {
	defer func(outer int) { c.line = outer }(c.line)
	c.line = s.SourceLine()
	c.tick()
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.discard(s.X)
	case *syntax.Assign:
		c.expr(s.X)
		for i, target := range s.Targets {
			if i+1 < len(s.Targets) {
				c.emit(gvm.DUP_TOP)
			}
			c.store(target)
		}
	case *syntax.AugAssign:
		c.augment(s)
	case *syntax.AnnAssign:
		c.annotate(s)
	case *syntax.Delete:
		c.delete(&syntax.Display{Items: s.Targets})
	case *syntax.Return:
		c.push(s.X)
		c.emit(gvm.RETURN_VALUE)
	case *syntax.Assert:
		c.assert(s)
	case *syntax.Raise:
		c.raise(s)
	case *syntax.If:
		c.branch(s.Test, c.later(s.Body), c.later(s.Else))
	case *syntax.While:
		c.repeat(nil, func() jump {
			c.tick()
			c.expr(s.Test)
			return c.jump(gvm.POP_JUMP_IF_FALSE)
		}, c.later(s.Body), s.Else)
	case *syntax.For:
		c.forEach(c.walk(c.iterable(s.Iter)), func() {
			c.store(s.Target)
			c.block(s.Body)
		}, s.Else)
	case *syntax.Break:
		c.emit(gvm.BREAK_LOOP)
	case *syntax.Continue:
		c.loop.continues = append(c.loop.continues, c.jump(gvm.CONTINUE_LOOP))
	case *syntax.Try:
		c.try(s)
	case *syntax.Def:
		c.def(s)
	case *syntax.Import:
		c.importStmt(s)
	case *syntax.Unsupported:
		c.discard(s)
	}
}

func (c *compiler) importStmt(s *syntax.Import) {
	if s.Target != nil {
		c.apply(func(a *activation, _ []value.Value) value.Value { return lib.Import(a.t, s.Module, s.Member) })
		c.store(s.Target)
		return
	}
	c.do(func(a *activation, _ []value.Value) {
		if lib.Import(a.t, s.Module, "").OK() {
			a.t.Charge(10 * len(lib.Exports(s.Module)))
			maps.Copy(a.globals, lib.Exports(s.Module))
		}
	})
}

type loop struct{ continues []jump }

// repeat emits a loop. state, unless nil, stays on the stack. test starts a round, and
// returns the jump that ends the loop with the state popped.
func (c *compiler) repeat(state operand, test func() jump, body func(), otherwise []syntax.Stmt) {
	broken, held := c.jump(gvm.SETUP_LOOP), 0
	if state != nil {
		c.push(state)
		held++
	}
	top, outer := len(c.bytes), c.loop
	done := test()
	c.loop = new(loop)
	body()
	c.emitArg(gvm.JUMP_ABSOLUTE, top)
	if len(c.loop.continues) > 0 {
		c.land(c.loop.continues...)
		// gpython does not expect a "continue" in a finally clause, and leaves that clause's state on the stack.
		c.raw(func(a *activation, _ py.Tuple) py.Object {
			a.frame.Stack = a.frame.Stack[:a.frame.Block.Level+held]
			return py.None
		})
		c.emit(gvm.POP_TOP)
		c.emitArg(gvm.JUMP_ABSOLUTE, top)
	}
	c.loop = outer
	c.land(done)
	c.emit(gvm.POP_BLOCK)
	c.tick()
	c.block(otherwise)
	c.land(broken)
}

// forEach emits a loop over a walk. body starts with the item on the stack.
func (c *compiler) forEach(walk operand, body func(), otherwise []syntax.Stmt) {
	c.repeat(walk, func() jump {
		done := c.jump(gvm.FOR_ITER)
		c.tick()
		return done
	}, body, otherwise)
}

// walk returns an operand that starts a walk over an iterable.
func (c *compiler) walk(iterable operand) operand {
	return func() {
		c.raw(func(a *activation, operands py.Tuple) py.Object {
			return &walk{t: a.t, iter: a.t.Iterate(unbox(operands[0]))}
		}, iterable)
	}
}

package vm

import (
	"slices"

	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func (c *compiler) load(variable *syntax.Var) {
	if !variable.Global() {
		c.emitArg(gvm.LOAD_DEREF, c.cells[variable])
		return
	}
	name, builtin := variable.Name, lib.Lookup(variable.Name)
	c.apply(func(a *activation, _ []value.Value) value.Value {
		if v := a.globals[name]; v.OK() {
			return v
		} else if builtin.OK() {
			return builtin
		}
		return lib.Undefined(a.t, name)
	})
}

// store pops the top of the stack into target.
func (c *compiler) store(target syntax.Expr) {
	switch e := target.(type) {
	case *syntax.Name:
		if e.Var.Global() {
			c.do(func(a *activation, v []value.Value) { a.globals[e.ID] = v[0] }, stacked{})
		} else {
			c.emitArg(gvm.STORE_DEREF, c.cells[e.Var])
		}
	case *syntax.Index:
		c.do(setItem, stacked{}, e.X, e.Index)
	case *syntax.Attr:
		c.emit(gvm.POP_TOP)
		c.delete(e)
	case *syntax.Starred:
		c.store(e.X)
	case *syntax.Display:
		c.unpack(e.Items)
	}
}

func setItem(a *activation, v []value.Value) { a.t.SetItem(v[1], v[2], v[0]) }

func (c *compiler) unpack(targets []syntax.Expr) {
	n, star := len(targets), slices.IndexFunc(targets, syntax.IsStarred)
	c.raw(func(a *activation, operands py.Tuple) py.Object {
		values := a.t.Stack.Push(n)
		defer a.t.Stack.Pop(n)
		if !a.t.Unpack(unbox(operands[0]), values, star) {
			return nil
		}
		items := make(py.Tuple, n)
		for i, v := range values {
			items[i] = box(v)
		}
		return items
	}, stacked{})
	c.emitArg(gvm.UNPACK_SEQUENCE, n)
	for _, target := range targets {
		c.store(target)
	}
}

func (c *compiler) delete(target syntax.Expr) {
	switch e := target.(type) {
	case *syntax.Name:
		if !e.Var.Global() {
			c.emitArg(gvm.DELETE_DEREF, c.cells[e.Var])
			return
		}
		c.do(func(a *activation, _ []value.Value) {
			if !a.globals[e.ID].OK() {
				a.t.Raise(value.NameError, "name '%s' is not defined", value.Str(e.ID))
			}
			delete(a.globals, e.ID)
		})
	case *syntax.Index:
		c.do(func(a *activation, v []value.Value) { a.t.SetItem(v[0], v[1], value.Fail) }, e.X, e.Index)
	case *syntax.Attr:
		c.do(func(a *activation, v []value.Value) { a.t.SetAttr(v[0], e.Name) }, e.X)
	case *syntax.Display:
		for _, item := range e.Items {
			c.delete(item)
		}
	}
}

func (c *compiler) augment(s *syntax.AugAssign) {
	inPlace := func(a *activation, v []value.Value) value.Value { return a.t.InPlace(s.Op, v[0], v[1]) }
	item, ok := s.Target.(*syntax.Index)
	if !ok { // no attribute can be set, so it does not matter that its owner is evaluated twice
		c.apply(inPlace, s.Target, s.X)
		c.store(s.Target)
		return
	}
	c.expr(item.X)
	x := c.save()
	c.expr(item.Index)
	key := c.save()
	c.apply(getItem, x, key)
	c.apply(inPlace, stacked{}, s.X)
	c.do(setItem, stacked{}, x, key)
}

func (c *compiler) annotate(s *syntax.AnnAssign) {
	var evaluated []syntax.Expr
	if s.X != nil {
		c.expr(s.X)
		c.store(s.Target)
	} else if item, ok := s.Target.(*syntax.Index); ok {
		evaluated = []syntax.Expr{item.X, item.Index}
	} else if attr, ok := s.Target.(*syntax.Attr); ok {
		evaluated = []syntax.Expr{attr.X}
	}
	if c.scope.Parent == nil {
		evaluated = append(evaluated, s.Annotation)
	}
	c.discard(evaluated...)
}

// discard evaluates expressions, any of which may be nil, for their effects.
func (c *compiler) discard(list ...syntax.Expr) {
	for _, e := range list {
		if e != nil {
			c.expr(e)
			c.emit(gvm.POP_TOP)
		}
	}
}

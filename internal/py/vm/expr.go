package vm

import (
	"slices"

	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// expr emits code that pushes the value of e.
func (c *compiler) expr(e syntax.Expr) {
	defer func(outer int) { c.line = outer }(c.line)
	c.line = e.SourceLine()
	switch e := e.(type) {
	case *syntax.Const:
		c.constant(box(value.Constant(e.Value)))
	case *syntax.Name:
		c.load(e.Var)
	case *syntax.Unary:
		c.apply(func(a *activation, v []value.Value) value.Value {
			if e.Op == syntax.Not {
				return value.Bool(!v[0].Truth())
			}
			return a.t.Unary(e.Op, v[0])
		}, e.X)
	case *syntax.Binary:
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.Binary(e.Op, v[0], v[1]) }, e.X, e.Y)
	case *syntax.Logic:
		c.logic(e)
	case *syntax.Compare:
		c.compare(e)
	case *syntax.Cond:
		c.branch(e.Test, func() { c.expr(e.Then) }, func() { c.expr(e.Else) })
	case *syntax.Call:
		c.call(e)
	case *syntax.Attr:
		c.attr(e.X, e.Name)
	case *syntax.Index:
		if s, ok := e.Index.(*syntax.Slice); ok {
			c.apply(func(a *activation, v []value.Value) value.Value { return a.t.GetSlice(v[0], v[1], v[2], v[3]) }, e.X, s.Lo, s.Hi, s.Step)
		} else {
			c.apply(getItem, e.X, e.Index)
		}
	case *syntax.Slice:
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.NewSlice(v[0], v[1], v[2]) }, e.Lo, e.Hi, e.Step)
	case *syntax.Display:
		c.display(e)
	case *syntax.Dict:
		c.dict(e)
	case *syntax.Comp:
		c.comprehension(e)
	case *syntax.Lambda:
		c.function(e.Func)
	case *syntax.Walrus:
		c.expr(e.X)
		c.emit(gvm.DUP_TOP)
		c.store(e.Target)
	case *syntax.Yield:
		c.yield(e)
	case *syntax.FString:
		if len(e.Parts) == 1 {
			c.expr(e.Parts[0])
		} else {
			c.apply(join, c.list(e.Parts))
		}
	case *syntax.Field:
		spec := e.Spec
		if spec == nil {
			spec = &syntax.FString{Pos: e.Pos}
		}
		c.apply(func(a *activation, v []value.Value) value.Value {
			return lib.Format(a.t, v[0], e.Conversion, v[1].Str())
		}, e.X, spec)
	default:
		c.refuse(e.(*syntax.Unsupported).What)
	}
}

func getItem(a *activation, v []value.Value) value.Value { return a.t.GetItem(v[0], v[1]) }

// join concatenates a list of strs.
func join(a *activation, v []value.Value) value.Value {
	var text []byte
	for _, part := range v[0].List().Items {
		text = a.t.Write(text, part.Str())
	}
	return value.Str(value.Seal(text))
}

func (c *compiler) attr(x operand, name string) {
	c.apply(func(a *activation, v []value.Value) value.Value { return a.t.Attr(v[0], name) }, x)
}

// branch emits code that runs then if test is true, and otherwise the other.
func (c *compiler) branch(test operand, then, otherwise func()) {
	c.push(test)
	skip := c.jump(gvm.POP_JUMP_IF_FALSE)
	then()
	end := c.jump(gvm.JUMP_ABSOLUTE)
	c.land(skip)
	otherwise()
	c.land(end)
}

func (c *compiler) logic(e *syntax.Logic) {
	settled := gvm.JUMP_IF_FALSE_OR_POP
	if e.Op == syntax.Or {
		settled = gvm.JUMP_IF_TRUE_OR_POP
	}
	c.expr(e.Operands[0])
	var ends []jump
	for _, x := range e.Operands[1:] {
		ends = append(ends, c.jump(settled))
		c.expr(x)
	}
	c.land(ends...)
}

func (c *compiler) compare(e *syntax.Compare) {
	c.expr(e.Operands[0])
	var failures []jump
	for i, op := range e.Ops {
		compare := func(a *activation, v []value.Value) value.Value { return a.t.Compare(op, v[0], v[1]) }
		if i+1 == len(e.Ops) {
			c.apply(compare, stacked{}, e.Operands[i+1])
			break
		}
		c.expr(e.Operands[i+1])
		c.emit(gvm.DUP_TOP, gvm.ROT_THREE)
		c.apply(compare, stacked{}, stacked{})
		failures = append(failures, c.jump(gvm.JUMP_IF_FALSE_OR_POP))
	}
	if len(failures) > 0 {
		end := c.jump(gvm.JUMP_ABSOLUTE)
		c.land(failures...)
		c.emit(gvm.ROT_TWO, gvm.POP_TOP)
		c.land(end)
	}
}

func (c *compiler) call(e *syntax.Call) {
	if name, ok := e.Fn.(*syntax.Name); ok && name.ID == "eval" && len(e.Keywords) == 0 {
		c.eval(e)
		return
	}
	if len(e.Keywords) == 0 && fitStack(e.Args) {
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.Call(v[0], v[1:], nil) },
			slices.Concat([]operand{e.Fn}, operands(e.Args))...)
		return
	}
	named := make([]syntax.Expr, len(e.Keywords))
	for i, k := range e.Keywords {
		named[i] = k.X
	}
	c.apply(func(a *activation, v []value.Value) value.Value {
		var keywords []value.Keyword
		for i, item := range v[2].List().Items {
			if name := e.Keywords[i].Name; name != "" {
				keywords = append(keywords, value.Keyword{Name: name, Value: item})
				continue
			}
			keywords, _ = a.t.AddKeywords(keywords, item)
			if a.t.Failed() {
				return value.Fail
			}
		}
		return a.t.Call(v[0], v[1].List().Items, keywords)
	}, e.Fn, c.list(e.Args), c.list(named))
}

// eval emits a call of something named eval. The builtin sees the variables of the caller.
func (c *compiler) eval(e *syntax.Call) {
	if c.named == nil {
		c.named = map[string]int{}
		for v, i := range c.cells {
			c.named[v.Name] = i
		}
	}
	named := c.named
	c.apply(func(a *activation, v []value.Value) value.Value {
		t, args := a.t, v[1].List().Items
		if !v[0].Same(lib.Lookup("eval")) {
			return t.Call(v[0], args, nil)
		}
		local := func(name string) value.Value {
			if i, ok := named[name]; ok {
				return unbox(a.cell(i).Get())
			}
			return value.Fail
		}
		x, scope, bound, ok := lib.PrepareEval(t, args, local, func(name string) value.Value { return a.globals[name] })
		if !ok {
			return value.Fail
		}
		m := &module{a.run, make(map[string]value.Value, len(bound))}
		for i, v := range scope.Vars {
			m.globals[v.Name] = bound[i]
		}
		inner := newCompiler(scope, t.Line)
		inner.stmt(&syntax.Return{X: x})
		compiled := inner.finish()
		t.Charge(compileSteps * len(inner.bytes))
		return m.activate(compiled, nil).resume()
	}, e.Fn, c.list(e.Args))
}

// compileSteps is the charge for a byte of the code that eval compiles.
const compileSteps = 4

package vm

import (
	"slices"

	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A function is a closure.
type function struct {
	code       *code
	module     *module
	defaults   []value.Value // one a parameter, or nil
	captured   []py.Object   // cells
	source     *syntax.Func
	annotation value.Value
}

// Type implements value.Object.
func (*function) Type() *value.Type { return value.FunctionType }

// Definition implements value.Function.
func (f *function) Definition() *syntax.Func { return f.source }

// Annotation implements value.Function.
func (f *function) Annotation() *value.Value { return &f.annotation }

// Global implements value.Function.
func (f *function) Global(name string) value.Value { return f.module.globals[name] }

// Call implements value.Callable.
func (f *function) Call(t *value.Thread, args []value.Value, keywords []value.Keyword) value.Value {
	a := f.module.activate(f.code, f.captured)
	bound := t.Stack.Push(len(f.code.Params))
	ok := f.code.Bind(t, bound, args, keywords, f.defaults)
	for i := 0; ok && i < len(bound); i++ {
		a.cell(i).Set(box(bound[i]))
	}
	t.Stack.Pop(len(bound))
	if !ok {
		return value.Fail
	}
	return a.start(f.code)
}

// start runs a new activation of c, or returns the generator that will.
func (a *activation) start(c *code) value.Value {
	if !c.generator {
		line := a.t.Line
		result := a.resume()
		if result.OK() {
			a.t.Line, a.t.Returned = line, a.last.line
		}
		return result
	}
	g := value.New[generator](a.t)
	g.activation = a
	return a.t.Wrap(g)
}

// captures returns the cells of this code that an inner scope shares.
func (c *compiler) captures(inner *syntax.Scope) []int {
	cells := make([]int, len(inner.Free))
	for i, v := range inner.Free {
		cells[i] = c.cells[v]
	}
	return cells
}

// capture appends some of a's cells.
func (a *activation) capture(into []py.Object, cells []int) []py.Object {
	for _, i := range cells {
		into = append(into, a.cell(i))
	}
	return into
}

// function emits code that pushes a new closure of def.
func (c *compiler) function(def *syntax.Func) {
	inner := newCompiler(def.Scope, c.evalLine)
	inner.code.Signature, inner.code.generator = value.SignatureOf(def), def.Generator
	inner.block(def.Body)
	compiled, cells := inner.finish(), c.captures(def.Scope)
	defaults := &syntax.Display{Pos: syntax.Pos{Line: c.line}, Kind: syntax.TupleOf}
	if slices.ContainsFunc(def.Params, func(p syntax.Param) bool { return p.Default != nil }) {
		for _, p := range def.Params {
			defaults.Items = append(defaults.Items, p.Default)
		}
	}
	c.apply(func(a *activation, v []value.Value) value.Value {
		f := value.New[function](a.t)
		*f = function{compiled, a.module, v[0].Tuple(), a.capture(value.MakeHolding[py.Object](a.t, len(cells), retained)[:0], cells), def, value.Fail}
		return a.t.Wrap(f)
	}, defaults)
	for i, p := range def.Params {
		if i > 0 || p.Annotation == nil {
			c.discard(p.Annotation)
			continue
		}
		c.apply(func(_ *activation, v []value.Value) value.Value {
			v[0].Object().(*function).annotation = v[1]
			return v[0]
		}, stacked{}, p.Annotation)
	}
	c.discard(def.Returns)
}

func (c *compiler) def(s *syntax.Def) {
	for _, decorator := range s.Decorators {
		c.expr(decorator)
	}
	c.function(s.Func)
	for range s.Decorators {
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.Call(v[0], v[1:], nil) }, stacked{}, stacked{})
	}
	c.store(s.Target)
}

// comprehension emits e as a function of its first walk, and a call of that.
func (c *compiler) comprehension(e *syntax.Comp) {
	inner := newCompiler(e.Scope, c.evalLine)
	inner.line, inner.code.generator = e.Line, e.Kind == syntax.GeneratorOf
	if e.Kind == syntax.GeneratorOf {
		inner.clauses(e.Clauses, sourceSlot, func() { inner.discard(&syntax.Yield{Pos: e.Pos, X: e.Item}) })
	} else {
		inner.apply(builders[e.Kind].empty)
		result := inner.save()
		inner.clauses(e.Clauses, sourceSlot, func() {
			if e.Key == nil {
				inner.apply(builders[e.Kind].add, result, e.Item)
			} else {
				inner.apply(builders[e.Kind].add, result, e.Key, e.Item)
			}
			inner.emit(gvm.POP_TOP)
		})
		inner.push(result)
		inner.emit(gvm.RETURN_VALUE)
	}
	compiled, cells := inner.finish(), c.captures(e.Scope)
	c.raw(func(a *activation, operands py.Tuple) py.Object {
		var few [8]py.Object
		called := a.activate(compiled, a.capture(few[:0], cells))
		called.frame.LocalVars[sourceSlot] = operands[0]
		return box(called.start(compiled))
	}, c.walk(c.iterable(e.Clauses[0].Iter)))
}

// clauses emits nested loops around body. The outermost is over walk.
func (c *compiler) clauses(clauses []syntax.Clause, walk operand, body func()) {
	c.forEach(walk, func() {
		c.store(clauses[0].Target)
		var skips []jump
		for _, test := range clauses[0].Ifs {
			c.expr(test)
			skips = append(skips, c.jump(gvm.POP_JUMP_IF_FALSE))
		}
		if rest := clauses[1:]; len(rest) > 0 {
			c.clauses(rest, c.walk(c.iterable(rest[0].Iter)), body)
		} else {
			body()
		}
		c.land(skips...)
	}, nil)
}

package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A code is the compiled body of a module, a function or a generator expression.
type code struct {
	value.Signature
	source    *syntax.Func // nil unless it is a function's
	body      block
	slotCount int
	boxes     boxes
	free      []int // the slots that take a closure's boxes
	generator bool
	direct    int // how many positional arguments need no binding, or -1
}

// A function is a closure.
type function struct {
	code       *code
	globals    *Globals
	defaults   []value.Value // one a parameter, or nil
	captured   []value.Value
	annotation value.Value
}

var functions = value.NewPool[function]()

func (c *compiler) code(scope *syntax.Scope, body func() block) *code {
	if c.codes[scope] != nil {
		return c.codes[scope]
	}
	outer, outerScope, weight, loops, inFor := c.unit, c.scope, c.weight, c.loops, c.inFor
	c.unit, c.scope, c.weight, c.loops, c.inFor = newUnit(scope), scope, 0, 0, false
	compiled := &code{source: scope.Func, direct: -1, generator: scope.Comp != nil, boxes: c.boxes(scope)}
	if fn := scope.Func; fn != nil {
		compiled.Signature, compiled.generator = value.SignatureOf(fn), fn.Generator
		if compiled.Plain() {
			compiled.direct = len(fn.Params)
		}
	}
	for _, v := range scope.Free {
		compiled.free = append(compiled.free, c.unit.slot(v))
	}
	compiled.body = body()
	compiled.slotCount = c.unit.slotCount
	c.unit, c.scope, c.weight, c.loops, c.inFor = outer, outerScope, weight, loops, inFor
	c.codes[scope] = compiled
	return compiled
}

// closure returns code that makes a function of compiled, which belongs to scope.
func (c *compiler) closure(scope *syntax.Scope, compiled *code) func(*frame) *function {
	slots := make([]int, len(scope.Free))
	for i, v := range scope.Free {
		slots[i] = c.unit.slot(v)
	}
	c.weight += 4 + len(slots)
	return func(f *frame) *function {
		fn := functions.New(f.t)
		*fn = function{code: compiled, globals: f.globals, captured: f.t.Values(len(slots))}
		for i, slot := range slots {
			fn.captured[i] = f.slots[slot]
		}
		return fn
	}
}

// function compiles the expression that makes a function.
func (c *compiler) function(def *syntax.Func) expr {
	defaults, hasDefaults := make([]expr, len(def.Params)), false
	var annotations []expr
	for i, p := range def.Params {
		if p.Default != nil {
			defaults[i], hasDefaults = c.expr(p.Default), true
		}
		if p.Annotation != nil {
			annotations = append(annotations, c.expr(p.Annotation))
		}
	}
	if def.Returns != nil {
		annotations = append(annotations, c.expr(def.Returns))
	}
	annotated := len(def.Params) > 0 && def.Params[0].Annotation != nil
	build := c.closure(def.Scope, c.code(def.Scope, func() block { return c.functionBody(def) }))
	return func(f *frame) value.Value {
		fn := build(f)
		if hasDefaults {
			fn.defaults = f.t.Values(len(defaults))
			for i, eval := range defaults {
				fn.defaults[i] = value.Fail
				if eval != nil {
					fn.defaults[i] = eval(f)
					if f.t.Failed() {
						return value.Fail
					}
				}
			}
		}
		for i, eval := range annotations {
			if hint := eval(f); !hint.OK() {
				return value.Fail
			} else if i == 0 && annotated {
				fn.annotation = hint
			}
		}
		return f.t.Wrap(fn)
	}
}

func (c *compiler) functionBody(def *syntax.Func) block {
	if c.sharing == nil || def != c.sharing.entry || def.Generator {
		return c.block(def.Body)
	}
	steps, rest := c.prelude(def.Body)
	body := block{steps: steps}
	for i, s := range rest {
		if c.feedback != nil {
			body.steps = append(body.steps, c.milestone(len(rest)-i))
		}
		body.steps = append(body.steps, c.step(s))
		c.sharing.learn(c, s)
	}
	if c.feedback != nil {
		c.noteCarried(def)
	}
	return body
}

func (*function) Type() *value.Type { return value.FunctionType }

// Definition implements value.Function.
func (fn *function) Definition() *syntax.Func { return fn.code.source }

// Annotation implements value.Function.
func (fn *function) Annotation() *value.Value { return &fn.annotation }

// Global implements value.Function.
func (fn *function) Global(name string) value.Value { return fn.globals.Get(name) }

// Defaults returns a default or Fail for each parameter of a function. It returns
// nil if there are no defaults, or if v is not a function of the screen.
func Defaults(v value.Value) []value.Value {
	if fn, ok := v.Object().(*function); ok {
		return fn.defaults
	}
	return nil
}

// Freeze implements value.Freezable.
func (fn *function) Freeze(t *value.Thread, owner value.Owner) bool {
	return len(fn.captured) == 0 && t.Freeze(value.Tuple(fn.defaults), owner)
}

// Call implements value.Callable.
func (fn *function) Call(t *value.Thread, args []value.Value, keywords []value.Keyword) value.Value {
	return fn.call(t, args, keywords, goal{})
}

func (fn *function) call(t *value.Thread, args []value.Value, keywords []value.Keyword, goal goal) value.Value {
	slots := fn.push(t)
	if len(args) == fn.code.direct && len(keywords) == 0 {
		value.CopyFew(slots[1:], args)
	} else if !fn.code.Bind(t, slots[1:], args, keywords, fn.defaults) {
		t.Stack.Pop(len(slots))
		return value.Fail
	}
	return fn.run(slots, goal)
}

// push returns the empty slots of a call, for the arguments to go in from slot 1.
func (fn *function) push(t *value.Thread) []value.Value {
	slots := t.Stack.Push(fn.code.slotCount)
	for i := len(slots) - 1; i >= 0; i-- { // faster than clear for a few slots
		slots[i] = value.Fail
	}
	return slots
}

// run runs the body on slots from push, and pops them.
func (fn *function) run(slots []value.Value, goal goal) value.Value {
	m, code := fn.globals.machine, fn.code
	t := m.t
	t.Charge(6 + len(slots)/4)
	t.Enter()
	f := m.frame(slots, fn.globals)
	for i, slot := range code.free {
		slots[slot] = fn.captured[i]
	}
	code.boxes.fill(f)
	result := value.None
	if code.generator {
		result = newGenerator(f, code)
	} else {
		f.goal = goal
		line := t.Line
		switch code.body.run(f) {
		case raised:
			result, line = value.Fail, t.Line
		case returned:
			result = f.result
		default:
			if goal.measured {
				m.trace.returnConstant(f, value.None)
			}
		}
		t.Line, t.Returned = line, t.Line
	}
	t.Leave()
	t.Stack.Pop(len(slots))
	return result
}

package screen

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func (c *compiler) call(e *syntax.Call) expr {
	c.weight += 2
	if len(e.Keywords) > 0 || hasStar(e.Args) {
		return c.generalCall(e)
	}
	if method, ok := e.Fn.(*syntax.Attr); ok {
		return c.methodCall(method, e.Args)
	}
	name := c.builtin(e.Fn)
	if comp := c.consumed(e); comp != nil {
		if fused := c.fusedCall(name, comp); fused != nil {
			return fused
		}
	}
	if name == "eval" {
		return c.eval(e.Args)
	}
	if name != "" {
		if direct := c.builtinCall(name, e.Args); direct != nil {
			return direct
		}
	}
	callee, args := c.operand(e.Fn), c.operands(e.Args)
	return func(f *frame) value.Value { return invoke(f, callee.get(f), args, goal{}) }
}

// invoke calls callee, which may be Fail, with positional arguments.
func invoke(f *frame, callee value.Value, args []operand, goal goal) value.Value {
	t := f.t
	fn, _ := callee.Object().(*function)
	if fn != nil && fn.code.direct == len(args) {
		slots := fn.push(t)
		if evalInto(f, slots[1:], args) {
			return fn.run(slots, goal)
		}
		t.Stack.Pop(len(slots))
		return value.Fail
	}
	values, result := t.Stack.Push(len(args)), value.Fail
	switch {
	case !callee.OK() || !evalInto(f, values, args):
	case fn != nil:
		result = fn.call(t, values, nil, goal)
	default:
		result = t.Call(callee, values, nil)
	}
	t.Stack.Pop(len(values))
	return result
}

// takes reports whether b's Fn can be given n arguments, followed by Fail for the rest.
func takes(b *value.Builtin, n int) bool {
	return b != nil && !b.Impure && n >= b.Required && n <= b.Positional &&
		!slices.ContainsFunc(b.Params[n:], func(p value.Param) bool { return !p.Optional })
}

// builtinCall binds the arguments of a builtin now, or returns nil if it cannot.
func (c *compiler) builtinCall(name string, arguments []syntax.Expr) expr {
	b, _ := lib.Lookup(name).Object().(*value.Builtin)
	if class, ok := lib.Lookup(name).Object().(*value.Type); ok && !class.Extends(value.BaseException) {
		b = class.New
	}
	if b != nil && b.Direct != nil && !b.Impure {
		args := c.operands(arguments)
		return func(f *frame) value.Value {
			values, result := f.t.Stack.Push(len(args)), value.Fail
			if evalInto(f, values, args) {
				result = b.Direct(f.t, values)
			}
			f.t.Stack.Pop(len(args))
			return result
		}
	}
	if !takes(b, len(arguments)) {
		return nil
	}
	if special := c.shortCut(name, arguments, b); special != nil {
		return special
	}
	args := c.operands(arguments)
	return func(f *frame) value.Value { return callDirectly(f, b, value.Fail, args) }
}

// callDirectly calls a builtin that takes args, after the receiver if that is not Fail.
func callDirectly(f *frame, b *value.Builtin, receiver value.Value, args []operand) value.Value {
	t := f.t
	slots := t.Stack.Push(len(b.Params))
	rest := slots
	if receiver.OK() {
		slots[0], rest = receiver, slots[1:]
	}
	for i := range rest {
		rest[i] = value.Fail
		if i < len(args) {
			if rest[i] = args[i].get(f); !rest[i].OK() {
				t.Stack.Pop(len(slots))
				return value.Fail
			}
		}
	}
	result := b.Fn(t, slots)
	if !result.OK() && len(slots) > 0 {
		f.blame(Calling, slots[0], slots[min(1, len(slots)-1)])
	}
	t.Stack.Pop(len(slots))
	return result
}

// receivers are the types whose methods are found at compile time.
var receivers = map[value.Kind]*value.Type{
	value.StrKind: value.StrType, value.ListKind: value.ListType, value.TupleKind: value.TupleType,
	value.SetKind: value.SetType, value.FloatKind: value.FloatType, value.IntKind: value.IntType,
}

func (c *compiler) methodCall(method *syntax.Attr, arguments []syntax.Expr) expr {
	receiver, args := c.operand(method.X), c.operands(arguments)
	var known [value.ObjectKind + 1]*value.Builtin
	for kind, class := range receivers {
		if b := class.Method(method.Name); takes(b, 1+len(args)) {
			known[kind] = b
		}
	}
	return methodShortCut(method.Name, receiver, args, func(f *frame, v value.Value) value.Value {
		if b := known[v.Kind()]; b != nil {
			return callDirectly(f, b, v, args)
		} else if !v.OK() {
			return v
		}
		if class := v.Type(); class.GetAttr == nil {
			if b := class.Method(method.Name); takes(b, 1+len(args)) {
				f.t.Charge(6)
				return callDirectly(f, b, v, args)
			}
		}
		return invoke(f, f.t.Attr(v, method.Name), args, goal{})
	})
}

func (c *compiler) generalCall(e *syntax.Call) expr {
	callee, args := c.operand(e.Fn), c.items(e.Args)
	named := make([]operand, len(e.Keywords))
	for i, k := range e.Keywords {
		named[i] = c.operand(k.X)
	}
	c.weight += 10 * len(named)
	return func(f *frame) value.Value {
		fn := callee.get(f)
		if !fn.OK() {
			return fn
		}
		values, ok := args(f)
		keywords := make([]value.Keyword, 0, len(named))
		for i := 0; ok && i < len(named); i++ {
			v := named[i].get(f)
			if ok = v.OK(); ok && e.Keywords[i].Name == "" {
				keywords, ok = f.t.AddKeywords(keywords, v)
			} else {
				keywords = append(keywords, value.Keyword{Name: e.Keywords[i].Name, Value: v})
			}
		}
		if !ok {
			return value.Fail
		}
		return f.t.Call(fn, values, keywords)
	}
}

// eval compiles a call of eval, which sees the variables of the scope that it is in.
func (c *compiler) eval(arguments []syntax.Expr) expr {
	args, locals := c.items(arguments), map[string]func(*frame) *value.Value{}
	if c.scope.Parent != nil {
		for _, v := range slices.Concat(c.scope.Vars, c.scope.Free) {
			locals[v.Name] = c.place(v)
		}
	}
	return func(f *frame) value.Value {
		values, ok := args(f)
		if !ok {
			return value.Fail
		}
		local := func(name string) value.Value {
			if place := locals[name]; place != nil {
				return *place(f)
			}
			return value.Fail
		}
		e, scope, bound, ok := lib.PrepareEval(f.t, values, local, f.globals.Get)
		if !ok {
			f.blame(Calling, value.Tuple(values), value.Fail)
			return value.Fail
		}
		return f.globals.machine.evaluate(e, scope, bound, f.t.Line)
	}
}

// evaluate runs an expression once, with a value or Fail for each variable of its scope.
func (m *Machine) evaluate(e syntax.Expr, scope *syntax.Scope, bound []value.Value, line int) value.Value {
	for i, v := range scope.Vars {
		if bound[i].OK() {
			v.Stores++ // so that it is not taken for a builtin
		}
	}
	module := &syntax.Module{Body: []syntax.Stmt{&syntax.Return{Pos: syntax.Pos{Line: line}, X: e}}, Scope: scope}
	main := function{code: Compile(module).main, globals: &Globals{machine: m, scope: scope, values: bound}}
	return main.run(main.push(m.t), goal{})
}

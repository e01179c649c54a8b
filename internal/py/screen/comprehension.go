package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// consumed returns the generator expression that a call exhausts or abandons before it returns, or nil.
func (c *compiler) consumed(call *syntax.Call) *syntax.Comp {
	if len(call.Args) != 1 {
		return nil
	}
	comp, ok := call.Args[0].(*syntax.Comp)
	if !ok || comp.Kind != syntax.GeneratorOf {
		return nil
	}
	switch name := c.builtin(call.Fn); name {
	case "all", "any", "sum", "min", "max", "set", "list", "tuple", "sorted":
		if len(call.Keywords) == 0 {
			return comp
		}
	}
	if method, ok := call.Fn.(*syntax.Attr); ok && method.Name == "join" && len(call.Keywords) == 0 {
		return comp
	}
	return nil
}

// calleeName returns the name of the builtin or the method that a call is sure to be of, or "".
func (c *compiler) calleeName(call *syntax.Call) string {
	if method, ok := call.Fn.(*syntax.Attr); ok {
		return method.Name
	}
	return c.builtin(call.Fn)
}

// inline compiles the loops of a comprehension into the present frame. The
// innermost statement may end them all with returned.
func (c *compiler) inline(comp *syntax.Comp, innermost func() stmt) stmt {
	levels := 1 + c.levels[comp] // CPython gives it a frame
	var clause func(i int) stmt
	clause = func(i int) stmt {
		if i == len(comp.Clauses) {
			return innermost()
		}
		above := 0
		if i == 0 {
			above = levels
		}
		return c.loop(comp.Clauses[i].Target, comp.Clauses[i].Iter, above, comp.Scope, func() stmt {
			return c.filtered(comp.Clauses[i].Ifs, clause(i+1))
		})
	}
	loops, boxing := clause(0), c.boxes(comp.Scope)
	slots := make([]int, len(comp.Scope.Vars))
	for i, v := range comp.Scope.Vars {
		slots[i] = c.unit.slot(v)
	}
	return func(f *frame) control {
		for _, slot := range slots {
			f.slots[slot] = value.Fail
		}
		boxing.fill(f)
		f.t.Descend(levels)
		ending := loops(f)
		f.t.Descend(-levels)
		if ending == raised && comp.Kind == syntax.GeneratorOf && f.t.Raised().Extends(value.StopIteration) {
			f.t.Raise(value.RuntimeError, "generator raised StopIteration")
		}
		return ending
	}
}

func (c *compiler) filtered(filters []syntax.Expr, body stmt) stmt {
	if len(filters) == 0 {
		return body
	}
	condition := c.test(filters[0])
	if len(filters) > 1 {
		condition = c.logicTest(&syntax.Logic{Op: syntax.And, Operands: filters})
	}
	return func(f *frame) control {
		switch condition(f) {
		case yes:
			return body(f)
		case no:
			return proceed
		}
		return raised
	}
}

// fold compiles a comprehension whose innermost statement updates a result in the given slot.
func (c *compiler) fold(comp *syntax.Comp, start expr, innermost func(result int) stmt) expr {
	result := c.unit.temporary()
	loops := c.inline(comp, func() stmt { return innermost(result) })
	return func(f *frame) value.Value {
		f.slots[result] = start(f)
		if loops(f) == raised {
			return value.Fail
		}
		return f.slots[result]
	}
}

func proceedIf(ok bool) control {
	if ok {
		return proceed
	}
	return raised
}

func (c *compiler) comprehension(comp *syntax.Comp, kind syntax.Collection) expr {
	switch kind {
	case syntax.GeneratorOf:
		if !c.fused[comp] {
			return c.generatorExpr(comp)
		}
	case syntax.SetOf:
		return c.fold(comp, func(f *frame) value.Value { return f.t.NewSet().Value() }, func(result int) stmt {
			item := c.operand(comp.Item)
			return func(f *frame) control {
				v := item.get(f)
				return proceedIf(v.OK() && f.slots[result].Set().Add(f.t, v))
			}
		})
	case syntax.DictOf:
		return c.fold(comp, func(f *frame) value.Value { return f.t.NewDict().Value() }, func(result int) stmt {
			pair := c.operands([]syntax.Expr{comp.Key, comp.Item})
			return func(f *frame) control {
				var entry [2]value.Value
				return proceedIf(evalInto(f, entry[:], pair) && f.slots[result].Dict().Put(f.t, entry[0], entry[1]))
			}
		})
	}
	return c.fold(comp, func(f *frame) value.Value { return f.t.NewList(nil).Value() }, func(result int) stmt {
		item := c.operand(comp.Item)
		return func(f *frame) control {
			v := item.get(f)
			if !v.OK() {
				return raised
			}
			f.slots[result].List().Append(f.t, v)
			return proceed
		}
	})
}

// fusedCall compiles a builtin together with the generator expression that it
// consumes. It returns nil if the builtin should be given a list.
func (c *compiler) fusedCall(name string, comp *syntax.Comp) expr {
	switch name {
	case "set":
		return c.comprehension(comp, syntax.SetOf)
	case "list":
		return c.comprehension(comp, syntax.ListOf)
	case "all", "any":
		decisive := truthOf(name == "any")
		return c.fold(comp, constant(value.Bool(name == "all")), func(result int) stmt {
			item := c.test(comp.Item)
			return func(f *frame) control {
				switch item(f) {
				case decisive:
					f.slots[result] = value.Bool(decisive == yes)
					return returned
				case failed:
					return raised
				}
				return proceed
			}
		})
	case "sum":
		return c.fold(comp, constant(value.Int(0)), func(result int) stmt {
			item := c.operand(comp.Item)
			return func(f *frame) control {
				v := item.get(f).Unbool()
				total := &f.slots[result]
				if n, ok := value.AddSmall(total.Small(), v.Small()); ok && v.IsSmall() && total.IsSmall() {
					*total = value.Int(n)
					return proceed
				} else if v.OK() {
					*total = f.t.Add(*total, v)
				}
				return proceedIf(v.OK() && total.OK())
			}
		})
	case "min", "max":
		return c.fusedExtreme(name, comp)
	}
	return nil
}

func (c *compiler) fusedExtreme(name string, comp *syntax.Comp) expr {
	beats := syntax.Less
	if name == "max" {
		beats = syntax.Greater
	}
	extreme := c.fold(comp, constant(value.Fail), func(result int) stmt {
		item := c.operand(comp.Item)
		return func(f *frame) control {
			v, better := item.get(f), yes
			if v.OK() && f.slots[result].OK() {
				better = compare(f.t, beats, v, f.slots[result])
			}
			if better == yes {
				f.slots[result] = v
			}
			return proceedIf(v.OK() && better != failed)
		}
	})
	return func(f *frame) value.Value {
		v := extreme(f)
		if !v.OK() && !f.t.Failed() {
			return f.t.Raise(value.ValueError, "%s() arg is an empty sequence", value.ASCII(name))
		}
		return v
	}
}

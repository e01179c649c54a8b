package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A generator is a suspended frame. Each statement around a yield keeps its
// place in a slot, and goes straight back there while the frame is resuming.
type generator struct {
	frame
	body          *block
	running, done bool
}

func newGenerator(start *frame, code *code) value.Value {
	g := value.New[generator](start.t)
	g.frame = frame{t: start.t, slots: start.t.Values(len(start.slots)), globals: start.globals}
	g.body = &code.body
	copy(g.slots, start.slots)
	return start.t.Wrap(g)
}

func (*generator) Type() *value.Type { return value.GeneratorType }

// Next implements value.Iterator.
func (g *generator) Next(t *value.Thread) value.Value {
	if g.running {
		return t.Raise(value.ValueError, "generator already executing")
	}
	if g.done {
		return value.Fail
	}
	t.Charge(6)
	t.Enter()
	line := t.Line
	g.running = true
	ending := g.body.run(&g.frame)
	g.running, g.resuming, g.done = false, true, ending != yielded
	t.Leave()
	switch {
	case ending == yielded:
		t.Line = line
		return g.result
	case ending == returned && !g.result.IsNone():
		t.Refuse("a generator that returns a value")
	case ending == raised && t.Raised().Extends(value.StopIteration):
		t.Raise(value.RuntimeError, "generator raised StopIteration")
	}
	return value.Fail
}

// yields reports whether statements hold a yield of the function being compiled.
func (c *compiler) yields(body ...syntax.Stmt) (found bool) {
	if c.scope.Func == nil || !c.scope.Func.Generator {
		return false
	}
	for _, s := range body {
		syntax.Walk(s, func(n syntax.Node) bool {
			switch n.(type) {
			case *syntax.Yield:
				found = true
			case *syntax.Def, *syntax.Lambda:
				return false
			}
			return !found
		})
	}
	return found
}

// resumable compiles a statement that holds a yield, or returns nil if its usual code will do.
func (c *compiler) resumable(s syntax.Stmt) stmt {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if y, ok := s.X.(*syntax.Yield); ok {
			return c.yieldStmt(y)
		}
	case *syntax.If:
		test := c.test(s.Test)
		body, other := c.block(s.Body), c.block(s.Else)
		return c.resumableIf(test, body.run, other.run)
	case *syntax.While:
		test, weight := c.test(s.Test), c.takeWeight()
		body, other := c.block(s.Body), c.block(s.Else)
		return c.resumableLoop(nil, test, weight, body.run, other.run)
	case *syntax.For:
		iterable, target := c.expr(s.Iter), c.target(s.Target)
		body, other := c.block(s.Body), c.block(s.Else)
		return c.resumableFor(iterable, target, 0, body.run, other.run)
	case *syntax.Try:
		outside := append(s.Else[:len(s.Else):len(s.Else)], s.Finally...)
		for _, h := range s.Handlers {
			outside = append(outside, h.Body...)
		}
		if c.yields(outside...) {
			return effect(refuse("yield in except, else or finally"))
		}
		if s.SeesClose() {
			return notingSuspension(c.try(s))
		}
	}
	return nil
}

// notingSuspension tells the thread while a generator is suspended within a try statement.
func notingSuspension(try stmt) stmt {
	return func(f *frame) control {
		if f.resuming {
			f.t.Resume()
		}
		ending := try(f)
		if ending == yielded {
			f.t.Suspend()
		}
		return ending
	}
}

func (c *compiler) yieldStmt(y *syntax.Yield) stmt {
	item := constant(value.None)
	if y.X != nil {
		item = c.expr(y.X)
	}
	if !y.From {
		return yield(item)
	}
	slot := c.unit.temporary()
	return c.resumableFor(item, target{slot: slot}, 0, yield(func(f *frame) value.Value { return f.slots[slot] }), pass)
}

func yield(item expr) stmt {
	return func(f *frame) control {
		if f.resuming {
			f.resuming = false
			return proceed
		}
		if f.result = item(f); !f.result.OK() {
			return raised
		}
		return yielded
	}
}

func (c *compiler) resumableIf(condition test, body, other stmt) stmt {
	taken := c.unit.temporary()
	return func(f *frame) control {
		if !f.resuming {
			outcome := condition(f)
			if outcome == failed {
				return raised
			}
			f.slots[taken] = value.Bool(outcome == yes)
		}
		if f.slots[taken].IsTrue() {
			return body(f)
		}
		return other(f)
	}
}

func (c *compiler) resumableFor(iterable expr, target target, weight int, body, other stmt) stmt {
	slot := c.unit.temporary()
	start := func(f *frame) value.Value {
		if f.slots[slot] = iterable(f); f.slots[slot].OK() {
			f.slots[slot] = f.t.Iterator(f.slots[slot])
		}
		return f.slots[slot]
	}
	advance := func(f *frame) truth {
		item := f.slots[slot].Object().(value.Iterator).Next(f.t)
		if f.t.Failed() || item.OK() && !target.set(f, item) {
			return failed
		}
		return truthOf(item.OK())
	}
	return c.resumableLoop(start, advance, weight, body, other)
}

func (c *compiler) resumableLoop(start expr, more test, weight int, body, other stmt) stmt {
	round := c.resumableIf(more, func(f *frame) control {
		switch ending := body(f); ending {
		case proceed:
			return continued
		case broke:
			return proceed
		default:
			return ending
		}
	}, func(f *frame) control {
		// A "continue" here belongs to an outer loop, so it must not look like this loop's.
		ending := other(f)
		if ending == continued {
			return outerContinued
		}
		return ending
	})
	return func(f *frame) control {
		if start != nil && !f.resuming && !start(f).OK() {
			return raised
		}
		for {
			f.t.Charge(loopSteps + weight)
			if ending := round(f); ending == outerContinued {
				return continued
			} else if ending != continued {
				return ending
			}
		}
	}
}

const outerContinued = raised + 1

// generatorExpr compiles a generator expression that outlives its place.
func (c *compiler) generatorExpr(comp *syntax.Comp) expr {
	first := c.expr(comp.Clauses[0].Iter)
	compiled := c.code(comp.Scope, func() block {
		source := c.unit.temporary()
		body := yield(c.expr(comp.Item))
		for i := len(comp.Clauses) - 1; i >= 0; i-- {
			clause := comp.Clauses[i]
			for j := len(clause.Ifs) - 1; j >= 0; j-- {
				body = c.resumableIf(c.test(clause.Ifs[j]), body, pass)
			}
			target, weight := c.target(clause.Target), c.takeWeight()
			iterable := func(f *frame) value.Value { return f.slots[source] }
			if i > 0 {
				iterable = c.expr(clause.Iter)
			}
			body = c.resumableFor(iterable, target, weight, body, pass)
		}
		return block{steps: []step{{body, comp.Line, 1}}}
	})
	build, source := c.closure(comp.Scope, compiled), 1+len(comp.Scope.Vars)+len(comp.Scope.Free)
	return func(f *frame) value.Value {
		iterator := first(f)
		if iterator.OK() {
			iterator = f.t.Iterator(iterator)
		}
		if !iterator.OK() {
			return value.Fail
		}
		fn := build(f)
		slots := fn.push(f.t)
		slots[source] = iterator // the first temporary
		return fn.run(slots, goal{})
	}
}

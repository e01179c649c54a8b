package screen

import (
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A block is a list of statements.
type block struct {
	steps []step
	place int // if it holds a yield, the slot that says which step to resume
}

type step struct {
	run          stmt
	line, weight int
}

// start charges for s, which is about to run.
func (s *step) start(t *value.Thread) {
	t.Line = s.line
	t.Charge(s.weight)
}

func (b *block) run(f *frame) control {
	i := 0
	if f.resuming && b.place != 0 {
		i = int(f.slots[b.place].Small())
	}
	for ; i < len(b.steps); i++ {
		s := &b.steps[i]
		s.start(f.t)
		if ending := s.run(f); ending != proceed {
			if b.place != 0 {
				f.slots[b.place] = value.Int(i)
			}
			return ending
		}
	}
	return proceed
}

// sequence returns b.run for a block that holds no yield.
func (b *block) sequence() stmt {
	steps := b.steps
	return func(f *frame) control {
		for i := range steps {
			s := &steps[i]
			s.start(f.t)
			if ending := s.run(f); ending != proceed {
				return ending
			}
		}
		return proceed
	}
}

func (c *compiler) block(body []syntax.Stmt) block {
	b := block{steps: make([]step, 0, len(body))}
	if c.yields(body...) {
		b.place = c.unit.temporary()
	}
	for _, s := range body {
		if doc, ok := s.(*syntax.ExprStmt); ok {
			if _, literal := doc.X.(*syntax.Const); literal {
				continue
			}
		}
		b.steps = append(b.steps, c.step(s))
	}
	return b
}

func (c *compiler) step(s syntax.Stmt) step {
	outer := c.takeWeight()
	var run stmt
	if c.yields(s) {
		run = c.resumable(s)
	}
	if run == nil {
		run = c.stmt(s)
	}
	compiled := step{run, s.SourceLine(), c.weight + 1}
	c.weight = outer
	return compiled
}

func pass(*frame) control { return proceed }

func effect(e expr) stmt {
	return func(f *frame) control {
		if e(f).OK() {
			return proceed
		}
		return raised
	}
}

func (c *compiler) stmt(s syntax.Stmt) stmt {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return effect(c.expr(s.X))
	case *syntax.Assign:
		return c.assign(s)
	case *syntax.AugAssign:
		return c.augAssign(s)
	case *syntax.AnnAssign:
		return c.annAssign(s)
	case *syntax.Delete:
		return c.delete(s.Targets)
	case *syntax.Return:
		return c.measuredReturn(s, c.returnStmt(s))
	case *syntax.Assert:
		return c.measuredAssert(s, c.assert(s))
	case *syntax.Raise:
		return c.raise(s)
	case *syntax.If:
		return c.ifStmt(s)
	case *syntax.While:
		return c.while(s)
	case *syntax.For:
		return c.forStmt(s)
	case *syntax.Try:
		return c.try(s)
	case *syntax.Def:
		return c.def(s)
	case *syntax.Import:
		return c.importStmt(s)
	case *syntax.Break:
		return func(*frame) control { return broke }
	case *syntax.Continue:
		return func(*frame) control { return continued }
	case *syntax.Unsupported:
		return effect(refuse(s.What))
	}
	return pass
}

func (c *compiler) store(destination syntax.Expr, source expr) stmt {
	target := c.target(destination)
	if slot := target.slot; slot != 0 {
		return func(f *frame) control {
			v := source(f)
			if !v.OK() {
				return raised
			}
			f.slots[slot] = v
			return proceed
		}
	}
	return func(f *frame) control {
		if v := source(f); v.OK() && target.set(f, v) {
			return proceed
		}
		return raised
	}
}

func (c *compiler) assign(s *syntax.Assign) stmt {
	if len(s.Targets) == 1 {
		left, isDisplay := s.Targets[0].(*syntax.Display)
		right, fromDisplay := s.X.(*syntax.Display)
		if isDisplay && fromDisplay && right.Kind == syntax.TupleOf && len(left.Items) == len(right.Items) &&
			!hasStar(left.Items) && !hasStar(right.Items) {
			return c.parallelAssign(left.Items, right.Items)
		}
		return c.store(s.Targets[0], c.expr(s.X))
	}
	source, targets := c.expr(s.X), c.targets(s.Targets)
	return func(f *frame) control {
		v := source(f)
		for _, target := range targets {
			if !v.OK() || !target.set(f, v) {
				return raised
			}
		}
		return proceed
	}
}

func (c *compiler) targets(items []syntax.Expr) []target {
	targets := make([]target, len(items))
	for i, item := range items {
		targets[i] = c.target(item)
	}
	return targets
}

// parallelAssign does "a, b = x, y" without making the tuple.
func (c *compiler) parallelAssign(left, right []syntax.Expr) stmt {
	sources, targets := c.operands(right), c.targets(left)
	return func(f *frame) control {
		values := f.t.Stack.Push(len(sources))
		ok := evalInto(f, values, sources)
		for i := 0; ok && i < len(targets); i++ {
			ok = targets[i].set(f, values[i])
		}
		f.t.Stack.Pop(len(values))
		if !ok {
			return raised
		}
		return proceed
	}
}

func (c *compiler) augAssign(s *syntax.AugAssign) stmt {
	index, isIndex := s.Target.(*syntax.Index)
	if !isIndex {
		if _, isAttr := s.Target.(*syntax.Attr); isAttr {
			return effect(refuse("assigning to an attribute"))
		}
		return c.counting(s, c.store(s.Target, c.arithmetic(s.Op, c.operand(s.Target), s.X, true)))
	}
	container, key, old := c.operand(index.X), c.operand(index.Index), c.unit.temporary()
	updated := c.arithmetic(s.Op, operand{slot: old}, s.X, true)
	c.weight += 4
	return func(f *frame) control {
		x := container.get(f)
		if !x.OK() {
			return raised
		}
		k := key.get(f)
		if !k.OK() {
			return raised
		}
		if f.slots[old] = f.t.GetItem(x, k); !f.slots[old].OK() {
			f.blame(Indexing, x, k)
			return raised
		}
		if v := updated(f); v.OK() && f.t.SetItem(x, k, v) {
			return proceed
		}
		return raised
	}
}

// counting gives "n += 1" and the like a short cut around their general code.
func (c *compiler) counting(s *syntax.AugAssign, general stmt) stmt {
	slot, by := c.plainSlot(s.Target), literal(s.X)
	if slot == 0 || !by.IsSmall() || by.Small() < 0 || s.Op != syntax.Add && s.Op != syntax.Sub {
		return general
	}
	step := signed(s.Op, by.Small())
	return func(f *frame) control {
		v := &f.slots[slot]
		if n, ok := value.AddSmall(v.Small(), step); ok && v.IsSmall() {
			*v = value.Int(n)
			return proceed
		}
		return general(f)
	}
}

func (c *compiler) annAssign(s *syntax.AnnAssign) stmt {
	assign, annotate := stmt(pass), stmt(pass)
	_, isName := s.Target.(*syntax.Name)
	if s.X != nil {
		assign = c.store(s.Target, c.expr(s.X))
	} else if !isName {
		assign = effect(refuse("an annotation of something other than a name"))
	}
	if c.scope.Parent == nil {
		annotate = effect(c.expr(s.Annotation))
	}
	return sequence([]stmt{assign, annotate})
}

func sequence(parts []stmt) stmt {
	return func(f *frame) control {
		for _, part := range parts {
			if ending := part(f); ending != proceed {
				return ending
			}
		}
		return proceed
	}
}

func (c *compiler) delete(targets []syntax.Expr) stmt {
	parts := make([]stmt, len(targets))
	for i, target := range targets {
		if display, ok := target.(*syntax.Display); ok {
			parts[i] = c.delete(display.Items)
			continue
		}
		set := c.setter(target)
		parts[i] = func(f *frame) control {
			if set(f, value.Fail) {
				return proceed
			}
			return raised
		}
	}
	return sequence(parts)
}

func (c *compiler) returnStmt(s *syntax.Return) stmt {
	if isBoolean(s.X) {
		condition := c.test(s.X)
		c.weight++
		return func(f *frame) control {
			outcome := condition(f)
			if outcome == failed {
				return raised
			}
			f.result = value.Bool(outcome == yes)
			return returned
		}
	}
	result := operand{eval: constant(value.None)}
	if s.X != nil {
		result = c.operand(s.X)
	}
	return func(f *frame) control {
		v := result.get(f)
		f.result = v
		if v.OK() {
			return returned
		}
		return raised
	}
}

func (c *compiler) assert(s *syntax.Assert) stmt {
	condition := c.test(s.Test)
	var message expr
	if s.Message != nil {
		weight := c.weight
		message, c.weight = c.expr(s.Message), weight
	}
	return func(f *frame) control {
		switch condition(f) {
		case yes:
			return proceed
		case no:
			text := value.Fail
			if message != nil {
				text = message(f)
			}
			if !f.t.Failed() {
				f.t.RaiseWith(value.AssertionError, text)
			}
		}
		return raised
	}
}

func (c *compiler) ifStmt(s *syntax.If) stmt {
	condition := c.test(s.Test)
	body, other := c.block(s.Body), c.block(s.Else)
	return c.measuredIf(s, &other, func(f *frame) control {
		taken := &body
		switch condition(f) {
		case failed:
			return raised
		case no:
			taken = &other
		}
		switch len(taken.steps) {
		case 0:
			return proceed
		case 1:
			taken.steps[0].start(f.t)
			return taken.steps[0].run(f)
		}
		return taken.run(f)
	})
}

func (c *compiler) def(s *syntax.Def) stmt {
	decorators, build := c.operands(s.Decorators), c.function(s.Func)
	return c.store(s.Target, func(f *frame) value.Value {
		wrappers, fn := f.t.Stack.Push(len(decorators)), value.Fail
		if evalInto(f, wrappers, decorators) {
			fn = build(f)
		}
		for i := len(wrappers) - 1; i >= 0 && fn.OK(); i-- {
			fn = f.t.Apply(wrappers[i], fn)
		}
		f.t.Stack.Pop(len(wrappers))
		return fn
	})
}

func (c *compiler) importStmt(s *syntax.Import) stmt {
	c.weight += 20
	if s.Target != nil {
		return c.store(s.Target, func(f *frame) value.Value { return lib.Import(f.t, s.Module, s.Member) })
	}
	names := lib.Exports(s.Module)
	if names == nil {
		return effect(refuse("the module " + s.Module))
	}
	return func(f *frame) control {
		f.t.Reserve(16)
		f.globals.bind(names)
		return proceed
	}
}

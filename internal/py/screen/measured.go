package screen

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// These wrap the plain code of a statement with what it does under feedback.

// aside compiles a second form of a statement without charging for both.
func (c *compiler) aside(e syntax.Expr) distanceFunc {
	weight := c.weight
	defer func() { c.weight = weight + 4 }()
	return c.distance(e)
}

func (c *compiler) measuredAssert(s *syntax.Assert, plain stmt) stmt {
	if c.feedback == nil {
		return plain
	}
	condition := c.aside(s.Test)
	return func(f *frame) control {
		m := f.globals.machine
		if m.catching > 0 || m.cache.busy != 0 {
			return plain(f)
		}
		distance := condition(f, m.trace, true)
		m.trace.Distance += distance
		return proceed
	}
}

func (c *compiler) measuredReturn(s *syntax.Return, plain stmt) stmt {
	if c.feedback == nil {
		return plain
	}
	result := returnedLiteral(s)
	var condition distanceFunc
	if !result.OK() {
		condition = c.aside(s.X)
	}
	var site *Site
	if result.OK() && c.inFor {
		site = c.site(siteKey{node: s}, s)
	}
	return func(f *frame) control {
		if !f.measured {
			return plain(f)
		}
		tr := f.globals.machine.trace
		if site != nil && result.Truth() != f.want { // this round is charged, and the others still count
			site.visits++
			f.debt += tr.miss(site, Avoid, value.Fail, value.Fail, counts.cost(2))
			return continued
		} else if result.OK() {
			tr.returnConstant(f, result)
		} else if distance := condition(f, tr, f.want); distance == propagate {
			return raised
		} else {
			tr.conclude(f, distance)
		}
		f.result = value.None // the caller reads the distance
		return returned
	}
}

func returnedLiteral(s *syntax.Return) value.Value {
	if s.X == nil {
		return value.None
	}
	return literal(s.X)
}

// verdictOf returns the literal that a block returns at once, or Fail.
func verdictOf(body []syntax.Stmt) value.Value {
	if len(body) == 1 {
		if s, ok := body[0].(*syntax.Return); ok {
			return returnedLiteral(s)
		}
	}
	return value.Fail
}

// measuredIf treats "if test: return literal" as a guard when the literal is
// unwanted, which is charged and passed, and as a shortcut when it is wanted.
func (c *compiler) measuredIf(s *syntax.If, other *block, plain stmt) stmt {
	verdict := verdictOf(s.Body)
	if c.feedback == nil || !verdict.OK() {
		return plain
	}
	c.feedback.inShortcut = verdict.Truth()
	condition := c.aside(s.Test)
	c.feedback.inShortcut = false
	return func(f *frame) control {
		if !f.measured {
			return plain(f)
		}
		tr, wanted := f.globals.machine.trace, verdict.Truth() == f.want
		switch distance := condition(f, tr, wanted); {
		case distance == propagate:
			return raised
		case !wanted:
			f.debt += distance
		case distance == 0:
			tr.conclude(f, 0)
			f.result = verdict
			return returned
		case f.shortcut == 0 || distance < f.shortcut:
			f.shortcut = distance
		}
		return other.run(f)
	}
}

// milestone is a step that notes how many top-level statements are left.
func (c *compiler) milestone(left int) step {
	return step{run: func(f *frame) control {
		tr := f.globals.machine.trace
		tr.Unreached, tr.entry = left, f
		return proceed
	}}
}

// noteCarried finds the variables of Trace.Variables, if the function has a loop.
func (c *compiler) noteCarried(def *syntax.Func) {
	var variables []*syntax.Var
	for _, p := range def.Params[1:] {
		variables = append(variables, p.Name.Var)
	}
	loops := false
	for _, s := range def.Body {
		switch s := s.(type) {
		case *syntax.For, *syntax.While:
			loops = true
		case *syntax.Assign:
			for _, target := range s.Targets {
				syntax.Walk(target, func(n syntax.Node) bool {
					if name, ok := n.(*syntax.Name); ok && name.Var.Scope == def.Scope && !slices.Contains(variables, name.Var) {
						variables = append(variables, name.Var)
					}
					return true
				})
			}
		}
	}
	c.feedback.carried = nil
	for _, v := range variables {
		if loops && !c.sharing.constants[v] {
			c.feedback.carried = append(c.feedback.carried, c.place(v))
		}
	}
}

// countingRounds makes a loop, of which body is a round, keep the trace's count of rounds.
func (c *compiler) countingRounds(body stmt, loop func(body stmt) stmt) stmt {
	if c.feedback == nil || c.sharing.inside {
		return loop(body)
	}
	whole := loop(func(f *frame) control {
		f.globals.machine.trace.round++
		return body(f)
	})
	return func(f *frame) control {
		tr := f.globals.machine.trace
		outer := tr.round
		tr.round = -1
		ending := whole(f)
		if ending != raised {
			tr.round = outer
		}
		return ending
	}
}

// notingRead makes the key of an index into a sequence that may come from the answer note itself.
func (c *compiler) notingRead(e *syntax.Index, key operand) operand {
	if c.feedback == nil || c.sharing.inside || c.sharing.constant(c, e.X) {
		return key
	}
	return operand{eval: func(f *frame) value.Value {
		k := key.get(f)
		tr := f.globals.machine.trace
		if k.IsSmall() {
			tr.reads = [2]int{int(k.Small()), tr.reads[0]}
			tr.held++
		}
		return k
	}}
}

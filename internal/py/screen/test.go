package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func boolean(condition test) expr {
	return func(f *frame) value.Value {
		if outcome := condition(f); outcome != failed {
			return value.Bool(outcome == yes)
		}
		return value.Fail
	}
}

func truthOfValue(v value.Value) truth {
	if v.IsSmall() {
		return truthOf(v.Small() != 0)
	}
	if !v.OK() {
		return failed
	}
	return truthOf(v.Truth())
}

func (c *compiler) test(e syntax.Expr) test {
	if !c.sharing.wants(c, e) {
		switch e := e.(type) {
		case *syntax.Compare:
			return c.comparison(e)
		case *syntax.Logic:
			return c.logicTest(e)
		case *syntax.Unary:
			if e.Op == syntax.Not {
				return c.negation(e)
			}
		}
	}
	x := c.operand(e)
	return func(f *frame) truth { return truthOfValue(x.get(f)) }
}

func (c *compiler) negation(e *syntax.Unary) test {
	inner := c.test(e.X)
	return func(f *frame) truth {
		if outcome := inner(f); outcome != failed {
			return yes - outcome
		}
		return failed
	}
}

func (c *compiler) logicTest(e *syntax.Logic) test {
	tests, undecided := make([]test, len(e.Operands)), truthOf(e.Op == syntax.And)
	for i, o := range e.Operands {
		tests[i] = c.test(o)
	}
	return func(f *frame) truth {
		for _, next := range tests {
			if outcome := next(f); outcome != undecided {
				return outcome
			}
		}
		return undecided
	}
}

// compared compiles the operands of a chain of comparisons.
func (c *compiler) compared(e *syntax.Compare) []operand {
	last := len(e.Ops)
	c.weight += last
	operands := c.operands(e.Operands[:last])
	if op := e.Ops[last-1]; op == syntax.In || op == syntax.NotIn {
		return append(operands, c.iterable(e.Operands[last]))
	}
	return append(operands, c.operand(e.Operands[last]))
}

// accepted has a bit for each of less, equal and greater that satisfies an operator.
var accepted = [...]uint8{
	syntax.Eq: 0b010, syntax.NotEq: 0b101, syntax.Less: 0b001, syntax.LessEq: 0b011,
	syntax.Greater: 0b100, syntax.GreaterEq: 0b110, syntax.IsNot: 0,
}

func compareSmall(accept uint8, a, b int64) truth {
	return truth(accept >> (truthOf(a >= b) + truthOf(a > b)) & 1)
}

// compare does one comparison. b may be Fail.
func compare(t *value.Thread, op syntax.Op, a, b value.Value) truth {
	switch {
	case a.IsSmall() && b.IsSmall() && accepted[op] != 0:
		return compareSmall(accepted[op], a.Small(), b.Small())
	case !b.OK():
		return failed
	case op == syntax.Eq || op == syntax.NotEq:
		return truthOf(t.Equal(a, b) == (op == syntax.Eq))
	case op == syntax.In:
		return truthOfValue(t.Contains(b, a))
	}
	return truthOfValue(t.Compare(op, a, b))
}

func (c *compiler) comparison(e *syntax.Compare) test {
	operands, op := c.compared(e), e.Ops[0]
	if sites := c.branchSites(e); len(e.Ops) > 1 || sites != nil {
		return chain(e.Ops, operands, sites)
	}
	x, y, accept := operands[0], operands[1], accepted[op]
	if k := literal(e.Operands[1]); k.IsSmall() && accept != 0 {
		return func(f *frame) truth {
			a := x.get(f)
			if a.IsSmall() {
				return compareSmall(accept, a.Small(), k.Small())
			} else if !a.OK() {
				return failed
			}
			return compare(f.t, op, a, k)
		}
	}
	return func(f *frame) truth {
		a := x.get(f)
		if !a.OK() {
			return failed
		}
		b := y.get(f)
		if a.IsSmall() && b.IsSmall() && accept != 0 {
			return compareSmall(accept, a.Small(), b.Small())
		}
		return compare(f.t, op, a, b)
	}
}

// chain compiles "a op b op c…". It notes each comparison if it is given sites.
func chain(ops []syntax.Op, operands []operand, sites []*Site) test {
	return func(f *frame) truth {
		a := operands[0].get(f)
		if !a.OK() {
			return failed
		}
		for i, op := range ops {
			b := operands[i+1].get(f)
			outcome := compare(f.t, op, a, b)
			if sites != nil && outcome != failed {
				f.globals.machine.trace.branch(sites[i], op, a, b, outcome == yes)
			}
			if outcome != yes {
				return outcome
			}
			a = b
		}
		return yes
	}
}

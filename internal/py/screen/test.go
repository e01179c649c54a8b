package screen

import (
	"slices"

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
	return func(f *frame) truth {
		v := x.get(f)
		if v.Is(value.BoolKind) {
			return truthOf(v.IsTrue())
		}
		return truthOfValue(v)
	}
}

// isBoolean reports whether e can only be True or False.
func isBoolean(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Logic:
		return !slices.ContainsFunc(e.Operands, func(o syntax.Expr) bool { return !isBoolean(o) })
	case *syntax.Unary:
		return e.Op == syntax.Not
	}
	_, compares := e.(*syntax.Compare)
	return compares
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
	if len(tests) == 2 {
		first, second := tests[0], tests[1]
		return func(f *frame) truth {
			if outcome := first(f); outcome != undecided {
				return outcome
			}
			return second(f)
		}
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
	switch accept := accepted[op]; {
	case !b.OK():
		return failed
	case op == syntax.In:
		return truthOfValue(t.Contains(b, a))
	case accept == 0:
	case a.IsSmall() && b.IsSmall():
		return compareSmall(accept, a.Small(), b.Small())
	case a.IsCharacter() && b.IsCharacter():
		return compareSmall(accept, int64(a.Character()), int64(b.Character()))
	case op == syntax.Eq || op == syntax.NotEq:
		return truthOf(t.Equal(a, b) == (op == syntax.Eq))
	case a.IsFloat() && b.IsFloat() && a.Float() < b.Float():
		return compareSmall(accept, 0, 1)
	case a.IsFloat() && b.IsFloat() && a.Float() > b.Float():
		return compareSmall(accept, 1, 0)
	}
	return truthOfValue(t.Compare(op, a, b))
}

func (c *compiler) comparison(e *syntax.Compare) test {
	operands, op := c.compared(e), e.Ops[0]
	if sites := c.branchSites(e); len(e.Ops) > 1 || sites != nil {
		return chain(e.Ops, operands, sites)
	}
	x, y, accept := operands[0], operands[1], accepted[op]
	switch k := literal(e.Operands[1]); {
	case k.IsSmall() && accept != 0:
		return func(f *frame) truth {
			a := x.get(f)
			if a.IsSmall() {
				return compareSmall(accept, a.Small(), k.Small())
			} else if !a.OK() {
				return failed
			}
			return compare(f.t, op, a, k)
		}
	case k.Is(value.StrKind):
		return againstText(op, x, k)
	case op == syntax.In || op == syntax.NotIn:
		return membership(op, x, y)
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

// againstText compiles "x op text". It works out beforehand the outcome for each ASCII character.
func againstText(op syntax.Op, x operand, text value.Value) test {
	const longestTabled = 256
	var holds [2]uint64
	tabled := len(text.Str()) <= longestTabled && op != syntax.Is && op != syntax.IsNot
	if tabled {
		t := value.Borrow()
		for code, character := range characters {
			holds[code>>6] |= uint64(compare(t, op, character, text)) << (code & 63)
		}
		t.Return()
	}
	return func(f *frame) truth {
		a := x.get(f)
		if a.IsCharacter() && tabled {
			return truth(holds[a.Character()>>6&1] >> (a.Character() & 63) & 1)
		} else if !a.OK() {
			return failed
		}
		return compare(f.t, op, a, text)
	}
}

// characters holds each str of one ASCII character.
var characters = func() (all [0x80]value.Value) {
	for code := range all {
		all[code] = value.ASCII(string(rune(code)))
	}
	return all
}()

func membership(op syntax.Op, x, y operand) test {
	wanted := op == syntax.In
	return func(f *frame) truth {
		a := x.get(f)
		if !a.OK() {
			return failed
		}
		b := y.get(f)
		if items, ok := b.Items(); ok {
			return truthOf(f.t.Find(items, a) >= 0 == wanted)
		} else if b.OK() {
			b = f.t.Contains(b, a)
		}
		if !b.OK() {
			return failed
		}
		return truthOf(b.IsTrue() == wanted)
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
			var outcome truth
			if a.IsSmall() && b.IsSmall() && accepted[op] != 0 {
				outcome = compareSmall(accepted[op], a.Small(), b.Small())
			} else {
				outcome = compare(f.t, op, a, b)
			}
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

package screen

import (
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func constant(v value.Value) expr { return func(*frame) value.Value { return v } }

// evalInto evaluates operands in order, and reports false if one raised.
func evalInto(f *frame, out []value.Value, operands []operand) bool {
	for i, o := range operands {
		v := o.get(f)
		if !v.OK() {
			return false
		}
		out[i] = v
	}
	return true
}

func (c *compiler) expr(e syntax.Expr) expr {
	c.weight++
	if v := literal(e); v.OK() {
		return constant(v)
	}
	if c.sharing.wants(c, e) {
		return c.shared(e, func() expr { return c.fresh(e) })
	}
	return c.fresh(e)
}

// fresh compiles an expression that is evaluated each time it is reached.
func (c *compiler) fresh(e syntax.Expr) expr {
	switch e := e.(type) {
	case *syntax.Name:
		return c.load(e)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		return c.arithmetic(e.Op, c.operand(e.X), e.Y, false)
	case *syntax.Logic:
		if isBoolean(e) {
			return boolean(c.logicTest(e))
		}
		return c.logic(e)
	case *syntax.Compare:
		return boolean(c.comparison(e))
	case *syntax.Cond:
		return c.conditional(e)
	case *syntax.Call:
		return c.call(e)
	case *syntax.Attr:
		return c.apply(e.X, func(t *value.Thread, v value.Value) value.Value { return t.Attr(v, e.Name) })
	case *syntax.Index:
		return c.index(e)
	case *syntax.Slice:
		bounds := c.bounds(e)
		return func(f *frame) value.Value {
			var b [3]value.Value
			if !evalInto(f, b[:], bounds) {
				return value.Fail
			}
			return f.t.NewSlice(b[0], b[1], b[2])
		}
	case *syntax.Display:
		return c.display(e)
	case *syntax.Dict:
		return c.dict(e)
	case *syntax.Comp:
		return c.comprehension(e, e.Kind)
	case *syntax.Lambda:
		return c.function(e.Func)
	case *syntax.Walrus:
		source, target := c.expr(e.X), c.target(e.Target)
		return func(f *frame) value.Value {
			v := source(f)
			if v.OK() {
				target.set(f, v)
			}
			return v
		}
	case *syntax.FString:
		return c.fString(e)
	case *syntax.Field:
		return c.field(e)
	case *syntax.Yield:
		return refuse("yield within an expression")
	case *syntax.Unsupported:
		return refuse(e.What)
	}
	return refuse(syntax.Print(e))
}

// apply compiles an operation on the value of one expression.
func (c *compiler) apply(e syntax.Expr, operation func(*value.Thread, value.Value) value.Value) expr {
	x := c.operand(e)
	return func(f *frame) value.Value {
		if v := x.get(f); v.OK() {
			return operation(f.t, v)
		}
		return value.Fail
	}
}

func (c *compiler) unary(e *syntax.Unary) expr {
	switch e.Op {
	case syntax.Not:
		return boolean(c.negation(e))
	case syntax.Neg:
		return c.apply(e.X, (*value.Thread).Neg)
	}
	return c.apply(e.X, func(t *value.Thread, v value.Value) value.Value { return t.Unary(e.Op, v) })
}

func (c *compiler) logic(e *syntax.Logic) expr {
	operands, decisive := c.operands(e.Operands), e.Op == syntax.Or
	leading, last := operands[:len(operands)-1], operands[len(operands)-1]
	return func(f *frame) value.Value {
		for _, o := range leading {
			if v := o.get(f); !v.OK() || v.Truth() == decisive {
				return v
			}
		}
		return last.get(f)
	}
}

func (c *compiler) conditional(e *syntax.Cond) expr {
	condition, then, other := c.test(e.Test), c.operand(e.Then), c.operand(e.Else)
	return func(f *frame) value.Value {
		switch condition(f) {
		case yes:
			return then.get(f)
		case no:
			return other.get(f)
		}
		return value.Fail
	}
}

func (c *compiler) bounds(e *syntax.Slice) []operand {
	bounds := make([]operand, 3)
	for i, part := range [...]syntax.Expr{e.Lo, e.Hi, e.Step} {
		if part == nil {
			bounds[i].eval = constant(value.None)
		} else {
			bounds[i] = c.operand(part)
		}
	}
	return bounds
}

func (c *compiler) index(e *syntax.Index) expr {
	container := c.operand(e.X)
	if slice, ok := e.Index.(*syntax.Slice); ok {
		return c.slice(container, slice)
	}
	key := c.notingRead(e, c.operand(e.Index))
	return func(f *frame) value.Value {
		x := container.get(f)
		if !x.OK() {
			return x
		}
		k := key.get(f)
		if k.IsSmall() && x.Is(value.ListKind) {
			if items := x.List().Items; uint64(k.Small()) < uint64(len(items)) {
				return items[k.Small()]
			}
		} else if k.IsSmall() && x.Is(value.StrKind) && x.IsASCII() && uint64(k.Small()) < uint64(x.StrLen()) {
			return x.CharacterAt(int(k.Small()))
		} else if !k.OK() {
			return k
		}
		item := f.t.GetItem(x, k)
		if !item.OK() {
			f.blame(Indexing, x, k)
		}
		return item
	}
}

func (c *compiler) slice(container operand, e *syntax.Slice) expr {
	var (
		fixed   [3]value.Value // the bounds that are literal or omitted
		varying [3]operand
	)
	for i, part := range [...]syntax.Expr{e.Lo, e.Hi, e.Step} {
		fixed[i] = value.None
		if part != nil {
			fixed[i], varying[i] = literal(part), c.operand(part)
		}
	}
	c.weight += 4
	return func(f *frame) value.Value {
		x, bounds := container.get(f), fixed
		if !x.OK() {
			return x
		}
		for i := range bounds {
			if !bounds[i].OK() {
				if bounds[i] = varying[i].get(f); !bounds[i].OK() {
					return value.Fail
				}
			}
		}
		return f.t.GetSlice(x, bounds[0], bounds[1], bounds[2])
	}
}

func (c *compiler) fString(e *syntax.FString) expr {
	if len(e.Parts) == 1 {
		return c.expr(e.Parts[0])
	}
	parts := c.operands(e.Parts)
	return func(f *frame) value.Value {
		var text []byte
		for _, part := range parts {
			v := part.get(f)
			if !v.OK() {
				return v
			}
			text = f.t.Write(text, v.Str())
		}
		f.t.Charge(len(text) / 4)
		return value.Str(value.Seal(text))
	}
}

func (c *compiler) field(e *syntax.Field) expr {
	parts := []operand{c.operand(e.X), {eval: constant(value.ASCII(""))}}
	if e.Spec != nil {
		parts[1] = c.operand(e.Spec)
	}
	return func(f *frame) value.Value {
		var p [2]value.Value
		if !evalInto(f, p[:], parts) {
			return value.Fail
		}
		return lib.Format(f.t, p[0], e.Conversion, p[1].Str())
	}
}

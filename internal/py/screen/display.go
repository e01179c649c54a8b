package screen

import (
	"math"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// literal returns the value of a constant, a negated int or float, or a tuple of such. Otherwise it returns Fail.
func literal(e syntax.Expr) value.Value {
	switch e := e.(type) {
	case *syntax.Const:
		return value.Constant(e.Value)
	case *syntax.Unary:
		if number, ok := e.X.(*syntax.Const); ok && e.Op == syntax.Neg {
			if v := literal(number); v.IsSmall() && v.Small() != math.MinInt64 {
				return value.Int(-v.Small())
			} else if v.IsFloat() {
				return value.Float(-v.Float())
			}
		}
	case *syntax.Display:
		if e.Kind == syntax.TupleOf {
			return literals(e.Items)
		}
	}
	return value.Fail
}

// literals returns a tuple of the values of items, or Fail unless all are literal.
func literals(items []syntax.Expr) value.Value {
	var values []value.Value
	for _, item := range items {
		v := literal(item)
		if !v.OK() {
			return v
		}
		values = append(values, v)
	}
	return value.Tuple(values)
}

// iterable compiles what follows "in", where a display need not be mutable.
func (c *compiler) iterable(e syntax.Expr) operand {
	if d, ok := e.(*syntax.Display); ok && !hasStar(d.Items) {
		if d.Kind == syntax.ListOf {
			if v := literals(d.Items); v.OK() {
				return operand{eval: constant(v)}
			}
		} else if d.Kind == syntax.SetOf && syntax.Folded(d.Items...) {
			return operand{eval: c.foldedSet(d)}
		}
	}
	return c.operand(e)
}

// foldedSet compiles a display of constants to the frozenset that CPython makes of it.
func (c *compiler) foldedSet(d *syntax.Display) expr {
	items := c.items(d.Items)
	build := func(f *frame) value.Value {
		if values, ok := items(f); ok {
			return f.t.FoldedSet(values)
		}
		return value.Fail
	}
	const mostPrebuilt = 1000 // building is not metered here, and colliding hashes make it quadratic
	known := literals(d.Items)
	if !known.OK() || len(d.Items) > mostPrebuilt {
		return build
	}
	t := value.NewThread()
	t.Lasting(func() { known = t.FoldedSet(known.Tuple()) })
	t.Freeze(known, value.Kept)
	return func(f *frame) value.Value {
		if f.t.Variant != 0 { // strings hash otherwise
			return build(f)
		}
		return known
	}
}

// items compiles a list of expressions, starred or not, to code that returns a new slice.
func (c *compiler) items(items []syntax.Expr) func(*frame) ([]value.Value, bool) {
	if known := literals(items); known.OK() {
		c.weight += len(items) / 4
		return func(f *frame) ([]value.Value, bool) { return f.t.Tuple(known.Tuple()...).Tuple(), true }
	}
	if !hasStar(items) {
		operands := c.operands(items)
		return func(f *frame) ([]value.Value, bool) {
			values := f.t.Values(len(operands))
			return values, evalInto(f, values, operands)
		}
	}
	operands, spread := c.spreadOperands(items)
	return func(f *frame) ([]value.Value, bool) {
		var list value.List
		for i, o := range operands {
			v := o.get(f)
			if !v.OK() || spread[i] && !list.Extend(f.t, v) {
				return nil, false
			} else if !spread[i] {
				list.Append(f.t, v)
			}
		}
		return list.Items, true
	}
}

func (c *compiler) spreadOperands(items []syntax.Expr) (operands []operand, spread []bool) {
	for _, item := range items {
		star, isStar := item.(*syntax.Starred)
		if isStar {
			item = star.X
		}
		operands, spread = append(operands, c.operand(item)), append(spread, isStar)
	}
	return operands, spread
}

func (c *compiler) display(d *syntax.Display) expr {
	if d.Kind == syntax.SetOf {
		return c.setDisplay(d)
	}
	items := c.items(d.Items)
	c.weight += 2
	return func(f *frame) value.Value {
		values, ok := items(f)
		switch {
		case !ok:
			return value.Fail
		case d.Kind == syntax.TupleOf:
			return value.Tuple(values)
		}
		return f.t.NewList(values).Value()
	}
}

func (c *compiler) setDisplay(d *syntax.Display) expr {
	const fewestFolded = 3
	operands, spread := []operand{{}}, []bool{true}
	if len(d.Items) >= fewestFolded && syntax.Folded(d.Items...) {
		operands[0].eval = c.foldedSet(d)
	} else {
		operands, spread = c.spreadOperands(d.Items)
	}
	return func(f *frame) value.Value {
		set := f.t.NewSet()
		for i, o := range operands {
			if v := o.get(f); !v.OK() || spread[i] && !set.Update(f.t, v) || !spread[i] && !set.Add(f.t, v) {
				return value.Fail
			}
		}
		return set.Value()
	}
}

func (c *compiler) dict(e *syntax.Dict) expr {
	entries := make([][]operand, len(e.Keys))
	for i, key := range e.Keys {
		if key != nil {
			entries[i] = append(entries[i], c.operand(key))
		}
		entries[i] = append(entries[i], c.operand(e.Values[i]))
	}
	return func(f *frame) value.Value {
		d := f.t.NewDict()
		for _, entry := range entries {
			var p [2]value.Value
			if !evalInto(f, p[:], entry) || len(entry) == 1 && !d.Spread(f.t, p[0]) || len(entry) == 2 && !d.Put(f.t, p[0], p[1]) {
				return value.Fail
			}
		}
		return d.Value()
	}
}

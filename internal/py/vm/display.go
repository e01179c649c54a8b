package vm

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// fitStack reports whether items can be the operands of one op. Longer lists are built an
// item at a time, so that gpython's stack, which is not metered, stays small.
func fitStack(items []syntax.Expr) bool {
	const mostOperands = 8
	return len(items) <= mostOperands && !slices.ContainsFunc(items, syntax.IsStarred)
}

func operands(items []syntax.Expr) []operand {
	list := make([]operand, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// A builder makes a collection. Each op but the first takes the collection and returns it.
type builder struct{ empty, add, spread native }

// adding makes a native of a function that changes v[0].
func adding(change func(t *value.Thread, v []value.Value)) native {
	return func(a *activation, v []value.Value) value.Value {
		change(a.t, v)
		return v[0]
	}
}

var builders = [...]builder{
	syntax.ListOf: {
		func(a *activation, _ []value.Value) value.Value { return a.t.NewList(nil).Value() },
		adding(func(t *value.Thread, v []value.Value) { v[0].List().Append(t, v[1]) }),
		adding(func(t *value.Thread, v []value.Value) { v[0].List().Extend(t, v[1]) }),
	},
	syntax.SetOf: {
		func(a *activation, _ []value.Value) value.Value { return a.t.NewSet().Value() },
		adding(func(t *value.Thread, v []value.Value) { v[0].Set().Add(t, v[1]) }),
		adding(func(t *value.Thread, v []value.Value) { v[0].Set().Update(t, v[1]) }),
	},
	syntax.DictOf: {
		func(a *activation, _ []value.Value) value.Value { return a.t.NewDict().Value() },
		adding(func(t *value.Thread, v []value.Value) { v[0].Dict().Put(t, v[1], v[2]) }),
		adding(func(t *value.Thread, v []value.Value) { v[0].Dict().Spread(t, v[1]) }),
	},
}

func (c *compiler) build(kind syntax.Collection, items []syntax.Expr) {
	c.apply(builders[kind].empty)
	for _, item := range items {
		if star, ok := item.(*syntax.Starred); ok {
			c.apply(builders[kind].spread, stacked{}, star.X)
		} else {
			c.apply(builders[kind].add, stacked{}, item)
		}
	}
}

// list returns an operand that is a new list of items.
func (c *compiler) list(items []syntax.Expr) operand {
	return func() {
		if fitStack(items) {
			c.apply(func(a *activation, v []value.Value) value.Value { return a.t.ListOf(v...) }, operands(items)...)
		} else {
			c.build(syntax.ListOf, items)
		}
	}
}

func (c *compiler) display(e *syntax.Display) {
	const fewestFolded = 3 // CPython builds a smaller set from its items
	switch {
	case e.Kind == syntax.ListOf:
		c.push(c.list(e.Items))
	case e.Kind == syntax.TupleOf && fitStack(e.Items):
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.Tuple(v...) }, operands(e.Items)...)
	case e.Kind == syntax.TupleOf:
		c.apply(func(_ *activation, v []value.Value) value.Value { return value.Tuple(v[0].List().Items) }, c.list(e.Items))
	case len(e.Items) >= fewestFolded && syntax.Folded(e.Items...):
		c.apply(builders[syntax.SetOf].empty)
		c.apply(builders[syntax.SetOf].spread, stacked{}, c.iterable(e))
	default:
		c.build(syntax.SetOf, e.Items)
	}
}

// iterable returns the operand for what a loop walks, where a set of constants is a frozenset.
func (c *compiler) iterable(e syntax.Expr) operand {
	d, ok := e.(*syntax.Display)
	if !ok || d.Kind != syntax.SetOf || !syntax.Folded(d.Items...) {
		return e
	}
	return func() {
		c.apply(func(a *activation, v []value.Value) value.Value { return a.t.FoldedSet(v[0].List().Items) }, c.list(d.Items))
	}
}

func (c *compiler) dict(e *syntax.Dict) {
	b := builders[syntax.DictOf]
	c.apply(b.empty)
	for i, key := range e.Keys {
		if key == nil {
			c.apply(b.spread, stacked{}, e.Values[i])
		} else {
			c.apply(b.add, stacked{}, key, e.Values[i])
		}
	}
}

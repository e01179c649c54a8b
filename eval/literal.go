package eval

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Literal returns Python source for plain data, which ast.literal_eval reads. It
// returns "" for anything that has no literal, such as NaN.
func Literal(v Value) string { return LiteralExpr(v).String() }

// LiteralExpr is Literal as an expression, or nil.
func LiteralExpr(v Value) *Expr { return handle.Wrap[Expr](literalTree(value.Value(v))) }

func literalTree(v value.Value) syntax.Expr {
	const mostParts = 1 << 24
	budget := mostParts
	return literalWithin(v, 0, &budget)
}

func literalWithin(v value.Value, depth int, budget *int) syntax.Expr {
	const deepest = 100
	if *budget--; depth > deepest || *budget < 0 {
		return nil
	}
	complete := true
	parts := func(items []value.Value) []syntax.Expr {
		return convert(items, func(item value.Value) (e syntax.Expr) {
			if complete {
				e = literalWithin(item, depth+1, budget)
			}
			complete = e != nil
			return e
		})
	}
	var e syntax.Expr
	switch v.Kind() {
	case value.NoneKind:
		e = &syntax.Const{}
	case value.IntKind:
		e = &syntax.Const{Value: v.Small()}
	case value.BigIntKind, value.FloatKind, value.StrKind, value.BoolKind:
		e, complete = &syntax.Const{Value: goValue(v)}, !v.IsFloat() || !math.IsNaN(v.Float())
	case value.ListKind:
		e = &syntax.Display{Kind: syntax.ListOf, Items: parts(v.List().Items)}
	case value.TupleKind:
		e = &syntax.Display{Kind: syntax.TupleOf, Items: parts(v.Tuple())}
	case value.SetKind:
		e = &syntax.Display{Kind: syntax.SetOf, Items: parts(sortedMembers(v))}
	case value.DictKind:
		var keys, items []value.Value
		for key, item := range v.Dict().All() {
			keys, items = append(keys, key), append(items, item)
		}
		e, complete = &syntax.Dict{Keys: parts(keys), Values: parts(items)}, complete && v.Type() == value.DictType
	}
	if !complete {
		return nil
	}
	return e
}

// readBack returns what reading the Literal of plain data gives: no part is shared
// with another, and each set is filled in sorted order.
func readBack(t *value.Thread, v value.Value) value.Value {
	parts := func(items []value.Value) []value.Value {
		t.Charge(len(items))
		return convert(items, func(item value.Value) value.Value { return readBack(t, item) })
	}
	switch v.Kind() {
	case value.ListKind:
		return t.ListOf(parts(v.List().Items)...)
	case value.TupleKind:
		return t.Tuple(parts(v.Tuple())...)
	case value.SetKind:
		return t.SetOf(value.Tuple(parts(sortedMembers(v)))).Value()
	case value.DictKind:
		d := t.NewDict()
		for key, item := range v.Dict().All() {
			d.Put(t, key, readBack(t, item))
		}
		return d.Value()
	}
	return v
}

// nestsContainers reports whether v holds a container, which a program could have put in two places.
func nestsContainers(v value.Value) bool {
	items, _ := v.Items()
	return v.Is(value.DictKind) || slices.ContainsFunc(items, func(item value.Value) bool { return item.Kind() >= value.TupleKind })
}

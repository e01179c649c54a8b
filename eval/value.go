package eval

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Value is a Python value. Make one with ValueOf, and read one with GoValue.
// Its String method returns its repr.
type Value = value.Value

// The Go forms of the Python containers that Go has no type for. A list is a slice.
type (
	// Tuple is a Python tuple.
	Tuple []any
	// Set is a Python set, in sorted order.
	Set []any
	// Dict is a Python dict, in its order.
	Dict []Entry
	// Entry is a key of a Dict and its value.
	Entry struct{ Key, Value any }
)

// GoValue converts plain data to an int (a *big.Int if it does not fit), a
// float64, a string, a bool, an []any, a Tuple, a Set or a Dict. Anything else gives nil.
func GoValue(v Value) any {
	switch v.Kind() {
	case value.IntKind:
		if n := v.Small(); int64(int(n)) == n {
			return int(n)
		}
		return v.Big()
	case value.BigIntKind:
		return new(big.Int).Set(v.Big())
	case value.FloatKind:
		return v.Float()
	case value.StrKind:
		return strings.Clone(v.Str())
	case value.BoolKind:
		return v.IsTrue()
	case value.ListKind:
		return convert(v.List().Items, GoValue)
	case value.TupleKind:
		return Tuple(convert(v.Tuple(), GoValue))
	case value.SetKind:
		return Set(convert(sortedMembers(v), GoValue))
	case value.DictKind:
		entries := Dict{}
		for key, item := range v.Dict().All() {
			entries = append(entries, Entry{GoValue(key), GoValue(item)})
		}
		return entries
	}
	return nil
}

func convert[From, To any](items []From, each func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = each(item)
	}
	return out
}

func sortedMembers(set Value) []Value {
	return slices.SortedFunc(set.Set().All(), compareMembers)
}

// compareMembers is a total order on hashable values, which is Python's where they are of one type.
func compareMembers(a, b Value) int {
	switch {
	case a.IsSmall() && b.IsSmall():
		return cmp.Compare(a.Small(), b.Small())
	case a.IsReal() && b.IsReal() && a.Approximate() != b.Approximate():
		return cmp.Compare(a.Approximate(), b.Approximate())
	case a.Is(value.StrKind) && b.Is(value.StrKind):
		return cmp.Compare(a.Str(), b.Str())
	case a.Is(value.TupleKind) && b.Is(value.TupleKind):
		return slices.CompareFunc(a.Tuple(), b.Tuple(), compareMembers)
	case a.Same(b):
		return 0
	}
	return cmp.Compare(a.String(), b.String())
}

// ValueOf converts a Go value: anything that GoValue returns, and also other
// kinds of number, slice and map. A map's keys are put in the order of their reprs.
func ValueOf(x any) (v Value, err error) {
	t := value.NewThread()
	if stop := t.Try(func() { t.Lasting(func() { v = pythonOf(t, x) }) }); stop != nil {
		return value.Fail, stop
	} else if t.Failed() {
		return value.Fail, fmt.Errorf("%T holds a key or a set member that is not hashable", x)
	}
	t.Freeze(v, value.Kept)
	return v, nil
}

func pythonOf(t *value.Thread, x any) Value {
	t.Enter()
	defer t.Leave()
	each := func(x any) Value { return pythonOf(t, x) }
	switch x := x.(type) {
	case Value:
		return x
	case *big.Int:
		return value.Big(new(big.Int).Set(x))
	case Tuple:
		return value.Tuple(convert(x, each))
	case Set:
		return t.SetOf(each(Tuple(x))).Value()
	case Dict:
		d := t.NewDict()
		for _, e := range x {
			d.Put(t, each(e.Key), each(e.Value))
		}
		return d.Value()
	}
	switch r := reflect.ValueOf(x); {
	case !r.IsValid():
		return value.None
	case r.CanInt():
		return value.Int(r.Int())
	case r.CanUint():
		return value.Big(new(big.Int).SetUint64(r.Uint()))
	case r.CanFloat():
		return value.Float(r.Float())
	case r.Kind() == reflect.Bool:
		return value.Bool(r.Bool())
	case r.Kind() == reflect.String:
		return value.Str(string([]rune(r.String())))
	case r.Kind() == reflect.Slice || r.Kind() == reflect.Array:
		list := t.NewList(nil)
		for _, item := range r.Seq2() {
			list.Append(t, each(item.Interface()))
		}
		return list.Value()
	case r.Kind() == reflect.Map:
		var entries Dict
		for key, item := range r.Seq2() {
			entries = append(entries, Entry{each(key.Interface()), item.Interface()})
		}
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(fmt.Sprint(a.Key), fmt.Sprint(b.Key)) })
		return each(entries)
	}
	return t.Refuse(fmt.Sprintf("a Go %T as a Python value", x))
}

// Literal returns Python source for plain data, which ast.literal_eval reads. It
// returns "" for anything that has no literal, such as NaN.
func Literal(v Value) string {
	if e := LiteralExpr(v); e != nil {
		return syntax.Print(e)
	}
	return ""
}

// LiteralExpr is Literal as a syntax tree, or nil.
func LiteralExpr(v Value) syntax.Expr {
	const mostParts = 1 << 24
	budget := mostParts
	return literalExpr(v, 0, &budget)
}

func literalExpr(v Value, depth int, budget *int) syntax.Expr {
	const deepest = 100
	if *budget--; depth > deepest || *budget < 0 {
		return nil
	}
	complete := true
	parts := func(items []Value) []syntax.Expr {
		return convert(items, func(item Value) (e syntax.Expr) {
			if complete {
				e = literalExpr(item, depth+1, budget)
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
		e, complete = &syntax.Const{Value: GoValue(v)}, !v.IsFloat() || !math.IsNaN(v.Float())
	case value.ListKind:
		e = &syntax.Display{Kind: syntax.ListOf, Items: parts(v.List().Items)}
	case value.TupleKind:
		e = &syntax.Display{Kind: syntax.TupleOf, Items: parts(v.Tuple())}
	case value.SetKind:
		e = &syntax.Display{Kind: syntax.SetOf, Items: parts(sortedMembers(v))}
	case value.DictKind:
		var keys, items []Value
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
func readBack(t *value.Thread, v Value) Value {
	parts := func(items []Value) []Value {
		t.Charge(len(items))
		return convert(items, func(item Value) Value { return readBack(t, item) })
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
func nestsContainers(v Value) bool {
	items, _ := v.Items()
	return v.Is(value.DictKind) || slices.ContainsFunc(items, func(item Value) bool { return item.Kind() >= value.TupleKind })
}

package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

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
func GoValue(v Value) any { return goValue(value.Value(v)) }

func goValue(v value.Value) any {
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
		return convert(v.List().Items, goValue)
	case value.TupleKind:
		return Tuple(convert(v.Tuple(), goValue))
	case value.SetKind:
		return Set(convert(sortedMembers(v), goValue))
	case value.DictKind:
		entries := Dict{}
		for key, item := range v.Dict().All() {
			entries = append(entries, Entry{goValue(key), goValue(item)})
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

func sortedMembers(set value.Value) []value.Value {
	return slices.SortedFunc(set.Set().All(), compareMembers)
}

// compareMembers is a total order on hashable values, which is Python's where they are of one type.
func compareMembers(a, b value.Value) int {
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

// ValueOf converts a Go value: anything that GoValue returns, a Value, and also other
// kinds of number, slice and map. A map's keys are put in the order of their reprs.
func ValueOf(x any) (Value, error) {
	v, err := pythonOf(x, 0)
	return Value(v), err
}

func pythonOf(x any, depth int) (value.Value, error) {
	if depth > value.MaxDepth {
		return value.Fail, fmt.Errorf("a Go value is nested more than %d deep", value.MaxDepth)
	}
	switch x := x.(type) {
	case nil:
		return value.None, nil
	case int:
		return value.Int(x), nil
	case float64:
		return value.Float(x), nil
	case bool:
		return value.Bool(x), nil
	case string:
		return valid(StrValue(x))
	case Value:
		return valid(x)
	case *big.Int:
		return value.Big(new(big.Int).Set(x)), nil
	case []int:
		return value.KeptList(convert(x, value.Int)), nil
	case []float64:
		return value.KeptList(convert(x, value.Float)), nil
	case []bool:
		return value.KeptList(convert(x, value.Bool)), nil
	case []any:
		return containerOf(x, depth, value.KeptList)
	case Tuple:
		return containerOf(x, depth, value.Tuple)
	case Set:
		return containerOf(x, depth, setOf)
	case Dict:
		var parts []any
		for _, e := range x {
			parts = append(parts, e.Key, e.Value)
		}
		return containerOf(parts, depth, dictOf)
	}
	return pythonOfKind(reflect.ValueOf(x), depth)
}

// pythonOfKind converts a value of a type that pythonOf does not list.
func pythonOfKind(r reflect.Value, depth int) (value.Value, error) {
	switch {
	case r.CanInt():
		return value.Int(r.Int()), nil
	case r.CanUint():
		return value.Big(new(big.Int).SetUint64(r.Uint())), nil
	case r.CanFloat():
		return value.Float(r.Float()), nil
	case r.Kind() == reflect.Bool:
		return value.Bool(r.Bool()), nil
	case r.Kind() == reflect.String:
		return valid(StrValue(r.String()))
	case r.Kind() == reflect.Slice || r.Kind() == reflect.Array:
		items := make([]any, r.Len())
		for i := range items {
			items[i] = r.Index(i).Interface()
		}
		return pythonOf(items, depth)
	case r.Kind() == reflect.Map:
		var entries Dict
		for goKey, item := range r.Seq2() {
			key, err := pythonOf(goKey.Interface(), depth+1)
			if err != nil {
				return value.Fail, err
			}
			entries = append(entries, Entry{Value(key), item.Interface()})
		}
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(fmt.Sprint(a.Key), fmt.Sprint(b.Key)) })
		return pythonOf(entries, depth)
	}
	return value.Fail, fmt.Errorf("a Go %s has no Python value", r.Type())
}

func valid(v Value) (value.Value, error) {
	if !v.OK() {
		return value.Fail, errors.New("a Value is not OK, or a string is too long")
	}
	return value.Value(v), nil
}

// containerOf converts the parts, and builds a container that takes them over.
func containerOf(parts []any, depth int, build func([]value.Value) value.Value) (_ value.Value, err error) {
	items := make([]value.Value, len(parts))
	for i, part := range parts {
		if items[i], err = pythonOf(part, depth+1); err != nil {
			return value.Fail, err
		}
	}
	if v := build(items); v.OK() {
		return v, nil
	}
	return value.Fail, errors.New("a key or a set member is not hashable")
}

func setOf(members []value.Value) value.Value {
	return hashed(func(t *value.Thread) value.Value { return t.SetOf(value.Tuple(members)).Value() })
}

// dictOf takes each key and then its value.
func dictOf(parts []value.Value) value.Value {
	return hashed(func(t *value.Thread) value.Value {
		d := t.NewDict()
		for entry := range slices.Chunk(parts, 2) {
			d.Put(t, entry[0], entry[1])
		}
		return d.Value()
	})
}

// hashed builds a set or a dict that is frozen for good, or returns Fail.
func hashed(build func(*value.Thread) value.Value) (v value.Value) {
	t := value.Borrow()
	defer t.Return()
	stop := t.Try(func() {
		t.Lasting(func() { v = build(t) })
		t.Freeze(v, value.Kept)
	})
	if stop != nil || t.Failed() {
		return value.Fail
	}
	return v
}

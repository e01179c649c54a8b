package lib

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func init() { defineModule("operator", "call iconcat length_hint", operatorMembers) }

func operatorMembers() members {
	functions := []*value.Builtin{
		fn("abs", "a /", func(t *Thread, a []Value) Value { return abs(t, a[0]) }),
		fn("index", "a /", func(t *Thread, a []Value) Value { return integer(t, a[0]) }),
		fn("truth", "a /", value.BoolType.New.Fn),
		fn("contains", "a b /", func(t *Thread, a []Value) Value { return t.Contains(a[0], a[1]) }),
		fn("getitem", "a b /", func(t *Thread, a []Value) Value { return t.GetItem(a[0], a[1]) }),
		fn("setitem", "a b c /", func(t *Thread, a []Value) Value { return noneIf(t.SetItem(a[0], a[1], a[2])) }),
		fn("delitem", "a b /", func(t *Thread, a []Value) Value { return noneIf(t.SetItem(a[0], a[1], value.Fail)) }),
		fn("countOf", "a b /", func(t *Thread, a []Value) Value { return unlessFailed(t, countItem(t, a)) }),
		fn("indexOf", "a b /", func(t *Thread, a []Value) Value {
			it := t.Iterate(a[0])
			for i, item := 0, it.Next(t); item.OK(); i, item = i+1, it.Next(t) {
				if t.Match(item, a[1]) {
					return value.Int(i)
				}
			}
			if t.Failed() {
				return value.Fail
			}
			return t.Raise(value.ValueError, "sequence.index(x): x not in sequence")
		}),
		fn("concat", "a b /", func(t *Thread, a []Value) Value {
			if a[0].IsNumber() || a[0].Is(value.DictKind) {
				return t.Raise(value.TypeError, "'%t' object can't be concatenated", a[0])
			}
			return t.Add(a[0], a[1])
		}),
		getter("itemgetter", (*Thread).GetItem),
		getter("attrgetter", dottedAttribute),
		fn("methodcaller", "name / *args **keywords", methodCaller),
	}
	for i, name := range strings.Fields("add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor matmul") {
		op := syntax.Add + syntax.Op(i)
		functions = append(functions,
			fn(name, "a b /", func(t *Thread, a []Value) Value { return t.Binary(op, a[0], a[1]) }),
			fn("i"+strings.TrimSuffix(name, "_"), "a b /", func(t *Thread, a []Value) Value { return t.InPlace(op, a[0], a[1]) }))
	}
	for name, op := range map[string]syntax.Op{
		"eq": syntax.Eq, "ne": syntax.NotEq, "lt": syntax.Less, "le": syntax.LessEq, "gt": syntax.Greater, "ge": syntax.GreaterEq,
		"is_": syntax.Is, "is_not": syntax.IsNot,
	} {
		functions = append(functions, fn(name, "a b /", func(t *Thread, a []Value) Value { return t.Compare(op, a[0], a[1]) }))
	}
	for name, op := range map[string]syntax.Op{"neg": syntax.Neg, "pos": syntax.Plus, "inv": syntax.Invert, "invert": syntax.Invert, "not_": syntax.Not} {
		functions = append(functions, fn(name, "a /", func(t *Thread, a []Value) Value { return t.Unary(op, a[0]) }))
	}
	return membersOf(functions...)
}

// getter declares a factory of functions that get one part of their argument, or a tuple of several.
func getter(name string, get func(t *Thread, v, key Value) Value) *value.Builtin {
	return fn(name, "key / *keys", func(t *Thread, a []Value) Value {
		keys := t.Add(t.Tuple(a[0]), a[1]).Tuple()
		return closureOf(t, func(t *Thread, v Value) Value {
			if len(keys) == 1 {
				return get(t, v, keys[0])
			}
			t.Charge(2 * len(keys))
			parts := t.Values(len(keys))
			for i, key := range keys {
				if parts[i] = get(t, v, key); !parts[i].OK() {
					return value.Fail
				}
			}
			return value.Tuple(parts)
		})
	})
}

func dottedAttribute(t *Thread, v, path Value) Value {
	if !sameKind(t, value.ASCII(""), path) {
		return value.Fail
	}
	for name := range strings.SplitSeq(path.Str(), ".") {
		if v = attribute(t, v, value.Str(name), value.Fail); !v.OK() {
			break
		}
	}
	return v
}

func methodCaller(t *Thread, a []Value) Value {
	name, args, named := a[0], a[1].Tuple(), a[2]
	return closureOf(t, func(t *Thread, v Value) Value {
		method := attribute(t, v, name, value.Fail)
		if !method.OK() {
			return method
		}
		keywords, _ := t.AddKeywords(nil, named)
		return t.Call(method, args, keywords)
	})
}

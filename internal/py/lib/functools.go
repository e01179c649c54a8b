package lib

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A closure is a function that the library makes at run time.
type closure struct {
	call    func(t *Thread, args []Value, keywords []value.Keyword) Value
	memo    *value.Dict // for a cached function
	wrapped Value       // the same
}

var closureType = &value.Type{Name: "callable", Methods: table(fn("cache_clear", "self /", func(t *Thread, a []Value) Value {
	memo := a[0].Object().(*closure).memo
	if memo == nil {
		return t.Raise(value.AttributeError, "the function has no attribute 'cache_clear'")
	}
	memo.Clear()
	return value.None
}))}

func (*closure) Type() *value.Type { return closureType }

func (c *closure) Call(t *Thread, args []Value, keywords []value.Keyword) Value {
	t.Charge(6 + len(args) + len(keywords))
	t.Enter()
	result := c.call(t, args, keywords)
	t.Leave()
	return result
}

func (c closure) place(t *Thread) Value {
	placed := &value.Make[closure](t, 8)[0] // the spare ones stand for what call has captured
	*placed = c
	return t.Wrap(placed)
}

// closureOf returns a function of one positional argument.
func closureOf(t *Thread, body func(t *Thread, v Value) Value) Value {
	return closure{call: func(t *Thread, args []Value, keywords []value.Keyword) Value {
		if len(args) != 1 || len(keywords) > 0 {
			return t.Raise(value.TypeError, "expected 1 argument, got %s", value.Int(len(args)))
		}
		return body(t, args[0])
	}}.place(t)
}

func init() {
	defineModule("functools", `WRAPPER_ASSIGNMENTS WRAPPER_UPDATES cached_property partialmethod singledispatch
		singledispatchmethod total_ordering update_wrapper`, func() members {
		return membersOf(
			fn("reduce", "function iterable initial? /", reduce),
			fn("partial", "func / *args **keywords", partial),
			fn("cache", "user_function /", func(t *Thread, a []Value) Value { return cached(t, a[0], -1, false) }),
			fn("lru_cache", "maxsize? typed?", lruCache),
			fn("cmp_to_key", "mycmp", cmpToKey),
			fn("wraps", "wrapped", wraps),
		)
	})
	comparerType.Hash, comparerType.Operate = (*Thread).Unhashable, operateComparers
}

// Unwrap returns the function that v is or that it caches, or nil.
func Unwrap(v Value) value.Function {
	for {
		c, ok := v.Object().(*closure)
		if !ok {
			function, _ := v.Object().(value.Function)
			return function
		}
		v = c.wrapped
	}
}

// wraps copies the one attribute that can be seen, which is the annotation of a puzzle's answer.
func wraps(t *Thread, a []Value) Value {
	from := Unwrap(a[0])
	return closureOf(t, func(_ *Thread, wrapper Value) Value {
		if to := Unwrap(wrapper); from != nil && to != nil {
			*to.Annotation() = *from.Annotation()
		}
		return wrapper
	})
}

func reduce(t *Thread, a []Value) Value {
	function, total, it := a[0], a[2], t.Iterate(a[1])
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		if !total.OK() {
			total = item
		} else if total = t.Apply(function, total, item); !total.OK() {
			break
		}
	}
	if !total.OK() && !t.Failed() {
		t.Raise(value.TypeError, "reduce() of empty iterable with no initial value")
	}
	return unlessFailed(t, total)
}

func partial(t *Thread, a []Value) Value {
	function, first, named := a[0], a[1].Tuple(), a[2]
	if !isCallable(function) {
		return t.Raise(value.TypeError, "the first argument must be callable")
	}
	return closure{call: func(t *Thread, args []Value, keywords []value.Keyword) Value {
		if named.Truth() {
			all := t.CopyDict(named.Dict())
			for _, k := range keywords {
				all.Put(t, value.Str(k.Name), k.Value)
			}
			keywords, _ = t.AddKeywords(nil, all.Value())
		}
		t.Charge(len(first))
		return t.Call(function, append(append(t.Values(len(first) + len(args))[:0], first...), args...), keywords)
	}}.place(t)
}

func lruCache(t *Thread, a []Value) Value {
	const usualSize = 128
	size, typed := or(a[0], value.Int(usualSize)), or(a[1], value.False).Truth()
	if isCallable(size) {
		return cached(t, size, usualSize, typed)
	}
	limit, ok := t.Bound(size, -1)
	if !ok {
		return value.Fail
	}
	if size.IsInt() {
		limit = max(limit, 0)
	}
	return closureOf(t, func(t *Thread, function Value) Value { return cached(t, function, limit, typed) })
}

// cacheKey returns what the result of a call is remembered under.
func cacheKey(t *Thread, args []Value, keywords []value.Keyword, typed bool) Value {
	if len(args) == 1 && len(keywords) == 0 && slices.Contains([]value.Kind{value.IntKind, value.BigIntKind, value.StrKind}, args[0].Kind()) {
		return args[0]
	}
	if len(keywords) == 0 && !typed {
		return t.Tuple(args...)
	}
	key := t.ListOf(args...).List()
	for _, k := range keywords {
		key.Splice(t, len(key.Items), len(key.Items), []Value{secondItem, value.Str(k.Name), k.Value}) // no program can name the first
	}
	for i := range key.Items {
		if typed {
			key.Append(t, t.Wrap(key.Items[i].Type()))
		}
	}
	return value.Tuple(key.Items)
}

// cached returns function with a memory of its last limit results, or of all if limit is negative.
func cached(t *Thread, function Value, limit int, typed bool) Value {
	if !isCallable(function) {
		return t.Raise(value.TypeError, "the first argument must be callable")
	}
	memo := t.NewDict()
	return closure{memo: memo, wrapped: function, call: func(t *Thread, args []Value, keywords []value.Keyword) Value {
		if limit == 0 {
			return t.Call(function, args, keywords)
		}
		key := cacheKey(t, args, keywords, typed)
		result := memo.Get(t, key)
		switch {
		case t.Failed(), result.OK() && limit < 0:
			return result
		case result.OK():
			memo.Delete(t, key)
		default:
			if result = t.Call(function, args, keywords); !result.OK() {
				return result
			}
		}
		memo.Put(t, key, result)
		if limit > 0 && memo.Len() > limit {
			memo.Delete(t, memo.End(false))
		}
		return result
	}}.place(t)
}

// A comparer is a key that cmp_to_key makes.
type comparer struct{ compare, item Value }

var comparerType = &value.Type{Name: "KeyWrapper", Module: "functools."}

func (*comparer) Type() *value.Type { return comparerType }

func cmpToKey(t *Thread, a []Value) Value {
	compare := a[0]
	return closureOf(t, func(t *Thread, item Value) Value {
		c := value.New[comparer](t)
		*c = comparer{compare, item}
		return t.Wrap(c)
	})
}

func operateComparers(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
	if op < syntax.Eq || op > syntax.GreaterEq || a.Type() != b.Type() {
		return value.Fail, false
	}
	x, y := a.Object().(*comparer), b.Object().(*comparer)
	t.Enter()
	sign := t.Apply(x.compare, x.item, y.item)
	t.Leave()
	if sign.OK() {
		return t.Compare(op, sign, value.Int(0)), true
	}
	if op == syntax.Eq {
		t.Refuse("a comparison function that raises in ==")
	}
	return sign, true
}

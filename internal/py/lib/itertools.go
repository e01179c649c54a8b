package lib

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

var (
	toolType  = value.IteratorType
	chainType = iteratorType("chain")
)

func init() {
	defineModule("itertools", "", func() members {
		return membersOf(
			fn("count", "start? step?", count),
			fn("cycle", "iterable /", cycle),
			fn("repeat", "object times?", repeat),
			fn("accumulate", "iterable func? * initial?", accumulate),
			fn("compress", "data selectors", tool(nextSelected, false)),
			fn("dropwhile", "predicate iterable /", tool(nextUndropped, true)),
			fn("takewhile", "predicate iterable /", tool(nextTaken, true)),
			fn("starmap", "function iterable /", tool(nextStarred, true)),
			fn("pairwise", "iterable /", tool(nextPair, false)),
			fn("filterfalse", "function iterable /", filtering(toolType, false)),
			fn("groupby", "iterable key?", groupBy),
			fn("islice", "iterable start stop? step? /", islice),
			fn("tee", "iterable n? /", tee),
			fn("zip_longest", "*iterables fillvalue?", func(t *Thread, a []Value) Value {
				return stream{class: toolType, step: nextLongest, state: or(a[1], value.None)}.start(t, a[0].Tuple()...)
			}),
			fn("product", "*iterables repeat?", product),
			fn("permutations", "iterable r?", permutations),
			fn("combinations", "iterable r", choosing(1)),
			fn("combinations_with_replacement", "iterable r", choosing(0)),
		).withTypes(chainType)
	})
	chainType.New = variadic("chain", func(t *Thread, a []Value) Value { return chain(t, t.Tuple(a...)) })
	chainType.Statics = table(fn("from_iterable", "iterable /", func(t *Thread, a []Value) Value { return chain(t, a[0]) }))
}

// tool returns the constructor of a stream whose arguments are its sources, after a function if it takes one.
func tool(step func(*Thread, *stream) Value, takesFunction bool) native {
	return func(t *Thread, a []Value) Value {
		if takesFunction {
			return stream{class: toolType, step: step, fn: a[0]}.start(t, a[1:]...)
		}
		return stream{class: toolType, step: step}.start(t, a...)
	}
}

func count(t *Thread, a []Value) Value {
	at, step := or(a[0], value.Int(0)), or(a[1], value.Int(1))
	if !at.IsNumber() || !step.IsNumber() {
		return t.Raise(value.TypeError, "a number is required")
	}
	if at.IsInt() && step.Same(value.Int(1)) {
		at = integer(t, at)
	}
	return generate(t, toolType, func(t *Thread) Value {
		item := at
		at = or(t.Add(at, step), at)
		return unlessFailed(t, item)
	})
}

func cycle(t *Thread, a []Value) Value {
	return stream{class: toolType, state: t.ListOf(), step: func(t *Thread, s *stream) Value {
		seen := s.state.List()
		if s.at == 0 {
			if item := s.sources[0].Next(t); item.OK() {
				seen.Append(t, item)
				return item
			}
		}
		if len(seen.Items) == 0 || t.Failed() {
			return value.Fail
		}
		s.at++
		return seen.Items[(s.at-1)%len(seen.Items)]
	}}.start(t, a[0])
}

func repeat(t *Thread, a []Value) Value {
	left, ok := optionalIndex(t, a[1], 1<<62)
	if !ok {
		return value.Fail
	}
	return stream{class: toolType, state: a[0], at: left, step: func(_ *Thread, s *stream) Value {
		if s.at <= 0 {
			return value.Fail
		}
		s.at--
		return s.state
	}}.start(t)
}

func accumulate(t *Thread, a []Value) Value {
	s := stream{class: toolType, fn: a[1], step: nextTotal}
	if given(a[2]) {
		s.state, s.at = a[2], 1
	}
	return s.start(t, a[0])
}

func nextTotal(t *Thread, s *stream) Value {
	if s.at == 1 { // the initial value is yet to come
		s.at = 0
		return s.state
	}
	total := s.sources[0].Next(t)
	switch {
	case !total.OK() || !s.state.OK():
	case given(s.fn):
		total = t.Apply(s.fn, s.state, total)
	default:
		t.Charge(2)
		total = t.Add(s.state, total)
	}
	s.state = or(total, s.state)
	return total
}

func chain(t *Thread, iterables Value) Value {
	return stream{class: chainType, step: func(t *Thread, s *stream) Value {
		for {
			if item := s.sources[1].Next(t); item.OK() || t.Failed() {
				return item
			}
			iterable := s.sources[0].Next(t)
			if !iterable.OK() {
				return s.end()
			}
			t.Charge(4)
			s.sources[1] = t.Iterate(iterable)
		}
	}}.start(t, iterables, value.Tuple(nil))
}

func nextSelected(t *Thread, s *stream) Value {
	for {
		item := s.sources[0].Next(t)
		if !item.OK() {
			return item
		}
		if selector := s.sources[1].Next(t); !selector.OK() {
			return selector
		} else if selector.Truth() {
			return item
		}
	}
}

// tested returns the next item and whether it passes s's test. The item is Fail at the end, or if it raised.
func (s *stream) tested(t *Thread) (Value, bool) {
	item := s.sources[0].Next(t)
	if !item.OK() {
		return item, false
	}
	test := t.Apply(s.fn, item)
	return unlessFailed(t, item), test.OK() && test.Truth()
}

func nextUndropped(t *Thread, s *stream) Value {
	for s.at == 0 {
		if item, passes := s.tested(t); !passes {
			s.at = 1
			return item
		}
	}
	return s.sources[0].Next(t)
}

func nextTaken(t *Thread, s *stream) Value {
	if item, passes := s.tested(t); passes || !item.OK() {
		return item
	}
	return s.end()
}

func nextStarred(t *Thread, s *stream) Value {
	if item := s.sources[0].Next(t); item.OK() {
		if args := tupleOf(t, item); args.OK() {
			return t.Call(s.fn, args.Tuple(), nil)
		}
	}
	return value.Fail
}

func nextPair(t *Thread, s *stream) Value {
	first := s.state
	if !first.OK() {
		first = s.sources[0].Next(t)
	}
	if first.OK() {
		if s.state = s.sources[0].Next(t); s.state.OK() {
			return t.Tuple(first, s.state)
		}
	}
	return s.end()
}

func nextLongest(t *Thread, s *stream) Value {
	row, some := t.Values(len(s.sources)), false
	for i := range row {
		item := s.sources[i].Next(t)
		if t.Failed() {
			return s.end()
		}
		row[i], some = or(item, s.state), some || item.OK()
	}
	if !some {
		return s.end()
	}
	return value.Tuple(row)
}

func groupBy(t *Thread, a []Value) Value {
	source, keyFunction, groups := t.Iterate(a[0]), a[1], 0
	var item, key, target Value // item is Fail once a group has yielded it
	advance := func(t *Thread) bool {
		next := source.Next(t)
		if next.OK() {
			item, key = next, keyOf(t, keyFunction, next)
		}
		return next.OK() && key.OK()
	}
	return unlessFailed(t, generate(t, toolType, func(t *Thread) Value {
		for groups++; !key.OK() || target.OK() && t.Match(target, key); {
			if !advance(t) {
				return value.Fail
			}
		}
		target = key
		mine := groups
		return t.Tuple(key, generate(t, toolType, func(t *Thread) Value {
			if mine != groups || !item.OK() && !advance(t) || !t.Match(target, key) {
				return value.Fail
			}
			member := item
			item, key = value.Fail, value.Fail
			return member
		}))
	}))
}

func islice(t *Thread, a []Value) Value {
	parts := [...]Value{a[1], a[2], a[3]}
	if !a[2].OK() {
		parts[0], parts[1] = value.None, a[1]
	}
	numbers := [...]int{0, 1 << 62, 1}
	for i, part := range parts {
		if !given(part) {
			continue
		}
		if numbers[i], _ = t.Index(part); t.Failed() || numbers[i] < i/2 {
			return t.Raise(value.ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
		}
	}
	wanted, stop, step := numbers[0], min(numbers[1], 1<<62), min(numbers[2], 1<<61)
	t.Reserve(32)
	return stream{class: toolType, step: func(t *Thread, s *stream) Value {
		for s.at < max(wanted, stop) {
			item := s.sources[0].Next(t)
			s.at++
			if !item.OK() {
				break
			}
			if s.at > wanted {
				wanted = min(wanted+step, stop)
				return item
			}
		}
		return s.end()
	}}.start(t, a[0])
}

func tee(t *Thread, a []Value) Value {
	n, ok := naturalIndex(t, a[1], 2)
	if !ok {
		return value.Fail
	}
	source, seen, copies := t.Iterate(a[0]), t.NewList(nil), t.Values(n)
	for i := range copies {
		at := 0
		copies[i] = generate(t, toolType, func(t *Thread) Value {
			if at == len(seen.Items) {
				item := source.Next(t)
				if !item.OK() {
					return item
				}
				seen.Append(t, item)
			}
			at++
			return seen.Items[at-1]
		})
	}
	return unlessFailed(t, value.Tuple(copies))
}

// arranging returns an iterator over tuples, the i-th item of which is poolAt(i)[indices[i]].
// advance moves indices on, and reports false at the end. more says that there is a first tuple.
func arranging(t *Thread, indices []int, more bool, poolAt func(i int) []Value, advance func(t *Thread) bool) Value {
	started := false
	return generate(t, toolType, func(t *Thread) Value {
		t.Charge(len(indices))
		if more = more && (!started || advance(t)); !more {
			return value.Fail
		}
		started = true
		row := t.Values(len(indices))
		for i, index := range indices {
			row[i] = poolAt(i)[index]
		}
		return value.Tuple(row)
	})
}

// naturalIndex reads an optional argument that may not be negative.
func naturalIndex(t *Thread, v Value, omitted int) (int, bool) {
	n, ok := optionalIndex(t, v, omitted)
	return n, ok && (n >= 0 || t.Reject(value.ValueError, "the argument must be non-negative"))
}

func product(t *Thread, a []Value) Value {
	times, ok := naturalIndex(t, a[1], 1)
	pools, _ := drain(t, a[0])
	for i := 0; i < len(pools) && ok && times > 0; i++ {
		pools[i] = tupleOf(t, pools[i])
		ok = pools[i].OK()
	}
	if !ok {
		return value.Fail
	}
	pools = t.Mul(value.Tuple(pools), value.Int(times)).Tuple()
	indices := value.Make[int](t, len(pools))
	some := !slices.ContainsFunc(pools, func(pool Value) bool { return !pool.Truth() })
	return arranging(t, indices, some, func(i int) []Value { return pools[i].Tuple() }, func(*Thread) bool {
		for i := len(indices) - 1; i >= 0; i-- {
			if indices[i]++; indices[i] < len(pools[i].Tuple()) {
				return true
			}
			indices[i] = 0
		}
		return false
	})
}

// poolOf returns the items of an iterable in a slice that will not change.
func poolOf(t *Thread, iterable Value) ([]Value, bool) {
	if iterable.Is(value.TupleKind) {
		return iterable.Tuple(), true
	}
	return drain(t, iterable)
}

// choosing returns the constructor of combinations whose indices rise by at least gap.
func choosing(gap int) native {
	return func(t *Thread, a []Value) Value {
		pool, ok := poolOf(t, a[0])
		r, sized := naturalIndex(t, a[1], 0)
		if !ok || !sized {
			return value.Fail
		}
		indices := value.Make[int](t, r)
		for i := range indices {
			indices[i] = i * gap
		}
		return arranging(t, indices, r == 0 || (r-1)*gap < len(pool), func(int) []Value { return pool }, func(*Thread) bool {
			i := r - 1
			for i >= 0 && indices[i] == len(pool)-1-(r-1-i)*gap {
				i--
			}
			if i < 0 {
				return false
			}
			for indices[i]++; i+1 < r; i++ {
				indices[i+1] = indices[i] + gap
			}
			return true
		})
	}
}

func permutations(t *Thread, a []Value) Value {
	pool, ok := drain(t, a[0])
	n, r := len(pool), len(pool)
	if ok && given(a[1]) {
		r, ok = naturalIndex(t, a[1], 0)
	}
	if !ok {
		return value.Fail
	}
	indices, turns := value.Make[int](t, n), value.Make[int](t, n)
	for i := range indices {
		indices[i] = i
	}
	return arranging(t, indices[:min(r, n)], r <= n, func(int) []Value { return pool }, func(t *Thread) bool {
		for i := r - 1; i >= 0; i-- {
			if turns[i]++; i+turns[i] < n {
				indices[i], indices[i+turns[i]] = indices[i+turns[i]], indices[i]
				return true
			}
			t.Charge(2 + (n-i)/8)
			last := indices[i]
			copy(indices[i:], indices[i+1:])
			indices[n-1], turns[i] = last, 0
		}
		return false
	})
}

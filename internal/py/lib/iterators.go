package lib

import "github.com/p3synth/p3synth/internal/py/value"

// A stream is a lazy iterator. What its fields mean is up to its step function.
type stream struct {
	class   *value.Type
	step    func(t *Thread, s *stream) Value
	sources []value.Iter
	fn      Value
	state   Value
	at      int
}

var streams = value.NewPool[stream]()

func (s *stream) Type() *value.Type { return s.class }

func (s *stream) Next(t *Thread) Value {
	item := s.step(t, s)
	if !item.OK() && t.Raised() == value.StopIteration { // from a function that s called
		t.Clear()
	}
	return item
}

// start begins to iterate over the sources, and returns s as a value.
func (s stream) start(t *Thread, sources ...Value) Value {
	t.Charge(6 + 4*len(sources))
	s.sources = value.Iters.Take(t, len(sources))
	for i, source := range sources {
		s.sources[i] = t.Iterate(source)
		if t.Failed() {
			return value.Fail
		}
	}
	placed := streams.New(t)
	*placed = s
	return t.Wrap(placed)
}

// generate returns an iterator whose state is in a closure.
func generate(t *Thread, class *value.Type, next func(t *Thread) Value) Value {
	const closureBytes = 256
	held := value.New[[closureBytes]byte](t) // stands for the closure in the account of memory
	return stream{class: class, step: func(t *Thread, _ *stream) Value {
		t.Charge(4 + int(held[0]))
		return next(t)
	}}.start(t)
}

// end exhausts s.
func (s *stream) end() Value {
	s.step = func(*Thread, *stream) Value { return value.Fail }
	return value.Fail
}

func iteratorType(name string) *value.Type { return &value.Type{Name: name, Complete: true} }

var (
	enumerateType = iteratorType("enumerate")
	zipType       = iteratorType("zip")
	mapType       = iteratorType("map")
	filterType    = iteratorType("filter")
	reversedType  = iteratorType("reversed")
)

func init() {
	defineType(enumerateType, "iterable start?", func(t *Thread, a []Value) Value {
		if first := integer(t, or(a[1], value.Int(0))); first.OK() {
			return stream{class: enumerateType, step: nextNumbered, state: first}.start(t, a[0])
		}
		return value.Fail
	})
	defineType(zipType, "*iterables strict?", func(t *Thread, a []Value) Value {
		return stream{class: zipType, step: nextZipped, state: a[1]}.start(t, a[0].Tuple()...)
	})
	zipType.New.Direct = func(t *Thread, a []Value) Value { return stream{class: zipType, step: nextZipped}.start(t, a...) }
	defineType(mapType, "", nil)
	mapType.New = variadic("map", func(t *Thread, a []Value) Value {
		if len(a) < 2 {
			return t.Raise(value.TypeError, "map() must have at least two arguments.")
		}
		return stream{class: mapType, step: nextMapped, fn: a[0]}.start(t, a[1:]...)
	})
	defineType(filterType, "function iterable /", filtering(filterType, true))
	defineType(reversedType, "sequence /", reversed)
	define(fn("iter", "object sentinel? /", iter), fn("next", "iterator default? /", next))
}

func nextNumbered(t *Thread, s *stream) Value {
	item := s.sources[0].Next(t)
	if !item.OK() {
		return item
	}
	pair := t.Values(2)
	pair[0], pair[1] = s.state, item
	s.state = t.Add(s.state, value.Int(1))
	return value.Tuple(pair)
}

func nextZipped(t *Thread, s *stream) Value {
	if len(s.sources) == 0 {
		return value.Fail
	}
	row := t.Values(len(s.sources))
	for i := range row {
		if row[i] = s.sources[i].Next(t); row[i].OK() {
			continue
		}
		if !s.state.OK() || !s.state.Truth() {
			return value.Fail
		}
		uneven := i > 0
		for k := 1; k < len(row) && !uneven && !t.Failed(); k++ {
			uneven = s.sources[k].Next(t).OK()
		}
		if uneven && !t.Failed() {
			t.Raise(value.ValueError, "zip() arguments differ in length")
		}
		return value.Fail
	}
	return value.Tuple(row)
}

func nextMapped(t *Thread, s *stream) Value {
	var few [4]Value // not the Stack, because a source may be a generator that suspends
	args := few[:0]
	for i := range s.sources {
		item := s.sources[i].Next(t)
		if !item.OK() {
			return item
		}
		args = append(args, item)
	}
	return t.Apply(s.fn, args...)
}

// filtering returns the constructor of an iterator over the items whose test has the wanted truth.
func filtering(class *value.Type, wanted bool) native {
	step := func(t *Thread, s *stream) Value {
		for {
			item := s.sources[0].Next(t)
			if !item.OK() {
				return item
			}
			if test := keyOf(t, s.fn, item); !test.OK() {
				return test
			} else if test.Truth() == wanted {
				return item
			}
		}
	}
	return func(t *Thread, a []Value) Value { return stream{class: class, step: step, fn: a[0]}.start(t, a[1]) }
}

func reversed(t *Thread, a []Value) Value {
	v := a[0]
	switch o := v.Object().(type) {
	case *view:
		return o.reversed(t)
	case *deque:
		return t.Wrap(o.walk(t, true))
	}
	switch v.Kind() {
	case value.RangeKind:
		return t.Iterator(t.GetSlice(v, value.None, value.None, value.Int(-1)))
	case value.DictKind:
		return (&view{v.Dict(), keysType}).reversed(t)
	case value.StrKind, value.BytesKind, value.TupleKind, value.ListKind:
		n, _ := v.Len()
		return stream{class: reversedType, step: nextBackwards, state: v, at: n}.start(t)
	}
	return t.Raise(value.TypeError, "'%t' object is not reversible", v)
}

func nextBackwards(t *Thread, s *stream) Value {
	if n, _ := s.state.Len(); s.at == 0 || s.at > n {
		return s.end()
	}
	s.at--
	t.Charge(2)
	return t.GetItem(s.state, value.Int(s.at))
}

func iter(t *Thread, a []Value) Value {
	if !a[1].OK() {
		return t.Iterator(a[0])
	}
	if !isCallable(a[0]) {
		return t.Raise(value.TypeError, "iter(v, w): v must be callable")
	}
	return stream{class: value.IteratorType, fn: a[0], state: a[1], step: func(t *Thread, s *stream) Value {
		item := t.Apply(s.fn)
		if t.Raised() == value.StopIteration || item.OK() && t.Match(item, s.state) {
			return s.end()
		}
		return item
	}}.start(t)
}

func next(t *Thread, a []Value) Value {
	it, ok := a[0].Object().(value.Iterator)
	if !ok {
		return t.Raise(value.TypeError, "'%t' object is not an iterator", a[0])
	}
	t.Charge(3)
	fallback := a[1]
	if item := it.Next(t); item.OK() || t.Failed() {
		return item
	}
	if fallback.OK() {
		return fallback
	}
	return t.RaiseWith(value.StopIteration, value.Fail)
}

package value

// An Iterator is an Object that yields values.
type Iterator interface {
	Object
	// Next returns Fail at the end, or if it raised.
	Next(t *Thread) Value
}

// An Iter walks any iterable without allocating, and charges for each item:
//
//	it := t.Iterate(v)
//	for item := it.Next(t); item.OK(); item = it.Next(t) { … }
//	if t.Failed() { … }
type Iter struct {
	kind          Kind // of the source, or FailKind at the end
	at, left, gap int64
	source        Value
	inner         Iterator
}

// Iterate starts a walk. If v is not iterable it raises, and the walk is empty.
func (t *Thread) Iterate(v Value) Iter {
	it := Iter{kind: v.Kind(), source: v}
	switch it.kind {
	case ListKind, TupleKind, StrKind, BytesKind:
	case SetKind, FrozenSetKind:
		it.left = int64(v.Set().used)
	case DictKind:
		it.at, it.left, it.gap = int64(v.Dict().head), int64(v.Dict().used), int64(v.Dict().version)
	case RangeKind:
		if r := v.Range(); r.IsSmall() {
			it.at, it.left, it.gap = r.Start.Small(), r.Len.Small(), r.Step.Small()
		} else {
			big := New[bigRangeIter](t)
			*big = bigRangeIter{r.Start, r.Step, r.Len}
			it.kind, it.inner = ObjectKind, big
		}
	default:
		if inner, ok := v.Object().(Iterator); ok {
			it.inner = inner
		} else if iterate := v.Type().Iterate; iterate != nil {
			it.inner = iterate(t, v)
		} else {
			t.Raise(TypeError, "'%t' object is not iterable", v)
			it.kind = FailKind
		}
	}
	return it
}

// Iters is where walks that outlive a call are kept.
var Iters = NewPool[Iter]()

// Iterator returns iter(v).
func (t *Thread) Iterator(v Value) Value {
	if _, ok := v.Object().(Iterator); ok {
		return v
	}
	it := Iters.New(t)
	*it = t.Iterate(v)
	if t.Failed() {
		return Fail
	}
	return t.Wrap(it)
}

// Type implements Object.
func (*Iter) Type() *Type { return IteratorType }

// mostStacked bounds a chain of iterators, which CPython does not count as recursion.
const mostStacked = 4 * MaxDepth

// Next implements Iterator.
func (it *Iter) Next(t *Thread) Value {
	t.Charge(2)
	switch it.kind {
	case ListKind:
		if items := it.source.List().Items; it.at < int64(len(items)) {
			it.at++
			return items[it.at-1]
		}
	case TupleKind:
		if items := it.source.Tuple(); it.at < int64(len(items)) {
			it.at++
			return items[it.at-1]
		}
	case RangeKind:
		if it.left > 0 {
			it.left--
			it.at += it.gap
			return Int(it.at - it.gap)
		}
	case StrKind:
		if s := it.source.Str()[it.at:]; s != "" {
			if s[0] < 0x80 {
				it.at++
				return it.source.CharacterAt(int(it.at - 1))
			}
			_, size := DecodeRune(s)
			it.at += int64(size)
			return t.piece(it.source, s[:size], 1)
		}
	case BytesKind:
		if s := it.source.Str(); it.at < int64(len(s)) {
			it.at++
			return Int(int(s[it.at-1]))
		}
	case SetKind, FrozenSetKind:
		return it.nextMember(t)
	case DictKind:
		keys := DictIter{it.source.Dict(), int(it.at), int(it.left), int(it.gap), 1}
		if key, _ := keys.Next(t); key.OK() || t.Failed() {
			it.at = int64(keys.next)
			return key
		}
	case ObjectKind:
		if t.stacked++; t.stacked > mostStacked {
			t.Halt(OutOfDepth)
		}
		item := it.inner.Next(t)
		t.stacked--
		return item
	}
	it.kind = FailKind
	return Fail
}

func (it *Iter) nextMember(t *Thread) Value {
	s := it.source.Set()
	if int64(s.used) != it.left {
		return t.Raise(RuntimeError, "Set changed size during iteration")
	}
	from := it.at
	for it.at < int64(len(s.table)) {
		key := s.table[it.at].key
		it.at++
		if key.OK() {
			if s.mixed && s.used > 1 {
				t.Nonportable |= NonportableOrder
			}
			t.Charge(int(it.at-from) / 2)
			return key
		}
	}
	t.Charge(int(it.at-from) / 2)
	it.kind = FailKind
	return Fail
}

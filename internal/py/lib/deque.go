package lib

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A deque keeps its items in the middle of a buffer.
type deque struct {
	buffer     []Value
	head, tail int
	limit      int // maxlen, or -1
	changes    int
}

var dequeType = &value.Type{Name: "deque", Module: "collections.", Complete: true, ReprLevels: 1}

func (*deque) Type() *value.Type { return dequeType }

func (d *deque) items() []Value { return d.buffer[d.head:d.tail] }

func dequeIn(v Value) *deque { return v.Object().(*deque) }

func dequeMethod(name, params string, body func(t *Thread, d *deque, a []Value) Value) *value.Builtin {
	return fn(name, "self "+params+" /", func(t *Thread, a []Value) Value { return body(t, dequeIn(a[0]), a[1:]) })
}

func init() {
	class := dequeType
	class.New = fn(class.Name, "iterable? maxlen?", func(t *Thread, a []Value) Value {
		limit := -1
		if given(a[1]) {
			if limit, _ = t.Index(a[1]); limit < 0 {
				t.Raise(value.ValueError, "maxlen must be non-negative")
			}
		}
		if t.Failed() {
			return value.Fail
		}
		return newDeque(t, emptyOr(a[0]), limit)
	})
	class.Methods = table(
		dequeMethod("append", "x", func(t *Thread, d *deque, a []Value) Value { return d.push(t, a[0], false) }),
		dequeMethod("appendleft", "x", func(t *Thread, d *deque, a []Value) Value { return d.push(t, a[0], true) }),
		dequeMethod("pop", "", func(t *Thread, d *deque, _ []Value) Value { return d.pop(t, false) }),
		dequeMethod("popleft", "", func(t *Thread, d *deque, _ []Value) Value { return d.pop(t, true) }),
		dequeMethod("extend", "iterable", func(t *Thread, d *deque, a []Value) Value { return d.extend(t, a[0], false) }),
		dequeMethod("extendleft", "iterable", func(t *Thread, d *deque, a []Value) Value { return d.extend(t, a[0], true) }),
		dequeMethod("rotate", "n?", rotate),
		dequeMethod("copy", "", func(t *Thread, d *deque, _ []Value) Value { return newDeque(t, value.Tuple(d.items()), d.limit) }),
		dequeMethod("insert", "i x", func(t *Thread, d *deque, a []Value) Value {
			if len(d.items()) == d.limit {
				return t.Raise(value.IndexError, "deque already at its maximum size")
			}
			if i := a[0]; i.IsSmall() && i.Small() >= 0 && i.Small() < int64(len(d.items())/2) { // move the shorter side
				d.push(t, a[1], true)
				moved := d.items()[:i.Small()+1]
				t.Charge(len(moved) / 4)
				moved[copy(moved, moved[1:])] = a[1]
				return value.None
			}
			return d.asList(t, true, value.ListType.Methods["insert"], a)
		}),
		borrowed("count", "x", false), borrowed("index", "x start? stop?", false),
		borrowed("remove", "x", true), borrowed("reverse", "", true), borrowed("clear", "", true),
	)
	class.Fields = fields{"maxlen": func(_ *Thread, v Value) Value {
		if limit := dequeIn(v).limit; limit >= 0 {
			return value.Int(limit)
		}
		return value.None
	}}
	class.Len = func(v Value) int { return len(dequeIn(v).items()) }
	class.Iterate = func(t *Thread, v Value) value.Iterator { return dequeIn(v).walk(t, false) }
	class.GetItem = func(t *Thread, v, key Value) Value {
		if !integer(t, key).OK() {
			return value.Fail
		}
		return t.GetItem(value.Tuple(dequeIn(v).items()), key)
	}
	class.SetItem, class.Hash, class.Operate, class.Repr = setInDeque, (*Thread).Unhashable, operateDeques, reprDeque
}

// borrowed declares a method that works as the list's of the same name does.
func borrowed(name, params string, changes bool) *value.Builtin {
	return dequeMethod(name, params, func(t *Thread, d *deque, a []Value) Value {
		return d.asList(t, changes, value.ListType.Methods[name], a)
	})
}

// asList calls a method of list on d's items.
func (d *deque) asList(t *Thread, changes bool, method *value.Builtin, args []Value) Value {
	l := t.NewList(d.items())
	result := method.Fn(t, append(append(t.Values(1 + len(args))[:0], l.Value()), args...))
	if changes && result.OK() {
		d.takeOver(l)
	}
	return result
}

func (d *deque) takeOver(l *value.List) {
	block := l.Items[:cap(l.Items)]
	d.head = len(d.buffer) - len(block)
	if d.head < 0 || len(block) == 0 || &d.buffer[d.head] != &block[0] { // the list has left the buffer
		d.buffer, d.head = block, 0
	}
	d.tail = d.head + len(l.Items)
	d.changes++
}

func newDeque(t *Thread, iterable Value, limit int) Value {
	d := value.New[deque](t)
	d.limit = limit
	d.extend(t, iterable, false)
	return unlessFailed(t, t.Wrap(d))
}

func (d *deque) push(t *Thread, item Value, left bool) Value {
	t.Charge(2)
	if left && d.head == 0 || !left && d.tail == len(d.buffer) {
		old := d.items()
		t.Charge(len(old) / 2)
		if len(d.buffer) < 2*len(old)+8 {
			d.buffer = t.Values(3*len(old) + 8)
		}
		d.head = (len(d.buffer) - len(old)) / 2
		d.tail = d.head + copy(d.buffer[d.head:], old)
	}
	d.changes++
	if left {
		d.head--
		d.buffer[d.head] = item
	} else {
		d.buffer[d.tail] = item
		d.tail++
	}
	if d.limit >= 0 && d.tail-d.head > d.limit {
		d.pop(t, !left)
	}
	return value.None
}

func (d *deque) pop(t *Thread, left bool) Value {
	if d.head == d.tail {
		return t.Raise(value.IndexError, "pop from an empty deque")
	}
	d.changes++
	at := d.head
	if left {
		d.head++
	} else {
		d.tail--
		at = d.tail
	}
	item := d.buffer[at]
	d.buffer[at] = value.None // so as not to keep it alive
	return item
}

func (d *deque) extend(t *Thread, iterable Value, left bool) Value {
	if iterable.Object() == value.Object(d) {
		iterable = tupleOf(t, iterable)
	}
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		d.push(t, item, left)
	}
	return noneIf(!t.Failed())
}

func rotate(t *Thread, d *deque, a []Value) Value {
	n, ok := optionalIndex(t, a[0], 1)
	if size := len(d.items()); size > 1 {
		n = (n%size + size) % size
		toLeft := n <= size/2
		for range min(n, size-n) {
			d.push(t, d.pop(t, !toLeft), toLeft)
		}
	}
	return noneIf(ok)
}

func (d *deque) walk(t *Thread, backwards bool) value.Iterator {
	changes, at, step, left := d.changes, 0, 1, len(d.items())
	if backwards {
		at, step = left-1, -1
	}
	return generate(t, value.IteratorType, func(t *Thread) Value {
		switch {
		case d.changes != changes && (left > 0 || !backwards):
			return t.Raise(value.RuntimeError, "deque mutated during iteration")
		case left == 0:
			return value.Fail
		}
		at, left = at+step, left-1
		return d.items()[at-step]
	}).Object().(value.Iterator)
}

func setInDeque(t *Thread, v, key, item Value) bool {
	d := dequeIn(v)
	l := t.NewList(d.items())
	ok := integer(t, key).OK() && t.SetItem(l.Value(), key, item)
	if ok && !item.OK() {
		d.takeOver(l)
	}
	return ok
}

// comparingAs returns the Operate of a type whose values compare as what stands in for them.
func comparingAs(standIn func(t *Thread, v Value) Value) func(*Thread, syntax.Op, Value, Value, bool) (Value, bool) {
	return func(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
		if op < syntax.Eq || op > syntax.GreaterEq || a.Type() != b.Type() {
			return value.Fail, false
		}
		return t.Compare(op, standIn(t, a), standIn(t, b)), true
	}
}

var compareDeques = comparingAs(func(_ *Thread, v Value) Value { return value.Tuple(dequeIn(v).items()) })

func operateDeques(t *Thread, op syntax.Op, a, b Value, inPlace bool) (Value, bool) {
	if op == syntax.Mul && a.IsInt() {
		a, b, inPlace = b, a, false
	}
	d, ok := a.Object().(*deque)
	if ok && op == syntax.Eq && b.Object() == a.Object() {
		return value.True, true
	}
	if !ok || !slices.Contains([]syntax.Op{syntax.Add, syntax.Mul}, op) {
		return compareDeques(t, op, a, b, inPlace)
	}
	if op == syntax.Add && !inPlace && b.Type() != dequeType {
		return value.Fail, false
	}
	if !inPlace {
		a = newDeque(t, a, d.limit)
		d = dequeIn(a)
	}
	if op == syntax.Mul {
		if b = t.Mul(t.Tuple(d.items()...), b); !b.OK() {
			return b, true
		}
		d.takeOver(&value.List{})
	}
	d.extend(t, b, false)
	return unlessFailed(t, a), true
}

func reprDeque(t *Thread, out []byte, v Value) []byte {
	out = t.AppendItems(out, "deque([", v, "]")
	if limit := dequeIn(v).limit; limit >= 0 {
		out = t.AppendInt(t.Write(out, ", maxlen="), value.Int(limit), 10)
	}
	return t.Write(out, ")")
}

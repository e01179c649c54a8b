package value

import "unsafe"

// A Pool gives a type of another package scratch memory in every Thread.
type Pool[T any] struct{ id int }

type pooled[T any] struct {
	slab[T]
	resets int // the Thread's count when the slab was last emptied
}

var poolCount int

// NewPool declares a Pool. Call it only to initialise a package's variable.
func NewPool[T any]() Pool[T] {
	poolCount++
	return Pool[T]{poolCount - 1}
}

// Take returns n items with arbitrary contents, which last until t's next Reset.
func (p Pool[T]) Take(t *Thread, n int) []T {
	if t.lasting || t.large {
		return Make[T](t, n)
	}
	if t.pools == nil {
		t.pools = make([]any, poolCount)
	}
	s, _ := t.pools[p.id].(*pooled[T])
	if s == nil {
		s = new(pooled[T])
		s.items = make([]T, slabBytes/4/unsafe.Sizeof(s.items[0]))
		t.pools[p.id] = s
	}
	if s.resets != t.resets {
		s.used, s.resets = 0, t.resets
	}
	return take(t, &s.slab, n)
}

// New is Take for one item.
func (p Pool[T]) New(t *Thread) *T { return &p.Take(t, 1)[0] }

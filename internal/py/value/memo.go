package value

import (
	"slices"
	"unsafe"
)

// A memo is what a run remembers about long strings and large frozensets. CPython keeps such
// things in the object, where a Value has no room, and frozen values are shared between goroutines.
// A memo keeps its values alive, so that an address cannot come to mean another.
type memo struct {
	facts   map[memoKey]*facts
	bytes   int       // of the values in facts
	growing [8][]byte // long results of concatenation that have room to grow
	oldest  int       // in growing
	used    bool
}

type memoKey struct {
	p unsafe.Pointer
	n uint64
}

type facts struct {
	hash   int64
	hashed bool
	marks  []int32 // the offset of every markGap-th code point
}

const (
	longText   = 1024     // the bytes from which a string is worth remembering
	largeTable = 256      // the same for the slots of a frozenset
	memoBytes  = 32 << 20 // of values, past which a memo starts again
)

func (m *memo) forget() {
	if m.used {
		*m = memo{}
	}
}

// factsOf returns what is known of an immutable value of the given size.
func (t *Thread) factsOf(v Value, bytes int) *facts {
	t.Charge(6)
	m, key := &t.memo, memoKey{v.p, v.n}
	if known := m.facts[key]; known != nil {
		return known
	}
	t.Charge(40)
	counted := min(bytes, memoBytes/8) // so that a few huge keys can take turns
	if m.facts == nil || m.bytes+counted > memoBytes {
		m.facts, m.bytes = map[memoKey]*facts{}, 0
	}
	m.facts[key], m.bytes, m.used = new(facts), m.bytes+counted, true
	return m.facts[key]
}

// cachedHash returns hash(t, v), which it computes only once.
func (t *Thread) cachedHash(v Value, bytes int, hash func(*Thread, Value) int64) int64 {
	known := t.factsOf(v, bytes)
	if !known.hashed {
		known.hash, known.hashed = hash(t, v), true
	}
	return known.hash
}

// extends reports whether s is all of the buffer b.
func extends(b []byte, s string) bool {
	return len(s) == len(b) && unsafe.StringData(s) == unsafe.SliceData(b)
}

// switchGrowing sets aside the buffer that last grew, if it is long, and takes up the one that holds s, if any.
func (t *Thread) switchGrowing(s string) {
	m := &t.memo
	if i := slices.IndexFunc(m.growing[:], func(b []byte) bool { return extends(b, s) }); i >= 0 {
		m.growing[i], t.growing = t.growing, m.growing[i]
	} else if len(t.growing) >= longText {
		m.growing[m.oldest], t.growing = t.growing, nil
		m.oldest, m.used = (m.oldest+1)%len(m.growing), true
	}
}

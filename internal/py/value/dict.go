package value

import (
	"iter"
	"math/bits"
	"unsafe"
)

// A Dict is a Python dict, or an instance of a subclass of it.
type Dict struct {
	Class *Type
	Extra Value // what a subclass keeps, such as a default factory

	entries   []entry // in order of insertion; a deleted one has no key, and its hash is where its gap starts
	index     []int32 // positions in entries plus one, or vacated; nil while a scan is faster
	used      int
	head      int // every entry before this one is deleted
	prepended int // since the last rebuild
	version   int // counts insertions and deletions
	owner     Owner
}

type entry struct {
	hash      int64
	key, item Value
}

const (
	scannedEntries = 8
	vacated        = -1 // in the index: a search goes on past it, and an insertion reuses it
)

// NewDict returns an empty dict.
func (t *Thread) NewDict() *Dict {
	d := &take(t, &t.dicts, 1)[0]
	*d = Dict{Class: DictType}
	return d
}

// CopyDict returns a shallow copy of from, of the same class.
func (t *Thread) CopyDict(from *Dict) *Dict {
	d := t.NewDict()
	d.Class, d.Extra, d.entries, d.used = from.Class, from.Extra, from.entries, from.used
	d.rebuild(t, d.used)
	return d
}

// Value returns d as a value.
func (d *Dict) Value() Value { return pack(DictKind, unsafe.Pointer(d), 0) }

// Len returns the number of keys.
func (d *Dict) Len() int { return d.used }

// All yields the keys and items in order, unmetered. d must not change meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for _, e := range d.entries {
			if e.key.OK() && !yield(e.key, e.item) {
				return
			}
		}
	}
}

func (d *Dict) slotOf(hash int64) int {
	return int(uint64(hash) * 0x9E3779B97F4A7C15 >> (64 - bits.TrailingZeros(uint(len(d.index)))))
}

// find returns the position of key in entries, or -1, which may mean that it raised.
func (d *Dict) find(t *Thread, key Value) (position int, hash int64) {
	hash, ok := t.Hash(key)
	if !ok {
		return -1, 0
	}
	t.Charge(3)
	if d.index == nil {
		for i := range d.entries {
			if e := &d.entries[i]; e.hash == hash && e.key.OK() && t.Match(e.key, key) {
				return i, hash
			}
		}
		return -1, hash
	}
	t.Charge(CacheCost(len(d.index)))
	for slot := d.slotOf(hash); d.index[slot] != 0; slot = (slot + 1) & (len(d.index) - 1) {
		i := int(d.index[slot] - 1)
		if uint(i) < uint(len(d.entries)) && d.entries[i].hash == hash && t.Match(d.entries[i].key, key) {
			return i, hash
		}
		t.Charge(2)
	}
	return -1, hash
}

// CacheCost is the steps that a random access to a table of n slots spends waiting for memory.
func CacheCost(n int) int { return min(n>>14, 24) }

// rebuild moves the entries to new tables with room for the given number.
func (d *Dict) rebuild(t *Thread, capacity int) { d.rebuildAfter(t, 0, capacity) }

// rebuildAfter is rebuild that leaves a gap before the first entry.
func (d *Dict) rebuildAfter(t *Thread, gap, capacity int) {
	t.Charge(4 + 2*len(d.entries))
	old := d.entries
	capacity += gap
	d.entries, d.index, d.head, d.prepended = take(t, &t.entries, capacity)[:gap], nil, gap, 0
	clear(d.entries)
	if capacity > scannedEntries {
		d.index = take(t, &t.slots, 1<<bits.Len(uint(2*capacity-1)))
		clear(d.index)
	}
	for _, e := range old {
		if e.key.OK() {
			d.append(t, e)
		}
	}
}

func (d *Dict) append(t *Thread, e entry) {
	d.entries = append(d.entries, e)
	if d.index != nil {
		d.link(t, len(d.entries)-1)
	}
}

// link enters entry i in the index.
func (d *Dict) link(t *Thread, i int) {
	slot := d.slotOf(d.entries[i].hash)
	for d.index[slot] > 0 {
		t.Charge(1)
		slot = (slot + 1) & (len(d.index) - 1)
	}
	d.index[slot] = int32(i + 1)
}

// unlink undoes link.
func (d *Dict) unlink(i int) {
	slot := d.slotOf(d.entries[i].hash)
	for d.index[slot] != int32(i+1) {
		slot = (slot + 1) & (len(d.index) - 1)
	}
	d.index[slot] = vacated
}

// PutFirst adds a hashable key that d lacks, before all the others.
func (d *Dict) PutFirst(t *Thread, key, item Value) {
	d.owner.check()
	hash, _ := t.Hash(key)
	if d.head == 0 || d.prepended > len(d.index)/4 { // which keeps free slots in the index
		d.rebuildAfter(t, d.used/2+1, d.used+d.used/2)
	}
	d.head--
	d.entries[d.head] = entry{hash, key, item}
	if d.index != nil {
		d.link(t, d.head)
	}
	d.prepended++
	d.used++
	d.version++
}

// Get returns the item under key. It returns Fail if there is none, and also
// raises if key is unhashable.
func (d *Dict) Get(t *Thread, key Value) Value {
	if i, _ := d.find(t, key); i >= 0 {
		return d.entries[i].item
	}
	return Fail
}

// Put does d[key] = item.
func (d *Dict) Put(t *Thread, key, item Value) bool {
	d.owner.check()
	i, hash := d.find(t, key)
	if i >= 0 {
		d.entries[i].item = item
		return true
	}
	if t.Failed() {
		return false
	}
	if len(d.entries) == cap(d.entries) {
		d.rebuild(t, max(2*d.used, scannedEntries))
	}
	d.append(t, entry{hash, key, item})
	d.used++
	d.version++
	return true
}

// Delete removes key and returns its item. Otherwise it is like Get.
func (d *Dict) Delete(t *Thread, key Value) Value {
	d.owner.check()
	i, _ := d.find(t, key)
	if i < 0 {
		return Fail
	}
	item := d.entries[i].item
	if d.index != nil {
		d.unlink(i)
	}
	d.entries[i] = entry{hash: int64(d.gapBefore(i))}
	if last := &d.entries[len(d.entries)-1]; !last.key.OK() { // so that the next End takes one step
		last.hash = int64(d.gapBefore(len(d.entries)))
	}
	for d.head < len(d.entries) && !d.entries[d.head].key.OK() {
		d.head++
	}
	d.used--
	d.version++
	if len(d.entries) > 4*d.used+scannedEntries {
		d.rebuild(t, 2*d.used)
	}
	return item
}

// gapBefore returns where the deleted entries just before position i start.
func (d *Dict) gapBefore(i int) int {
	for i > 0 && !d.entries[i-1].key.OK() {
		i = int(d.entries[i-1].hash)
	}
	return i
}

// End returns the first or the last key, or Fail if d is empty.
func (d *Dict) End(last bool) Value {
	switch {
	case d.used == 0:
		return Fail
	case last:
		return d.entries[d.gapBefore(len(d.entries))-1].key
	}
	return d.entries[d.head].key
}

// Clear removes every key.
func (d *Dict) Clear() {
	d.owner.check()
	d.entries, d.index, d.used, d.head = nil, nil, 0, 0
	d.version++
}

// Update adds the entries of a dict, or the pairs of another iterable.
func (d *Dict) Update(t *Thread, from Value) bool {
	if from.Is(DictKind) {
		for key, item := range from.Dict().All() {
			d.Put(t, key, item)
		}
		return true
	}
	var pair [2]Value
	it := t.Iterate(from)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		t.Charge(5)
		if !t.Unpack(item, pair[:], -1) || !d.Put(t, pair[0], pair[1]) {
			return false
		}
	}
	return !t.Failed()
}

// Spread does "**mapping" in a dict display.
func (d *Dict) Spread(t *Thread, mapping Value) bool {
	if !mapping.Is(DictKind) {
		return t.Reject(TypeError, "'%t' object is not a mapping", mapping)
	}
	return d.Update(t, mapping)
}

// A DictIter walks a dict that may change meanwhile.
type DictIter struct {
	dict                      *Dict
	next, used, version, step int
}

// Iterate starts a walk over d.
func (d *Dict) Iterate() DictIter { return DictIter{d, d.head, d.used, d.version, 1} }

// Backwards starts a walk over d from its last key.
func (d *Dict) Backwards() DictIter {
	return DictIter{d, d.gapBefore(len(d.entries)) - 1, d.used, d.version, -1}
}

// Next returns the next key and item. The key is Fail at the end, or if it raised.
func (it *DictIter) Next(t *Thread) (key, item Value) {
	d := it.dict
	switch {
	case d == nil:
		return Fail, Fail
	case d.used != it.used:
		return t.Raise(RuntimeError, "dictionary changed size during iteration"), Fail
	case d.version != it.version:
		t.Refuse("replacing the keys of a dict while iterating over it")
	}
	for uint(it.next) < uint(len(d.entries)) {
		t.Charge(2)
		e := &d.entries[it.next]
		it.next += it.step
		if e.key.OK() {
			return e.key, e.item
		}
	}
	it.dict = nil
	return Fail, Fail
}

func (t *Thread) equalDicts(a, b *Dict) bool {
	if a.used != b.used {
		return false
	}
	for key, item := range a.All() {
		if other := b.Get(t, key); !other.OK() || !t.Match(item, other) {
			return false
		}
	}
	return true
}

// Key is Get for the stored key, which may differ in type from an equal one.
func (d *Dict) Key(t *Thread, key Value) Value {
	if i, _ := d.find(t, key); i >= 0 {
		return d.entries[i].key
	}
	return Fail
}

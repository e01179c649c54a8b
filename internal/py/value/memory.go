package value

import (
	"math/big"
	"runtime"
	"slices"
	"unsafe"
	"weak"
)

// memory is a Thread's allocator. A run takes its first values from scratch
// slabs that the next run reuses, so a small run allocates nothing. The rest
// comes from the heap and is charged.
type memory struct {
	scratch
	lasting bool // allocate from the heap only
	packed  bool // replace a full slab with a new one
	large   bool // the run has allocated more than largeRun
	account
}

// An account is what a run has been charged for memory.
type account struct {
	free       int64    // bytes left under the limit
	admitted   int64    // how far Allocated may go without a call of Admit
	unsampled  int64    // bytes tracked since the last sample
	nextSample int64    // how many bytes the next sample waits for
	samples    []sample // see reclaim
}

type scratch struct {
	values  slab[Value]
	bytes   slab[byte]
	lists   slab[List]
	sets    slab[Set]
	dicts   slab[Dict]
	members slab[member]
	entries slab[entry]
	slots   slab[int32]
	bigs    slab[big.Int]
	words   slab[big.Word]
	complex slab[complex128]
	ranges  slab[Range]
	boxes   slab[Object]
	pools   []any // a *pooled[T] for each Pool in use
	resets  int
}

type slab[T any] struct {
	items []T
	used  int
}

// A sample is an allocation that stands for the bytes tracked since the one before.
type sample struct {
	block weak.Pointer[byte]
	bytes int64
}

const (
	slabBytes   = 128 << 10
	sampleBytes = 32 << 10
	largeRun    = 16 << 20
	// bytesPerStep is how much fresh memory a step pays for.
	bytesPerStep = 16
)

func (m *memory) reset(limit int64) {
	s := &m.scratch
	s.values.used, s.bytes.used, s.lists.used, s.sets.used, s.dicts.used = 0, 0, 0, 0, 0
	s.members.used, s.entries.used, s.slots.used, s.bigs.used, s.words.used = 0, 0, 0, 0, 0
	s.complex.used, s.ranges.used, s.boxes.used = 0, 0, 0
	s.resets++
	m.admitted = 0
	m.free, m.unsampled, m.nextSample, m.samples = limit, 0, sampleBytes, m.samples[:0]
}

// NewStore returns a Thread for keeping many values: it packs them into slabs,
// and must never be Reset.
func NewStore() *Thread {
	t := NewThread()
	t.packed = true
	return t
}

// NewLasting returns a Thread whose values are all on the heap, and so outlive Reset.
func NewLasting() *Thread {
	t := NewThread()
	t.lasting = true
	return t
}

// take returns n items with arbitrary contents.
func take[T any](t *Thread, s *slab[T], n int) []T {
	if from := s.used; uint(n) <= uint(len(s.items)-from) {
		s.used += n
		return s.items[from:s.used:s.used]
	}
	return takeSlowly(t, s, n)
}

func takeSlowly[T any](t *Thread, s *slab[T], n int) []T {
	if n < 0 || n > MaxLen {
		t.Halt(OutOfMemory)
	}
	size := int(unsafe.Sizeof(s.items[0]))
	first := s.items == nil && n*size <= slabBytes && !t.large
	if !t.lasting && (first || t.packed && n*size <= slabBytes/8) {
		if t.packed {
			t.Reserve(slabBytes)
		}
		s.items, s.used = make([]T, slabBytes/size), n
		return s.items[:n:n]
	}
	return Make[T](t, n)
}

// Make is make([]T, n), charged to t.
func Make[T any](t *Thread, n int) []T { return MakeHolding[T](t, n, 0) }

// MakeHolding is Make for items that each keep this many uncharged bytes alive.
func MakeHolding[T any](t *Thread, n, held int) []T {
	var item T
	if n < 0 || n > MaxLen {
		t.Halt(OutOfMemory)
	}
	size := n * (int(unsafe.Sizeof(item)) + held)
	t.Reserve(size)
	items := make([]T, n)
	t.track(unsafe.Pointer(unsafe.SliceData(items)), size)
	if size > touchBytes && t.Context != nil {
		touch(t, items)
	}
	return items
}

// touchBytes is how much fresh memory is touched between looks at the Context.
const touchBytes = 1 << 20

// touch has the system map a large block now. That can take far longer than the
// operation that will fill it, and here a cancellation can interrupt it.
func touch[T any](t *Thread, items []T) {
	const pageBytes = 4096
	var zero T
	step := max(pageBytes/max(int(unsafe.Sizeof(zero)), 1), 1)
	for page := 0; page*step < len(items); page++ {
		items[page*step] = zero
		if page%(touchBytes/pageBytes) == 0 && t.Context.Err() != nil {
			t.Halt(Cancelled)
		}
	}
}

// New is new(T), charged to t.
func New[T any](t *Thread) *T { return &Make[T](t, 1)[0] }

// Reserve charges for memory that is about to be allocated. Unlike what Make
// allocates, it stays charged until the run ends.
func (t *Thread) Reserve(bytes int) { t.claim(bytes, 16+bytes/bytesPerStep) }

func (t *Thread) claim(bytes, steps int) {
	if int64(bytes) > t.free {
		t.reclaim(int64(bytes))
	}
	t.Charge(steps)
	t.free -= int64(bytes)
	if !t.large && t.Allocated() > largeRun {
		t.large = true
		t.leaveScratch()
	}
	if t.Admit != nil && t.Allocated() > t.admitted {
		t.seekAdmission()
	}
}

// leaveScratch makes a large run go on in the heap, because a dead value in a slab still keeps all that it holds alive.
func (t *Thread) leaveScratch() {
	if t.large && !t.packed {
		t.scratch = t.full()
	}
}

// full returns slabs with no room. Those that InScratch must still know stay.
func (s *scratch) full() scratch {
	return scratch{bytes: s.bytes.full(), bigs: s.bigs.full(), words: s.words.full()}
}

// seekAdmission leaves out what the collector happens to have freed. That depends
// on the whole process, so it decides only whether the run waits.
func (t *Thread) seekAdmission() {
	var freed int64
	for _, s := range t.samples {
		if s.block.Value() == nil {
			freed += s.bytes
		}
	}
	const leastBetween = 2 << 20
	t.admitted = max(t.Admit(t.Allocated()-freed)+freed, t.Allocated()+leastBetween)
}

// Afford stops the run unless a temporary buffer of the given size would fit.
func (t *Thread) Afford(bytes int) {
	t.claim(bytes, 16)
	t.free += int64(bytes)
}

// Allocated returns the bytes charged and not reclaimed since Reset.
func (t *Thread) Allocated() int64 { return t.limits.Memory - t.free }

func (t *Thread) track(block unsafe.Pointer, size int) {
	if !t.limits.Reclaim {
		return
	}
	// Smaller blocks may share their memory, and so their lifetime, with strangers.
	const smallestAlone = 16
	if t.unsampled += int64(size); t.unsampled >= t.nextSample && size >= smallestAlone {
		t.samples = append(t.samples, sample{weak.Make((*byte)(block)), t.unsampled})
		t.unsampled = 0
		t.nextSample = int64(mix(uint64(len(t.samples)), 0) % (2 * sampleBytes))
	}
}

// reclaim makes room for need more bytes, or stops the run.
func (t *Thread) reclaim(need int64) {
	if !t.limits.Reclaim || need > t.limits.Memory {
		panic(&Stop{Cause: OutOfMemory, Needs: Limits{Steps: t.Steps() + 1 + need/bytesPerStep, Memory: need}})
	}
	t.collect()
	if t.free < max(need, t.limits.Memory/8) {
		t.Halt(OutOfMemory)
	}
	t.Charge(int(t.Allocated() / 2)) // for the collector's work on what is left
}

// collect refunds the samples that the run can no longer reach. That depends on
// the run alone, and not on what else the process is doing.
func (t *Thread) collect() {
	t.forgetText()
	clear(t.Stack.slots[min(t.Stack.top, len(t.Stack.slots)):])
	if t.Context != nil {
		t.await(runtime.GC)
	} else {
		runtime.GC()
	}
	t.samples = slices.DeleteFunc(t.samples, func(s sample) bool {
		dead := s.block.Value() == nil
		if dead {
			t.free += s.bytes
		}
		return dead
	})
	t.admitted = 0
}

// forgetText lets go of the strings that t remembers.
func (t *Thread) forgetText() {
	t.cursors, t.growing = [2]cursor{}, nil
	t.memo.forget()
}

// Lasting runs work so that the values it makes outlive Reset.
func (t *Thread) Lasting(work func()) {
	saved, was := t.scratch, t.lasting
	t.scratch, t.lasting = saved.full(), true
	t.forgetText()
	defer func() {
		t.scratch, t.lasting = saved, was
		t.leaveScratch()
		t.forgetText()
	}()
	work()
}

// InScratch reports whether the contents of a str, a bytes or a big int will
// be overwritten after the next Reset.
func (t *Thread) InScratch(v Value) bool {
	if v.Is(BigIntKind) {
		return t.bigs.holds(v.p) || t.words.holds(unsafe.Pointer(&v.Big().Bits()[0]))
	}
	return t.bytes.holds(v.p)
}

func (s *slab[T]) full() slab[T] { return slab[T]{s.items, len(s.items)} }

func (s *slab[T]) holds(p unsafe.Pointer) bool {
	return uintptr(p)-uintptr(unsafe.Pointer(unsafe.SliceData(s.items))) < uintptr(len(s.items))*unsafe.Sizeof(s.items[0])
}

// pins reports whether a part of a block should be copied out of it, so as not to keep the rest
// alive. That is not worth doing until the run has allocated much.
func (t *Thread) pins(partBytes, blockBytes int) bool {
	const smallBlock, mostWaste = 64, 4
	return t.large && blockBytes > smallBlock && partBytes*mostWaste < blockBytes
}

// compact returns items, or a copy if they are a small part of a block of so many.
func (t *Thread) compact(items []Value, block int) []Value {
	const valueBytes = int(unsafe.Sizeof(Value{}))
	if !t.pins(len(items)*valueBytes, block*valueBytes) {
		return items
	}
	t.Charge(len(items) / 4)
	return append(t.Values(len(items))[:0], items...)
}

// Values returns n slots with arbitrary contents.
func (t *Thread) Values(n int) []Value { return take(t, &t.values, n) }

// Buffer returns an empty buffer with room for n bytes. See Seal.
func (t *Thread) Buffer(n int) []byte { return take(t, &t.bytes, n)[:0] }

// Grow returns b with room for n more bytes.
func (t *Thread) Grow(b []byte, n int) []byte {
	if n <= cap(b)-len(b) {
		return b
	}
	t.ChargeBytes(len(b))
	return append(t.Buffer(capacityFor(len(b), n, 32)), b...)
}

// Write appends s to the buffer b.
func (t *Thread) Write(b []byte, s string) []byte {
	t.ChargeBytes(len(s))
	return append(t.Grow(b, len(s)), s...)
}

// capacityFor chooses the capacity of a growing buffer. It is past MaxLen only if the contents are.
func capacityFor(have, more, least int) int {
	if more > MaxLen {
		return more
	}
	ample := 2 * have
	if have > 1<<16 {
		ample = have + have/2
	}
	return max(have+more, min(ample, MaxLen), least)
}

// Times returns size*count for sizing a buffer, and stops the run if none can be so large.
func (t *Thread) Times(size, count int) int {
	if size > 0 && count > 0 && (count > MaxLen || size > MaxLen || size*count > MaxLen) {
		t.Halt(OutOfMemory)
	}
	return size * max(count, 0)
}

// NewBig returns a zero with room for the given number of words.
func (t *Thread) NewBig(words int) *big.Int {
	buffer := take(t, &t.words, words)[:0] // first, since it may make the run large
	return take(t, &t.bigs, 1)[0].SetBits(buffer)
}

// Complex returns a complex.
func (t *Thread) Complex(c complex128) Value {
	box := &take(t, &t.complex, 1)[0]
	*box = c
	return pack(ComplexKind, unsafe.Pointer(box), 0)
}

// CopyFew is copy into a slice that has room, made fast for a few values. The two must not overlap.
func CopyFew(to, from []Value) {
	if len(from) > 8 {
		copy(to, from)
		return
	}
	for i, v := range from { //nolint:staticcheck // copy would be two calls
		to[i] = v
	}
}

// Tuple returns a tuple of a copy of items.
func (t *Thread) Tuple(items ...Value) Value {
	out := t.Values(len(items))
	CopyFew(out, items)
	return Tuple(out)
}

// Wrap returns o as a value. Allocate o with New.
func (t *Thread) Wrap(o Object) Value {
	box := &take(t, &t.boxes, 1)[0]
	*box = o
	return pack(ObjectKind, unsafe.Pointer(box), 0)
}

// Wrap returns an object that outlives every run, such as a builtin, as a value.
func Wrap(o Object) Value { return pack(ObjectKind, unsafe.Pointer(&o), 0) }

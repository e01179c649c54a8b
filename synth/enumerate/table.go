package enumerate

import "math/bits"

// A table is a set of fingerprints. It holds no pointers, and grows a shard at
// a time, so that growing neither pauses a search nor doubles its memory.
type table struct {
	shards   [shardCount]shard
	maxSlots int // of a shard
	moved    int // slots rehashed since the owner last charged for them
	forgets  bool
	sink     uint64
}

type shard struct {
	slots []uint64 // 0 is free
	spare int      // insertions left before it must grow
}

const (
	shardCount = 64
	firstSlots = 16
)

func newTable(maxBytes int64) *table {
	t := &table{maxSlots: max(int(maxBytes/8/shardCount), firstSlots)}
	slots := make([]uint64, shardCount*firstSlots)
	for i := range t.shards {
		t.shards[i] = shard{slots[i*firstSlots:][:firstSlots], firstSlots / 2}
	}
	return t
}

func (s *shard) home(key uint64) int {
	i, _ := bits.Mul64(key, uint64(len(s.slots)))
	return int(i)
}

// touch loads the slots of all keys at once, so that their cache misses overlap.
func (t *table) touch(keys []uint64) {
	var sum uint64
	for _, key := range keys {
		s := &t.shards[key%shardCount]
		sum += s.slots[s.home(key)]
	}
	t.sink = sum
}

// add reports whether key, which is not 0, is new. A full table forgets an old key to remember it.
func (t *table) add(key uint64) bool {
	s := &t.shards[key%shardCount]
	i := s.find(key)
	switch {
	case s.slots[i] == key:
		return false
	case s.spare > 0:
		s.slots[i] = key
		s.spare--
	case len(s.slots) < t.maxSlots:
		t.grow(s)
		return t.add(key)
	default:
		t.forgets = true
		if home := s.home(key); home != i {
			s.slots[home] = key
		}
	}
	return true
}

// find returns the slot that holds key, or the free one that would.
func (s *shard) find(key uint64) int {
	i := s.home(key)
	for s.slots[i] != key && s.slots[i] != 0 {
		if i++; i == len(s.slots) {
			i = 0
		}
	}
	return i
}

func (t *table) grow(s *shard) {
	const quickGrowthSlots = 1 << 12
	old, factor := s.slots, 2
	if len(old) < quickGrowthSlots {
		factor = 4
	}
	size := min(factor*len(old), t.maxSlots)
	s.slots, s.spare = make([]uint64, size), size/2
	if size == t.maxSlots {
		s.spare = size * 3 / 4
	}
	for _, key := range old {
		if key != 0 {
			s.slots[s.find(key)] = key
			s.spare--
		}
	}
	t.moved += size
}

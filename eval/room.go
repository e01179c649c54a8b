package eval

import (
	"runtime"
	"sync"
)

// A room bounds the memory of runs that go on together. They draw on a common
// store, and when that is empty one run at a time goes on to its own limit while
// the others wait. So a verdict does not depend on what else is running.
type room struct {
	mutex    sync.Mutex
	vacated  sync.Cond
	common   int64 // bytes not yet drawn
	occupied bool  // a run is past the common store
}

func newRoom(common int64) *room {
	r := &room{common: common}
	r.vacated.L = &r.mutex
	return r
}

// A tenant is one run in a room.
type tenant struct {
	*room
	drawn    int64
	occupant bool
}

// admit waits until the run may hold the given bytes. It fits value.Thread.Admit.
func (t *tenant) admit(bytes int64) int64 {
	const unbounded = 1 << 62
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for !t.occupant {
		if more := max(bytes-t.drawn, 0); more <= t.common {
			t.common, t.drawn = t.common-more, t.drawn+more
			return t.drawn
		} else if t.occupied {
			t.vacated.Wait()
		} else {
			t.occupied, t.occupant = true, true
			t.giveBack()
		}
	}
	return unbounded
}

func (t *tenant) giveBack() {
	t.common, t.drawn = t.common+t.drawn, 0
	t.vacated.Broadcast()
}

// leave ends the run, whose values must be out of reach.
func (t *tenant) leave() {
	if t.occupant {
		runtime.GC() // so that the next occupant reuses this one's memory
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.occupant {
		t.occupied = false
	}
	t.giveBack()
}

package eval

import (
	"runtime"
	"sync"
)

// A memoryBudget bounds the memory of runs that go on together. They draw on its
// bytes, and when those are gone one run at a time goes on to its own limit while
// the others wait. So a verdict does not depend on what else is running.
type memoryBudget struct {
	mutex     sync.Mutex
	released  sync.Cond
	free      int64 // bytes not yet drawn
	overdrawn bool  // a run has gone past the budget
}

func newMemoryBudget(bytes int64) *memoryBudget {
	b := &memoryBudget{free: bytes}
	b.released.L = &b.mutex
	return b
}

// A reservation is one run's part of a memoryBudget.
type reservation struct {
	*memoryBudget
	drawn     int64
	unbounded bool // this is the run that has gone past the budget
}

// admit waits until the run may hold the given bytes. It fits value.Thread.Admit.
func (r *reservation) admit(bytes int64) int64 {
	const noLimit = 1 << 62
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for !r.unbounded {
		switch more := max(bytes-r.drawn, 0); {
		case more <= r.free:
			r.free, r.drawn = r.free-more, r.drawn+more
			return r.drawn
		case r.overdrawn:
			r.released.Wait()
		default:
			r.overdrawn, r.unbounded = true, true
			r.giveBack()
		}
	}
	return noLimit
}

func (r *reservation) giveBack() {
	r.free, r.drawn = r.free+r.drawn, 0
	r.released.Broadcast()
}

// release ends the run, whose values must be out of reach.
func (r *reservation) release() {
	if r.unbounded {
		runtime.GC() // so that the next large run reuses this one's memory
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.unbounded {
		r.overdrawn = false
	}
	r.giveBack()
}

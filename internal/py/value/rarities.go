package value

import "github.com/cespare/xxhash/v2"

// rarities is the state of a run that few runs need.
type rarities struct {
	identities  map[Object]uint64 // the objects that were hashed, numbered in that order
	suspended   int               // generators that would run code if they were dropped now
	suspendedAt int               // the line of the last such yield
	uncatchable string            // why the run cannot go on after the pending exception
}

func (t *Thread) rarities() *rarities {
	if t.rare == nil {
		t.rare = &rarities{identities: map[Object]uint64{}}
	}
	return t.rare
}

// identity stands for an object's address, and is the same in every run. Equal objects share one.
func (t *Thread) identity(o Object) uint64 {
	const steps, entryBytes = 15, 64
	t.Charge(steps)
	switch o := o.(type) {
	case *Type:
		return xxhash.Sum64String(o.Name)
	case *unboundMethod:
		return t.identity(o.method)
	case *boundMethod:
		return t.identity(o.method)
	}
	t.Effects++ // the next run numbers its objects afresh, so nothing that holds this hash may be shared
	known := t.rarities().identities
	if known[o] == 0 {
		t.Reserve(entryBytes)
		known[o] = uint64(len(known) + 1)
	}
	return known[o]
}

// Suspend notes that a generator yields where closing it would run a handler or a finally clause.
// CPython closes it when its last reference goes. Nothing counts references here, so the Run is
// refused unless Resume follows.
func (t *Thread) Suspend() {
	t.Effects++
	t.rarities().suspended++
	t.rare.suspendedAt = t.Line
}

// Resume undoes Suspend.
func (t *Thread) Resume() { t.rare.suspended-- }

// RefuseCatching says that the pending exception has left data in another state than it would
// in CPython. It may end the run, but catching it is refused.
func (t *Thread) RefuseCatching(what string) { t.rarities().uncatchable = what }

// conclude ends a Run that was not stopped.
func (t *Thread) conclude() *Stop {
	t.rare.uncatchable = ""
	if t.rare.suspended == 0 {
		return nil
	}
	t.Line = t.rare.suspendedAt
	return &Stop{Cause: Unsupported, What: "dropping a generator within a try that would see it closed"}
}

package lab

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An Archive keeps the nearest answer for each combination of failed conditions,
// so that restarts come from different kinds of near miss.
type Archive struct {
	entries []Entry
	niches  map[uint64]int
	room    int64 // bytes left
	sorted  []int // indices of entries, nearest first; nil when stale
	seeds   int   // how many starting points have been measured
}

// An Entry is a near miss.
type Entry struct {
	Answer   Value
	Distance float64
	size     int
	steps    int64
	niche    uint64 // a bit for each condition that it fails
}

const mostNiches, bytesPerLeaf = 512, 32

// raisedBits is where the bits of a niche start for conditions that raised.
const raisedBits = 31

func (a *Archive) file(answer Value, feedback *eval.Feedback, steps int64) {
	niche := uint64(feedback.Unreached) << 56
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		bit := m.Site.ID
		if m.Need.Raised() {
			bit += raisedBits
		}
		niche |= 1 << (bit % 56)
	}
	i, known := a.niches[niche]
	if known && feedback.Distance > a.entries[i].Distance || len(feedback.Misses) == 0 {
		return
	}
	entry, old := Entry{answer, feedback.Distance, Size(answer), steps, niche}, Entry{}
	if known {
		old = a.entries[i]
	}
	grows := int64(entry.size-old.size) * bytesPerLeaf
	switch {
	case grows > a.room, known && entry.Distance == old.Distance && grows >= 0:
		return
	case known:
		a.entries[i] = entry
	case len(a.entries) < mostNiches:
		a.niches[niche], a.entries = len(a.entries), append(a.entries, entry)
	default:
		return
	}
	a.room, a.sorted = a.room-grows, nil
}

// Ranked returns the entry with the given rank, where 0 is the nearest, or the last if there are too few.
func (a *Archive) Ranked(rank int) Entry {
	if a.sorted == nil {
		for i := range a.entries {
			a.sorted = append(a.sorted, i)
		}
		slices.SortStableFunc(a.sorted, func(i, j int) int { return cmp.Compare(a.entries[i].Distance, a.entries[j].Distance) })
	}
	return a.entries[a.sorted[min(rank, len(a.sorted)-1)]]
}

// Nearest returns the nearest answer, or Fail if there is none.
func (a *Archive) Nearest() Value {
	if len(a.entries) == 0 {
		return value.Fail
	}
	return a.Ranked(0).Answer
}

// Start returns an answer to start from: mostly a near miss, otherwise something new.
func (l *Lab) Start() Value {
	l.Seed(8)
	for {
		v := l.NearMiss()
		switch how := l.Rand.IntN(10); {
		case how < 2:
			v = l.Sample(l.Type)
		case how < 4:
			v = l.redraw(v)
		case how < 5:
			for range 1 + l.Early(16) {
				v = l.Vary(l.Type, v)
			}
		}
		if v.OK() {
			return v
		}
		l.Idle()
	}
}

// redraw returns an answer of the same shape with other leaves.
func (l *Lab) redraw(answer Value) Value {
	bound := 2 + l.SampleSize(256)
	return l.Map(l.Type, answer, func(t *eval.Type, leaf Value) Value {
		switch {
		case t == eval.Int && bound%4 != 0:
			return value.Int(l.Rand.IntN(bound))
		case t == eval.Str && l.Chance(0.5):
			return l.SampleOfLength(t, Len(leaf))
		}
		return l.Sample(t)
	})
}

// NearMiss returns an answer from the Archive, most often one of the nearest.
func (l *Lab) NearMiss() Value {
	if len(l.Archive.entries) == 0 {
		return l.Zero(l.Type)
	}
	entry := l.Archive.Ranked(l.Early(len(l.Archive.entries)))
	l.Task.Expect(2 * entry.steps)
	return entry.Answer
}

// WellFormed returns a near miss that meets many of the first conditions, however far it is from the rest.
func (l *Lab) WellFormed() Value {
	entries := l.Archive.entries
	if len(entries) == 0 {
		return l.Zero(l.Type)
	}
	merit := func(e Entry) int {
		if e.niche>>raisedBits != 0 || e.niche&1 != 0 {
			return math.MinInt
		}
		return bits.TrailingZeros64(e.niche) - bits.OnesCount64(e.niche)
	}
	best := Pick(l, entries)
	for range l.Early(4 * len(entries)) {
		if other := Pick(l, entries); merit(other) > merit(best) {
			best = other
		}
	}
	l.Task.Expect(2 * best.steps)
	return best.Answer
}

// Seed measures more of the enumerator's and the puzzle's own values of the answer's type.
func (l *Lab) Seed(count int) {
	for range count {
		a, known, pool := l.Archive, l.Stock.Of(l.Type), l.Task.Pool.Values(l.Type)
		known = known[:min(len(known), 32)]
		switch i := a.seeds; {
		case i < len(known):
			a.seeds++
			l.Measure(known[i])
		case i-len(known) < len(pool):
			a.seeds++
			l.Measure(pool[i-len(known)])
		}
	}
}

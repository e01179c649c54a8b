// Package archive keeps the nearest answer for each combination of failed
// conditions, so that restarts come from different kinds of near miss.
package archive

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// An Archive serves all the strategies of one search.
type Archive struct {
	entries   []Entry
	byNiche   map[niche]int
	bytesLeft int64
	ranking   []int // indices of entries, nearest first; nil when stale
}

// An Entry is a near miss.
type Entry struct {
	Answer   value.Value
	Distance float64
	Steps    int64 // of its check
	size     int
	niche    niche
}

// A niche is a way to fail, with a bit for each condition.
type niche struct {
	failed, raised uint64
	unreached      int
}

func nicheOf(feedback *eval.Feedback) niche {
	n := niche{unreached: feedback.Unreached}
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		bit := uint64(1) << (m.Site.ID % 64)
		if m.Need.Raised() {
			n.raised |= bit
		} else {
			n.failed |= bit
		}
	}
	return n
}

// New returns an Archive that holds about so many bytes at most.
func New(memory int64) *Archive { return &Archive{byNiche: map[niche]int{}, bytesLeft: memory} }

// Empty reports whether nothing has been filed. The methods that return an Entry need one.
func (a *Archive) Empty() bool { return len(a.entries) == 0 }

// File keeps a measured answer if it is the nearest of its niche, or as near and smaller.
func (a *Archive) File(answer value.Value, feedback *eval.Feedback, steps int64) {
	const mostNiches, bytesPerLeaf = 512, 32
	niche := nicheOf(feedback)
	i, known := a.byNiche[niche]
	if known && feedback.Distance > a.entries[i].Distance || len(feedback.Misses) == 0 {
		return
	}
	entry, old := Entry{answer, feedback.Distance, steps, tree.Size(answer), niche}, Entry{}
	if known {
		old = a.entries[i]
	}
	growth := int64(entry.size-old.size) * bytesPerLeaf
	switch {
	case growth > a.bytesLeft, known && entry.Distance == old.Distance && growth >= 0:
		return
	case known:
		a.entries[i] = entry
	case len(a.entries) < mostNiches:
		a.byNiche[niche], a.entries = len(a.entries), append(a.entries, entry)
	default:
		return
	}
	a.bytesLeft, a.ranking = a.bytesLeft-growth, nil
}

func (a *Archive) ranked() []int {
	if a.ranking == nil {
		for i := range a.entries {
			a.ranking = append(a.ranking, i)
		}
		slices.SortStableFunc(a.ranking, func(i, j int) int { return cmp.Compare(a.entries[i].Distance, a.entries[j].Distance) })
	}
	return a.ranking
}

// Nearest returns the entry with the least distance.
func (a *Archive) Nearest() Entry { return a.entries[a.ranked()[0]] }

// Near returns a random entry, most often one of the nearest.
func (a *Archive) Near(r random.Source) Entry { return a.entries[random.PickEarly(r, a.ranked())] }

// WellFormed returns a random entry that meets many of the first conditions, however far it is from the rest.
func (a *Archive) WellFormed(r random.Source) Entry {
	const mostRivalsPerEntry = 4
	best := random.Pick(r, a.entries)
	for range r.LogUniform(mostRivalsPerEntry * len(a.entries)) {
		if rival := random.Pick(r, a.entries); rival.niche.merit() > best.niche.merit() {
			best = rival
		}
	}
	return best
}

// merit is higher the later the first failure comes, and the fewer there are.
func (n niche) merit() int {
	if n.raised != 0 || n.unreached > 0 || n.failed&1 != 0 { // the first site stands for how the run ended
		return math.MinInt
	}
	return bits.TrailingZeros64(n.failed) - bits.OnesCount64(n.failed)
}

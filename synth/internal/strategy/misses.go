package strategy

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
)

// MissCounts says how many misses each site has, or may have, by its ID. It may be short.
type MissCounts []int

// CountMisses counts the misses that a longer answer would not mend by its length alone. It reuses counts.
func CountMisses(feedback *eval.Feedback, counts MissCounts) MissCounts {
	counts = append(counts[:0], make([]int, len(feedback.Sites))...)
	for i := range feedback.Misses {
		if m := &feedback.Misses[i]; !tooShort(m) && !m.Site.Shortcut {
			counts[m.Site.ID]++
		}
	}
	return counts
}

func tooShort(m *eval.Miss) bool {
	sequence, index := locate.Operands(m)
	return m.Need == eval.Indexing && index.IsSmall() && !sequence.Is(value.DictKind) && sequence.Owner() <= value.Kept
}

// Of returns the count of a site.
func (c MissCounts) Of(id int) int {
	if id >= len(c) {
		return 0
	}
	return c[id]
}

// Allow reports whether no site has more misses in a run than its count.
func (c MissCounts) Allow(feedback *eval.Feedback) bool {
	var onStack [64]int
	for id, count := range CountMisses(feedback, onStack[:]) {
		if count > c.Of(id) {
			return false
		}
	}
	return true
}

package locate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Condition is one visit to a site, which can be found again in another run.
type Condition struct {
	Site  *eval.Site
	Visit int
	Last  bool // it stands for the last visit, however many there are
	need  eval.Need
}

// ConditionOf returns the visit at which a miss happened.
func ConditionOf(m *eval.Miss) Condition {
	return Condition{Site: m.Site, Visit: m.Visit, need: m.Need}
}

// In returns the condition's miss in a run. It returns nil if the condition
// held or was not reached, and met says which.
func (c Condition) In(feedback *eval.Feedback) (miss *eval.Miss, met bool) {
	visit := c.Visit
	if c.Last {
		visit = c.Site.Visits() - 1
	}
	misses := feedback.Misses
	if c.Site.Branch {
		misses = feedback.Branches
	}
	for i := range misses {
		if other := &misses[i]; other.Site == c.Site && other.Visit == visit {
			if c.Site.Branch && other.Need != c.need {
				return nil, true
			}
			return other, false
		}
	}
	return nil, visit >= 0 && visit < c.Site.Visits()
}

// Operands returns the two sides of a miss.
func Operands(m *eval.Miss) (left, right value.Value) {
	return value.Value(m.Left), value.Value(m.Right)
}

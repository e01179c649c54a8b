// Package collect is for answers in which each element must pass a test and there
// must be enough of them. It tries elements on their own, and keeps those that
// pass, in batches that grow while the whole comes nearer.
package collect

import (
	"iter"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "collect" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	if p.Type.Kind >= eval.ListKind && lab.Growable(p.Type) {
		return 1
	}
	return 0
}

// missesPerEpisode is how many elements in a row may add nothing, in the shortest episodes.
const missesPerEpisode = 1000

// patiencePerElement adds to that, since the last elements of a large collection are the hardest to find.
const patiencePerElement = 40

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	for i := 0; ; i++ {
		c := collector{Lab: l, element: lab.PartType(l.Type, 0), round: i, seen: map[uint64]bool{}}
		c.patience = missesPerEpisode * lab.Luby(i/orders+1)
		c.run()
	}
}

type collector struct {
	*lab.Lab
	element  *eval.Type
	round    int
	patience int
	left     int

	allowed  []int // how many misses of each site, by ID, an unfinished collection may have
	seen     map[uint64]bool
	base     []lab.Value // what an element is tried beside
	passing  []lab.Value // the elements that pass on their own
	pending  []lab.Value
	kept     []lab.Value
	distance float64
	batch    int
	sorted   bool
}

func (c *collector) run() {
	candidates := c.candidates()
	c.sorted, c.batch, c.left = c.round%(2*orders) >= orders, 1, c.patience
	if c.Task.Expect(0); c.round >= orders && c.Chance(0.4) {
		c.startFrom(c.NearMiss())
	} else {
		c.calibrate(candidates)
	}
	for element := range candidates {
		if c.left--; c.left < 0 {
			c.flush()
		}
		if c.left < 0 || len(c.seen) > c.MostParts {
			return
		}
		key := value.Fingerprint(element)
		if !element.OK() || c.seen[key] {
			c.Idle()
			continue
		}
		if c.seen[key] = true; c.tolerable(c.measure(slices.Concat(c.base, []lab.Value{element}))) {
			c.passing, c.pending = append(c.passing, element), append(c.pending, element)
		}
		if len(c.pending) >= c.batch {
			c.flush()
		}
	}
}

func (c *collector) measure(elements []lab.Value) *eval.Feedback {
	if c.sorted {
		c.Sort(elements)
	}
	answer := c.Build(c.Type, elements)
	if !answer.OK() {
		answer = c.Zero(c.Type)
	}
	return c.Measure(answer)
}

// calibrate learns which conditions are about the whole: those that the empty
// collection fails, and those that the nearest collection of one fails outside any loop.
func (c *collector) calibrate(candidates iter.Seq[lab.Value]) {
	const sampled = 200
	empty := c.measure(nil)
	c.distance, c.allowed = empty.Distance, lab.CountMisses(empty, nil)
	nearest, tried := math.Inf(1), 0
	var ofNearest []int
	for element := range candidates {
		if feedback := c.measure([]lab.Value{element}); feedback.Distance < nearest && feedback.Unreached == 0 {
			nearest, ofNearest = feedback.Distance, ofNearest[:0]
			for _, m := range feedback.Misses {
				if !m.Site.Repeated {
					ofNearest = append(ofNearest, m.Site.ID)
				}
			}
		}
		if tried++; tried == sampled {
			break
		}
	}
	for _, id := range ofNearest {
		c.allowed = append(c.allowed, make([]int, max(id+1-len(c.allowed), 0))...)
		c.allowed[id] = max(c.allowed[id], 1)
	}
}

// startFrom takes the ends of a near miss as a base, since those are often fixed.
func (c *collector) startFrom(answer lab.Value) {
	const longestBase = 4
	if c.base = slices.Clone(c.Parts(answer)); len(c.base) > longestBase || c.Chance(0.5) && len(c.base) > 2 {
		c.base = []lab.Value{c.base[0], c.base[len(c.base)-1]}
	}
	feedback := c.measure(slices.Clone(c.base))
	c.kept, c.distance, c.allowed = c.base, feedback.Distance, lab.CountMisses(feedback, nil)
}

func (c *collector) tolerable(feedback *eval.Feedback) bool {
	return feedback.Unreached == 0 && lab.Within(feedback, c.allowed)
}

// flush adds the pending elements that bring the whole nearer.
func (c *collector) flush() {
	for len(c.pending) > 0 {
		size := min(c.batch, len(c.pending))
		grown := slices.Concat(c.kept, c.pending[:size])
		feedback := c.measure(grown)
		switch {
		case feedback.Distance < c.distance && c.tolerable(feedback):
			c.kept, c.distance, c.pending, c.left = grown, feedback.Distance, c.pending[size:], c.patience+patiencePerElement*len(grown)
			if c.BuildOn(); len(c.kept) > 4 {
				c.Task.Advancing()
			}
			c.batch = min(size+(size+1)/2, c.shortfall(feedback))
		case size == 1:
			c.pending, c.batch = c.pending[1:], 1
		default:
			c.batch = size / 2
		}
	}
}

// shortfall guesses how many more elements could be added without passing a wanted count.
func (c *collector) shortfall(feedback *eval.Feedback) int {
	least := float64(c.MostParts)
	for i := range feedback.Misses {
		if r := c.Residual(&feedback.Misses[i]); r.IsInt() {
			least = min(least, math.Abs(r.Approximate()))
		}
	}
	return max(int(least)/2, 1)
}

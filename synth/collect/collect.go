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

const (
	// missesPerEpisode is how many elements in a row may add nothing before a new collector is judged.
	missesPerEpisode = 1000
	// patiencePerElement adds to that, since the last elements of a large collection are the hardest to find.
	patiencePerElement = 20
)

// Search implements search.Strategy. It alternates between starting a new
// collection and going on with the one that has come nearest.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	var best, latest *collector
	defer func() {
		best.close()
		latest.close()
	}()
	for round := 0; ; round++ {
		before := task.Spent()
		latest = &collector{Lab: l, element: lab.PartType(l.Type, 0), round: round, batch: 1, seen: map[uint64]bool{}}
		latest.start()
		if latest.run(missesPerEpisode); best == nil || best.full() || latest.promise() < best.promise() {
			best, latest = latest, best
		}
		latest.close()
		for until := 2*task.Spent() - before; round >= orders-1 && task.Spent() < until && !best.full(); {
			best.run(missesPerEpisode)
		}
	}
}

type collector struct {
	*lab.Lab
	element *eval.Type
	round   int
	next    func() (lab.Value, bool) // the stream of elements
	stop    func()

	allowed  []int       // how many misses of each site, by ID, an unfinished collection may have
	base     []lab.Value // what an element is tried beside
	seen     map[uint64]bool
	passing  []lab.Value // the elements that pass beside the base
	pending  []lab.Value
	kept     []lab.Value
	distance float64
	steps    int64 // of checking kept
	batch    int
	sorted   bool
}

func (c *collector) start() {
	candidates := c.candidates()
	c.sorted = c.round%(2*orders) >= orders
	if c.Task.Expect(0); c.round >= orders && c.Chance(0.4) {
		c.startFrom(c.NearMiss())
	} else {
		c.calibrate(candidates)
	}
	c.next, c.stop = iter.Pull(candidates)
}

func (c *collector) close() {
	if c != nil && c.stop != nil {
		c.stop()
	}
}

func (c *collector) full() bool { return len(c.passing) >= c.MostParts }

// promise is lower for a collector that is more worth going on with. One that
// has only stayed at its base is near for no good reason.
func (c *collector) promise() float64 {
	if len(c.kept) <= len(c.base)+1 {
		return 1e9 + c.distance
	}
	return c.distance
}

// run goes on until patience elements in a row, and more for a large collection, have added nothing.
func (c *collector) run(patience int) {
	c.Task.Expect(4 * c.steps)
	for left := patience; !c.full(); left-- {
		before := len(c.kept)
		if c.consider(); left <= 0 || len(c.pending) >= c.batch {
			c.flush()
		}
		if len(c.kept) > before {
			left = patience + patiencePerElement*len(c.kept)
		} else if left <= 0 {
			return
		}
	}
}

func (c *collector) consider() {
	element, _ := c.next()
	key := value.Fingerprint(element)
	if !element.OK() || c.seen[key] {
		c.Idle()
		return
	}
	passes := c.tolerable(c.measure(slices.Concat(c.base, []lab.Value{element})))
	if passes {
		c.passing, c.pending = append(c.passing, element), append(c.pending, element)
	}
	if passes || len(c.seen) < c.MostParts {
		c.seen[key] = true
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
	if nearest < math.Inf(1) && c.round%2 == 1 {
		c.allowed = nil // the empty collection may fail only for having no maximum, say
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
			c.kept, c.distance, c.pending, c.steps = grown, feedback.Distance, c.pending[size:], c.Task.LastSteps()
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

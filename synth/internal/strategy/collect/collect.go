// Package collect is for answers in which each element must pass a test and there
// must be enough of them. It tries elements on their own, and keeps those that
// pass, in batches that grow while the whole comes nearer.
package collect

import (
	"iter"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	countingUp      = ablation.Register("collect", "count up")
	takingConstants = ablation.Register("collect", "take constants")
	keepingSorted   = ablation.Register("collect", "keep sorted")
	keepingEnds     = ablation.Register("collect", "keep a near miss's ends")
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "collect" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	if tree.IsContainer(p.Type) && tree.Growable(p.Type) {
		return strategy.UsualShare
	}
	return strategy.NoShare
}

// Search implements search.Strategy. It spends as long going on with the collection
// that has come nearest as on starting new ones.
func (Strategy) Search(task *search.Task) {
	c := strategy.NewContext(task)
	var best, latest *collector
	defer func() {
		best.close()
		latest.close()
	}()
	for episode := 0; ; episode++ {
		before := task.Spent()
		latest = &collector{Context: c, element: tree.PartType(c.Type, 0), episode: episode, batch: 1, seen: map[uint64]bool{}}
		latest.start()
		latest.run()
		if best == nil || best.full() || latest.beats(best) {
			best, latest = latest, best
		}
		latest.close()
		for until := 2*task.Spent() - before; episode >= orders-1 && task.Spent() < until && !best.full(); {
			best.run()
		}
	}
}

// A collector grows one collection.
type collector struct {
	*strategy.Context
	element *eval.Type
	episode int
	sorted  bool                       // it tries its collection in ascending order
	next    func() (value.Value, bool) // the stream of elements
	stop    func()

	allowed  strategy.MissCounts // what an unfinished collection may fail
	base     []value.Value       // what an element is tried beside
	seen     map[uint64]bool
	passing  []value.Value // the elements that pass beside the base
	pending  []value.Value // those not yet tried in the collection
	kept     []value.Value // the collection
	distance float64       // of kept
	steps    int64         // of checking kept
	batch    int           // how many elements to add at once
}

func (c *collector) start() {
	candidates := c.candidates()
	c.sorted = c.episode/orders%2 == 1 && c.Uses(keepingSorted)
	c.Task.Expect(0)
	if c.episode >= orders && c.Rand.Coin() && c.Uses(keepingEnds) {
		c.startFrom(random.Pick(c.Rand, []func() value.Value{c.NearMiss, c.WellFormed})())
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

// beats reports whether c is more worth going on with. One that has only stayed at its base is near for no good reason.
func (c *collector) beats(other *collector) bool {
	grown := func(c *collector) bool { return len(c.kept) > len(c.base)+1 }
	if grown(c) != grown(other) {
		return grown(c)
	}
	return c.distance < other.distance
}

// run goes on until many elements in a row have added nothing. The last elements of
// a large collection are the hardest to find, so that gets more.
func (c *collector) run() {
	const mostFailures, morePerElement = 1000, 20
	c.BuildOn(c.steps)
	for left := mostFailures; !c.full(); left-- {
		before := len(c.kept)
		c.tryElement()
		if left <= 0 || len(c.pending) >= c.batch {
			c.addPending()
		}
		if len(c.kept) > before {
			left = mostFailures + morePerElement*len(c.kept)
		} else if left <= 0 {
			return
		}
	}
}

func (c *collector) tryElement() {
	element, _ := c.next()
	key := value.Fingerprint(element)
	if !element.OK() || c.seen[key] {
		c.Pay()
		return
	}
	passes := c.tolerable(c.measure(append(slices.Clip(c.base), element)))
	if passes {
		c.passing, c.pending = append(c.passing, element), append(c.pending, element)
	}
	if passes || len(c.seen) < c.MostParts {
		c.seen[key] = true
	}
}

func (c *collector) measure(elements []value.Value) *eval.Feedback {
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
func (c *collector) calibrate(candidates iter.Seq[value.Value]) {
	const sampled = 200
	empty := c.measure(nil)
	c.distance, c.allowed = empty.Distance, strategy.CountMisses(empty, nil)
	nearest, tried := math.Inf(1), 0
	var ofNearest []int
	for element := range candidates {
		if feedback := c.measure([]value.Value{element}); feedback.Distance < nearest && feedback.Unreached == 0 {
			nearest, ofNearest = feedback.Distance, ofNearest[:0]
			for _, m := range feedback.Misses {
				if !m.Site.Repeated {
					ofNearest = append(ofNearest, m.Site.ID)
				}
			}
		}
		tried++
		if tried == sampled {
			break
		}
	}
	if nearest < math.Inf(1) && c.episode%2 == 1 {
		c.allowed = nil // the empty collection may fail only for having no maximum, say
	}
	for _, id := range ofNearest {
		c.allowed = append(c.allowed, make([]int, max(id+1-len(c.allowed), 0))...)
		c.allowed[id] = max(c.allowed[id], 1)
	}
}

// startFrom takes a short near miss as a base, or the ends of one, since those are often fixed.
func (c *collector) startFrom(answer value.Value) {
	const longestBase = 4
	c.base = slices.Clone(c.Parts(answer))
	if len(c.base) > longestBase || len(c.base) > 2 && c.Rand.Coin() {
		c.base = []value.Value{c.base[0], c.base[len(c.base)-1]}
	}
	feedback := c.measure(slices.Clone(c.base))
	c.kept, c.distance, c.allowed = c.base, feedback.Distance, strategy.CountMisses(feedback, nil)
}

func (c *collector) tolerable(feedback *eval.Feedback) bool {
	return feedback.Unreached == 0 && c.allowed.Allow(feedback)
}

// addPending adds the pending elements that bring the whole nearer. A batch grows by half after a success, and halves after a failure.
func (c *collector) addPending() {
	const fewElements = 4 // may come nearer by chance
	for len(c.pending) > 0 {
		size := min(c.batch, len(c.pending))
		grown := slices.Concat(c.kept, c.pending[:size])
		feedback := c.measure(grown)
		switch {
		case feedback.Distance < c.distance && c.tolerable(feedback):
			c.kept, c.distance, c.pending, c.steps = grown, feedback.Distance, c.pending[size:], c.Task.LastSteps()
			c.batch = min(size+(size+1)/2, c.shortfall(feedback))
			c.BuildOn(c.steps)
			if len(c.kept) > fewElements {
				c.Task.Advancing()
			}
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
		if residual := roots.ResidualOf(c.Sample, &feedback.Misses[i]); residual.IsInt() {
			least = min(least, math.Abs(residual.Approximate()))
		}
	}
	return max(int(least)/2, 1)
}

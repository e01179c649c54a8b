// Package repair anneals an answer towards a distance of zero. Its moves are
// typed random edits, chosen by how well each has worked, and now and then a fix
// aimed at one failed condition. Conditions that stay failed grow heavier, which
// lifts the search out of hollows.
package repair

import (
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
func (Strategy) Name() string { return "repair" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	if lab.IsSequence(p.Type) {
		return 3
	}
	return 1
}

const (
	movesPerEpisode = 1000 // without a new best, in the shortest episodes
	stepsPerMove    = 4000 // an episode of slow moves ends sooner
	costPerLeaf     = 0.01 // keeps an answer from growing for no reason
)

// Search implements search.Strategy.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	a := annealer{Lab: l, edits: lab.Edits(l.Type)}
	weights := make([]float64, len(a.edits), len(a.edits)+2)
	for i, e := range a.edits {
		weights[i] = e.Weight
	}
	a.moves = newChooser(append(weights, 1, 1))
	for i := 1; ; i++ {
		a.episode(movesPerEpisode * lab.Luby(i))
	}
}

type annealer struct {
	*lab.Lab
	edits []lab.Edit
	moves *chooser // the edits, then a fix, then the turn of a dial

	answer      lab.Value
	distance    float64
	steps       int64
	size        int
	failing     []int // the IDs of the sites that answer fails
	weights     []float64
	temperature float64
	gain        float64 // what the present move has earned
}

func (a *annealer) episode(patience int) {
	const coldest, hottest = 0.02, 0.4
	a.temperature = coldest * math.Pow(hottest/coldest, a.Rand.Float64())
	if a.Chance(0.15) { // nearly a random walk, for when the distance misleads
		a.temperature *= 8
	}
	if a.weights, a.Bound = nil, 0; a.Chance(0.35) {
		a.Bound = max(a.SampleSize(128), 3+a.Early(8))
	}
	a.moves.fade()
	reweighing := a.Chance(0.5)
	start := a.Start()
	orderly := lab.IsSequence(a.Type) && a.Chance(0.35)
	if orderly {
		start, reweighing = a.WellFormed(), false
	} else if sites := a.Measure(start).Sites; a.Chance(0.4) {
		a.weights = a.priorities(sites)
	}
	floor := slices.Clone(a.weights)
	a.adopt(start, a.Weigh(start, a.weights))
	nearest := start
	best, lowest, stuck := a.distance, a.distance, 0
	for left, deadline := patience, a.Task.Spent()+int64(patience)*stepsPerMove; left > 0 && a.Task.Spent() < deadline; left-- {
		if orderly && a.bind() {
			best = math.Inf(1)
		}
		a.move()
		if stuck++; a.distance < lowest-1e-9 {
			lowest, stuck = a.distance, 0
		}
		if a.distance < best-1e-3 {
			nearest = a.answer
			a.Task.Expect(2 * a.steps)
			best, left, deadline = a.distance, patience, a.Task.Spent()+int64(patience)*stepsPerMove
		}
		if reweighing && stuck > 60+4*a.size {
			a.reweigh(floor)
			lowest, stuck = a.distance, 0
		}
	}
	a.Measure(nearest) // for the archive, which goes by plain distances
}

// bind takes the conditions in order: those before the first that fails become binding, and
// that one counts for more than the rest. It reports whether any have become binding.
func (a *annealer) bind() bool {
	const binding, next = 200, 5
	if len(a.failing) == 0 || slices.Min(a.failing) < len(a.weights) {
		return false
	}
	a.weights = append(slices.Repeat([]float64{binding}, slices.Min(a.failing)), next)
	a.adopt(a.answer, a.Weigh(a.answer, a.weights))
	return true
}

// priorities makes some conditions nearly binding: the early ones, which are often
// about the answer's shape, those outside loops, those inside, or a random few.
func (a *annealer) priorities(sites []*eval.Site) []float64 {
	const heavy = 12
	weights, scheme, last := make([]float64, len(sites)), a.Rand.IntN(4), 0
	if conditions := slices.DeleteFunc(slices.Clone(sites), func(s *eval.Site) bool { return s.Branch }); len(conditions) > 0 {
		last = lab.Pick(a.Lab, conditions).ID
	}
	for id, site := range sites {
		weights[id] = 1
		if [...]bool{id <= last, !site.Repeated, site.Repeated, a.Chance(0.3)}[scheme] {
			weights[id] = heavy
		}
	}
	return weights
}

// reweigh makes the failing conditions heavier, and lets all sink back towards a floor.
func (a *annealer) reweigh(floor []float64) {
	const fading, increase = 0.9, 0.6
	for i, w := range a.weights {
		least := 1.0
		if i < len(floor) {
			least = floor[i]
		}
		a.weights[i] = least + (w-least)*fading
	}
	for _, id := range a.failing {
		for len(a.weights) <= id {
			a.weights = append(a.weights, 1)
		}
		a.weights[id] += increase
	}
	a.adopt(a.answer, a.Weigh(a.answer, a.weights))
}

func (a *annealer) adopt(answer lab.Value, feedback *eval.Feedback) {
	a.answer, a.distance, a.size = answer, feedback.Distance, lab.Size(answer)
	a.failing, a.steps = a.failing[:0], a.Task.LastSteps()
	var seen uint64
	for i := range feedback.Misses {
		if id := feedback.Misses[i].Site.ID; seen>>(id%64)&1 == 0 {
			seen |= 1 << (id % 64)
			a.failing = append(a.failing, id)
		}
	}
	if len(feedback.Misses) > 0 {
		a.Focus(&feedback.Misses[a.Rand.IntN(len(feedback.Misses))])
	}
}

func (a *annealer) move() {
	choice, before := a.moves.choose(a.Rand), a.Task.Spent()
	a.gain = 0
	if choice < len(a.edits) {
		next := a.Apply(&a.edits[choice], a.Type, a.answer)
		if next.OK() && a.Chance(0.1) {
			next = a.Apply(&a.edits[a.moves.choose(a.Rand)%len(a.edits)], a.Type, next)
		}
		a.consider(next)
	} else {
		a.aim(choice > len(a.edits))
	}
	a.moves.learn(choice, a.gain, float64(a.Task.Spent()-before))
}

// consider measures an answer and perhaps moves to it. It returns nil for Fail.
func (a *annealer) consider(next lab.Value) *eval.Feedback {
	if !next.OK() || next.Same(a.answer) {
		a.Idle()
		return nil
	}
	feedback := a.Weigh(next, a.weights)
	worse := feedback.Distance - a.distance
	if worse < -1e-12 {
		a.gain = 1
	} else if worse += costPerLeaf * float64(lab.Size(next)-a.size); worse > a.temperature*a.Rand.ExpFloat64() {
		return feedback
	} else if value.Fingerprint(next) != value.Fingerprint(a.answer) {
		a.gain = max(a.gain, 0.03)
	}
	a.adopt(next, feedback)
	return feedback
}

// aim goes for one failed condition, perhaps after a random edit that it then has to make up for.
func (a *annealer) aim(turning bool) {
	from := a.answer
	if a.Chance(0.5) {
		from = a.Vary(a.Type, from)
	}
	feedback := a.Weigh(from, a.weights)
	misses := feedback.Misses
	if len(feedback.Branches) > 0 && a.Chance(0.2) {
		misses = feedback.Branches
	}
	if len(misses) == 0 {
		return
	}
	c := a.Open(from, a.Keep(lab.Pick(a.Lab, misses)))
	if turning && a.Residual(&c.Miss.Miss).OK() {
		skip, probes := a.Early(32), 0
		for dial := range c.Dials() {
			if skip--; skip < 0 {
				c.Turn(dial, func(next lab.Value) *eval.Feedback {
					if probes++; probes > 24 {
						return nil
					}
					return a.consider(next)
				})
				return
			}
		}
		return
	}
	skip := a.Early(16)
	for fix := range c.Fixes() {
		if skip--; skip < 0 {
			if a.consider(fix); a.gain > 0 || skip < -3 {
				return
			}
		}
	}
}

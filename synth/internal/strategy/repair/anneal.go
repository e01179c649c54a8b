package repair

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/mutate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	boundingInts = ablation.Register("repair", "bounded ints")
	reweighing   = ablation.Register("repair", "heavier failed conditions")
	binding      = ablation.Register("repair", "conditions in order")
	movingByFix  = ablation.Register("repair", "fixes")
	movingByRoot = ablation.Register("repair", "roots")
)

// Anneal is the schedule of simulated annealing, a search.Strategy.
type Anneal struct{}

// Name implements search.Strategy.
func (Anneal) Name() string { return "repair" }

// Share implements search.Sharer.
func (Anneal) Share(p *eval.Puzzle) float64 {
	if tree.HasParts(p.Type) {
		return strategy.LargeShare
	}
	return strategy.UsualShare
}

const (
	movesPerEpisode = 1000 // without a new best, in the shortest episodes
	stepsPerMove    = 4000 // an episode of slow moves ends sooner
	costPerLeaf     = 0.01 // keeps an answer from growing for no reason
)

// Search implements search.Strategy.
func (Anneal) Search(task *search.Task) {
	const priorOfFixes, priorOfRoots = 1, 1
	a := annealer{Context: strategy.NewContext(task)}
	a.edits = a.Mutate.Edits(a.Type)
	var priors []float64
	for _, e := range a.edits {
		priors = append(priors, e.Weight)
	}
	a.moves = newBandit(append(priors, priorOfFixes, priorOfRoots))
	for i := 1; ; i++ {
		a.episode(stallLimit{task: task, moves: movesPerEpisode * strategy.Luby(i)})
	}
}

type annealer struct {
	*strategy.Context
	edits []mutate.Edit
	moves *bandit // the edits, then a fix, then a root

	answer      value.Value
	distance    float64
	steps       int64
	size        int
	failing     []int // the IDs of the sites that answer fails
	weights     weights
	temperature float64
	gain        float64 // what the present move has earned
}

// episode anneals from one start, at one temperature, with one way of weighing the conditions.
func (a *annealer) episode(limit stallLimit) {
	const clearGain, movesToStick, movesToStickPerLeaf = 1e-3, 60, 4
	inOrder := tree.HasParts(a.Type) && a.Rand.Sometimes() && a.Uses(binding)
	escaping := !inOrder && a.Rand.Coin() && a.Uses(reweighing)
	a.begin(inOrder)
	nearest := a.answer
	best, lowest, stuck := a.distance, a.distance, 0
	for limit.renew(stepsPerMove); !limit.reached(); limit.left-- {
		if inOrder && a.weights.bind(a.failing) {
			a.remeasure()
			best = math.Inf(1)
		}
		a.move()
		stuck++
		if a.distance < lowest-negligible {
			lowest, stuck = a.distance, 0
		}
		if a.distance < best-clearGain {
			nearest, best = a.answer, a.distance
			a.BuildOn(a.steps)
			limit.renew(stepsPerMove)
		}
		if escaping && stuck > movesToStick+movesToStickPerLeaf*a.size {
			a.weights.raise(a.failing)
			a.remeasure()
			lowest, stuck = a.distance, 0
		}
	}
	a.Measure(nearest) // for the archive, which goes by plain distances
}

// begin draws an episode's settings and its first answer.
func (a *annealer) begin(inOrder bool) {
	const coldest, hottest = 0.02, 0.4
	const leastBound, usualBound, greatestBound = 3, 8, 128
	a.temperature = coldest * math.Pow(hottest/coldest, a.Rand.Float64())
	a.weights, a.Sample.IntsBelow = nil, 0
	if a.Rand.Sometimes() && a.Uses(boundingInts) {
		a.Sample.IntsBelow = max(a.Sample.Size(greatestBound), leastBound+a.Rand.LogUniform(usualBound))
	}
	a.moves.fade()
	a.answer = a.Start()
	if inOrder {
		a.answer = a.WellFormed()
	}
	a.remeasure()
}

func (a *annealer) weigh(answer value.Value) *eval.Feedback {
	return a.MeasureWith(answer, eval.Focus{Weights: a.weights})
}

func (a *annealer) remeasure() { a.adopt(a.answer, a.weigh(a.answer)) }

func (a *annealer) adopt(answer value.Value, feedback *eval.Feedback) {
	a.answer, a.distance, a.size = answer, feedback.Distance, tree.Size(answer)
	a.failing, a.steps = a.failing[:0], a.Task.LastSteps()
	for m := range firstOfEachSite(feedback) {
		a.failing = append(a.failing, m.Site.ID)
	}
	if len(feedback.Misses) > 0 {
		a.Mutate.Focus(&feedback.Misses[a.Rand.IntN(len(feedback.Misses))])
	}
}

func (a *annealer) move() {
	choice, before := a.moves.draw(a.Rand), a.Task.Spent()
	a.gain = 0
	if choice < len(a.edits) {
		next := a.Mutate.Apply(&a.edits[choice], a.Type, a.answer)
		if next.OK() && a.Rand.Rarely() {
			next = a.Mutate.Apply(&a.edits[a.moves.draw(a.Rand)%len(a.edits)], a.Type, next)
		}
		a.consider(next)
	} else {
		a.mend(choice > len(a.edits))
	}
	a.moves.learn(choice, a.gain, float64(a.Task.Spent()-before))
}

// consider measures an answer and perhaps moves to it. It returns nil for Fail.
func (a *annealer) consider(next value.Value) *eval.Feedback {
	const gainOfMoving = 0.03 // without coming nearer
	if !next.OK() || next.Same(a.answer) {
		a.Pay()
		return nil
	}
	feedback := a.weigh(next)
	worse := feedback.Distance - a.distance
	switch {
	case worse < -negligible:
		a.gain = 1
	case worse+costPerLeaf*float64(tree.Size(next)-a.size) > a.temperature*a.Rand.ExpFloat64():
		return feedback
	case !tree.Same(next, a.answer):
		a.gain = max(a.gain, gainOfMoving)
	}
	a.adopt(next, feedback)
	return feedback
}

// mend goes for one failed condition, perhaps after a random edit that it then has to make up for.
// It makes a few of the fixes, or solves for one of the parameters, mostly of the first ones.
func (a *annealer) mend(byRoot bool) {
	const furthestParameter, mostProbes, furthestFix, mostFixes = 32, 24, 16, 4
	if byRoot && !a.Uses(movingByRoot) || !byRoot && !a.Uses(movingByFix) {
		a.Pay()
		return
	}
	from := a.answer
	if a.Rand.Coin() {
		from = a.Mutate.Vary(a.Type, from)
	}
	feedback := a.weigh(from)
	misses := feedback.Misses
	if len(feedback.Branches) > 0 && a.Rand.Rarely() {
		misses = feedback.Branches
	}
	if len(misses) == 0 {
		return
	}
	fault := locate.New(a.Sample, from, &misses[a.Rand.IntN(len(misses))])
	if byRoot && roots.Solvable(a.Sample, &fault) {
		probes := 0
		probe := func(next value.Value) *eval.Feedback {
			probes++
			if probes > mostProbes {
				return nil
			}
			return a.consider(next)
		}
		solveFor(a.Context, &fault, a.Rand.LogUniform(furthestParameter), probe, func() bool { return false })
		return
	}
	first, i := a.Rand.LogUniform(furthestFix), 0
	for fix := range fixes(a.Context, &fault) {
		if i >= first {
			a.consider(fix)
		}
		i++
		if a.gain > 0 || i == first+mostFixes {
			return
		}
	}
}

package repair

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/roots"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	orderingByProgress = ablation.Register("deduce", "order by progress")
	scanningPlaces     = ablation.Register("deduce", "scan a place")
	flippingBranches   = ablation.Register("deduce", "flip a branch")
)

// Deduce is the best-first schedule, a search.Strategy.
type Deduce struct{}

// Name implements search.Strategy.
func (Deduce) Name() string { return "deduce" }

const (
	triesPerEpisode = 600 // without a new best, in the shortest episodes
	mostWaiting     = 256
	// An answer gets fixes and roots in its first round, and wider scans in each. In the last its branches are flipped.
	lastRound = 2
)

// Search implements search.Strategy. Its episodes take turns at the two orders, and the first of each starts from nothing.
func (Deduce) Search(task *search.Task) {
	c := strategy.NewContext(task)
	for i := 1; ; i++ {
		for _, byProgress := range []bool{false, c.Uses(orderingByProgress)} {
			start := c.Zero(c.Type)
			if i > 1 {
				start = c.Start()
			}
			d := deducer{
				Context: c, byProgress: byProgress, limit: stallLimit{task: task, moves: triesPerEpisode * strategy.Luby(i)},
				seen: map[uint64]bool{}, ties: map[score]int{}, nearest: math.Inf(1),
			}
			d.run(start)
		}
	}
}

// A deducer is one episode: a best-first search from one answer.
type deducer struct {
	*strategy.Context
	byProgress bool // prefer answers whose first failure comes late, over answers that are near
	limit      stallLimit
	seen       map[uint64]bool
	ties       map[score]int // how many answers have had each score
	waiting    []*candidate  // the best is last
	nearest    float64
	furthest   int // the progress of the last answer that was a new best

	current  *candidate
	target   *locate.Fault // the fault of current that is being fixed
	improved bool          // an answer that is better than current and mends target is waiting
}

type score struct {
	distance float64
	progress int
}

// A candidate is an answer that is worth fixing.
type candidate struct {
	score
	round            int // of fixes that it is to get next
	ties             int // how many answers had its score before it
	size             int
	steps            int64
	faults, branches []locate.Fault
}

// compare is positive if a is the better one to fix.
func (d *deducer) compare(a, b *candidate) int {
	const costOfStaleness = 1.5
	staleA, staleB := a.round+a.ties, b.round+b.ties
	if d.byProgress {
		return cmp.Or(cmp.Compare(staleB, staleA), cmp.Compare(a.progress, b.progress), cmp.Compare(b.distance, a.distance))
	}
	return cmp.Compare(b.distance+costOfStaleness*float64(staleB), a.distance+costOfStaleness*float64(staleA))
}

func (d *deducer) run(start value.Value) {
	d.renew()
	d.try(start)
	for len(d.waiting) > 0 && !d.limit.reached() {
		last := len(d.waiting) - 1
		d.current, d.waiting, d.improved = d.waiting[last], d.waiting[:last], false
		d.fixCurrent()
		if !d.improved {
			d.current.round++
		}
		if d.current.round <= lastRound {
			d.queue(d.current)
		}
	}
}

func (d *deducer) renew() {
	const stepsPerTry, slowdown = 20_000, 4
	d.limit.renew(max(stepsPerTry, d.Task.LastSteps()/slowdown))
}

func (d *deducer) fixing() bool { return !d.improved && !d.limit.reached() }

// fixCurrent tries the current candidate's next round of fixes, until one improves on it.
func (d *deducer) fixCurrent() {
	round, faults := d.current.round, d.current.faults
	if round == lastRound {
		faults = slices.Concat(d.current.branches, faults)
	}
	for _, fault := range faults { // a copy, so that each round draws its own suspects
		if !d.fixing() {
			return
		}
		d.target = &fault
		d.ExpectSize(tree.Size(fault.Left)+tree.Size(fault.Right), d.current.steps)
		if round == 0 || fault.Site.Branch {
			d.tryEach(fixes(d.Context, &fault))
			if d.fixing() && roots.Solvable(d.Sample, &fault) {
				solveFor(d.Context, &fault, 0, d.measure, d.fixing)
			}
		}
		if d.fixing() && d.Uses(scanningPlaces) {
			d.tryEach(d.scans(&fault, round))
		}
	}
}

// scans yields the answer with each value of a small domain in each of the likeliest places, and then at its end.
func (d *deducer) scans(fault *locate.Fault, round int) iter.Seq[value.Value] {
	const firstDomain, growthBits, largestNamed = 12, 2, 64
	size := firstDomain<<(growthBits*round) + min(d.Constants.LargestSize(), largestNamed)
	return func(yield func(value.Value) bool) {
		places := slices.DeleteFunc(slices.Clone(fault.Suspects()), func(n *tree.Node) bool {
			return tree.IsContainer(n.Type) || n.Parent == nil && n.Type == eval.Str
		})
		for _, n := range tree.First(places, 1+2*round) {
			for _, v := range d.Sample.Domain(n.Type, n.IsChar(), size) {
				if !yield(d.With(n, v)) {
					return
				}
			}
		}
		for _, n := range tree.First(fault.Containers(), 1) {
			t := tree.PartType(n.Type, 0)
			if tree.IsContainer(t) || len(places) > 1+2*round {
				return
			}
			for _, v := range d.Sample.Domain(t, n.Type == eval.Str, size) {
				if !yield(d.WithParts(n, append(slices.Clip(d.Parts(n.Value)), v))) {
					return
				}
			}
		}
	}
}

func (d *deducer) tryEach(answers iter.Seq[value.Value]) {
	for answer := range answers {
		d.try(answer)
		if !d.fixing() {
			return
		}
	}
}

func (d *deducer) try(answer value.Value) {
	d.limit.left--
	if answer.OK() && !d.seen[value.Fingerprint(answer)] {
		d.measure(answer)
	} else {
		d.Pay()
	}
}

// measure runs an answer, and considers it if it is new. It returns nil once the episode is over.
func (d *deducer) measure(answer value.Value) *eval.Feedback {
	if d.limit.reached() {
		return nil
	}
	feedback := d.Measure(answer)
	if key := value.Fingerprint(answer); !d.seen[key] {
		d.seen[key] = true
		d.consider(answer, feedback)
	}
	return feedback
}

// consider queues an answer if it is promising.
func (d *deducer) consider(answer value.Value, feedback *eval.Feedback) {
	// Answers that tie exactly are seldom different in any way that matters, and would crowd out the rest.
	const mostTies, mostFaults, mostBranches = 3, 4, 3
	s := score{feedback.Distance, feedback.Progress}
	next := &candidate{score: s, ties: d.ties[s], steps: d.Task.LastSteps()}
	d.ties[s]++
	if next.ties >= mostTies || len(feedback.Misses) == 0 || len(d.waiting) >= mostWaiting && d.compare(next, d.waiting[0]) <= 0 {
		return
	}
	next.size = tree.Size(answer)
	for m := range firstOfEachSite(feedback) {
		if len(next.faults) < mostFaults {
			next.faults = append(next.faults, locate.New(d.Sample, answer, m))
		}
	}
	for i := 0; i < min(len(feedback.Branches), mostBranches) && d.Uses(flippingBranches); i++ {
		next.branches = append(next.branches, locate.New(d.Sample, answer, &feedback.Branches[d.Rand.IntN(len(feedback.Branches))]))
	}
	if d.current != nil && d.compare(next, &candidate{score: d.current.score}) > 0 && d.target.Advanced(feedback) {
		d.improved = true
	}
	// Progress alone can rise for ever as an answer grows, so it buys time only up to the sizes that the puzzle names.
	further := d.byProgress && s.progress > d.furthest && tree.Len(answer) <= 2*d.Constants.LargestSize()
	if further || s.distance < d.nearest-negligible {
		d.nearest, d.furthest = min(d.nearest, s.distance), s.progress
		d.renew()
	}
	d.queue(next)
}

func (d *deducer) queue(c *candidate) {
	const bytesPerLeaf, fewestWaiting = 128, 2 // the bytes include the operands of its faults
	capacity := min(mostWaiting, max(int(d.Task.Memory)/bytesPerLeaf/c.size, fewestWaiting))
	at, _ := slices.BinarySearchFunc(d.waiting, c, d.compare)
	d.waiting = slices.Insert(d.waiting, at, c)
	d.waiting = slices.Delete(d.waiting, 0, max(len(d.waiting)-capacity, 0))
}

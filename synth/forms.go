package synth

import (
	"cmp"
	"context"
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/infer"
	"github.com/p3synth/p3synth/synth/search"
)

// How the forms of an answer share one core.
const (
	stepsToStart    = 100_000 // what a search is billed before its first turn, so that unlikely ones start late
	stepsPerTry     = 200     // a wrong type fails in few steps, and must not use up the tries
	bonusOfNearest  = 4       // multiplies the share of the searches that have come nearest
	leastFormMemory = 2 << 20
)

// An acceptor is a search's Accept, and is also told the puzzle as that search sees it.
type acceptor func(narrowed *eval.Puzzle, found search.Found, checker *eval.Checker) (enough bool)

// A lane is the search for answers of one form.
type lane struct {
	config  search.Search
	direct  bool // it tries answers, and not what they are built from
	share   float64
	running *search.Running // nil before its first turn and after its last
	outcome search.Outcome
	billed  float64 // its work so far, divided by the share that it had at the time
	over    bool
}

// searchForms runs config once for each form, in turns and within its limits of tries and memory.
func searchForms(ctx context.Context, config search.Search, untyped []search.Strategy, forms []infer.Form, accept acceptor) search.Outcome {
	if config.Puzzle.Annotation.Concrete() {
		config.Accept = func(found search.Found, checker *eval.Checker) bool { return accept(config.Puzzle, found, checker) }
		return config.Run(ctx)
	}
	lanes := newLanes(config, untyped, forms)
	defer func() {
		for _, l := range lanes {
			l.close()
		}
	}()
	var tries int64
	mostTries, nearest := cmp.Or(config.MostTries, math.MaxInt64), math.Inf(1)
	for l := nextLane(lanes); l != nil && tries < mostTries && ctx.Err() == nil; l = nextLane(lanes) {
		if l.running == nil {
			l.config.Accept = func(found search.Found, checker *eval.Checker) bool {
				found.Tries += tries - l.outcome.Tries
				if !l.direct {
					found.Source = nil
				}
				return accept(l.config.Puzzle, found, checker)
			}
			l.running = l.config.Start(ctx)
		}
		tries += l.takeTurn(mostTries-tries, nearest)
		nearest = min(nearest, l.distance())
		if l.outcome.Stray != nil && l.outcome.Stray.Hopeless {
			break
		}
	}
	return combine(lanes)
}

// newLanes returns a lane for the strategies that need no type, and then one for each form that memory allows.
func newLanes(config search.Search, untyped []search.Strategy, forms []infer.Form) []*lane {
	first := &lane{config: config, share: 1, direct: true}
	first.config.Puzzle, first.config.Strategies = config.Puzzle.Narrow(config.Puzzle.Annotation, nil), untyped
	lanes := []*lane{first}
	forms = forms[:min(len(forms), max(int(config.Memory/leastFormMemory/2), 1))]
	var total float64
	for _, form := range forms {
		total += form.Weight
	}
	for i, form := range forms {
		part := (form.Weight/total + 1/float64(len(forms))) / 2 // half by weight, half evenly
		l := &lane{config: allot(config, part, i == 0), share: form.Weight, billed: stepsToStart / form.Weight, direct: form.Direct()}
		l.config.Puzzle = form.Narrow(config.Puzzle)
		lanes = append(lanes, l)
	}
	return lanes
}

// nextLane returns the lane that is furthest behind its share, or nil if all are over.
func nextLane(lanes []*lane) (next *lane) {
	for _, l := range lanes {
		if !l.over && (next == nil || l.billed < next.billed) {
			next = l
		}
	}
	return next
}

// takeTurn returns the tries that it made. nearest is the least distance of any lane.
func (l *lane) takeTurn(triesLeft int64, nearest float64) int64 {
	before, share := l.outcome, l.share
	l.over = !l.running.Turn(triesLeft)
	l.outcome = l.running.Outcome()
	if l.over {
		l.close()
	}
	if l.distance() <= nearest {
		share *= bonusOfNearest
	}
	tries := l.outcome.Tries - before.Tries
	l.billed += float64(l.outcome.Steps-before.Steps+stepsPerTry*tries) / share
	return tries
}

func (l *lane) close() {
	if l.running != nil {
		l.running.Close()
		l.running = nil
	}
}

func (l *lane) distance() float64 {
	if l.outcome.Nearest == nil {
		return math.Inf(1)
	}
	return l.outcome.Nearest.Distance
}

// combine returns the outcome of all the lanes. Only the likeliest form says whether unsupported Python is in the way.
func combine(lanes []*lane) search.Outcome {
	likeliest := lanes[min(1, len(lanes)-1)].outcome
	all := search.Outcome{Exhausted: true, Refusal: likeliest.Refusal, Blocked: likeliest.Blocked}
	for _, l := range lanes {
		o := l.outcome
		all.Tries, all.Steps, all.Stray = all.Tries+o.Tries, all.Steps+o.Steps, cmp.Or(all.Stray, o.Stray)
		all.Exhausted, all.OutOfMemory = all.Exhausted && l.over && (o.Exhausted || o.Blocked), all.OutOfMemory || o.OutOfMemory
		if o.Nearest != nil && (all.Nearest == nil || o.Nearest.Distance < all.Nearest.Distance) {
			all.Nearest = new(*o.Nearest)
			all.Nearest.Answer = l.config.Puzzle.Answer(o.Nearest.Answer)
		}
	}
	return all
}

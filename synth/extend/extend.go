// Package extend grows an answer a move or a cell at a time. It drops a prefix
// that fails a condition for good, and merges prefixes that reach the same state,
// which it recognises by sat's variables or by the operands of the conditions that
// are still open. An int grows by its digits.
package extend

import (
	"container/heap"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "extend" }

// Share implements search.Sharer.
func (Strategy) Share(p *eval.Puzzle) float64 {
	switch {
	case p.Type == eval.Int:
		return 0.5
	case p.Type == eval.Str:
		return 1
	case !lab.Growable(p.Type):
		return 0
	}
	return 1.5
}

// An order says which prefix is extended next.
type order int

const (
	nearestFirst  order = iota
	shortestFirst       // finds the fewest moves
	matchingFirst       // makes what sat builds agree with its target from the start on
	deepestFirst        // plays on at random, and backs up when it must
	tightestFirst       // depth first, into the prefix with the fewest ways on
	orders
)

// triesPerEpisode is how long the shortest episodes go on without coming nearer.
const triesPerEpisode = 2000

// Search implements search.Strategy. It alternates between trying a new way to
// grow and going on with the way that has come nearest so far.
func (Strategy) Search(task *search.Task) {
	l := lab.New(task)
	var best *grower
	for i := 0; ; i++ {
		before, g := task.Spent(), newGrower(l, i)
		g.run(triesPerEpisode * lab.Luby(i/int(orders)+1))
		if g.alive() && (best == nil || !best.alive() || g.promise() < best.promise()) {
			best = g
		}
		for until := 2*task.Spent() - before; best != nil && best.alive() && task.Spent() < until; {
			if best.run(triesPerEpisode / 4); best.closingIn() {
				task.Advancing()
				until += task.LastSteps() * triesPerEpisode / 6
			}
		}
	}
}

// A prefix is an answer so far.
type prefix struct {
	parent   *prefix
	move     lab.Value
	length   int
	distance float64
	mismatch float64
	priority float64
	children []*prefix // once it has been expanded
	expanded bool
}

type grower struct {
	*lab.Lab
	order order
	// strict says that a condition which holds at first must hold throughout, even outside loops.
	strict bool
	// strides are the changes of the last move that may make the next.
	strides []int
	// byVariables says that sat's variables identify a state.
	byVariables bool
	// distinct says that no move is made twice.
	distinct bool
	// backwards says that the digits of an int come last first.
	backwards bool
	left      int

	moves     []lab.Value
	allowed   []int // how many misses each site may have, by ID
	unreached int
	seen      map[uint64]bool
	steps     int64 // of its last try
	merged    int
	open      queue
	nearest   float64
}

func newGrower(l *lab.Lab, episode int) *grower {
	g := &grower{Lab: l, order: order(episode) % orders, strict: l.Chance(0.6), seen: map[uint64]bool{}}
	switch how := l.Rand.IntN(10); {
	case how > 2 || g.Type.Kind < eval.ListKind || g.order == tightestFirst:
		g.moves = g.chooseMoves(episode < int(orders))
	case how > 0:
		for _, stride := range append([]int{1}, l.Stock.Sizes[:min(len(l.Stock.Sizes), 4*(how-1))]...) {
			g.strides = append(g.strides, stride, -stride)
		}
	}
	g.backwards, g.distinct = l.Chance(0.5), g.order >= deepestFirst && g.Type.Kind >= eval.ListKind && l.Chance(0.7)
	start := g.Measure(g.Zero(g.Type))
	for range start.Variables {
		g.byVariables = true
	}
	g.byVariables = g.byVariables && l.Chance(0.6)
	if _, ok := mismatch(start); !ok && g.order == matchingFirst {
		g.order = order(l.Rand.IntN(int(matchingFirst)))
	}
	g.allowed, g.unreached, g.nearest = lab.CountMisses(start, nil), start.Unreached, start.Distance
	undecided := map[*eval.Site]bool{}
	for _, m := range start.Misses {
		undecided[m.Site] = true
	}
	for _, site := range start.Sites[1:] {
		if !site.Repeated && (!g.strict || undecided[site] || site.Visits() == 0) {
			g.allowed[site.ID] = math.MaxInt
		} else if g.Type == eval.Int && g.strict { // 0 is no empty prefix, so its misses say nothing
			g.allowed[site.ID] = 0
		}
	}
	g.allowed[0] = math.MaxInt // how the run ended is judged apart
	g.open = queue{{distance: start.Distance}}
	return g
}

func (g *grower) alive() bool {
	const bytesPerPrefix = 320 // in two growers
	return len(g.open) > 0 && len(g.seen) < int(g.Task.Memory/bytesPerPrefix)
}

// closingIn reports whether the states seem few enough to visit them all: most of those seen are behind it.
func (g *grower) closingIn() bool {
	const mostStates = 100_000
	return g.merged > len(g.seen) && len(g.seen) > 4*len(g.open) && len(g.seen) < mostStates
}

// promise is lower for a grower that is more worth going on with: one that has come near, and is cheap to expand.
func (g *grower) promise() float64 {
	score := g.nearest + math.Log(float64(len(g.moves)+8)*float64(g.steps+1))
	if g.closingIn() {
		score -= 2
	}
	if g.order >= deepestFirst { // going deep again does better than backing up
		score += 4
	}
	return score
}

func (g *grower) run(tries int) {
	for g.left = tries; g.alive() && g.left > 0; {
		p := heap.Pop(&g.open).(*prefix)
		nearest := g.nearest
		for _, child := range g.expand(p) {
			child.priority, nearest = g.priority(child), min(nearest, child.distance)
			heap.Push(&g.open, child)
		}
		if g.steps = g.Task.LastSteps(); nearest < g.nearest {
			g.nearest, g.left = nearest, max(g.left, tries)
		}
		p.children = nil
	}
}

func (g *grower) priority(p *prefix) float64 {
	switch g.order {
	case shortestFirst:
		return float64(p.length)
	case matchingFirst:
		return p.mismatch + 0.1*float64(p.length)
	case deepestFirst:
		return g.Rand.Float64() - float64(p.length)
	case tightestFirst:
		return float64(len(g.expand(p))) + g.Rand.Float64() - float64(p.length)*float64(2*len(g.moves)+64)
	}
	return p.distance + 1e-6*(float64(p.length)+g.Rand.Float64())
}

// expand returns the prefixes that are one move longer, alive and new.
func (g *grower) expand(p *prefix) []*prefix {
	if p.expanded {
		return p.children
	}
	p.expanded = true
	parts := make([]lab.Value, p.length)
	for q := p; q.parent != nil; q = q.parent {
		parts[q.length-1] = q.move
	}
	if far := g.gallop(p, slices.Clip(parts)); far != p {
		p.children = append(p.children, far)
	}
	for _, move := range slices.Concat(g.suggestions(parts), g.moves) {
		if g.distinct && slices.ContainsFunc(parts, move.Same) {
			g.Task.Charge(int64(len(parts)))
			continue
		}
		answer := g.build(append(parts[:p.length:p.length], move))
		if g.left--; !answer.OK() {
			continue
		}
		feedback := g.Measure(answer)
		if !g.viable(feedback) || g.order == tightestFirst && g.strict && feedback.Distance >= p.distance {
			continue
		}
		if key := g.state(feedback, answer, move); g.seen[key] {
			g.merged++
		} else {
			g.seen[key] = true
			if feedback.Distance < g.nearest {
				g.BuildOn()
			}
			child := &prefix{parent: p, move: move, length: p.length + 1, distance: feedback.Distance}
			if p.children = append(p.children, child); g.order == matchingFirst {
				child.mismatch, _ = mismatch(feedback)
			}
		}
	}
	return p.children
}

// viable reports whether a prefix has failed no condition for good.
func (g *grower) viable(feedback *eval.Feedback) bool {
	return feedback.Unreached <= g.unreached && lab.Within(feedback, g.allowed)
}

// build returns the answer that some moves make, or Fail.
func (g *grower) build(moves []lab.Value) lab.Value {
	if g.Type != eval.Int {
		return g.Build(g.Type, moves)
	}
	if g.backwards {
		slices.Reverse(moves)
	}
	return g.Coerce(g.Join(moves, ""), eval.Int)
}

// A queue is a heap of prefixes, least priority first.
type queue []*prefix

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].priority < q[j].priority }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(p any)        { *q = append(*q, p.(*prefix)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

package extend

import (
	"container/heap"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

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

var (
	orderParts = [orders]ablation.Part{
		shortestFirst: register("shortest first"), matchingFirst: register("matching first"),
		deepestFirst: register("deepest first"), tightestFirst: register("tightest first"),
	}
	statesByVariables = register("states by variables")
	distinctMoves     = register("no move twice")
)

// A prefix is an answer so far.
type prefix struct {
	parent   *prefix
	move     value.Value
	length   int
	distance float64
	mismatch float64
	priority float64
	children []*prefix // once it has been expanded
	expanded bool
}

// A grower is a search over prefixes, with one choice of order, moves and states.
type grower struct {
	*strategy.Context
	order order
	moves []value.Value // that may come anywhere
	// strides are the changes of the last move that may make the next.
	strides []int
	// strict says that a condition which holds at first must hold throughout, even outside loops.
	strict bool
	// byVariables says that sat's variables identify a state.
	byVariables bool
	// distinct says that no move is made twice.
	distinct bool
	// backwards says that the digits of an int come last first.
	backwards bool
	// A viable prefix has no more misses than allowed, and leaves no more statements unreached.
	allowed   strategy.MissCounts
	unreached int

	open      queue
	seen      map[uint64]bool // states
	merged    int             // prefixes that reached a known state
	nearest   float64
	steps     int64 // of its last try
	triesLeft int
}

func newGrower(c *strategy.Context, episode int) *grower {
	g := &grower{Context: c, order: order(episode) % orders, strict: c.Rand.Often(), backwards: c.Rand.Coin(), seen: map[uint64]bool{}}
	if !c.Uses(orderParts[g.order]) {
		g.order = nearestFirst
	}
	g.chooseMoves(episode < int(orders))
	g.distinct = g.order >= deepestFirst && tree.IsContainer(g.Type) && c.Rand.Often() && c.Uses(distinctMoves)
	start := g.Measure(g.Zero(g.Type))
	for range start.Variables {
		g.byVariables = c.Rand.Often() && c.Uses(statesByVariables)
		break
	}
	if _, comparable := g.mismatch(start); !comparable && g.order == matchingFirst {
		g.order = order(c.Rand.IntN(int(matchingFirst)))
	}
	g.learnAllowed(start)
	g.nearest, g.open = start.Distance, queue{{distance: start.Distance}}
	return g
}

// learnAllowed takes what the empty prefix fails to be what a longer one may still mend.
func (g *grower) learnAllowed(start *eval.Feedback) {
	g.allowed, g.unreached = strategy.CountMisses(start, nil), start.Unreached
	for _, site := range start.Sites[1:] {
		failed := slices.ContainsFunc(start.Misses, func(m eval.Miss) bool { return m.Site == site })
		if !site.Repeated && (!g.strict || failed || site.Visits() == 0) {
			g.allowed[site.ID] = math.MaxInt
		} else if g.Type == eval.Int && g.strict { // 0 is no empty prefix, so its misses say nothing
			g.allowed[site.ID] = 0
		}
	}
	g.allowed[0] = math.MaxInt // how the run ended is judged apart
}

// viable reports whether a prefix has failed no condition for good.
func (g *grower) viable(feedback *eval.Feedback) bool {
	return feedback.Unreached <= g.unreached && g.allowed.Allow(feedback)
}

func (g *grower) alive() bool {
	const bytesPerPrefix = 320 // in two growers
	return len(g.open) > 0 && len(g.seen) < int(g.Task.Memory/bytesPerPrefix)
}

// closingIn reports whether the states seem few enough to visit them all: most of those seen are behind it.
func (g *grower) closingIn() bool {
	const mostStates, seenPerOpen = 100_000, 4
	return g.merged > len(g.seen) && len(g.seen) > seenPerOpen*len(g.open) && len(g.seen) < mostStates
}

// cost is lower for a grower that is more worth going on with: one that has come near, and is cheap to expand.
func (g *grower) cost() float64 {
	const usualSuggestions, bonusForClosingIn, penaltyForDepthFirst = 8, 2, 4
	cost := g.nearest + math.Log(float64(len(g.moves)+usualSuggestions)*float64(g.steps+1))
	if g.closingIn() {
		cost -= bonusForClosingIn
	}
	if g.order >= deepestFirst { // going deep again does better than backing up
		cost += penaltyForDepthFirst
	}
	return cost
}

// run expands prefixes until so many tries in a row have come no nearer.
func (g *grower) run(tries int) {
	for g.triesLeft = tries; g.alive() && g.triesLeft > 0; {
		p := heap.Pop(&g.open).(*prefix)
		nearest := g.nearest
		for _, child := range g.expand(p) {
			child.priority, nearest = g.priority(child), min(nearest, child.distance)
			heap.Push(&g.open, child)
		}
		p.children, g.steps = nil, g.Task.LastSteps()
		if nearest < g.nearest {
			g.nearest, g.triesLeft = nearest, max(g.triesLeft, tries)
		}
	}
}

// priority is lowest for the prefix to extend first.
func (g *grower) priority(p *prefix) float64 {
	const costOfMove, tieBreak = 0.1, 1e-6
	length := float64(p.length)
	switch g.order {
	case shortestFirst:
		return length
	case matchingFirst:
		return p.mismatch + costOfMove*length
	case deepestFirst:
		return g.Rand.Float64() - length
	case tightestFirst:
		moreThanChildren := float64(len(g.moves) + mostSuggestions + 2)
		return float64(len(g.expand(p))) + g.Rand.Float64() - length*moreThanChildren
	}
	return p.distance + tieBreak*(length+g.Rand.Float64())
}

// expand returns the prefixes that are one move longer, viable and new.
func (g *grower) expand(p *prefix) []*prefix {
	if p.expanded {
		return p.children
	}
	p.expanded = true
	played := make([]value.Value, p.length)
	for q := p; q.parent != nil; q = q.parent {
		played[q.length-1] = q.move
	}
	if far := g.gallop(p, played); far != p {
		p.children = append(p.children, far)
	}
	for _, move := range slices.Concat(g.suggestions(played), g.moves) {
		if g.distinct && slices.ContainsFunc(played, move.Same) {
			g.Task.Charge(int64(len(played)))
		} else if child := g.play(p, played, move); child != nil {
			p.children = append(p.children, child)
		}
	}
	return p.children
}

// play returns the prefix that follows p by a move, or nil if that is not viable or not new.
func (g *grower) play(p *prefix, played []value.Value, move value.Value) *prefix {
	g.triesLeft--
	answer := g.build(append(slices.Clip(played), move))
	if !answer.OK() {
		return nil
	}
	feedback := g.Measure(answer)
	if !g.viable(feedback) || g.order == tightestFirst && g.strict && feedback.Distance >= p.distance {
		return nil
	}
	state := g.state(feedback, answer, move)
	if g.seen[state] {
		g.merged++
		return nil
	}
	g.seen[state] = true
	if feedback.Distance < g.nearest {
		g.BuildOn(g.Task.LastSteps())
	}
	child := &prefix{parent: p, move: move, length: p.length + 1, distance: feedback.Distance}
	if g.order == matchingFirst {
		child.mismatch, _ = g.mismatch(feedback)
	}
	return child
}

// build returns the answer that some moves make, or Fail. It takes them over.
func (g *grower) build(moves []value.Value) value.Value {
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

package repair

import (
	"math/rand/v2"
	"sort"
)

// A chooser draws moves in proportion to their prior weight times what they have earned per step.
type chooser struct {
	prior, gain, cost []float64
	cumulative        []float64
	stale             int // draws until the weights are worked out again
}

func newChooser(prior []float64) *chooser {
	n := len(prior)
	return &chooser{prior: prior, gain: make([]float64, n), cost: make([]float64, n), cumulative: make([]float64, n)}
}

func (c *chooser) choose(random *rand.Rand) int {
	if c.stale--; c.stale < 0 {
		c.refresh()
	}
	return sort.SearchFloat64s(c.cumulative, random.Float64()*c.cumulative[len(c.cumulative)-1])
}

func (c *chooser) refresh() {
	const drawsPerRefresh, floor = 64, 0.2
	gain, cost, total := 1.0, 1.0, 0.0
	for i := range c.prior {
		gain, cost = gain+c.gain[i], cost+c.cost[i]
	}
	usual := gain / cost
	for i, prior := range c.prior {
		rate := (c.gain[i] + 1) / (c.cost[i] + 1/usual) // one gain's worth of belief that the move is usual
		total += prior * (floor + min(rate/usual, 8))
		c.cumulative[i] = total
	}
	c.stale = drawsPerRefresh
}

func (c *chooser) learn(move int, gain, cost float64) {
	c.gain[move] += gain
	c.cost[move] += cost
}

// fade forgets some of the past, for a new start.
func (c *chooser) fade() {
	for i := range c.prior {
		c.gain[i], c.cost[i] = c.gain[i]/2, c.cost[i]/2
	}
}

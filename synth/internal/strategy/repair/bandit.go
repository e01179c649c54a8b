package repair

import (
	"sort"

	"github.com/p3synth/p3synth/synth/internal/random"
)

// A bandit draws moves in proportion to their prior weight times what they have gained per step.
type bandit struct {
	prior, gain, cost []float64
	cumulative        []float64
	drawsLeft         int // until the weights are worked out again
}

func newBandit(prior []float64) *bandit {
	n := len(prior)
	return &bandit{prior: prior, gain: make([]float64, n), cost: make([]float64, n), cumulative: make([]float64, n)}
}

func (b *bandit) draw(r random.Source) int {
	if b.drawsLeft == 0 {
		b.refresh()
	}
	b.drawsLeft--
	return sort.SearchFloat64s(b.cumulative, r.Float64()*b.cumulative[len(b.cumulative)-1])
}

func (b *bandit) refresh() {
	const drawsPerRefresh, leastFactor, greatestFactor = 64, 0.2, 8
	gain, cost, total := 1.0, 1.0, 0.0
	for i := range b.prior {
		gain, cost = gain+b.gain[i], cost+b.cost[i]
	}
	usual := gain / cost
	for i, prior := range b.prior {
		rate := (b.gain[i] + 1) / (b.cost[i] + 1/usual) // smoothed by one gain at the usual cost
		total += prior * (leastFactor + min(rate/usual, greatestFactor))
		b.cumulative[i] = total
	}
	b.drawsLeft = drawsPerRefresh
}

func (b *bandit) learn(move int, gain, cost float64) {
	b.gain[move] += gain
	b.cost[move] += cost
}

// fade forgets half of the past, for a new start.
func (b *bandit) fade() {
	for i := range b.prior {
		b.gain[i], b.cost[i] = b.gain[i]/2, b.cost[i]/2
	}
}

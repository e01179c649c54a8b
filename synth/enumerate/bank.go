package enumerate

import (
	"math"

	"github.com/p3synth/p3synth/grammar"
)

// Costs are probabilities in whole numbers: a cost of c stands for 2 ** (-c / costsPerBit).
const (
	costsPerBit = 2
	maxCost     = 100 // of one choice, so that a tiny weight is not as good as barred
	barred      = math.MaxUint8
)

func costOf(probability float64) int { return int(math.Round(-costsPerBit * math.Log2(probability))) }

// A bank lists the stored expressions that can fill a slot, by what they cost
// there. Slots with the same choices at the same costs share one.
type bank struct {
	choices   []*grammar.Production
	costs     []uint8
	producers []*producer // of the choices that have been reached
	levels    [][]span    // by cost
	cheapest  int         // the first level that is not empty, or len(levels)
}

// A span is a run of stored expressions that one choice made.
type span struct{ from, to, choice int32 }

type bankKey struct {
	sort  grammar.Sort
	costs string
}

// bankFor asks the model about a slot, and bars the production except.
func (e *engine) bankFor(slot grammar.Slot, except *grammar.Production) *bank {
	choices := e.language.Choices(slot.Sort)
	e.weights = append(e.weights[:0], make([]float64, len(choices))...)
	e.rank(slot, choices, e.weights)
	total := 0.0
	for _, weight := range e.weights {
		if weight > 0 {
			total += weight
		}
	}
	e.costs = e.costs[:0]
	previous, cost := 0.0, barred
	for i, weight := range e.weights {
		if weight != previous {
			previous, cost = weight, barred
			if weight/total > 0 {
				cost = min(max(costOf(weight/total), 1), maxCost)
				e.dearest = max(e.dearest, cost)
			}
		}
		e.costs = append(e.costs, uint8(cost))
		if choices[i] == except {
			e.costs[i] = barred
		}
	}
	e.steps += 200 + 20*len(choices)
	e.progress = e.cost
	m := e.banks[bankKey{slot.Sort, string(e.costs)}]
	if m == nil {
		key := bankKey{slot.Sort, string(e.costs)}
		m = &bank{choices: choices, costs: []uint8(key.costs), producers: make([]*producer, len(choices))}
		e.banks[key] = m
	}
	return m
}

// producer returns the producer of a choice.
func (m *bank) producer(e *engine, choice int) *producer {
	if m.producers[choice] == nil {
		m.producers[choice] = e.producerOf(m.choices[choice])
	}
	return m.producers[choice]
}

// extend lists the levels up to the given cost, and has their expressions made.
func (e *engine) extend(m *bank, cost int) {
	for len(m.levels) <= cost && !e.stopped {
		var level []span
		for choice, own := range m.costs {
			if inner := len(m.levels) - int(own); inner >= 0 && own != barred {
				if group := e.group(m.producer(e, choice), inner); group.from < group.to {
					level = append(level, span{group.from, group.to, int32(choice)})
				}
			}
		}
		if level == nil && m.cheapest == len(m.levels) {
			m.cheapest++
		}
		m.levels = append(m.levels, level)
		e.steps += 2 * len(m.costs)
		e.bytes += int64(24 + 12*cap(level))
	}
}

// reaches reports whether the bank has an expression of at most the given cost. It makes no dearer one than it must.
func (e *engine) reaches(m *bank, cost int) bool {
	for m.cheapest == len(m.levels) && m.cheapest <= cost && !e.stopped {
		e.extend(m, m.cheapest)
	}
	return m.cheapest <= cost && !e.stopped
}

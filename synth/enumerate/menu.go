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

// A menu lists the stored expressions that can fill a slot, by what they cost
// there. Slots with the same choices at the same costs share one.
type menu struct {
	choices  []*grammar.Production
	costs    []uint8
	makers   []*maker // of the choices that have been reached
	levels   [][]span // by cost
	cheapest int      // the first level that is not empty, or len(levels)
}

// A span is a run of stored expressions that one choice made.
type span struct{ from, to, choice int32 }

type menuKey struct {
	sort  grammar.Sort
	costs string
}

// menuFor asks the model about a slot, and bars the production except.
func (e *engine) menuFor(slot grammar.Slot, except *grammar.Production) *menu {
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
			if previous, cost = weight, barred; weight/total > 0 {
				cost = min(max(costOf(weight/total), 1), maxCost)
				e.dearest = max(e.dearest, cost)
			}
		}
		if e.costs = append(e.costs, uint8(cost)); choices[i] == except {
			e.costs[i] = barred
		}
	}
	e.steps += 200 + 20*len(choices)
	e.progress = e.cost
	m := e.menus[menuKey{slot.Sort, string(e.costs)}]
	if m == nil {
		key := menuKey{slot.Sort, string(e.costs)}
		m = &menu{choices: choices, costs: []uint8(key.costs), makers: make([]*maker, len(choices))}
		e.menus[key] = m
	}
	return m
}

// maker returns the maker of a choice.
func (m *menu) maker(e *engine, choice int) *maker {
	if m.makers[choice] == nil {
		m.makers[choice] = e.makerOf(m.choices[choice])
	}
	return m.makers[choice]
}

// extend lists the levels up to the given cost, and has their expressions made.
func (e *engine) extend(m *menu, cost int) {
	for len(m.levels) <= cost && !e.stopped {
		var level []span
		for choice, own := range m.costs {
			if inner := len(m.levels) - int(own); inner >= 0 && own != barred {
				if group := e.group(m.maker(e, choice), inner); group.from < group.to {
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

// reaches reports whether the menu has an expression of at most the given cost. It makes no dearer one than it must.
func (e *engine) reaches(m *menu, cost int) bool {
	for m.cheapest == len(m.levels) && m.cheapest <= cost && !e.stopped {
		e.extend(m, m.cheapest)
	}
	return m.cheapest <= cost && !e.stopped
}

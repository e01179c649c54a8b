package enumerate

import (
	"math"
	"slices"
	"sort"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
)

// A producer makes the expressions that have one production at their top. They are
// grouped by inner cost, the cost of all below the top, which no slot affects.
type producer struct {
	*grammar.Production
	id     int32
	code   *grammar.Code // nil unless the production is a template
	class  *class
	banks  []*bank // a hole each, as far as they have been reached
	groups []span  // the stored expressions, by inner cost

	storing, trying throttle

	idle        bool // it makes nothing
	commutative bool
	associative bool
	open        uint // a bit for each hole that uses a variable, and so has no value
	binds       uint // and for each of those whose variable the template supplies
}

// A class counts the stored values of one type.
type class struct {
	salt       uint64 // keeps apart the fingerprints of equal values of different types, such as []
	count      int
	population float64
}

func (e *engine) producerOf(p *grammar.Production) *producer {
	if m := e.byProduction[p]; m != nil {
		return m
	}
	m := &producer{Production: p, id: int32(len(e.producers)), class: e.classOf(p.Sort.Type)}
	e.producers, e.byProduction[p] = append(e.producers, m), m
	e.arity = max(e.arity, len(p.Holes))
	e.steps += 100
	for i, hole := range p.Holes {
		if hole.Variable != nil {
			m.open |= 1 << i
		}
		if p.Binds(i) {
			m.binds |= 1 << i
		}
	}
	return m
}

func (e *engine) classOf(t *eval.Type) *class {
	if e.classes[t] == nil {
		e.classes[t] = &class{salt: uint64(len(e.classes)) * 0x9E3779B97F4A7C15, population: population(t)}
		if e.instances > 1 { // of vectors, which may hold Fail
			e.classes[t].population = math.Pow(population(t)+1, float64(e.instances))
		}
	}
	return e.classes[t]
}

// compile readies a template for its first use.
func (e *engine) compile(m *producer) {
	if m.code = e.language.Code(m.Production); m.code == nil {
		m.idle = true
		return
	}
	t, regroups := m.Sort.Type, slices.Contains([]string{"+", "*", "&", "|", "^"}, m.code.Operator())
	if !regroups || e.everyExpression || m.Holes[0].Type != t || m.Holes[1].Type != t {
		return
	}
	symmetric := m.code.Bounds[0].Same(&m.code.Bounds[1])
	commutes := symmetric && (t.Kind == eval.IntKind || t.Kind == eval.FloatKind || t.Kind == eval.SetKind)
	m.idle = commutes && m.open == 0b10 // x + 1 stands for 1 + x
	m.commutative = commutes && m.Holes[0] == m.Holes[1]
	m.associative = t.Kind != eval.FloatKind && m.open == 0
}

// group returns m's stored expressions of an inner cost, and makes them if need be.
func (e *engine) group(m *producer, cost int) span {
	for len(m.groups) <= cost {
		var made span
		if e.wants(m) {
			made = e.advance(m, &m.storing, false)
		}
		m.groups = append(m.groups, made)
		e.bytes += 24
	}
	return m.groups[cost]
}

// wants reports whether an expression of m might be stored.
func (e *engine) wants(m *producer) bool {
	return !e.full() && (m.Sort.Variable != nil || e.everyExpression || float64(m.class.count) < m.class.population)
}

// prepare makes all that m's expressions of an inner cost are built from. It reports false if there can be none.
func (e *engine) prepare(m *producer, cost int) bool {
	e.steps += 4
	if m.idle || e.stopped || len(m.Holes) > cost {
		return false
	}
	if len(m.Holes) == 0 && cost > 0 {
		return m.Picks() > 1
	}
	slack := cost
	for i := range m.Holes {
		if i == len(m.banks) && !e.reach(m) || !e.reaches(m.banks[i], slack-(len(m.Holes)-1-i)) {
			return false
		}
		slack -= m.banks[i].cheapest
	}
	for _, bank := range m.banks {
		e.extend(bank, bank.cheapest+slack)
	}
	if m.code == nil && m.Rule.Kind() == grammar.Template {
		e.compile(m)
	}
	return !m.idle && !e.stopped
}

// reach adds the bank of m's next hole.
func (e *engine) reach(m *producer) bool {
	hole := len(m.banks)
	if hole == 1 {
		e.compile(m)
	}
	var except *grammar.Production
	if m.associative && hole == 1 { // (a + b) + c stands for a + (b + c)
		except = m.Production
	}
	m.banks = append(m.banks, e.bankFor(m.Slot(hole), except))
	return !m.idle
}

// produce makes m's expressions of an inner cost, which is prepared. They become candidates, or else are stored.
func (e *engine) produce(m *producer, cost int, candidates bool) {
	e.begin(m, candidates)
	switch {
	case len(m.Holes) > 0:
		e.split(m, 0, cost)
	case m.Picks() == 0:
		e.push()
	default:
		first := func(cost int) int {
			return sort.Search(m.Picks(), func(pick int) bool { return costOf(m.PickProbability(pick)) >= cost })
		}
		for pick, end := first(cost), first(cost+1); pick < end && !e.halted(); pick++ {
			e.chosen[0] = int32(pick)
			e.push()
		}
	}
	e.flush()
}

// split shares out a cost among the holes from the given one on, in every way.
func (e *engine) split(m *producer, hole, cost int) {
	bank := m.banks[hole]
	if hole == len(m.Holes)-1 {
		e.levels[hole] = bank.levels[cost]
		if e.levels[hole] != nil && e.instances == 1 {
			e.fill(m, 0, 0)
		} else if e.levels[hole] != nil {
			e.fillVectors(m, 0, 0, 1<<e.witnesses-1)
		}
		return
	}
	most := cost
	for _, later := range m.banks[hole+1:] {
		most -= later.cheapest
	}
	for own := bank.cheapest; own <= most; own++ {
		e.steps += 2
		if e.levels[hole] = bank.levels[own]; e.levels[hole] != nil {
			e.split(m, hole+1, cost-own)
		}
	}
}

// fill tries every expression of the chosen levels in the holes from the given one on.
// previous is the choice that made the hole before.
func (e *engine) fill(m *producer, hole int, previous int32) {
	e.step(4)
	least, most, except := e.bounds(m, hole, e.measured[:])
	if least > most {
		return
	}
	last := hole == len(m.Holes)-1
	for _, s := range e.levels[hole] {
		s = e.partners(m, hole, previous, s)
		e.steps += 1 + int(s.to-s.from)
		for i, measure := range e.measures[s.from:s.to] {
			if uint64(int64(measure)-least) > uint64(most-least) || slices.Contains(except, measure) {
				continue
			}
			if e.halted() {
				return
			}
			e.chosen[hole] = s.from + int32(i)
			if last {
				e.push()
			} else {
				e.measured[hole] = measure
				e.fill(m, hole+1, s.choice)
			}
		}
	}
}

// step counts work, and pays for it now and then.
func (e *engine) step(steps int) {
	e.steps += steps
	if e.steps > paySteps {
		e.pay()
	}
}

// bounds returns what the rule's condition allows the measure of a hole to be, given those of the earlier holes.
func (e *engine) bounds(m *producer, hole int, measured []int32) (least, most int64, except []int32) {
	if m.open>>hole&1 != 0 {
		return -grammar.MaxMeasure, grammar.MaxMeasure, nil
	}
	bound := &m.code.Bounds[hole]
	least, most = bound.Range(measured, e.lengthLimit, m.open)
	return least, most, bound.Except
}

// partners returns those of a span that are worth trying in a hole.
func (e *engine) partners(m *producer, hole int, previous int32, s span) span {
	if m.commutative && hole == 1 {
		s.from = m.firstPartner(e.chosen[0], previous, s)
	}
	return s
}

// firstPartner returns where to start in the right operands s, so that of "a op b" and
// "b op a" only the cheaper is made. left is a, and choice is what made it.
func (m *producer) firstPartner(left, choice int32, s span) int32 {
	leaning := func(choice int32) int { return int(m.banks[0].costs[choice]) - int(m.banks[1].costs[choice]) }
	switch a, b := leaning(choice), leaning(s.choice); {
	case a < b:
		return s.from
	case a > b:
		return s.to
	}
	return min(max(s.from, left), s.to)
}

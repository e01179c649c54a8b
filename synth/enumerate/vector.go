package enumerate

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

// For a puzzle with several instances, the value of an expression is a vector: a tuple
// of its values on each, with Fail where it has none. So it is stored and fingerprinted as any other.

// valueOf returns the value of a stored expression on the present instance.
func (e *engine) valueOf(expression int32) value.Value {
	if e.instances == 1 {
		return e.values[expression]
	}
	return e.values[expression].Tuple()[e.instance]
}

// vectorOf evaluates a row on every instance. It returns Fail if most have no value, or one has too large a value.
func (e *engine) vectorOf(m *producer, row []int32) value.Value {
	vector, failures := e.thread.Values(e.instances), 0
	for e.instance = range vector {
		if m.code == nil {
			vector[e.instance] = value.Value(m.PickOn(int(row[0]), e.instance))
			continue
		}
		v := e.applyOnInstance(m, row)
		if v.OK() && !v.IsSmall() && !e.fits(v) {
			return value.Fail
		}
		if !v.OK() || !m.Sort.Type.Holds(eval.Value(v)) {
			v, failures = value.Fail, failures+1
		}
		if 2*failures > e.instances {
			return value.Fail
		}
		vector[e.instance] = v
	}
	e.steps += stepsPerInstance * e.instances
	return value.Tuple(vector)
}

const stepsPerInstance = 8

func (e *engine) applyOnInstance(m *producer, row []int32) value.Value {
	args := e.arguments[:len(m.Holes)]
	for i := range args {
		if m.open>>i&1 != 0 {
			args[i] = e.bodies[i].of(e, row[i], value.Fail)
		} else if args[i] = e.valueOf(row[i]); !args[i].OK() {
			return value.Fail
		}
	}
	v := e.machine.Apply((*screen.Template)(m.code.Program), args)
	if !v.OK() {
		e.thread.Clear()
	}
	return v
}

// mostWitnesses bounds the instances on which the conditions of rules are looked at.
const mostWitnesses = 8

// witness returns the number of one of those instances. The later ones are often the more telling.
func (e *engine) witness(i int) int { return e.instances - 1 - i*e.instances/e.witnesses }

// noteMeasures records what conditions see of a stored vector, which is Fail if it uses a variable.
func (e *engine) noteMeasures(vector value.Value) {
	for i := range e.witnesses {
		var v value.Value
		if vector.OK() {
			v = vector.Tuple()[e.witness(i)]
		}
		e.measures = append(e.measures, grammar.Measure(eval.Value(v)))
	}
}

// fillVectors is fill for vectors. A rule's condition need hold on only one instance, and
// holding has a bit for each witness on which it holds of the earlier holes.
func (e *engine) fillVectors(m *producer, hole int, previous int32, holding uint) {
	e.step(2 * e.witnesses)
	var least, most [mostWitnesses]int64
	var except []int32
	for w := range e.witnesses {
		least[w], most[w], except = e.bounds(m, hole, e.measuredOn[w][:])
		if least[w] > most[w] {
			holding &^= 1 << w
		}
	}
	for _, s := range e.levels[hole] {
		s = e.partners(m, hole, previous, s)
		for expression := s.from; expression < s.to && holding != 0 && !e.halted(); expression++ {
			stillHolding := holding
			for w, measure := range e.measures[int(expression)*e.witnesses:][:e.witnesses] {
				e.measuredOn[w][hole] = measure
				if int64(measure) < least[w] || int64(measure) > most[w] || slices.Contains(except, measure) {
					stillHolding &^= 1 << w
				}
			}
			e.steps += e.witnesses
			e.chosen[hole] = expression
			if stillHolding != 0 && hole == len(m.Holes)-1 {
				e.push()
			} else if stillHolding != 0 {
				e.fillVectors(m, hole+1, s.choice, stillHolding)
			}
		}
	}
}

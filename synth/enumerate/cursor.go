package enumerate

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Each is Candidates for a loop that keeps few of them, and counts its work. It calls visit with the candidates
// of a type, and in between with the likeliest of some further types. charge gets the steps as they are spent.
// Either may return false to stop. Each reports whether it ran out of candidates.
func (n Enumerator) Each(p *eval.Puzzle, of *eval.Type, further []*eval.Type, charge func(steps int) bool, visit func(Cursor) bool) (exhausted bool) {
	types := []*eval.Type{of}
	for _, t := range further {
		if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	e := n.start(p, types...)
	defer e.close()
	exhausted = true
	e.charge = func(steps int) bool {
		exhausted = exhausted && charge(steps)
		return exhausted
	}
	e.try = func(v eval.Value) bool {
		c := Cursor{e, value.Value(v)}
		if e.instances > 1 || c.Type().Holds(v) {
			exhausted = visit(c)
		}
		return exhausted
	}
	e.run(types...)
	return exhausted
}

// A Cursor is at a candidate. It and its values last until the function that it was given to returns.
type Cursor struct {
	engine *engine
	value  value.Value
}

// Type returns the type of the candidate.
func (c Cursor) Type() *eval.Type { return c.engine.batch.producer.Sort.Type }

// Value returns its value on one of the puzzle's Instances, or the zero Value if it has none there.
func (c Cursor) Value(instance int) eval.Value {
	if c.engine.instances == 1 {
		return eval.Value(c.value)
	}
	return eval.Value(c.value.Tuple()[instance])
}

// Bits returns minus the binary logarithm of its Probability.
func (c Cursor) Bits() float64 { return float64(c.engine.cost-c.engine.lag) / costsPerBit }

// Candidate returns a copy that lasts.
func (c Cursor) Candidate() Candidate {
	const stepsToKeep = 100
	e := c.engine
	values := make([]eval.Value, e.instances)
	for i := range values {
		values[i] = eval.Value(value.Clone(value.Value(c.Value(i))))
	}
	e.steps += stepsToKeep * len(values)
	return Candidate{values[0], values, math.Exp2(-c.Bits()), e.candidate(), e.language}
}

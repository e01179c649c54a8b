package split

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var meetingInTheMiddle = register("undo a sum or a product")

// An arithmetic meets in the middle: for each int candidate, it looks up the other operand that would give the wanted ints.
type arithmetic struct {
	*attempt
	operands map[uint64]enumerate.Candidate // by the fingerprint of their outputs
	most     int
	scratch  []value.Value
}

func newArithmetic(a *attempt) *arithmetic {
	const mostOperands = 20_000
	if a.wanted == nil || a.Puzzle.Type != eval.Int || !a.Uses(meetingInTheMiddle) {
		return nil
	}
	// Among many pairs, one would give a few small ints by chance.
	evidence := 0
	for _, wanted := range a.Distinct(append([]value.Value(nil), a.wanted...)) {
		evidence += 1 + wanted.Big().BitLen()
	}
	const mostEvidence = 40
	return &arithmetic{a, map[uint64]enumerate.Candidate{}, min(1<<(min(evidence, mostEvidence)/2), mostOperands), make([]value.Value, len(a.wanted))}
}

// inverses give the other operand of "known op other", or of "other op known", from the wanted result.
var inverses = []struct {
	op         syntax.Op
	knownFirst bool
	other      func(m *value.Thread, known, wanted value.Value) value.Value
}{
	{syntax.Add, true, func(m *value.Thread, known, wanted value.Value) value.Value { return m.Sub(wanted, known) }},
	{syntax.Sub, true, func(m *value.Thread, known, wanted value.Value) value.Value { return m.Sub(known, wanted) }},
	{syntax.Sub, false, func(m *value.Thread, known, wanted value.Value) value.Value { return m.Add(wanted, known) }},
	{syntax.Mul, true, func(m *value.Thread, known, wanted value.Value) value.Value {
		if !known.Truth() || m.Mod(wanted, known).Truth() {
			return value.Fail
		}
		return m.FloorDiv(wanted, known)
	}},
}

func (s *arithmetic) add(cursor enumerate.Cursor, outputs []value.Value) {
	if s == nil {
		return
	}
	for _, output := range outputs {
		if !output.IsSmall() && !output.Is(value.BigIntKind) {
			return
		}
	}
	if len(s.operands) < s.most {
		const stepsToKeep = 4 * tree.StepsToAllocate
		s.Builder.Charge(stepsToKeep)
		s.operands[value.Fingerprint(value.Tuple(outputs))] = cursor.Candidate()
	}
	for _, inverse := range inverses {
		other, found := s.lookUp(outputs, inverse.other)
		if !found || s.enough {
			continue
		}
		x, y := exprOf(cursor.Candidate()), exprOf(other)
		if !inverse.knownFirst {
			x, y = y, x
		}
		s.offer(&syntax.Binary{Op: inverse.op, X: x, Y: y}, "arithmetic")
	}
}

func (s *arithmetic) lookUp(known []value.Value, other func(m *value.Thread, known, wanted value.Value) value.Value) (enumerate.Candidate, bool) {
	for i, wanted := range s.wanted {
		s.scratch[i] = other(s.Math, known[i], wanted)
		if !s.scratch[i].OK() {
			return enumerate.Candidate{}, false
		}
	}
	s.Builder.Charge(tree.StepsToHash + tree.StepsToCopy*len(known))
	candidate, found := s.operands[value.Fingerprint(value.Tuple(s.scratch))]
	return candidate, found
}

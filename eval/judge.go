package eval

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Judge gives verdicts on the sources of solutions, which need not be trusted.
// The zero Judge uses the screen and DefaultLimits.
type Judge struct {
	Engine Engine
	Limits Limits // for the solution and the puzzle together
}

// A Judgement is a verdict, and what failed where.
type Judgement struct {
	Verdict Verdict
	Reason  string // empty for Correct
	Answer  Value  // what sol returned, for Correct, if it is plain data and the Judge is not streaming

	nonportable value.Nonportable
	steps       int64
	deepest     int
}

func (f *Fault) judgement() Judgement { return Judgement{Verdict: f.Verdict, Reason: f.Reason} }

// Check judges sol, the source of a function sol, against sat, the source of a
// puzzle. If ctx ends first, the verdict is Limit.
func (j Judge) Check(ctx context.Context, sat, sol string) Judgement {
	puzzle, fault := parseSat(sat)
	if fault != nil {
		return fault.judgement()
	}
	return j.check(ctx, puzzle, sol, nil)
}

// CheckPuzzle is Check for a puzzle that is already parsed.
func (j Judge) CheckPuzzle(ctx context.Context, p *Puzzle, sol string) Judgement {
	return j.check(ctx, p.sat, sol, nil)
}

// check runs alone and keeps the answer, unless it is given the memory budget of a stream.
func (j Judge) check(ctx context.Context, puzzle *sat, sol string, stream *memoryBudget) Judgement {
	solution, fault := parseSource("sol", sol)
	if fault != nil {
		return fault.judgement()
	}
	tr := newTrial(j, puzzle, solution)
	if stream != nil {
		reserved := &reservation{memoryBudget: stream}
		defer reserved.release()
		tr.admit = reserved.admit
	}
	out := tr.run(ctx, 0, stream == nil)
	if out.nonportable&value.NonportableMessage != 0 && (out.Verdict == Wrong || out.Verdict == Error) {
		// CPython's own wording might have passed.
		return Judgement{Verdict: Unsupported, Reason: "not supported: a failure after reading a built-in exception's message: " + out.Reason}
	}
	return out
}

// A trial is a solution and a puzzle, compiled for one engine.
type trial struct {
	Judge
	puzzle   *sat
	solution *source
	sat, sol loader
	admit    func(bytes int64) int64 // or nil: see value.Thread
	literal  value.Value             // if set, it is the answer, and sol is not run
}

func newTrial(j Judge, puzzle *sat, solution *source) trial {
	return trial{j, puzzle, solution, puzzle.loaders[j.Engine](), j.Engine.compile(solution.tree), nil, value.Fail}
}

// run judges with what CPython leaves open settled by variant: see value.Thread.
func (tr trial) run(ctx context.Context, variant uint64, keepAnswer bool) (out Judgement) {
	t := value.Borrow()
	defer t.Return()
	t.Context, t.Admit, t.Variant = ctx, tr.admit, variant
	limits, running, inSat := tr.Limits.orDefault(), tr.puzzle.source, false
	t.Entropy = func() [2]uint64 { return tr.entropy(running, variant) }
	stop := t.Run(value.Limits{Steps: limits.Steps, Memory: limits.Memory, Reclaim: true}, func() {
		sat := tr.sat.load(t, nil, "sat")
		if !sat.OK() {
			return
		}
		random := t.Random
		running, t.Random = tr.solution, nil
		answer := tr.answer(t)
		if !answer.OK() {
			return
		}
		running, inSat, t.Random, t.Line = tr.puzzle.source, true, random, 0
		out = tr.decide(t, sat, answer, keepAnswer)
	})
	nonportable := t.Nonportable // before the reason reads an exception's message
	if stop != nil || t.Failed() {
		asserted := stop == nil && inSat && t.Raised().Extends(value.AssertionError)
		out = running.fault(t, stop).judgement()
		if asserted {
			out.Verdict = Wrong
		}
	}
	out.nonportable, out.steps, out.deepest = nonportable, t.Steps(), t.Deepest()
	return out
}

// entropy seeds the generators that one side, the puzzle or the solution, leaves unseeded. It follows
// from both sources, so a verdict repeats, and a solution that is edited to fit the numbers gets others.
func (tr trial) entropy(side *source, variant uint64) [2]uint64 {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %d %d %s%s", side.name, variant, len(tr.puzzle.text), tr.puzzle.text, tr.solution.text))
	return [2]uint64{binary.LittleEndian.Uint64(digest[:]), binary.LittleEndian.Uint64(digest[8:])}
}

func (tr trial) answer(t *value.Thread) value.Value {
	if tr.literal.OK() {
		return readBack(t, tr.literal)
	}
	var preset map[string]value.Value
	if tr.solution.mentions("sat") {
		preset = map[string]value.Value{"sat": tr.sat.load(t, nil, "sat")}
	}
	if sol := tr.sol.load(t, preset, "sol"); sol.OK() {
		return t.Call(sol, nil, nil)
	}
	return value.Fail
}

func (tr trial) decide(t *value.Thread, sat, answer value.Value, keepAnswer bool) Judgement {
	puzzle := tr.puzzle
	annotation, fault := puzzle.annotation(t, sat)
	if fault != nil {
		return fault.judgement()
	}
	if !annotation.holds(answer, t) {
		article := answer.Type().Name
		if slices.ContainsFunc(annotation.Alternatives(), func(t *Type) bool { return answer.Kind() == valueKinds[t.Kind] }) {
			article += " with other contents"
		}
		return Judgement{Verdict: WrongType, Reason: fmt.Sprintf("sol returned %s where the puzzle asks for %s", article, annotation)}
	}
	var kept value.Value
	if keepAnswer && (annotation.Concrete() || isData(t, answer, 0)) {
		t.Lasting(func() { kept = t.Keep(t, answer) })
	}
	result := t.Apply(sat, reordered(t, answer, annotation))
	if result.IsTrue() {
		return Judgement{Verdict: Correct, Answer: Value(kept)}
	}
	return Judgement{Verdict: Wrong, Reason: puzzle.at(t.Returned, "returned "+showResult(result))}
}

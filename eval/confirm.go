package eval

import (
	"context"
	"fmt"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A Confirmation is the last word on a solution that a search has found.
type Confirmation struct {
	Judgement
	// Confirmed says that gpython's VM agreed. It is false for a Correct solution
	// only if the VM broke down or ran past its budget.
	Confirmed bool
	// LongInts says that CPython runs the puzzle itself only without its limit of 4,300 digits.
	LongInts bool
}

// confirmingLimits keep the slower engine from holding up a result.
var confirmingLimits = Limits{Steps: 250_000_000}

// Confirm checks the source of a solution afresh: on the screen with nothing
// shared, again under each way of settling what CPython leaves open if it relied on
// any, and then in gpython's VM. The literal of its answer must pass on the screen too.
func (p *Puzzle) Confirm(ctx context.Context, sol string) Confirmation {
	solution, fault := parseSource("sol", sol)
	if fault != nil {
		return Confirmation{Judgement: fault.judgement()}
	}
	onScreen := newTrial(Judge{}, p.sat, solution)
	first := onScreen.run(ctx, 0, true)
	if first.Verdict != Correct {
		return Confirmation{Judgement: first}
	}
	all, answer := onScreen.runVariants(ctx, first), value.Value(first.Answer)
	if all.Verdict == Correct && answer.OK() && (first.nonportable != 0 || nestsContainers(answer)) {
		alone := onScreen.withLiteral(answer)
		if all = alone.runVariants(ctx, alone.run(ctx, 0, false).after(all)); all.Verdict != Correct {
			all.Reason = "its answer fails when it is written out: " + all.Reason
		}
	}
	if all.Verdict != Correct {
		return Confirmation{Judgement: all}
	}
	if solution.tree.Brackets > safeBrackets {
		return Confirmation{Judgement: Judgement{Verdict: Limit, Reason: "it may be nested too deeply for CPython's parser"}}
	}
	if mayOverflow(all.deepest, p.tree, solution.tree) {
		return Confirmation{Judgement: Judgement{Verdict: Limit, Reason: "it may pass CPython's recursion limit"}}
	}
	longInts := p.tree.Scope.LongDecimal
	if !longInts && (all.nonportable&value.NonportableDigits != 0 || solution.tree.Scope.LongDecimal) {
		if longInts = p.convertsLongInts(ctx, onScreen, first.steps); !longInts {
			return Confirmation{Judgement: Judgement{Verdict: Limit, Reason: "it passes CPython's limit of 4,300 digits in an int"}}
		}
	}
	switch second := newTrial(Judge{GPython, confirmingLimits}, p.sat, solution).run(ctx, 0, false); second.Verdict {
	case Correct, Limit, Unsupported:
		return Confirmation{first, second.Verdict == Correct, longInts}
	default:
		return Confirmation{Judgement: second}
	}
}

// runVariants follows a run with those that its nonportable behaviours call for. It returns the first that fails, or else the last.
func (tr trial) runVariants(ctx context.Context, last Judgement) Judgement {
	for variant := range variantsFor(last) {
		if last.Verdict != Correct {
			break
		}
		if last = tr.run(ctx, 1+variant, false).after(last); last.Verdict != Correct {
			last.Reason = "it depends on what differs between runs of CPython: " + last.Reason
		}
	}
	return last
}

// after returns j with the nonportable behaviours and the depth of an earlier run added to its own.
func (j Judgement) after(earlier Judgement) Judgement {
	j.nonportable, j.deepest = j.nonportable|earlier.nonportable, max(j.deepest, earlier.deepest)
	return j
}

// variantsFor returns how many other runs a result must survive.
func variantsFor(j Judgement) uint64 {
	const (
		fewest                     = 4
		fewestOrders, mostOrders   = 8, 256
		fewestStreams, mostStreams = 16, 128
		stepsForOrders             = 1_000_000
		stepsForStreams            = 50_000_000
		stepsToStart               = 2000
	)
	affordable := func(steps int64) uint64 { return uint64(steps / (j.steps + stepsToStart)) }
	var variants uint64
	if j.nonportable&^value.NonportableDigits != 0 {
		variants = fewest
	}
	if j.nonportable&(value.NonportableOrder|value.NonportableFloat) != 0 { // a rare order or mix of roundings can fail, so try as many as are cheap
		variants = min(max(affordable(stepsForOrders), fewestOrders), mostOrders)
	}
	if j.nonportable&value.NonportableRandom != 0 { // enough that luck does not last, and not so many that a fair tolerance fails
		variants = max(variants, min(max(affordable(stepsForStreams), fewestStreams), mostStreams))
	}
	return variants
}

// withLiteral returns the trial of an answer on its own, as a reader of its literal would get it.
func (tr trial) withLiteral(answer value.Value) trial {
	tr.literal, tr.solution = answer, &source{name: "answer", text: fmt.Sprint(value.Fingerprint(answer))}
	return tr
}

// convertsLongInts reports whether the puzzle passes CPython's limit on digits even
// for a blank answer. It spends about as many steps as a solution took.
func (p *Puzzle) convertsLongInts(ctx context.Context, tr trial, steps int64) bool {
	blank, _ := ValueOf(blankOf(p.Type))
	tr.Limits.Steps = 2 * steps
	return tr.withLiteral(value.Value(blank)).run(ctx, 0, false).nonportable&value.NonportableDigits != 0
}

// blankOf returns the emptiest Go value of a type.
func blankOf(of *Type) any {
	if of.Kind == TupleKind && !of.Variadic {
		return Tuple(convert(of.Elems, blankOf))
	}
	return map[Kind]any{
		IntKind: 0, FloatKind: 0.0, StrKind: "", BoolKind: false,
		ListKind: []any{}, SetKind: Set{}, TupleKind: Tuple{}, DictKind: Dict{},
	}[of.Kind]
}

// Package derive reads programs off the source of sat.
//
// It turns sat into a goal: an unknown and the conditions on it. Each tactic drafts expressions for
// a goal, often by way of smaller goals. A draft is a guess, which only the tester can confirm.
package derive

import (
	"cmp"
	"context"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/term"
)

type expr = term.Expr

// A tactic drafts expressions for a goal, the likeliest first.
type tactic struct {
	ablation.Part
	apply func(goal) []draft
}

// tactics are in the order in which their drafts are offered.
var tactics []tactic

func register(name string) ablation.Part { return ablation.Register("derive", name) }

// Parts that are not tactics of their own.
var (
	replaying    = register("replay a loop")
	inlining     = register("undo a helper")
	polynomials  = register("roots of a polynomial")
	arrangements = register("arrangements of elements")
)

func init() { // not in the declaration, since tactics solve goals in turn
	tactics = []tactic{
		{register("undo an equation"), goal.undoEquations},
		{register("split into cases"), goal.splitCases},
		{register("map"), goal.mapElements},
		{register("recurrence"), goal.recurrence},
		{register("assemble"), goal.assemble},
		{register("share out a sum"), goal.shareSum},
		{register("required elements"), goal.required},
		{register("filter"), goal.filter},
		{register("solve by parts"), goal.solveParts},
		{register("change the variable"), goal.changeVariable},
		{register("divisibility"), goal.divisibility},
		{register("meet a bound"), goal.meetBounds},
		{register("run forwards"), goal.runForwards},
		{register("search"), goal.search},
	}
}

// A deriver holds what all the goals of one puzzle share.
type deriver struct {
	reading.Reader
	reading.Reading
	tester  program.Tester
	globals []syntax.Stmt
	goals   int // that have been set
	// replayed says that the statements build some of the answer.
	replayed bool
}

// Programs offers the tester the programs that sat's source suggests, the likeliest first and searches last.
func Programs(ctx context.Context, p *eval.Puzzle, tester program.Tester) {
	sat := handle.Func(p.Sat())
	const largestBody = 4000
	if size := term.Size(&syntax.If{Body: sat.Body}); size > largestBody || !tester.Charge(stepsPerNode*int64(size)) {
		return
	}
	d := &deriver{Reader: reading.Reader{Omissions: ablation.From(ctx)}, tester: tester}
	for _, s := range handle.Module(p.Tree()).Body {
		if !slices.Contains(reading.Writes(s), "sat") {
			d.globals = append(d.globals, s)
		}
	}
	answer := sat.Params[0].Name.ID
	types := reading.Types{answer: p.Type}
	for i, param := range p.Params {
		var values []eval.Value
		for _, instance := range p.Instances() {
			values = append(values, instance.Inputs[i])
		}
		types[param.Name] = cmp.Or(eval.CommonType(values...), eval.Any)
	}
	d.Reading = d.Read(sat.Body, types, answer)
	if d.Uses(replaying) {
		d.replay(sat.Body, types, answer)
	}
	d.offer(answer, p.Type)
}

// offer gives the tester each draft for the answer.
func (d *deriver) offer(answer string, of *eval.Type) {
	g := goal{deriver: d, types: d.Types}.subgoal(answer, of, d.Test)
	var searches []draft
	for _, t := range tactics {
		for _, found := range g.apply(t) {
			if found.origin == searched {
				searches = append(searches, found)
			} else {
				d.try(found)
			}
		}
	}
	for _, found := range searches {
		d.try(found)
	}
}

// Package split finds an expression from the outputs that are wanted of it. It enumerates
// small expressions bottom up, and splits the outputs top down into parts that those can give:
// the pieces of a concatenation, the operands of a sum, the items of a map, a filter or a
// running fold, the words of a join, and the branches of a conditional.
package split

import (
	"cmp"
	"context"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

func register(name string) ablation.Part { return ablation.Register("split", name) }

// A Solver solves problems within a budget of steps. It keeps nothing from one to the next.
type Solver struct {
	Context    context.Context
	Enumerator enumerate.Enumerator
	Builder    *tree.Builder
	// WholeOnly leaves the outputs whole, so that only enumeration remains.
	WholeOnly bool
	// Charge is told of steps and of candidates as they are spent, and reports whether to go on.
	Charge func(steps, candidates int64) bool

	spent   int64
	stopped bool
}

// A Problem is a puzzle whose instances are to be passed by one expression.
type Problem struct {
	// Puzzle has the wanted Output of each instance, as far as it is known.
	Puzzle *eval.Puzzle
	// Passes, if it is set, accepts other outputs than the wanted one.
	Passes func(instance int, output value.Value) bool
	// Required, if it is positive, is how many of the first instances must be passed. The
	// others only tell expressions apart.
	Required int
	// Start, if it is set, lists the instances to enumerate on at first.
	Start []int
	// Offer gets each expression that passes, and reports whether that is enough.
	Offer func(e syntax.Expr, method string) (enough bool)
	// Nearest, if it is set, gets expressions that pass more instances than any before.
	Nearest func(syntax.Expr)

	depth int // how many splits it lies below
}

// The methods of an expression that the enumerator found whole, and of one that was joined by tests.
const Enumerated, Conditional = "enumerate", "conditional"

// How many instances the enumerator works on: at first, and at most. The rest are added as they turn out to matter.
const firstInstances, mostInstances = 10, 64

// deepest bounds the splits within splits.
const deepest = 3

// Solve looks for expressions for about so many steps. It returns the instances that it
// enumerated on last, and whether the grammar ran out of expressions.
func (s *Solver) Solve(p Problem, budget int64) (chosen []int, exhausted bool) {
	const budgetPerQuickAttempt = 8
	all := p.Puzzle.Instances()
	p.Required = cmp.Or(p.Required, len(all))
	chosen = slices.Clone(p.Start)
	if chosen == nil {
		chosen = spread(len(all), firstInstances)
	}
	// Quick attempts find the instances that matter, so that a long one need not start again.
	quick := p.Start == nil && len(chosen) < len(all) && !s.WholeOnly
	for until := s.spent + budget; s.within(until); {
		a := newAttempt(s, p, chosen, until)
		if quick {
			a.until = min(until, s.spent+budget/budgetPerQuickAttempt)
		}
		a.run()
		if a.enough || len(chosen) == mostInstances || a.counterexamples == nil && !quick {
			return chosen, a.exhausted && a.counterexamples == nil
		}
		quick = quick && a.counterexamples != nil
		chosen = tree.First(append(chosen, a.counterexamples...), mostInstances)
	}
	return chosen, false
}

// spread returns at most so many indices below n, evenly spaced.
func spread(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = i * n / len(indices)
	}
	return indices
}

// pay charges for the Builder's work and so many more steps and candidates.
func (s *Solver) pay(steps, candidates int64) {
	steps += s.Builder.Settle()
	s.spent += steps
	s.stopped = s.stopped || !s.Charge(steps, candidates)
}

func (s *Solver) within(until int64) bool {
	s.pay(0, 0)
	return !s.stopped && s.spent < until
}

// A mask has a bit for each instance of an attempt.
type mask uint64

func (m mask) has(i int) bool { return m>>i&1 != 0 }

// An attempt solves a problem on some of its instances.
type attempt struct {
	*Solver
	*tree.Builder
	ablation.Omissions
	Problem
	chosen    []int           // the numbers of its instances
	instances []eval.Instance // those instances
	wanted    []value.Value   // their outputs, or nil if one is unknown
	required  mask
	until     int64 // the steps at which it is over

	enough          bool
	exhausted       bool
	counterexamples []int // instances that are failed by an expression which passes those chosen

	concat   *concatenator
	sums     *arithmetic
	sources  *sources
	branches *branches
}

func newAttempt(s *Solver, p Problem, chosen []int, until int64) *attempt {
	a := &attempt{Solver: s, Builder: s.Builder, Omissions: ablation.From(s.Context), Problem: p, chosen: chosen, until: until}
	all := p.Puzzle.Instances()
	for i, number := range chosen {
		a.instances, a.wanted = append(a.instances, all[number]), append(a.wanted, value.Value(all[number].Output))
		if number < p.Required {
			a.required |= 1 << i
		}
	}
	if slices.ContainsFunc(a.wanted, tree.Unfit) || s.WholeOnly || len(chosen) < 2 {
		a.wanted = nil
	}
	return a
}

func (a *attempt) all() mask { return 1<<len(a.instances) - 1 }

func (a *attempt) going() bool { return !a.enough && a.counterexamples == nil && a.within(a.until) }

// run enumerates for a share of the steps, and gives the rest to the methods that split.
func (a *attempt) run() {
	a.concat, a.sums, a.sources, a.branches = newConcatenator(a), newArithmetic(a), newSources(a), newBranches(a)
	const mostly, partly = 0.7, 0.3 // the enumerator's share: the bodies of loops need much
	share := mostly
	if a.WholeOnly {
		share = 1
	} else if a.sources != nil {
		share = partly
	}
	a.enumerate(a.spent + int64(share*float64(a.until-a.spent)))
	for _, method := range []func(){a.concat.whole, a.sources.solve, a.convert, a.branches.solve} {
		if !a.going() {
			return
		}
		method()
	}
}

func (a *attempt) enumerate(until int64) {
	wanted := a.Puzzle.Type
	var helpers []*eval.Type
	if a.sources != nil {
		helpers = a.sources.types()
	}
	if a.branches != nil {
		helpers = append(helpers, eval.Bool)
	}
	outputs := make([]value.Value, len(a.instances))
	var candidates int64
	charge := func(steps int) bool {
		a.pay(int64(steps), candidates)
		candidates = 0
		return a.spent < until && !a.stopped
	}
	a.exhausted = a.Enumerator.Each(a.Puzzle.WithInstances(a.instances), wanted, helpers, charge, func(c enumerate.Cursor) bool {
		for i := range outputs {
			outputs[i] = value.Value(c.Value(i))
		}
		if c.Type() == wanted {
			a.pay(0, 1)
			passed := a.test(outputs, a.branches.wantsMore())
			if passed&a.required == a.required {
				a.offer(exprOf(c.Candidate()), Enumerated)
			}
			a.branches.addBranch(c, passed)
			a.concat.add(c, outputs)
			a.sums.add(c, outputs)
		}
		if c.Type() == eval.Bool {
			a.branches.addTest(c, outputs)
		}
		a.sources.add(c, outputs)
		return !a.enough && a.counterexamples == nil && !a.stopped
	})
}

func exprOf(c enumerate.Candidate) syntax.Expr { return handle.Unwrap(c.Expr()) }

// test returns the required instances that some outputs pass. Unless it is thorough, it may stop at a costly failure.
func (a *attempt) test(outputs []value.Value, thorough bool) (passed mask) {
	for i, output := range outputs {
		if !a.required.has(i) {
			continue
		}
		if a.passes(a.chosen[i], a.instances[i], output) {
			passed |= 1 << i
		} else if !thorough && a.Passes != nil {
			break
		}
	}
	return passed
}

func (a *attempt) passes(number int, instance eval.Instance, output value.Value) bool {
	if a.Passes != nil {
		return output.OK() && a.Passes(number, output)
	}
	return tree.Same(output, value.Value(instance.Output))
}

// offer tests an expression on every required instance, and passes it on or notes where it fails.
func (a *attempt) offer(e syntax.Expr, method string) {
	if e == nil || a.enough {
		return
	}
	if tidy := program.Tidy(a.Puzzle, e); a.failures(tidy) == nil {
		a.enough = a.Offer(tidy, method)
	} else if failed := a.failures(e); failed == nil {
		a.enough = a.Offer(e, method)
	} else if !slices.Contains(a.chosen, failed[0]) {
		a.counterexamples = slices.DeleteFunc(failed, func(number int) bool { return slices.Contains(a.chosen, number) })
	}
}

// failures returns the first few required instances that an expression fails.
func (a *attempt) failures(e syntax.Expr) (failed []int) {
	const few = 3
	instances := a.Puzzle.Instances()[:a.Required]
	for number, output := range a.outputs(e, instances) {
		if !a.passes(number, instances[number], output) {
			failed = append(failed, number)
		}
		if len(failed) == few || failed != nil && a.Passes != nil { // those are costly to enumerate on
			break
		}
	}
	return failed
}

// outputs yields the value of an expression on each of some instances, which is Fail where it has none.
func (a *attempt) outputs(e syntax.Expr, instances []eval.Instance) func(yield func(int, value.Value) bool) {
	const stepsToCompile, stepsPerInstance = 5000, 2_000_000
	return func(yield func(int, value.Value) bool) {
		a.Builder.Charge(stepsToCompile)
		i := 0
		for evaluation := range a.Puzzle.WithInstances(instances).EvaluateEach(a.Context, handle.Wrap[eval.Expr](e), eval.Limits{Steps: stepsPerInstance}) {
			a.Builder.Charge(int(evaluation.Steps))
			if !yield(i, value.Value(evaluation.Value)) {
				return
			}
			i++
		}
	}
}

// solvePart returns an expression for the outputs of some instances, or nil. They have values for
// further variables after the parameters. It takes a share of the steps that are left, such as 2 for half.
func (a *attempt) solvePart(variables []string, instances []eval.Instance, share int) (found syntax.Expr) {
	const fewestSteps, stepsToStart = 100_000, 30_000
	budget := (a.until - a.spent) / int64(share)
	if budget < fewestSteps || a.depth == deepest || len(instances) == 0 || !a.going() {
		return nil
	}
	part := a.Puzzle.Subtask(variables, instances)
	if part == nil {
		return nil
	}
	a.pay(stepsToStart, 0)
	a.Solve(Problem{Puzzle: part, depth: a.depth + 1, Offer: func(e syntax.Expr, _ string) bool {
		if found == nil || program.SizeOf(e) < program.SizeOf(found) {
			found = e
		}
		return true
	}}, budget)
	return found
}

// withOutputs returns the attempt's instances with other outputs, or nil if change gives Fail for one.
func (a *attempt) withOutputs(change func(i int, wanted value.Value) value.Value) []eval.Instance {
	changed := make([]eval.Instance, len(a.instances))
	for i, instance := range a.instances {
		changed[i] = eval.Instance{Inputs: instance.Inputs, Output: eval.Value(change(i, a.wanted[i]))}
		if !changed[i].Output.OK() {
			return nil
		}
	}
	return changed
}

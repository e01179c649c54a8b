package synth

import (
	"context"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/synthesis"
)

// A programConfirmer gives programs the check that a solution gets, on each case of a task.
type programConfirmer struct {
	*settings
	ctx    context.Context
	puzzle *eval.Puzzle
	// allParams says that sol takes every parameter, and not just those that it uses.
	allParams bool

	confirmed map[string]Solution // by the program's text
	err       error
}

func (c *programConfirmer) source(p program.Program, instance *eval.Puzzle) string {
	if c.allParams {
		return p.Source(instance.Params)
	}
	return p.Source(p.Uses(instance.Params))
}

func (c *programConfirmer) confirm(p program.Program) bool {
	text := p.Text(c.puzzle.Params)
	if _, known := c.confirmed[text]; known {
		return true
	}
	var first Solution
	for i, given := range c.puzzle.Instances() {
		instance, err := c.puzzle.PuzzleOf(c.ctx, given, eval.DefaultLimits)
		if err != nil || c.err != nil {
			return false
		}
		solution, ok, err := c.confirmSolution(c.ctx, instance, c.source(p, instance), p.Origin)
		c.err = err
		if !ok {
			return false
		}
		if i == 0 {
			first = solution
		}
		first.Confirmed = first.Confirmed && solution.Confirmed
	}
	if c.confirmed == nil {
		c.confirmed = map[string]Solution{}
	}
	c.confirmed[text] = first
	return true
}

// solution describes a program that has been confirmed.
func (c *programConfirmer) solution(fit synthesis.Fit) Solution {
	s := c.confirmed[fit.Text(c.puzzle.Params)]
	s.Program, s.MadeUp = Direct, &MadeUp{fit.MadeUpPassed, fit.MadeUpFailed}
	if fit.Search {
		s.Program = Search
	}
	return s
}

// firstFailure describes a program by the first case that it fails.
func (c *programConfirmer) firstFailure(p program.Program) *NearestMiss {
	const stepsPerCase = 20_000_000 // the time is up already
	judge := eval.Judge{Engine: c.engine, Limits: eval.Limits{Steps: stepsPerCase}}
	for i, given := range c.puzzle.Instances() {
		instance, err := c.puzzle.PuzzleOf(c.ctx, given, eval.DefaultLimits)
		if err != nil {
			return nil
		}
		judged := judge.CheckPuzzle(c.ctx, instance, c.source(p, instance))
		if judged.Verdict == eval.Correct {
			continue
		}
		miss := &NearestMiss{Sol: c.source(p, c.puzzle), Case: i + 1, Condition: judged.Reason}
		if output := p.Output(c.ctx, instance, stepsPerCase); output.OK() {
			miss.Answer = eval.Shorten(eval.Literal(eval.Value(output)), longestMiss)
			if wanted := eval.Literal(given.Output); wanted != "" {
				miss.Condition = "the output should be " + eval.Shorten(wanted, longestMiss)
			}
		}
		return miss
	}
	return nil
}

// confirmSolution checks the source of a solution afresh, and with the verifier if there is one.
func (s *settings) confirmSolution(ctx context.Context, puzzle *eval.Puzzle, sol, strategy string) (Solution, bool, error) {
	confirmation := puzzle.Confirm(ctx, sol)
	if confirmation.Verdict != eval.Correct || ctx.Err() != nil {
		return Solution{}, false, nil
	}
	solution := NewSolution(sol, strategy, confirmation)
	if solution.Answer == "" || s.verifier == "" {
		return solution, solution.Answer != "", nil
	}
	accepted, err := verify(ctx, s.verifier, puzzle, solution, confirmation.LongInts)
	return solution, accepted, err
}

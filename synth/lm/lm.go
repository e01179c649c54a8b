// Package lm solves puzzles by sampling a language model, with the prompts of
// the P3 paper, from any server that speaks OpenAI's completions or chat API.
// What the model writes runs only in package eval.
//
// Pass a Solver to synth.WithSolver.
package lm

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

// A Solver samples one model. It is safe for concurrent use, but Bootstrap
// prompts depend on the order of the calls: they repeat, and so come from the
// cache, only with one worker.
type Solver struct {
	client *client
	solved solvedPool
}

// New returns a Solver. It does not contact the server.
func New(c Config) (*Solver, error) {
	c, err := c.resolved()
	if err != nil {
		return nil, err
	}
	return &Solver{client: newClient(c)}, nil
}

// Solve draws all the samples for a puzzle and judges each. It returns an
// error, and no result, if the server cannot supply them.
func (s *Solver) Solve(ctx context.Context, p synth.Puzzle, parsed *eval.Puzzle) (synth.Result, error) {
	target := newExample(p.Source, parsed.Header())
	target.description = p.Description
	asked, replies, err := s.ask(ctx, target)
	if errors.Is(err, errPromptTooLong) {
		return synth.Result{Status: synth.Unsupported, Reason: err.Error()}, nil
	} else if err != nil {
		return synth.Result{}, err
	}
	result, err := s.judge(ctx, parsed, asked, replies)
	if err != nil {
		return synth.Result{}, err
	}
	s.learn(p.Source, result)
	return result, nil
}

// Learn offers a result to later Bootstrap prompts. Solve does so itself: Learn
// is for the results of an earlier run, in their order, when resuming it.
func (s *Solver) Learn(r synth.Result) { s.learn(r.Sat, r) }

func (s *Solver) learn(sat string, r synth.Result) {
	if s.client.config.Prompt == Bootstrap && r.Status == synth.Solved {
		s.solved.add(newExample(sat, r.Sol))
	}
}

func newExample(sat, sol string) example {
	return example{sat: strings.TrimSpace(strings.ReplaceAll(sat, "\r\n", "\n")), sol: sol}
}

func (s *Solver) ask(ctx context.Context, target example) (prompt, []reply, error) {
	c := s.client.config
	examples := tutorial
	if c.Prompt == Bootstrap {
		examples = s.solved.choose(target, c.ContextTokens-c.MaxTokens, c.Seed)
	}
	for {
		p := shortPrompt(target)
		if c.Prompt != Short {
			p = examplePrompt(examples, target, c.Prompt == Long)
		}
		replies, err := s.client.sample(ctx, p)
		if !errors.Is(err, errPromptTooLong) || c.Prompt != Bootstrap || len(examples) == 0 {
			return p, replies, err
		}
		examples = examples[:len(examples)*3/4]
	}
}

func (s *Solver) judge(ctx context.Context, puzzle *eval.Puzzle, p prompt, replies []reply) (synth.Result, error) {
	result := synth.Result{Status: synth.OutOfTries, Samples: len(replies)}
	verdicts := map[string]eval.Verdict{}
	var solutions []synth.Solution
	for _, r := range replies {
		sol := p.program(r, s.client.config.Chat)
		if _, seen := verdicts[sol]; !seen {
			confirmation := puzzle.Confirm(ctx, sol)
			if err := ctx.Err(); err != nil {
				return result, err
			}
			verdicts[sol] = confirmation.Verdict
			if result.Correct == 0 {
				result.Tries++
			}
			if confirmation.Verdict == eval.Correct && len(solutions) < s.client.config.Solutions {
				found := synth.NewSolution(sol, "lm", confirmation)
				if !slices.ContainsFunc(solutions, func(old synth.Solution) bool { return old.Answer == found.Answer }) {
					solutions = append(solutions, found)
				}
			}
		}
		switch verdicts[sol] {
		case eval.Correct:
			result.Correct++
		case eval.Unsupported:
			result.Unsupported++
		}
	}
	if len(solutions) > 0 {
		result.Status, result.Solution, result.More = synth.Solved, solutions[0], solutions[1:]
	}
	return result, nil
}

// Package execute runs the programs that package derive reads off sat, and tries their outputs.
// A program gives a long regular answer at any size, where the other strategies must build it part by part.
package execute

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/derive"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/search"
)

// Strategy is the search.Strategy.
type Strategy struct{}

// Name implements search.Strategy.
func (Strategy) Name() string { return "execute" }

// Search implements search.Strategy. Each round gives the programs that have not finished more steps.
func (Strategy) Search(task *search.Task) {
	const stepsToWait, firstSteps, growth = 1_000_000, 100_000, 8 // an easy puzzle is solved during the wait
	task.Charge(stepsToWait)
	runner := program.NewRunner(task.Context(), task.Memory)
	defer runner.Close()
	c := collector{task: task, seen: map[string]bool{}}
	derive.Programs(task.Context(), task.Puzzle, &c)
	inputs := task.Puzzle.Instances()[0].Inputs
	for steps := int64(firstSteps); len(c.programs) > 0 && steps < growth*eval.DefaultLimits.Steps; steps *= growth {
		var slow []*program.Code
		for _, code := range c.programs {
			task.Charge(steps / 2) // paid in advance, so that a long run waits for its turn
			run := runner.Run(code, inputs, task.Puzzle.Type, min(steps, eval.DefaultLimits.Steps))
			task.Charge(max(run.Steps-steps/2, 0))
			if run.Slow {
				slow = append(slow, code)
			} else if run.Output.OK() {
				task.Expect(max(steps, growth*run.Steps))
				task.Try(eval.Value(run.Output))
			}
		}
		c.programs = slow
	}
}

// A collector is a program.Tester that only keeps what it is offered.
type collector struct {
	task     *search.Task
	seen     map[string]bool
	programs []*program.Code
}

func (c *collector) Try(p program.Program) bool {
	text := p.Text(c.task.Puzzle.Params)
	if c.seen[text] {
		return false
	}
	c.seen[text] = true
	c.task.Charge(program.StepsToCompile(text))
	if code, err := program.Compile(text); err == nil {
		c.programs = append(c.programs, code)
	}
	return false
}

func (c *collector) Charge(steps int64) bool {
	c.task.Charge(steps)
	return true
}

package main

import (
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// taskUsages reword the flags of solve that mean something else for a task.
var taskUsages = map[string]string{
	"match":     "only tasks with `REGEXP` in their name",
	"shard":     "only part `I/N` of the tasks; I counts from 0",
	"time":      "time for each task, as a `DURATION`; none with 0, or with --tries alone",
	"tries":     "at most `N` programs for each task",
	"memory":    "memory for each task, as a `SIZE`",
	"solver":    "the solver's `NAME`: auto (every source of programs) or enumerate (the grammar alone)",
	"solutions": "search on for `N` different programs",
	"retry":     "give the unsolved tasks of --out this run's budget",
}

func synthesizeCommand() *cobra.Command {
	var f searchFlags
	cmd := &cobra.Command{
		Use:   "synthesize [FILE...]",
		Short: "Write one program for a family of puzzles, or for examples",
		Long: `Write one program for each task, one task a core.

A task is a family (puzzles named Name:N or Name_N that differ only in their defaults), a lone
puzzle, a record {"name": …, "examples": [{"inputs": […], "output": …}]}, or a SyGuS file of
examples. FILE is as for solve, or a .sl file. With no FILE, the starter tasks run.`,
		Example: `  p3synth synthesize --example '"ann lee", 3 -> "ANN"' --example '"bo diddley", 2 -> "BO"'
  p3synth synthesize --code 'def sat(x: int, a=12, b=30): return x - a == b'
  p3synth synthesize p3 --out programs.jsonl                  # run it again to resume
  p3synth synthesize tasks.jsonl sygus/ --time 2s`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if f.method.solver == "lm" {
				return usagef("synthesize does not take --solver lm: a language model answers single puzzles, with solve")
			}
			if err := f.open(args, bench.TaskFiles); err != nil {
				return err
			}
			options, err := f.options(cmd)
			if err != nil {
				return err
			}
			f.run.settings[bench.CommandSetting] = bench.Synthesize
			return f.run.doTasks(cmd, func(ctx context.Context, tasks iter.Seq[synth.Task], emit func(synth.Result) error) error {
				return synth.SynthesizeAll(ctx, tasks, emit, options...)
			})
		},
	}
	cmd.Flags().StringArrayVar(&f.selection.examples, "example", nil, "an example in Python literals, as `INPUTS->OUTPUT`; repeat it to give one task")
	f.register(cmd)
	for name, usage := range taskUsages {
		cmd.Flag(name).Usage = usage
	}
	return cmd
}

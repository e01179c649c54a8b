package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/cmd/p3synth/internal/play"
	"github.com/p3synth/p3synth/synth"
)

func playCommand() *cobra.Command {
	var (
		selection selectionFlags
		game      play.Game
		r         = run{quiet: true}
	)
	cmd := &cobra.Command{
		Use:   "play [FILE...]",
		Short: "Solve puzzles yourself, against the clock",
		Long: `Show one puzzle at a time, and judge the Python expressions that you type.

FILE is as for solve. With no FILE, you play the starter puzzles. The results are
ordinary result lines, so report can set your difficulty beside a solver's.`,
		Example: `  p3synth play
  p3synth play p3 --match '^Study_' --out me.jsonl    # run it again to carry on
  p3synth report me.jsonl run.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if slices.Contains(args, bench.Stdin) {
				return usagef("play reads your answers from standard input, so the puzzles must be in a file")
			}
			if r.input, err = selection.open(args, r.outputs()); err != nil {
				return err
			}
			if r.out == "" && isTerminal(os.Stdout) {
				fmt.Fprintln(os.Stderr, "Results are not being saved. To keep them, add --out FILE.")
			}
			r.settings = bench.Settings{"solver": play.Solver, "time": game.Time.String(), "describe": game.Describe}
			return r.do(cmd, func(ctx context.Context, puzzles iter.Seq[synth.Puzzle], emit func(synth.Result) error) (err error) {
				if game.Console, err = play.Open(os.Stdin, os.Stderr); err != nil {
					return err
				}
				defer func() { err = errors.Join(err, game.Console.Close()) }()
				return game.Run(ctx, puzzles, emit)
			})
		},
	}
	selection.register(cmd)
	addFlag(cmd, &game.Time, "time", "6m", parseDuration, "time for each puzzle, as a `DURATION`; none with 0")
	cmd.Flags().BoolVar(&game.Describe, "describe", false, "show each puzzle's English description")
	cmd.Flags().StringVar(&r.out, "out", "", "write JSON Lines to `FILE`; running again resumes")
	return cmd
}

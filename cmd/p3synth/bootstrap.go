package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/synth"
)

func bootstrapCommand() *cobra.Command {
	var (
		selection selectionFlags
		limits    limitFlags
		kind      trainerFlags
		plan      = synth.Plan{Family: bench.Family}
		out       string
	)
	cmd := &cobra.Command{
		Use:   "bootstrap [FILE...] --out DIR",
		Short: "Solve, learn from the solutions, and search again",
		Long: `Enumerate with the uniform model, and then in each round train on all that is solved
and retry the rest. One last search has the limits of --tries and --time.

It leaves DIR/results.jsonl and DIR/model. Running again resumes.`,
		Example: `  p3synth bootstrap p3-138 --model forest --tries 1000000 --out forest138`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usagef("--out needs a folder")
			}
			results, model := filepath.Join(out, "results.jsonl"), filepath.Join(out, "model")
			in, err := selection.open(args, []string{results, model}, kind.rules)
			if err := cmp.Or(err, checkApart([]string{results, model, output.Stdout}), checkTarget(model, output.Model)); err != nil {
				return err
			}
			options, settings := limits.options(cmd)
			settings["solver"], settings["rounds"], settings["round-tries"] = "bootstrap", plan.Rounds, plan.RoundTries
			if plan.Trainer, err = kind.choose(limits.seed, settings); err != nil {
				return err
			}
			rules, err := loadRules(kind.rules, settings)
			if err != nil {
				return err
			}
			b := bootstrapRun{results: results, model: model, plan: plan, settings: settings, options: append(options, synth.WithGrammar(rules))}
			return b.do(cmd.Context(), in)
		},
	}
	selection.register(cmd)
	limits.register(cmd)
	kind.register(cmd)
	addFlag(cmd, &plan.Rounds, "rounds", fmt.Sprint(synth.DefaultRounds), parseCount, "at most `N` rounds before the last search, the uniform one included")
	addFlag(cmd, &plan.RoundTries, "round-tries", fmt.Sprint(synth.DefaultRoundTries), parseCount, "`N` runs of sat for each puzzle in each round")
	cmd.Flags().StringVar(&out, "out", "", "keep the results and the model in `DIR`")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

// A bootstrapRun is the files and the messages around synth.Bootstrap.
type bootstrapRun struct {
	results, model string // the two files
	plan           synth.Plan
	settings       bench.Settings
	options        []synth.Option

	file    *bench.ResultFile
	puzzles []synth.Puzzle
	modules map[bench.Key]string
}

func (b *bootstrapRun) do(ctx context.Context, in *input) (err error) {
	if b.file, err = bench.OpenResults(b.results, b.settings, false); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.file.Close()) }()
	for line, err := range bench.Results(b.results) {
		if err != nil {
			return err
		}
		b.plan.Earlier = append(b.plan.Earlier, line.Result)
	}
	if err := b.read(ctx, in); err != nil {
		return err
	}
	b.plan.Report = b.report
	model, err := synth.Bootstrap(ctx, b.puzzles, b.plan, b.write, b.options...)
	if err != nil {
		return err
	} else if model == nil {
		fmt.Fprintln(os.Stderr, "Nothing was solved, so there is no model.")
		return nil
	}
	return model.Save(b.model)
}

// read collects the puzzles, and gives each bad record its result.
func (b *bootstrapRun) read(ctx context.Context, in *input) error {
	b.modules = map[bench.Key]string{}
	for p, err := range readAhead(ctx, in.all) {
		switch {
		case err != nil:
			return err
		case p.Err == nil:
			b.puzzles, b.modules[bench.KeyOf(p.Name, p.Source)] = append(b.puzzles, p.Puzzle), p.Module
		case b.file.Claim(p.Puzzle) == bench.Fresh:
			if err := b.write(synth.Result{Format: synth.ResultFormat, Name: p.Name, Status: synth.Invalid, Reason: p.Err.Error()}); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (b *bootstrapRun) write(r synth.Result) error {
	return b.file.Replace(&bench.Line{Result: r, Module: b.modules[bench.KeyOf(r.Name, r.Sat)], Settings: b.settings})
}

func (b *bootstrapRun) report(round synth.Round) error {
	if !isTerminal(os.Stdout) {
		return printJSON(map[string]any{
			"round": round.Number, "last": round.Last, "model": round.Model.Name(), "added": round.Added, "solved": round.Solved, "puzzles": len(b.puzzles),
		})
	}
	name := fmt.Sprintf("Round %d", round.Number)
	if round.Last {
		name = "Last search"
	}
	_, err := fmt.Printf("%s, %s: %d more, %d of %d solved\n", name, round.Model.Name(), round.Added, round.Solved, len(b.puzzles))
	return err
}

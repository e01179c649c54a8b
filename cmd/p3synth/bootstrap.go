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
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

func bootstrapCommand() *cobra.Command {
	var (
		selection  selectionFlags
		limits     limitFlags
		kind       trainerFlags
		plan       = synth.Plan{Family: bench.Family}
		out        string
		synthesize bool
	)
	cmd := &cobra.Command{
		Use:   "bootstrap [FILE...] --out DIR",
		Short: "Solve, learn from the solutions, and search again",
		Long: `Enumerate with the uniform model, and then in each round train on all that is solved
and retry the rest. One last search has the limits of --tries and --time.

It leaves DIR/results.jsonl and DIR/model. Running again resumes.`,
		Example: `  p3synth bootstrap p3-138 --model forest --tries 1000000 --out forest138
  p3synth bootstrap tasks.jsonl --synthesize --guided --model bag --time 1s --out learned`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usagef("--out needs a folder")
			}
			results, model := filepath.Join(out, "results.jsonl"), filepath.Join(out, "model")
			find := bench.PuzzleFiles
			if synthesize {
				find = bench.TaskFiles
			}
			in, err := selection.openWith(find, args, []string{results, model}, kind.rules)
			if err := cmp.Or(err, checkApart([]string{results, model, output.Stdout}), checkTarget(model, output.Model)); err != nil {
				return err
			}
			options, settings := limits.options(cmd)
			settings["solver"], settings["rounds"], settings["round-tries"] = "bootstrap", plan.Rounds, plan.RoundTries
			if synthesize {
				settings[bench.CommandSetting] = bench.Synthesize
			}
			if plan.Guided {
				settings["guided"] = true
			}
			if plan.Trainer, err = kind.choose(limits.seed, settings); err != nil {
				return err
			}
			rules, err := loadRules(kind.rules, settings)
			if err != nil {
				return err
			}
			b := bootstrapRun{synthesize: synthesize, results: results, model: model, plan: plan, settings: settings, options: append(options, synth.WithGrammar(rules))}
			return b.do(cmd.Context(), in)
		},
	}
	selection.register(cmd)
	limits.register(cmd)
	kind.register(cmd, "forest", "bag", "transformer")
	cmd.Flags().BoolVar(&synthesize, "synthesize", false, "write one program for each family or task of examples, as synthesize does")
	cmd.Flags().BoolVar(&plan.Guided, "guided", false, "search with every strategy, and not the grammar alone, so that they teach the model")
	addFlag(cmd, &plan.Rounds, "rounds", fmt.Sprint(synth.DefaultRounds), parseCount, "at most `N` rounds before the last search, the uniform one included")
	addFlag(cmd, &plan.RoundTries, "round-tries", fmt.Sprint(synth.DefaultRoundTries), parseCount, "`N` tries for each puzzle or task in each round")
	cmd.Flags().StringVar(&out, "out", "", "keep the results and the model in `DIR`")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

// A bootstrapRun is the files and the messages around synth.Bootstrap.
type bootstrapRun struct {
	results, model string // the two files
	synthesize     bool
	plan           synth.Plan
	settings       bench.Settings
	options        []synth.Option

	file    *bench.ResultFile
	puzzles []synth.Puzzle
	tasks   []synth.Task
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
	b.plan.Report, b.modules = b.report, map[bench.Key]string{}
	model, err := b.search(ctx, in)
	if err != nil {
		return err
	} else if model == nil {
		fmt.Fprintln(os.Stderr, "Nothing was solved, so there is no model.")
		return nil
	}
	return model.Save(b.model)
}

func (b *bootstrapRun) search(ctx context.Context, in *input) (*models.Trained, error) {
	if b.synthesize {
		if err := b.readTasks(ctx, in); err != nil {
			return nil, err
		}
		return synth.BootstrapTasks(ctx, b.tasks, b.plan, b.write, b.options...)
	}
	if err := b.readPuzzles(ctx, in); err != nil {
		return nil, err
	}
	return synth.Bootstrap(ctx, b.puzzles, b.plan, b.write, b.options...)
}

func (b *bootstrapRun) readPuzzles(ctx context.Context, in *input) error {
	for p, err := range readAhead(ctx, in.all) {
		key := bench.KeyOf(p.Name, p.Source)
		if err == nil && p.Err != nil {
			err = b.reject(key, synth.Result{Name: p.Name}, p.Err)
		} else if err == nil {
			b.puzzles, b.modules[key] = append(b.puzzles, p.Puzzle), p.Module
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (b *bootstrapRun) readTasks(ctx context.Context, in *input) error {
	for t, err := range readAhead(ctx, in.tasks()) {
		if err == nil && t.Err != nil {
			err = b.reject(t.Key(), synth.Result{Name: t.Name, Digest: t.Digest()}, t.Err)
		} else if err == nil {
			b.tasks, b.modules[t.Key()] = append(b.tasks, t.Task), t.Module
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// reject gives a bad record its result, unless it has one.
func (b *bootstrapRun) reject(key bench.Key, r synth.Result, reason error) error {
	if b.file.ClaimKey(key) != bench.Fresh {
		return nil
	}
	r.Format, r.Status, r.Reason = synth.ResultFormat, synth.Invalid, reason.Error()
	return b.write(r)
}

func (b *bootstrapRun) write(r synth.Result) error {
	line := &bench.Line{Result: r, Settings: b.settings}
	line.Module = b.modules[line.Key()]
	return b.file.Replace(line)
}

func (b *bootstrapRun) report(round synth.Round) error {
	total := len(b.puzzles) + len(b.tasks)
	if !isTerminal(os.Stdout) {
		return printJSON(map[string]any{
			"round": round.Number, "last": round.Last, "model": round.Model.Name(), "added": round.Added, "solved": round.Solved, "puzzles": total,
		})
	}
	name := fmt.Sprintf("Round %d", round.Number)
	if round.Last {
		name = "Last search"
	}
	_, err := fmt.Printf("%s, %s: %d more, %d of %d solved\n", name, round.Model.Name(), round.Added, round.Solved, total)
	return err
}

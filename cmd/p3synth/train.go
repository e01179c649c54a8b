package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/golearn"
	"github.com/p3synth/p3synth/models/transformer"
	"github.com/p3synth/p3synth/synth"
)

// trainerFlags say what kind of model to train.
type trainerFlags struct{ model, trainer, encoder, rules string }

func (f *trainerFlags) register(cmd *cobra.Command) {
	addChoice(cmd, &f.model, "model", "the `KIND` of model: forest, bag or transformer", "forest", "bag", "transformer")
	addChoice(cmd, &f.trainer, "trainer", "what grows a forest, as a `NAME`: seeded or golearn", "seeded", "golearn")
	cmd.Flags().StringVar(&f.encoder, "encoder", "", "the transformer's RoBERTa, as a hub `NAME` or a folder (default: roberta-base)")
	addRules(cmd, &f.rules)
}

// choose returns the trainer, and adds the flags to settings.
func (f *trainerFlags) choose(seed uint64, settings bench.Settings) (models.Trainer, error) {
	settings["model"] = f.model
	switch {
	case f.trainer == "golearn" && f.model != "forest":
		return nil, usagef("--trainer golearn needs --model forest")
	case f.encoder != "" && f.model != "transformer":
		return nil, usagef("--encoder needs --model transformer")
	case f.model == "bag":
		return models.BagTrainer{}, nil
	case f.model == "transformer":
		settings["encoder"] = f.encoder
		return transformer.Trainer{Encoder: f.encoder, Progress: encodingProgress()}, nil
	case f.trainer == "golearn":
		settings["trainer"] = f.trainer
		return golearn.Trainer{}, nil
	}
	return models.ForestTrainer{Seed: seed}, nil
}

func trainCommand() *cobra.Command {
	var (
		kind      trainerFlags
		out, rows string
		builtIn   bool
		seed      uint64
	)
	cmd := &cobra.Command{
		Use:   "train RESULTS... --out FILE",
		Short: "Train a model on solutions",
		Long: `Train a model that ranks the grammar's rules, for "solve --model FILE".

RESULTS are result files, folders of them, or any JSON Lines of {sat, sol}. Each solution
is checked again, and the cheapest for each puzzle is kept.`,
		Example: `  p3synth train run.jsonl --model forest --out mine.model
  p3synth train run.jsonl --built-in --out both.model`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && !builtIn {
				return usagef("train needs result files, or --built-in")
			} else if out == "" {
				return usagef("--out needs a file")
			} else if builtIn && kind.model == "transformer" {
				return usagef("the built-in rows hold no puzzle text, which --model transformer reads")
			}
			settings := bench.Settings{}
			trainer, err := kind.choose(seed, settings)
			if err != nil {
				return err
			}
			var corpus synth.Corpus
			if corpus.Grammar, err = loadRules(kind.rules, settings); err != nil {
				return err
			}
			paths, err := bench.JSONFiles(args...)
			if err != nil {
				return err
			}
			paths = withoutOutputs(paths, args, out, rows, output.Stdout)
			inputs := append([]string{kind.rules}, paths...)
			if err := cmp.Or(checkApart([]string{out, rows}, inputs...), checkApart([]string{output.Stdout}, inputs...),
				checkTarget(out, output.Model), checkTarget(rows, output.Rows)); err != nil {
				return err
			}
			if err := gather(cmd.Context(), cmd.ErrOrStderr(), &corpus, paths); err != nil {
				return err
			}
			examples := corpus.Examples()
			if builtIn {
				shipped, err := models.BuiltInExamples()
				if err != nil {
					return err
				}
				examples = append(shipped, examples...)
			}
			return train(cmd, trainer, examples, out, rows)
		},
	}
	cmd.Flags().SortFlags = false
	kind.register(cmd)
	cmd.Flags().BoolVar(&builtIn, "built-in", false, "also learn from the rows that the built-in models were trained on")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "seed the forest with `N`")
	cmd.Flags().StringVar(&out, "out", "", "write the model to `FILE`")
	cmd.Flags().StringVar(&rows, "save-rows", "", "also write the training rows to `FILE`, as gzipped JSON Lines")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

var errBadRecord = errors.New("the record cannot be read")

// gather adds the solutions in files to a corpus, and says what it skipped.
func gather(ctx context.Context, messages io.Writer, corpus *synth.Corpus, paths []string) error {
	reasons := []error{bench.ErrNoSolution, errBadRecord, synth.ErrBadPuzzle, synth.ErrNotCorrect, synth.ErrNotInRules, synth.ErrNotNew}
	counts, firsts := make([]int, len(reasons)), make([]string, len(reasons))
	for _, path := range paths {
		for c, err := range readAhead(ctx, bench.Cases(path)) {
			if err != nil {
				return err
			} else if c.Err != nil {
				err = fmt.Errorf("%w: %w", errBadRecord, c.Err)
			} else {
				err = corpus.Add(ctx, bench.Family(c.Name), c.Sat, c.Sol)
			}
			for i, reason := range reasons {
				if errors.Is(err, reason) {
					if counts[i]++; counts[i] == 1 {
						firsts[i] = c.Name + err.Error()[min(len(reason.Error()), len(err.Error())):]
					}
					break
				}
			}
		}
	}
	if counts[0] > 0 {
		fmt.Fprintf(messages, "Skipped %d with no solution.\n", counts[0])
	}
	for i := 1; i < len(reasons); i++ {
		if counts[i] > 0 {
			fmt.Fprintf(messages, "Skipped %d where %v. The first is %s\n", counts[i], reasons[i], bench.Printable(firsts[i]))
		}
	}
	return ctx.Err()
}

// A training is what the train command prints. The likelihoods are mean log₂ probabilities of a held-out rule choice.
type training struct {
	Model             string  `json:"model"`
	Out               string  `json:"out"`
	Solutions         int     `json:"solutions"`
	HeldOut           int     `json:"held_out"`
	Likelihood        float64 `json:"log2_likelihood,omitempty"`
	UniformLikelihood float64 `json:"uniform_log2_likelihood,omitempty"`
}

func train(cmd *cobra.Command, trainer models.Trainer, examples []models.Example, out, rows string) error {
	model, err := models.Train(cmd.Context(), trainer, examples)
	if err == nil {
		err = model.Save(out)
	}
	if err == nil && rows != "" {
		err = output.Write(rows, output.Rows, func(w io.Writer) error { return models.WriteExamples(w, examples) })
	}
	if err != nil || indexOfSame([]string{out, rows}, output.Stdout) >= 0 { // A summary would spoil that file.
		return err
	}
	held, err := models.HeldOut(cmd.Context(), trainer, examples)
	if err != nil {
		return err
	}
	if !isTerminal(os.Stdout) {
		return printJSON(training{model.Name(), out, len(examples), held.Examples, held.Model, held.Uniform})
	}
	fmt.Printf("Trained a %s on %d solutions, and wrote %s.\n", model.Name(), len(examples), out)
	if held.Examples == 0 {
		fmt.Println("There are too few families to hold some out.")
	} else {
		fmt.Printf("Held-out log₂-likelihood of a rule, on %d solutions of unseen families: %.2f, against %.2f for uniform.\n", held.Examples, held.Model, held.Uniform)
	}
	return nil
}

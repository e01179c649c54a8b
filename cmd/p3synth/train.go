package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/golearn"
	"github.com/p3synth/p3synth/models/transformer"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/practice"
)

// trainerFlags say what kind of model to train. The first of the kinds that they are registered with is the default.
type trainerFlags struct{ model, trainer, encoder, rules string }

func (f *trainerFlags) register(cmd *cobra.Command, kinds ...string) {
	addChoice(cmd, &f.model, "model", "the `KIND` of model: forest, bag or transformer", kinds...)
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
		return transformer.Trainer{Encoder: f.encoder, Progress: progressOf("Encoding", "rules and puzzles")}, nil
	case f.trainer == "golearn":
		settings["trainer"] = f.trainer
		return golearn.Trainer{}, nil
	}
	return models.ForestTrainer{Seed: seed}, nil
}

// trainFlags are those of the train command.
type trainFlags struct {
	kind                 trainerFlags
	out, rows, solutions string
	builtIn              bool
	practice             int
	seed                 uint64
}

func trainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train [RESULTS...] --out FILE",
		Short: "Train a model on solutions",
		Long: `Train a model that ranks the grammar's rules, for --model FILE.

RESULTS are result files of solve or synthesize, folders of them, or any JSON Lines of {sat, sol}.
Each solution is checked again. For each puzzle a program is kept, or else the cheapest answer.`,
		Example: `  p3synth train run.jsonl --built-in --out mine.model
  p3synth train --practice 5000 --rules mine.rules --out mine.model`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && !f.builtIn && f.practice == 0 {
				return usagef("train needs result files, --built-in or --practice")
			} else if f.out == "" {
				return usagef("--out needs a file")
			} else if f.builtIn && f.kind.model == "transformer" {
				return usagef("the built-in rows hold no puzzle text, which --model transformer reads")
			}
			if cmd.Flag("trainer").Changed && !cmd.Flag("model").Changed {
				f.kind.model = "forest"
			}
			return f.run(cmd, args)
		},
	}
	cmd.Flags().SortFlags = false
	f.kind.register(cmd, "bag", "forest", "transformer")
	cmd.Flags().BoolVar(&f.builtIn, "built-in", false, "also learn from the rows that the built-in models were trained on")
	addFlag(cmd, &f.practice, "practice", "", parseCount, "also learn from `N` tasks that p3synth makes up")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "seed the practice and the forest with `N`")
	cmd.Flags().StringVar(&f.out, "out", "", "write the model to `FILE`")
	cmd.Flags().StringVar(&f.solutions, "save-solutions", "", "also write the tasks and their programs to `FILE`, which train reads")
	cmd.Flags().StringVar(&f.rows, "save-rows", "", "also write the training rows to `FILE`, as gzipped JSON Lines")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

func (f *trainFlags) run(cmd *cobra.Command, args []string) error {
	settings := bench.Settings{}
	trainer, err := f.kind.choose(f.seed, settings)
	if err != nil {
		return err
	}
	var corpus synth.Corpus
	if corpus.Grammar, err = loadRules(f.kind.rules, settings); err != nil {
		return err
	}
	paths, err := bench.JSONFiles(args...)
	if err != nil {
		return err
	}
	outputs := []string{f.out, f.rows, f.solutions}
	paths = withoutOutputs(paths, args, append(outputs, output.Stdout)...)
	inputs := append([]string{f.kind.rules}, paths...)
	if err := cmp.Or(checkApart(outputs, inputs...), checkApart([]string{output.Stdout}, inputs...),
		checkTarget(f.out, output.Model), checkTarget(f.rows, output.Rows), checkTarget(f.solutions, output.Tasks)); err != nil {
		return err
	}
	if err := gather(cmd.Context(), cmd.ErrOrStderr(), &corpus, paths); err != nil {
		return err
	}
	examples, solutions, err := f.addBackground(cmd.Context(), &corpus)
	if err != nil {
		return err
	}
	model, err := models.Train(cmd.Context(), trainer, examples)
	if err != nil {
		return err
	}
	if err := f.save(model, examples, solutions); err != nil || indexOfSame(outputs, output.Stdout) >= 0 { // A summary would spoil that file.
		return err
	}
	held, err := models.HeldOut(cmd.Context(), trainer, examples)
	if err != nil {
		return err
	}
	return training{model.Name(), f.out, len(solutions), len(examples), held.Examples, held.Model, held.Uniform, held.Copying, held.BuiltIn}.print()
}

// addBackground returns what a corpus holds, with what --practice and --built-in add.
func (f *trainFlags) addBackground(ctx context.Context, corpus *synth.Corpus) (examples []models.Example, solutions []synth.Result, err error) {
	if f.builtIn {
		if examples, err = models.BuiltInExamples(); err != nil {
			return nil, nil, err
		}
	}
	solutions = corpus.Solutions()
	progress := progressOf("Practising on", "tasks")
	practised, err := practice.Run(ctx, practice.Plan{
		Tasks: f.practice, Seed: f.seed, Grammar: corpus.Grammar, Like: solutions, Family: bench.Family,
		Progress: func(done int) { progress(done, f.practice) },
	})
	for i := range practised.Examples {
		practised.Examples[i].Background = len(solutions) > 0
	}
	return slices.Concat(examples, practised.Examples, corpus.Examples()), append(solutions, practised.Solutions...), err
}

// A solvedTask is a line that --save-solutions writes. Its first field tells it from a result, which that flag must not replace.
type solvedTask struct {
	Format     int               `json:"solved_task"`
	Name       string            `json:"name"`
	Sat        string            `json:"sat"`
	Sol        string            `json:"sol"`
	Program    synth.ProgramKind `json:"program,omitempty"`
	MoreInputs []string          `json:"more_inputs,omitempty"`
}

func (f *trainFlags) save(model *models.Trained, examples []models.Example, solutions []synth.Result) error {
	if err := model.Save(f.out); err != nil {
		return err
	}
	if f.rows != "" {
		if err := output.Write(f.rows, output.Rows, func(w io.Writer) error { return models.WriteExamples(w, examples) }); err != nil {
			return err
		}
	}
	if f.solutions == "" {
		return nil
	}
	var lines []byte
	for _, r := range solutions {
		line, err := bench.MarshalLine(solvedTask{r.Format, r.Name, r.Sat, r.Sol, r.Program, r.MoreInputs})
		if err != nil {
			return err
		}
		lines = append(lines, line...)
	}
	return output.WriteBytes(f.solutions, output.Tasks, lines)
}

var errBadRecord = errors.New("the record cannot be read")

// gather adds the solutions in files to a corpus, and says what it skipped.
func gather(ctx context.Context, messages io.Writer, corpus *synth.Corpus, paths []string) error {
	reasons := []error{bench.ErrNoSolution, errBadRecord, synth.ErrBadPuzzle, synth.ErrNotCorrect, synth.ErrNotInRules, synth.ErrNotNew}
	counts, firsts := make([]int, len(reasons)), make([]string, len(reasons))
	for _, path := range paths {
		for c, err := range readAhead(ctx, bench.Solutions(path)) {
			if err != nil {
				return err
			} else if c.Err != nil {
				err = fmt.Errorf("%w: %w", errBadRecord, c.Err)
			} else {
				err = corpus.AddResult(ctx, bench.Family(c.Name), c.Result)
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
	Solutions         int     `json:"solutions"` // given or made up
	Examples          int     `json:"examples"`  // of those and their parts, and built in
	HeldOut           int     `json:"held_out"`  // examples
	Likelihood        float64 `json:"log2_likelihood,omitempty"`
	UniformLikelihood float64 `json:"uniform_log2_likelihood,omitempty"`
	CopyingLikelihood float64 `json:"copying_log2_likelihood,omitempty"`
	BuiltInLikelihood float64 `json:"built_in_log2_likelihood,omitempty"`
}

func (t training) print() error {
	if !isTerminal(os.Stdout) {
		return printJSON(t)
	}
	fmt.Printf("Trained a %s on %s, and wrote %s.\n", t.Model, plural(t.Examples, "example", "examples"), t.Out)
	if t.HeldOut == 0 {
		fmt.Println("There are too few families to hold some out.")
		return nil
	}
	fmt.Printf("On %s of unseen families, a rule choice costs it %.2f bits.\n", plural(t.HeldOut, "example", "examples"), -t.Likelihood)
	fmt.Printf("Its gain is %.2f bits over copying", t.Likelihood-t.CopyingLikelihood)
	if t.BuiltInLikelihood != 0 {
		fmt.Printf(", and %.2f over the built-in model", t.Likelihood-t.BuiltInLikelihood)
	}
	_, err := fmt.Println(".")
	return err
}

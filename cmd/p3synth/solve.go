package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

func solveCommand() *cobra.Command {
	var (
		f           searchFlags
		sampling    lmFlags
		answersOnly bool
	)
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Search for solutions to puzzles",
		Long: `Search for a solution to each puzzle, one puzzle a core.

FILE is JSON, JSON Lines or Python, gzipped or not; a folder of these; "-" for standard
input; or p3 or p3-138 after "p3synth fetch". With no FILE, the starter puzzles run.
Results are readable on a terminal, and otherwise JSON Lines.`,
		Example: `  p3synth solve --code 'def sat(s: str): return s + "world" == "Hello world"'
  p3synth solve puzzles.py --time 1m
  p3synth solve p3 --first --out run.jsonl                    # run it again to resume
  p3synth solve p3 --first --out run.jsonl --retry --time 1m
  p3synth solve p3-138 --solver enumerate --model uniform --tries 10000
  p3synth solve p3 --first --solver lm --url http://127.0.0.1:8080/v1 --lm-model NAME`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := sampling.checkUse(cmd, f.method.solver); err != nil {
				return err
			}
			if err := f.open(args, bench.PuzzleFiles); err != nil {
				return err
			}
			if f.method.solver == "lm" {
				return sampling.solve(cmd, &f.run, f.limits, f.method.solutions)
			}
			options, err := f.options(cmd)
			if err != nil {
				return err
			}
			f.run.settings[bench.AnswersOnlySetting] = answersOnly
			if answersOnly {
				options = append(options, synth.AnswersOnly())
			}
			return f.run.do(cmd, func(ctx context.Context, puzzles iter.Seq[synth.Puzzle], emit func(synth.Result) error) error {
				return synth.SolveAll(ctx, puzzles, emit, options...)
			})
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&answersOnly, "answers-only", false, "stop at an answer, and look for no program that uses the parameters")
	sampling.register(cmd)
	return cmd
}

// searchFlags are the flags that solve and synthesize share.
type searchFlags struct {
	selection selectionFlags
	limits    limitFlags
	method    methodFlags
	run       run
}

func (f *searchFlags) register(cmd *cobra.Command) {
	f.selection.register(cmd)
	f.limits.register(cmd)
	f.method.register(cmd)
	cmd.Flags().StringVar(&f.run.out, "out", "", "write JSON Lines to `FILE`; running again resumes")
	cmd.Flags().BoolVar(&f.run.retry, "retry", false, "give the unsolved puzzles of --out this run's budget")
}

// open gives the run its input.
func (f *searchFlags) open(args []string, find fileFinder) (err error) {
	if f.run.retry && f.run.out == "" {
		return usagef("--retry needs --out, the result file of the run to retry")
	}
	f.run.input, err = f.selection.openWith(find, args, f.run.outputs(), f.method.rules, f.method.modelFile())
	return err
}

// options returns the flags as the library takes them, and gives the run its settings.
func (f *searchFlags) options(cmd *cobra.Command) ([]synth.Option, error) {
	if f.method.model == "" && f.method.solver != "lm" && f.run.outputs() != nil {
		f.method.model = formerDefault(f.run.out)
	}
	options, settings := f.limits.options(cmd)
	more, err := f.method.options(cmd.Context(), settings)
	f.run.settings = settings
	return append(options, more...), err
}

// formerDefault returns "forest", which used to be the default model, if a result file was begun with it. Otherwise it returns "".
func formerDefault(results string) string {
	const model = "forest"
	if info, err := os.Stat(results); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	for line, err := range bench.Results(results) {
		if err == nil && line.Settings.Get("model") == model {
			return model
		}
		break
	}
	return ""
}

// methodFlags say how solutions are found and checked.
type methodFlags struct {
	solver, model, rules, verify string
	engine                       eval.Engine
	solutions                    int
}

func (f *methodFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	addChoice(cmd, &f.solver, "solver", "the solver's `NAME`: auto (every search strategy), enumerate (the grammar alone) or lm", "auto", "enumerate", "lm")
	flags.StringVar(&f.model, "model", "", "uniform, bag, forest, transformer or a trained file, as `NAME|FILE` (default: the best built in)")
	suggest(cmd, "model", cobra.ShellCompDirectiveDefault, "uniform", "bag", "forest", "transformer")
	addRules(cmd, &f.rules)
	addFlag(cmd, &f.solutions, "solutions", "1", parseCount, "search on for `N` different answers")
	addEngine(cmd, &f.engine, "the `ENGINE` that checks every candidate: screen or gpython")
	flags.StringVar(&f.verify, "verify", "", "also check each solution with the interpreter `PYTHON`, which runs the puzzle unsandboxed")
}

func addEngine(cmd *cobra.Command, engine *eval.Engine, usage string) {
	addFlag(cmd, engine, "engine", eval.Screen.String(), eval.ParseEngine, usage)
	suggest(cmd, "engine", cobra.ShellCompDirectiveNoFileComp, eval.Screen.String(), eval.GPython.String())
}

// modelFile returns the file that --model names, or "" for a built-in model.
func (f *methodFlags) modelFile() string {
	if slices.Contains(models.Names(), f.model) {
		return ""
	}
	return f.model
}

// options returns the flags as the library takes them, and adds them to settings.
func (f *methodFlags) options(ctx context.Context, settings bench.Settings) ([]synth.Option, error) {
	settings["solver"], settings["engine"], settings["solutions"] = f.solver, f.engine.String(), f.solutions
	options := []synth.Option{synth.WithEngine(f.engine), synth.WithSolutions(f.solutions)}
	if f.solver == "enumerate" {
		options = append(options, synth.EnumerateOnly())
	}
	if f.verify != "" {
		settings["verify"] = true
		options = append(options, synth.WithVerifier(f.verify))
	}
	if f.model != "" {
		model, err := loadModel(ctx, f.model)
		if err != nil {
			return nil, err
		}
		settings["model"] = f.model
		if content, err := os.ReadFile(f.modelFile()); err == nil {
			settings["model"] = fingerprint(content)
		}
		options = append(options, synth.WithModel(model))
	} else if f.solver != "lm" {
		settings["model"] = models.Default().Name()
	}
	rules, err := loadRules(f.rules, settings)
	return append(options, synth.WithGrammar(rules)), err
}

// fingerprint stands for a file in the settings, so that a run resumes if the file moves and not if it changes.
func fingerprint(content []byte) string { return fmt.Sprintf("sha256:%.6x", sha256.Sum256(content)) }

package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/lm"
)

// lmFlags say how --solver lm samples a language model.
type lmFlags struct {
	config              lm.Config
	api, prompt, keyEnv string
}

var lmFlagNames = []string{
	"url", "lm-model", "api", "key-env", "prompt", "samples", "temperature",
	"max-tokens", "context", "batch", "request-timeout", "reply-cache",
}

func (f *lmFlags) register(cmd *cobra.Command) {
	flags, c := cmd.Flags(), &f.config
	*c = lm.DefaultConfig()
	count := func(target *int, name, usage string) {
		addFlag(cmd, target, name, fmt.Sprint(*target), parseCount, usage)
	}
	flags.StringVar(&c.URL, "url", "", "lm: the base `URL` of an OpenAI-compatible server, mostly ending in /v1")
	flags.StringVar(&c.Model, "lm-model", "", "lm: the model's `NAME` on the server")
	addChoice(cmd, &f.api, "api", "lm: the `API` to call: completions or chat", "completions", "chat")
	flags.StringVar(&f.keyEnv, "key-env", "OPENAI_API_KEY", "lm: the environment `VARIABLE` that holds the key")
	addChoice(cmd, &f.prompt, "prompt", "lm: the `PROMPT`: short, medium, long or bootstrap",
		string(lm.Medium), string(lm.Short), string(lm.Long), string(lm.Bootstrap))
	count(&c.Samples, "samples", "lm: draw `N` samples for each puzzle")
	flags.Float64Var(&c.Temperature, "temperature", c.Temperature, "lm: sample at temperature `T`")
	count(&c.MaxTokens, "max-tokens", "lm: at most `N` tokens in a reply")
	count(&c.ContextTokens, "context", "lm: a bootstrap prompt and its reply fill at most `N` tokens")
	count(&c.Batch, "batch", "lm: ask for at most `N` samples in one request")
	addFlag(cmd, &c.Timeout, "request-timeout", c.Timeout.String(), parseDuration, "lm: time for one request, as a `DURATION`")
	flags.StringVar(&c.CacheDir, "reply-cache", "", "lm: keep replies in `DIR` (default: p3synth/replies in the user's cache folder)")
}

// checkUse refuses the flags that the chosen solver would ignore.
func (f *lmFlags) checkUse(cmd *cobra.Command, solverName string) error {
	changed := cmd.Flags().Changed
	if solverName != "lm" {
		for _, name := range lmFlagNames {
			if changed(name) {
				return usagef("--%s needs --solver lm", name)
			}
		}
		return nil
	}
	for _, unfit := range [][2]string{
		{"time", "its budget is --samples"},
		{"tries", "its budget is --samples"},
		{"model", "name the language model with --lm-model"},
		{"answers-only", "it keeps what the language model writes"},
		{"rules", "it uses no grammar"},
		{"engine", "both engines check every correct sample"},
		{"verify", "what a language model writes is never run unsandboxed"},
		{"retry", "more samples for unsolved puzzles alone would bias pass@k; choose another --out, and the samples so far come from the cache"},
	} {
		if changed(unfit[0]) {
			return usagef("--solver lm does not take --%s: %s", unfit[0], unfit[1])
		}
	}
	if !changed("url") || !changed("lm-model") {
		return usagef("--solver lm needs --url, the address of an OpenAI-compatible server, and --lm-model, a model on it")
	}
	// The variable is not named, in case it is the key itself.
	if changed("key-env") && f.keyEnv != "" && os.Getenv(f.keyEnv) == "" {
		return usagef("the variable that --key-env names is not set")
	}
	return nil
}

// solve carries out a run with the language model.
func (f *lmFlags) solve(cmd *cobra.Command, r *run, limits limitFlags, solutions int) error {
	c := f.config
	c.Chat, c.Prompt, c.Key = f.api == "chat", lm.Prompt(f.prompt), os.Getenv(f.keyEnv)
	c.Seed, c.Solutions = limits.seed, solutions
	c.OnRetry = func(err error, wait time.Duration) {
		r.screen.note(fmt.Sprintf("Trying again in %s: %v", formatSeconds(wait.Seconds()), err))
	}
	if err := c.Validate(); err != nil {
		return usageError{err}
	}
	model, err := lm.New(c)
	if err != nil {
		return err
	}
	r.settings = bench.Settings{
		"solver": "lm", "lm-model": c.Model, "api": f.api, "prompt": f.prompt, "samples": c.Samples,
		"temperature": c.Temperature, "max-tokens": c.MaxTokens, "solutions": c.Solutions, "seed": c.Seed,
	}
	if c.Prompt == lm.Bootstrap {
		// Each prompt is built from the results before it.
		r.settings["context"], limits.workers = c.ContextTokens, 1
	}
	return r.do(cmd, func(ctx context.Context, puzzles iter.Seq[synth.Puzzle], emit func(synth.Result) error) error {
		if info, err := os.Stat(r.out); c.Prompt == lm.Bootstrap && r.file != nil && err == nil && info.Mode().IsRegular() {
			for line, err := range bench.Results(r.out) {
				if err != nil {
					return err
				}
				model.Learn(line.Result)
			}
		}
		return synth.SolveAll(ctx, puzzles, emit, synth.WithSolver(model), synth.WithWorkers(limits.workers))
	})
}

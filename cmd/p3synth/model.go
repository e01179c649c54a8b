package main

import (
	"context"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/transformer"
)

func init() { transformer.Options.Progress = new(download).show }

// A download shows the progress of the encoder's files, one after another.
type download struct {
	file string
	bar  *progressbar.ProgressBar
}

func (d *download) show(file string, done, total int64) {
	if file != d.file {
		d.file = file
		if isTerminal(os.Stderr) {
			d.bar = progressbar.DefaultBytes(total, "Downloading "+file)
		} else {
			fmt.Fprintln(os.Stderr, "Downloading", file)
		}
	}
	if d.bar != nil {
		_ = d.bar.Set64(done)
	}
}

// progressOf returns a function that shows how far some work has got: as a bar on a terminal, and otherwise by tenths.
func progressOf(doing, things string) func(done, total int) {
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		switch {
		case isTerminal(os.Stderr):
			if done == 1 {
				bar = progressbar.Default(int64(total), doing)
			}
			_ = bar.Set(done)
		case done == 1:
			fmt.Fprintln(os.Stderr, doing, total, things)
		case 10*done/total > 10*(done-1)/total:
			fmt.Fprintln(os.Stderr, done, "of", total)
		}
	}
}

// loadModel is models.Load, which may download an encoder, until an interruption.
func loadModel(ctx context.Context, nameOrFile string) (models.Model, error) {
	load := func(yield func(models.Model, error) bool) { yield(models.Load(nameOrFile)) }
	for model, err := range readAhead(ctx, load) {
		return model, err
	}
	return nil, ctx.Err()
}

func addRules(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "rules", "", "a `FILE` of extra grammar rules, one a line")
}

// loadRules returns the grammar that --rules asks for, or nil for the default, and adds it to settings.
func loadRules(path string, settings bench.Settings) (*grammar.Grammar, error) {
	if path == "" {
		return nil, nil
	}
	text, err := bench.ReadFile(path)
	if err != nil {
		return nil, err
	}
	rules, err := grammar.Default().With(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	settings["rules"] = fingerprint(text)
	return rules, nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/bench/starter"
	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/synth"
)

// selectionFlags say which puzzles a command works on.
type selectionFlags struct {
	bench.Selection
	code     []string
	examples []string // of one task
	split    string
}

func (f *selectionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.code, "code", nil, "the `SOURCE` of a puzzle, given inline")
	flags.BoolVar(&f.First, "first", false, "only the first instance of each family (Name:0, Name_0)")
	addFlag(cmd, &f.Match, "match", "", regexp.Compile, "only puzzles with `REGEXP` in their name")
	flags.StringVar(&f.split, "split", "", "only the families in `FILE:PART`, such as p3-split:test")
	addFlag(cmd, &f.Shard, "shard", "", bench.ParseShard, "only part `I/N` of the puzzles; I counts from 0")
}

// An input is the puzzles or the tasks that a command was given.
type input struct {
	selection bench.Selection
	starters  bool // it was given nothing
	inline    []bench.Entry
	examples  []synth.Example // of one task
	paths     []string
	named     map[string]bool // the paths that were given as such, and not found in a folder
}

// open finds the files that args name. Without any, and with nothing inline, it gives the starters.
// It refuses to read what the command writes: standard output, and the files in outputs.
// otherInputs are the files that its other flags name.
func (f *selectionFlags) open(args, outputs []string, otherInputs ...string) (*input, error) {
	return f.openWith(bench.PuzzleFiles, args, outputs, otherInputs...)
}

// A fileFinder turns arguments into paths.
type fileFinder func(args ...string) ([]string, error)

func (f *selectionFlags) openWith(find fileFinder, args, outputs []string, otherInputs ...string) (_ *input, err error) {
	in := &input{selection: f.Selection, starters: len(args)+len(f.code)+len(f.examples) == 0, named: map[string]bool{}}
	if f.split != "" {
		colon := strings.LastIndexByte(f.split, ':')
		if colon < 0 {
			return nil, usagef("--split takes FILE:PART, such as %s:test", f.split)
		}
		otherInputs = append(otherInputs, f.split[:colon])
		if in.selection.Families, err = bench.ReadSplit(f.split[:colon], f.split[colon+1:]); err != nil {
			return nil, err
		}
	}
	for _, source := range f.code {
		in.inline = append(in.inline, bench.FromSource("code", source)...)
	}
	for _, text := range f.examples {
		example, err := bench.ParseExample(text)
		if err != nil {
			return nil, usagef("--example %s: %w", text, err)
		}
		in.examples = append(in.examples, example)
	}
	for _, arg := range args {
		in.named[arg] = true
	}
	if in.paths, err = find(args...); err != nil {
		return nil, err
	}
	in.paths = withoutOutputs(in.paths, args, append(outputs, output.Stdout)...)
	inputs := slices.Concat(in.paths, otherInputs)
	return in, cmp.Or(checkApart(outputs, inputs...), checkApart([]string{output.Stdout}, inputs...))
}

// all streams the selected puzzles, bad records included. A file that
// cannot be read gives an error, and the next file follows.
func (in *input) all(yield func(bench.Entry, error) bool) {
	inline := in.inline
	if in.starters {
		for _, p := range starter.Puzzles() {
			inline = append(inline, bench.Entry{Puzzle: p})
		}
	}
	for _, p := range inline {
		if in.selection.Has(p) && !yield(p, nil) {
			return
		}
	}
	for _, path := range in.paths {
		for p, err := range bench.Puzzles(path) {
			if (err != nil || in.selection.Has(p) && !in.isOtherCode(path, p.Err)) && !yield(p, err) {
				return
			}
		}
	}
}

// isOtherCode reports whether a record's error says only that a folder holds Python which is no puzzle.
func (in *input) isOtherCode(path string, err error) bool {
	return errors.Is(err, bench.ErrNoPuzzle) && strings.HasSuffix(path, ".py") && !in.named[path]
}

// tasks is as all, for tasks.
func (in *input) tasks() iter.Seq2[bench.Task, error] {
	var inline []bench.Task
	if in.starters {
		for _, t := range starter.Tasks() {
			inline = append(inline, bench.Task{Task: t})
		}
	}
	if in.examples != nil {
		inline = append(inline, bench.Task{Task: synth.Task{Name: "example", Examples: in.examples}})
	}
	for _, p := range in.inline {
		inline = append(inline, p.Task())
	}
	return in.selection.Tasks(func(yield func(bench.Task, error) bool) {
		for _, t := range inline {
			if !yield(t, nil) {
				return
			}
		}
		for _, path := range in.paths {
			for t, err := range bench.TaskRecords(path) {
				if !in.isOtherCode(path, t.Err) && !yield(t, err) {
					return
				}
			}
		}
	})
}

// count reads the input an extra time to count its items. It gives 0 if it can be read only once.
func count[T any](ctx context.Context, in *input, items iter.Seq2[T, error]) int {
	for _, path := range in.paths {
		if info, err := os.Stat(path); path == bench.Stdin || err != nil || !info.Mode().IsRegular() {
			return 0
		}
	}
	n := 0
	for _, err := range items {
		if ctx.Err() != nil {
			break
		} else if err == nil {
			n++
		}
	}
	return n
}

// readAhead runs items in a goroutine of its own, so that ctx can end the
// iteration even while a read from a pipe blocks.
func readAhead[T any](ctx context.Context, items iter.Seq2[T, error]) iter.Seq2[T, error] {
	type entry struct {
		item T
		err  error
	}
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		entries := make(chan entry, 16)
		go func() {
			defer close(entries)
			for item, err := range items {
				select {
				case entries <- entry{item, err}:
				case <-ctx.Done():
					return
				}
			}
		}()
		for {
			select {
			case e, open := <-entries:
				if !open || !yield(e.item, e.err) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}

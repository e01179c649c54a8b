package main

import (
	"errors"
	"slices"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/output"
)

// checkApart refuses an output that is also an input or another output, by any path or link.
// A path of "" is no file.
func checkApart(outputs []string, inputs ...string) error {
	for i, path := range outputs {
		if j := indexOfSame(inputs, path); j >= 0 {
			return usagef("%s is both input and output", inputs[j])
		}
		if j := indexOfSame(outputs[:i], path); j >= 0 {
			return usagef("%s and %s are one file, and each output needs its own", outputs[j], path)
		}
	}
	return nil
}

func indexOfSame(paths []string, path string) int {
	return slices.IndexFunc(paths, func(other string) bool {
		if other == bench.Stdin {
			other = output.Stdin
		}
		return output.Same(path, other)
	})
}

// withoutOutputs drops the outputs from the paths that were found in folders, so that a command
// does not read what it wrote. Those that args name stay, for checkApart to refuse.
func withoutOutputs(paths, args []string, outputs ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		return indexOfSame(outputs, path) >= 0 && !slices.Contains(args, path)
	})
}

// checkTarget is output.Check, to which a file of another kind is a wrong call. A path of "" is no file.
func checkTarget(path string, kind output.Kind) error {
	if path == "" {
		return nil
	}
	err := output.Check(path, kind)
	if errors.Is(err, output.ErrOtherKind) {
		return usageError{err}
	}
	return err
}

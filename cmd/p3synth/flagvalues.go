package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/synth"
)

// A parsedValue is a flag that is checked as it is read.
type parsedValue[T any] struct {
	target *T
	text   string
	parse  func(string) (T, error)
}

func (v *parsedValue[T]) String() string { return v.text }
func (v *parsedValue[T]) Type() string   { return "value" }

func (v *parsedValue[T]) Set(text string) (err error) {
	*v.target, err = v.parse(text)
	v.text = text
	return err
}

// addFlag defines a flag that parse reads into target. Its default is initial, if that is not "".
func addFlag[T any](cmd *cobra.Command, target *T, name, initial string, parse func(string) (T, error), usage string) {
	value := &parsedValue[T]{target: target, parse: parse}
	if initial != "" {
		if err := value.Set(initial); err != nil {
			panic(err)
		}
	}
	cmd.Flags().Var(value, name, usage)
}

// addChoice defines a flag that takes one of choices, the first by default.
func addChoice(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	addFlag(cmd, target, name, choices[0], func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", fmt.Errorf("expected one of %s", strings.Join(choices, ", "))
		}
		return text, nil
	}, usage)
	suggest(cmd, name, cobra.ShellCompDirectiveNoFileComp, choices...)
}

// suggest gives a flag its shell completions.
func suggest(cmd *cobra.Command, name string, directive cobra.ShellCompDirective, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, directive)))
}

// parseDuration takes a bare number as seconds.
func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if seconds, numberErr := strconv.ParseFloat(text, 64); numberErr == nil {
		d, err = time.ParseDuration(strconv.FormatFloat(seconds, 'f', -1, 64) + "s")
	}
	if err != nil || d < 0 {
		return 0, errors.New("expected a duration such as 500ms, 10s or 2m")
	}
	return d, nil
}

// parseCount takes 1000000, 1_000_000 and 1e6.
func parseCount[T int | int64](text string) (T, error) {
	n, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || n < 1 || n >= 1<<62 || n != math.Trunc(n) {
		return 0, errors.New("expected a whole number from 1 up, such as 4 or 1e6")
	}
	return T(n), nil
}

func parseSize(text string) (int64, error) {
	size, err := humanize.ParseBytes(text)
	if err != nil || size < synth.LeastMemory || size > humanize.PByte {
		return 0, fmt.Errorf("expected a size of %s or more, such as 512MiB or 2GiB", formatSize(synth.LeastMemory))
	}
	return int64(size), nil
}

// formatSize is exact, so that sizes which print alike are equal.
func formatSize(size int64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for ; size%1024 == 0 && len(units) > 1; size /= 1024 {
		units = units[1:]
	}
	return strconv.FormatInt(size, 10) + units[0]
}

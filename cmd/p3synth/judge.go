package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/output"
)

func judgeCommand() *cobra.Command {
	var (
		judge   eval.Judge
		workers int
	)
	cmd := &cobra.Command{
		Use:   "judge FILE...",
		Short: "Give verdicts on solutions, which need not be trusted",
		Long: `Read {name, sat, sol} a line, and write {name, verdict, reason} a line, in the same order.
With "-" for FILE, each line of standard input is answered as it arrives.

A verdict is correct, wrong, wrong_type, error, limit or unsupported. The code runs under
limits, and can reach no file, process, network, clock or environment variable.`,
		Example: `  p3synth judge samples.jsonl > verdicts.jsonl
  echo '{"sat": "def sat(x: int): return x > 3", "sol": "def sol(): return 4"}' | p3synth judge -`,
		Args: needs(`a file of {name, sat, sol} lines, or "-" for standard input`),
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := bench.JSONFiles(args...)
			if err != nil {
				return err
			}
			paths = withoutOutputs(paths, args, output.Stdout)
			if err := checkApart([]string{output.Stdout}, paths...); err != nil {
				return err
			}
			// Cases that need much memory take turns, so more workers add little.
			limitMemory(judge.Limits.Memory/2, min(2*workers, 3))
			if os.Getenv("GOGC") == "" {
				debug.SetGCPercent(400) // A case's values die with it, and the memory limit still holds.
			}
			var unread []error
			cases := func(yield func(eval.Case) bool) {
				for _, path := range paths {
					for c, err := range bench.Cases(path) {
						if err != nil {
							unread = append(unread, err)
						} else if !yield(c) {
							return
						}
					}
				}
			}
			start, readable, counts := time.Now(), isTerminal(os.Stdout), map[eval.Verdict]int{}
			for c, judgement := range judge.All(cmd.Context(), cases, workers) {
				counts[judgement.Verdict]++
				if err := printVerdict(c.Name, judgement, readable); err != nil {
					return err
				}
			}
			summarizeVerdicts(counts, time.Since(start))
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			return errors.Join(unread...)
		},
	}
	addEngine(cmd, &judge.Engine, "the one `ENGINE` that gives the verdict: screen or gpython")
	addFlag(cmd, &judge.Limits.Steps, "steps", fmt.Sprint(eval.DefaultLimits.Steps), parseCount, "at most `N` steps for each case")
	addFlag(cmd, &judge.Limits.Memory, "memory", formatSize(eval.DefaultLimits.Memory), parseSize, "memory for each case, as a `SIZE`")
	addWorkers(cmd, &workers)
	return cmd
}

func printVerdict(name string, j eval.Judgement, readable bool) error {
	if readable {
		_, err := fmt.Println(bench.Printable(strings.TrimSpace(fmt.Sprintf("%-11s  %s  %s", j.Verdict, name, j.Reason))))
		return err
	}
	return printJSON(struct {
		Name    string       `json:"name"`
		Verdict eval.Verdict `json:"verdict"`
		Reason  string       `json:"reason"`
	}{name, j.Verdict, j.Reason})
}

func summarizeVerdicts(counts map[eval.Verdict]int, elapsed time.Duration) {
	total, parts := counts[eval.Correct], []string{comma(counts[eval.Correct]) + " correct"}
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		if verdict != eval.Correct {
			total, parts = total+counts[verdict], append(parts, comma(counts[verdict])+" "+string(verdict))
		}
	}
	fmt.Fprintf(os.Stderr, "Judged %s in %s: %s.\n", plural(total, "case", "cases"), formatSeconds(elapsed.Seconds()), strings.Join(parts, ", "))
}

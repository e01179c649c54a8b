package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/bench/report"
	"github.com/p3synth/p3synth/internal/output"
)

func reportCommand() *cobra.Command {
	var (
		html, svg      string
		asJSON, asText bool
	)
	cmd := &cobra.Command{
		Use:   "report RESULTS...",
		Short: "Compare runs side by side",
		Long: `Compare runs: puzzles solved against tries and time, by answer type and by module,
pass@k where a run has samples, and how well the runs agree on which puzzles are hard.

RESULTS is a result file or a folder of them. The shards of a run count as one run.
LABEL=RESULTS names a run, and joins all that share the label.
The report is a table on a terminal, and otherwise one line of JSON.`,
		Example: `  p3synth report run.jsonl
  p3synth report search=auto.jsonl enumerator=enum.jsonl --html report.html
  p3synth report shards/ --json | jq '.runs[0].solved'`,
		Args: needs("at least one result file"),
		RunE: func(_ *cobra.Command, args []string) error {
			asText = asText || !asJSON && isTerminal(os.Stdout)
			asJSON = asJSON || !asText && html+svg == ""
			outputs := []string{html, svg}
			if asText || asJSON {
				outputs = append(outputs, output.Stdout)
			}
			if err := cmp.Or(checkTarget(html, output.Page), checkTarget(svg, output.Plot), checkApart(outputs, args...)); err != nil {
				return err
			}
			load := report.LoadFigures
			if asJSON || html != "" {
				load = report.Load
			}
			r, err := load(args...)
			if err != nil {
				return err
			}
			for _, run := range r.Runs { // Only now are the files behind labels and folders known.
				if err := checkApart(outputs, run.Files...); err != nil {
					return err
				}
			}
			for _, warning := range r.Warnings {
				fmt.Fprintf(os.Stderr, "Note: %s.\n", bench.Printable(warning))
			}
			if err := writePage(html, output.Page, r.WriteHTML); err != nil {
				return err
			}
			if err := writePage(svg, output.Plot, r.WriteSVG); err != nil {
				return err
			}
			switch {
			case asText:
				return r.WriteText(os.Stdout)
			case asJSON:
				return r.WriteJSON(os.Stdout)
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&html, "html", "", "write a self-contained web page to `FILE`")
	flags.StringVar(&svg, "svg", "", "write the plot of solved against time to `FILE`")
	flags.BoolVar(&asJSON, "json", false, "print JSON, even on a terminal")
	flags.BoolVar(&asText, "text", false, "print the table, even into a pipe or a file")
	cmd.MarkFlagsMutuallyExclusive("json", "text")
	return cmd
}

// writePage writes a rendering of the report to path, if that is not "".
func writePage(path string, kind output.Kind, render func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return output.Write(path, kind, render)
}

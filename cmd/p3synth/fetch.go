package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
)

func fetchCommand() *cobra.Command {
	var root string
	cmd := &cobra.Command{
		Use:   "fetch",
		Short: "Download P3",
		Long: `Download P3 (Microsoft, MIT licence) into your cache folder, and check its SHA-256.

These names then work wherever a file does:
  p3        all 1,715 instances of the 397 families
  p3-138    the older set on which the paper ran its enumerative solvers
  p3-split  the split into train and test, for --split`,
		Example: `  p3synth fetch
  p3synth solve p3 --first --split p3-split:test`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, dataset := range bench.Datasets {
				path, err := dataset.Fetch(cmd.Context(), root)
				if err != nil {
					return err
				}
				if isTerminal(os.Stdout) {
					fmt.Printf("%-9s %s\n", dataset.Name, path)
				} else if err := printJSON(map[string]string{"name": dataset.Name, "path": path}); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&root, "from", bench.P3URL, "the `URL` of P3's repository, or of a mirror")
	return cmd
}

// Command enumerate is the enumerator's benchmark. For each model it prints how many puzzles
// are solved within 10², 10³, … tries, and the median tries a second on the rest.
//
//	go run ./examples/enumerate
//	go run ./examples/enumerate -models copying,bag,transformer -first -split p3-split:test p3
//
// With no file it uses the starter puzzles, which the built-in models have trained on.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/bench/starter"
	"github.com/p3synth/p3synth/models"
	_ "github.com/p3synth/p3synth/models/transformer" // for -models transformer
	"github.com/p3synth/p3synth/synth"
)

func main() {
	names := flag.String("models", "uniform,copying,bag,forest", "the models to compare, as names or files")
	tries := flag.Int64("tries", 1_000_000, "the most tries for each puzzle")
	limit := flag.Duration("time", synth.DefaultTime, "the most time for each puzzle; 0 for no limit")
	workers := flag.Int("workers", 0, "the cores to use (default: all)")
	first := flag.Bool("first", false, "only the first instance of each family")
	split := flag.String("split", "", "only the families in `FILE:PART`")
	flag.Parse()
	log.SetFlags(0)

	puzzles, err := load(flag.Args(), *first, *split)
	if err != nil {
		log.Fatal(err)
	}
	var budgets []int64
	for budget := int64(100); budget < *tries; budget *= 10 {
		budgets = append(budgets, budget)
	}
	budgets = append(budgets, *tries)

	fmt.Printf("Puzzles solved, of %d, within so many tries:\n\n", len(puzzles))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "model\t")
	for _, budget := range budgets {
		fmt.Fprint(table, humanize.Comma(budget), "\t")
	}
	fmt.Fprintln(table, "tries a second\t")
	for name := range strings.SplitSeq(*names, ",") {
		results, err := solve(puzzles, name, synth.WithTries(*tries), synth.WithTime(*limit), synth.WithWorkers(*workers))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Fprint(table, name, "\t")
		for _, budget := range budgets {
			fmt.Fprint(table, solvedWithin(results, budget), "\t")
		}
		fmt.Fprint(table, medianSpeed(results), "\t\n")
	}
	table.Flush()
}

func load(paths []string, first bool, split string) (puzzles []synth.Puzzle, err error) {
	selection := bench.Selection{First: first}
	if colon := strings.LastIndexByte(split, ':'); colon >= 0 {
		selection.Families, err = bench.ReadSplit(split[:colon], split[colon+1:])
	} else if split != "" {
		return nil, fmt.Errorf("-split takes FILE:PART, such as %s:test", split)
	}
	puzzles = starter.Puzzles()
	if len(paths) > 0 && err == nil {
		puzzles, err = bench.Load(paths...)
	}
	return slices.DeleteFunc(puzzles, func(p synth.Puzzle) bool { return !selection.Has(bench.Entry{Puzzle: p}) }), err
}

func solve(puzzles []synth.Puzzle, modelName string, options ...synth.Option) (results []synth.Result, err error) {
	model, err := models.Load(modelName)
	if err != nil {
		return nil, err
	}
	log.Printf("searching with %s…", modelName)
	err = synth.SolveAll(context.Background(), slices.Values(puzzles), func(r synth.Result) error {
		results = append(results, r)
		return nil
	}, append(options, synth.EnumerateOnly(), synth.WithModel(model))...)
	return results, err
}

func solvedWithin(results []synth.Result, tries int64) (count int) {
	for _, r := range results {
		if r.Status == synth.Solved && r.Tries <= tries {
			count++
		}
	}
	return count
}

// medianSpeed looks at the puzzles that used their whole budget, since the others end too soon to time.
func medianSpeed(results []synth.Result) string {
	var speeds []float64
	for _, r := range results {
		if r.Status == synth.OutOfTries || r.Status == synth.OutOfTime {
			speeds = append(speeds, float64(r.Tries)/r.Seconds)
		}
	}
	if len(speeds) == 0 {
		return "-"
	}
	slices.Sort(speeds)
	return humanize.Comma(int64(speeds[len(speeds)/2]))
}

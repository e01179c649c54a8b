// Ablation counts the puzzles that are solved with every strategy, and then with each one left out.
//
//	go run ./tools/ablation [-first] [-without NAME] [-time 1s] [-workers N] FILE...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/search"
)

func main() {
	limit := flag.Duration("time", time.Second, "the most time for each puzzle")
	workers := flag.Int("workers", 0, "the cores to use (default: all)")
	first := flag.Bool("first", false, "only the first instance of each family")
	without := flag.String("without", "", "leave out only this strategy")
	flag.Parse()
	log.SetFlags(0)
	puzzles, err := bench.Load(flag.Args()...)
	if err != nil {
		log.Fatal(err)
	} else if len(puzzles) < 2 {
		log.Fatal("name files with several puzzles")
	}
	selection := bench.Selection{First: *first}
	puzzles = slices.DeleteFunc(puzzles, func(p synth.Puzzle) bool { return !selection.Has(bench.Puzzle{Puzzle: p}) })

	fmt.Printf("%-10s solved, of %d\n", "without", len(puzzles))
	names := []string{"nothing"}
	for _, strategy := range synth.Guided() {
		names = append(names, strategy.Name())
	}
	if slices.Contains(names, *without) {
		names = []string{*without}
	} else if *without != "" {
		log.Fatalf("-without takes one of %v", names)
	}
	for _, name := range names {
		kept, solved := slices.DeleteFunc(synth.Guided(), func(s search.Strategy) bool { return s.Name() == name }), 0
		err := synth.SolveAll(context.Background(), slices.Values(puzzles), func(r synth.Result) error {
			if r.Status == synth.Solved {
				solved++
			}
			return nil
		}, synth.WithStrategies(kept...), synth.WithTime(*limit), synth.WithWorkers(*workers))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%-10s %d\n", name, solved)
	}
}

// Ablation counts the first instances that are solved with every strategy, and then with each one left out.
//
//	go run ./bench/ablation [-time 1s] [-workers N] FILE...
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
	flag.Parse()
	log.SetFlags(0)
	puzzles, err := bench.Load(flag.Args()...)
	if err != nil {
		log.Fatal(err)
	} else if len(puzzles) < 2 {
		log.Fatal("name files with several puzzles")
	}
	first := bench.Selection{First: true}
	puzzles = slices.DeleteFunc(puzzles, func(p synth.Puzzle) bool { return !first.Has(bench.Puzzle{Puzzle: p}) })

	fmt.Printf("%-10s solved, of %d\n", "without", len(puzzles))
	names := []string{"nothing"}
	for _, strategy := range synth.Guided() {
		names = append(names, strategy.Name())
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

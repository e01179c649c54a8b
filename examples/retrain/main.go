// Command retrain shows a model learning from solutions of its own. It makes two batches of
// puzzles that the built-in model has not met, solves the first with a large budget, adds
// those solutions to the built-in training rows, and compares the two models on the second.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

// shapes are the kinds of puzzle. Each takes three numbers.
var shapes = []string{
	"def sat(x: int, a=%d, b=%d, key=%d):\n    return (x ^ key) - a == b",
	"def sat(x: int, low=%d, high=%d, key=%d):\n    return x ^ key == low * high",
	"def sat(x: int, a=%d, b=%d, key=%d):\n    return (x + a) ^ key == b",
	"def sat(s: str, a=%d, b=%d, key=%d):\n    return int(s, 2) ^ key == a and s[0] == '1' and b > 0",
	"def sat(pair: List[int], a=%d, b=%d, key=%d):\n    x, y = pair\n    return x ^ key == a and y ^ key == b",
	"def sat(xs: List[int], data=[%d, %d, 5, 81], key=%d):\n    return [x ^ key for x in xs] == data",
}

func batch(seed uint64, size int) (puzzles []synth.Puzzle) {
	random := rand.New(rand.NewPCG(seed, 0))
	number := func() int { return 100_000 + random.IntN(900_000) }
	for i := range size {
		source := fmt.Sprintf(shapes[i%len(shapes)], number(), number(), number())
		puzzles = append(puzzles, synth.Puzzle{Name: fmt.Sprintf("Masked%d-%d", seed, i), Source: source})
	}
	return puzzles
}

// solve returns the results of the puzzles that a model solves.
func solve(ctx context.Context, puzzles []synth.Puzzle, model models.Model, tries int64) (solved []synth.Result) {
	for _, p := range puzzles {
		result, err := synth.Solve(ctx, p, synth.EnumerateOnly(), synth.WithModel(model), synth.WithTries(tries))
		check(err)
		if result.Status == synth.Solved {
			solved = append(solved, result)
		}
	}
	return solved
}

func main() {
	const size, longSearch = 24, 2_000_000
	ctx, before := context.Background(), models.Default()

	var corpus synth.Corpus
	for _, r := range solve(ctx, batch(1, size), before, longSearch) {
		if err := corpus.AddResult(ctx, r.Name, r); err != nil {
			fmt.Println("skipped", r.Name+":", err)
		}
	}
	builtIn, err := models.BuiltInExamples()
	check(err)
	fmt.Printf("Solved %d of %d puzzles, and added them to %d built-in examples.\n", len(corpus.Solutions()), size, len(builtIn))
	after, err := models.Train(ctx, models.BagTrainer{}, slices.Concat(builtIn, corpus.Examples()))
	check(err)

	fmt.Printf("\nOf %d new puzzles of the same kinds:\n%8s %8s %8s\n", size, "tries", "before", "after")
	unseen := batch(2, size)
	for _, tries := range []int64{100, 1000, 10_000, 100_000} {
		fmt.Printf("%8d %8d %8d\n", tries, len(solve(ctx, unseen, before, tries)), len(solve(ctx, unseen, after, tries)))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

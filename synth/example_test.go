package synth_test

import (
	"context"
	"fmt"
	"log"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/search"
)

func ExampleSolve() {
	puzzle := synth.Puzzle{Source: `
def sat(s: str, n=1000):
    return s.count('ab') == n and len(s) == 2 * n`}
	result, err := synth.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, len(result.Value.(string)))
	fmt.Println(result.Sol)
	// Output:
	// solved 2000
	// def sol(n=1000):
	//     return 'ab' * n
}

// fibonacci is a strategy that tries the Fibonacci numbers.
type fibonacci struct{}

func (fibonacci) Name() string { return "fibonacci" }

func (fibonacci) Search(task *search.Task) {
	for a, b := 1, 2; b > a; a, b = b, a+b {
		task.Try(eval.IntValue(b))
	}
}

func ExampleWithStrategies() {
	puzzle := synth.Puzzle{Source: "def sat(n: int):\n    return n % 1000003 == 231267 and n % 999983 == 482987"}
	result, err := synth.Solve(context.Background(), puzzle, synth.WithStrategies(fibonacci{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Strategy, result.Answer)
	// Output: fibonacci 12586269025
}

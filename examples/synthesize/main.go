// Command synthesize writes one program for some examples, and one for a family of puzzles.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/p3synth/p3synth/synth"
)

var tasks = []synth.Task{
	{
		Name:       "shout",
		InputNames: []string{"text", "letters"},
		Examples: []synth.Example{
			{Inputs: []any{"ann lee", 3}, Output: "ANN"},
			{Inputs: []any{"bo diddley", 5}, Output: "BO DI"},
			{Inputs: []any{"cyrus", 1}, Output: "C"},
		},
	},
	{
		Name: "change",
		Instances: []string{
			"def sat(change: int, price=1275, paid=2000): return price + change == paid",
			"def sat(change: int, price=38, paid=500): return price + change == paid",
		},
	},
}

func main() {
	for _, task := range tasks {
		result, err := synth.Synthesize(context.Background(), task, synth.WithTries(1_000_000))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n", result.Name, result.Status)
		if result.Status == synth.Solved {
			fmt.Printf("%s\n# %s\n\n", result.Sol, result.Program)
		}
	}
}

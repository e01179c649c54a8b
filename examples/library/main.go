// Command library adds a rule to the grammar, plugs in a model of its own, and solves a puzzle with them.
package main

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
)

const puzzle = `
def sat(x: int, a=31415926535, b=2718281828, modulus=1000000000039):
    return 0 < x < modulus and pow(x * a, 1, modulus) == 1`

// echo is a model that favours the rules whose function or method the puzzle calls too.
type echo struct{}

var call = regexp.MustCompile(`\w+\(`)

func (echo) Name() string { return "echo" }

func (echo) For(language *grammar.Language) models.Ranker {
	uniform := models.Uniform{}.For(language)
	return func(slot grammar.Slot, choices []*grammar.Production, weights []float64) {
		uniform(slot, choices, weights)
		for i, choice := range choices {
			if name := call.FindString(choice.Rule.Template()); name != "" && strings.Contains(language.Puzzle.Source, name) {
				weights[i] *= 30
			}
		}
	}
}

func main() {
	rules, err := grammar.Default().With("pow({0}, -1, {1}) : (int, int) -> int if 2 <= {1}")
	if err != nil {
		log.Fatal(err)
	}
	solve("built-in rules, uniform", synth.WithModel(models.Uniform{}))
	solve("new rule, uniform", synth.WithModel(models.Uniform{}), synth.WithGrammar(rules))
	solve("new rule, own model", synth.WithModel(echo{}), synth.WithGrammar(rules))
}

func solve(title string, options ...synth.Option) {
	options = append(options, synth.EnumerateOnly(), synth.WithTries(100_000))
	result, err := synth.Solve(context.Background(), synth.Puzzle{Source: puzzle}, options...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s after %d tries\n", title, result.Status, result.Tries)
	if result.Status == synth.Solved {
		fmt.Println(result.Sol)
	}
}

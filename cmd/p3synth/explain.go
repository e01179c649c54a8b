package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/enumerate"
)

// How much explain shows.
const rulesOfClass, rulesOfTask, firstCandidates = 3, 8, 12

func explainCommand() *cobra.Command {
	var (
		selection selectionFlags
		rules     string
	)
	cmd := &cobra.Command{
		Use:   "explain MODEL [FILE...]",
		Short: "Show what a model has learned, and what it would try first",
		Long: `For each task, print the likeliest rules at the top of a program, the features that moved
them, and the first candidates. With no task, print the commonest rules that the model has seen.

MODEL is a name or a file, as for --model. Tasks are given as for synthesize.`,
		Example: `  p3synth explain bag --example '"ann lee" -> "lee"' --example '"bo diddley" -> "diddley"'
  p3synth explain mine.model --code 'def sat(x: int, a=12, b=30): return x - a == b'
  p3synth explain mine.model`,
		Args: needs("a model, such as bag or a file that train wrote"),
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := selection.openWith(bench.TaskFiles, args[1:], nil, rules)
			if err != nil {
				return err
			}
			model, err := loadModel(cmd.Context(), args[0])
			if err != nil {
				return err
			} else if in.starters {
				return printLessons(model)
			}
			g, err := loadRules(rules, bench.Settings{})
			if err != nil {
				return err
			} else if g == nil {
				g = grammar.Default()
			}
			for task, err := range readAhead(cmd.Context(), in.tasks()) {
				if err != nil {
					return err
				} else if task.Err != nil {
					return fmt.Errorf("%s: %w", task.Name, task.Err)
				}
				if err := explain(cmd.Context(), enumerate.Enumerator{Grammar: g, Model: model}, task.Task); err != nil {
					return fmt.Errorf("%s: %w", task.Name, err)
				}
			}
			return cmd.Context().Err()
		},
	}
	cmd.Flags().StringArrayVar(&selection.examples, "example", nil, "an example in Python literals, as `INPUTS->OUTPUT`; repeat it to give one task")
	selection.register(cmd)
	addRules(cmd, &rules)
	return cmd
}

func printLessons(model models.Model) error {
	trained, ok := model.(*models.Trained)
	if !ok {
		return usagef("%s is not trained, so it has learned nothing: give it a task, with --code, --example or a file", model.Name())
	}
	for _, lesson := range trained.Lessons(rulesOfClass) {
		if !isTerminal(os.Stdout) {
			if err := printJSON(lesson); err != nil {
				return err
			}
			continue
		}
		fmt.Printf("%s: %s, in rows of weight %.0f\n", bench.Printable(lesson.Class), plural(lesson.Rules, "rule", "rules"), lesson.Weight)
		for _, choice := range lesson.Commonest {
			printChoice(choice)
		}
	}
	return nil
}

// An explanation is what explain prints for a task.
type explanation struct {
	Name       string          `json:"name"`
	Rules      []models.Choice `json:"rules"`
	Candidates []candidate     `json:"candidates"`
}

type candidate struct {
	Source string  `json:"source"`
	Value  string  `json:"value"` // on the first case, or empty if it has none there
	Bits   float64 `json:"bits"`
}

func explain(ctx context.Context, enumerator enumerate.Enumerator, task synth.Task) error {
	const patience, longestValue = 2 * time.Second, 50
	puzzle, err := task.Parse(ctx, eval.DefaultLimits)
	if err != nil {
		return err
	}
	e := explanation{Name: task.Name, Rules: models.Explain(enumerator.Model, enumerator.Grammar.For(puzzle), rulesOfTask)}
	ctx, stop := context.WithTimeout(ctx, patience) // a type may have fewer values than that
	defer stop()
	for c := range enumerator.Candidates(ctx, puzzle, puzzle.Type) {
		e.Candidates = append(e.Candidates, candidate{c.Source(), eval.Shorten(eval.Literal(c.Value), longestValue), c.Bits()})
		if len(e.Candidates) == firstCandidates {
			break
		}
	}
	if !isTerminal(os.Stdout) {
		return printJSON(e)
	}
	fmt.Printf("%s: the likeliest rules, with the bits that each feature adds\n", bench.Printable(e.Name))
	for _, choice := range e.Rules {
		printChoice(choice)
	}
	fmt.Println("The first candidates, with their values on the first case")
	for _, c := range e.Candidates {
		fmt.Printf("  %4.1f bits  %s  # %s\n", c.Bits, bench.Printable(c.Source), bench.Printable(c.Value))
	}
	return nil
}

func printChoice(choice models.Choice) {
	fmt.Printf("  %5.1f%%  %s\n", 100*choice.Probability, bench.Printable(choice.Rule))
	var reasons []string
	for _, reason := range choice.Reasons {
		reasons = append(reasons, fmt.Sprintf("%+.1f %s", reason.Bits, reason.Feature))
	}
	if reasons != nil {
		fmt.Println("           ", bench.Printable(strings.Join(reasons, "; ")))
	}
}

package synth

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/infer"
	"github.com/p3synth/p3synth/synth/internal/rows"
)

// The reasons why a Corpus skips a solution.
var (
	ErrBadPuzzle  = errors.New("the puzzle does not load")
	ErrNotCorrect = errors.New("the solution is not correct")
	ErrNotInRules = errors.New("the grammar has no short expression for the solution")
	ErrNotNew     = errors.New("the puzzle has another solution, and only the cheapest is kept")
)

// A Corpus turns solutions into the examples that models.Train takes. The zero Corpus is ready to use.
type Corpus struct {
	Grammar *grammar.Grammar // default: grammar.Default()

	labels []label
	byTask map[string]int
}

// A label is the solution that a Corpus keeps for a task.
type label struct {
	Result
	examples []models.Example
	bits     float64 // under the Copying model
}

// Add checks a solution, and keeps it if it is the puzzle's cheapest so far. Puzzles of one family
// are held out together. If the grammar cannot write sol as it is, Add looks for an expression
// with the same value. The error wraps one of the reasons above, or is the context's.
func (c *Corpus) Add(ctx context.Context, family, sat, sol string) error {
	return c.AddResult(ctx, family, Result{Name: family, Sat: sat, Solution: Solution{Sol: sol}})
}

// AddResult is Add for a result of Solve or Synthesize. A Program is learned as it is
// written, and is kept before any solution that is only an answer.
func (c *Corpus) AddResult(ctx context.Context, family string, r Result) error {
	l, err := c.label(ctx, family, r)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	key := fmt.Sprintf("%s%q", r.Sat, r.MoreInputs)
	at, seen := c.byTask[key]
	if !seen {
		if c.byTask == nil {
			c.byTask = map[string]int{}
		}
		c.byTask[key], c.labels = len(c.labels), append(c.labels, l)
		return nil
	}
	old := c.labels[at]
	if isProgram, wasProgram := l.Program != "", old.Program != ""; isProgram && !wasProgram || isProgram == wasProgram && l.bits < old.bits {
		c.labels[at] = l
	}
	return ErrNotNew
}

// AddTask is Add for a program that passes the cases of a task.
func (c *Corpus) AddTask(ctx context.Context, family string, task Task, sol string) error {
	puzzle, err := task.Parse(ctx, eval.DefaultLimits)
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrBadPuzzle, err))
	}
	if tree, err := rows.Returned(sol); err == nil {
		if _, failed := rows.Run(ctx, puzzle, tree); failed > 0 {
			return cmp.Or(ctx.Err(), fmt.Errorf("%w: it fails case %d", ErrNotCorrect, failed))
		}
	}
	return c.AddResult(ctx, family, Result{
		Name: task.Name, Sat: puzzle.Source, MoreInputs: rows.MoreInputs(puzzle), Solution: Solution{Sol: sol, Program: Direct},
	})
}

// Examples returns those of each solution, in the order in which the tasks were added. A puzzle
// has one. A task of several cases also has one for each smaller task that a search splits it into.
func (c *Corpus) Examples() (examples []models.Example) {
	for _, l := range c.labels {
		examples = append(examples, l.examples...)
	}
	return examples
}

// Solutions returns the solution that is kept for each task, with all that AddResult
// needs to make its examples again, as it must once the grammar has changed.
func (c *Corpus) Solutions() (solutions []Result) {
	for _, l := range c.labels {
		solutions = append(solutions, l.Result)
	}
	return solutions
}

func (c *Corpus) label(ctx context.Context, family string, r Result) (l label, err error) {
	puzzle, err := eval.ParseContext(ctx, r.Sat, eval.DefaultLimits)
	if err != nil {
		return l, fmt.Errorf("%w: %w", ErrBadPuzzle, err)
	}
	judged := eval.Judge{}.CheckPuzzle(ctx, puzzle, r.Sol)
	if judged.Verdict != eval.Correct {
		return l, fmt.Errorf("%w: %s: %s", ErrNotCorrect, judged.Verdict, judged.Reason)
	}
	c.Grammar = cmp.Or(c.Grammar, grammar.Default())
	l.Result = Result{
		Format: ResultFormat, Name: r.Name, Sat: r.Sat, MoreInputs: r.MoreInputs, Status: Solved, Solution: Solution{Sol: r.Sol, Program: r.Program},
	}
	if len(r.MoreInputs) > 0 {
		err = c.labelTask(ctx, &l, family, puzzle)
	} else {
		err = c.labelPuzzle(ctx, &l, family, puzzle, judged.Answer)
	}
	return l, err
}

func (c *Corpus) labelTask(ctx context.Context, l *label, family string, first *eval.Puzzle) error {
	puzzle, err := rows.WithMoreInputs(ctx, first, l.MoreInputs)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBadPuzzle, err)
	}
	tree, err := rows.Returned(l.Sol)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotInRules, err)
	}
	if l.examples, l.bits, err = rows.Of(ctx, c.Grammar, family, puzzle, tree); err != nil {
		return fmt.Errorf("%w: %w", ErrNotInRules, err)
	}
	// The first instance has been judged, and the outputs of further examples are not kept.
	for i := 1; i < len(puzzle.Instances()) && !puzzle.OfExamples(); i++ {
		instance, err := puzzle.PuzzleOf(ctx, puzzle.Instances()[i], eval.DefaultLimits)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrBadPuzzle, err)
		} else if (eval.Judge{}).CheckPuzzle(ctx, instance, instance.Solution(tree)).Verdict != eval.Correct {
			return fmt.Errorf("%w: it fails case %d", ErrNotCorrect, i+1)
		}
	}
	return nil
}

// A model would gain nothing from an answer far beyond any search. One that is not cheap may be written better.
const cheapBits, mostBits = 16, 44

func (c *Corpus) labelPuzzle(ctx context.Context, l *label, family string, puzzle *eval.Puzzle, answer eval.Value) error {
	if puzzle = narrowToAnswer(puzzle, answer); puzzle == nil {
		return fmt.Errorf("%w: the answer has mixed types", ErrNotInRules)
	}
	language := c.Grammar.For(puzzle)
	var expr *grammar.Derivation
	tree, err := rows.Returned(l.Sol)
	if err == nil {
		expr, l.bits, err = derivation(ctx, language, tree, l.Sol)
	}
	if l.Program == "" && (err != nil || l.bits > cheapBits) {
		const searchSteps = 2_000_000
		tree = enumerate.Enumerator{Grammar: c.Grammar, Model: models.Copying{}}.Express(puzzle, answer, searchSteps)
		if other, bits, _ := derivation(ctx, language, tree, ""); other != nil && (expr == nil || bits < l.bits) {
			expr, l.bits, err = other, bits, nil
		}
		if err == nil && l.bits > mostBits {
			err = errors.New("it is far beyond any search")
		}
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotInRules, err)
	}
	l.examples = []models.Example{models.NewExample(family, language, expr)}
	return nil
}

// narrowToAnswer gives a puzzle the type under which a search would find the answer. It returns nil if there is none.
func narrowToAnswer(puzzle *eval.Puzzle, answer eval.Value) *eval.Puzzle {
	for _, form := range infer.Forms(puzzle) {
		if form.Direct() && form.Type.Holds(answer) {
			return form.Narrow(puzzle)
		}
	}
	if own := eval.TypeOf(answer); own != nil {
		return puzzle.Narrow(own, nil)
	}
	return nil
}

// derivation returns tree in the language if it solves the puzzle, as checked is known to, and its bits under the Copying model.
func derivation(ctx context.Context, l *grammar.Language, tree *eval.Expr, checked string) (*grammar.Derivation, float64, error) {
	expr, err := rows.Derive(l, tree)
	if err != nil {
		return nil, 0, err
	}
	if sol := l.Puzzle.Solution(l.Syntax(expr)); sol != checked && (eval.Judge{}).CheckPuzzle(ctx, l.Puzzle, sol).Verdict != eval.Correct {
		return nil, 0, errors.New("its variables are not the puzzle's parameters of the same names")
	}
	return expr, models.Bits(models.Copying{}, l, expr), nil
}

// Package play lets a person solve puzzles, as in the P3 paper's user study.
package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/scan"
	"github.com/p3synth/p3synth/synth"
)

// Solver is the strategy that a person's solutions are recorded under.
const Solver = "human"

const help = `Type a Python expression that makes sat return True. It may use the parameters
that have defaults. For more room, type "def sol():" and end with an empty line.
"skip" gives up on a puzzle, "quit" stops, and "help" shows this again.`

// A Game is one person's sitting.
type Game struct {
	Console  *Console
	Time     time.Duration // for each puzzle; 0 means no limit
	Describe bool          // show each puzzle's English description
}

// Run shows the puzzles in turn, and emits a result for each that is solved,
// skipped or out of time. Quitting is no error, and leaves the open puzzle without a result.
func (g Game) Run(ctx context.Context, puzzles iter.Seq[synth.Puzzle], emit func(synth.Result) error) error {
	g.Console.say(help)
	for p := range puzzles {
		var result synth.Result
		err := g.waitUntilReady(ctx)
		if err == nil {
			result, err = synth.Solve(ctx, p, synth.WithSolver(g))
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		g.Console.say(outcome(result))
		if err := emit(result); err != nil {
			return err
		}
	}
	return nil
}

// waitUntilReady gives a person a rest off the clock, and absorbs an answer
// that was half typed when time ran out.
func (g Game) waitUntilReady(ctx context.Context) error {
	if !g.Console.interactive() {
		return nil
	}
	g.Console.say("")
	line, err := g.Console.readLine(ctx, "Press Enter for the next puzzle. ")
	if strings.TrimSpace(line) == "quit" {
		return io.EOF
	}
	return err
}

func outcome(r synth.Result) string {
	switch r.Status {
	case synth.Solved:
		return fmt.Sprintf("✓ Correct, in %s.", clock(time.Duration(r.Seconds*float64(time.Second))))
	case synth.OutOfTime:
		return "✗ Time is up."
	case synth.Exhausted:
		return "✗ Skipped."
	}
	return fmt.Sprintf("✗ %s cannot be played: %s", r.Name, r.Reason)
}

// Solve implements synth.Solver. It returns io.EOF when the person quits.
func (g Game) Solve(ctx context.Context, p synth.Puzzle, parsed *eval.Puzzle) (synth.Result, error) {
	g.Console.say("\n" + p.Name + "\n\n" + strings.TrimSpace(p.Source) + "\n")
	if g.Describe && p.Description != "" {
		g.Console.say(p.Description + "\n")
	}
	// The limit is on typing: an answer given in time is judged in full.
	typing := ctx
	if g.Time > 0 {
		var cancel context.CancelFunc
		typing, cancel = context.WithTimeout(ctx, g.Time)
		defer cancel()
	}
	var result synth.Result
	tried := map[string]bool{}
	for result.Status == "" {
		entry, err := g.readEntry(typing)
		switch {
		case err != nil && ctx.Err() == nil && typing.Err() != nil:
			result.Status = synth.OutOfTime
		case err != nil:
			return result, err
		case entry == "quit":
			return result, io.EOF
		case entry == "skip":
			result.Status, result.Reason = synth.Exhausted, "skipped"
		case entry == "help":
			g.Console.say(help)
		case entry != "":
			sol := entry
			if !isFunction(entry) {
				sol = parsed.Header() + "\n    return " + entry
			}
			if !tried[sol] {
				tried[sol] = true
				result.Tries++
			}
			if verdict := parsed.Confirm(ctx, sol); verdict.Verdict == eval.Correct {
				result.Status, result.Solution = synth.Solved, synth.NewSolution(sol, Solver, verdict)
			} else {
				g.Console.say(valueLine(ctx, parsed, sol) + "✗ " + verdict.Reason)
			}
		}
	}
	return result, nil
}

func isFunction(entry string) bool { return strings.HasPrefix(entry, "def ") }

// readEntry reads a command, an expression up to its closing bracket, or a function up to an empty line.
func (g Game) readEntry(ctx context.Context) (string, error) {
	entry, err := g.Console.readLine(ctx, ">>> ")
	entry = strings.TrimSpace(entry)
	for err == nil && (isFunction(entry) || scan.Continues(entry)) {
		var line string
		line, err = g.Console.readLine(ctx, "... ")
		if (err == nil || errors.Is(err, io.EOF)) && strings.TrimSpace(line) == "" {
			return entry, nil
		}
		entry += "\n" + line
	}
	return entry, err
}

// valueLine shows what a wrong answer came to, by putting it to a puzzle that
// takes anything of its type. It is empty if there is nothing to show.
func valueLine(ctx context.Context, p *eval.Puzzle, sol string) string {
	if scan.Mentions(sol, "sat") {
		return ""
	}
	judgement := eval.Judge{}.Check(ctx, fmt.Sprintf("def sat(x: %s): return True", p.Annotation), sol)
	if judgement.Verdict != eval.Correct {
		return ""
	}
	return "= " + eval.Shorten(eval.Literal(judgement.Answer), 400) + "\n"
}

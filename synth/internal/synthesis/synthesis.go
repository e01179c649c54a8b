// Package synthesis looks for one program that passes all the cases of a task.
//
// It works in rounds, each with more steps than the last. Programs come from the source of sat, from the
// enumerator, and from splitting the wanted outputs. Those that fit are ranked on made-up instances.
package synthesis

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/derive"
	"github.com/p3synth/p3synth/synth/internal/madeup"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/split"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/search"
)

// A Task is a puzzle with its cases, and the means and limits of the search for a program.
type Task struct {
	Puzzle     *eval.Puzzle
	Enumerator enumerate.Enumerator
	// Solvers find answers to single instances.
	Solvers []search.Strategy
	// EnumerateOnly leaves out the other sources of programs.
	EnumerateOnly bool
	Engine        eval.Engine
	Seed          uint64
	Memory        int64
	// MostTries bounds the programs that are tried, and MostSteps the work. 0 is no bound.
	MostTries, MostSteps int64
	// Solutions is how many different programs are wanted.
	Solutions int
	// Answer, if it is set, is known to pass the first case.
	Answer eval.Value
	// First, if it is set, is tried before any other.
	First *program.Program
	// GeneralOnly leaves out the programs that made-up instances do not speak for.
	GeneralOnly bool
	// Confirm is the last word on a program that fits.
	Confirm func(program.Program) bool
}

// A Fit is a program that passes every given case.
type Fit struct {
	program.Program
	// MadeUpPassed and MadeUpFailed count the made-up instances that are known to have an answer.
	MadeUpPassed, MadeUpFailed int
}

// An Outcome says how a Task went.
type Outcome struct {
	// Fits are confirmed, and the best is first.
	Fits []Fit
	// Nearest is the program that passed the most cases, if none fits and any was tried.
	Nearest *program.Program
	// Tries counts the programs up to the best one, or all of them.
	Tries int64
	// Exhausted says that there was nothing left to try.
	Exhausted bool
}

type synthesizer struct {
	Task
	ctx      context.Context
	rand     random.Source
	runner   *program.Runner
	checkers []*eval.Checker

	given     []*trial // the smallest first
	madeUp    []*trial
	generator *madeup.Generator
	attempts  int    // to make up an instance
	solvable  uint64 // a bit for each made-up trial that has an answer

	tried   map[string]bool // whether each program fits, by its text
	waiting []*candidate    // for more steps
	fitting []*candidate    // the best first
	nearest *candidate
	chosen  []int // the trials that the enumerator last worked on

	tries, spent int64
	firstFit     int64 // the steps spent by then
	exhausted    bool
	deriving     bool
}

// The steps of the first round, and how many times more each has than the last.
const firstBudget, growth = 500_000, 3

// Run searches until it has programs that are unlikely to be bettered, or a limit is reached.
func (task Task) Run(ctx context.Context) Outcome {
	s := newSynthesizer(ctx, task)
	defer s.close()
	if s.First != nil && s.try(*s.First) && s.fitting[0].madeUpFailed == 0 && s.general(s.fitting[0]) {
		if fits := s.confirmed(); fits != nil {
			return Outcome{Fits: fits}
		}
	}
	if s.given[0].puzzle != nil && !s.EnumerateOnly {
		s.derive()
	}
	for budget := int64(firstBudget); s.Charge(0); budget = min(growth*budget, math.MaxInt64/(2*growth)) {
		s.retry(budget)
		s.scrutinise(budget)
		if s.satisfied() {
			if fits := s.confirmed(); len(fits) == s.Solutions {
				return Outcome{Fits: fits, Tries: s.fitting[0].tries}
			}
		}
		if s.exhausted && len(s.waiting) == 0 {
			break
		}
		s.enumerate(budget)
	}
	outcome := Outcome{Fits: s.confirmed(), Tries: s.tries, Exhausted: s.exhausted}
	if len(outcome.Fits) > 0 {
		outcome.Tries = s.fitting[0].tries
	} else if s.nearest != nil {
		outcome.Nearest = &s.nearest.Program
	}
	return outcome
}

// derive tries the programs that sat suggests, and leaves at least half of the steps for the rest.
func (s *synthesizer) derive() {
	all := s.MostSteps
	s.MostSteps, s.deriving = all/2, true
	derive.Programs(s.ctx, s.Puzzle, s)
	s.MostSteps, s.deriving = all, false
}

func newSynthesizer(ctx context.Context, task Task) *synthesizer {
	s := &synthesizer{
		Task: task, ctx: ctx, rand: random.Source{Rand: rand.New(rand.NewPCG(task.Seed, 0))},
		runner: program.NewRunner(ctx, search.CheckShare(task.Memory)/2), tried: map[string]bool{},
	}
	s.MostTries, s.MostSteps = cmp.Or(s.MostTries, math.MaxInt64), cmp.Or(s.MostSteps, math.MaxInt64)
	seen := map[uint64]bool{}
	for _, c := range task.Puzzle.Instances() {
		key := eval.TupleValue(c.Inputs...).Hash()
		if seen[key] {
			continue
		}
		seen[key] = true
		t := newTrial(c)
		if !t.answer.OK() {
			instance, _ := task.Puzzle.PuzzleOf(ctx, c, eval.Limits{}) // a given one has been parsed
			t.puzzle = instance
		}
		s.given = append(s.given, t)
	}
	if answer := value.Value(task.Answer); answer.OK() {
		s.given[0].answer = answer
	}
	slices.SortStableFunc(s.given, func(a, b *trial) int { return cmp.Compare(a.size, b.size) })
	return s
}

func (s *synthesizer) close() {
	s.runner.Close()
	for _, checker := range s.checkers {
		checker.Close()
	}
}

// Charge implements program.Tester.
func (s *synthesizer) Charge(steps int64) bool {
	s.spent += steps
	return s.spent < s.MostSteps && s.tries < s.MostTries && s.ctx.Err() == nil
}

// satisfied reports whether a better program is too unlikely to be worth more work. The
// less there is to be said for the best so far, the longer the search goes on after the first fit.
func (s *synthesizer) satisfied() bool {
	const stepsToShorten, stepsToAvoidSearch, stepsToMend = 2_000_000, 100_000_000, 1_000_000_000
	const nodesPerDoubling, mostDoublings = 3, 8
	if len(s.fitting) < s.Solutions {
		return false
	}
	switch best, since := s.fitting[0], s.spent-s.firstFit; {
	case s.failures(best) > 0:
		return since > stepsToMend
	case best.Search:
		return since > stepsToAvoidSearch
	case best.Origin == split.Enumerated:
		return true
	case best.derived:
		return since > stepsToShorten
	default:
		return since > min(int64(stepsToShorten)<<min(max(best.size-largestPlain, 0)/nodesPerDoubling, mostDoublings), stepsToMend)
	}
}

// confirmed returns the best programs that survive confirmation, and drops those that do not.
func (s *synthesizer) confirmed() (fits []Fit) {
	for len(fits) < min(s.Solutions, len(s.fitting)) {
		c := s.fitting[len(fits)]
		// A conditional that holds on no other instance is a table of the given ones.
		mustBeGeneral := s.GeneralOnly || !c.derived && hasConditional(c.Result) && s.given[0].puzzle != nil
		if (!mustBeGeneral || s.general(c)) && s.Confirm(c.Program) {
			fits = append(fits, Fit{c.Program, bits.OnesCount64(c.madeUpPassed), s.failures(c)})
		} else {
			s.fitting = slices.Delete(s.fitting, len(fits), len(fits)+1)
		}
	}
	return fits
}

func hasConditional(e syntax.Expr) (found bool) {
	term.Each(e, func(part syntax.Expr) {
		_, is := part.(*syntax.Cond)
		found = found || is
	})
	return found
}

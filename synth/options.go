package synth

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/search"
)

// The limits of one puzzle, unless options say otherwise.
const (
	DefaultTime   = 10 * time.Second
	DefaultMemory = 1 << 30
	// LeastMemory is the smallest limit that leaves room to search.
	LeastMemory = 16 << 20
)

// An Option changes how puzzles are solved.
type Option func(*settings)

type settings struct {
	time      time.Duration
	timeGiven bool
	tries     int64
	memory    int64
	solutions int
	workers   int
	seed      uint64
	engine    eval.Engine
	verifier  string
	solver    Solver

	enumeration
	enumerateOnly bool
	answersOnly   bool
	noEnumerator  bool
	strategies    []search.Strategy
}

func newSettings(options []Option) (*settings, error) {
	s := &settings{memory: DefaultMemory, solutions: 1}
	for _, option := range options {
		option(s)
	}
	if !s.timeGiven && s.tries == 0 {
		s.time = DefaultTime
	}
	if s.workers == 0 {
		s.workers = runtime.GOMAXPROCS(0)
	}
	switch {
	case s.time < 0 || s.tries < 0 || s.workers < 0:
		return nil, errors.New("time, tries and workers cannot be negative")
	case s.solutions < 1:
		return nil, errors.New("the number of solutions must be at least 1")
	case s.memory < LeastMemory:
		return nil, fmt.Errorf("memory must be at least %d MiB", LeastMemory>>20)
	case s.noEnumerator && s.enumerateOnly:
		return nil, errors.New("OnlyStrategies leaves out the enumerator, which EnumerateOnly and Bootstrap need")
	case s.noEnumerator && len(s.strategies) == 0:
		return nil, errors.New("OnlyStrategies needs a strategy")
	case s.verifier != "":
		return s, checkVerifier(s.verifier)
	}
	return s, nil
}

// WithTime bounds the time for each puzzle. 0 means no bound.
func WithTime(limit time.Duration) Option {
	return func(s *settings) { s.time, s.timeGiven = limit, true }
}

// WithTries bounds the runs of sat for each puzzle. Without WithTime it lifts
// the default time limit, and the same seed then gives the same results.
func WithTries(tries int64) Option { return func(s *settings) { s.tries = tries } }

// WithMemory bounds the bytes held for each puzzle.
func WithMemory(bytes int64) Option { return func(s *settings) { s.memory = bytes } }

// WithSolutions searches on until there are this many different answers.
func WithSolutions(count int) Option { return func(s *settings) { s.solutions = count } }

// WithWorkers sets how many cores are used. The default, 0, is all of them.
func WithWorkers(workers int) Option { return func(s *settings) { s.workers = workers } }

// WithSeed seeds the strategies that make random choices.
func WithSeed(seed uint64) Option { return func(s *settings) { s.seed = seed } }

// WithEngine chooses what checks every candidate.
func WithEngine(engine eval.Engine) Option { return func(s *settings) { s.engine = engine } }

// WithVerifier also checks each solution with a Python interpreter, such as
// "python3". That runs the puzzle with no sandbox, so trust it first.
func WithVerifier(python string) Option { return func(s *settings) { s.verifier = python } }

// EnumerateOnly searches with the grammar alone.
func EnumerateOnly() Option { return func(s *settings) { s.enumerateOnly = true } }

// AnswersOnly makes Solve stop at an answer, and not go on to look for a program that uses the puzzle's parameters.
func AnswersOnly() Option { return func(s *settings) { s.answersOnly = true } }

// WithStrategies sets the strategies that run beside the enumerator. The default is Guided.
func WithStrategies(strategies ...search.Strategy) Option {
	return func(s *settings) { s.strategies, s.noEnumerator = append([]search.Strategy{}, strategies...), false }
}

// OnlyStrategies searches with the given strategies alone, and no enumerator.
func OnlyStrategies(strategies ...search.Strategy) Option {
	return func(s *settings) { s.strategies, s.noEnumerator = slices.Clone(strategies), true }
}

// A Solver takes the place of the search, as a language model does.
type Solver interface {
	// Solve fills in a Result's Status, Solution and counts. Its context carries no
	// time limit, and an error ends the whole run.
	Solve(ctx context.Context, p Puzzle, parsed *eval.Puzzle) (Result, error)
}

// WithSolver hands each puzzle that loads to a Solver.
func WithSolver(solver Solver) Option { return func(s *settings) { s.solver = solver } }

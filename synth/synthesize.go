package synth

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/rows"
	"github.com/p3synth/p3synth/synth/internal/strategy/execute"
	"github.com/p3synth/p3synth/synth/internal/synthesis"
	"github.com/p3synth/p3synth/synth/search"
)

// A Task asks for one program. It has either Instances or Examples.
type Task struct {
	Name string
	// Instances are the sources of one puzzle, or of several that differ only in their defaults.
	Instances []string
	Examples  []Example
	// InputNames and Constants are optional hints for a task of examples.
	InputNames []string
	Constants  []any
}

// An Example is the inputs of a program and the output that it must give, in the forms that eval.ValueOf takes.
type Example struct {
	Inputs []any
	Output any
}

// Synthesize looks for one function sol that passes every case of a task. It is otherwise like Solve,
// except that a try is one program, and a task gets one core.
func Synthesize(ctx context.Context, task Task, options ...Option) (Result, error) {
	s, err := newSynthesisSettings(options)
	if err != nil {
		return Result{}, err
	}
	return s.synthesize(ctx, task, 1)
}

// SynthesizeAll is to Synthesize as SolveAll is to Solve.
func SynthesizeAll(ctx context.Context, tasks iter.Seq[Task], emit func(Result) error, options ...Option) error {
	s, err := newSynthesisSettings(options)
	if err != nil {
		return err
	}
	return runAll(ctx, s.workers, tasks, s.synthesize, emit)
}

func newSynthesisSettings(options []Option) (*settings, error) {
	s, err := newSettings(options)
	if err == nil && s.solver != nil {
		err = errors.New("a Solver writes answers to single puzzles, and cannot synthesize")
	} else if err == nil && s.noEnumerator {
		err = errors.New("OnlyStrategies leaves out the enumerator, which synthesis needs")
	}
	return s, err
}

// Parse returns the task as a puzzle with several cases, which is what an enumerator and a model take.
// An error is as for eval.ParseContext.
func (t Task) Parse(ctx context.Context, limits eval.Limits) (*eval.Puzzle, error) {
	if len(t.Instances) > 0 && len(t.Examples) > 0 {
		return nil, &eval.Fault{Verdict: eval.Error, Reason: "a task has instances or examples, not both"}
	} else if len(t.Instances) == 0 {
		return t.parseExamples(ctx, limits)
	}
	instances := make([]*eval.Puzzle, len(t.Instances))
	for i, source := range t.Instances {
		var err error
		instances[i], err = eval.ParseContext(ctx, source, limits)
		if fault := (*eval.Fault)(nil); errors.As(err, &fault) && len(instances) > 1 {
			return nil, &eval.Fault{Verdict: fault.Verdict, Reason: fmt.Sprintf("instance %d: %s", i+1, fault.Reason)}
		} else if err != nil {
			return nil, err
		}
	}
	return eval.Family(instances...)
}

func (t Task) parseExamples(ctx context.Context, limits eval.Limits) (*eval.Puzzle, error) {
	var failure error
	valuesOf := func(what string, items ...any) (values []eval.Value) {
		for _, item := range items {
			v, err := eval.ValueOf(item)
			if err != nil && failure == nil {
				failure = &eval.Fault{Verdict: eval.Error, Reason: what + ": " + err.Error()}
			}
			values = append(values, v)
		}
		return values
	}
	examples := eval.Examples{Names: t.InputNames, Constants: valuesOf("a constant", t.Constants...)}
	for i, e := range t.Examples {
		what := fmt.Sprintf("example %d", i+1)
		examples.Cases = append(examples.Cases, eval.Instance{Inputs: valuesOf(what, e.Inputs...), Output: valuesOf(what, e.Output)[0]})
	}
	if failure != nil {
		return nil, failure
	}
	return examples.Puzzle(ctx, limits)
}

func (s *settings) synthesize(caller context.Context, task Task, _ int) (Result, error) {
	start := time.Now()
	ctx, stop := s.timed(caller, start)
	defer stop()
	confirming, stopConfirming := s.overtime(caller, start)
	defer stopConfirming()
	var result Result
	puzzle, err := task.Parse(ctx, eval.Limits{Memory: search.CheckShare(s.memory)})
	if err != nil {
		result, err = resultOfParsing(caller, err)
	} else {
		result, err = s.findPrograms(ctx, confirming, puzzle)
		if err == nil && result.Status != Solved {
			err = caller.Err()
		}
	}
	source := ""
	if puzzle != nil {
		source = puzzle.Source
	} else if len(task.Instances) > 0 {
		source = task.Instances[0]
	}
	result.Digest, result.Cases = task.Digest(), len(task.Instances)+len(task.Examples)
	return result.of(task.Name, source, puzzle, start), err
}

// findPrograms searches until ctx ends, and confirms what it finds until confirming does.
func (s *settings) findPrograms(ctx, confirming context.Context, puzzle *eval.Puzzle) (r Result, err error) {
	confirmer := programConfirmer{settings: s, ctx: confirming, puzzle: puzzle, allParams: true}
	task := s.synthesisOf(puzzle, &confirmer)
	task.MostTries, task.Solutions = s.tries, s.solutions
	outcome := task.Run(ctx)
	r.Tries = outcome.Tries
	for _, fit := range outcome.Fits {
		r.More = append(r.More, confirmer.solution(fit))
	}
	switch {
	case confirmer.err != nil:
		return r, confirmer.err
	case len(r.More) > 0:
		r.Status, r.Solution, r.More = Solved, r.More[0], r.More[1:]
		r.MoreInputs = rows.MoreInputs(puzzle)
		return r, nil
	case outcome.Exhausted:
		r.Status = Exhausted
	case s.tries > 0 && outcome.Tries >= s.tries:
		r.Status = OutOfTries
	default:
		r.Status = OutOfTime
	}
	if outcome.Nearest != nil {
		r.NearestMiss = confirmer.firstFailure(*outcome.Nearest)
	}
	return r, nil
}

func (s *settings) synthesisOf(puzzle *eval.Puzzle, confirmer *programConfirmer) synthesis.Task {
	// Synthesis runs the derived programs itself.
	guided := slices.DeleteFunc(slices.Clone(s.guided()), func(other search.Strategy) bool { return other == search.Strategy(execute.Strategy{}) })
	return synthesis.Task{
		Puzzle: puzzle, Enumerator: enumerate.Enumerator{Grammar: s.grammar, Model: s.model}, EnumerateOnly: s.enumerateOnly,
		// The strategies need only a quick start from the enumerator, and a trained model would take longer to give it.
		Solvers: append([]search.Strategy{enumerate.Strategy{Grammar: s.grammar, Model: models.Copying{}}}, guided...),
		Engine:  s.engine, Seed: s.seed, Memory: s.memory, Solutions: 1,
		Confirm: func(p program.Program) bool { return confirmer.confirm(p) },
	}
}

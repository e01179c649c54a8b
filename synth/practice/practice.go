// Package practice makes up tasks with their programs, for a model to learn from. It needs no data.
//
// Programs drawn evenly from a grammar are like none that people ask for. So these are put together from
// weighted idioms, such as the text after a separator or a filter and then a sum, and are run on inputs such
// as names, dates, paths and lists of small ints. Each is posed as examples, or as a family of puzzles that hides it.
package practice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/internal/random"
)

// A Plan says how to practise. The same Plan gives the same Outcome, whatever its Workers.
type Plan struct {
	Tasks   int
	Seed    uint64
	Grammar *grammar.Grammar // default: grammar.Default()
	Workers int              // default: every core
	// Like holds solutions as Corpus.Solutions gives them. If there are any, half of the tasks are variations on them.
	Like []synth.Result
	// Family gives the family of one of those, by its name. Its variations belong to that too. By default each is a family.
	Family func(name string) string
	// Progress, if it is set, is called as each task is done, one call at a time.
	Progress func(done int)
}

// An Outcome is what practice gives to learn from.
type Outcome struct {
	Examples []models.Example
	// Solutions are the tasks with their programs, from which Corpus.AddResult makes the examples again.
	Solutions []synth.Result
}

// Each round has growth times the tasks of the one before, which teach the model that it searches with.
const firstRound, growth = 250, 4

// Run makes up tasks and labels each with the cheapest program that a short search finds, or else with the one that it
// was made from. The search sees more cases than the task shows, so a program that fits only by accident is no label.
func Run(ctx context.Context, plan Plan) (outcome Outcome, err error) {
	if plan.Tasks < 0 || plan.Workers < 0 {
		return outcome, errors.New("the numbers of practice tasks and of workers cannot be negative")
	}
	plan.Grammar = cmp.Or(plan.Grammar, grammar.Default())
	if plan.Family == nil {
		plan.Family = func(name string) string { return name }
	}
	p := practice{Plan: plan, model: models.Copying{}, originals: originalsOf(ctx, plan.Grammar, plan.Like)}
	for from, size := 0, firstRound; from < plan.Tasks; from, size = from+size, size*growth {
		if from > 0 {
			if p.model, err = models.Train(ctx, models.BagTrainer{}, outcome.Examples); err != nil {
				return outcome, err
			}
		}
		corpora, err := p.round(ctx, from, min(size, plan.Tasks-from))
		if err != nil {
			return outcome, err
		}
		for _, corpus := range corpora {
			outcome.Examples, outcome.Solutions = append(outcome.Examples, corpus.Examples()...), append(outcome.Solutions, corpus.Solutions()...)
		}
	}
	return outcome, nil
}

type practice struct {
	Plan
	model     models.Model
	originals []original

	reporting sync.Mutex
	done      int
}

func (p *practice) round(ctx context.Context, from, size int) ([]synth.Corpus, error) {
	corpora := slices.Repeat([]synth.Corpus{{Grammar: p.Grammar}}, size)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(p.Workers, runtime.GOMAXPROCS(0)))
	for i := range corpora {
		group.Go(func() error {
			err := p.practise(ctx, from+i, &corpora[i])
			p.reporting.Lock()
			defer p.reporting.Unlock()
			p.done++
			if p.Progress != nil && err == nil {
				p.Progress(p.done)
			}
			return err
		})
	}
	return corpora, group.Wait()
}

// practise adds the task with a number to a corpus.
func (p *practice) practise(ctx context.Context, number int, corpus *synth.Corpus) error {
	const mostDraws, fewestShown, mostShown = 1000, 3, 8
	source := random.Source{Rand: rand.New(rand.NewPCG(p.Seed, uint64(number)))}
	name := fmt.Sprintf("Practice%xx%d", p.Seed, number)
	for draw := 0; draw < mostDraws && ctx.Err() == nil; draw++ {
		var e *exercise
		family := name
		if len(p.originals) > 0 && number%2 == 1 && 2*draw < mostDraws {
			o := random.Pick(source, p.originals)
			e, family = o.vary(source), p.Family(o.name)
		} else {
			e = invent(ctx, source)
		}
		if e == nil || !e.run(ctx) {
			continue
		}
		shown := e.task(name, fewestShown+source.IntN(mostShown-fewestShown+1))
		if corpus.AddTask(ctx, family, shown, p.cheapest(ctx, e)) == nil {
			return nil
		}
	}
	return cmp.Or(ctx.Err(), errors.New("the grammar can write none of the practice programs"))
}

package synth

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/p3synth/p3synth/models"
)

// The paper's protocol.
const (
	DefaultRounds     = 6
	DefaultRoundTries = 10_000
)

// A Plan says how to bootstrap. Its zero value follows the paper, with a forest.
type Plan struct {
	Trainer    models.Trainer // default: models.ForestTrainer
	Rounds     int            // the first uses the uniform model; default: DefaultRounds
	RoundTries int64          // for each puzzle in each round; default: DefaultRoundTries
	// Family says which puzzles are instances of one. By default none are.
	Family func(name string) string
	// Earlier holds the results of an interrupted run, oldest first, from which this one goes on.
	Earlier []Result
	// Report, if set, is called after each round. An error ends the run.
	Report func(Round) error
}

// A Round is what one search over the unsolved puzzles achieved.
type Round struct {
	Number int  // from 1
	Last   bool // it is the last search, with the limits of the options
	Model  models.Model
	Added  int // puzzles solved in this round
	Solved int // and in all so far
}

// Bootstrap learns from its own solutions. It enumerates with the uniform model, and then
// again and again trains on what it has solved and retries the rest. After the rounds, or once
// one adds nothing, it makes one last search within the limits of the options.
//
// emit gets a puzzle's result after each round that tried it, with its tries and seconds summed over
// the rounds. The model returned has learned from all the solutions, and is nil if there are none.
func Bootstrap(ctx context.Context, puzzles []Puzzle, plan Plan, emit func(Result) error, options ...Option) (*models.Trained, error) {
	s, err := newSettings(options)
	if err != nil {
		return nil, err
	} else if plan.Rounds < 0 || plan.RoundTries < 0 {
		return nil, errors.New("rounds and their tries cannot be negative")
	}
	b := bootstrap{Plan: plan, corpus: Corpus{Grammar: s.grammar}, latest: map[Puzzle]Result{}, emit: emit}
	b.begin(puzzles, s.seed)
	var trained *models.Trained
	lastRound := cmp.Or(plan.Rounds, DefaultRounds) + 1
	for number := 1; number <= lastRound; number++ {
		round := Round{Number: number, Last: number == lastRound, Model: models.Uniform{}}
		if trained != nil {
			round.Model = trained
		}
		own := append(slices.Clip(options), EnumerateOnly(), WithModel(round.Model))
		if !round.Last {
			own = append(own, WithTries(cmp.Or(plan.RoundTries, DefaultRoundTries)))
		}
		if err := b.search(ctx, number, own); err != nil {
			return nil, err
		}
		if err := b.learn(ctx, &round); err != nil {
			return nil, err
		}
		if examples := b.corpus.Examples(); round.Added > 0 && len(examples) > 0 {
			if trained, err = models.Train(ctx, b.Trainer, examples); err != nil {
				return nil, err
			}
		} else if !round.Last {
			number = lastRound - 1 // the same model would only make the same tries
		}
	}
	return trained, nil
}

type bootstrap struct {
	Plan
	puzzles []Puzzle // with no Description, as a Result has none
	latest  map[Puzzle]Result
	corpus  Corpus
	solved  int
	emit    func(Result) error
}

func (r Result) puzzle() Puzzle { return Puzzle{Name: r.Name, Source: r.Sat} }

func (b *bootstrap) begin(puzzles []Puzzle, seed uint64) {
	if b.Trainer == nil {
		b.Trainer = models.ForestTrainer{Seed: seed}
	}
	if b.Family == nil {
		b.Family = func(name string) string { return name }
	}
	for _, p := range puzzles {
		p.Description = ""
		if _, repeated := b.latest[p]; !repeated {
			b.puzzles, b.latest[p] = append(b.puzzles, p), Result{Status: OutOfTries}
		}
	}
	for _, r := range b.Earlier {
		b.latest[r.puzzle()] = r
	}
}

// search tries the puzzles that another model might solve, unless an earlier run has done so in this round.
func (b *bootstrap) search(ctx context.Context, round int, options []Option) error {
	open := slices.DeleteFunc(slices.Clone(b.puzzles), func(p Puzzle) bool {
		r := b.latest[p]
		return r.Round >= round || !slices.Contains([]Status{OutOfTries, OutOfTime, OutOfMemory}, r.Status)
	})
	return SolveAll(ctx, slices.Values(open), func(r Result) error {
		before := b.latest[r.puzzle()]
		r.Round, r.Tries, r.Seconds = round, r.Tries+before.Tries, r.Seconds+before.Seconds
		b.latest[r.puzzle()] = r
		return b.emit(r)
	}, options...)
}

// learn adds a round's solutions in the order of the puzzles, so that neither workers nor resuming change the model.
func (b *bootstrap) learn(ctx context.Context, round *Round) error {
	for _, p := range b.puzzles {
		if r := b.latest[p]; r.Status == Solved && r.Round == round.Number {
			round.Added++
			// A solution that cannot be an example still counts as solved.
			_ = b.corpus.Add(ctx, b.Family(r.Name), r.Sat, r.Sol)
			if ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	b.solved += round.Added
	round.Solved = b.solved
	if b.Report == nil {
		return nil
	}
	return b.Report(*round)
}

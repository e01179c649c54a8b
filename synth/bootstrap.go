package synth

import (
	"cmp"
	"context"
	"errors"
	"iter"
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
	// Guided lets the other strategies and sources of programs search too, so that they teach the model.
	Guided bool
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
	b := bootstrap[Puzzle]{Plan: plan, emit: emit, searchAll: SolveAll}
	return b.run(ctx, puzzles, func(p Puzzle) resultKey { return resultKey{p.Name, p.Source} }, options)
}

// BootstrapTasks is to Bootstrap as SynthesizeAll is to SolveAll.
func BootstrapTasks(ctx context.Context, tasks []Task, plan Plan, emit func(Result) error, options ...Option) (*models.Trained, error) {
	b := bootstrap[Task]{Plan: plan, emit: emit, searchAll: SynthesizeAll}
	return b.run(ctx, tasks, func(t Task) resultKey { return resultKey{t.Name, t.Digest()} }, options)
}

// A bootstrap works on puzzles or on tasks.
type bootstrap[T any] struct {
	Plan
	emit      func(Result) error
	searchAll func(context.Context, iter.Seq[T], func(Result) error, ...Option) error

	items  []T
	keys   []resultKey // of each item
	latest map[resultKey]Result
	corpus Corpus
	solved int
}

// A resultKey is a name, and the source of a puzzle or the digest of a task.
type resultKey struct{ name, content string }

func (r Result) key() resultKey { return resultKey{r.Name, cmp.Or(r.Digest, r.Sat)} }

func (b *bootstrap[T]) run(ctx context.Context, items []T, keyOf func(T) resultKey, options []Option) (trained *models.Trained, err error) {
	s, err := newSettings(options)
	if err != nil {
		return nil, err
	} else if b.Rounds < 0 || b.RoundTries < 0 {
		return nil, errors.New("rounds and their tries cannot be negative")
	}
	b.begin(items, keyOf, s)
	for round := (Round{Number: 1, Model: models.Uniform{}}); ; {
		if err := b.search(ctx, round, options); err != nil {
			return nil, err
		}
		added, err := b.learn(ctx, round)
		if err != nil {
			return nil, err
		}
		examples := b.corpus.Examples()
		learned := added > 0 && len(examples) > 0
		if learned {
			if trained, err = models.Train(ctx, b.Trainer, examples); err != nil {
				return nil, err
			}
			round.Model = trained
		}
		if round.Last {
			return trained, nil
		}
		// In another short round, the same model would only make the same tries.
		round.Last = !learned || round.Number == cmp.Or(b.Rounds, DefaultRounds)
		round.Number++
	}
}

func (b *bootstrap[T]) begin(items []T, keyOf func(T) resultKey, s *settings) {
	b.corpus.Grammar, b.latest = s.grammar, map[resultKey]Result{}
	if b.Trainer == nil {
		b.Trainer = models.ForestTrainer{Seed: s.seed}
	}
	if b.Family == nil {
		b.Family = func(name string) string { return name }
	}
	for _, item := range items {
		key := keyOf(item)
		if _, repeated := b.latest[key]; !repeated {
			b.items, b.keys, b.latest[key] = append(b.items, item), append(b.keys, key), Result{Status: OutOfTries}
		}
	}
	for _, r := range b.Earlier {
		b.latest[r.key()] = r
	}
}

// search tries those that another model might solve, unless an earlier run has done so in this round.
func (b *bootstrap[T]) search(ctx context.Context, round Round, options []Option) error {
	options = append(slices.Clip(options), WithModel(round.Model))
	if !b.Guided {
		options = append(options, EnumerateOnly())
	}
	if !round.Last {
		options = append(options, WithTries(cmp.Or(b.RoundTries, DefaultRoundTries)))
	}
	var open []T
	for i, key := range b.keys {
		if r := b.latest[key]; r.Round < round.Number && slices.Contains([]Status{OutOfTries, OutOfTime, OutOfMemory}, r.Status) {
			open = append(open, b.items[i])
		}
	}
	return b.searchAll(ctx, slices.Values(open), func(r Result) error {
		before := b.latest[r.key()]
		r.Round, r.Tries, r.Seconds = round.Number, r.Tries+before.Tries, r.Seconds+before.Seconds
		b.latest[r.key()] = r
		return b.emit(r)
	}, options...)
}

// learn adds a round's solutions in the order of the items, so that neither workers nor resuming change the model.
func (b *bootstrap[T]) learn(ctx context.Context, round Round) (added int, err error) {
	for _, key := range b.keys {
		// The first release gave the last search a higher number.
		if r := b.latest[key]; r.Status == Solved && (r.Round == round.Number || round.Last && r.Round > round.Number) {
			round.Added++
			// A solution that cannot be an example still counts as solved.
			_ = b.corpus.AddResult(ctx, b.Family(r.Name), r)
			if ctx.Err() != nil {
				return 0, ctx.Err()
			}
		}
	}
	b.solved += round.Added
	round.Solved = b.solved
	if b.Report != nil {
		err = b.Report(round)
	}
	return round.Added, err
}

package main

import (
	"context"
	"log"
	"math"
	"slices"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/synth"
)

// A puzzle needs a part if, without it, no seed solves it in slowdown times the
// median of the tries, plus slack.
const slowdown, slack = 3, 300

// Parts are first left out a batch at a time, and with fewer seeds, since most puzzles need few.
const partsPerBatch, seedsPerBatch = 8, 2

const unsolved = math.MaxInt64

// A subject is a puzzle to solve, or a task to write a program for.
type subject struct {
	name   string
	search func(context.Context, ...synth.Option) (synth.Result, error)
}

func loadPuzzles(files []string) (subjects []subject, err error) {
	puzzles, err := bench.Load(files...)
	for _, p := range puzzles {
		subjects = append(subjects, subject{p.Name, func(ctx context.Context, options ...synth.Option) (synth.Result, error) {
			return synth.Solve(ctx, p, append(options, synth.AnswersOnly())...)
		}})
	}
	return subjects, err
}

func loadTasks(files []string) (subjects []subject, err error) {
	tasks, err := bench.LoadTasks(files...)
	for _, task := range tasks {
		subjects = append(subjects, subject{task.Name, func(ctx context.Context, options ...synth.Option) (synth.Result, error) {
			return synth.Synthesize(ctx, task, options...)
		}})
	}
	return subjects, err
}

// An experiment is the runs of one subject.
type experiment struct {
	subject
	seeds     int
	mostTries int64
}

// tries returns how many tries one search takes, or unsolved.
func (e experiment) tries(without []ablation.Part, seed int, limit int64) int64 {
	ctx := ablation.Without(context.Background(), without...)
	result, err := e.search(ctx, synth.WithTries(limit), synth.WithSeed(uint64(seed)))
	if err != nil {
		log.Fatalf("%s: %v", e.name, err)
	}
	if result.Status != synth.Solved {
		return unsolved
	}
	return result.Tries
}

func (e experiment) triesBySeed(without []ablation.Part) (tries []int64) {
	for seed := range e.seeds {
		tries = append(tries, e.tries(without, seed, e.mostTries))
	}
	return tries
}

// needs returns the parts that the puzzle needs. A puzzle that most seeds leave unsolved needs none.
func (e experiment) needs(parts []ablation.Part) (needed []ablation.Part) {
	usual := slices.Sorted(slices.Values(e.triesBySeed(nil)))[e.seeds/2]
	if usual == unsolved {
		return nil
	}
	fails := func(without []ablation.Part, seeds int) bool {
		for seed := range seeds {
			if e.tries(without, seed, slowdown*usual+slack) != unsolved {
				return false
			}
		}
		return true
	}
	if !fails(parts, min(seedsPerBatch, e.seeds)) {
		return nil
	}
	for batch := range slices.Chunk(parts, partsPerBatch) {
		if !fails(batch, min(seedsPerBatch, e.seeds)) {
			continue
		}
		for i := range batch {
			if fails(batch[i:i+1], e.seeds) {
				needed = append(needed, batch[i])
			}
		}
	}
	return needed
}

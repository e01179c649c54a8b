package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// limitFlags are the budget of each puzzle, and what else a search depends on.
type limitFlags struct {
	time    time.Duration
	tries   int64
	memory  int64
	seed    uint64
	workers int
}

func (f *limitFlags) register(cmd *cobra.Command) {
	addFlag(cmd, &f.time, "time", synth.DefaultTime.String(), parseDuration, "time for each puzzle, as a `DURATION`; none with 0, or with --tries alone")
	addFlag(cmd, &f.tries, "tries", "", parseCount, "at most `N` runs of sat for each puzzle")
	addFlag(cmd, &f.memory, "memory", formatSize(synth.DefaultMemory), parseSize, "memory for each puzzle, as a `SIZE`")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "seed the random choices of the search with `N`")
	addWorkers(cmd, &f.workers)
}

func addWorkers(cmd *cobra.Command, workers *int) {
	*workers = runtime.GOMAXPROCS(0)
	addFlag(cmd, workers, "workers", "", parseCount, "use `N` cores (default: all)")
}

// options returns the flags as the library takes them and as result lines record them.
// It also holds the process to the memory that they allow.
func (f *limitFlags) options(cmd *cobra.Command) ([]synth.Option, bench.Settings) {
	if f.tries > 0 && !cmd.Flags().Changed("time") {
		f.time = 0
	}
	settings := bench.Settings{"time": f.time.String(), "memory": formatSize(f.memory), "seed": f.seed}
	if f.tries > 0 {
		settings["tries"] = f.tries
	}
	limitMemory(f.memory, f.workers)
	return []synth.Option{
		synth.WithTime(f.time), synth.WithTries(f.tries), synth.WithMemory(f.memory),
		synth.WithSeed(f.seed), synth.WithWorkers(f.workers),
	}, settings
}

// limitMemory makes the garbage collector keep the process within 1.25 times each worker's memory.
// Left alone, it would let the heap grow to twice what is in use.
func limitMemory(each int64, workers int) {
	const (
		outsideHeap = 20 << 20 // the program's own pages, which the limit does not count
		least       = 56 << 20 // below this, the collector would run all the time
		ballastSize = 32 << 20
	)
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	limit := int64(min(max(1.2*float64(each)*float64(workers)-outsideHeap, least), 1<<62))
	debug.SetMemoryLimit(limit)
	if limit > 12*ballastSize {
		ballast = make([]byte, ballastSize)
	}
}

// ballast is never touched, so it takes no real memory. It makes the collector run less often
// while the heap is small, as it is when puzzles are many and easy.
var ballast []byte //nolint:unused // only held

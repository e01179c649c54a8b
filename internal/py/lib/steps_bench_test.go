//go:build linux || darwin

package lib_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/p3synth/p3synth/internal/testenv"
)

var (
	onlyRows  = flag.String("rows", "", "in BenchmarkSteps, a regular expression for the rows to time")
	tolerance = flag.Float64("ratio", 5, "in BenchmarkSteps, list the cases whose ratio is above this")
)

// ordinary is the row whose nanoseconds a step are the norm.
const ordinary = "syntax.ordinary"

// A timing is what one repetition of a statement takes.
type timing struct {
	row, statement string
	times          int
	steps          float64
	nanoseconds    float64
	inCPython      float64 // nanoseconds
}

// threadTime returns the processor time of this thread in nanoseconds, which other work on the machine hardly affects.
func threadTime(b *testing.B) float64 {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		b.Fatal(err)
	}
	return float64(now.Nano())
}

func (table *stepTable) time(b *testing.B, row, statement string) timing {
	const (
		enoughNanoseconds, mostSteps, rounds = 1e6, 2e8, 2
		fewestTimes                          = 16 // the first time may fill a cache
	)
	repeat := table.prepare(b, statement)
	timed := func(times int) (steps, nanoseconds float64) {
		start := threadTime(b)
		steps = float64(repeat(times))
		return steps / float64(times), (threadTime(b) - start) / float64(times)
	}
	best := timing{row: row, statement: statement, times: 1}
	best.steps, best.nanoseconds = timed(1)
	for times := fewestTimes; best.nanoseconds*float64(best.times) < enoughNanoseconds; times *= 4 {
		if best.steps*float64(times) > mostSteps {
			break
		}
		best.times = times
		best.steps, best.nanoseconds = timed(times)
	}
	for range rounds {
		if steps, nanoseconds := timed(best.times); nanoseconds < best.nanoseconds {
			best.steps, best.nanoseconds = steps, nanoseconds
		}
	}
	return best
}

const cpythonTimer = `
import json, sys, time
sys.set_int_max_str_digits(0)
set_up, sources = json.load(sys.stdin)
exec(set_up)
def print(*args): pass
def timed(times):
    start = time.thread_time_ns()
    repeat_it(times)
    return time.thread_time_ns() - start
def nanoseconds(source):
    exec(source, globals())
    times = 1
    while (first := timed(times)) < 5e5:
        times *= 4
    return min(first, timed(times)) / times
json.dump([nanoseconds(source) for source in sources], sys.stdout)
`

// BenchmarkSteps times each row of testdata/steps/table.txt, and reports the worst of three ratios.
// "slow" is an operation's nanoseconds a step over the norm, and "fast" is the inverse.
// "dear" is the time that its steps stand for, over the time that CPython takes.
func BenchmarkSteps(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	table, wanted := readStepTable(b), regexp.MustCompile(*onlyRows)
	table.load(b)
	var timings []timing
	var sources []string
	var logNorm float64
	for _, statement := range table.cases[ordinary] {
		t := table.time(b, ordinary, statement)
		logNorm += math.Log(t.nanoseconds/t.steps) / float64(len(table.cases[ordinary]))
	}
	norm := math.Exp(logNorm)
	for _, row := range slices.Sorted(maps.Keys(table.cases)) {
		for _, statement := range table.cases[row] {
			if source := repeating(statement); wanted.MatchString(row) && !slices.Contains(sources, source) {
				timings, sources = append(timings, table.time(b, row, statement)), append(sources, source)
			}
		}
	}
	var inCPython []float64
	testenv.RunPython(b, cpythonTimer, []any{table.setUp, sources}, &inCPython)
	for i := range timings {
		timings[i].inCPython = inCPython[i]
	}
	b.ReportMetric(norm, "norm-ns/step")
	b.ReportMetric(float64(len(timings)), "cases")
	reportWorst(b, "slow", timings, func(t timing) float64 { return t.nanoseconds / t.steps / norm })
	reportWorst(b, "fast", timings, func(t timing) float64 { return t.steps * norm / t.nanoseconds })
	reportWorst(b, "dear", timings, func(t timing) float64 { return t.steps * norm / t.inCPython })
}

func reportWorst(b *testing.B, name string, timings []timing, ratio func(timing) float64) {
	slices.SortFunc(timings, func(x, y timing) int { return cmp.Compare(ratio(y), ratio(x)) })
	over := 0
	for ; over < len(timings) && ratio(timings[over]) > *tolerance; over++ {
		t := timings[over]
		fmt.Printf("%s %8.1f  %-44s %10.0f steps %10.0f ns %10.0f ns in CPython\n", name, ratio(t), t.statement, t.steps, t.nanoseconds, t.inCPython)
	}
	b.ReportMetric(ratio(timings[0]), "worst-"+name)
	b.ReportMetric(float64(over), "too-"+name)
}

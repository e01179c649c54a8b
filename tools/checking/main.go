// Checking times the screen beside CPython 3.11 on the reference answers of a P3 file's first instances.
//
//	go run ./tools/checking [-python python3] [-match REGEXP] [-cpuprofile FILE] study.json
//
// A check tests the answer's type and calls sat. Each time is the best of several batches.
//
//   - warm: an eval.Checker, which keeps what does not depend on the answer. CPython keeps sat defined.
//   - fresh: both keep only the compiled code, and define sat for each check.
//   - bare: the warm check again, beside CPython's call of sat with no test of the type.
package main

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

//go:embed timer.py
var timer string

type instance struct {
	Name, Sat string
	Header    string   `json:"sol_header"`
	Bodies    []string `json:"sol_bodies"`
}

func main() {
	python := flag.String("python", "python3", "CPython 3.11, which runs the puzzles with no sandbox")
	match := flag.String("match", "", "time only the puzzles whose names match")
	profile := flag.String("cpuprofile", "", "write a profile to this file")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatal("name one of P3's JSON files")
	}
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil || pprof.StartCPUProfile(file) != nil {
			log.Fatal("cannot write the profile: ", err)
		}
		defer pprof.StopCPUProfile()
	}
	if err := compare(flag.Arg(0), *python, *match); err != nil {
		log.Fatal(err)
	}
}

func compare(path, python, match string) error {
	var instances []instance
	wanted, err := regexp.Compile(match)
	data, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		return err
	}
	if err := json.Unmarshal(data, &instances); err != nil {
		return err
	}
	peer := exec.Command(python, "-c", timer)
	peer.Stderr = os.Stderr
	requests, inErr := peer.StdinPipe()
	output, outErr := peer.StdoutPipe()
	if err := errors.Join(inErr, outErr, peer.Start()); err != nil {
		return err
	}
	replies := bufio.NewReader(output)

	var warm, fresh, bare []float64
	fmt.Printf("%-36s %12s %12s %12s %8s %8s %8s\n", "puzzle", "CPython µs", "warm µs", "fresh µs", "warm ×", "fresh ×", "bare ×")
	for _, in := range instances {
		if !strings.HasSuffix(in.Name, ":0") || len(in.Bodies) == 0 || !wanted.MatchString(in.Name) {
			continue
		}
		puzzle, err := eval.Parse(in.Sat)
		if err != nil {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
		// Finding an answer may take far longer than checking it.
		patient := eval.Judge{Limits: eval.Limits{Steps: 10 * eval.DefaultLimits.Steps}}
		reference := patient.CheckPuzzle(context.Background(), puzzle, in.Header+"\n"+in.Bodies[0])
		if reference.Verdict != eval.Correct {
			fmt.Printf("%-36s skipped: %s\n", in.Name, reference.Reason)
			continue
		}
		if err := json.NewEncoder(requests).Encode([]string{in.Sat, typeTest(puzzle.Type, "x"), eval.Literal(reference.Answer)}); err != nil {
			return err
		}
		var theirWarm, theirFresh, theirBare float64
		if _, err := fmt.Fscanln(replies, &theirWarm, &theirFresh, &theirBare); err != nil {
			return fmt.Errorf("%s: CPython gave no time: %w", in.Name, err)
		}
		w, f := timeWarm(puzzle, reference.Answer), timeFresh(puzzle, value.Value(reference.Answer))
		warm, fresh, bare = append(warm, theirWarm/w), append(fresh, theirFresh/f), append(bare, theirBare/w)
		fmt.Printf("%-36s %12.2f %12.2f %12.2f %8.2f %8.2f %8.2f\n", in.Name, theirWarm*1e6, w*1e6, f*1e6, theirWarm/w, theirFresh/f, theirBare/w)
	}
	if len(warm) == 0 {
		return errors.New("no first instance with a reference solution was selected")
	}
	summarise("warm", warm)
	summarise("fresh", fresh)
	summarise("bare", bare)
	return errors.Join(requests.Close(), peer.Wait())
}

// typeTest returns the Python that tests a variable for one of P3's types: a scalar, or lists of one.
func typeTest(of *eval.Type, name string) string {
	if of.Kind != eval.ListKind {
		return fmt.Sprintf("type(%s) is %s", name, of)
	}
	if item := of.Elems[0]; item.Kind == eval.ListKind {
		return fmt.Sprintf("type(%s) is list and all([%s for %[1]sx in %[1]s])", name, typeTest(item, name+"x"))
	}
	return fmt.Sprintf("type(%s) is list and {%s}.issuperset(map(type, %[1]s))", name, of.Elems[0])
}

func summarise(name string, ratios []float64) {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	fmt.Printf("%s: %.2f times as fast as CPython (geometric mean of %d puzzles; least %.2f)\n",
		name, math.Exp(sum/float64(len(ratios))), len(ratios), slices.Min(ratios))
}

func timeWarm(puzzle *eval.Puzzle, answer eval.Value) float64 {
	checker := eval.NewChecker(context.Background(), puzzle, eval.Screen)
	defer checker.Close()
	return bestTime(func() bool { return checker.Check(answer) == eval.Correct })
}

func timeFresh(puzzle *eval.Puzzle, answer value.Value) float64 {
	t, program, mutates := value.NewThread(), screen.Compile(handle.Module(puzzle.Tree())), false
	machine := screen.NewMachine(t)
	check := func() (passed bool) {
		stop := t.Run(value.Limits{Steps: eval.DefaultLimits.Steps, Memory: eval.DefaultLimits.Memory}, func() {
			argument := answer
			if mutates {
				argument = t.Thaw(answer)
			}
			passed = puzzle.Type.Holds(eval.Value(argument)) && t.Apply(machine.Load(program, nil).Get("sat"), argument).IsTrue()
		})
		mutates = mutates || stop != nil && stop.Cause == value.Shared
		return passed
	}
	check()
	return bestTime(check)
}

// bestTime returns the seconds of one check, by the method of timer.py.
func bestTime(check func() bool) float64 {
	const batches, shortestBatch = 12, 200 * time.Microsecond
	best := math.Inf(1)
	for size, done := 1, 0; done < batches; {
		start := time.Now()
		for range size {
			if !check() {
				log.Fatal("a reference answer was rejected")
			}
		}
		spent := time.Since(start)
		best = min(best, spent.Seconds()/float64(size))
		if spent < shortestBatch {
			size *= 2
		} else {
			done++
		}
	}
	return best
}

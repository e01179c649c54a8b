// Ablation measures what each part of the search adds: each strategy, edit, fix and method.
// It goes by tries, so its results do not depend on the machine.
//
//	go run ./tools/ablation [flags] FILE...
//
// It prints a Markdown table of the tasks that need each part. With -together it
// leaves the parts out all at once, and compares the totals.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/synth"
)

var (
	mostTries = flag.Int64("tries", 20_000, "the most tries for a puzzle")
	seeds     = flag.Int("seeds", 5, "how many seeds")
	workers   = flag.Int("workers", runtime.GOMAXPROCS(0), "the cores to use")
	matching  = flag.String("parts", "", "a regular expression for the parts to leave out (default: all)")
	together  = flag.Bool("together", false, "leave the parts out all at once")
	programs  = flag.Bool("programs", false, "measure synthesize and the parts that write programs, in place of solve")
	names     = flag.Bool("names", false, "name the tasks")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	pattern, err := regexp.Compile(*matching)
	if err != nil {
		log.Fatal(err)
	}
	parts := slices.DeleteFunc(allParts(), func(p ablation.Part) bool { return !pattern.MatchString(string(p)) })
	if len(parts) == 0 {
		log.Fatalf("no part matches %q; the parts are %q", *matching, allParts())
	}
	load := loadPuzzles
	if *programs {
		load = loadTasks
	}
	subjects, err := load(flag.Args())
	if err != nil {
		log.Fatal(err)
	} else if len(subjects) == 0 || *seeds < 1 || *workers < 1 || *mostTries < 1 {
		log.Fatal("name files with puzzles, and give -tries, -seeds and -workers of at least 1")
	}
	if *together {
		printTotals(subjects, parts)
	} else {
		printNeeds(subjects, parts)
	}
}

// programGroups hold the parts that write programs. The others find answers.
var programGroups = []string{"derive", "split"}

func allParts() []ablation.Part {
	parts := ablation.Parts()
	for _, strategy := range synth.Guided() {
		parts = append(parts, ablation.Strategy(strategy.Name()))
	}
	return slices.DeleteFunc(parts, func(part ablation.Part) bool {
		group, _, _ := strings.Cut(string(part), "/")
		return slices.Contains(programGroups, group) != *programs
	})
}

// each runs measure on every subject, and then the function that it returns, one at a time.
func each(subjects []subject, measure func(experiment) (record func())) {
	var group errgroup.Group
	var recording sync.Mutex
	group.SetLimit(*workers)
	for _, s := range subjects {
		group.Go(func() error {
			record := measure(experiment{s, *seeds, *mostTries})
			recording.Lock()
			defer recording.Unlock()
			record()
			return nil
		})
	}
	_ = group.Wait()
}

func printNeeds(subjects []subject, parts []ablation.Part) {
	needing := map[ablation.Part]map[string]bool{}
	for _, part := range parts {
		needing[part] = map[string]bool{}
	}
	each(subjects, func(e experiment) func() {
		needed := e.needs(parts)
		return func() {
			for _, part := range needed {
				needing[part][bench.Family(e.name)] = true
			}
			if *names && needed != nil {
				log.Printf("%s needs %q", e.name, needed)
			}
		}
	})
	fmt.Println("| group | each part, and how many tasks need it |\n| --- | --- |")
	byGroup := map[string][]string{}
	slices.SortStableFunc(parts, func(a, b ablation.Part) int { return len(needing[b]) - len(needing[a]) })
	for _, part := range parts {
		group, name, _ := strings.Cut(string(part), "/")
		byGroup[group] = append(byGroup[group], fmt.Sprintf("%s %d", name, len(needing[part])))
	}
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		fmt.Printf("| %s | %s |\n", group, strings.Join(byGroup[group], "; "))
	}
}

func printTotals(subjects []subject, parts []ablation.Part) {
	var solvedWith, solvedWithout, both int
	var logRatio float64
	each(subjects, func(e experiment) func() {
		with, without := e.triesBySeed(nil), e.triesBySeed(parts)
		return func() {
			before := solvedWith - solvedWithout
			for seed := range with {
				if with[seed] != unsolved {
					solvedWith++
				}
				if without[seed] != unsolved {
					solvedWithout++
				}
				if with[seed] != unsolved && without[seed] != unsolved {
					both, logRatio = both+1, logRatio+math.Log(float64(without[seed])/float64(with[seed]))
				}
			}
			if lost := solvedWith - solvedWithout - before; *names && lost != 0 {
				log.Printf("%s: %+d seeds", e.name, -lost)
			}
		}
	})
	fmt.Printf("| | solved of %d, mean of %d seeds | tries where both solve |\n| --- | --- | --- |\n", len(subjects), *seeds)
	fmt.Printf("| with all | %.1f | 1 |\n", float64(solvedWith)/float64(*seeds))
	fmt.Printf("| without %d parts | %.1f | %.2f |\n", len(parts), float64(solvedWithout)/float64(*seeds), math.Exp(logRatio/float64(both)))
}

// Benchmarks measures p3synth, and rewrites the tables of docs/benchmarks.md and the plot docs/solved.svg.
//
//	go run ./tools/benchmarks [-quick] [-data DIR] [-beside COMMAND] [TABLE...]
//
// Run it in the root of a clone. It needs CPython 3.11, which runs the puzzles with no sandbox.
// Finished runs stay in a work folder, so the same call resumes, and a run that several tables need is made once.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A table is one generated part of the page.
type table struct {
	name string
	make func(*session) string // returns Markdown
}

// tables are in the order of the page.
var tables = []table{
	{"machine", (*session).machineTable},
	{"solved", (*session).solvedTable},
	{"codex", (*session).codexTable},
	{"unsolved", (*session).unsolvedTable},
	{"peers", (*session).peersTable},
	{"plot", (*session).plot},
	{"programs", (*session).programsTable},
	{"sygus", (*session).sygusTable},
	{"parts", (*session).partsTable},
	{"models", (*session).modelsTable},
	{"speed", (*session).speedTable},
	{"training", (*session).trainingTable},
	{"trainers", (*session).trainersTable},
	{"checking", (*session).checkingTable},
	{"verdicts", (*session).verdictsTable},
	{"forked", (*session).forkedTable},
	{"command", (*session).commandTable},
	{"large", (*session).largeTable},
}

// beside compares two builds, and so is only printed.
var beside = table{"beside", (*session).besideTable}

// A session is one call of this program.
type session struct {
	quick                bool
	work, python, beside string
	workers              int
	models               []string
	data                 string
	paths                map[string]*string // the flag of each data file

	built map[string]string // the binary of each package
}

func main() {
	log.SetFlags(0)
	s := parseFlags()
	var failed []string
	for _, t := range s.choose(flag.Args()) {
		if err := s.produce(t); err != nil {
			log.Printf("%s: %v", t.name, err)
			failed = append(failed, t.name)
		}
	}
	if len(failed) > 0 {
		log.Fatalf("not made: %s", strings.Join(failed, ", "))
	}
}

func parseFlags() *session {
	s := &session{paths: map[string]*string{}, built: map[string]string{}}
	cache, _ := os.UserCacheDir()
	flag.BoolVar(&s.quick, "quick", false, "use small budgets and a few studied puzzles, and only print the tables")
	flag.StringVar(&s.work, "work", filepath.Join(cache, "p3synth", "benchmarks"), "keep finished runs in `DIR`")
	flag.StringVar(&s.python, "python", "python3", "the `COMMAND` of CPython 3.11")
	flag.StringVar(&s.beside, "beside", "", "time the enumerator beside another build, this `COMMAND`")
	flag.IntVar(&s.workers, "workers", 1, "search `N` puzzles at once, a core each")
	models := flag.String("models", "", "the `NAMES` of the models to compare (default: all, and with -quick not the transformer)")
	flag.StringVar(&s.data, "data", os.Getenv("P3SYNTH_DATA"), "the `DIR` in which the files below are looked for")
	for name, file := range dataFiles {
		s.paths[name] = flag.String(name, "", fmt.Sprintf("the `PATH` of %s (default: DIR/%s)", file.holds, file.path))
	}
	flag.Usage = func() {
		log.Printf("usage: go run ./tools/benchmarks [FLAG...] [TABLE...]\ntables: %s", strings.Join(tableNames(), " "))
		flag.PrintDefaults()
	}
	flag.Parse()
	s.models = strings.Split(scaled(s, "uniform,copying,bag,forest,transformer", "uniform,copying,bag,forest"), ",")
	if *models != "" {
		s.models = strings.Split(*models, ",")
	}
	// The interpreter starts once for each solution, so go past any wrapper, such as pyenv's.
	python, err := exec.Command(s.python, "-c", "import sys; assert sys.version_info[:2] == (3, 11); print(sys.executable)").Output()
	if err != nil {
		log.Fatalf("%s is not CPython 3.11, which -python can name: %v", s.python, err)
	}
	s.python = strings.TrimSpace(string(python))
	if _, err := os.Stat(page); err != nil {
		log.Fatal("run this in the root of a clone: ", err)
	}
	return s
}

func tableNames() (names []string) {
	for _, t := range tables {
		names = append(names, t.name)
	}
	return names
}

// choose returns the named tables. With none named it is all of them, or with -beside only that comparison.
func (s *session) choose(names []string) (chosen []table) {
	for _, name := range names {
		i := slices.Index(tableNames(), name)
		if i < 0 {
			log.Fatalf("%s is no table: flags go first, and the tables are %s", name, strings.Join(tableNames(), ", "))
		}
		chosen = append(chosen, tables[i])
	}
	if s.beside != "" {
		return append(chosen, beside)
	}
	if len(chosen) == 0 {
		return tables
	}
	return chosen
}

// produce makes a table, prints it, and after a full run puts it in the page.
func (s *session) produce(t table) (err error) {
	defer func() {
		if stop := recover(); stop != nil {
			failed, ok := stop.(failure)
			if !ok {
				panic(stop)
			}
			err = failed.error
		}
	}()
	check(os.MkdirAll(s.work, 0o777))
	text := t.make(s)
	fmt.Printf("\n## %s\n\n%s", t.name, text)
	if !s.quick && t.name != beside.name {
		updatePage(page, t.name, text)
	}
	return nil
}

// A failure, as a panic, ends the making of one table. The others go on.
type failure struct{ error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// scaled picks the value for a full run or for a quick one.
func scaled[T any](s *session, full, quick T) T {
	if s.quick {
		return quick
	}
	return full
}

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// A taskSet is the files of some tasks, and by name the cases that score a program for each.
type taskSet struct {
	files []string
	cases map[string]cases
}

// cases are in the forms that the scorer takes. No solver sees the further ones.
type cases struct {
	Given   []any `json:"given"`
	Further []any `json:"further"`
}

// records decodes a file of JSON Lines, and keeps its numbers as they are written.
func records[T any](path string) (all []T) {
	decoder := json.NewDecoder(bytes.NewReader(must(bench.ReadFile(path))))
	decoder.UseNumber()
	for decoder.More() {
		var record T
		check(decoder.Decode(&record))
		all = append(all, record)
	}
	return all
}

// families returns those of P3 that have further parameters, with their puzzles.
func (s *session) families() (taskSet, []bench.Entry) {
	further := map[string][]string{}
	for _, r := range records[struct {
		Family     string
		Parameters []string
	}](s.locate("further")) {
		further[r.Family] = r.Parameters
	}
	puzzles := slices.DeleteFunc(s.puzzles("p3"), func(p bench.Entry) bool { return further[bench.Family(p.Name)] == nil })
	set := taskSet{[]string{s.puzzleFile(puzzles)}, map[string]cases{}}
	for _, p := range puzzles {
		family := bench.Family(p.Name)
		c, seen := set.cases[family]
		if !seen {
			for _, parameters := range further[family] {
				c.Further = append(c.Further, map[string]string{"sat": p.Source, "parameters": parameters})
			}
		}
		c.Given = append(c.Given, map[string]string{"sat": p.Source})
		set.cases[family] = c
	}
	return set, puzzles
}

// examples returns a set of {name, examples, tests}. A quick run takes a few.
func (s *session) examples(name string) taskSet {
	all := records[struct {
		Name            string
		Examples, Tests []any
	}](filepath.Join(s.locate("examples"), name+".jsonl"))
	set := taskSet{cases: map[string]cases{}}
	var given []map[string]any
	for some := range slices.Chunk(all, scaled(s, 1, max(1, len(all)/quickPuzzles))) {
		task := some[0]
		set.cases[task.Name] = cases{task.Examples, task.Tests}
		given = append(given, map[string]any{"name": task.Name, "examples": task.Examples})
	}
	set.files = []string{s.linesFile("examples.jsonl", jsonLines(given))}
	return set
}

// sygus gives the solver the SyGuS files themselves, since those also hold constants.
func (s *session) sygus() taskSet {
	set := s.examples("sygus")
	set.files = nil
	for _, name := range slices.Sorted(maps.Keys(set.cases)) {
		set.files = append(set.files, filepath.Join(s.locate("examples"), "sygus", name+".sl"))
	}
	return set
}

// A grade is how far a program gets in CPython.
type grade struct {
	bench.Line
	Fit, General bool
}

// grade scores the programs of a run, whose lines have the names of the set's tasks.
func (s *session) grade(r run, set taskSet) []grade {
	const scorer = "tools/benchmarks/score.py"
	grades := make([]grade, len(r))
	for i, line := range r {
		grades[i].Line = line
		if !isSolved(line) {
			continue
		}
		c, known := set.cases[line.Name]
		if !known {
			failf("a result is of no task in the set")
		}
		task := must(json.Marshal(map[string]any{"sol": line.Sol, "given": c.Given, "further": c.Further}))
		cmd := exec.Command(s.python, "-I", scorer)
		cmd.Stdin = bytes.NewReader(task)
		printed, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.Exited()) { // A signal is a case that ran too long.
			failf("%s: %w", cmd, err)
		}
		grades[i].Fit, grades[i].General = strings.Contains(string(printed), "fit"), strings.Contains(string(printed), "general")
	}
	return grades
}

func (s *session) synthesize(limit time.Duration, set taskSet) []grade {
	return s.grade(s.search("synthesize", "", set.files, []string{"--time", fmt.Sprint(s.seconds(limit))}), set)
}

// A tally counts the grades of some tasks.
type tally struct{ tasks, fit, general, direct, rejected int }

func tallyOf(grades []grade) (t tally) {
	add := func(count *int, applies bool) {
		if applies {
			*count++
		}
	}
	for _, g := range grades {
		t.tasks++
		add(&t.fit, g.Fit)
		add(&t.general, g.General)
		add(&t.direct, g.General && g.Program == synth.Direct)
		// Plain solve claims only its own instance, which has been confirmed.
		add(&t.rejected, g.Reason == rejection || isSolved(g.Line) && g.Digest != "" && !g.Fit)
	}
	return t
}

// programsTable holds only totals, so that it can cover the sealed sets. A quick run leaves those out.
func (s *session) programsTable() string {
	g := newGrid("tasks", "how many", "time each", "fit", "general", "general and direct", "rejected by CPython")
	row := func(name string, limit time.Duration, grades []grade) {
		t := tallyOf(grades)
		g.row(name, t.tasks, duration(s.seconds(limit)), t.fit, t.general, t.direct, t.rejected)
	}
	families, puzzles := s.families()
	grades, studied := s.synthesize(longTime, families), s.studied().Families
	row("P3's families", longTime, grades)
	row("the sealed of those", longTime, slices.DeleteFunc(grades, func(g grade) bool { return studied[g.Name] }))

	solved := s.solveFor(shortTime, selected(puzzles, bench.Selection{First: true}))
	for i, line := range solved {
		solved[i].Name = bench.Family(line.Name)
	}
	row("P3's families, by `solve` on the first instance", shortTime, s.grade(solved, families))

	row("`sygus`", peerTime, s.synthesize(peerTime, s.sygus()))
	row("`dreamcoder`", peerTime, s.synthesize(peerTime, s.examples("dreamcoder")))
	if !s.quick {
		row("`bustle`, sealed", peerTime, s.synthesize(peerTime, s.examples("bustle")))
		row("`lambdabeam`, sealed", longTime, s.synthesize(longTime, s.examples("lambdabeam")))
	}
	return g.String()
}

func (s *session) sygusTable() string {
	set := s.sygus()
	g := newGrid("solver", fmt.Sprintf("fit in %s, of %d", duration(s.seconds(peerTime)), len(set.files)))
	g.row("p3synth", tallyOf(s.synthesize(peerTime, set)).fit)
	var r run
	for batch := range slices.Chunk(set.files, peerBatch) {
		r = append(r, s.runPeer("cvc5", "tools/peers/sygus.py", append([]string{fmt.Sprint(s.seconds(peerTime))}, batch...)...)...)
	}
	g.row("cvc5 "+r.peerVersion(), r.solved())
	return g.String()
}

package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/p3synth/p3synth/bench"
)

// dataFiles are named as their flags are. Those that "p3synth fetch" downloads are found by that name too.
var dataFiles = map[string]struct{ holds, path string }{
	"p3":        {"P3's puzzles", "p3/puzzles.json"},
	"p3-138":    {"the paper's 138 puzzles", "p3/138puzzles.json"},
	"p3-split":  {"P3's split", "p3/split.json"},
	"studied":   {"the part of P3 that is not sealed", "p3/study.json"},
	"generated": {"model-written puzzles", "generated.jsonl"},
	"inputs":    {"CRUXEval's functions as puzzles", "inputs.jsonl"},
	"further":   {"further parameters for P3's families", "p3/further.jsonl.gz"},
	"examples":  {"a folder of sets of {name, examples, tests}", "examples"},
	"verdicts":  {"a folder of {sat, sol, expect} files", "verdicts"},
}

func (s *session) locate(name string) string {
	if path := *s.paths[name]; path != "" {
		return path
	}
	path := filepath.Join(s.data, dataFiles[name].path)
	if _, err := os.Stat(path); err == nil && s.data != "" {
		return path
	}
	path, err := bench.Locate(name)
	if err != nil {
		failf("it needs %s: give -%s or -data (%w)", dataFiles[name].holds, name, err)
	}
	return path
}

// quickPuzzles is about how many puzzles of a set a quick run takes.
const quickPuzzles = 20

// puzzles returns a data file's puzzles. A quick run takes a few families, and studied ones in place of sealed ones.
func (s *session) puzzles(name string) (all []bench.Entry) {
	if s.quick && (name == "p3" || name == "p3-138") {
		name = "studied"
	}
	families := map[string]int{}
	for p, err := range bench.Puzzles(s.locate(name)) {
		check(err)
		check(p.Err)
		if _, seen := families[bench.Family(p.Name)]; !seen {
			families[bench.Family(p.Name)] = len(families)
		}
		all = append(all, p)
	}
	stride := scaled(s, 1, max(1, len(families)/quickPuzzles))
	return slices.DeleteFunc(all, func(p bench.Entry) bool { return families[bench.Family(p.Name)]%stride != 0 })
}

func selected(puzzles []bench.Entry, selection bench.Selection) []bench.Entry {
	return slices.DeleteFunc(puzzles, func(p bench.Entry) bool { return !selection.Has(p) })
}

func (s *session) firstInstances() []bench.Entry {
	return selected(s.puzzles("p3"), bench.Selection{First: true})
}

func (s *session) testSplit() bench.Selection {
	return bench.Selection{Families: must(bench.ReadSplit(s.locate("p3-split"), "test"))}
}

// studied picks the families of P3 that may be shown by name. All others are sealed.
func (s *session) studied() bench.Selection {
	families := map[string]bool{}
	for _, p := range must(bench.Load(s.locate("studied"))) {
		families[bench.Family(p.Name)] = true
	}
	return bench.Selection{Families: families}
}

// puzzleFile writes puzzles into the work folder.
func (s *session) puzzleFile(puzzles []bench.Entry) string {
	records := make([]map[string]string, len(puzzles))
	for i, p := range puzzles {
		records[i] = map[string]string{"name": p.Name, "sat": p.Source, "module": p.Module}
	}
	return s.linesFile("puzzles.jsonl", jsonLines(records))
}

func (s *session) linesFile(label string, text []byte) string {
	return keep(s.pathFor(label, string(text)), func() []byte { return text })
}

func jsonLines[T any](records []T) (text []byte) {
	for _, record := range records {
		text = append(text, must(bench.MarshalLine(record))...)
	}
	return text
}

package main

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/bench"
)

// mostTries is the enumerator's budget for a puzzle.
func (s *session) mostTries() int { return scaled(s, 1_000_000, 10_000) }

func (s *session) enumerate(puzzles []bench.Entry, model string, tries int) run {
	return s.solve(puzzles, "--solver", "enumerate", "--model", model, "--tries", fmt.Sprint(tries))
}

func (s *session) uniformRun() run { return s.enumerate(s.firstInstances(), "uniform", s.mostTries()) }

func isTrained(model string) bool { return model != "uniform" && model != "copying" }

func (s *session) modelsTable() string {
	var budgets []any
	for tries := 100; tries <= s.mostTries(); tries *= 10 {
		budgets = append(budgets, tries)
	}
	g := newGrid(append([]any{"puzzles", "model"}, budgets...)...)
	row := func(puzzles, model string, r run) {
		cells := []any{fmt.Sprintf("%s (%d)", puzzles, len(r)), model}
		for _, tries := range budgets {
			cells = append(cells, r.solvedWithin(tries.(int)))
		}
		g.row(cells...)
	}
	test, old := s.testSplit(), s.puzzles("p3-138")
	row("first instances", "uniform", s.uniformRun())
	row("the test split", "uniform", s.uniformRun().in(test))
	for _, model := range s.models {
		if model != "uniform" {
			row("the test split", model, s.enumerate(selected(s.firstInstances(), test), model, s.mostTries()))
		}
	}
	row("the paper's set", "uniform", s.enumerate(old, "uniform", s.mostTries()))
	for _, model := range s.models {
		if isTrained(model) {
			row("the paper's set", "bootstrapped "+model, s.bootstrap(old, "--model", model, "--tries", fmt.Sprint(s.mostTries()),
				"--round-tries", fmt.Sprint(s.mostTries()/100)))
		}
	}
	return g.String()
}

func (s *session) trainersTable() string {
	few, many := s.mostTries()/1000, s.mostTries()/10
	g := newGrid("trainer", "examples", "CPU time, with the held-out training", "held-out log₂-likelihood", "of uniform",
		"test split at "+count(few)+" tries", "at "+count(many))
	test, solutions := selected(s.firstInstances(), s.testSplit()), "--practice=500"
	if s.quick { // golearn takes minutes over those.
		solutions = s.linesFile("solutions.jsonl", jsonLines(s.uniformRun()))
	}
	type training struct {
		CPU        float64
		Solutions  int     `json:"examples"`
		Likelihood float64 `json:"log2_likelihood"`
		Uniform    float64 `json:"uniform_log2_likelihood"`
	}
	for _, flags := range []string{"--trainer seeded", "--trainer golearn", "--model bag"} {
		args := append([]string{s.p3synth(), "train", solutions}, strings.Fields(flags)...)
		model := s.pathFor("model", args...)
		t := remember(model+".json", func() (t training) {
			announce(args)
			cmd := onCores(1, append(args, "--out", model)...)
			check(json.Unmarshal(execute(cmd), &t))
			t.CPU = cpuSeconds(cmd)
			return t
		})
		r := s.enumerate(test, model, many)
		g.row("`"+flags+"`", t.Solutions, duration(t.CPU), likelihood(t.Likelihood), likelihood(t.Uniform), r.solvedWithin(few), r.solved())
	}
	return g.String()
}

func likelihood(bits float64) string {
	if bits == 0 {
		return "none held out"
	}
	return fmt.Sprintf("%.2f", bits)
}

func (s *session) trainingTable() string {
	sizes := scaled(s, []int{1000, 10_000}, []int{1000})
	headings := []any{"model"}
	for _, size := range sizes {
		headings = append(headings, "training on "+count(size)+" solutions")
	}
	g := newGrid(append(headings, "ranking every slot of a puzzle")...)
	for _, model := range []string{"forest", "bag"} {
		cells := []any{model}
		for _, size := range sizes {
			b := s.goBenchmark("./models", fmt.Sprintf("Train/%s/%d", model, size))
			cells = append(cells, duration(b["ns/op"]/1e9)+", "+mebibytes(b["B/op"])+" allocated")
		}
		g.row(append(cells, duration(s.goBenchmark("./models", "Rank/"+model)["ns/op"]/1e9))...)
	}
	return g.String()
}

// goBenchmark runs one benchmark of a package's tests, and returns its figures by their units.
func (s *session) goBenchmark(pkg, name string) map[string]float64 {
	pattern := "^Benchmark" + strings.ReplaceAll(name, "/", "$/^") + "$"
	printed := s.outputOf(s.build(pkg, "test", "-c"), "-test.run=^$", "-test.bench="+pattern, "-test.benchtime="+scaled(s, "5s", "100ms"))
	for line := range strings.Lines(printed) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] == "Benchmark"+name {
			figures := map[string]float64{}
			for pair := range slices.Chunk(fields[2:], 2) {
				figures[pair[1]] = must(strconv.ParseFloat(pair[0], 64))
			}
			return figures
		}
	}
	failf("%s has no Benchmark%s", pkg, name)
	return nil
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

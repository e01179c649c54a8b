package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strings"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

var answerTypes = []string{
	"int", "float", "str", "List[int]", "List[str]", "List[List[int]]", "Set[int]", "Dict[str, int]", "List[List[List[int]]]", "List[bool]",
}

// hopeless returns a puzzle that fails at once, with parameters of the usual types for the enumerator to build on.
func hopeless(answerType string) string {
	return "def sat(a: " + answerType + `, n=12, x=-5, f=2.5, s="Hello, wörld", nums=[4, 17, 2, 9], words=['b', 'ca'], d={'k': 3}):
    return a == n + 100 and a == 'no'`
}

// timings is how often a short measurement is made. The best counts.
const timings = 3

func cpuSeconds(cmd *exec.Cmd) float64 {
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// triesASecond times the enumerator of one build, in the CPU time of the whole process.
func triesASecond(command string, tries int, puzzles ...string) float64 {
	cmd := onCores(1, append([]string{command, "solve", "--solver", "enumerate", "--tries", fmt.Sprint(tries)}, puzzles...)...)
	made := 0.0
	for line := range strings.Lines(string(execute(cmd))) {
		var result struct{ Tries float64 }
		check(json.Unmarshal([]byte(line), &result))
		made += result.Tries
	}
	return made / cpuSeconds(cmd)
}

func (s *session) speedTable() string {
	short, long := s.mostTries()/10, s.mostTries()*10
	g := newGrid("thousands of tries a second", "over "+count(short)+" tries", "over "+count(long))
	for _, answerType := range answerTypes {
		cells := []any{"`" + answerType + "`"}
		for _, tries := range []int{short, long} {
			speed := remember(s.pathFor("speed.json", s.p3synth(), fmt.Sprint(tries), hopeless(answerType)), func() float64 {
				return triesASecond(s.p3synth(), tries, "--code", hopeless(answerType))
			})
			cells = append(cells, rounded(speed/1000))
		}
		g.row(cells...)
	}
	unsolved := s.uniformRun().where(func(line bench.Line) bool { return line.Status == synth.OutOfTries })
	median := unsolved.median(func(line bench.Line) float64 { return float64(line.Tries) / line.Seconds })
	p3 := newGrid("first instances that `uniform` leaves unsolved at "+count(s.mostTries())+" tries", "median tries a second")
	p3.row(len(unsolved), rounded(median))
	return g.String() + "\n" + p3.String()
}

// besideTable lets the two builds take turns, so that both meet the same load. Nothing of it is kept.
func (s *session) besideTable() string {
	tries := scaled(s, 2_000_000, 100_000)
	g := newGrid("thousands of tries a second", "this build", s.beside, "ratio")
	row := func(name string, tries int, puzzles ...string) float64 {
		var ours, theirs float64
		for range timings {
			ours = math.Max(ours, triesASecond(s.p3synth(), tries, puzzles...))
			theirs = math.Max(theirs, triesASecond(s.beside, tries, puzzles...))
		}
		g.row(name, rounded(ours/1000), rounded(theirs/1000), fmt.Sprintf("%.2f", ours/theirs))
		return ours / theirs
	}
	var ratios []float64
	for _, answerType := range answerTypes {
		ratios = append(ratios, row("`"+answerType+"`", tries, "--code", hopeless(answerType)))
	}
	g.row("geometric mean", "", "", fmt.Sprintf("%.2f", geometricMean(ratios)))
	row("the studied first instances, with `uniform`", tries/100, s.puzzleFile(s.puzzles("studied")), "--first", "--model", "uniform")
	return g.String()
}

package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/bench/report"
	"github.com/p3synth/p3synth/internal/output"
)

// The time for each puzzle, which a quick run divides by quickDivisor.
const (
	longTime     = 10 * time.Second
	peerTime     = 2 * time.Second
	shortTime    = time.Second
	quickDivisor = 20
	seeds        = 3
)

func (s *session) seconds(full time.Duration) float64 {
	return scaled(s, full, full/quickDivisor).Seconds()
}

func (s *session) solveFor(limit time.Duration, puzzles []bench.Entry, flags ...string) run {
	return s.solve(puzzles, append(flags, "--time", fmt.Sprint(s.seconds(limit)))...)
}

// seedRuns are the long runs on P3's first instances.
func (s *session) seedRuns() (runs []run) {
	for seed := range seeds {
		runs = append(runs, s.solveFor(longTime, s.firstInstances(), "--seed", fmt.Sprint(seed)))
	}
	return runs
}

func (s *session) medianRun() run {
	return slices.SortedStableFunc(slices.Values(s.seedRuns()), func(a, b run) int { return a.solved() - b.solved() })[seeds/2]
}

func (s *session) enumeratorRun() run {
	return s.solveFor(shortTime, s.firstInstances(), "--solver", "enumerate")
}

func (s *session) machineTable() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			processor = strings.TrimSpace(name)
		}
	}
	python := strings.Fields(string(execute(exec.Command(s.python, "--version"))))
	g := newGrid("processor", "cores", "searches at once", "Go", "CPython")
	g.row(processor, runtime.NumCPU(), s.workers, strings.TrimPrefix(runtime.Version(), "go"), python[len(python)-1])
	return g.String()
}

func (s *session) solvedTable() string {
	studied := s.studied()
	g := newGrid("puzzles", "time a puzzle", "solved", "sealed", "median time, if solved", "not confirmed by gpython", "rejected by CPython")
	row := func(name string, limit time.Duration, r run, ofP3 bool) {
		sealed, solved := "", r.where(isSolved)
		if ofP3 {
			sealed = r.outside(studied).share()
		}
		g.row(name, duration(s.seconds(limit)), r.share(), sealed, duration(solved.median(func(l bench.Line) float64 { return l.Seconds })),
			len(solved.where(func(l bench.Line) bool { return !l.Confirmed })), r.rejected())
	}
	for seed, r := range s.seedRuns() {
		row(fmt.Sprint("first instances, seed ", seed), longTime, r, true)
	}
	all := s.solveFor(shortTime, s.puzzles("p3"))
	row("first instances", shortTime, all.in(bench.Selection{First: true}), true)
	row("first instances, `--solver enumerate`", shortTime, s.enumeratorRun(), true)
	row("all instances", shortTime, all, true)
	row("model-written puzzles from the ACES archives, which the built-in models trained on", shortTime, s.solveFor(shortTime, s.puzzles("generated")), false)
	row("CRUXEval functions, to find an input for a given output", shortTime, s.solveFor(shortTime, s.puzzles("inputs")), false)
	return g.String()
}

// Codex's best run, as P3's puzzles/README.md gives it.
const codexSolved, codexSealed = 346, 99

func (s *session) codexTable() string {
	all, studied := s.medianRun(), s.studied()
	fair := all.where(func(line bench.Line) bool { return !strings.Contains(line.Sat, "import") })
	g := newGrid("solver", "solved", "sealed")
	g.row("p3synth, median seed", all.solved(), all.outside(studied).solved())
	g.row("the same, without puzzles that import", fair.solved(), fair.outside(studied).solved())
	if !s.quick {
		g.row("Codex, best published run", codexSolved, codexSealed)
	}
	return g.String()
}

func (s *session) unsolvedTable() string { return neverSolved(s.seedRuns(), s.studied()) }

// neverSolved names the studied puzzles that no run solves.
func neverSolved(runs []run, studied bench.Selection) string {
	solved, byModule := map[string]bool{}, map[string][]string{}
	for _, line := range slices.Concat(runs...).where(isSolved) {
		solved[line.Name] = true
	}
	for _, line := range runs[0].in(studied) {
		if !solved[line.Name] {
			byModule[line.Module] = append(byModule[line.Module], bench.Family(line.Name))
		}
	}
	g := newGrid("module", "puzzles")
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		slices.Sort(byModule[module])
		g.row(module, strings.Join(byModule[module], ", "))
	}
	return g.String()
}

var peers = []string{"CrossHair", "Hypothesis"}

// peerBatch is the most puzzles that an interruption makes a peer repeat.
const peerBatch = 25

func (s *session) peerRun(peer string) (r run) {
	for batch := range slices.Chunk(s.firstInstances(), peerBatch) {
		r = append(r, s.runPeer(peer, "tools/peers/peers.py", peer, fmt.Sprint(s.seconds(peerTime)), s.puzzleFile(batch))...)
	}
	return r
}

// runPeer does not depend on the build of p3synth, so it is kept from one to the next. The script confirms the answers.
func (s *session) runPeer(peer, script string, arguments ...string) run {
	const requirements = "tools/peers/requirements.txt"
	venv := s.pathFor("venv", requirements, s.python)
	python := filepath.Join(venv, "bin", "python")
	keep(venv+"-installed", func() []byte {
		execute(exec.Command(s.python, "-m", "venv", venv))
		return execute(exec.Command(python, "-m", "pip", "install", "-r", requirements))
	})
	args := append([]string{python, script}, arguments...)
	return readRun(keep(s.pathFor(peer+".jsonl", append(args, requirements)...), func() []byte {
		announce(args)
		return execute(onCores(1, args...))
	}))
}

func (r run) peerVersion() string {
	_, version, _ := strings.Cut(r[0].Settings.Get("solver"), "==")
	return version
}

func (s *session) peersTable() string {
	studied, limit := s.studied(), s.seconds(peerTime)
	inTime := s.medianRun().where(func(line bench.Line) bool { return line.Seconds <= limit })
	g := newGrid("solver", "solved in "+duration(limit), "sealed")
	g.row("p3synth", inTime.solved(), inTime.outside(studied).solved())
	for _, peer := range peers {
		r := s.peerRun(peer)
		g.row(peer+" "+r.peerVersion(), r.solved(), r.outside(studied).solved())
	}
	return g.String()
}

// plot draws the picture, which a quick run leaves in the work folder, and returns the link to it.
func (s *session) plot() string {
	labelled := func(label string, r run) string { return label + "=" + s.linesFile("curve.jsonl", jsonLines(r)) }
	curves := []string{labelled("p3synth", s.medianRun()), labelled("enumerator alone", s.enumeratorRun())}
	for _, peer := range peers {
		curves = append(curves, labelled(peer, s.peerRun(peer)))
	}
	draft := scaled(s, "", filepath.Join(s.work, "quick.svg"))
	check(output.Write(cmp.Or(draft, plotFile), output.Plot, must(report.LoadFigures(curves...)).WriteSVG))
	return fmt.Sprintf("![Puzzles solved against time](%s)\n", cmp.Or(draft, filepath.Base(plotFile)))
}

func (s *session) partsTable() string {
	puzzles := s.puzzleFile(slices.Concat(s.puzzles("studied"), s.puzzles("generated"), s.puzzles("inputs")))
	return s.outputOf(s.build("./tools/ablation"), "-tries", scaled(s, "20000", "500"), puzzles)
}

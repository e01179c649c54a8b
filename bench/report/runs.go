package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// An Outcome is what one run made of one puzzle.
type Outcome struct {
	Status      synth.Status `json:"status"`
	Strategy    string       `json:"strategy,omitempty"`
	Tries       int64        `json:"tries"`
	Seconds     float64      `json:"seconds"`
	Samples     int          `json:"samples,omitempty"`
	Correct     int          `json:"correct,omitempty"`
	Unsupported int          `json:"unsupported,omitempty"`
	// Difficulty runs from 0 to 1, which is for unsolved puzzles alone. It is nil if the puzzle did not run.
	Difficulty *float64 `json:"difficulty"`
	Sol        string   `json:"sol,omitempty"`
	Reason     string   `json:"reason,omitempty"`

	Program synth.ProgramKind `json:"program,omitempty"`
	MadeUp  *synth.MadeUp     `json:"made_up,omitempty"`
	// NearestMiss is the best program for an unsolved task.
	NearestMiss *synth.NearestMiss `json:"nearest_miss,omitempty"`
}

func (o *Outcome) solved() bool { return o.Status == synth.Solved }

// A Comparison is one puzzle in all the runs.
type Comparison struct {
	Name     string     `json:"name"`
	Type     string     `json:"type,omitempty"`
	Module   string     `json:"module,omitempty"`
	Sat      string     `json:"sat"`
	Outcomes []*Outcome `json:"outcomes"` // one for each run, nil where the run does not have the puzzle
}

// A loader sorts result files into runs.
type loader struct {
	*Report
	puzzles  map[bench.Key]*Comparison
	withText bool
}

// add reads the files of one argument: a file, a folder, or either after "LABEL=".
func (l *loader) add(arg string) error {
	label := ""
	if _, err := os.Stat(arg); err != nil {
		if before, after, ok := strings.Cut(arg, "="); ok {
			label, arg = before, after
		}
	}
	paths, err := bench.JSONFiles(arg)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := l.addFile(path, label); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) addFile(path, label string) error {
	run := -1
	for line, err := range bench.Results(path) {
		if err != nil {
			return err
		}
		if run < 0 {
			run = l.runFor(path, label, line.Settings)
		}
		l.Runs[run].Settings = line.Settings
		l.Runs[run].noteProgram(&line)
		key := line.Key()
		if !l.withText || line.Digest == "" {
			line.NearestMiss = nil
		}
		if !l.withText {
			line.Sat, line.Sol, line.Reason = "", "", ""
		}
		p := l.puzzles[key]
		if p == nil {
			p = &Comparison{Name: line.Name, Sat: line.Sat}
			l.puzzles[key], l.Puzzles = p, append(l.Puzzles, p)
		}
		p.Type, p.Module = cmp.Or(line.Type, p.Type), cmp.Or(line.Module, p.Module)
		p.extendTo(run + 1)
		p.Outcomes[run] = &Outcome{
			Status: line.Status, Strategy: line.Strategy, Tries: line.Tries, Seconds: line.Seconds,
			Samples: line.Samples, Correct: line.Correct, Unsupported: line.Unsupported,
			Sol: line.Sol, Reason: line.Reason, Program: line.Program, MadeUp: line.MadeUp, NearestMiss: line.NearestMiss,
		}
	}
	if run < 0 {
		l.Warnings = append(l.Warnings, path+" holds no results")
	}
	return nil
}

func (p *Comparison) extendTo(runs int) {
	for len(p.Outcomes) < runs {
		p.Outcomes = append(p.Outcomes, nil)
	}
}

// runFor returns the index of the run that a file belongs to. Files with one label are one
// run, and so are different shards with the same settings.
func (l *loader) runFor(path, label string, settings bench.Settings) int {
	shard, _ := bench.ParseShard(settings.Get("shard"))
	find := func(ignored ...string) int {
		return slices.IndexFunc(l.Runs, func(r *Run) bool {
			if label != "" || r.Label != "" {
				return label == r.Label
			}
			return shard.Count > 1 && shard.Count == r.shards[0].Count && !slices.Contains(r.shards, shard) &&
				len(r.Settings.Diff(settings, append(ignored, "shard")...)) == 0
		})
	}
	i := find()
	if i < 0 { // A retry leaves shards with mixed budgets, so those join their neighbours in a folder.
		if i = find(bench.Budget...); i >= 0 && filepath.Dir(l.Runs[i].Files[0]) != filepath.Dir(path) {
			i = -1
		}
	}
	if i < 0 {
		i, l.Runs = len(l.Runs), append(l.Runs, &Run{Label: label})
	}
	l.Runs[i].Files, l.Runs[i].shards = append(l.Runs[i].Files, path), append(l.Runs[i].shards, shard)
	return i
}

// nameRuns labels the runs after their files, or by more of their paths where that is ambiguous.
func (r *Report) nameRuns() {
	uses := map[string]int{}
	for _, run := range r.Runs {
		uses[cmp.Or(run.Label, run.shortName())]++
	}
	for _, run := range r.Runs {
		if run.Label == "" {
			if run.Label = run.shortName(); uses[run.Label] > 1 {
				run.Label = run.Files[0]
			}
		}
	}
}

func (r *Run) shortName() string {
	name := bench.Stem(r.Files[0])
	if len(r.Files) > 1 {
		name = strings.TrimRight(name, "0123456789-_. ")
	}
	if dir := filepath.Base(filepath.Dir(r.Files[0])); dir != "." && slices.Contains([]string{"", "shard", "results"}, name) {
		return dir
	}
	return cmp.Or(name, "run")
}

// missingShards says which shards of a run no file stood for, if any.
func (r *Run) missingShards() (warning string) {
	count, present := r.shards[0].Count, map[bench.Shard]bool{}
	for _, shard := range r.shards {
		present[shard] = true
	}
	if len(present) >= count {
		return ""
	}
	const shown = 10
	var missing []string
	for i := 0; i < count && len(missing) < shown; i++ {
		if !present[bench.Shard{Index: i, Count: count}] {
			missing = append(missing, fmt.Sprint(i))
		}
	}
	if count-len(present) > shown {
		missing = append(missing, "...")
	}
	return fmt.Sprintf("%s has results from %d of its %d shards (missing: %s)", r.Label, len(present), count, strings.Join(missing, ", "))
}

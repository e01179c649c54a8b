// Package report compares runs from their result files, as text, JSON, a web page or a plot.
package report

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// format is the version of a Report's JSON form.
const format = 1

// A Report is one or more runs side by side. Its JSON form is what `p3synth report --json` prints.
type Report struct {
	Format       int           `json:"format"`
	Runs         []*Run        `json:"runs"`
	Correlations []Correlation `json:"correlations"`
	Warnings     []string      `json:"warnings,omitempty"`
	Puzzles      []*Comparison `json:"puzzles"` // last, for WriteJSON
}

// A Run holds the totals of one run.
type Run struct {
	Label    string         `json:"label"`
	Files    []string       `json:"files"`
	Settings bench.Settings `json:"settings"`
	Share
	Seconds            float64                   `json:"seconds"`
	Statuses           map[synth.Status]int      `json:"statuses"`
	ByTries            []Point                   `json:"by_tries"`
	BySeconds          []Point                   `json:"by_seconds"`
	ByType             map[string]Share          `json:"by_type"`
	ByModule           map[string]Share          `json:"by_module"`
	ByStrategy         map[string]int            `json:"by_strategy"`
	ByProgram          map[synth.ProgramKind]int `json:"by_program,omitempty"`
	Samples            int                       `json:"samples,omitempty"`
	UnsupportedSamples int                       `json:"unsupported_samples,omitempty"`
	PassAt             []Pass                    `json:"pass_at,omitempty"`

	shards         []bench.Shard
	tries, seconds curve
	programs       []string // the first few, as the text lists them
}

// A Share counts solved puzzles among some.
type Share struct {
	Solved  int `json:"solved"`
	Puzzles int `json:"puzzles"`
}

func (s Share) plus(o *Outcome) Share {
	s.Puzzles++
	if o.solved() {
		s.Solved++
	}
	return s
}

// A Point is the number of puzzles that were each solved within some tries or seconds.
type Point struct {
	Within float64 `json:"within"`
	Solved int     `json:"solved"`
}

// A Pass is pass@K, from 0 to 1, as a mean over all the puzzles of a run.
type Pass struct {
	K    int     `json:"k"`
	Rate float64 `json:"rate"`
}

// A Correlation is Spearman's, between two runs' difficulties of the puzzles that both ran.
type Correlation struct {
	Runs     [2]string `json:"runs"`
	Puzzles  int       `json:"puzzles"`
	Spearman *float64  `json:"spearman"` // nil if a run found them all equally hard
}

// Load builds a report from result files and folders of them. The shards of a run count as one,
// and so do all the arguments of the form LABEL=PATH that share a label.
func Load(args ...string) (*Report, error) { return load(args, true) }

// LoadFigures is [Load] without the puzzles' sources, solutions and reasons, which take most of the memory.
func LoadFigures(args ...string) (*Report, error) { return load(args, false) }

func load(args []string, withText bool) (*Report, error) {
	r := &Report{Format: format, Correlations: []Correlation{}}
	l := loader{r, map[bench.Key]*Comparison{}, withText}
	for _, arg := range args {
		if err := l.add(arg); err != nil {
			return nil, err
		}
	}
	if len(r.Runs) == 0 {
		return nil, errors.New("there are no results in these files")
	}
	r.nameRuns()
	slices.SortStableFunc(r.Puzzles, func(a, b *Comparison) int { return cmp.Compare(a.Name, b.Name) })
	for _, p := range r.Puzzles {
		p.extendTo(len(r.Runs))
	}
	for i, run := range r.Runs {
		run.total(r.Puzzles, i)
		if warning := run.missingShards(); warning != "" {
			r.Warnings = append(r.Warnings, warning)
		}
		if len(run.Files) > 1 {
			delete(run.Settings, "shard")
		}
		for j := range i {
			r.Correlations = append(r.Correlations, r.correlate(j, i))
		}
	}
	if slices.ContainsFunc(r.Runs, func(run *Run) bool { return run.Puzzles != len(r.Puzzles) }) {
		r.Warnings = append(r.Warnings, "the runs do not all cover the same puzzles")
	}
	r.sample(func(run *Run) (*curve, *[]Point) { return &run.tries, &run.ByTries }, 0)
	r.sample(func(run *Run) (*curve, *[]Point) { return &run.seconds, &run.BySeconds }, -3)
	return r, nil
}

// total fills in the run, whose outcomes are at index in each puzzle.
func (r *Run) total(puzzles []*Comparison, index int) {
	r.Statuses, r.ByStrategy = map[synth.Status]int{}, map[string]int{}
	r.ByProgram = map[synth.ProgramKind]int{}
	r.ByType, r.ByModule = map[string]Share{}, map[string]Share{}
	var outcomes []*Outcome
	for _, p := range puzzles {
		o := p.Outcomes[index]
		if o == nil {
			continue
		}
		outcomes = append(outcomes, o)
		r.Share = r.plus(o)
		r.Statuses[o.Status]++
		r.Seconds += o.Seconds
		r.Samples += o.Samples
		r.UnsupportedSamples += o.Unsupported
		r.tries.add(float64(o.Tries), o.solved())
		r.seconds.add(o.Seconds, o.solved())
		if p.Type != "" {
			r.ByType[p.Type] = r.ByType[p.Type].plus(o)
		}
		if p.Module != "" {
			r.ByModule[p.Module] = r.ByModule[p.Module].plus(o)
		}
		if o.Program != "" {
			r.ByProgram[o.Program]++
		}
		if o.solved() && o.Strategy != "" {
			r.ByStrategy[o.Strategy]++
		}
	}
	slices.Sort(r.tries.costs)
	slices.Sort(r.seconds.costs)
	r.PassAt = passRates(outcomes)
	scoreDifficulty(outcomes, r.Settings.Get("solver") == "human")
}

// A curve is what each solved puzzle cost, in order, and the most that any puzzle cost.
type curve struct {
	costs []float64
	end   float64
}

func (c *curve) add(cost float64, solved bool) {
	c.end = max(c.end, cost)
	if solved {
		c.costs = append(c.costs, cost)
	}
}

func (c *curve) solvedWithin(cost float64) int {
	return sort.Search(len(c.costs), func(i int) bool { return c.costs[i] > cost })
}

// sample reads a curve of each run at the same powers of ten, up to the dearest solution of all.
func (r *Report) sample(pick func(*Run) (*curve, *[]Point), exponent int) {
	for more := true; more; exponent++ {
		more = false
		for _, run := range r.Runs {
			c, points := pick(run)
			within := math.Pow10(exponent)
			*points = append(*points, Point{within, c.solvedWithin(within)})
			more = more || c.solvedWithin(within) < len(c.costs)
		}
	}
}

// passRates gives pass@k for powers of ten and for the largest k that every sampled puzzle
// allows. A puzzle without samples counts as failed.
func passRates(outcomes []*Outcome) []Pass {
	most := math.MaxInt
	for _, o := range outcomes {
		if o.Samples > 0 {
			most = min(most, o.Samples)
		}
	}
	if most == math.MaxInt {
		return nil
	}
	var rates []Pass
	for k := 1; ; k = min(10*k, most) {
		sum := 0.0
		for _, o := range outcomes {
			sum += bench.PassAtK(o.Samples, o.Correct, k)
		}
		rates = append(rates, Pass{k, sum / float64(len(outcomes))})
		if k == most {
			return rates
		}
	}
}

// scoreDifficulty puts the effort of each solution on a log scale that ends just past the run's largest.
func scoreDifficulty(outcomes []*Outcome, timed bool) {
	effort := func(o *Outcome) float64 {
		switch {
		case timed:
			return o.Seconds
		case o.Samples > 0:
			return float64(o.Samples) / float64(max(o.Correct, 1))
		}
		return float64(o.Tries)
	}
	largest := 0.0
	for _, o := range outcomes {
		largest = max(largest, effort(o))
	}
	for _, o := range outcomes {
		if o.solved() {
			o.Difficulty = new(math.Log1p(effort(o)) / math.Log1p(largest+1))
		} else if o.Status != synth.Invalid && o.Status != synth.Unsupported {
			o.Difficulty = new(1.0)
		}
	}
}

func (r *Report) correlate(i, j int) Correlation {
	var x, y []float64
	for _, p := range r.Puzzles {
		if a, b := p.Outcomes[i], p.Outcomes[j]; a != nil && b != nil && a.Difficulty != nil && b.Difficulty != nil {
			x, y = append(x, *a.Difficulty), append(y, *b.Difficulty)
		}
	}
	c := Correlation{Runs: [2]string{r.Runs[i].Label, r.Runs[j].Label}, Puzzles: len(x)}
	if rho := bench.RankCorrelation(x, y); len(x) > 1 && !math.IsNaN(rho) {
		c.Spearman = &rho
	}
	return c
}

// keysOf returns, in order, the keys that any run has in one of its maps.
func keysOf[K cmp.Ordered, V any](runs []*Run, pick func(*Run) map[K]V) []K {
	var keys []K
	for _, run := range runs {
		keys = slices.AppendSeq(keys, maps.Keys(pick(run)))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

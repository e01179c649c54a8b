package eval_test

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/testenv"
)

//go:embed testdata/answers.py
var answersScript string

var smallLimits = eval.Limits{Steps: 1_000_000, Memory: 32 << 20}

const anyString = "def sat(s: str): return True"

// function returns the prelude, and p as a function that ends in the given statements.
func (p program) function(name, ending string) string {
	body := strings.ReplaceAll(p.body+ending, "\n", "\n    ")
	return fmt.Sprintf("%sdef %s(%s):\n    %s\n", p.prelude, name, p.params, body)
}

// observer returns a sol that describes the run of p on x, as "what was observed => how it ended".
func (p program) observer(x []int) string {
	sol := p.function("run", "seen.append("+p.observed+")\nreturn "+p.condition) +
		"seen = ['']\ndef sol():\n    try:\n        ending = repr(run(" + pythonList(x) + "))\n"
	for _, class := range strings.Fields(`AssertionError ZeroDivisionError OverflowError IndexError KeyError ValueError
		TypeError UnboundLocalError NameError AttributeError StopIteration RuntimeError Exception`) {
		sol += fmt.Sprintf("    except %s:\n        ending = '%[1]s'\n", class)
	}
	return sol + "    return seen[-1] + ' => ' + ending\n"
}

func pythonList(x []int) string { return strings.ReplaceAll(fmt.Sprint(x), " ", ", ") }

// A run is a program's input, and what the engines agree that it gives.
type run struct {
	x             []int
	sol, describe string
}

func (r run) parts() (seen string, verdict eval.Verdict) {
	seen, ending, _ := strings.Cut(r.describe, " => ")
	switch {
	case ending == "True":
		return seen, eval.Correct
	case ending == "StopIteration" || ending == "Exception" || strings.HasSuffix(ending, "Error") && ending != "AssertionError":
		return seen, eval.Error
	}
	return seen, eval.Wrong
}

// compareEngines runs p on x in both engines. It reports false if that gave nothing more to compare.
func compareEngines(t *testing.T, p program, x []int) (run, bool) {
	sol := p.observer(x)
	screen := eval.Judge{Limits: smallLimits}.Check(t.Context(), anyString, sol)
	vm := eval.Judge{Engine: eval.GPython, Limits: smallLimits}.Check(t.Context(), anyString, sol)
	switch {
	case strings.Contains(screen.Reason+vm.Reason, "internal fault"):
	case screen.Verdict == eval.Limit || vm.Verdict == eval.Limit, screen.Verdict != eval.Correct && screen.Verdict == vm.Verdict:
		return run{}, false
	case screen.Verdict == vm.Verdict && eval.GoValue(screen.Answer) == eval.GoValue(vm.Answer):
		return run{x, sol, eval.GoValue(vm.Answer).(string)}, true
	}
	t.Errorf("the engines differ on\n%s\nscreen:  %v %s\ngpython: %v %s", sol, screen.Answer, screen.Reason, vm.Answer, vm.Reason)
	return run{}, false
}

// effect finds expressions that may change state. Measure evaluates past a failed condition, so they can mislead it.
var effect = regexp.MustCompile(`note|tally|grow|pop|setdefault|:=|\b[gF]\d`)

// compareChecker turns p into a puzzle that asserts what the runs observed, and checks each
// of them several times on one Checker, which shares work between them.
func compareChecker(t *testing.T, r *rand.Rand, p program, runs []run) {
	var wanted []string
	for _, run := range runs {
		seen, _ := run.parts()
		wanted = append(wanted, fmt.Sprintf("'%s': %s", pythonList(run.x), syntax.Quote(seen)))
	}
	p.body = "key = repr(x)\n" + p.body
	sat := p.function("sat", fmt.Sprintf("if %s != {%s}[key]:\n    raise ValueError\nreturn %s", p.observed, strings.Join(wanted, ", "), p.condition))
	puzzle, err := eval.Parse(sat)
	if err != nil {
		t.Errorf("%s\n%v", sat, err)
		return
	}
	checker := eval.NewChecker(t.Context(), puzzle, eval.Screen)
	defer checker.Close()
	for range 4 * len(runs) {
		run := runs[r.IntN(len(runs))]
		answer, _ := eval.ValueOf(run.x)
		_, want := run.parts()
		if r.IntN(3) == 0 {
			if distance := checker.Measure(answer, eval.Focus{}).Distance; want == eval.Correct && distance != 0 && !effect.MatchString(sat) {
				t.Errorf("%s\nthe solution %v is at distance %v", sat, run.x, distance)
				return
			}
		}
		if got := checker.Check(answer); got != want || answer.String() != pythonList(run.x) {
			t.Errorf("%s\non %v the Checker gave %s and left %v, want %s", sat, run.x, got, answer, want)
			return
		}
	}
}

// TestEnginesAgreeOnRandomPrograms compares the screen, a Checker, gpython's VM and, if installed, CPython.
func TestEnginesAgreeOnRandomPrograms(t *testing.T) {
	const programs, inputs = 300, 3
	testenv.Seeds(t, func(seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		var all []run
		for range programs {
			p := randomProgram(r)
			var runs []run
			for length := range inputs {
				x := make([]int, 1+length+length/2*r.IntN(4))
				for i := range x {
					x[i] = r.IntN(12) - 3
				}
				if run, ok := compareEngines(t, p, x); ok {
					runs = append(runs, run)
				}
			}
			if len(runs) > 0 {
				compareChecker(t, r, p, runs)
			}
			all = append(all, runs...)
		}
		if len(all) < programs*inputs*3/4 {
			t.Errorf("only %d of %d runs could be compared", len(all), programs*inputs)
		}
		if testenv.HasPython() {
			compareWithCPython(t, all)
		}
	})
}

func compareWithCPython(t *testing.T, runs []run) {
	var sols, answers []string
	for _, run := range runs {
		sols = append(sols, run.sol)
	}
	testenv.RunPython(t, answersScript, sols, &answers)
	for i, run := range runs {
		if answers[i] != run.describe {
			t.Errorf("CPython differs on\n%s\np3synth: %s\nCPython: %s", run.sol, run.describe, answers[i])
		}
	}
}

// FuzzEngines gives any source to both compilers, as a solution and as a puzzle.
// Neither may break down, and where both reach a verdict it is the same.
func FuzzEngines(f *testing.F) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 40 {
		p := randomProgram(r)
		f.Add(strings.TrimPrefix(p.function("sat", "return "+p.condition), p.prelude))
	}
	f.Fuzz(func(t *testing.T, source string) {
		sat, verdicts := programImports+programHelpers+source, map[eval.Verdict]string{}
		for _, engine := range []eval.Engine{eval.Screen, eval.GPython} {
			j := eval.Judge{Engine: engine, Limits: smallLimits}.Check(t.Context(), sat, "def sol(): return [3, 1, 2]")
			if strings.Contains(j.Reason, "internal fault") {
				t.Fatalf("%s: %s", engine, j.Reason)
			}
			verdicts[j.Verdict] = engine.String() + " " + j.Reason
		}
		if puzzle, err := eval.Parse(sat); err == nil {
			checker := eval.NewChecker(t.Context(), puzzle, eval.Screen)
			defer checker.Close()
			checker.Limits = smallLimits
			answer, _ := eval.ValueOf([]int{3, 1, 2})
			for range 2 {
				checker.Measure(answer, eval.Focus{})
				verdicts[checker.Check(answer)] = "the Checker"
				if fault := checker.Refusal(); fault != nil && strings.Contains(fault.Reason, "internal fault") {
					t.Fatal(fault.Reason)
				}
			}
		}
		delete(verdicts, eval.Limit)
		delete(verdicts, eval.Unsupported)
		if len(verdicts) > 1 {
			t.Errorf("the verdicts differ: %v", verdicts)
		}
	})
}

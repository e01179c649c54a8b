package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/random"
)

// An exercise is a program with cases to run it on.
type exercise struct {
	program syntax.Expr
	names   []string // of the inputs
	cases   []eval.Instance
	sat     string // the body of a puzzle that hides the program, or "" for examples
}

// A program is run on casesMade inputs, and must have an output for fewestCases of them.
const casesMade, fewestCases = 10, 6

// arrow parts the fields of a task in idioms.txt.
const arrow = " <- "

var limits = eval.Limits{Steps: 200_000}

// invent draws an exercise from the idioms. It returns nil if that is no Python, or has no inputs.
func invent(ctx context.Context, source random.Source) *exercise {
	w := newWriter(source)
	fields := append(strings.Split(w.fill(w.pick("task").text, true), arrow), "", "")
	tree, _, err := syntax.ParseExpr(fields[0])
	if err != nil || w.left < 0 {
		return nil
	}
	e := &exercise{program: tree, sat: strings.ReplaceAll(fields[1], `\n`, "\n")}
	all, err := syntax.Parse(fields[0] + "\n" + fields[2] + "\ndef sat():" + indented(e.sat+"\npass"))
	if err != nil {
		return nil
	}
	rows := make([]string, casesMade)
	for _, name := range syntax.Names(all) {
		if sources := w.input(name.ID); sources != nil && !slices.Contains(e.names, name.ID) {
			e.names = append(e.names, name.ID)
			for i, source := range sources {
				rows[i] += source + ", "
			}
		}
	}
	// The last field works out one input from the others.
	inputs := strings.Join(e.names, ", ") + ","
	changed := slices.Clone(e.names)
	if name, value, ok := strings.Cut(fields[2], " = "); ok {
		changed[slices.Index(changed, name)] = value
	}
	e.cases = casesOf(ctx, fmt.Sprintf("[(%s,) for %s in [(%s)]]", strings.Join(changed, ", "), inputs, strings.Join(rows, "), (")))
	if e.cases == nil {
		return nil
	}
	return e
}

func indented(body string) string { return strings.ReplaceAll("\n"+body, "\n", "\n    ") }

// casesOf evaluates a list of tuples of inputs, or returns nil.
func casesOf(ctx context.Context, source string) (cases []eval.Instance) {
	e, err := eval.ParseExpr(source)
	if err != nil {
		return nil
	}
	list, _ := new(eval.Puzzle).Evaluate(ctx, e, limits)
	tuples, _ := list.Value.Items()
	for _, tuple := range tuples {
		inputs, _ := tuple.Items()
		cases = append(cases, eval.Instance{Inputs: inputs})
	}
	return cases
}

func (e *exercise) params(c eval.Instance) (params []eval.Param) {
	for i, name := range e.names {
		params = append(params, eval.Param{Name: name, Value: c.Inputs[i], Source: eval.Literal(c.Inputs[i])})
	}
	return params
}

// run sets the outputs, and drops the cases that have none. It reports whether the exercise is worth posing:
// its outputs are short and varied, are seldom empty, and are not just an input.
func (e *exercise) run(ctx context.Context) bool {
	const longestOutput = 120
	puzzle := (&eval.Puzzle{Params: e.params(e.cases[0])}).WithInstances(e.cases)
	var kept []eval.Instance
	i, empty, unchanged, outputs := 0, 0, 0, map[uint64]int{}
	for evaluation := range puzzle.EvaluateEach(ctx, handle.Wrap[eval.Expr](e.program), limits) {
		c, output := e.cases[i], evaluation.Value
		i++
		if !output.OK() || len(output.String()) > longestOutput {
			continue
		}
		kept = append(kept, eval.Instance{Inputs: c.Inputs, Output: output})
		outputs[output.Hash()]++
		if length, has := output.Len(); has && length == 0 {
			empty++
		}
		if slices.ContainsFunc(c.Inputs, func(input eval.Value) bool { return input.Hash() == output.Hash() }) {
			unchanged++
		}
	}
	e.cases = kept
	const fewestOthers = 2 // cases that differ from the commonest kind
	for _, count := range outputs {
		unchanged = max(unchanged, count)
	}
	return len(kept) >= min(fewestCases, i) && 2*empty < len(kept) && unchanged <= len(kept)-fewestOthers
}

// task poses the first so many cases.
func (e *exercise) task(name string, cases int) synth.Task {
	task := synth.Task{Name: name}
	outputs := make([]eval.Value, len(e.cases))
	for i, c := range e.cases {
		outputs[i] = c.Output
	}
	for _, c := range e.cases[:min(cases, len(e.cases))] {
		example, header := synth.Example{Output: c.Output}, fmt.Sprint("def sat(ans: ", eval.CommonType(outputs...))
		for _, param := range e.params(c) {
			example.Inputs, header = append(example.Inputs, param.Value), header+", "+param.Name+"="+param.Source
		}
		if e.sat == "" {
			task.InputNames, task.Examples = e.names, append(task.Examples, example)
		} else {
			task.Instances = append(task.Instances, header+"):"+indented(e.sat))
		}
	}
	return task
}

// sol returns the program as a solution.
func (e *exercise) sol() string {
	return program.Program{Result: e.program}.Source(e.params(e.cases[0]))
}

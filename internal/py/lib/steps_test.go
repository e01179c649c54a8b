package lib_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A stepTable holds awkward uses of each operation. testdata/steps/table.txt describes its format.
type stepTable struct {
	setUp   string
	cases   map[string][]string // statements, by "owner.name"
	globals map[string]value.Value
	thread  *value.Thread
}

var (
	choiceName   = regexp.MustCompile(`<[a-z]+>`)
	textVariable = regexp.MustCompile(`\bs_`)
	textLiteral  = regexp.MustCompile(`"[^"]*"`)
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readStepTable(t testing.TB) *stepTable {
	t.Helper()
	table := &stepTable{setUp: readFile(t, "testdata/steps/values.script"), cases: map[string][]string{}, thread: value.NewThread()}
	choices := map[string][]string{}
	var owners, names string
	for line := range strings.Lines(readFile(t, "testdata/steps/table.txt")) {
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
		case line[0] == '<':
			name, values, _ := strings.Cut(text, " = ")
			choices[name] = strings.Fields(values)
		case line[0] != ' ':
			owners, names, _ = strings.Cut(text, ": ")
		default:
			for _, statement := range withChoices(text, choices) {
				table.add(owners, names, statement)
			}
		}
	}
	return table
}

// withChoices returns a statement with each combination of its choices.
func withChoices(statement string, choices map[string][]string) (all []string) {
	name := choiceName.FindString(statement)
	if name == "" {
		return []string{statement}
	}
	for _, choice := range choices[name] {
		all = append(all, withChoices(strings.Replace(statement, name, choice, 1), choices)...)
	}
	return all
}

func (table *stepTable) add(owners, names, statement string) {
	for owner := range strings.FieldsSeq(owners) {
		for name := range strings.FieldsSeq(names) {
			filled := strings.ReplaceAll(statement, "$", name)
			if owner == "bytes" {
				filled = textLiteral.ReplaceAllString(textVariable.ReplaceAllString(filled, "b_"), "b$0")
			}
			table.cases[owner+"."+name] = append(table.cases[owner+"."+name], filled)
		}
	}
}

func parseModule(t testing.TB, source string) *syntax.Module {
	t.Helper()
	module, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return module
}

// load runs the script that defines the values.
func (table *stepTable) load(t testing.TB) {
	t.Helper()
	module, keeper := parseModule(t, table.setUp), value.NewLasting()
	var globals *screen.Globals
	stop := keeper.Try(func() { globals = screen.NewMachine(keeper).Load(screen.Compile(module), nil) })
	if globals == nil {
		t.Fatalf("values.script, line %d: %v %v", keeper.Line, stop, keeper.Raised())
	}
	table.globals = map[string]value.Value{}
	for _, v := range module.Scope.Vars {
		if item := globals.Get(v.Name); item.OK() {
			table.globals[v.Name] = item
		}
	}
}

// repeating returns the source of a function that repeats a statement. An error that
// comes of a value, and not of a mistake in the table, is one more awkward case.
func repeating(statement string) string {
	return fmt.Sprintf(`same, first = lambda x: x, lambda x, y: x
cached = functools.lru_cache(64)(same)
def repeat_it(times):
    for _ in range(times):
        try: %s
        except (ArithmeticError, LookupError, ValueError): pass
`, statement)
}

// prepare returns a function that repeats a statement as a judge would, and gives the steps that it took.
// What the statement stores in the shared values must be gone again when it ends.
func (table *stepTable) prepare(t testing.TB, statement string) func(times int) int64 {
	t.Helper()
	program, thread := screen.Compile(parseModule(t, repeating(statement))), table.thread
	return func(times int) (steps int64) {
		stop := thread.Run(value.Limits{Steps: 500_000_000, Memory: 384 << 20, Reclaim: true}, func() {
			repeat := screen.NewMachine(thread).Load(program, table.globals).Get("repeat_it")
			before := thread.Steps()
			thread.Apply(repeat, value.Int(times))
			steps = thread.Steps() - before
		})
		if stop != nil || thread.Failed() {
			t.Fatalf("%s: stopped with %v, raised %v", statement, stop, thread.Raised())
		}
		return max(steps, 1)
	}
}

func TestEveryOperationHasAwkwardCases(t *testing.T) {
	wanted := lib.Registered()
	for op := syntax.Add; op <= syntax.Or; op++ {
		for word := range strings.FieldsSeq(op.String()) {
			wanted = append(wanted, "syntax."+word)
		}
	}
	cases := readStepTable(t).cases
	for _, name := range wanted {
		if len(cases[name]) == 0 {
			t.Errorf("testdata/steps/table.txt has no row for %s", name)
		}
	}
	for name := range cases {
		if !slices.Contains(wanted, name) && !strings.HasPrefix(name, "syntax.") {
			t.Errorf("testdata/steps/table.txt has a row for %s, which does not exist", name)
		}
	}
}

func TestTheAwkwardCasesRun(t *testing.T) {
	table := readStepTable(t)
	table.load(t)
	for _, cases := range table.cases {
		for _, statement := range cases {
			table.prepare(t, statement)(1)
		}
	}
}

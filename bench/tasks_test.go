package bench

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

func literalOf(x any) string { return eval.Literal(must(eval.ValueOf(x))) }

func spell(examples ...synth.Example) string {
	var texts []string
	for _, e := range examples {
		texts = append(texts, literalOf(e.Inputs)+" -> "+literalOf(e.Output))
	}
	return strings.Join(texts, "; ")
}

// readTasks gives each task of a file as its name and then its examples, the defaults of its instances, or its error.
func readTasks(s Selection, path string) (got []string) {
	for t, err := range s.Tasks(TaskRecords(path)) {
		switch {
		case err != nil:
			got = append(got, "file: "+err.Error())
		case t.Err != nil:
			got = append(got, fmt.Sprintf("%s: line %d: %v", t.Name, t.Place.Line, t.Err))
		default:
			got = append(got, t.Name+": "+spell(t.Examples...)+strings.Join(regexp.MustCompile(`n=\d+`).FindAllString(strings.Join(t.Instances, ""), -1), " "))
		}
	}
	return got
}

func instance(name string, n int) string {
	return fmt.Sprintf(`{"name": %q, "sat": "def sat(x: int, n=%d): return x == n"}`+"\n", name, n)
}

func TestFamiliesGatherFromAnywhere(t *testing.T) {
	lines := []string{
		instance("A:10", 1), instance("Part_1:0", 2), instance("A_2", 3), instance("Lone", 4), instance("Part_2:0", 5), instance("A:0", 6),
		instance("A_2", 3), instance("A", 7), `{"name": "A_1", "examples": [{"inputs": [1], "output": 2}]}` + "\n",
	}
	path := write(t, "mixed.jsonl", strings.Join(lines, ""))
	for _, c := range []struct {
		selection Selection
		want      []string
	}{
		{Selection{}, []string{"Lone: n=4", "A: n=7", "A_1: [1] -> 2", "A: n=6 n=3 n=1", "Part_1: n=2", "Part_2: n=5"}},
		{Selection{First: true, Match: regexp.MustCompile("^A")}, []string{"A: n=7", "A_1: [1] -> 2", "A: n=6"}},
		{Selection{Match: regexp.MustCompile("_2$")}, []string{"Part_2: n=5"}},
		{Selection{Families: map[string]bool{"A": true, "Part_1": true}}, []string{"A: n=7", "A: n=6 n=3 n=1", "Part_1: n=2"}},
	} {
		if got := readTasks(c.selection, path); !slices.Equal(got, c.want) {
			t.Errorf("%+v gives\n%q, want\n%q", c.selection, got, c.want)
		}
	}

	var sharded []string
	slices.Reverse(lines)
	for i := range 3 {
		sharded = append(sharded, readTasks(Selection{Shard: Shard{i, 3}}, write(t, "reversed.jsonl", strings.Join(lines, "")))...)
	}
	slices.Sort(sharded)
	if !slices.Equal(sharded, slices.Sorted(slices.Values(readTasks(Selection{}, path)))) {
		t.Errorf("the shards of the reversed file hold %q", sharded)
	}
}

func TestAFamilySpansFilesAndFormats(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "Next_1.py"), "def sat(x: int, n=5):\n    return x == n\n")
	write(t, filepath.Join(dir, "more.json.gz"), gzipped("["+instance("Next:0", 4)+"]"))
	write(t, filepath.Join(dir, "same.sl"), `(synth-fun f ((s String)) String) (constraint (= (f "a") "a"))`)
	tasks := must(LoadTasks(dir))
	if len(tasks) != 2 || tasks[0].Name != "same" || tasks[1].Name != "Next" || len(must(tasks[1].Parse(t.Context(), eval.DefaultLimits)).Instances()) != 2 {
		t.Errorf("got %+v", tasks)
	}
}

func TestExamplesComeBeforeTheInputEnds(t *testing.T) {
	read := 0
	endless := func(yield func(Task, error) bool) {
		for more := true; more && read < 100; {
			read++
			more = yield(Task{Task: synth.Task{Name: fmt.Sprint("task_", read), Examples: []synth.Example{{Output: read}}}}, nil)
		}
	}
	for task, err := range (Selection{}).Tasks(endless) {
		must(task, err)
		break
	}
	if read != 1 {
		t.Errorf("%d records were read for the first task", read)
	}
}

func TestExampleRecords(t *testing.T) {
	for examples, want := range map[string]string{
		`[{"inputs": [1, 1.0, 1e2, -0, true], "output": -123456789012345678901234567890}]`: "[1, 1.0, 100.0, 0, True] -> -123456789012345678901234567890",
		`[{"output": {"b": [], "a": [2]}, "inputs": [], "note": 1}]`:                       "[] -> {'b': [], 'a': [2]}",
		`[{"inputs": ["\ud83d\ude00\n"], "output": "\uFFFD"}]`:                             `['😀\n'] -> '�'`,
		`["(1, 2), {3} -> {4: 'a'}"], "tests": 7, "module": 8, "sat": 9`:                   "[(1, 2), {3}] -> {4: 'a'}",

		`[]`:                                    "there are no examples",
		`{"inputs": [1], "output": 2}`:          `"examples" is not a list`,
		`null`:                                  `no "sat" or "program_str" with the puzzle's source, and no "examples"`,
		`[{"inputs": [1], "output": 2}, [1]]`:   "example 2: expected a JSON object, found a JSON array",
		`[{"input": [1], "output": 2}]`:         `example 1: it has no "inputs"`,
		`[{"inputs": [1]}]`:                     `example 1: it has no "output"`,
		`[{"inputs": "a", "output": 2}]`:        `"inputs" is not a list`,
		`[{"inputs": [1e999], "output": 2}]`:    "1e999 is too large for a float",
		`[{"inputs": ["\ud83d"], "output": 2}]`: "half of a surrogate pair",
		`[{"inputs": [NaN], "output": 2}]`:      "not valid JSON",
	} {
		got := readTasks(Selection{}, write(t, "tasks.jsonl", `{"name": "t_1", "examples": `+examples+"}\n"+instance("Next", 1)))
		if len(got) != 2 || !strings.Contains(got[0], want) {
			t.Errorf("%s gives %q, want %q and then the next task", examples, got, want)
		}
	}
}

func TestParseExample(t *testing.T) {
	for text, want := range map[string]string{
		`"ann lee", 3 -> "ANN"`:     `['ann lee', 3] -> 'ANN'`,
		`'a -> b'->'->'`:            `['a -> b'] -> '->'`,
		` [1, -2], -0.5, ->-0x10 `:  `[[1, -2], -0.5] -> -16`,
		`(1, 2) -> 2, 1`:            `[(1, 2)] -> (2, 1)`,
		`set(), {'k': True} -> {2}`: `[set(), {'k': True}] -> {2}`,
		`-> -99999999999999999999`:  `[] -> -99999999999999999999`,
		`1, 2`:                      "expected INPUTS -> OUTPUT",
		`ann -> 1`:                  "the inputs: ann is not a literal: put a string in quotes",
		`1 -> `:                     "the output: it is missing",
		`1 -> 2 + 3`:                "the output: 2 + 3 is not a literal",
		`1 -> -'a'`:                 "is not a literal",
		`b'a' -> 1`:                 "is not a literal",
		`1], [2 -> 3`:               "brackets do not match",
		`{**{}} -> 3`:               "the inputs:",
	} {
		example, err := ParseExample(text)
		if err == nil && spell(example) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %s and %v, want %s", text, spell(example), err, want)
		}
	}
}

func TestAKeyCoversEveryCase(t *testing.T) {
	withLast := func(inputs []any, output any) synth.Task {
		return synth.Task{Examples: []synth.Example{{Inputs: []any{0}, Output: 0}, {Inputs: inputs, Output: output}}}
	}
	hinted := withLast([]any{1}, 1)
	hinted.Constants = []any{"x"}
	seen := map[Key]bool{}
	for _, task := range []synth.Task{
		withLast([]any{1}, 1), withLast([]any{1}, 1.0), withLast([]any{1}, "1"), withLast([]any{1}, true), withLast([]any{2}, 1), hinted,
		{Instances: []string{"a", "b"}}, {Instances: []string{"a", "c"}}, {Instances: []string{"ab"}}, {Name: "n", Instances: []string{"ab"}},
	} {
		key := Task{Task: task}.Key()
		if seen[key] || key == KeyOf("", "ab") {
			t.Errorf("%+v shares its key", task)
		}
		seen[key] = true
	}
	// It is pinned, because a change would make every run start again.
	if got, want := hinted.Digest(), "fb2c48c6a738e461b7a7786c2840e104"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

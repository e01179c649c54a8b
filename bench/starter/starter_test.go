package starter

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func TestPuzzlesLoad(t *testing.T) {
	names, kinds := map[string]bool{}, map[eval.Kind]bool{}
	for _, p := range Puzzles() {
		parsed, err := eval.Parse(p.Source)
		if err != nil || p.Description == "" {
			t.Fatalf("%s has the description %q and the error %v", p.Name, p.Description, err)
		}
		names[p.Name], kinds[parsed.Type.Kind] = true, true
	}
	if len(names) != 40 || len(kinds) != int(eval.DictKind)+1 {
		t.Errorf("%d names and %d kinds of answer", len(names), len(kinds))
	}
}

func TestTasksLoad(t *testing.T) {
	for _, task := range Tasks() {
		parsed, err := task.Parse(t.Context(), eval.DefaultLimits)
		if err != nil || len(parsed.Instances()) < 3 {
			t.Errorf("%s has too few cases, or the error %v", task.Name, err)
		}
	}
}

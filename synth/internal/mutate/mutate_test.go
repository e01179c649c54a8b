package mutate_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/strategy"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A new edit is tested here with no further work.
func TestEveryEditKeepsTheTypeAndChangesSomething(t *testing.T) {
	const ceiling = 200 // of attempts, for an edit to change the answer
	changing := map[string]bool{}
	for annotation, start := range map[string]string{
		"int": "1207", "float": "0.37", "str": "'Ab 12 (ñ)'", "List[int]": "[6, 1, 6, 4]", "List[bool]": "[True]",
		"List[List[int]]": "[[1, 2], [3]]", "Set[str]": "{'a', 'bc'}", "Dict[str, float]": "{'k': 1.5}", "Tuple[int, str]": "(1, 'x')",
	} {
		strategytest.With(t, "(x: "+annotation+", n=[3, 9], s='some text'): return eval(s) == x", func(c *strategy.Context) {
			from := strategytest.Value(t, start)
			before := from.String()
			c.Measure(c.Sample.Value(c.Type))
			for _, edit := range c.Mutate.Edits(c.Type) {
				changed := changing[edit.String()]
				for range ceiling {
					v := c.Mutate.Apply(&edit, c.Type, from)
					if v.OK() && !c.Type.Holds(eval.Value(v)) || from.String() != before {
						t.Fatalf("%s turned %s into %v, and left %v", &edit, before, v, from)
					}
					changed = changed || v.OK() && !tree.Same(v, from)
				}
				changing[edit.String()] = changed
			}
		})
	}
	for edit, changed := range changing {
		if !changed {
			t.Errorf("%s never changes anything", edit)
		}
	}
}

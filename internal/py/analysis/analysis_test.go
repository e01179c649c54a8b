package analysis_test

import (
	"math"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

func TestClosed(t *testing.T) {
	for source, want := range map[string]bool{
		"n + 1": true, "n + x": false, "[x for x in n]": true, "[x for x in x]": false,
		"lambda x: x + n": true, "lambda y: x": false, "(n := 1)": false,
	} {
		e, _, err := syntax.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := analysis.Closed(e, func(name *syntax.Name) bool { return name.ID == "n" }); got != want {
			t.Errorf("Closed(%s) is %t", source, got)
		}
	}
}

func TestFlow(t *testing.T) {
	module, err := syntax.Parse(`
def sat(xs, n=3):
    total = n
    for x in xs:
        total += x
    double = 2 * n
    return total == double`)
	if err != nil {
		t.Fatal(err)
	}
	for mostNodes, want := range map[int][]string{math.MaxInt: {"x", "xs", "total", "x", "total"}, 3: nil} {
		flow := analysis.FollowAnswer(module.Body[0].(*syntax.Def).Func, mostNodes)
		var got []string
		for _, n := range flow.Nodes {
			if name, ok := n.(*syntax.Name); ok && flow.Depends(n) && flow.Depends(flow.Parent(n)) {
				got = append(got, name.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("within %d nodes, the answer reaches %v", mostNodes, got)
		}
	}
}

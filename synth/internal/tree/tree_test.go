package tree_test

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

func builder() *tree.Builder { return tree.NewBuilder(1 << 20) }

func text(v value.Value) string {
	if !v.OK() {
		return "Fail"
	}
	return v.String()
}

func TestWithReplacesOneNode(t *testing.T) {
	b := builder()
	root := &tree.Node{Value: strategytest.Value(t, "{'a': ['xñz'], 'b': []}"), Type: eval.DictOf(eval.Str, tree.Words)}
	node := root
	for _, i := range []int{0, 1, 0, 1} {
		child := b.Child(node, i)
		node = &child
	}
	if got := text(b.With(node, value.Str("--"))); !node.IsChar() || got != "{'a': ['x--z'], 'b': []}" {
		t.Errorf("got %s", got)
	}
	if got := text(root.Value); got != "{'a': ['xñz'], 'b': []}" {
		t.Errorf("the original became %s", got)
	}
}

func TestLeavesRoundTrip(t *testing.T) {
	b, of := builder(), eval.ListOf(eval.TupleOf(eval.Str, eval.Int))
	v := strategytest.Value(t, "[('a', 1), ('b', 2)]")
	leaves := b.Leaves(of, v, eval.Int, 2)
	leaves[1] = value.Int(7)
	if got := text(b.WithLeaves(of, v, eval.Int, leaves)); got != "[('a', 1), ('b', 7)]" {
		t.Errorf("got %s", got)
	}
	if b.Leaves(of, v, eval.Int, 1) != nil {
		t.Error("too many leaves were returned")
	}
}

func TestCoerce(t *testing.T) {
	for _, c := range []struct{ value, to, want string }{
		{"'-12'", "int", "-12"}, {"2.6", "int", "3"}, {"True", "int", "1"}, {"'x'", "int", "Fail"}, {"1e999", "int", "Fail"},
		{"'0.5'", "float", "0.5"}, {"12", "str", "'12'"}, {"[1, 2]", "str", "'12'"}, {"'12'", "List[int]", "[1, 2]"},
		{"[1, 1]", "Set[int]", "{1}"}, {"[1, 2]", "Tuple[int]", "Fail"}, {"[[1]]", "Set[List[int]]", "Fail"}, {"['a1']", "Dict[str, int]", "{'a': 1}"},
	} {
		to, err := eval.ParseType(c.to)
		if err != nil {
			t.Fatal(err)
		}
		if got := text(builder().Coerce(strategytest.Value(t, c.value), to)); got != c.want {
			t.Errorf("%s as %s is %s, want %s", c.value, c.to, got, c.want)
		}
	}
}

func TestCommonPrefixCountsParts(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{{"'añé'", "'añè'", 2}, {"'ab'", "'abc'", 2}, {"[1, 2.0, 3]", "(1, 2, 4)", 2}, {"'ab'", "['a', 'x']", 1}, {"[0, 1, 2]", "[0, 1]", 2}} {
		if got := builder().CommonPrefix(strategytest.Value(t, c.a), strategytest.Value(t, c.b)); got != c.want {
			t.Errorf("%s and %s share %d, want %d", c.a, c.b, got, c.want)
		}
	}
}

func TestNumeralsKeepSignsAndWidths(t *testing.T) {
	b := builder()
	var got string
	for _, numeral := range b.Numerals(value.Str("x=-4, 9-007")) {
		got += text(numeral.Value) + " " + text(b.Rewrite(numeral, value.Int(12))) + "; "
	}
	if want := "-4 'x=12, 9-007'; 9 'x=-4, 12-007'; 7 'x=-4, 9-012'; "; got != want {
		t.Errorf("got %s", got)
	}
}

package eval_test

import (
	"math"
	"math/big"
	"reflect"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func TestTypesAreExact(t *testing.T) {
	for _, c := range []struct {
		annotation string
		yes, no    any
	}{
		{"int", 1, true},
		{"float", 1.0, 1},
		{"list[list[str]]", [][]string{{}, {"a"}}, []string{"a"}},
		{"typing.Set[int]", eval.Set{1}, []int{1}},
		{"Tuple[int, str]", eval.Tuple{1, "a"}, eval.Tuple{1}},
		{"tuple[bool, ...]", eval.Tuple{true, false, true}, eval.Tuple{true, 0}},
		{"Dict[str, List[int]]", map[string][]int{"a": {1}}, map[string][]float64{"a": {1}}},
	} {
		parsed, err := eval.ParseType(c.annotation)
		if err != nil || !parsed.Holds(valueOf(t, c.yes)) || parsed.Holds(valueOf(t, c.no)) {
			t.Errorf("%s: %v, %v", c.annotation, parsed, err)
		}
	}
	for _, annotation := range []string{"List[int, int]", "Dict[int]", "Optional[bytes]", "List[", "int[int]"} {
		if parsed, err := eval.ParseType(annotation); err == nil {
			t.Errorf("%s parsed as %s", annotation, parsed)
		}
	}
}

func TestValuesRoundTrip(t *testing.T) {
	for _, c := range []struct {
		x                any
		literal, itsType string
	}{
		{-3, "-3", "int"},
		{new(big.Int).Lsh(big.NewInt(1), 64), "18446744073709551616", "int"},
		{math.Inf(-1), "-1e999", "float"},
		{"it's", `"it's"`, "str"},
		{[]any{[]any{}, []any{"a"}}, "[[], ['a']]", "List[List[str]]"},
		{eval.Tuple{1}, "(1,)", "Tuple[int]"},
		{eval.Set{}, "set()", "Set[int]"},
		{eval.Set{-1, 2, 10}, "{-1, 2, 10}", "Set[int]"},
		{eval.Dict{{Key: "b", Value: true}, {Key: "a", Value: false}}, "{'b': True, 'a': False}", "Dict[str, bool]"},
	} {
		v := valueOf(t, c.x)
		if eval.Literal(v) != c.literal || eval.TypeOf(v).String() != c.itsType || !reflect.DeepEqual(eval.GoValue(v), c.x) {
			t.Errorf("%v became %s of type %s, and then %v", c.x, eval.Literal(v), eval.TypeOf(v), eval.GoValue(v))
		}
	}
	if got := eval.Literal(valueOf(t, []float64{math.NaN()})); got != "" {
		t.Errorf("NaN has the literal %s", got)
	}
	for _, x := range []any{eval.Set{[]int{1}}, struct{}{}} {
		if v, err := eval.ValueOf(x); err == nil {
			t.Errorf("%v became %s", x, v)
		}
	}
}

package eval_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func TestValuesAreMadeAndRead(t *testing.T) {
	one, text := eval.IntValue(1), eval.StrValue("é\xff")
	read := func(v eval.Value) string {
		var parts []string
		note := func(name string) func(any, bool) {
			return func(x any, ok bool) {
				if ok {
					parts = append(parts, fmt.Sprint(name, " ", x))
				}
			}
		}
		note("int")(v.Int())
		note("float")(v.Float())
		note("str")(v.Str())
		note("bool")(v.Bool())
		note("len")(v.Len())
		note("items")(v.Items())
		return strings.Join(parts, ", ")
	}
	for _, c := range []struct {
		v    eval.Value
		want string
	}{
		{one, "int 1"},
		{eval.FloatValue(1), "float 1"},
		{eval.BoolValue(false), "bool false"},
		{text, "str é\uFFFD, len 2"},
		{eval.ListValue(one, eval.TupleValue(one)), "len 2, items [1 (1,)]"},
		{eval.TupleValue(), "len 0, items []"},
		{valueOf(t, new(big.Int).Lsh(big.NewInt(1), 70)), ""},
		{eval.Value{}, ""},
	} {
		if got := read(c.v); got != c.want {
			t.Errorf("%v reads as %q, want %q", c.v, got, c.want)
		}
	}
	if eval.ListValue(one, eval.Value{}).OK() {
		t.Error("a list holds the zero Value")
	}
}

func TestAListIsSafeFromItsMakerAndFromSat(t *testing.T) {
	p, err := eval.Parse("def sat(xs: List[List[int]]): return xs[0].pop() == 1")
	if err != nil {
		t.Fatal(err)
	}
	checker := eval.NewChecker(t.Context(), p, eval.Screen)
	buffer := []eval.Value{eval.IntValue(1)}
	answer := eval.ListValue(eval.ListValue(buffer...))
	buffer[0] = eval.IntValue(2)
	items, _ := answer.Items()
	items[0] = buffer[0]
	if !checker.Passes(answer) || answer.String() != "[[1]]" {
		t.Errorf("the answer became %v", answer)
	}
	if checker.Passes(eval.Value{}) || checker.Measure(eval.Value{}, eval.Focus{}).Distance == 0 {
		t.Error("the zero Value passes")
	}
}

func TestValueOfRefusesWhatPythonLacks(t *testing.T) {
	cycle := []any{nil}
	cycle[0] = cycle
	for cause, x := range map[string]any{
		"struct {}": []any{struct{}{}}, "hashable": eval.Set{[]int{1}}, "key": eval.Dict{{Key: []int{}}}, "nested": cycle, "not OK": eval.Value{},
	} {
		if v, err := eval.ValueOf(x); v.OK() || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error for %s is %v", cause, err)
		}
	}
}

var made eval.Value

func BenchmarkValues(b *testing.B) {
	ints, items := make([]int, 20), make([]eval.Value, 20)
	for i := range items {
		items[i] = eval.IntValue(i)
	}
	for name, x := range map[string]any{"int": 1000, "str": "hello", "ints": ints, "nested": [][]int{ints, ints}, "set": eval.Set{1, 2, 3}} {
		b.Run("ValueOf/"+name, func(b *testing.B) {
			for b.Loop() {
				made, _ = eval.ValueOf(x)
			}
		})
	}
	b.Run("ListValue", func(b *testing.B) {
		for b.Loop() {
			made = eval.ListValue(items...)
		}
	})
}

package infer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/infer"
)

func forms(t *testing.T, source string) (*eval.Puzzle, []infer.Form) {
	t.Helper()
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return p, infer.Forms(p)
}

func TestTheLikeliestForm(t *testing.T) {
	for source, want := range map[string]string{
		"def sat(x: list): return True":                                                    "List[int]",
		"def sat(x: dict): return True":                                                    "Dict[str, int]",
		"def sat(x): return x * x == 49":                                                   "int",
		"def sat(x): return x * 3 == 'ababab'":                                             "str",
		"def sat(x): return abs(x - 0.25) < 1e-3":                                          "float",
		"def sat(x): return sum(x) == 9":                                                   "List[int]",
		"def sat(x: list): return all(w.isupper() for w in x)":                             "List[str]",
		"def sat(x: list, want=[[1], [2]]): return x[::-1] == want":                        "List[List[int]]",
		"def sat(x: List[list]): return sorted(x)[0][1] == 'a'":                            "List[List[str]]",
		"def sat(x: list[tuple]): return [a * b.upper() for a, b in x] == ['AA']":          "List[Tuple[int, str]]",
		"def sat(x: list): return sorted(x, key=lambda p: p['age'] + 1) == []":             "List[Dict[str, int]]",
		"def sat(x: list): return list(map(str.lower, x)) != x":                            "List[str]",
		"def sat(x: set): return 'a' in x":                                                 "Set[str]",
		"def sat(x: dict): return all(k % 2 and v.strip() for k, v in x.items())":          "Dict[int, str]",
		"def sat(x: Dict[str, Any]): return sum(x['a']) == 3":                              "Dict[str, List[int]]",
		"def sat(x: dict): return x['name'].istitle() and x.get('age', 0) > 3":             "{'name': str, 'age': int}",
		"def sat(x: list): return x[0] % 7 == 3 and x[1].islower()":                        "[int, str]",
		"def sat(x: int | str): return x.isdigit()":                                        "str",
		"def f(s, n): return s.center(n)\ndef sat(x): return f(*x) == ' a '":               "Tuple[str, int]",
		"def sat(x: list): return f(x) > 1\ndef f(rows: List[Set[float]]): return 2":       "List[Set[float]]",
		"def sat(x: list):\n out = []\n for v in x: out.append(v)\n return out == ['a']":   "List[str]",
		"def sat(x: list): return sum(isinstance(v, float) for v in x) == 2 and x[0] > .1": "List[float]",
	} {
		if _, got := forms(t, source); got[0].String() != want {
			t.Errorf("%q: got %v, want %s first", source, got, want)
		}
	}
}

func TestFormsStayWithinTheAnnotation(t *testing.T) {
	for _, annotation := range []string{"set", "Set[tuple]", "dict", "Dict[int, Any]", "List[int | None]", "Tuple[list, Optional[str]]", "Tuple[int | str, ...]"} {
		p, all := forms(t, "def sat(x: "+annotation+", want=[{'k': 1, 'm': [None]}, 'a']): return x == want or x[0]['k'] == x[1]")
		for _, f := range all {
			answer := f.Narrow(p).Answer(sampleOf(t, f.Type))
			if !p.Annotation.Holds(answer) {
				t.Errorf("%s: %s gives %s", annotation, f, answer)
			}
		}
	}
}

func sampleOf(t *testing.T, of *eval.Type) eval.Value {
	var parts []any
	for _, elem := range of.Elems {
		parts = append(parts, sampleOf(t, elem))
	}
	sample := [...]any{eval.IntKind: -1, eval.FloatKind: 0.5, eval.StrKind: "a", eval.BoolKind: true,
		eval.ListKind: parts, eval.SetKind: eval.Set(parts), eval.TupleKind: eval.Tuple(parts), eval.DictKind: nil}[of.Kind]
	if of.Kind == eval.DictKind {
		sample = eval.Dict{{Key: parts[0], Value: parts[1]}}
	}
	v, err := eval.ValueOf(sample)
	if err != nil {
		t.Fatal(of, err)
	}
	return v
}

func TestSlotsThatHoldThemselvesAreBounded(t *testing.T) {
	var targets []string
	for i := range 20 {
		targets = append(targets, fmt.Sprint("v", i))
	}
	source := fmt.Sprintf("def sat(x):\n %s = x\n return x == %s or x['a'] == x", strings.Join(targets, ", "), strings.Join(targets, " == "))
	if _, all := forms(t, source); len(all) == 0 || slices.ContainsFunc(all, func(f infer.Form) bool { return !f.Type.Concrete() }) {
		t.Errorf("got %v", all)
	}
}

func TestOddCallsStillGiveForms(t *testing.T) {
	for _, e := range []string{
		"len(x) == 2", "isinstance(x)", "map()", "map(str.get, *x)", "type(x, x).__name__", "x.fromkeys()", "(lambda a: 0)(*x, 1, 2)", "x[1:2, 3]",
	} {
		if _, all := forms(t, "def len(x): return 1\ndef sat(x): return "+e); len(all) == 0 {
			t.Errorf("%s has no forms", e)
		}
	}
}

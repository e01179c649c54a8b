package synth_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

func TestOpenAnnotationsAreSolved(t *testing.T) {
	for _, source := range []string{
		"def sat(x: list): return True",
		"def sat(x): return x * 7 == 1001",
		"def sat(x): return x + 'b' == 'tab'",
		"def sat(x: Any): return len(x) == 3 and sum(x) == 40",
		"def sat(x: set): return len(x) == 2 and all(w.startswith('z') for w in x)",
		"def sat(x: tuple): return x[0] * x[1] == 'hoho' and x[1] > 1",
		"def sat(x: List[list]): return [sum(row) for row in x] == [4, 9]",
		"def sat(x: list[tuple]): return {k: v + 1 for k, v in x} == {'p': 5}",
		"def sat(x: Optional[int]): return x is None",
		"def sat(x: None): return True",
		"def sat(x: int | None): return x is not None and x ** 2 == 144",
		"def sat(x: Union[int, str]): return str(x) == 'x y'",
		"def sat(x: list): return x == [1, 'a']",
		"def sat(x: list, want=[None, 'b', 7]): return x[::-1] == want",
		"def sat(x: List[Optional[int]]): return len(x) == 3 and x.count(None) == 2 and 6 in x",
		"def sat(x: list): return [v for v in x if isinstance(v, str)] == ['q'] and len(x) == 3",
		"def sat(x: Dict[str, Any]): return x['name'].upper() == 'ADA' and x['age'] * 2 == 72 and len(x['tags']) == 2",
		"def sat(x: list): return [p['name'] for p in x if p['age'] > 30] == ['Al', 'Bo']",
		"def sat(x: Tuple[dict, int]): return {k: v * x[1] for k, v in x[0].items()} == {'a': 6, 'b': 9} and x[1] > 1",
		"def size(t): return 0 if t is None else 1 + size(t['next'])\ndef sat(x: dict): return size(x) == 2",
		"def sat(x: list): return [type(v).__name__ for v in x] == ['float', 'str']",
		"from typing import Sequence\ndef sat(x: Sequence[str]): return '-'.join(x) == 'a-b' and len(x) == 2",
		"from typing import Mapping\ndef sat(x: Mapping[str, int]): return x.get('k') == 4",
		"from typing import Literal\ndef sat(x: Literal['n', 's', 7]): return str(x) > 'o'",
		"from typing import Literal\ndef sat(x: List[Literal[1, 10, 25]]): return sum(x) == 62 and len(x) < 7",
		"sat = lambda x, n=12: x - n == 30",
		"def twice(f): return lambda *args: f(*args) and f(*args)\n@twice\ndef sat(x: str): return len(x) == 2",
	} {
		r := solve(t, source, synth.WithTries(300_000))
		if judged := (eval.Judge{}).Check(t.Context(), source, "def sol(): return "+r.Answer); r.Status != synth.Solved || !r.Confirmed || judged.Verdict != eval.Correct {
			t.Errorf("%q: %+v", source, r)
		}
	}
}

func TestFormsShareTheTriesAndRepeat(t *testing.T) {
	const source, tries = "def sat(x: list): return x[0] % 5 == 1 and x[1].isupper() and len(x) < 2", 12_345
	first, second := solve(t, source, synth.WithTries(tries)), solve(t, source, synth.WithTries(tries))
	first.Seconds = second.Seconds
	if first.Status != synth.OutOfTries || first.Tries != tries || first.Type != "List[Any]" || !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v and %+v", first, second)
	}
	if miss := first.NearestMiss; miss == nil || !strings.HasPrefix(miss.Answer, "[") {
		t.Errorf("the nearest miss is no list: %+v", miss)
	}
}

func TestFiniteUnionsAreExhausted(t *testing.T) {
	r := solve(t, "def sat(x: Optional[bool]): return x != False", synth.WithTries(1e5), synth.WithSolutions(3))
	if r.Answer != "None" || len(r.More) != 1 || r.More[0].Answer != "True" {
		t.Errorf("got %+v", r)
	}
	if r := solve(t, "def sat(x: Optional[bool]): return x == 2", synth.WithTries(1e5)); r.Status != synth.Exhausted {
		t.Errorf("got %+v", r)
	}
}

func TestCorpusLearnsFromOpenAnnotations(t *testing.T) {
	var corpus synth.Corpus
	if err := corpus.Add(t.Context(), "", "def sat(x: list, s='a b'): return ' '.join(x) == s", "def sol(s='a b'): return s.split()"); err != nil {
		t.Error(err)
	}
	for _, answer := range []string{"None", "[1, 'a']", "len"} {
		if err := corpus.Add(t.Context(), "", "def sat(x): return True", "def sol(): return "+answer); err == nil {
			t.Errorf("%s became an example", answer)
		}
	}
}

func TestAResultThatIsNotTrue(t *testing.T) {
	for _, c := range []struct {
		source string
		status synth.Status
		reason string
	}{
		{"def sat(x: int): return x > 50 and x % 2", synth.Invalid, "line 1: returned 1, not True"},
		{"def sat(x: int):\n assert x * 2 == 14", synth.Invalid, "returned None, not True, for 7"},
		{"def sat(x: int):\n if x < 9: return False", synth.Invalid, "returned None, not True"},
		{"def sat(x: list): return len(x)", synth.Invalid, ", not True"},
		{"def odd(n): return n & 1\ndef sat(x: int):\n ok = odd(x)\n return ok", synth.Invalid, "line 4: returned 1, not True"},
		{"def sat(x: str): return x", synth.Invalid, "returned a str, not True"},
		{"def sat(x: int): return [0, 1][x % 2]", synth.OutOfTries, "returned 1, not True"},
		{"def sat(x: int):\n if x * x == 2: return True", synth.OutOfTries, ""},
		{"def sat(x: int): return x > 100 and (x % 2 or x == 200)", synth.Solved, ""},
		{"def sat(x: int): return {77: True}.get(x, 1)", synth.Solved, ""},
		{"def sat(x: int):\n a = x == 31\n return (a & a) or 5", synth.Solved, ""},
		{"def sat(x: int):\n for r in [1, True][:x - 60]: pass\n return r", synth.Solved, ""},
		{"def len(n): return n == 40 or 1\ndef sat(x: int): return len(x)", synth.Solved, ""},
		{"def sat(x: int, r=1): return sat(0, True) if x == 55 else r", synth.Solved, ""},
		{"def sat(x): return x", synth.Solved, ""},
	} {
		const tries = 20_000
		r := solve(t, c.source, synth.WithTries(tries))
		if r.Status != c.status || !strings.Contains(r.Reason, c.reason) || (r.Reason == "") != (c.reason == "") || r.Status == synth.Invalid && r.Tries == tries {
			t.Errorf("%q: %s after %d tries: %s", c.source, r.Status, r.Tries, r.Reason)
		}
	}
}

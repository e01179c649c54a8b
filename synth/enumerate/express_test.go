package enumerate

import (
	"testing"

	"github.com/p3synth/p3synth/eval"
)

// valueOf returns the value of a closed Python expression.
func valueOf(t *testing.T, source string) eval.Value {
	t.Helper()
	return parse(t, "def sat(a: int, v="+source+"): return False").Params[0].Value
}

func TestExpress(t *testing.T) {
	p := parse(t, "def sat(answer: str, n=1000, a=5129, d=17, s='A text that is rather long', nums=[40, 7, 300, 12, 99]): return False")
	for _, c := range []struct{ value, want string }{
		{"'ab' * 1000", "'ab' * n"},
		{"'A TEXT THAT IS RATHER LONG'", "s.upper()"},
		{"[7, 12, 40, 99, 300]", "sorted(nums)"},
		{"17", "17"},
		{"[8, 1, 94, 3, 55, 21]", "[8, 1, 94, 3, 55, 21]"},
		{"'ünrelated wörds'", "'ünrelated wörds'"},
		{"{'left': [], 'right': [1.5]}", "{'left': [], 'right': [1.5]}"},
	} {
		if got := Express(p, valueOf(t, c.value), 500_000).String(); got != c.want {
			t.Errorf("%s is expressed as %.80s, want %s", c.value, got, c.want)
		}
	}
}

func TestExpressKeepsTheValue(t *testing.T) {
	for _, answer := range answerTypes {
		p := parse(t, "def sat(a: "+answer+", n=30, range=8, s='abcab'): return False")
		for i, c := range first(2000, Enumerator{}.Candidates(t.Context(), p, p.Type)) {
			if i%40 != 0 {
				continue
			}
			if got := Express(p, c.Value, 1000); !gives(p, got, c.Value) {
				t.Fatalf("%s is expressed as %s", c.Source(), got)
			}
		}
	}
}

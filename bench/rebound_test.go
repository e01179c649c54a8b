package bench

import (
	"strings"
	"testing"
)

func TestAPuzzleKeepsWhatRebindsIt(t *testing.T) {
	const first, test = "def sat(n: int): return n == 4", "\nassert sat(sol())\ndef sol(): return 5"
	for _, statements := range [][]string{
		{first, "if 1 < 2:\n def sat(s: str): return s == 'b'"},
		{first, "def g(s: str): return s == 'b'", "sat = g"},
		{"def negated(f): return lambda n: not f(n)", first, "sat = negated(sat)"},
		{first, "def swap():\n global sat\n sat = lambda n: n == 5", "swap()"},
		{"from __future__ import annotations", "def sat(n: Later): return n == 4", "Later = int"},
		{"Count = int", "def sat(n: 'Count'): return n == 4"},
	} {
		got := FromSource("p.py", strings.Join(statements, "\n")+test)
		if want := strings.Join(statements, "\n\n"); len(got) != 1 || got[0].Source != want {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	got := FromSource("p.py", first+"\nsat = abs\n"+first)
	if len(got) != 2 || !strings.HasSuffix(got[0].Source, "sat = abs") || got[1].Source != first {
		t.Errorf("got %+v", got)
	}
}

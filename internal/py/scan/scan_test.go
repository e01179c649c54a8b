package scan

import (
	"slices"
	"testing"
)

func TestTopLevel(t *testing.T) {
	for source, want := range map[string][]string{
		"":                                  {""},
		"a\n b\n\n# c\n d\ne\n":             {"a\n b\n\n# c\n d", "e"},
		"x = [\n1]\ny = '''\nz'''\nw \\\nv": {"x = [\n1]", "y = '''\nz'''", "w \\\nv"},
		"it's (\nb # (\nc":                  {"it's (", "b # (", "c"},
		"'\\''\n)\nd\\":                     {"'\\''", ")", "d\\"},
	} {
		if got := TopLevel(source); !slices.Equal(got, want) {
			t.Errorf("TopLevel(%q) = %q, want %q", source, got, want)
		}
	}
}

func TestRename(t *testing.T) {
	got := Rename(`f(f, "f", f"x", a.f, ff, f_, éf) or f # f`, "f", "sat")
	if want := `sat(sat, "f", f"x", a.f, ff, f_, éf) or sat # f`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestContinues(t *testing.T) {
	for source, want := range map[string]bool{
		"": false, "1": false, "[1,": true, "[1,\n2]": false, "'('": false, "1 # (": false, "1 + \\": true, "'''a": true, "'a": false,
	} {
		if Continues(source) != want {
			t.Errorf("Continues(%q) = %v", source, !want)
		}
	}
}

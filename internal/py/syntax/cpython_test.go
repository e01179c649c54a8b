package syntax

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

//go:embed testdata/compare.py
var compareScript string

func printModule(m *Module) string {
	return strings.Join(each(m.Body, func(s Stmt) string { return Print(s) }), "\n")
}

// printsAsWritten reports whether printing m must give back its tree.
func printsAsWritten(m *Module) bool {
	ok := true
	walker(func(n Node) bool {
		switch n := n.(type) {
		case *Unsupported:
			ok = false
		case *FString:
			ok = ok && Print(n)[0] == 'f'
		}
		return ok
	}).blocks(m.Body)
	return ok
}

// compareWithCPython checks that CPython accepts the same sources, with the same trees.
func compareWithCPython(t *testing.T, sources []string) {
	t.Helper()
	pairs := each(sources, func(src string) [2]any {
		m, err := Parse(src)
		switch {
		case err != nil:
			return [2]any{src, nil}
		case !printsAsWritten(m):
			return [2]any{src, ""}
		}
		return [2]any{src, printModule(m)}
	})
	var disagreements []string
	testenv.RunPython(t, compareScript, pairs, &disagreements)
	for i, disagreement := range disagreements {
		if disagreement != "" {
			_, err := Parse(sources[i])
			t.Errorf("%q: %s\nprinted: %q, error: %v", sources[i], disagreement, pairs[i][1], err)
		}
	}
}

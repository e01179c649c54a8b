package syntax

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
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

//go:embed testdata/valid.txt
var validText string

var validSources = strings.Split(validText, "---\n")

func TestValidSourcesMatchCPython(t *testing.T) { compareWithCPython(t, validSources) }

var (
	lexeme    = regexp.MustCompile(`(?s)\w+|\*\*|[-+:=<>!]=|.`)
	fragments = strings.Split("(|)|[|]|{|}|,|:|;|=|:=|*|**|/|.|...|@|-|+=|->|<>|!|'|\"|'''|\\|#|\n|\n    |\\\n|\r|\r\n|\t|\f| |_|0|1|e|j|f|b|r|a|x|"+
		" lambda | lambda: | if | else | for | in | not | is | and | as | yield | from | await | async | return | del | global | nonlocal |"+
		" import | pass | break | def | class | with | try | except | finally | elif | while | None |__debug__|()|*a|**a|a=1|(a := 1)| for a in b", "|")
)

// mutate makes up to three small edits to a valid source.
func mutate(r *rand.Rand) string {
	pick := func() []string { return lexeme.FindAllString(validSources[r.IntN(len(validSources))], -1) }
	words := pick()
	for range 1 + r.IntN(5)/2 {
		i, j := r.IntN(len(words)), r.IntN(len(words))
		switch r.IntN(6) {
		case 0:
			words[i] = ""
		case 1:
			words[i], words[j] = words[j], words[i]
		case 2:
			words[i] = fragments[r.IntN(len(fragments))]
		case 3:
			other := pick()
			from := r.IntN(len(other))
			words[i] += strings.Join(other[from:min(len(other), from+1+r.IntN(12))], "")
		case 4:
			clear(words[i:min(len(words), i+r.IntN(8))])
		default:
			words[i] += fragments[r.IntN(len(fragments))]
		}
	}
	return strings.Join(words, "")
}

func TestMutatedSourcesMatchCPython(t *testing.T) {
	testenv.Seeds(t, func(seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		sources := make([]string, 10_000)
		for i := range sources {
			sources[i] = mutate(r)
		}
		compareWithCPython(t, sources)
	})
}

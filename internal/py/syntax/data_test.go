package syntax

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func studyPuzzles(t testing.TB) []string {
	text, err := os.ReadFile(testenv.Data(t, "p3", "study.json"))
	if err != nil {
		t.Fatal(err)
	}
	var puzzles []struct{ Sat string }
	if err := json.Unmarshal(text, &puzzles); err != nil {
		t.Fatal(err)
	}
	return each(puzzles, func(p struct{ Sat string }) string { return p.Sat })
}

func TestStudyPuzzles(t *testing.T) { compareWithCPython(t, studyPuzzles(t)) }

func BenchmarkParse(b *testing.B) {
	sources := studyPuzzles(b)
	for i := 0; b.Loop(); i++ {
		if _, err := Parse(sources[i%len(sources)]); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkParseExpr(b *testing.B) {
	for b.Loop() {
		if _, _, err := ParseExpr("(12+7)*3-40/5"); err != nil {
			b.Fatal(err)
		}
	}
}

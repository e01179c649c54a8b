package eval_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/testenv"
)

func readVerdicts(t *testing.T, name string) (cases []eval.Case, expected []eval.Verdict) {
	file, err := os.Open(testenv.Data(t, "verdicts", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var text io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var line struct {
			eval.Case
			Expect eval.Verdict
		}
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		cases, expected = append(cases, line.Case), append(expected, line.Expect)
	}
	return cases, expected
}

func TestScreenGivesTheExpectedVerdicts(t *testing.T) {
	for _, name := range []string{"edges.jsonl", "crux.jsonl.gz", "generated.jsonl.gz", "p3.jsonl.gz", "limits.jsonl"} {
		t.Run(name, func(t *testing.T) {
			cases, expected := readVerdicts(t, name)
			judged, declined := 0, 0
			for c, got := range (eval.Judge{}).All(t.Context(), slices.Values(cases), 1) {
				switch want := expected[judged]; got.Verdict {
				case want:
				case eval.Limit, eval.Unsupported:
					declined++
				default:
					t.Errorf("%s: got %s, want %s: %s", c.Name, got.Verdict, want, got.Reason)
				}
				judged++
			}
			if judged == 0 || judged != len(cases) || declined*200 > judged {
				t.Errorf("judged %d of %d cases, and declined %d", judged, len(cases), declined)
			}
		})
	}
}

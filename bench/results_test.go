package bench

import (
	"slices"
	"strings"
	"testing"
)

func TestEachResultHasItsOwnFields(t *testing.T) {
	path := write(t, "r.jsonl", strings.Join([]string{
		`{"format":1,"status":"solved","sol":"a","settings":{"seed":1,"tries":5}}`,
		`{"format":1,"status":"exhausted","settings":{"seed":2}}`,
		`{"format":1,"status":"exhausted"}`,
		`{"format":1,"status":"solved","sol":"d","settings":{"seed":2}}`,
	}, "\n"))
	var lines []Line
	for line, err := range Results(path) {
		lines = append(lines, must(line, err))
	}
	var got []string
	for _, line := range lines {
		got = append(got, line.Sol+line.Settings.Flags())
	}
	if want := []string{"a--seed 1 --tries 5", "--seed 2", "", "d--seed 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

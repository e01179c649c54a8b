package main

import (
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func TestEachModelGetsARow(t *testing.T) {
	solved := testenv.WantOutput(t, `(?s)100 +1,000 +tries a second\n +uniform +(\d+) +(\d+) .* copying .* bag .* forest +(\d+) `, main, "-tries", "1000")
	if solved[0] == 0 || solved[1] < solved[0] || solved[2] < solved[0] {
		t.Errorf("uniform solves %d and then %d, and the forest %d at first", solved[0], solved[1], solved[2])
	}
}

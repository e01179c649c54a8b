package main

import (
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func TestRetrainingGains(t *testing.T) {
	solved := testenv.WantOutput(t, `before +after\n +100 +(\d+) +(\d+)\n`, main)
	if solved[1] <= solved[0] {
		t.Errorf("%d are solved before, and %d after", solved[0], solved[1])
	}
}

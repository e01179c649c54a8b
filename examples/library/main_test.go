package main

import (
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func TestTheRuleSolvesItAndTheModelSoonerStill(t *testing.T) {
	tries := testenv.WantOutput(t, `(?s)built-in rules, uniform: out_of_tries.*uniform: solved after (\d+).*own model: solved after (\d+).*pow\(a, -1, modulus\)`, main)
	if tries[1] >= tries[0] {
		t.Errorf("the model takes %d tries, and uniform %d", tries[1], tries[0])
	}
}

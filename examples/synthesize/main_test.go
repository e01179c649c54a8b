package main

import (
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func TestBothProgramsUseTheirInputs(t *testing.T) {
	testenv.WantOutput(t, `(?s)shout: solved.*return text[^\n]*\[:letters\].*change: solved.*return paid - price\n# direct`, main)
}

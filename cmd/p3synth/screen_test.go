package main

import "testing"

func TestProgressFitsTheTerminal(t *testing.T) {
	for columns, want := range map[int]string{
		80: "[=====               ] 1/4 done",
		30: "1/4 done",
		6:  "1/4",
		1:  "",
	} {
		if got := progressLine("1/4 done", 1, 4, columns); got != want {
			t.Errorf("in %d columns: got %q, want %q", columns, got, want)
		}
	}
}

// Package starter holds 40 puzzles, from trivial to hard, and some tasks. They need no download.
package starter

import (
	_ "embed"
	"strings"

	"github.com/p3synth/p3synth/synth"
)

// text holds each puzzle as a line "# Name: description" and then its source.
//
//go:embed puzzles.txt
var text string

// Puzzles returns the starter puzzles, easiest first.
func Puzzles() []synth.Puzzle {
	var puzzles []synth.Puzzle
	for _, entry := range strings.Split("\n"+text, "\n# ")[1:] {
		heading, source, _ := strings.Cut(entry, "\n")
		name, description, _ := strings.Cut(strings.TrimSpace(heading), ": ")
		puzzles = append(puzzles, synth.Puzzle{Name: name, Source: strings.TrimSpace(source), Description: description})
	}
	return puzzles
}

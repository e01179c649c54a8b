package lm

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/p3synth/p3synth/internal/py/scan"
)

// A Prompt is one of the paper's ways to put a puzzle to a model.
type Prompt string

const (
	// Short shows the puzzle alone, and the model completes "assert True == f(".
	Short Prompt = "short"
	// Medium shows five solved tutorial puzzles, then the puzzle and its solution's header.
	Medium Prompt = "medium"
	// Long is Medium with each puzzle's English description.
	Long Prompt = "long"
	// Bootstrap is Medium with puzzles solved so far in place of the tutorial.
	Bootstrap Prompt = "bootstrap"
)

// An example is a puzzle and its solution, or just the solution's header.
type example struct {
	sat, sol, description string
}

// A prompt is the text for one puzzle, and what is needed to read the replies.
// As in the paper, the puzzles in it are f1, f2… and their solutions g1, g2…
type prompt struct {
	text   string
	header string // "def sol(…):"
	number int    // of the puzzle to solve; 0 in a short prompt, where it is plain f
}

func shortPrompt(target example) prompt {
	return prompt{text: scan.Rename(target.sat, "sat", "f") + "\n\nassert True == f(", header: target.sol}
}

// examplePrompt ends without a line break, which tokenizers join to the indent after it.
func examplePrompt(examples []example, target example, describe bool) prompt {
	var text strings.Builder
	text.WriteString("from typing import List\n\n")
	for i, e := range examples {
		fmt.Fprintf(&text, "%s\n\nassert True == f%d(g%[2]d())\n\n", e.render(i+1, describe), i+1)
	}
	number := len(examples) + 1
	text.WriteString(target.render(number, describe))
	return prompt{text: text.String(), header: target.sol, number: number}
}

func (e example) render(number int, describe bool) string {
	sol := e.sol
	if describe && e.description != "" {
		end := scan.LineEnds(sol)[0]
		sol = sol[:end] + "\n" + docstring(e.description) + sol[end:]
	}
	text := scan.Rename(e.sat+"\n\n"+sol, "sat", fmt.Sprint("f", number))
	return scan.Rename(text, "sol", fmt.Sprint("g", number))
}

// docstring lays out a description as the first statement of a function.
func docstring(description string) string {
	text := strings.ReplaceAll(strings.TrimSpace(description), `"""`, `\"\"\"`)
	if strings.Contains(text, "\n") || strings.HasSuffix(text, `"`) || strings.HasSuffix(text, `\`) {
		text = "\n" + text + "\n"
	}
	return indent(`"""` + text + `"""`)
}

func indent(text string) string {
	return "    " + regexp.MustCompile(`\n(.)`).ReplaceAllString(text, "\n    $1")
}

// stops are where a completion has left the solution behind. OpenAI allows four.
func (p prompt) stops() []string {
	last := "\nprint"
	if p.number == 0 {
		last = "\n\n"
	}
	return []string{"\nassert", "\ndef ", "\n```", last}
}

func (p prompt) chatMessage() string {
	task := fmt.Sprintf("Complete the last function, g%d, so that f%[1]d(g%[1]d()) returns True. "+
		"Reply with the whole of g%[1]d in one Python code block.", p.number)
	if p.number == 0 {
		task = "Complete the last line with an argument for which f returns True. " +
			"Reply with that whole line in one Python code block."
	}
	fence := "```"
	for strings.Contains(p.text, fence) {
		fence += "`"
	}
	return fence + "python\n" + p.text + "\n" + fence + "\n\n" + task
}

package lm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/scan"
)

var patterns = sync.OnceValue(func() (p struct{ promptCall, keyword, binding, returns *regexp.Regexp }) {
	p.promptCall = regexp.MustCompile(`\b(?:f\d*|g\d+|sat|sol)\(`)
	p.keyword = regexp.MustCompile(`^\w+\s*=([^=])`)
	p.binding = regexp.MustCompile(`^(?:(?:def|class) +(\w+)|import \w|from [\w.]+ import |@\w|\w+(?:, *\w+)* *(?:: *[\w\[\], ]+)?=[^=])`)
	p.returns = regexp.MustCompile(`(?m)^\s*return\b`)
	return p
})

// program turns a reply into the source of sol. A reply with no solution in
// it gives a program that the judge rejects.
func (p prompt) program(r reply, chat bool) string {
	text := strings.ReplaceAll(r.Text, "\r\n", "\n")
	switch {
	case p.number == 0 && chat:
		return p.fromAssertion(codeBlocks(text))
	case p.number == 0:
		return p.returning(argument(text))
	case chat:
		return p.fromFunction(codeBlocks(text), r.CutOff)
	}
	return p.fromBody(text, r.CutOff)
}

// fromBody reads the text that follows the solution's header.
func (p prompt) fromBody(body string, cutOff bool) string {
	if cutOff {
		body = dropUnfinishedLine(body)
	}
	return p.restoreNames(scan.TopLevel(p.header + body)[0], fmt.Sprint("g", p.number))
}

// fromFunction reads the last block that defines the solution, with the
// imports, helpers and constants that stand beside it.
func (p prompt) fromFunction(blocks []block, cutOff bool) string {
	for _, name := range []string{fmt.Sprint("g", p.number), "sol", "g"} {
		for _, b := range slices.Backward(blocks) {
			if !strings.Contains("\n"+b.code, "\ndef "+name+"(") {
				continue
			}
			if cutOff && b.open {
				b.code = dropUnfinishedLine(b.code)
			}
			return p.restoreNames(definitions(b.code, name), name)
		}
	}
	b := blocks[len(blocks)-1]
	if !patterns().returns.MatchString(b.code) {
		return p.returning(strings.TrimSpace(b.code))
	}
	return p.fromBody("\n"+indent(b.code), cutOff && b.open)
}

// definitions keeps the statements of code that bind names, except for copies of
// the prompt's functions other than solution, and tests that call any of them.
func definitions(code, solution string) string {
	var kept []string
	for _, part := range scan.TopLevel(code) {
		match := patterns().binding.FindStringSubmatch(part)
		if match == nil {
			continue
		}
		function := match[1]
		copied := function != solution && patterns().promptCall.MatchString(function+"(")
		test := function == "" && patterns().promptCall.MatchString(part)
		if !copied && !test {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}

func (p prompt) restoreNames(source, solution string) string {
	return scan.Rename(scan.Rename(source, solution, "sol"), fmt.Sprint("f", p.number), "sat")
}

// fromAssertion reads the last statement that calls f, with the definitions
// before it. A reply that has none is taken as an expression.
func (p prompt) fromAssertion(blocks []block) string {
	for _, b := range slices.Backward(blocks) {
		parts := scan.TopLevel(b.code)
		for i, part := range slices.Backward(parts) {
			if arguments, ok := callOfF(part); ok && !strings.HasPrefix(part, "def ") {
				before := definitions(strings.Join(parts[:i], "\n"), "")
				return strings.TrimSpace(before + "\n" + p.returning(argument(arguments)))
			}
		}
	}
	return p.returning(strings.TrimSpace(blocks[len(blocks)-1].code))
}

// callOfF returns what follows the first "f(" in code.
func callOfF(code string) (string, bool) {
	for i := range scan.Code(code) {
		if rest, ok := strings.CutPrefix(code[i:], "f("); ok && (i == 0 || !scan.IsWordByte(code[i-1])) {
			return rest, true
		}
	}
	return "", false
}

// argument returns the first argument of a call whose bracket opened just
// before text. Further ones are ignored, since they would change the puzzle.
func argument(text string) string {
	for i, depth := range scan.Code(text) {
		if depth == 0 && (text[i] == ',' || text[i] == ')') {
			text = text[:i]
			break
		}
	}
	return patterns().keyword.ReplaceAllString(strings.TrimSpace(text), "$1")
}

func (p prompt) returning(expression string) string {
	if len(scan.LineEnds(expression)) > 1 {
		expression = "(" + expression + "\n    )"
	}
	source := p.header
	if p.number == 0 && scan.Mentions(expression, "f") {
		source += "\n    f = sat"
	}
	return source + "\n    return " + strings.TrimSpace(expression)
}

// dropUnfinishedLine cuts the last logical line from code that has an earlier one.
func dropUnfinishedLine(code string) string {
	ends := scan.LineEnds(code)
	if len(ends) > 1 && strings.TrimSpace(code[:ends[len(ends)-2]]) != "" {
		return code[:ends[len(ends)-2]]
	}
	return code
}

// A block is one stretch of code in a chat reply.
type block struct {
	code string
	open bool // the reply ends inside it
}

// codeBlocks returns the fenced blocks of a chat reply, or the whole reply if
// it has none. What a model thinks aloud before it answers is left out.
func codeBlocks(text string) []block {
	if _, answer, ok := strings.Cut(text, "</think>"); ok {
		text = answer
	}
	var blocks []block
	var code strings.Builder
	var fence string
	finish := func(open bool) {
		blocks = append(blocks, block{dedent(code.String()), open})
		code.Reset()
		fence = ""
	}
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence == "" && strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`"))]
		case fence != "" && strings.HasPrefix(trimmed, fence):
			finish(false)
		case fence != "":
			code.WriteString(line)
		}
	}
	if fence != "" {
		finish(true)
	}
	if blocks == nil {
		return []block{{dedent(strings.Trim(text, "`\n")), true}}
	}
	return blocks
}

// dedent removes the first line's indent from every line.
func dedent(code string) string {
	code = strings.TrimLeft(code, "\n")
	margin := code[:len(code)-len(strings.TrimLeft(code, " \t"))]
	return strings.ReplaceAll(code[len(margin):], "\n"+margin, "\n")
}

package practice

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/p3synth/p3synth/synth/internal/random"
)

// idioms.txt describes its own format.
//
//go:embed idioms.txt
var idiomsText string

// An idiom is one way to write something.
type idiom struct {
	weight float64
	text   string
	word   bool // it is written as it is, never in brackets
}

var sections = sync.OnceValue(func() map[string][]idiom {
	all, name := map[string][]idiom{"blank": {{1, " ", true}}}, ""
	for line := range strings.Lines(idiomsText) {
		line = strings.TrimSpace(line)
		first, rest, _ := strings.Cut(line, " ")
		switch weight, err := strconv.ParseFloat(first, 64); {
		case err == nil:
			all[name] = append(all[name], idiom{weight, rest, false})
		case first == "any":
			for word := range strings.FieldsSeq(rest) {
				all[name] = append(all[name], idiom{1, word, true})
			}
		case strings.HasPrefix(line, "["):
			name = strings.Trim(line, "[]")
		}
	}
	return all
})

// A writer fills in the idioms of one task.
type writer struct {
	random random.Source
	shared map[string]string   // what each {name:1} stands for
	inputs map[string][]string // the source of each input in each case, once it is needed
	left   int                 // how many more blanks it fills
}

// mostBlanks bounds the size of a program.
const mostBlanks = 22

func newWriter(source random.Source) *writer {
	return &writer{random: source, shared: map[string]string{}, inputs: map[string][]string{}, left: mostBlanks}
}

func (w *writer) pick(section string) idiom {
	idioms, total := sections()[section], 0.0
	for _, i := range idioms {
		total += i.weight
	}
	at := w.random.Float64() * total
	for _, i := range idioms {
		at -= i.weight
		if at <= 0 {
			return i
		}
	}
	return idioms[len(idioms)-1]
}

var blank = regexp.MustCompile(`\{[^{}]+\}`)

// fill fills in the blanks of a text. In code, each expression goes in brackets.
func (w *writer) fill(text string, code bool) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return blank.ReplaceAllStringFunc(text, func(blank string) string { return w.fillBlank(blank[1:len(blank)-1], code) })
}

func (w *writer) fillBlank(blank string, code bool) string {
	if name, _, isShared := strings.Cut(blank, ":"); isShared {
		if _, known := w.shared[blank]; !known {
			w.shared[blank] = w.fillBlank(name, code)
		}
		return w.shared[blank]
	} else if name, count, repeats := strings.Cut(blank, "*"); repeats {
		items := make([]string, w.between(count))
		for i := range items {
			items[i] = w.fillBlank(name, code)
		}
		return strings.Join(items, ", ")
	} else if strings.Contains(blank, "..") {
		return strconv.Itoa(w.between(blank))
	} else if blank == "separator" {
		return w.separator()
	}
	chosen := w.pick(blank)
	if !code || chosen.word || strings.Contains(chosen.text, arrow) || strings.HasSuffix(blank, "puzzle") {
		return w.fill(chosen.text, code)
	}
	w.left--
	if w.left < 0 {
		return "" // which leaves no Python
	}
	return "(" + w.fill(chosen.text, code) + ")"
}

// between draws from a range such as 3..9.
func (w *writer) between(ends string) int {
	var low, high int
	_, _ = fmt.Sscanf(strings.Replace(ends, "..", " ", 1), "%d %d", &low, &high)
	return low + w.random.IntN(high-low+1)
}

// input returns the source of an input in each case, or nil if no input has that name.
func (w *writer) input(name string) []string {
	if w.inputs[name] == nil && sections()["input "+name] != nil {
		form := w.pick("input " + name).text
		for range casesMade {
			w.inputs[name] = append(w.inputs[name], w.fill(form, false))
		}
	}
	return w.inputs[name]
}

func (w *writer) separator() string {
	var found []rune
	for _, r := range strings.Trim(w.input("s")[0], "'") {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			found = append(found, r)
		}
	}
	if found == nil {
		return " "
	}
	return string(random.Pick(w.random, found))
}

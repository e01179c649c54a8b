package eval_test

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed testdata/programs.txt
var rulesText string

// programRules maps "i" and "i leaves" to their rules. The file explains them.
var programRules = sync.OnceValue(func() map[string][]string {
	rules := map[string][]string{}
	for _, section := range strings.Split(rulesText, "\n== ")[1:] {
		name, text, _ := strings.Cut(section, "\n")
		for line := range strings.Lines(strings.TrimSpace(text)) {
			rules[name] = append(rules[name], strings.Split(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), " ;; ")...)
		}
	}
	return rules
})

const programImports = "import bisect, collections, functools, heapq, itertools, math\n"

// programHelpers have state, which keeps a Checker from sharing some work, so only some programs use them.
const programHelpers = `notes = []
count = 0
def note(v):
    notes.append(len(repr(v)))
    return v
def tally():
    global count
    count += 1
    return count
def grow(v, into=[]):
    into.append(v)
    return into
`

// A program is a random function of a list of ints, x. It fills the list out, and ends in a condition.
type program struct {
	prelude, params, body, condition string
	observed                         string // an expression for all that it did before its condition
}

// A variable's name starts with its kind.
type variable struct {
	name       string
	assignable bool
}

type programWriter struct {
	*rand.Rand
	visible []variable
	names   int
	helped  bool // the helpers are defined
	nested  bool // within an inner function
}

func randomProgram(r *rand.Rand) program {
	w := &programWriter{Rand: r, helped: r.IntN(3) == 0}
	p := program{prelude: programImports, params: "x: List[int]", body: "out = []\n", observed: "repr(out)"}
	if w.helped {
		p.prelude, p.observed = programImports+programHelpers, "repr((out, notes, count))"
	}
	for _, kind := range "ifsltedm" {
		name, initial := fmt.Sprintf("%c0", kind), w.pick(string(kind)+" leaves")
		if strings.Contains(initial, "x") || r.IntN(3) == 0 {
			p.body += name + " = " + initial + "\n"
		} else {
			p.params += ", " + name + "=" + initial
		}
		w.visible = append(w.visible, variable{name, true})
	}
	for range 1 + r.IntN(7) {
		p.body += w.expand("S", 3) + "\n"
	}
	for _, v := range w.visible {
		if !strings.Contains("gF", v.name[:1]) && r.IntN(2) == 0 {
			p.body += "out.append(" + v.name + ")\n"
		}
	}
	p.condition = w.expand("b", 3)
	return p
}

var helper = regexp.MustCompile("note|tally|grow")

func (w *programWriter) pick(section string) string {
	rules := programRules()[section]
	for {
		if rule := rules[w.IntN(len(rules))]; w.helped || !helper.MatchString(rule) {
			return rule
		}
	}
}

// variable returns a visible variable of a kind, or "".
func (w *programWriter) variable(kind byte, assignable bool) string {
	choices := slices.DeleteFunc(slices.Clone(w.visible), func(v variable) bool { return v.name[0] != kind || assignable && !v.assignable })
	if len(choices) == 0 {
		return ""
	}
	return choices[w.IntN(len(choices))].name
}

// expand writes something of a kind, nested about this deep.
func (w *programWriter) expand(kind string, depth int) string {
	switch kind {
	case "B", "L", "D":
		return w.block(kind, depth)
	case "Z": // what an early return gives
		if w.nested {
			return ""
		}
		return "False"
	case "S", "J", "R":
		if depth <= 0 && kind == "S" {
			kind = "S leaves"
		}
		return w.fill(w.pick(kind), depth, true)
	}
	if depth > 0 && w.IntN(4) > 0 {
		return "(" + w.fill(w.pick(kind), depth, false) + ")"
	}
	if name := w.variable(kind[0], false); name != "" && w.IntN(2) == 0 {
		return name
	}
	return "(" + w.fill(w.pick(kind+" leaves"), 0, false) + ")"
}

func (w *programWriter) block(kind string, depth int) string {
	var lines []string
	outer, nested := slices.Clone(w.visible), w.nested
	if kind == "D" {
		lines, w.nested = []string{"nonlocal i0, f0, s0, l0"}, true
		for i, v := range w.visible {
			w.visible[i].assignable = v.name[1:] == "0"
		}
	}
	for range 1 + w.IntN(2) {
		if kind == "L" {
			lines = append(lines, w.expand("J", depth))
		} else {
			lines = append(lines, w.expand("S", depth))
		}
	}
	w.visible, w.nested = outer, nested
	return strings.Join(lines, "\n")
}

var placeholder = regexp.MustCompile(` *(\$\$?|[@!#])[ikjfsbltedmgFaSJBLDRZ]\b`)

// fill replaces the placeholders of a rule. The new variables of an assignment or a def stay visible.
func (w *programWriter) fill(rule string, depth int, statement bool) string {
	fresh := map[byte]string{}
	var own []variable
	for _, kind := range []byte("ijfsbltedmgF") {
		if strings.Contains(rule, "#"+string(kind)) {
			w.names++
			fresh[kind] = strings.Replace(fmt.Sprintf("%c%d", kind, w.names), "j", "i", 1)
			if kind != 'F' {
				own = append(own, variable{name: fresh[kind]})
			}
		}
	}
	text := placeholder.ReplaceAllStringFunc(rule, func(match string) string {
		mark := strings.TrimLeft(match, " ")
		indent, kind := match[:len(match)-len(mark)], mark[len(mark)-1]
		switch mark[0] {
		case '#':
			return indent + fresh[kind]
		case '@', '!':
			return indent + w.variable(kind, mark[0] == '!')
		}
		outer, below := w.visible, depth-1
		defer func() { w.visible = outer }()
		w.visible = slices.Clone(outer)
		if mark[1] == '$' || kind == 'L' {
			w.visible = append(w.visible, own...)
		}
		if statement && kind >= 'a' {
			below = w.IntN(4)
		}
		return indent + strings.ReplaceAll(w.expand(string(kind), below), "\n", "\n"+indent)
	})
	switch last := rule[strings.LastIndexByte(rule, '\n')+1:]; {
	case !statement:
	case fresh['F'] != "":
		w.visible = append(w.visible, variable{name: fresh['F']})
	case strings.HasPrefix(last, "#g ="):
		w.visible = append(w.visible, variable{name: fresh['g']})
	case rule[0] == '#' || rule[0] == '(':
		for _, v := range own {
			w.visible = append(w.visible, variable{v.name, true})
		}
	}
	return text
}

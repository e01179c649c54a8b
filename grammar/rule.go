package grammar

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// A Rule is one line of a grammar.
type Rule struct {
	kind      Kind
	text      string
	template  string
	holes     []hole
	result    *pattern
	condition string
	compiled  func() (*Code, error) // most rules are never reached, so each is compiled on demand
}

// A hole is the signature of one argument of a rule.
type hole struct {
	typ       *pattern
	variables []variable // what the template binds for this hole to use: none, one or two
}

type variable struct {
	name string
	typ  *pattern
}

// A Kind says where a rule's expressions come from.
type Kind uint8

// The kinds. All but Template are written as their name in angle brackets, as in "<copy> : A".
const (
	Template  Kind = iota // the rule's own Python
	Copy                  // a parameter, a literal or an answer-free subexpression of the puzzle
	Item                  // an item or a character of a copy
	Integer               // an int from 3 up, the smaller the likelier
	Index                 // an int from 0 up to the length of the puzzle's longest string or list
	Character             // a printable ASCII character
	Variable              // a variable of the comprehensions around it
	tuple                 // a tuple display of any length; it becomes a Template
)

var kindNames = map[string]Kind{
	"<copy>": Copy, "<item>": Item, "<integer>": Integer, "<index>": Index, "<character>": Character, "<variable>": Variable, "<tuple>": tuple,
}

// MaxHoles bounds the arguments of a rule.
const MaxHoles = 16

// Text returns the rule's template and types, without its condition. It names the rule in model files.
func (r *Rule) Text() string { return r.text }

// Template returns the Python of the rule, or a name such as "<copy>".
func (r *Rule) Template() string { return r.template }

// Kind returns the kind of the rule.
func (r *Rule) Kind() Kind { return r.kind }

// String returns the rule as a line of a rules file.
func (r *Rule) String() string {
	if r.condition == "" {
		return r.text
	}
	return r.text + " if " + r.condition
}

// readRule reads all of a rule but its Python.
func readRule(line string) (*Rule, error) {
	split := strings.LastIndex(line, " : ")
	if split < 0 {
		return nil, errors.New(`a rule is a template, " : " and its types, such as {0}.count({1}) : (str, str) -> int`)
	}
	r := &Rule{template: strings.TrimSpace(line[:split])}
	signature, condition, _ := strings.Cut(strings.ReplaceAll(line[split+3:], "→", "->"), " if ")
	r.kind, r.condition = kindNames[r.template], strings.TrimSpace(condition)
	if arguments, result, ok := strings.Cut(signature, "->"); ok {
		if err := r.readHoles(strings.TrimSpace(arguments)); err != nil {
			return nil, err
		}
		signature = result
	}
	var err error
	if r.result, err = parsePattern(signature); err != nil {
		return nil, err
	}
	switch {
	case r.kind != Template && (len(r.holes) > 0 || r.condition != ""):
		return nil, fmt.Errorf("%s takes no arguments and no condition", r.template)
	case (r.kind == Integer || r.kind == Index) && r.result.name != "int", r.kind == Character && r.result.name != "str",
		r.kind == tuple && r.result.name != "Tuple" && !r.result.variable():
		return nil, fmt.Errorf("%s does not give %s", r.template, r.result)
	}
	r.text = r.template + " : " + r.signature()
	r.compiled = sync.OnceValues(r.compile)
	return r, nil
}

func (r *Rule) readHoles(arguments string) error {
	if !strings.HasPrefix(arguments, "(") || !strings.HasSuffix(arguments, ")") {
		return errors.New("the types of the arguments go in round brackets")
	}
	for _, part := range splitOutside(arguments[1 : len(arguments)-1]) {
		var h hole
		typ, scope, scoped := strings.Cut(part, " with ")
		var err error
		if h.typ, err = parsePattern(typ); err != nil {
			return err
		}
		for declared := range strings.SplitSeq(scope, " and ") {
			if !scoped {
				break
			}
			name, typ, _ := strings.Cut(declared, ":")
			pattern, err := parsePattern(typ)
			if err != nil {
				return fmt.Errorf(`"with" takes a variable and its type, as in "with x: int" or "with a: A and b: B": %w`, err)
			}
			h.variables = append(h.variables, variable{strings.TrimSpace(name), pattern})
		}
		if len(h.variables) > 2 {
			return errors.New("a hole may use at most two variables")
		}
		r.holes = append(r.holes, h)
	}
	if len(r.holes) > MaxHoles {
		return fmt.Errorf("a rule takes at most %d arguments", MaxHoles)
	}
	return nil
}

func (r *Rule) signature() string {
	if len(r.holes) == 0 {
		return r.result.String()
	}
	parts := make([]string, len(r.holes))
	for i, h := range r.holes {
		parts[i] = h.typ.String()
		for j, v := range h.variables {
			parts[i] += [...]string{" with ", " and "}[j] + v.name + ": " + v.typ.String()
		}
	}
	return "(" + strings.Join(parts, ", ") + ") -> " + r.result.String()
}

// patterns returns the result, and then each hole's type followed by those of its variables.
func (r *Rule) patterns() []*pattern {
	all := []*pattern{r.result}
	for _, h := range r.holes {
		all = append(all, h.typ)
		for _, v := range h.variables {
			all = append(all, v.typ)
		}
	}
	return all
}

// tupleRule returns the rule that displays a tuple of the given type, or nil if none does.
func tupleRule(t *pattern) *Rule {
	if t.name != "Tuple" || len(t.elems) > MaxHoles || len(t.elems) == 2 && t.elems[1].name == "..." {
		return nil
	}
	var holes, variables []string
	for i := range t.elems {
		holes = append(holes, fmt.Sprintf("{%d}", i))
		variables = append(variables, t.elems[i].String())
	}
	if len(holes) == 1 {
		holes[0] += ","
	}
	rule, _ := readRule(fmt.Sprintf("(%s) : (%s) -> %s", strings.Join(holes, ", "), strings.Join(variables, ", "), t))
	return rule
}

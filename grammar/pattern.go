package grammar

import (
	"fmt"
	"slices"
	"strings"
)

// A pattern is a type in a rule's signature. It may hold type variables.
type pattern struct {
	name  string // such as int, List, A or ...
	elems []*pattern
}

// elemCounts says how many types go in the brackets after a name. A tuple takes any number.
var elemCounts = map[string]int{"int": 0, "float": 0, "str": 0, "bool": 0, "...": 0, "List": 1, "Set": 1, "Dict": 2, "Tuple": -1}

var capitalised = map[string]string{"list": "List", "set": "Set", "dict": "Dict", "tuple": "Tuple"}

func parsePattern(text string) (*pattern, error) {
	text = strings.TrimSpace(text)
	name, inside, bracketed := strings.Cut(text, "[")
	p := &pattern{name: name}
	if capital, ok := capitalised[name]; ok {
		p.name = capital
	}
	inside, closed := strings.CutSuffix(inside, "]")
	if closed && inside != "()" {
		for _, part := range splitOutside(inside) {
			elem, err := parsePattern(part)
			if err != nil {
				return nil, err
			}
			p.elems = append(p.elems, elem)
		}
	}
	count, known := elemCounts[p.name]
	if !known && !p.variable() || bracketed != closed || bracketed != (count != 0) || count >= 0 && count != len(p.elems) {
		return nil, fmt.Errorf("%q is not a type", text)
	}
	return p, nil
}

// splitOutside splits text at the commas that are in no square brackets.
func splitOutside(text string) []string {
	var parts []string
	depth, start := 0, 0
	for i, c := range text {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return append(parts, text[start:])
}

func (p *pattern) variable() bool { return len(p.name) == 1 && p.name[0] >= 'A' && p.name[0] <= 'Z' }

func (p *pattern) ground() bool {
	return !p.variable() && !slices.ContainsFunc(p.elems, func(e *pattern) bool { return !e.ground() })
}

func (p *pattern) String() string {
	if len(p.elems) == 0 {
		if p.name == "Tuple" {
			return "Tuple[()]"
		}
		return p.name
	}
	parts := make([]string, len(p.elems))
	for i, e := range p.elems {
		parts[i] = e.String()
	}
	return p.name + "[" + strings.Join(parts, ", ") + "]"
}

// A binding gives a type to a variable, and leads to the earlier bindings.
type binding struct {
	name    string
	is      *pattern
	earlier *binding
}

// match extends bound so that p stands for the ground pattern t.
func (p *pattern) match(t *pattern, bound *binding) (*binding, bool) {
	if p.variable() {
		for b := bound; b != nil; b = b.earlier {
			if b.name == p.name {
				return b.is.match(t, bound)
			}
		}
		if t.name == "..." || p.name == "N" && t.name != "int" && t.name != "float" || p.name == "S" && t.name != "str" && t.name != "List" {
			return nil, false
		}
		return &binding{p.name, t, bound}, true
	}
	ok := p.name == t.name && len(p.elems) == len(t.elems)
	for i := 0; ok && i < len(p.elems); i++ {
		bound, ok = p.elems[i].match(t.elems[i], bound)
	}
	return bound, ok
}

// at returns p with a type in place of each bound variable.
func (p *pattern) at(bound *binding) *pattern {
	for b := bound; b != nil; b = b.earlier {
		if b.name == p.name {
			return b.is
		}
	}
	if len(p.elems) == 0 {
		return p
	}
	concrete := &pattern{name: p.name}
	for _, elem := range p.elems {
		concrete.elems = append(concrete.elems, elem.at(bound))
	}
	return concrete
}

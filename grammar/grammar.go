// Package grammar holds the typed rules from which the enumerator builds Python expressions.
//
// A Rule is one line: a Python template and its types, such as
//
//	{0}.count({1}) : (str, str) -> int
//
// A Grammar is a list of rules. For a given puzzle it becomes a Language, in
// which each rule is made concrete as Productions, and the puzzle's own
// parameters and constants are among them. A Derivation is a tree of productions.
package grammar

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/eval"
)

// A Grammar is a list of rules. It never changes, and is safe across goroutines.
// The zero Grammar has no rules.
type Grammar struct {
	rules     []*Rule
	types     []*eval.Type // what every language has, whatever the puzzle
	universes sync.Map     // by the names of their types
}

//go:embed default.rules
var defaultRules string

var builtIn = sync.OnceValue(func() *Grammar {
	g := &Grammar{types: []*eval.Type{eval.Bool, eval.ListOf(eval.Int), eval.ListOf(eval.Str)}}
	for line := range strings.Lines(defaultRules) {
		if line = strings.TrimSpace(line); isBlank(line) {
			continue
		}
		rule, err := readRule(line)
		if err != nil {
			panic(fmt.Sprintf("built-in rule %q: %v", line, err))
		}
		g.rules = append(g.rules, rule)
	}
	return g
})

// Default returns the built-in grammar.
func Default() *Grammar { return builtIn() }

// New returns a grammar of the given rules alone. See Grammar.With.
func New(lines ...string) (*Grammar, error) { return new(Grammar).With(lines...) }

// Rules returns the rules in order.
func (g *Grammar) Rules() []*Rule { return slices.Clone(g.rules) }

// With returns g changed by the lines of a rules file, given one by one or as
// a whole text. A line is a rule to add, "remove" and a rule's text or template,
// a comment that starts with #, or blank. An error names the line.
// A rule that can never give a value of its type is an error.
func (g *Grammar) With(lines ...string) (*Grammar, error) {
	changed := &Grammar{rules: slices.Clone(g.rules), types: slices.Clone(g.types)}
	for i, line := range strings.Split(strings.Join(lines, "\n"), "\n") {
		var err error
		line = strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(line, "remove "); ok {
			err = changed.remove(strings.TrimSpace(name))
		} else if !isBlank(line) {
			err = changed.add(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w, in %q", i+1, err, line)
		}
	}
	return changed, nil
}

// Without returns g less the rules that have one of the given texts or templates.
func (g *Grammar) Without(names ...string) (*Grammar, error) {
	changed := &Grammar{rules: slices.Clone(g.rules), types: g.types}
	for _, name := range names {
		if err := changed.remove(name); err != nil {
			return nil, fmt.Errorf("removing %q: %w", name, err)
		}
	}
	return changed, nil
}

func isBlank(line string) bool { return line == "" || line[0] == '#' }

// add puts a rule at the end, or in place of one with the same text.
func (g *Grammar) add(line string) error {
	rule, err := readRule(line)
	if err != nil {
		return err
	}
	code, err := rule.compiled()
	if err != nil {
		return err
	}
	for _, p := range rule.patterns() {
		if p.ground() {
			t, err := eval.ParseType(p.String())
			if err != nil {
				return err
			}
			g.types = append(g.types, t)
		}
	}
	if code != nil {
		if err := rule.probe(code); err != nil {
			return fmt.Errorf("the rule can never give a value: %w", err)
		}
	}
	if i := slices.IndexFunc(g.rules, func(r *Rule) bool { return r.text == rule.text }); i >= 0 {
		g.rules[i] = rule
	} else {
		g.rules = append(g.rules, rule)
	}
	return nil
}

func (g *Grammar) remove(name string) error {
	if rule, err := readRule(name); err == nil {
		name = rule.text
	}
	before := len(g.rules)
	g.rules = slices.DeleteFunc(g.rules, func(r *Rule) bool { return r.text == name || r.template == name })
	if len(g.rules) == before {
		return errors.New("no rule has this text or template")
	}
	return nil
}

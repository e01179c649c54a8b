package grammar

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/lib"
)

// A Language is a Grammar made concrete for one puzzle. One goroutine uses it at a time.
type Language struct {
	Puzzle *eval.Puzzle

	universe *universe
	params   []string
	copies   []*Copied
	items    map[*eval.Type][]*Copied // nil until they are needed
	choices  map[Sort][]*Production
}

// For returns the language of a puzzle. Its types are those of the answer, of
// the puzzle's constants and of the grammar, and any that are given.
func (g *Grammar) For(p *eval.Puzzle, extra ...*eval.Type) *Language {
	l := &Language{Puzzle: p, copies: findCopies(p), choices: map[Sort][]*Production{}}
	for _, param := range p.Params {
		l.params = append(l.params, param.Name)
	}
	var types []*eval.Type
	for _, t := range slices.Concat(g.types, extra, []*eval.Type{p.Type}) {
		types = withParts(types, t)
	}
	for _, c := range l.copies {
		if more := withParts(types, c.Type); len(more) <= maxTypes {
			types = more
		}
	}
	l.universe = g.universe(types)
	return l
}

// Copies returns the puzzle's parameters and then its constants, one for each value.
func (l *Language) Copies() []*Copied { return l.copies }

// Choices returns the productions of a sort. Callers must not change the slice.
func (l *Language) Choices(sort Sort) []*Production {
	if known, ok := l.choices[sort]; ok {
		return known
	}
	shared := l.universe.productions(sort)
	choices := make([]*Production, 0, len(shared)+len(l.copies))
	for _, p := range shared {
		switch p.Rule.kind {
		case Copy:
			for i, c := range l.copies {
				if c.Type == sort.Type {
					choices = append(choices, &Production{Rule: p.Rule, Sort: sort, Copies: l.copies[i : i+1]})
				}
			}
		case Item:
			if l.items == nil {
				l.items = findItems(l.copies)
			}
			if items := l.items[sort.Type]; items != nil {
				choices = append(choices, &Production{Rule: p.Rule, Sort: sort, Copies: items})
			}
		case Index:
			if count := longestCopy(l.copies); count > 1 {
				choices = append(choices, &Production{Rule: p.Rule, Sort: sort, indexes: count})
			}
		default:
			choices = append(choices, p)
		}
	}
	l.choices[sort] = choices
	return choices
}

// Code returns the compiled template of a production. It returns nil if that is
// no Template, or needs a builtin that one of the puzzle's parameters hides.
func (l *Language) Code(p *Production) *Code {
	code, err := p.Rule.compiled()
	if err != nil {
		panic(err) // rules that users add are compiled at once, so this is a built-in one
	}
	if code == nil || slices.ContainsFunc(code.free, func(name string) bool { return slices.Contains(l.params, name) }) {
		return nil
	}
	return code
}

func isBuiltin(name string) bool {
	return lib.Lookup(name).OK() || slices.Contains(analysis.ImpliedModules, name)
}

package grammar

import (
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/eval"
)

// A universe is a grammar's rules over a fixed list of types. Puzzles with the same types share one.
type universe struct {
	rules    []*Rule
	types    []*eval.Type
	patterns []*pattern // of each type
	sorts    sync.Map   // the productions of each Sort
}

// maxTypes stops a puzzle's constants from adding types, because generic rules multiply with them.
const maxTypes = 14

// withParts adds t to types, with the types of its parts and the lists from which it is built.
func withParts(types []*eval.Type, t *eval.Type) []*eval.Type {
	if slices.Contains(types, t) {
		return types
	}
	types = append(types, t)
	for _, elem := range t.Elems {
		types = withParts(types, elem)
		if t.Kind != eval.TupleKind || t.Variadic {
			types = withParts(types, eval.ListOf(elem))
		}
	}
	return types
}

func (g *Grammar) universe(types []*eval.Type) *universe {
	slices.SortFunc(types, func(a, b *eval.Type) int { return strings.Compare(a.String(), b.String()) })
	var key strings.Builder
	for _, t := range types {
		key.WriteString(t.String())
	}
	if known, ok := g.universes.Load(key.String()); ok {
		return known.(*universe)
	}
	u := &universe{rules: g.rules}
	for _, t := range types {
		if p, err := parsePattern(t.String()); err == nil {
			u.types, u.patterns = append(u.types, t), append(u.patterns, p)
		}
	}
	known, _ := g.universes.LoadOrStore(key.String(), u)
	return known.(*universe)
}

// productions returns those of a sort. Each Copy and Item rule has one, with no copies.
func (u *universe) productions(sort Sort) []*Production {
	if known, ok := u.sorts.Load(sort); ok {
		return known.([]*Production)
	}
	var all []*Production
	if sort.Variable == nil {
		all = u.closed(sort.Type)
	} else {
		for _, p := range u.productions(Sort{Type: sort.Type}) {
			all = append(all, p.open(sort)...)
		}
		for i, t := range [...]*eval.Type{sort.Variable, sort.Second} {
			if t != sort.Type {
				continue
			}
			for _, p := range u.instances(sort, func(r *Rule) bool { return r.kind == Variable }) {
				p.OfSecond = i == 1
				all = append(all, p)
			}
		}
	}
	known, _ := u.sorts.LoadOrStore(sort, all)
	return known.([]*Production)
}

func (u *universe) closed(t *eval.Type) []*Production {
	return u.instances(Sort{Type: t}, func(r *Rule) bool { return r.kind != Variable })
}

// instances makes the wanted rules concrete in every way that gives the sort's type.
func (u *universe) instances(sort Sort, wanted func(*Rule) bool) []*Production {
	at := slices.Index(u.types, sort.Type)
	if at < 0 {
		return nil
	}
	var all []*Production
	for _, rule := range u.rules {
		bound, ok := rule.result.match(u.patterns[at], nil)
		if ok && rule.kind == tuple {
			rule = tupleRule(u.patterns[at])
		}
		if ok && rule != nil && wanted(rule) {
			u.assign(rule.patterns()[1:], bound, nil, func(types []*eval.Type) {
				all = append(all, newProduction(rule, sort, types))
			})
		}
	}
	return all
}

// assign calls found with every list of types that the patterns can stand for together.
func (u *universe) assign(patterns []*pattern, bound *binding, types []*eval.Type, found func([]*eval.Type)) {
	if len(patterns) == 0 {
		found(types)
		return
	}
	for i, t := range u.patterns {
		if more, ok := patterns[0].match(t, bound); ok {
			u.assign(patterns[1:], more, append(types, u.types[i]), found)
		}
	}
}

// newProduction takes the types in the order of Rule.patterns, less the result.
func newProduction(rule *Rule, sort Sort, types []*eval.Type) *Production {
	p := &Production{Rule: rule, Sort: sort, Holes: make([]Sort, len(rule.holes))}
	for i, h := range rule.holes {
		own := [...]*eval.Type{nil, nil, nil}
		types = types[copy(own[:1+len(h.variables)], types):]
		p.Holes[i] = Sort{own[0], own[1], own[2]}
	}
	return p
}

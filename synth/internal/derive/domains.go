package derive

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A domain is what a search may loop over.
type domain struct {
	values expr
	// implies holds the conditions that all the values meet.
	implies []expr
	// tests rule out the values on which the conditions would raise.
	tests   []expr
	endless bool
}

// A surveyor looks for the domains of one unknown of a system. Its goal has all the tests on that unknown.
type surveyor struct {
	goal
	// The other unknowns: those that outer loops give, and those that a domain cannot mention.
	earlier, later []string
	domains        []domain
}

// domains returns those that the tests suggest for an unknown, the narrowest first.
func (s system) domains(name string) []domain {
	v := &surveyor{goal: s.goal, later: s.without(name).unknowns}
	v.earlier = slices.DeleteFunc(term.Free(s.whole), func(other string) bool { return slices.Contains(s.unknowns, other) })
	v.name, v.of, v.conditions = name, s.types[name], s.tests
	if v.members(); len(v.domains) > 0 {
		return v.domains
	}
	v.keys()
	switch v.of.Kind {
	case eval.BoolKind:
		v.add(term.Build("(False, True)"))
	case eval.IntKind:
		v.ints()
	case eval.StrKind:
		v.strings()
	case eval.ListKind:
		v.lists()
	default:
		v.elements()
	}
	return v.domains
}

func (v *surveyor) known(e expr) bool {
	return !v.in(e) && !term.Mentions(e, v.later...) && v.inScope(e)
}

func (v *surveyor) add(values expr, implies ...expr) {
	if !slices.ContainsFunc(v.domains, func(d domain) bool { return term.Equal(d.values, values) }) {
		v.domains = append(v.domains, domain{values, implies, nil, term.Count(values, term.Build("itertools.count")) > 0})
	}
}

// members adds the domains that a condition states outright.
func (v *surveyor) members() {
	for _, c := range v.conditions {
		var literals []expr
		for _, alternative := range term.Alternatives(c) {
			if m := v.match(term.Facing(alternative, v.name), "X == A"); m != nil && v.known(m.A) {
				literals = append(literals, m.A)
			}
		}
		if m := v.match(c, "X in A"); m != nil && v.known(m.A) && v.types.Of(m.A) == eval.Str && !v.character {
			v.substrings(m.A, c)
		} else if m != nil && v.known(m.A) {
			v.add(m.A, c)
		} else if m := v.match(c, "any(X == A for B in C)", "any(A == X for B in C)"); m != nil && v.known(m.C) {
			v.add(m.Fill("(A for B in C)"), c)
		} else if len(literals) > 1 && len(literals) == len(term.Alternatives(c)) {
			v.add(&syntax.Display{Kind: syntax.TupleOf, Items: literals}, c)
		} else if m := term.Match(c, "[X, A] in B", "[A, X] in B", "(X, A) in B", "(A, X) in B"); m != nil && v.known(m.B) {
			v.ends(c)
		}
	}
}

// ends adds the domain of one end of a pair that must be in a list.
func (v *surveyor) ends(c expr) {
	sides := c.(*syntax.Compare).Operands
	ends, pair := sides[0].(*syntax.Display).Items, term.Name(v.fresh("pair"))
	for i, end := range ends {
		own, other := term.Build("A[B]", pair, term.Int(int64(i))), term.Build("A[B]", pair, term.Int(int64(1-i)))
		if v.is(end) && v.known(ends[1-i]) {
			v.add(term.Build("(A for B in C if D == E)", own, pair, sides[1], other, ends[1-i]), c)
		} else if v.is(end) {
			v.add(term.Build("{A for B in C}", own, pair, sides[1]))
		}
	}
}

// keys adds the dicts that the unknown indexes.
func (v *surveyor) keys() {
	for _, view := range v.views("A[X]") {
		if table := v.match(view, "A[X]").A; v.known(table) && v.types.Of(table).Kind == eval.DictKind {
			v.add(table)
		}
	}
}

// sequences returns the known strs and lists that the conditions name.
func (v *surveyor) sequences() (list []expr) {
	for _, name := range term.Free(term.And(v.conditions...)) {
		if e := term.Name(name); v.known(e) && (v.types.Of(e) == eval.Str || v.types.Of(e).Kind == eval.ListKind) {
			list = append(list, e)
		}
	}
	return list
}

// elements adds the known lists that hold values of the unknown's type.
func (v *surveyor) elements() {
	for _, list := range v.sequences() {
		if v.types.Of(list) == eval.ListOf(v.of) {
			v.add(list)
		}
	}
}

// limit returns the least value of an int, or the first that is too large, and the condition that says so. Both may be nil.
func (v *surveyor) limit(name string, upper bool, depth int) (limit, condition expr) {
	rules := [][2]string{{"X >= A", "A"}, {"X > A", "A + 1"}}
	if upper {
		rules = [][2]string{{"X < A", "A"}, {"X <= A", "A + 1"}}
	}
	var through expr
	for _, c := range v.conditions {
		for _, rule := range rules {
			m := term.Match(term.Facing(c, name), rule[0])
			if m == nil {
				continue
			}
			line := term.Polynomial(m.X, name)
			if len(line) != 2 || !term.Equal(line[1], term.Int(1)) || !v.known(line[0]) {
				continue
			} else if v.known(m.A) && v.types.Of(m.A) != eval.Float {
				return term.Simplify(term.Build("A - B", m.Fill(rule[1]), line[0])), c
			} else if other := term.NameOf(m.A); through == nil && depth < mostParts && slices.Contains(v.later, other) {
				through, _ = v.limit(other, upper, depth+1)
			}
		}
	}
	return through, nil
}

// ints adds ranges: between the bounds, over indices, over divisors, and failing those without end.
func (v *surveyor) ints() {
	low, above := v.limit(v.name, false, 0)
	high, below := v.limit(v.name, true, 0)
	span := func(from, to expr) {
		v.add(term.Simplify(term.Build("range(A, B)", cmp.Or(low, from), cmp.Or(high, to))), above, below)
	}
	indices := func(of expr) {
		span(term.Int(0), term.Build("len(A)", of))
		span(term.Build("-len(A)", of), term.Build("len(A)", of))
	}
	if low != nil && high != nil {
		span(nil, nil)
		v.add(term.Build("range(B - 1, A - 1, -1)", low, high), above, below)
		return
	}
	divided := v.views("A % X")
	for _, view := range divided {
		if n := v.match(view, "A % X").A; v.known(n) {
			span(term.Int(1), term.Build("A + 1", n))
		}
	}
	v.each(func(e expr) {
		index, ok := e.(*syntax.Index)
		if !ok || !v.in(index.Index) || !v.known(index.X) || v.types.Of(index.X).Kind == eval.DictKind {
			return
		}
		slice, isSlice := index.Index.(*syntax.Slice)
		if isSlice && v.is(slice.Step) {
			v.add(term.Build("range(-len(A) - 1, len(A) + 2)", index.X))
			v.domains[len(v.domains)-1].tests = []expr{term.Build("A != 0", slice.Step)}
		} else if isSlice {
			span(term.Int(0), term.Build("len(A) + 1", index.X))
			span(term.Build("-len(A) - 1", index.X), term.Build("len(A) + 1", index.X))
		} else {
			indices(index.X)
		}
	})
	if len(v.domains) > 0 {
		return
	}
	v.elements()
	if high != nil {
		span(term.Int(0), nil)
		v.add(term.Build("itertools.count(A - 1, -1)", high), below)
		return
	}
	v.add(term.Build("itertools.count(A)", cmp.Or(low, term.Int(int64(min(len(divided), 1))))), above)
	for _, list := range tree.First(v.sequences(), 2) {
		indices(list)
	}
	for _, name := range term.Free(term.And(v.conditions...)) {
		if v.types[name] == eval.Int && v.known(term.Name(name)) && !slices.Contains(v.earlier, name) && len(v.earlier)+len(v.later)+v.depth > 1 {
			span(term.Int(0), term.Build("A + 1", term.Name(name)))
		}
	}
	if low == nil {
		v.add(term.Build("itertools.count(1)"))
		v.add(term.Build("itertools.count(-1, -1)"))
	}
}

// length returns what a condition says that the length equals, and that condition. Both may be nil.
func (v *surveyor) length() (length, condition expr) {
	for _, c := range v.conditions {
		if m := v.match(term.Facing(c, v.name), "len(X) == A"); m != nil && v.known(m.A) {
			return m.A, c
		}
	}
	return nil, nil
}

// substrings adds the slices of a sequence.
func (v *surveyor) substrings(of, implies expr) {
	i := term.Name(v.fresh("i", "start"))
	if length, c := v.length(); length != nil {
		v.add(term.Build("(A[B:B + C] for B in range(len(A) - C + 1))", of, i, length), implies, c)
		return
	}
	v.add(term.Build("(A[B:C] for B in range(len(A)) for C in range(B + 1, len(A) + 1))", of, i, term.Name(v.fresh("j", "end"))), implies)
	v.add(term.Build("(A[B:C] for B in range(len(A) + 1) for C in range(B, len(A) + 1))", of, i, term.Name(v.fresh("j", "end"))), implies)
}

// strings adds words over the allowed characters, or the elements and substrings of what is known.
func (v *surveyor) strings() {
	if v.character {
		v.add(term.Build("map(chr, range(32, 127))"))
		v.add(term.Build("'0123456789'"))
		return
	}
	for _, c := range v.elementGoal().conditions {
		if m := term.Match(c, "A in B"); m != nil && term.NameOf(m.A) != "" && v.known(m.B) && len(v.later) == 0 {
			v.words("''.join", m.B, "itertools.product(A, repeat=B)")
		}
	}
	v.elements()
	for _, text := range v.sequences() {
		if v.types.Of(text) == eval.Str {
			v.substrings(text, nil)
		}
	}
	if len(v.domains) == 0 {
		v.add(term.Build("map(str, itertools.count())"))
	}
}

// lists adds the arrangements of the allowed elements, and the slices and selections of what is known.
func (v *surveyor) lists() {
	if len(v.later) > 0 || v.depth >= deepestGoal {
		return
	}
	for _, c := range v.facing() {
		if m := v.match(c, "sorted(X) == sorted(A)", "sorted(X) == A", "set(X) == set(A)", "set(X) == A"); m != nil {
			v.add(m.Fill("map(list, itertools.permutations(A))"), c)
		}
	}
	element := v.elementGoal()
	v.each(func(e expr) { // an element that indexes a sequence
		if loop, ok := e.(*syntax.Comp); ok && v.is(loop.Clauses[0].Iter) && len(element.conditions) == 0 {
			if m := term.Match(loop.Item, "A[B]"); m != nil && term.Equal(m.B, loop.Clauses[0].Target) && v.known(m.A) {
				element = element.under(term.Build("A in range(len(B))", element.unknown(), m.A))
			}
		}
	})
	for _, gen := range tree.First(element.generators(), 1) {
		if pool := term.Simplify(term.Loop(syntax.ListOf, gen.item, gen.clauses...)); !gen.endless {
			if m := term.Match(pool, "list(A)"); m != nil {
				pool = m.A
			}
			if v.countsDistinct() {
				v.words("list", pool, "itertools.combinations(A, B)")
				v.words("list", pool, "itertools.permutations(A, B)")
			} else {
				v.words("list", pool, "itertools.combinations_with_replacement(A, B)")
				v.words("list", pool, "itertools.product(A, repeat=B)")
			}
		}
	}
	v.elements()
	for _, list := range v.sequences() {
		if reading.Element(v.types.Of(list), 0) == v.element() && v.types.Of(list) != eval.Str && len(element.conditions) == 0 {
			v.substrings(list, nil)
			v.words("list", list, "itertools.combinations(A, B)")
		}
	}
}

// words adds the sequences that an itertools function makes of a pool: of the wanted length, or ever longer.
func (v *surveyor) words(maker string, pool expr, function string) {
	if !v.Uses(arrangements) {
		return
	}
	var implies []expr
	for _, c := range v.conditions {
		if m := v.match(c, "all(A in B for A in X)", "set(X) <= set(B)"); m != nil && term.Equal(m.B, pool) {
			implies = append(implies, c)
		}
	}
	if length, c := v.length(); length != nil {
		v.add(term.Build("map("+maker+", "+function+")", pool, length), append(implies, c)...)
		return
	}
	size, word := term.Name(v.fresh("size")), term.Name(v.fresh("choice"))
	sizes := term.Build("itertools.count(1)")
	for _, c := range v.conditions {
		if m := v.match(term.Facing(c, v.name), "len(X) <= A"); m != nil {
			sizes, implies = m.Fill("range(A + 1)"), append(implies, c)
		}
	}
	v.add(term.Build("("+maker+"(C) for B in D for C in "+function+")", pool, size, word, sizes), implies...)
}

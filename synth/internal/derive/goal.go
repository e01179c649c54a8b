package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A goal asks for an expression that meets some conditions when it takes the place of an unknown.
type goal struct {
	*deriver
	name string
	of   *eval.Type
	// conditions all mention the unknown. They are as sat has them: see facing.
	conditions []expr
	// types has an entry for each variable in scope.
	types reading.Types
	depth int
	// character says that the unknown is one element of a str.
	character bool
	// numeral says that it is the digits of a number.
	numeral bool
}

// An origin is the most involved method that went into a draft.
type origin uint8

const (
	copied origin = iota
	undone
	lifted
	searched
)

func (o origin) String() string { return [...]string{"copy", "undo", "lift", "search"}[o] }

// A draft is a guess at a goal's unknown.
type draft struct {
	expr
	origin origin
	// meets is the condition that it was made for, if there is just one.
	meets expr
}

// compose fills a template with drafts.
func compose(least origin, template string, parts ...draft) draft {
	var exprs []expr
	for _, part := range parts {
		exprs, least = append(exprs, part.expr), max(least, part.origin)
	}
	return draft{expr: term.Build(template, exprs...), origin: least}
}

func known(e expr) draft { return draft{expr: e} }

// Bounds on the work for one puzzle, and what it is charged.
const (
	deepestGoal, mostGoals, largestGoal = 5, 150, 400
	stepsPerNode, stepsPerRule          = 100, 2000
	// A goal within another yields at most so many direct drafts, so many searches, and so many of one tactic and origin.
	mostDirect, mostSearches, mostAlike = 6, 6, 3
	// mostCombined bounds the ways in which the drafts of several goals are put together.
	mostCombined = 10
)

// subgoal returns the goal of finding another unknown under some tests.
func (g goal) subgoal(name string, of *eval.Type, tests ...expr) goal {
	if name != g.name {
		g.character, g.numeral = false, false
	}
	g.name, g.of, g.types, g.depth = name, of, g.types.With(term.Name(name), of), g.depth+1
	g.conditions = slices.DeleteFunc(term.Conditions(term.Simplify(term.And(tests...))), func(c expr) bool { return !g.in(c) })
	return g
}

// elementOf marks the goal as that of an element of a sequence of some type.
func (g goal) elementOf(sequence *eval.Type) goal {
	g.character = sequence == eval.Str
	return g
}

// under returns the goal with other conditions.
func (g goal) under(tests ...expr) goal { return g.subgoal(g.name, g.of, tests...) }

// within returns the goal with the variables of some clauses in scope.
func (g goal) within(clauses ...syntax.Clause) goal {
	g.types = g.types.Within(clauses)
	return g
}

func (g goal) unknown() expr { return term.Name(g.name) }

// in reports whether the unknown occurs in any of some expressions.
func (g goal) in(list ...expr) bool {
	return slices.ContainsFunc(list, func(e expr) bool { return term.Mentions(e, g.name) })
}

func (g goal) is(e expr) bool { return term.NameOf(e) == g.name }

func (g goal) isSequence() bool {
	return g.of == eval.Str && !g.character || g.of.Kind == eval.ListKind
}

func (g goal) element() *eval.Type { return reading.Element(g.of, 0) }

// facing returns the conditions, with the unknown on the left of each comparison where that can be.
func (g goal) facing() (list []expr) {
	for _, c := range g.conditions {
		list = append(list, term.Facing(c, g.name))
	}
	return list
}

// match is term.Match where X is the unknown, and no other part mentions it.
func (g goal) match(e expr, patterns ...string) *term.Parts {
	for _, pattern := range patterns {
		if m := term.Match(e, pattern); m != nil && g.is(m.X) && !g.in(m.A, m.B, m.C, m.D) {
			return m
		}
	}
	return nil
}

// each visits every expression in the conditions.
func (g goal) each(visit func(expr)) {
	for _, c := range g.conditions {
		term.Each(c, visit)
	}
}

// inScope reports whether e needs no variable of a loop within the conditions.
func (g goal) inScope(e expr) bool {
	whole := &syntax.Display{Items: g.conditions}
	return !slices.ContainsFunc(term.Free(e), func(name string) bool { return !term.Mentions(whole, name) })
}

// views returns the distinct expressions of the unknown in the conditions that match some patterns.
func (g goal) views(patterns ...string) (views []expr) {
	g.each(func(e expr) {
		if g.match(e, patterns...) != nil && !term.Contains(views, e) && g.inScope(e) {
			views = append(views, e)
		}
	})
	return views
}

// about returns the goal of finding the value of a view, under the conditions that see the unknown only through it.
func (g goal) about(view expr, name string) goal {
	whole := &syntax.Display{Items: g.conditions}
	name = term.Fresh(func(name string) bool { return g.fresh(name) != name || term.Count(whole, term.Name(name)) > 0 }, g.aliasOf(view, name), "value")
	var tests []expr
	for _, c := range g.conditions {
		tests = append(tests, term.Without(term.Replace(c, view, term.Name(name)), g.name))
	}
	return g.subgoal(name, g.types.Of(view), tests...)
}

// aliasOf returns the puzzle's name for an expression, or else the given one.
func (d *deriver) aliasOf(e expr, otherwise string) string {
	if i := slices.IndexFunc(d.Aliases, func(a reading.Alias) bool { return term.Equal(a.Value, e) }); i >= 0 {
		return d.Aliases[i].Name
	}
	return otherwise
}

// fresh returns a name that hides none in scope.
func (g goal) fresh(names ...string) string {
	return term.Fresh(func(name string) bool {
		_, taken := g.types[name]
		return taken || term.Mentions(&syntax.Display{Items: g.conditions}, name)
	}, names...)
}

// nameFor returns a fresh name that suits a value of some type.
func (g goal) nameFor(of *eval.Type) string {
	switch of {
	case eval.Int:
		return g.fresh("n", "k", "v")
	case eval.Str:
		return g.fresh("s", "t", "w")
	}
	return g.fresh("item", "v")
}

func (g goal) apply(t tactic) (drafts []draft) {
	size := term.Size(&syntax.Display{Items: g.conditions})
	if !g.Uses(t.Part) || size > largestGoal || !g.tester.Charge(stepsPerNode*int64(size)) {
		return nil
	}
	for _, d := range t.apply(g) {
		if term.Size(d.expr) > largestGoal {
			continue
		} else if d.expr = term.Simplify(d.expr); !g.refutes(d.expr) {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// refutes reports whether a number plainly fails a condition.
func (g goal) refutes(e expr) bool {
	_, isInt := term.IntOf(e)
	return isInt && term.Equal(term.Simplify(term.Set(term.And(g.conditions...), g.name, e)), term.False)
}

// solve returns the likeliest few drafts, the direct ones first.
func (g goal) solve() []draft {
	if g.goals++; g.depth > deepestGoal || g.goals > mostGoals || len(g.conditions) == 0 {
		return nil
	}
	var drafts []draft
	for _, t := range tactics {
		var taken [searched + 1]int
		for _, d := range g.apply(t) {
			if taken[d.origin] < mostAlike && !slices.ContainsFunc(drafts, func(other draft) bool { return term.Equal(other.expr, d.expr) }) {
				drafts = append(drafts, d)
				taken[d.origin]++
			}
		}
		if len(g.conditions) == 1 && len(drafts) > 0 && drafts[0].origin == copied && drafts[0].meets != nil {
			break // the condition names the value
		}
	}
	searches := slices.DeleteFunc(slices.Clone(drafts), func(d draft) bool { return d.origin != searched })
	return slices.Concat(tree.First(direct(drafts), mostDirect), tree.First(searches, mostSearches))
}

// solveOrBlank is solve, with a blank value for an unknown that has no conditions.
func (g goal) solveOrBlank() []draft {
	if len(g.conditions) == 0 {
		return []draft{known(blank(g.of))}
	}
	return g.solve()
}

// blank returns the plainest value of a type.
func blank(of *eval.Type) expr {
	literals := map[eval.Kind]string{eval.FloatKind: "0.0", eval.StrKind: "''", eval.BoolKind: "False", eval.ListKind: "[]"}
	if literal, ok := literals[of.Kind]; ok {
		return term.Build(literal)
	}
	return term.Int(0)
}

// combinations returns a few ways to take one draft from each list, those of the earliest drafts first.
func combinations(lists ...[]draft) [][]draft {
	type choice struct {
		drafts []draft
		rank   int
	}
	choices := []choice{{}}
	for _, list := range lists {
		var longer []choice
		for _, c := range choices {
			for i, d := range list {
				longer = append(longer, choice{append(slices.Clip(c.drafts), d), c.rank + i})
			}
		}
		slices.SortStableFunc(longer, func(a, b choice) int { return a.rank - b.rank })
		choices = tree.First(longer, mostCombined)
	}
	var all [][]draft
	for _, c := range choices {
		all = append(all, c.drafts)
	}
	return all
}

// convert returns e as a value of another type, if it is of one that converts to it.
func (g goal) convert(e expr, to *eval.Type) expr {
	switch from := g.types.Of(e); {
	case to == eval.Int && from == eval.Float:
		return term.Build("round(A)", e)
	case to == eval.Int && from == eval.Bool:
		return term.Build("int(A)", e)
	case to == eval.Float && from == eval.Int:
		return term.Build("float(A)", e)
	case to == eval.Str && from.Kind == eval.ListKind:
		return term.Build("''.join(A)", e)
	case to.Kind == eval.ListKind && from.Kind == eval.SetKind:
		return term.Build("sorted(A)", e)
	case to.Kind == eval.ListKind && (from == eval.Str || from.Kind == eval.TupleKind || from.Kind == eval.DictKind):
		return term.Build("list(A)", e)
	case to.Kind == eval.SetKind && from.Kind == eval.ListKind:
		return term.Build("set(A)", e)
	}
	return e
}

// collect returns the sequence of the unknown's type that has an item for each round of some loops.
func (g goal) collect(item draft, clauses ...syntax.Clause) draft {
	list := term.Loop(syntax.ListOf, item.expr, clauses...)
	return draft{expr: g.convert(list, g.of), origin: max(lifted, item.origin)}
}

// single returns the sequence of the unknown's type that holds one element.
func (g goal) single(element draft) draft {
	if g.of == eval.Str {
		return element
	}
	return compose(undone, "[A]", element)
}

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

// replay runs a loop of sat with its checks turned into statements that build the answer, or a named
// part of it: "assert answer[j] == c" appends c, and "assert total <= answer" keeps the largest total.
func (d *deriver) replay(body []syntax.Stmt, types reading.Types, answer string) {
	whole := goal{deriver: d, types: d.Types}.subgoal(answer, types[answer], d.Test)
	body = whole.withLoops(body)
	parts := []reading.Alias{{Name: answer, Value: whole.unknown()}}
	for _, alias := range d.Aliases {
		if whole.match(alias.Value, "X[A]", "X[:]", "X[::-1]", "X.copy()", "list(X)", "X.split()", "X.split(A)") != nil {
			parts = append(parts, alias)
		}
	}
	for _, part := range tree.First(parts, 1+mostParts) {
		at := slices.IndexFunc(body, func(s syntax.Stmt) bool { return isLoop(s) && term.Mentions(s, part.Name) })
		if at < 0 {
			continue
		}
		g := whole
		if part.Name != answer {
			g = whole.subgoal(part.Name, d.Types.Of(part.Value))
		}
		r := replayer{goal: g}
		loop := r.statements(body[at : at+1])
		if !r.builds {
			continue
		}
		for _, start := range g.starts(body[at+1:]) {
			replayed := *d
			replayed.Reading = d.Read(slices.Concat(body[:at], []syntax.Stmt{reading.Assign(g.name, start)}, loop, body[at+1:]), types, answer)
			replayed.Types[g.name], replayed.replayed = g.of, true
			if part.Name == answer {
				replayed.try(known(g.unknown()))
			} else {
				replayed.Test = term.And(term.Build("A == B", part.Value, g.unknown()), replayed.Test)
				replayed.offer(answer, types[answer])
			}
		}
	}
}

// starts returns values for the unknown to have before the loop: the elements that
// it must begin with, or for a scalar what the statements after the loop ask of it.
func (g goal) starts(after []syntax.Stmt) []expr {
	var likely []draft
	if g.isSequence() {
		for _, p := range g.placedPieces() {
			if p.place < inMiddle {
				likely = append(likely, p.drafts[0])
			}
		}
		likely = []draft{g.joined(likely...)}
	} else {
		likely = direct(g.under(g.Read(after, g.types, g.name).Test).solve())
	}
	if len(likely) == 0 || likely[0].origin == searched || term.Equal(likely[0].expr, blank(g.of)) {
		return []expr{blank(g.of)}
	}
	return []expr{likely[0].expr, blank(g.of)}
}

// withLoops puts a loop before a statement whose all(…) relates several elements of the unknown.
func (g goal) withLoops(body []syntax.Stmt) (expanded []syntax.Stmt) {
	for _, s := range body {
		test := reading.Check(s)
		if exit, ok := s.(*syntax.Return); ok {
			test = exit.X
		}
		for _, loop := range g.under(cmp.Or(test, term.True)).forAlls() {
			if len(g.under(loop.test).views("X[A]")) > 1 {
				expanded = append(expanded, &syntax.For{Target: loop.Target, Iter: loop.Iter, Body: []syntax.Stmt{&syntax.Assert{Test: loop.test}}})
			}
		}
		expanded = append(expanded, s)
	}
	return expanded
}

func isLoop(s syntax.Stmt) bool {
	switch s.(type) {
	case *syntax.For, *syntax.While:
		return true
	}
	return false
}

// A replayer rewrites the statements of a loop.
type replayer struct {
	goal
	// target is what a loop over zip(…) assigns the unknown's elements to, or nil.
	target expr
	builds bool
}

func (r *replayer) statements(body []syntax.Stmt) (rewritten []syntax.Stmt) {
	for _, s := range body {
		if test := reading.Check(s); test != nil {
			rewritten = append(rewritten, r.build(test)...)
			continue
		}
		switch old := s.(type) {
		case *syntax.For:
			clause, target := unzip(syntax.Clause{Target: old.Target, Iter: old.Iter}, r.unknown())
			if r.is(clause.Iter) {
				clause, target = syntax.Clause{Target: term.Name("_"), Iter: term.Build("range(len(A))", old.Iter)}, old.Target
			}
			clause.Iter, r.target = r.sized(clause.Iter), cmp.Or(target, r.target)
			r.goal = r.within(clause)
			s = &syntax.For{Target: clause.Target, Iter: clause.Iter, Body: r.statements(old.Body), Else: old.Else}
		case *syntax.While:
			s = &syntax.While{Test: old.Test, Body: r.statements(old.Body), Else: old.Else}
		case *syntax.If:
			s = &syntax.If{Test: old.Test, Body: r.statements(old.Body), Else: r.statements(old.Else)}
		case *syntax.Assign:
			if r.isSequence() && r.is(old.Targets[0]) { // it drops the elements that have been checked
				continue
			}
		case *syntax.Return:
			rewritten, s = append(rewritten, r.build(cmp.Or(old.X, term.False))...), &syntax.Break{}
		}
		rewritten = append(rewritten, s)
	}
	return rewritten
}

// build returns the statements that make a check pass, if there are any.
func (r *replayer) build(test expr) (statements []syntax.Stmt) {
	g := r.under(test)
	if !g.isSequence() {
		statements = append(statements, g.update())
	} else if r.target != nil {
		statements = append(statements, g.extension(test, r.target))
	} else {
		var done []expr
		for _, c := range g.conditions {
			if place := g.under(c).furthest(); !term.Contains(done, place) {
				statements, done = append(statements, g.extension(test, place)), append(done, place)
			}
		}
	}
	statements = slices.DeleteFunc(statements, func(s syntax.Stmt) bool { return s == nil })
	r.builds = r.builds || len(statements) > 0
	return statements
}

// update returns an assignment after which a scalar meets its conditions, or nil.
func (g goal) update() syntax.Stmt {
	for _, c := range g.facing() {
		if m := g.match(c, "X >= A"); m != nil {
			return reading.Assign(g.name, m.Fill("max(X, A)"))
		} else if m := g.match(c, "X <= A"); m != nil {
			return reading.Assign(g.name, m.Fill("min(X, A)"))
		}
	}
	if values := direct(g.solve()); len(values) > 0 {
		return reading.Assign(g.name, values[0].expr)
	}
	return nil
}

// extension returns a statement that adds to a sequence the elements that a test is about, or nil.
func (g goal) extension(test, place expr) syntax.Stmt {
	name, of, isRun := g.fresh("element"), g.element(), g.match(place, "X[A:B]", "X[:B]") != nil
	if isRun {
		of = g.of
	}
	var values []draft
	if m := g.match(test, "A in X", "X.startswith(A)"); m != nil {
		values = []draft{known(m.A)}
	} else if place != nil {
		values = direct(g.subgoal(name, of, term.Replace(test, place, term.Name(name))).solve())
	}
	switch {
	case len(values) == 0:
		return nil
	case g.match(place, "X.pop()") != nil:
		return &syntax.ExprStmt{X: term.Build("A.insert(0, B)", g.unknown(), values[0].expr)}
	case isRun || g.of == eval.Str:
		return &syntax.AugAssign{Target: g.unknown(), Op: syntax.Add, X: values[0].expr}
	}
	return &syntax.ExprStmt{X: term.Build("A.append(B)", g.unknown(), values[0].expr)}
}

// furthest returns the last place in the unknown that the conditions look at, or nil.
func (g goal) furthest() (place expr) {
	for _, view := range g.views("X[A]", "X[A:B]", "X[:B]", "X.pop()", "X.pop(0)") {
		if a, b := g.match(view, "X[A]"), g.match(place, "X[A]"); a != nil && b != nil {
			if ahead, _ := term.IntOf(term.Simplify(term.Build("A - B", a.A, b.A))); ahead > 0 {
				place = view
			}
		}
		place = cmp.Or(place, view)
	}
	return place
}

package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/derive/term"
)

// replay runs a loop of sat with its checks turned into statements that build the answer, or a named
// part of it: "assert answer[j] == c" appends c, and "assert total <= answer" keeps the largest total.
func (d *deriver) replay(body []syntax.Stmt, types reading.Types, answer string) {
	parts := []reading.Alias{{Name: answer, Value: term.Name(answer)}}
	for _, alias := range d.Aliases {
		whole := term.Match(alias.Value, "X[A]", "X[:]", "X[::-1]", "X.copy()", "list(X)", "X.split()", "X.split(A)")
		if whole != nil && term.NameOf(whole.X) == answer && len(parts) <= mostParts {
			parts = append(parts, alias)
		}
	}
	for _, part := range parts {
		g := goal{deriver: d, types: d.Types}.subgoal(part.Name, d.Types.Of(part.Value))
		if part.Name == answer {
			g = g.under(d.Test)
		}
		at := slices.IndexFunc(body, func(s syntax.Stmt) bool { return isLoop(s) && term.Mentions(s, part.Name) })
		if at < 0 {
			continue
		}
		r := replayer{goal: g}
		loop := r.statements(body[at : at+1])
		if !r.builds {
			continue
		}
		replayed := *d
		replayed.Reading = reading.Read(slices.Concat(body[:at], []syntax.Stmt{reading.Assign(g.name, blank(g.of))}, loop, body[at+1:]), types, answer)
		replayed.Types[g.name], replayed.replayed = g.of, true
		if part.Name == answer {
			replayed.try(known(g.unknown()))
		} else {
			replayed.Test = term.And(term.Build("A == B", part.Value, g.unknown()), replayed.Test)
			replayed.offer(answer, types[answer])
		}
	}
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
	// element is the variable that a loop over zip(…) gives the unknown's elements, or nil.
	element expr
	builds  bool
}

func (r *replayer) statements(body []syntax.Stmt) (rewritten []syntax.Stmt) {
	for _, s := range body {
		if test := reading.Check(s); test != nil {
			rewritten = append(rewritten, r.build(test)...)
			continue
		}
		switch old := s.(type) {
		case *syntax.For:
			clause, element := unzip(syntax.Clause{Target: old.Target, Iter: old.Iter}, r.unknown())
			if clause.Iter = r.sized(clause.Iter); element != nil {
				r.element = element
			}
			r.goal = r.within(clause)
			s = &syntax.For{Target: clause.Target, Iter: clause.Iter, Body: r.statements(old.Body), Else: old.Else}
		case *syntax.While:
			s = &syntax.While{Test: old.Test, Body: r.statements(old.Body), Else: old.Else}
		case *syntax.If:
			s = &syntax.If{Test: old.Test, Body: r.statements(old.Body), Else: r.statements(old.Else)}
		}
		rewritten = append(rewritten, s)
	}
	return rewritten
}

// build returns the statement that makes a check pass, if there is one.
func (r *replayer) build(test expr) []syntax.Stmt {
	g := r.under(test)
	if !g.isSequence() {
		for _, c := range g.facing() {
			for _, rule := range [][2]string{{"X == A", "A"}, {"X >= A", "max(X, A)"}, {"X <= A", "min(X, A)"}} {
				if m := g.match(c, rule[0]); m != nil {
					r.builds = true
					return []syntax.Stmt{reading.Assign(g.name, m.Fill(rule[1]))}
				}
			}
		}
		return nil
	}
	place := r.element
	for _, view := range g.views("X[A]", "X[A:B]", "X.pop()", "X.pop(0)") {
		if place == nil || r.element == nil && term.Size(view) < term.Size(place) { // the others look back
			place = view
		}
	}
	if place == nil {
		return nil
	}
	name, of, run := g.fresh("element"), g.element(), g.match(place, "X[A:B]") != nil
	if run {
		of = g.of
	}
	for _, value := range direct(g.subgoal(name, of, term.Replace(test, place, term.Name(name))).solve()) {
		switch r.builds = true; {
		case g.match(place, "X.pop()") != nil:
			return []syntax.Stmt{&syntax.ExprStmt{X: term.Build("A.insert(0, B)", g.unknown(), value.expr)}}
		case run || g.of == eval.Str:
			return []syntax.Stmt{&syntax.AugAssign{Target: g.unknown(), Op: syntax.Add, X: value.expr}}
		}
		return []syntax.Stmt{&syntax.ExprStmt{X: term.Build("A.append(B)", g.unknown(), value.expr)}}
	}
	return nil
}

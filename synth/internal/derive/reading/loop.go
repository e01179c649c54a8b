package reading

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// loop reads a for statement. Its checks become all(…), or any(…) if it accepts the answer by
// returning True. What it accumulates becomes a sum, a product, a join or a list.
func (r *reader) loop(s *syntax.For, p path, rest []syntax.Stmt) (test term.Expr, accepts bool) {
	accepts = has(s, func(n syntax.Node) bool { return is[*syntax.Return](n) && !rejects(n) })
	regular := len(s.Else) == 0 && !has(s, is[*syntax.Break])
	independent := !p.nested && !p.depends(s)
	inner, clause := r.enter(s, p)
	// A variable that one round leaves to the next stands for itself, under a name that no other can have.
	var carried []string
	for _, name := range Writes(s.Body...) {
		if r.defined(name, p) && !term.Mentions(s.Target, name) {
			carried = append(carried, opaque+name)
			inner.values[name] = term.Name(opaque + name)
			r.Types[opaque+name] = r.Types.Of(p.value(term.Name(name)))
		}
	}
	kept := len(r.Statements)
	test = r.block(s.Body, inner, &syntax.Const{Value: !accepts})
	folds, others := map[string]term.Expr{}, []string(nil)
	for _, name := range Writes(s) {
		if fold := r.fold(name, p, inner, clause, carried); fold != nil && regular && !accepts {
			folds[name] = fold
		} else {
			others = append(others, name)
		}
	}
	test, clause = r.soFar(test, clause, p, inner, carried)
	if independent && (len(r.Statements) > kept || slices.ContainsFunc(others, func(name string) bool {
		return slices.Contains(carried, opaque+name) || !term.Mentions(s.Target, name) && term.Mentions(&syntax.If{Body: rest}, name)
	})) {
		r.Statements = r.Statements[:kept]
		r.keep(s, p)
		return term.True, false
	} else if !independent {
		r.extract(s, p, slices.DeleteFunc(others, func(name string) bool { return term.Mentions(s.Target, name) }))
	}
	for _, name := range Writes(s) {
		if fold := folds[name]; fold != nil && independent {
			r.redefine(name, fold, p)
		} else if fold != nil {
			p.set(name, fold)
		}
	}
	switch {
	case !regular || accepts && term.Equal(test, term.True):
		return term.True, false
	case accepts:
		return term.Build("any(A)", term.Loop(syntax.GeneratorOf, test, clause)), true
	}
	return term.All(test, clause), false
}

// soFar puts what the earlier rounds have accumulated in place of each carried variable in a loop's test,
// and numbers the rounds if it must. It leaves out the parts of the test for which it cannot.
func (r *reader) soFar(test term.Expr, clause syntax.Clause, before, after path, carried []string) (term.Expr, syntax.Clause) {
	round := term.Name(term.Fresh(func(name string) bool { return r.defined(name, after) }, "i", "j", "k"))
	earlier, numbered := syntax.Clause{Target: clause.Target, Iter: term.Build("A[:B]", clause.Iter, round)}, clause
	for _, self := range carried {
		if !r.Uses(runningTotals) || !term.Mentions(test, self) || term.Match(clause.Iter, "zip(A, B)", "enumerate(A)") != nil {
			continue
		} else if fold := r.fold(self[len(opaque):], before, after, earlier, carried); fold != nil {
			test = term.Set(test, self, fold)
			numbered = syntax.Clause{Target: term.Build("(A, B)", round, clause.Target), Iter: term.Build("enumerate(A)", clause.Iter)}
		}
	}
	return term.Without(test, carried...), numbered
}

// enter returns the path at the start of a loop's body, and the loop as a clause.
func (r *reader) enter(s *syntax.For, p path) (path, syntax.Clause) {
	inner := p.branch()
	taken := func(name string) bool {
		for _, value := range p.values {
			if term.Mentions(value, name) {
				return true
			}
		}
		return false
	}
	for _, name := range term.Free(s.Target) {
		inner.values[name] = term.Name(term.Fresh(taken, name))
	}
	return inner, syntax.Clause{Target: inner.value(s.Target), Iter: p.value(s.Iter)}
}

func (r *reader) defined(name string, p path) bool {
	return p.values[name] != nil || r.Types[name] != nil
}

// redefine keeps an assignment, in place of the variable's last one if that is now of no use.
func (r *reader) redefine(name string, value term.Expr, p path) {
	for i, s := range slices.Backward(r.Statements) {
		if term.Mentions(s, name) {
			if r.initial[name] != nil && slices.Equal(Writes(s), []string{name}) && !term.Mentions(value, name) {
				r.Statements = slices.Delete(r.Statements, i, i+1)
			}
			break
		}
	}
	r.keep(Assign(name, value), p)
}

// fold returns the value of a variable after a loop, if each round only adds to it or multiplies it. Otherwise it is nil.
func (r *reader) fold(name string, before, after path, clause syntax.Clause, carried []string) term.Expr {
	self, start, update := opaque+name, before.value(term.Name(name)), after.values[name]
	if initial := r.initial[name]; before.values[name] == nil && initial != nil && len(term.Free(initial)) == 0 {
		start = initial
	}
	var neutral, whole string
	switch of := r.Types.Of(start); {
	case update == nil || !slices.Contains(carried, self):
		return nil
	case accumulates(update, self, syntax.Mul):
		neutral, whole = "1", "A * math.prod(B)"
	case !accumulates(update, self, syntax.Add, syntax.Sub):
		return nil
	case of == eval.Str:
		neutral, whole = "''", "A + ''.join(B)"
	case of.Kind == eval.ListKind:
		neutral, whole = "[]", "A + list(B)"
	default:
		neutral, whole = "0", "A + sum(B)"
	}
	item, clauses := term.Simplify(term.Set(update, self, term.Build(neutral))), []syntax.Clause{clause}
	if term.Mentions(item, append(carried, opaque)...) {
		return nil
	}
	for {
		if m := term.Match(item, "A if B else "+neutral); m != nil {
			item, clauses = m.A, term.Where(clauses, m.B)
		} else if m := term.Match(item, neutral+" if B else A"); m != nil {
			item, clauses = m.A, term.Where(clauses, term.Not(m.B))
		} else {
			break
		}
	}
	if m := term.Match(item, "''.join(A)"); m != nil || neutral == "[]" {
		if m != nil {
			item = m.A
		}
		item, clauses = spread(item, clauses)
	}
	return term.Simplify(term.Build(whole, start, term.Loop(syntax.GeneratorOf, item, clauses...)))
}

// spread returns a loop over the elements of the lists that another loop gives.
func spread(list term.Expr, clauses []syntax.Clause) (term.Expr, []syntax.Clause) {
	if m := term.Match(list, "[A]"); m != nil {
		return m.A, clauses
	} else if m := term.Match(list, "[A] if B else [C]"); m != nil {
		return m.Fill("A if B else C"), clauses
	} else if m := term.Match(list, "list(A)"); m != nil {
		return spread(m.A, clauses)
	} else if inner, ok := list.(*syntax.Comp); ok {
		return inner.Item, slices.Concat(clauses, inner.Clauses)
	}
	item := term.Name(term.Fresh(func(name string) bool { return term.Mentions(list, name) }, "item"))
	return item, append(clauses, syntax.Clause{Target: item, Iter: list})
}

// accumulates reports whether e is a variable followed by some of the given operators.
func accumulates(e term.Expr, name string, ops ...syntax.Op) bool {
	switch e := e.(type) {
	case *syntax.Binary:
		return slices.Contains(ops, e.Op) && accumulates(e.X, name, ops...) && !term.Mentions(e.Y, name)
	case *syntax.Cond:
		return accumulates(e.Then, name, ops...) && accumulates(e.Else, name, ops...) && !term.Mentions(e.Test, name)
	}
	return term.NameOf(e) == name
}

// extract makes a helper for each variable that a loop computes and no expression can. A helper has only the
// statements that its variable needs, and no checks. A flag gets none, since that would give sat's own verdict.
func (r *reader) extract(loop syntax.Stmt, p path, names []string) {
	calls := map[string]term.Expr{}
	for _, name := range names {
		body, used := Needed([]syntax.Stmt{loop}, []string{name})
		of := r.Types.Of(p.value(term.Name(name)))
		if calls[name] = term.Name(opaque); of == eval.Bool || len(body) == 0 || !r.Uses(loopHelpers) {
			continue
		}
		helper := &syntax.Name{ID: term.Fresh(func(s string) bool { return r.defined(s, p) }, "final_"+name)}
		function, call, written := &syntax.Func{Name: helper.ID}, &syntax.Call{Fn: helper}, Writes(body...)
		for _, variable := range used {
			switch inlined, changed := p.values[variable] != nil, slices.Contains(written, variable); {
			case !inlined && changed && r.initial[variable] != nil:
				function.Body = append(function.Body, Assign(variable, r.initial[variable]))
			case inlined || changed && r.defined(variable, p):
				function.Params = append(function.Params, syntax.Param{Kind: syntax.Positional, Name: &syntax.Name{ID: variable}})
				call.Args = append(call.Args, cmp.Or(p.values[variable], term.Name(variable)))
			}
		}
		function.Body = append(append(function.Body, body...), &syntax.Return{X: term.Name(name)})
		r.keep(&syntax.Def{Target: helper, Func: function}, p)
		calls[name], r.calls = call, append(r.calls, call)
	}
	for name, call := range calls {
		p.set(name, call)
	}
}

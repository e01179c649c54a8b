// Package reading turns the statements of sat into one test on the answer.
package reading

import (
	"maps"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// A Reading is a function's body as statements that do not depend on the unknowns, and then a test.
type Reading struct {
	Statements []syntax.Stmt
	// Test leaves out what an expression cannot say, so it may be weaker than the function.
	Test  term.Expr
	Types Types
	// Aliases are the function's own names for expressions of the unknowns.
	Aliases []Alias
}

// An Alias is a local variable and what it was set to.
type Alias struct {
	Name  string
	Value term.Expr
}

// opaque is the variable that stands for a value that no expression gives.
const opaque = "?"

// Bounds on the statements that are read, counting those after a branch once for each arm, and on a value that is inlined.
const mostStatements, largestValue = 400, 150

// A Reader reads functions. Its zero value leaves out no method.
type Reader struct{ ablation.Omissions }

var (
	runningTotals = ablation.Register("derive", "running totals in checks")
	loopHelpers   = ablation.Register("derive", "a helper for a loop")
)

type reader struct {
	Reader
	Reading
	initial map[string]term.Expr // of the variables whose last kept statement is a plain assignment
	calls   []term.Expr          // of the helpers that it has made
	read    int
}

// A path is the state of the reading at a point in the body.
type path struct {
	// values holds the variables that are inlined: all that depend on the unknowns or on the way here.
	values map[string]term.Expr
	// nested says that the point is within a loop or a branch.
	nested bool
}

func (p path) branch() path { return path{maps.Clone(p.values), true} }

func (p path) value(e term.Expr) term.Expr { return term.Substitute(e, p.values) }

func (p path) set(name string, value term.Expr) {
	if term.Size(value) > largestValue {
		value = term.Name(opaque)
	}
	p.values[name] = value
}

// depends reports whether a statement reads a variable that is inlined.
func (p path) depends(s syntax.Node) bool {
	if assign, ok := s.(*syntax.Assign); ok && term.NameOf(assign.Targets[0]) != "" {
		s = assign.X
	}
	return slices.ContainsFunc(term.Free(s), func(name string) bool { return p.values[name] != nil })
}

// Read reads a body. types has an entry for each parameter, the unknown ones included.
func (settings Reader) Read(body []syntax.Stmt, types Types, unknowns ...string) Reading {
	r := &reader{Reader: settings, Reading: Reading{Types: maps.Clone(types)}, initial: map[string]term.Expr{}}
	start := path{values: map[string]term.Expr{}}
	for _, name := range unknowns {
		start.values[name] = term.Name(name)
	}
	r.Test = term.Without(term.Simplify(r.block(body, start, term.False)), opaque)
	if only, ok := r.Test.(*syntax.Compare); ok && slices.ContainsFunc(r.calls, func(call term.Expr) bool {
		return term.Contains(only.Operands, term.Simplify(call))
	}) {
		r.Test = term.True // the helper would be the whole function under another name
	}
	return r.Reading
}

// block returns the test that some statements make. end is the outcome of running off their end.
func (r *reader) block(statements []syntax.Stmt, p path, end term.Expr) term.Expr {
	var tests []term.Expr
	then := func(last term.Expr) term.Expr { return term.And(append(tests, last)...) }
	for i, s := range statements {
		rest := statements[i+1:]
		if r.read++; r.read > mostStatements {
			return then(term.True)
		} else if test := Check(s); test != nil {
			tests = append(tests, p.value(test))
			continue
		} else if rejects(s) {
			return term.False
		}
		switch s := s.(type) {
		case *syntax.Return:
			return then(p.value(s.X))
		case *syntax.Continue, *syntax.Break:
			return then(end)
		case *syntax.If:
			if has(s, func(n syntax.Node) bool { return is[*syntax.Return](n) || is[*syntax.Continue](n) }) {
				return then(r.branches(s.Test, slices.Concat(s.Body, rest), slices.Concat(s.Else, rest), p, end))
			} else if p.nested || p.depends(s) {
				tests = append(tests, r.branches(s.Test, s.Body, s.Else, p, term.True))
			} else {
				r.keep(s, p)
			}
		case *syntax.For:
			test, accepts := r.loop(s, p, rest)
			if accepts {
				return then(term.Or(test, r.block(rest, p.branch(), end)))
			}
			tests = append(tests, test)
		default:
			tests = append(tests, r.simple(s, p))
		}
	}
	return then(end)
}

func (r *reader) branches(test term.Expr, body, otherwise []syntax.Stmt, p path, end term.Expr) term.Expr {
	test = p.value(test)
	yes, no := p.branch(), p.branch()
	a, b := r.block(body, yes, end), r.block(otherwise, no, end)
	for _, name := range Writes(slices.Concat(body, otherwise)...) {
		x, y := yes.value(term.Name(name)), no.value(term.Name(name))
		if term.Equal(x, y) {
			p.set(name, x)
		} else {
			p.set(name, term.Build("A if B else C", x, test, y))
		}
	}
	return term.Either(test, a, b)
}

// keep adds a statement to those that a program may take.
func (r *reader) keep(s syntax.Stmt, p path) {
	r.Statements = append(r.Statements, s)
	for _, name := range Writes(s) {
		delete(p.values, name)
		delete(r.initial, name)
		if of := r.Types[name]; of == nil || of == eval.Float || of == eval.ListOf(eval.Float) { // infinity often stands in for an int
			r.Types[name] = eval.Any
		}
	}
	if assign, ok := s.(*syntax.Assign); ok {
		for _, target := range assign.Targets {
			r.Types.bind(target, r.Types.Of(assign.X))
			if name := term.NameOf(target); name != "" {
				r.initial[name] = assign.X
			}
		}
	}
}

// simple reads a statement that decides nothing. It returns what unpacking demands of a length.
func (r *reader) simple(s syntax.Stmt, p path) term.Expr {
	targets, value := assignment(s)
	switch {
	case !p.depends(s) && (!p.nested || value == nil):
		r.keep(s, p)
	case value != nil:
		value = p.value(value)
		var tests []term.Expr
		for _, target := range targets {
			tests = append(tests, r.assign(target, value, p))
		}
		return term.And(tests...)
	case is[*syntax.While](s):
		r.extract(s, p, Writes(s))
	default:
		for _, name := range Writes(s) {
			p.set(name, term.Name(opaque))
		}
	}
	return term.True
}

// assignment reads a statement as "targets = value", if it can.
func assignment(s syntax.Stmt) (targets []term.Expr, value term.Expr) {
	switch s := s.(type) {
	case *syntax.Assign:
		return s.Targets, s.X
	case *syntax.AugAssign:
		return []term.Expr{s.Target}, &syntax.Binary{Op: s.Op, X: s.Target, Y: s.X}
	case *syntax.ExprStmt:
		for _, method := range [][2]string{{"X.append(A)", "X + [A]"}, {"X.extend(A)", "X + list(A)"}, {"X.sort()", "sorted(X)"}, {"X.reverse()", "X[::-1]"}} {
			if m := term.Match(s.X, method[0]); m != nil {
				return []term.Expr{m.X}, m.Fill(method[1])
			}
		}
	}
	return nil, nil
}

func (r *reader) assign(target, value term.Expr, p path) term.Expr {
	if name := term.NameOf(target); name != "" {
		p.set(name, value)
		r.Aliases = append(r.Aliases, Alias{name, term.Simplify(p.values[name])})
		return term.True
	}
	list, ok := target.(*syntax.Display)
	if !ok || slices.ContainsFunc(list.Items, syntax.IsStarred) {
		for _, name := range Writes(&syntax.Assign{Targets: []term.Expr{target}}) {
			p.set(name, term.Name(opaque))
		}
		return term.True
	}
	tests := []term.Expr{term.Build("len(A) == B", value, term.Int(int64(len(list.Items))))}
	for i, item := range list.Items {
		tests = append(tests, r.assign(item, term.Simplify(term.Build("A[B]", value, term.Int(int64(i)))), p))
	}
	return term.And(tests...)
}

// Inline returns the value of a call of a function as one expression, or nil.
func (settings Reader) Inline(function *syntax.Func, args []term.Expr, types Types) term.Expr {
	params, values := term.Bound(&syntax.Lambda{Func: function}), map[string]term.Expr{}
	if len(params) != len(args) || slices.ContainsFunc(args, syntax.IsStarred) {
		return nil
	}
	inner := types
	for i, name := range params {
		values[name], inner = args[i], inner.With(term.Name(name), types.Of(args[i]))
	}
	r := settings.Read(function.Body, inner, params...)
	if term.Mentions(r.Test, append(Writes(r.Statements...), function.Name)...) {
		return nil
	}
	return term.Substitute(r.Test, values)
}

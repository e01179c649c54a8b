package reading

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// Assign returns the statement "name = value".
func Assign(name string, value term.Expr) syntax.Stmt {
	return &syntax.Assign{Targets: []term.Expr{term.Name(name)}, X: value}
}

// Check returns what a statement demands, if it is an assert or a plain "if …: return False". Otherwise it returns nil.
func Check(s syntax.Stmt) term.Expr {
	switch s := s.(type) {
	case *syntax.Assert:
		return s.Test
	case *syntax.If:
		if len(s.Else) == 0 && len(s.Body) == 1 && rejects(s.Body[0]) {
			return term.Not(s.Test)
		}
	}
	return nil
}

func rejects(s syntax.Node) bool {
	_, raises := s.(*syntax.Raise)
	exit, returns := s.(*syntax.Return)
	return raises || returns && (exit.X == nil || term.Equal(exit.X, term.False))
}

// has reports whether a statement holds one of some kind, outside the functions that it defines.
func has(s syntax.Stmt, wanted func(syntax.Node) bool) (found bool) {
	syntax.Walk(s, func(n syntax.Node) bool {
		found = found || wanted(n)
		return !is[*syntax.Def](n) && !is[term.Expr](n)
	})
	return found
}

func is[T any](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

var mutators = []string{"append", "extend", "insert", "add", "update", "remove", "discard", "pop", "clear", "sort", "reverse", "setdefault"}

// Writes returns the variables that some statements bind or change.
func Writes(statements ...syntax.Stmt) (names []string) {
	var write func(targets ...term.Expr)
	write = func(targets ...term.Expr) {
		for _, target := range targets {
			switch target := target.(type) {
			case *syntax.Name:
				if target != nil && !slices.Contains(names, target.ID) {
					names = append(names, target.ID)
				}
			case *syntax.Index:
				write(target.X)
			case *syntax.Starred:
				write(target.X)
			case *syntax.Display:
				write(target.Items...)
			}
		}
	}
	syntax.Walk(&syntax.If{Body: statements}, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			write(n.Targets...)
		case *syntax.AugAssign:
			write(n.Target)
		case *syntax.AnnAssign:
			write(n.Target)
		case *syntax.Delete:
			write(n.Targets...)
		case *syntax.For:
			write(n.Target)
		case *syntax.Import:
			write(n.Target)
		case *syntax.Def:
			write(n.Target)
			return false
		case *syntax.ExprStmt: // a call that is made for its effect, such as heappush(heap, v), changes its first argument
			if call, ok := n.X.(*syntax.Call); ok && len(call.Args) > 0 && term.NameOf(call.Fn) != "print" && Writes(&syntax.Return{X: call}) == nil {
				write(call.Args[0])
			}
		case *syntax.Attr:
			if slices.Contains(mutators, n.Name) {
				write(n.X)
			}
		}
		return true
	})
	return names
}

// Edit rebuilds statements from the inside out, leaving the bodies of functions alone. Each becomes what edit returns for it.
func Edit(statements []syntax.Stmt, edit func(syntax.Stmt) []syntax.Stmt) (edited []syntax.Stmt) {
	for _, s := range statements {
		switch old := s.(type) {
		case *syntax.If:
			if Check(s) == nil {
				s = &syntax.If{Test: old.Test, Body: Edit(old.Body, edit), Else: Edit(old.Else, edit)}
			}
		case *syntax.For:
			s = &syntax.For{Target: old.Target, Iter: old.Iter, Body: Edit(old.Body, edit), Else: Edit(old.Else, edit)}
		case *syntax.While:
			s = &syntax.While{Test: old.Test, Body: Edit(old.Body, edit), Else: Edit(old.Else, edit)}
		}
		edited = append(edited, edit(s)...)
	}
	return edited
}

// Needed returns the part of some statements that computes the given variables, without any checks.
// It also returns the variables that are then in use.
func Needed(statements []syntax.Stmt, names []string) (kept []syntax.Stmt, used []string) {
	for {
		kept = Edit(statements, func(s syntax.Stmt) []syntax.Stmt { return needed(s, names) })
		more := slices.DeleteFunc(term.Free(&syntax.If{Body: kept}), func(name string) bool { return slices.Contains(names, name) })
		if len(more) == 0 {
			return kept, names
		}
		names = slices.Concat(names, more)
	}
}

func needed(s syntax.Stmt, names []string) []syntax.Stmt {
	writes := func(statements ...syntax.Stmt) bool {
		return slices.ContainsFunc(Writes(statements...), func(name string) bool { return slices.Contains(names, name) })
	}
	keep := writes(s)
	switch old := s.(type) {
	case *syntax.Break, *syntax.Continue:
		keep = true
	case *syntax.If:
		keep = Check(s) == nil && len(old.Body)+len(old.Else) > 0
		if len(old.Body) == 0 {
			s = &syntax.If{Test: term.Not(old.Test), Body: old.Else}
		}
	case *syntax.For:
		keep = writes(old.Body...)
	case *syntax.While:
		keep = writes(old.Body...)
	case *syntax.Import:
		keep = keep || old.Target == nil && old.Module != "typing"
	case *syntax.Def:
		function := *old.Func
		function.Body = Edit(function.Body, withoutProse)
		s = &syntax.Def{Target: old.Target, Decorators: old.Decorators, Func: &function}
	}
	if !keep {
		return nil
	}
	return []syntax.Stmt{s}
}

// withoutProse drops a docstring or the message of an assertion.
func withoutProse(s syntax.Stmt) []syntax.Stmt {
	if docstring, ok := s.(*syntax.ExprStmt); ok && is[*syntax.Const](docstring.X) {
		return nil
	} else if assertion, ok := s.(*syntax.Assert); ok {
		s = &syntax.Assert{Test: assertion.Test}
	}
	return []syntax.Stmt{s}
}

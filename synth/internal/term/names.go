package term

import (
	"maps"
	"slices"
	"strconv"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Map returns e with f applied to each expression directly within it.
func Map(e Expr, f func(Expr) Expr) Expr {
	switch e.(type) {
	case *syntax.Name, *syntax.Const:
		return e
	}
	return syntax.Rewrite(e, func(part Expr) Expr {
		if part == e {
			return nil
		}
		return f(part)
	})
}

// Each visits every expression in n, the outer ones first.
func Each(n syntax.Node, visit func(Expr)) {
	syntax.Walk(n, func(n syntax.Node) bool {
		if e, ok := n.(Expr); ok {
			visit(e)
		}
		return true
	})
}

// Size counts the expressions in n.
func Size(n syntax.Node) (size int) {
	Each(n, func(Expr) { size++ })
	return size
}

// Count says how often part occurs in e.
func Count(e, part Expr) (count int) {
	Each(e, func(other Expr) {
		if Equal(part, other) {
			count++
		}
	})
	return count
}

// Bound returns the variables that a comprehension or a function binds in its head, or by a plain assignment.
func Bound(n syntax.Node) (names []string) {
	var params []syntax.Param
	switch n := n.(type) {
	case *syntax.Comp:
		for _, c := range n.Clauses {
			names = append(names, Free(c.Target)...)
		}
	case *syntax.Lambda:
		params = n.Func.Params
	case *syntax.Def:
		params = n.Func.Params
		for _, s := range n.Func.Body {
			if assign, ok := s.(*syntax.Assign); ok && NameOf(assign.Targets[0]) != "" {
				names = append(names, NameOf(assign.Targets[0]))
			}
		}
	}
	for _, p := range params {
		names = append(names, p.Name.ID)
	}
	return names
}

// Free returns the variables in n that it does not bind, each once, in order.
func Free(n syntax.Node) (names []string) {
	eachFree(n, nil, func(id string) {
		if !slices.Contains(names, id) {
			names = append(names, id)
		}
	})
	return names
}

// Mentions reports whether any of the variables is free in n.
func Mentions(n syntax.Node, names ...string) (found bool) {
	eachFree(n, nil, func(id string) { found = found || slices.Contains(names, id) })
	return found
}

func eachFree(root syntax.Node, bound []string, visit func(string)) {
	if comp, ok := root.(*syntax.Comp); ok {
		eachFree(comp.Clauses[0].Iter, bound, visit)
	}
	bound = append(slices.Clip(bound), Bound(root)...)
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			if !slices.Contains(bound, n.ID) {
				visit(n.ID)
			}
		case *syntax.Comp, *syntax.Lambda, *syntax.Def:
			if n != root {
				eachFree(n, bound, visit)
				return false
			}
		}
		comp, ok := root.(*syntax.Comp)
		return !ok || n != syntax.Node(comp.Clauses[0].Iter)
	})
}

// Fresh returns the first of some names that is not taken, or else the first with a number after it.
func Fresh(taken func(string) bool, names ...string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return !taken(name) }); i >= 0 {
		return names[i]
	}
	for n := 2; ; n++ {
		if name := names[0] + strconv.Itoa(n); !taken(name) {
			return name
		}
	}
}

// Substitute puts values in place of free variables. It renames a bound variable that would capture one of theirs.
func Substitute(e Expr, values map[string]Expr) Expr {
	if value, ok := values[NameOf(e)]; ok {
		return value
	}
	inner := values
	if bound := Bound(e); bound != nil {
		inner = maps.Clone(values)
		var incoming []string
		for _, name := range Free(e) {
			incoming = append(incoming, Free(values[name])...)
		}
		for _, name := range bound {
			delete(inner, name)
			if slices.Contains(incoming, name) {
				fresh := Fresh(func(s string) bool { return slices.Contains(incoming, s) || Count(e, Name(s)) > 0 }, name)
				inner[name] = Name(fresh)
			}
		}
	}
	return Map(e, func(part Expr) Expr {
		if comp, ok := e.(*syntax.Comp); ok && part == comp.Clauses[0].Iter {
			return Substitute(part, values)
		}
		return Substitute(part, inner)
	})
}

// Set is Substitute for one variable.
func Set(e Expr, name string, value Expr) Expr { return Substitute(e, map[string]Expr{name: value}) }

// Replace puts one expression wherever another occurs.
func Replace(e, old, with Expr) Expr {
	if Equal(old, e) {
		return with
	}
	return Map(e, func(part Expr) Expr { return Replace(part, old, with) })
}

package eval

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// callersDepth is how much of CPython's recursion limit is left to whatever calls sat.
const callersDepth = 50

// mayOverflow reports whether a run that went so deep might pass CPython's recursion limit.
// CPython also counts comprehensions, and builtins that call back, and the screen does not.
func mayOverflow(deepest int, modules ...*syntax.Module) bool {
	if deepest == 0 {
		return false
	}
	levels := 1
	for _, module := range modules {
		levels = max(levels, levelsPerCall(module))
	}
	return deepest*levels > value.MaxDepth-callersDepth
}

// levelsPerCall returns the most levels that CPython can spend on one call of a module's own functions.
func levelsPerCall(module *syntax.Module) int {
	const perComprehension, perCallback = 2, 2
	direct, nesting, callbacks := map[*syntax.Var]int{}, 0, 0
	var defined []*syntax.Var
	var visit func(root syntax.Node, around int)
	visit = func(root syntax.Node, around int) {
		syntax.Walk(root, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Comp:
				if n != root {
					visit(n, around+1)
					return false
				}
			case *syntax.Call:
				if name, ok := n.Fn.(*syntax.Name); ok && name.Var.Stores > 0 {
					direct[name.Var]++
					nesting = max(nesting, around)
				}
			case *syntax.Def:
				if defined = append(defined, n.Target.Var); len(n.Decorators) > 0 {
					callbacks = 1
				}
			case *syntax.Lambda:
				callbacks = 1
			}
			return true
		})
	}
	for _, statement := range module.Body {
		visit(statement, 0)
	}
	for _, v := range defined {
		if v.Loads > direct[v] {
			callbacks = 1
		}
	}
	return 1 + perComprehension*nesting + perCallback*callbacks
}

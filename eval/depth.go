package eval

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// callersDepth is how much of CPython's recursion limit is left to whatever calls sat.
const callersDepth = 50

// safeBrackets is a nesting that CPython's parser takes whatever else a source holds. Its stack
// has 6,000 places, of which a bracket takes about 30, and any other level of the tree up to 2.
const safeBrackets = 120

// mayOverflow reports whether a run that went so deep might pass CPython's recursion limit.
// The engines count a builtin that calls back as CPython does once the code is warm. Until
// then, or when it is called in a roundabout way, it can cost a level more.
func mayOverflow(deepest int, modules ...*syntax.Module) bool {
	const available = value.MaxDepth - callersDepth
	if 2*deepest <= available {
		return false
	}
	return deepest > available || slices.ContainsFunc(modules, mayCallBack)
}

// mayCallBack reports whether a builtin could run a module's own code.
func mayCallBack(module *syntax.Module) (found bool) {
	direct := map[*syntax.Var]int{}
	var defined []*syntax.Var
	for _, statement := range module.Body {
		syntax.Walk(statement, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Call:
				if name, ok := n.Fn.(*syntax.Name); ok {
					direct[name.Var]++
				}
			case *syntax.Def:
				defined = append(defined, n.Target.Var)
				found = found || len(n.Decorators) > 0 || n.Func.Generator
			case *syntax.Comp:
				found = found || n.Kind == syntax.GeneratorOf && syntax.CallsOwnCode(n)
			case *syntax.Lambda:
				found = true
			}
			return !found
		})
	}
	return found || slices.ContainsFunc(defined, func(v *syntax.Var) bool { return v.Loads > direct[v] })
}

package analysis

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// ImpliedModules are those that a rule or an expression may use with no import, as in math.gcd(a, b).
var ImpliedModules = []string{"functools", "itertools", "math"}

// MissingImports returns the ImpliedModules that some code uses, and that neither it imports nor a parameter hides.
func MissingImports(params []string, code ...syntax.Node) (modules []string) {
	used, bound := map[string]bool{}, slices.Clone(params)
	for _, root := range code {
		syntax.Walk(root, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Attr:
				if name, ok := n.X.(*syntax.Name); ok && slices.Contains(ImpliedModules, name.ID) {
					used[name.ID] = true
				}
			case *syntax.Import:
				if n.Target != nil {
					bound = append(bound, n.Target.ID)
				}
			}
			return true
		})
	}
	for _, module := range ImpliedModules {
		if used[module] && !slices.Contains(bound, module) {
			modules = append(modules, module)
		}
	}
	return modules
}

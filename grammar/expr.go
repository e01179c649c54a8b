package grammar

import (
	"slices"
	"strconv"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// An Expr is an expression of a Language.
type Expr struct {
	Production *Production
	Args       []*Expr // one a hole
	Pick       int     // for a production that has picks
}

// Source returns e as Python over the puzzle's parameters.
func (l *Language) Source(e *Expr) string { return syntax.Print(l.Syntax(e)) }

// Syntax returns e as a syntax tree over the puzzle's parameters.
func (l *Language) Syntax(e *Expr) syntax.Expr { return l.syntax(e, "") }

// syntax takes the name of the variable in scope.
func (l *Language) syntax(e *Expr, variable string) syntax.Expr {
	p := e.Production
	if p.Rule.kind == Variable {
		return &syntax.Name{ID: variable}
	} else if p.Rule.kind != Template {
		return syntax.Rewrite(p.pickSource(e.Pick), func(syntax.Expr) syntax.Expr { return nil })
	}
	code, _ := p.Rule.compiled()
	// The template's own variables must hide nothing that its holes might use.
	renamed := map[string]string{}
	taken := append(slices.Clip(l.params), variable)
	for _, name := range code.bound {
		if renamed[name] == "" {
			renamed[name] = freshName(name, taken)
			taken = append(taken, renamed[name])
		}
	}
	return syntax.Rewrite(code.Tree, func(node syntax.Expr) syntax.Expr {
		if name, ok := node.(*syntax.Name); ok && !name.Var.Global() {
			return &syntax.Name{ID: renamed[name.ID]}
		}
		if n, ok := holeNumber(node); ok && p.Binds(n) {
			return l.syntax(e.Args[n], renamed[p.Rule.holes[n].variable])
		} else if ok {
			return l.syntax(e.Args[n], variable)
		}
		return nil
	})
}

func freshName(wanted string, taken []string) string {
	names := []string{wanted, "y", "z", "i", "j", "k"}
	for i := 0; ; i++ {
		name := wanted + strconv.Itoa(i)
		if i < len(names) {
			name = names[i]
		}
		if !slices.Contains(taken, name) && !isBuiltin(name) {
			return name
		}
	}
}

// Walk calls visit on e and each expression within it, with the slot that it fills.
func (e *Expr) Walk(visit func(Slot, *Expr)) { e.walk(Slot{Sort: e.Production.Sort}, visit) }

func (e *Expr) walk(slot Slot, visit func(Slot, *Expr)) {
	visit(slot, e)
	for i, arg := range e.Args {
		arg.walk(e.Production.Slot(i), visit)
	}
}

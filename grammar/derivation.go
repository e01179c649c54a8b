package grammar

import (
	"slices"
	"strconv"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Derivation says how a Language builds an expression: by which production, from which parts.
type Derivation struct {
	Production *Production
	Args       []*Derivation // one a hole
	Pick       int           // for a production that has picks
}

// Source returns d as Python over the puzzle's parameters.
func (l *Language) Source(d *Derivation) string { return l.Syntax(d).String() }

// Syntax returns d as an expression over the puzzle's parameters.
func (l *Language) Syntax(d *Derivation) *eval.Expr { return handle.Wrap[eval.Expr](l.syntax(d, "")) }

// syntax takes the name of the variable in scope.
func (l *Language) syntax(d *Derivation, variable string) syntax.Expr {
	p := d.Production
	if p.Rule.kind == Variable {
		return &syntax.Name{ID: variable}
	} else if p.Rule.kind != Template {
		return syntax.Rewrite(handle.Unwrap(p.pickSource(d.Pick)), func(syntax.Expr) syntax.Expr { return nil })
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
	return syntax.Rewrite(code.tree, func(node syntax.Expr) syntax.Expr {
		if name, ok := node.(*syntax.Name); ok && !name.Var.Global() {
			return &syntax.Name{ID: renamed[name.ID]}
		}
		if n, ok := holeNumber(node); ok && p.Binds(n) {
			return l.syntax(d.Args[n], renamed[p.Rule.holes[n].variable])
		} else if ok {
			return l.syntax(d.Args[n], variable)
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

// Walk calls visit on d and each derivation within it, with the slot that it fills.
func (d *Derivation) Walk(visit func(Slot, *Derivation)) {
	d.walk(Slot{Sort: d.Production.Sort}, visit)
}

func (d *Derivation) walk(slot Slot, visit func(Slot, *Derivation)) {
	visit(slot, d)
	for i, arg := range d.Args {
		arg.walk(d.Production.Slot(i), visit)
	}
}

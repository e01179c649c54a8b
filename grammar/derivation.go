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
func (l *Language) Syntax(d *Derivation) *eval.Expr {
	return handle.Wrap[eval.Expr](l.syntax(d, scope{}))
}

// A scope holds the names of the first and the second variable.
type scope [2]string

// name returns what a Variable production stands for.
func (s scope) name(p *Production) string {
	if p.OfSecond {
		return s[1]
	}
	return s[0]
}

// of returns the scope of a hole of p, given what the template's own variables are called.
func (s scope) of(p *Production, hole int, called map[string]string) scope {
	switch own := p.Rule.holes[hole].variables; {
	case own == nil:
		return s
	case p.Sort.Variable != nil:
		return scope{s[0], called[own[0].name]}
	default:
		return scope{called[own[0].name], called[own[len(own)-1].name]}
	}
}

func (l *Language) syntax(d *Derivation, variables scope) syntax.Expr {
	p := d.Production
	if p.Rule.kind == Variable {
		return &syntax.Name{ID: variables.name(p)}
	} else if p.Rule.kind != Template {
		return syntax.Rewrite(handle.Unwrap(p.pickSource(d.Pick)), func(syntax.Expr) syntax.Expr { return nil })
	}
	code, _ := p.Rule.compiled()
	// The template's own variables must hide nothing that its holes might use.
	renamed := map[string]string{}
	taken := append(slices.Clip(l.params), variables[:]...)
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
		if n, ok := holeNumber(node); ok {
			return l.syntax(d.Args[n], variables.of(p, n, renamed))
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

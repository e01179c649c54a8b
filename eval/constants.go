package eval

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Constant is a part of a puzzle's source that does not depend on the answer.
type Constant struct {
	// Expr names only Params and builtins. Place is the node of the tree that it comes from.
	Expr, Place syntax.Expr
	// Value is plain data, frozen for good.
	Value Value
}

// Constants returns the literals and the answer-free subexpressions in the
// source, outermost first, one for each text. Docstrings, annotations, messages
// and sat's own defaults are left out. Callers must not change the slice.
func (p *Puzzle) Constants() []Constant { return p.constants() }

const (
	mostConstants       = 256
	stepsPerConstant    = 2_000_000
	stepsForConstants   = 8_000_000
	largestConstantSize = 400 // in nodes, after local variables are written out
)

type constantFinder struct {
	t       *value.Thread
	machine *screen.Machine
	names   []string
	args    []Value
	known   map[*syntax.Var]syntax.Expr // what each variable that is constant stands for
	seen    map[string]bool
	steps   int64
	found   []Constant
}

func (p *Puzzle) findConstants() []Constant {
	t := value.Borrow()
	defer t.Return()
	f := &constantFinder{t: t, machine: screen.NewMachine(t), known: map[*syntax.Var]syntax.Expr{}, seen: map[string]bool{}}
	for _, param := range p.Params {
		f.names, f.args = append(f.names, param.Name), append(f.args, param.Value)
	}
	for _, param := range p.Func.Params[1:] {
		if slices.Contains(f.names, param.Name.ID) {
			f.known[param.Name.Var] = &syntax.Name{ID: param.Name.ID}
		}
	}
	for _, s := range p.Tree.Body {
		if s != syntax.Stmt(p.def) {
			syntax.Walk(s, f.visit)
			continue
		}
		for _, s := range p.Func.Body {
			syntax.Walk(s, f.visit)
		}
	}
	return f.found
}

func (f *constantFinder) visit(n syntax.Node) bool {
	if len(f.found) >= mostConstants {
		return false
	}
	switch n := n.(type) {
	case *syntax.ExprStmt:
		_, docstring := n.X.(*syntax.Const)
		return !docstring
	case *syntax.Assert:
		syntax.Walk(n.Test, f.visit)
		return false
	case *syntax.Raise:
		return false
	case *syntax.Assign:
		f.define(n.Targets[0], n.X)
	case *syntax.Name, *syntax.Attr, *syntax.Slice, *syntax.Starred, *syntax.Field, *syntax.Lambda:
	case syntax.Expr:
		f.add(n)
	}
	return true
}

// define notes the variables that one assignment gives a constant for good.
func (f *constantFinder) define(target, source syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Name:
		if closed := f.close(source); closed != nil && target.Var.Stores == 1 {
			f.known[target.Var] = closed
		}
	case *syntax.Display:
		for i, item := range target.Items {
			if _, starred := item.(*syntax.Starred); starred {
				return
			}
			if parts, ok := source.(*syntax.Display); ok && len(parts.Items) == len(target.Items) {
				f.define(item, parts.Items[i])
			} else {
				part := &syntax.Index{X: source, Index: &syntax.Const{Value: int64(i)}}
				f.add(part)
				f.define(item, part)
			}
		}
	}
}

// close writes e over the parameters alone, or returns nil if it cannot.
func (f *constantFinder) close(e syntax.Expr) syntax.Expr {
	inner, size := map[*syntax.Scope]bool{}, 0
	count := func(syntax.Node) bool {
		size++
		return size <= largestConstantSize
	}
	syntax.Walk(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Comp:
			inner[n.Scope] = true
		case *syntax.Lambda:
			inner[n.Func.Scope] = true
		case *syntax.Name:
			if v := n.Var; f.known[v] != nil {
				syntax.Walk(f.known[v], count)
			} else if !inner[v.Scope] && (!v.Global() || v.Stores > 0) {
				size = largestConstantSize
			}
		}
		return count(n)
	})
	if size > largestConstantSize {
		return nil
	}
	return syntax.Rewrite(e, func(part syntax.Expr) syntax.Expr {
		if name, ok := part.(*syntax.Name); ok {
			return f.known[name.Var]
		}
		return nil
	})
}

func (f *constantFinder) add(place syntax.Expr) {
	closed := f.close(place)
	if closed == nil || f.steps > stepsForConstants {
		return
	}
	text := syntax.Print(closed)
	if f.seen[text] {
		return
	}
	f.seen[text] = true
	if v := f.evaluate(closed); v.OK() && !v.Is(value.ObjectKind) {
		f.found = append(f.found, Constant{closed, place, v})
	}
}

func (f *constantFinder) evaluate(e syntax.Expr) (v Value) {
	if literal, ok := e.(*syntax.Const); ok {
		return value.Constant(literal.Value)
	}
	template, err := screen.CompileTemplate(e, f.names)
	if err != nil {
		return value.Fail
	}
	t, effects := f.t, f.t.Effects
	stop := t.Run(value.Limits{Steps: stepsPerConstant, Memory: 4 << 20}, func() {
		t.Lasting(func() { v = f.machine.Apply(template, f.args) })
		if t.Effects != effects || !t.Freeze(v, value.Kept) {
			v = value.Fail
		}
	})
	if f.steps += t.Steps(); stop != nil {
		return value.Fail
	}
	return v
}

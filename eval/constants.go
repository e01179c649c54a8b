package eval

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Constant is a part of a puzzle's source that does not depend on the answer.
type Constant struct {
	Expr  *Expr // it names only Params, builtins and the modules that need no import
	Place Node  // where it comes from
	// Value is plain data, frozen for good.
	Value Value
	// Param is its name if it is a parameter, as those that only Known gives are.
	Param string
}

// Constants returns the literals and the answer-free subexpressions in the
// source, outermost first, one for each text. Docstrings, annotations, messages
// and sat's own defaults are left out. Callers must not change the slice.
func (p *Puzzle) Constants() []Constant { return p.constants() }

const (
	mostConstants       = 256
	stepsPerConstant    = 2_000_000
	memoryPerConstant   = 4 << 20
	stepsForConstants   = 8_000_000
	largestConstantSize = 400 // in nodes, after local variables are written out
)

type constantFinder struct {
	*evaluator
	puzzle   *Puzzle
	known    map[*syntax.Var]syntax.Expr // what each variable that is constant stands for
	imported map[*syntax.Var]bool
	seen     map[string]bool
	steps    int64
	found    []Constant
}

func (p *Puzzle) findConstants() []Constant {
	f := &constantFinder{evaluator: p.newEvaluator(), puzzle: p, seen: map[string]bool{}}
	f.known, f.imported = map[*syntax.Var]syntax.Expr{}, map[*syntax.Var]bool{}
	defer f.close()
	for _, param := range p.def.Func.Params[1:] {
		if slices.Contains(f.names, param.Name.ID) {
			f.known[param.Name.Var] = &syntax.Name{ID: param.Name.ID}
		}
	}
	for _, s := range p.tree.Body {
		if s != syntax.Stmt(p.def) {
			syntax.Walk(s, f.visit)
			continue
		}
		for _, s := range p.def.Func.Body {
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
	case *syntax.Import:
		f.defineImport(n)
	case *syntax.Attr:
		if module, ok := n.X.(*syntax.Name); ok && f.imported[module.Var] {
			f.add(n)
		}
	case *syntax.Name:
		if f.imported[n.Var] {
			f.add(n)
		}
	case *syntax.Slice, *syntax.Starred, *syntax.Field, *syntax.Lambda:
	case syntax.Expr:
		f.add(n)
	}
	return true
}

// define notes the variables that one assignment gives a constant for good.
func (f *constantFinder) define(target, source syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Name:
		if closed := f.overParams(source); closed != nil && target.Var.Stores == 1 {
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

// defineImport notes the variables that stand for a module that an Expr may name, or for one of its members.
func (f *constantFinder) defineImport(i *syntax.Import) {
	if !slices.Contains(analysis.ImpliedModules, i.Module) || slices.Contains(f.names, i.Module) {
		return
	}
	module := &syntax.Name{ID: i.Module}
	note := func(v *syntax.Var, meaning syntax.Expr) { f.known[v], f.imported[v] = meaning, true }
	switch {
	case i.Target == nil:
		for _, v := range f.puzzle.tree.Scope.Vars {
			if v.Stores == 0 && lib.Exports(i.Module)[v.Name].OK() {
				note(v, &syntax.Attr{X: module, Name: v.Name})
			}
		}
	case i.Target.Var.Stores > 1:
	case i.Member == "":
		note(i.Target.Var, module)
	default:
		note(i.Target.Var, &syntax.Attr{X: module, Name: i.Member})
	}
}

// overParams writes e over the parameters alone, or returns nil if it cannot.
func (f *constantFinder) overParams(e syntax.Expr) syntax.Expr {
	size := syntax.Count(e, largestConstantSize)
	known := func(name *syntax.Name) bool {
		size += syntax.Count(f.known[name.Var], largestConstantSize)
		builtin := name.Var.Global() && name.Var.Stores == 0
		return size <= largestConstantSize && (builtin || f.known[name.Var] != nil)
	}
	if size > largestConstantSize || !analysis.Closed(e, known) {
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
	closed := f.overParams(place)
	if closed == nil || f.steps > stepsForConstants {
		return
	}
	text := syntax.Print(closed)
	if f.seen[text] {
		return
	}
	f.seen[text] = true
	result, err := f.evaluate(closed, Limits{Steps: stepsPerConstant, Memory: memoryPerConstant})
	f.steps += result.Steps
	if err == nil {
		f.found = append(f.found, Constant{Expr: handle.Wrap[Expr](closed), Place: f.puzzle.node(place), Value: result.Value})
	}
}

package eval

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A prover shows from the source alone that an expression is never True, or never a bool.
// Whatever it does not understand might be.
type prover struct {
	// For each variable, the expressions or the def that it is given, and how many of its stores are accounted for.
	sources map[*syntax.Var][]syntax.Node
	stores  map[*syntax.Var]int
	known   map[question]bool
}

// A question is whether a variable, or else what a function returns, might be True, or else any bool.
type question struct {
	variable *syntax.Var
	function *syntax.Func
	onlyTrue bool
}

// The builtins and methods that never return a bool.
var (
	nonBoolBuiltins = strings.Fields("abs bin chr dict enumerate filter float hex int len list map ord print range repr reversed round set sorted str tuple zip")
	nonBoolMethods  = strings.Fields("add append bit_length count find format index join lower replace rfind sort split strip upper")
)

// provesNeverTrue reports whether the source shows that sat cannot return True.
func (p *Puzzle) provesNeverTrue() bool {
	if len(p.def.Decorators) > 0 || slices.ContainsFunc(p.tree.Scope.Vars, func(v *syntax.Var) bool { return v.Name == "eval" }) {
		return false
	}
	pr := prover{map[*syntax.Var][]syntax.Node{}, map[*syntax.Var]int{}, map[question]bool{}}
	p.walk(pr.note)
	if calledOnlyByUs := slices.Contains(p.tree.Body, syntax.Stmt(p.def)) && p.def.Target.Var.Loads == 0; calledOnlyByUs {
		if !p.Annotation.Holds(BoolValue(true)) {
			pr.stores[p.def.Func.Params[0].Name.Var]++
		}
		for _, param := range p.def.Func.Params[1:] {
			if param.Default != nil {
				pr.give(param.Name, param.Default)
			}
		}
	}
	return !pr.might(question{function: p.def.Func, onlyTrue: true})
}

func (pr prover) note(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Assign:
		for _, target := range n.Targets {
			pr.give(target, n.X)
		}
	case *syntax.AugAssign:
		pr.give(n.Target, &syntax.Binary{Op: n.Op, X: n.Target, Y: n.X})
	case *syntax.Def:
		if len(n.Decorators) == 0 {
			pr.give(n.Target, n)
		}
	}
}

func (pr prover) give(target syntax.Expr, source syntax.Node) {
	if name, ok := target.(*syntax.Name); ok {
		pr.sources[name.Var] = append(pr.sources[name.Var], source)
		pr.stores[name.Var]++
	}
}

func (pr prover) might(q question) (might bool) {
	if might, asked := pr.known[q]; asked {
		return might
	}
	pr.known[q] = true // for a question that leads back to itself
	defer func() { pr.known[q] = might }()
	if v := q.variable; v != nil {
		return v.Stores == 0 || pr.stores[v] != v.Stores ||
			slices.ContainsFunc(pr.sources[v], func(source syntax.Node) bool { return pr.mightBe(source, q.onlyTrue) })
	}
	for _, statement := range q.function.Body {
		syntax.Walk(statement, func(n syntax.Node) bool {
			if r, ok := n.(*syntax.Return); ok && r.X != nil {
				might = might || pr.mightBe(r.X, q.onlyTrue)
			}
			_, unsupported := n.(*syntax.Unsupported) // a statement such as "match" may hide a return
			might = might || unsupported
			_, inner := n.(*syntax.Def)
			return !inner
		})
	}
	return might && !q.function.Generator
}

func (pr prover) mightBe(n syntax.Node, onlyTrue bool) bool {
	anyOf := func(exprs ...syntax.Expr) bool {
		return slices.ContainsFunc(exprs, func(e syntax.Expr) bool { return pr.mightBe(e, onlyTrue) })
	}
	switch e := n.(type) {
	case *syntax.Display, *syntax.Dict, *syntax.Comp, *syntax.FString, *syntax.Lambda, *syntax.Def:
		return false
	case *syntax.Const:
		return e.Value == true || e.Value == false && !onlyTrue
	case *syntax.Name:
		return pr.might(question{variable: e.Var, onlyTrue: onlyTrue})
	case *syntax.Unary:
		return e.Op == syntax.Not
	case *syntax.Binary:
		return e.Op >= syntax.BitAnd && e.Op <= syntax.BitXor && pr.mightBe(e.X, false) && pr.mightBe(e.Y, false)
	case *syntax.Cond:
		return anyOf(e.Then, e.Else)
	case *syntax.Logic:
		if e.Op == syntax.And && onlyTrue {
			return anyOf(e.Operands[len(e.Operands)-1])
		}
		return anyOf(e.Operands...)
	case *syntax.Call:
		return pr.mightReturn(e, onlyTrue)
	}
	return true
}

func (pr prover) mightReturn(call *syntax.Call, onlyTrue bool) bool {
	switch callee := call.Fn.(type) {
	case *syntax.Attr:
		return !slices.Contains(nonBoolMethods, callee.Name)
	case *syntax.Name:
		v := callee.Var
		if v.Stores == 0 {
			startsFromZero := v.Name == "sum" && len(call.Args) == 1 && len(call.Keywords) == 0 && !syntax.IsStarred(call.Args[0])
			return !startsFromZero && !slices.Contains(nonBoolBuiltins, v.Name)
		} else if v.Stores == 1 && len(pr.sources[v]) == 1 {
			if def, ok := pr.sources[v][0].(*syntax.Def); ok {
				return pr.might(question{function: def.Func, onlyTrue: onlyTrue})
			}
		}
	}
	return true
}

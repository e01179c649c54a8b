package rows

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// A loop is a map, a filter or a running fold.
type loop struct {
	sources []syntax.Expr
	body    syntax.Expr
	// item and second are its variables. second is the index, the item of another source, or the total so far.
	item, second string
	// pairs yields the values of second and item in each round.
	pairs syntax.Expr
}

func loopOf(e syntax.Expr) (loop, bool) {
	if name, args := callOf(e); name == "list" && len(args) == 1 {
		return foldOf(args[0])
	}
	list, ok := e.(*syntax.Comp)
	if !ok || list.Kind != syntax.ListOf || len(list.Clauses) != 1 {
		return loop{}, false
	}
	clause := list.Clauses[0]
	l, variables := loop{body: list.Item}, syntax.Names(clause.Target)
	switch name, args := callOf(clause.Iter); {
	case len(variables) == 1:
		l.sources, l.item, l.second, l.pairs = []syntax.Expr{clause.Iter}, variables[0].ID, "_index", term.Build("enumerate(A)", clause.Iter)
	case len(variables) == 2 && name == "zip" && len(args) == 2:
		l.sources, l.item, l.second, l.pairs = args, variables[0].ID, variables[1].ID, term.Build("zip(B, A)", args...)
	case len(variables) == 2 && name == "enumerate" && len(args) == 1:
		l.sources, l.item, l.second, l.pairs = args, variables[1].ID, variables[0].ID, clause.Iter
	default:
		return l, false
	}
	if len(clause.Ifs) == 1 && syntax.Print(list.Item) == l.item {
		l.body = clause.Ifs[0]
	} else if len(clause.Ifs) > 0 { // a map over a filter
		filter := &syntax.Comp{Kind: syntax.ListOf, Item: term.Name(l.item), Clauses: list.Clauses}
		l.sources, l.pairs = []syntax.Expr{filter}, term.Build("enumerate(A)", filter)
		return l, len(variables) == 1
	}
	return l, true
}

func foldOf(e syntax.Expr) (loop, bool) {
	name, args := callOf(e)
	if name != "accumulate" || len(args) != 2 {
		return loop{}, false
	}
	step, ok := args[1].(*syntax.Lambda)
	if !ok || len(step.Func.Params) != 2 {
		return loop{}, false
	}
	return loop{
		sources: args[:1], body: step.Func.Body[0].(*syntax.Return).X, item: step.Func.Params[1].Name.ID, second: step.Func.Params[0].Name.ID,
		pairs: term.Build("zip(A, B[1:])", e, args[0]),
	}, true
}

// rounds returns the task of a loop's body, with a case for each of some rounds, or nil.
func (m *maker) rounds(p *eval.Puzzle, l loop) *eval.Puzzle {
	const mostRounds = 10 // as many as a search starts with
	all := term.Build("[(A, B, C) for B, A in D]", term.Name(l.item), term.Name(l.second), l.body, l.pairs)
	var rounds []eval.Instance
	for _, c := range m.values(p, all) {
		triples, _ := c.Output.Items()
		for _, triple := range triples {
			values, _ := triple.Items()
			rounds = append(rounds, eval.Instance{Inputs: append(slices.Clip(c.Inputs), values[:2]...), Output: values[2]})
		}
	}
	hides := slices.ContainsFunc(p.Params, func(param eval.Param) bool { return param.Name == l.item || param.Name == l.second })
	if len(rounds) < 2 || hides {
		return nil
	}
	some := make([]eval.Instance, min(len(rounds), mostRounds))
	for i := range some {
		some[i] = rounds[i*len(rounds)/len(some)]
	}
	return p.Subtask([]string{l.item, l.second}, some)
}

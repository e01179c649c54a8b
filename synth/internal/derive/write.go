package derive

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/derive/reading"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// try offers the tester a draft, with the statements that it needs.
func (d *deriver) try(found draft) {
	if !d.tester.Charge(stepsPerRule + stepsPerNode*int64(term.Size(found.expr))) {
		return
	}
	if d.replayed {
		found.origin = max(found.origin, lifted)
	}
	p := program.Program{Result: found.expr, Search: found.origin == searched, Origin: found.origin.String()}
	var used []string
	p.Body, used = reading.Needed(d.Statements, term.Free(p.Result))
	p.Globals, used = reading.Needed(d.globals, slices.DeleteFunc(used, func(name string) bool {
		_, local := d.Types[name]
		return local
	}))
	if slices.Contains(used, "sat") {
		return
	}
	if last := len(p.Body) - 1; last >= 0 {
		if assign, ok := p.Body[last].(*syntax.Assign); ok && len(assign.Targets) == 1 && term.Equal(assign.Targets[0], p.Result) {
			p.Body, p.Result = p.Body[:last], assign.X
		}
	}
	for part := shared(p.Result); part != nil; part = shared(p.Result) {
		name := d.nameOf(part, p)
		p.Body, p.Result = append(p.Body, reading.Assign(name, part)), term.Replace(p.Result, part, term.Name(name))
	}
	p.Result = d.named(p.Result)
	d.tester.Try(p)
}

// smallestRepeated is the size from which an expression that occurs twice gets a name.
const smallestRepeated = 7

// shared returns a part of e that is better computed once beforehand, or nil: a large one
// that is repeated, or a costly one that is the same in each round of a loop.
func shared(e expr) (found expr) {
	var visit func(part expr, bound []string)
	visit = func(part expr, bound []string) {
		switch part := part.(type) {
		case *syntax.Call, *syntax.Binary, *syntax.Index, *syntax.Comp:
			loop, isLoop := part.(*syntax.Comp)
			if found != nil || isLoop && loop.Kind == syntax.GeneratorOf || lazy(part) || term.Mentions(part, bound...) {
				break
			}
			if bound != nil && costly(part) || term.Size(part) >= smallestRepeated && term.Count(e, part) > 1 {
				found = part
			}
		case *syntax.Cond: // an arm may raise where it is not taken
			visit(part.Test, bound)
			return
		}
		term.Map(part, func(inner expr) expr {
			if loop, ok := part.(*syntax.Comp); ok && inner == loop.Clauses[0].Iter {
				visit(inner, bound)
			} else if found == nil {
				visit(inner, slices.Concat(bound, term.Bound(part)))
			}
			return inner
		})
	}
	visit(e, nil)
	return found
}

// lazy reports whether e makes a range or an iterator. As a domain, such a one has no value twice.
func lazy(e expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && slices.Contains([]string{"range", "map", "zip", "enumerate", "reversed", "itertools"}, append(term.Free(call.Fn), "")[0])
}

// named gives the puzzle's names back to the large expressions that a loop repeats in each round.
func (d *deriver) named(e expr) expr {
	e = term.Map(e, d.named)
	loop, ok := e.(*syntax.Comp)
	if !ok {
		return e
	}
	for _, alias := range slices.Backward(d.Aliases) {
		name := term.Name(alias.Name)
		if term.Size(alias.Value) < smallestRepeated || term.Count(loop, alias.Value) < 2 || term.Count(loop, name) > 0 {
			continue
		}
		for i, c := range loop.Clauses {
			tests := term.Operands(term.And(c.Ifs...))
			at := slices.IndexFunc(tests, func(test expr) bool { return term.Count(test, alias.Value) > 0 })
			if at < 0 || !term.Mentions(alias.Value, term.Bound(loop)...) || !term.Mentions(tests[at], term.Free(alias.Value)...) {
				continue
			}
			loop = term.Replace(loop, alias.Value, name).(*syntax.Comp)
			rest := term.Replace(term.And(tests[at:]...), alias.Value, name)
			loop.Clauses[i].Ifs = nil
			if at > 0 {
				loop.Clauses[i].Ifs = []expr{term.And(tests[:at]...)}
			}
			loop.Clauses = slices.Insert(loop.Clauses, i+1, syntax.Clause{Target: name, Iter: term.Build("[A]", alias.Value), Ifs: []expr{rest}})
			break
		}
	}
	return loop
}

// aggregates are the functions that read a whole sequence, and names for their results.
var aggregates = map[string]string{"min": "smallest", "max": "largest", "sum": "total", "sorted": "ordered", "set": "members"}

func costly(e expr) bool {
	call, isCall := e.(*syntax.Call)
	_, isLoop := e.(*syntax.Comp)
	return isLoop || isCall && len(call.Args) == 1 && aggregates[term.NameOf(call.Fn)] != ""
}

// nameOf returns a name for a part of a program that is new to it.
func (d *deriver) nameOf(part expr, p program.Program) string {
	name := "value"
	if call, ok := part.(*syntax.Call); ok && aggregates[term.NameOf(call.Fn)] != "" {
		name = aggregates[term.NameOf(call.Fn)]
	} else if of := d.Types.Of(part); of == eval.Str {
		name = "text"
	} else if len(of.Elems) > 0 {
		name = "items"
	}
	return term.Fresh(func(name string) bool {
		_, taken := d.Types[name]
		return taken || term.Count(p.Result, term.Name(name)) > 0 || term.Mentions(&syntax.If{Body: slices.Concat(p.Globals, p.Body)}, name)
	}, d.aliasOf(part, name), name)
}

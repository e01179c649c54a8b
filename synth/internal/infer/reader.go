package infer

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A reader goes through a puzzle's source once, and fills the slots.
type reader struct {
	variables map[*syntax.Var]*slot
	params    map[*syntax.Var]value.Value // of sat, unless they are assigned to
	functions map[*syntax.Var]*syntax.Func
	results   map[*syntax.Func]*slot
	arguments map[*syntax.Call][]*slot
	current   *syntax.Func
	// later holds the rules that depend on what the rest of the source says.
	later []func()
}

// read returns the slot of the answer.
func read(p *eval.Puzzle) *slot {
	r := &reader{
		variables: map[*syntax.Var]*slot{}, params: map[*syntax.Var]value.Value{},
		functions: map[*syntax.Var]*syntax.Func{}, results: map[*syntax.Func]*slot{}, arguments: map[*syntax.Call][]*slot{},
	}
	for _, param := range handle.Func(p.Sat()).Params[1:] {
		if i := slices.IndexFunc(p.Params, func(known eval.Param) bool { return known.Name == param.Name.ID }); i >= 0 {
			r.params[param.Name.Var] = value.Value(p.Params[i].Value)
		}
	}
	for _, statement := range handle.Module(p.Tree()).Body {
		syntax.Walk(statement, r.declare)
	}
	r.block(handle.Module(p.Tree()).Body)
	const passes = 3 // each carries a fact through one more container
	for range passes {
		for _, rule := range r.later {
			rule()
		}
	}
	return r.variable(handle.Func(p.Sat()).Params[0].Name)
}

// declare notes the names of functions, which may be called above their def.
func (r *reader) declare(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Def:
		r.functions[n.Target.Var] = n.Func
	case *syntax.Assign:
		name, named := n.Targets[0].(*syntax.Name)
		if lambda, ok := n.X.(*syntax.Lambda); ok && named {
			r.functions[name.Var] = lambda.Func
		}
	}
	return true
}

func slotIn[K comparable](slots map[K]*slot, key K) *slot {
	if slots[key] == nil {
		slots[key] = new(slot)
	}
	return slots[key]
}

func (r *reader) variable(name *syntax.Name) *slot { return slotIn(r.variables, name.Var) }

func (r *reader) block(body []syntax.Stmt) {
	for _, statement := range body {
		r.statement(statement)
	}
}

func (r *reader) statement(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.Def:
		r.function(s.Func)
	case *syntax.Assign:
		source := r.expr(s.X)
		for _, target := range s.Targets {
			r.assign(target, source)
		}
	case *syntax.AnnAssign:
		join(join(r.expr(s.Target), annotated(s.Annotation)), r.expr(s.X))
	case *syntax.AugAssign:
		r.binary(&syntax.Binary{Op: s.Op, X: s.Target, Y: s.X})
	case *syntax.For:
		r.assign(s.Target, r.iterate(s.Iter))
		r.block(s.Body)
		r.block(s.Else)
	case *syntax.Return:
		join(slotIn(r.results, r.current), r.expr(s.X))
	default:
		r.within(s)
	}
}

// within reads the nodes directly inside n.
func (r *reader) within(n syntax.Node) {
	syntax.Walk(n, func(child syntax.Node) bool {
		if child == n {
			return true
		} else if e, ok := child.(syntax.Expr); ok {
			r.expr(e)
		} else {
			r.statement(child.(syntax.Stmt))
		}
		return false
	})
}

func (r *reader) function(f *syntax.Func) {
	for _, param := range f.Params {
		s := r.variable(param.Name)
		if param.Kind == syntax.VarArgs || param.Kind == syntax.VarKeywords {
			continue
		} else if v, known := r.params[param.Name.Var]; known {
			join(s, slotOfValue(v, 0))
		} else {
			join(s, r.expr(param.Default))
		}
		join(s, annotated(param.Annotation))
	}
	outer := r.current
	r.current = f
	r.block(f.Body)
	r.current = outer
}

// annotated returns a new slot for what has an annotation, which may be nil.
func annotated(annotation syntax.Expr) *slot {
	if annotation != nil {
		if t, err := eval.ParseType(syntax.Print(annotation)); err == nil {
			return slotOfType(t)
		}
	}
	return new(slot)
}

func (r *reader) assign(target syntax.Expr, source *slot) {
	if d, ok := target.(*syntax.Display); ok && !slices.ContainsFunc(d.Items, syntax.IsStarred) {
		items := make([]*slot, len(d.Items))
		for i, item := range d.Items {
			items[i] = new(slot)
			r.assign(item, items[i])
		}
		source.unpack(items)
		r.settleLater(source)
		return
	}
	join(r.expr(target), source)
}

// iterate returns what a loop over e gives.
func (r *reader) iterate(e syntax.Expr) *slot { return r.itemOf(r.expr(e)) }

func (r *reader) itemOf(s *slot) *slot {
	r.settleLater(s)
	return s.expect(container&^text, faint).item()
}

// settleLater joins the ways to reach a container's parts, once it is known what kind it is.
func (r *reader) settleLater(s *slot) {
	r.later = append(r.later, func() {
		s = s.root()
		if slices.ContainsFunc(append(s.values(), s.parts[iterated]), func(part *slot) bool { return part != nil && part.against(text) >= sure }) {
			s.expect(container&^text, sure)
		}
		switch {
		case s.is(text):
			for _, part := range append(s.values(), s.part(iterated)) {
				part.expect(text, sure)
			}
		case s.is(dict):
			join(s.part(iterated), s.part(subscript))
			if s.root().parts[indexed] != nil {
				joinAll(s.values())
			}
		case s.is(sequence | set):
			s.part(subscript).expect(integer, sure)
			if s = s.root(); s.parts[indexed] != nil || s.parts[iterated] != nil {
				joinAll(append(s.values(), s.part(iterated)))
			}
		}
	})
}

// values returns the slots that indexing s gives.
func (s *slot) values() (values []*slot) {
	if s = s.root(); s.parts[indexed] != nil {
		values = append(values, s.parts[indexed])
	}
	for _, f := range s.fields {
		values = append(values, f.slot)
	}
	return values
}

func joinAll(slots []*slot) *slot {
	all := new(slot)
	for _, s := range slots {
		all = join(all, s)
	}
	return all
}

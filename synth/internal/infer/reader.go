package infer

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A reader goes through a puzzle's source once, and fills the slots.
type reader struct {
	variables map[*syntax.Var]*slot
	params    map[*syntax.Var]eval.Value // of sat, unless they are assigned to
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
		variables: map[*syntax.Var]*slot{}, params: map[*syntax.Var]eval.Value{},
		functions: map[*syntax.Var]*syntax.Func{}, results: map[*syntax.Func]*slot{}, arguments: map[*syntax.Call][]*slot{},
	}
	for _, param := range p.Func.Params[1:] {
		if i := slices.IndexFunc(p.Params, func(known eval.Param) bool { return known.Name == param.Name.ID }); i >= 0 {
			r.params[param.Name.Var] = p.Params[i].Value
		}
	}
	for _, statement := range p.Tree.Body {
		syntax.Walk(statement, r.declare)
	}
	r.block(p.Tree.Body)
	const passes = 3 // each carries a fact through one more container
	for range passes {
		for _, rule := range r.later {
			rule()
		}
	}
	return r.variable(p.Func.Params[0].Name)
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

func (r *reader) exprs(list []syntax.Expr) []*slot {
	slots := make([]*slot, len(list))
	for i, e := range list {
		slots[i] = r.expr(e)
	}
	return slots
}

// expr returns the slot of an expression, which may be nil.
func (r *reader) expr(e syntax.Expr) *slot {
	switch e := e.(type) {
	case nil:
		return new(slot)
	case *syntax.Const:
		return slotOfKind(kindOf(value.Constant(e.Value)))
	case *syntax.Name:
		return r.variable(e)
	case *syntax.Walrus:
		return join(r.variable(e.Target), r.expr(e.X))
	case *syntax.Unary:
		if operand := r.expr(e.X); e.Op != syntax.Not {
			return operand.expect(number, sure)
		}
		return truth()
	case *syntax.Binary:
		return r.binary(e)
	case *syntax.Logic:
		return r.exprs(e.Operands)[len(e.Operands)-1]
	case *syntax.Compare:
		r.compare(e)
		return truth()
	case *syntax.Cond:
		r.expr(e.Test)
		return join(r.expr(e.Then), r.expr(e.Else))
	case *syntax.Call:
		return r.call(e)
	case *syntax.Index:
		return r.index(r.expr(e.X), e.Index)
	case *syntax.Display:
		return r.display(e)
	case *syntax.Dict:
		return r.dict(e)
	case *syntax.Comp:
		return r.comprehension(e)
	case *syntax.Starred:
		return r.iterate(e.X)
	case *syntax.Lambda:
		r.function(e.Func)
	case *syntax.Yield:
		if yielded := r.expr(e.X); e.From {
			join(slotIn(r.results, r.current).item(), yielded.item())
		} else {
			join(slotIn(r.results, r.current).item(), yielded)
		}
	case *syntax.Attr:
		r.expr(e.X)
		if call, ok := e.X.(*syntax.Call); ok && builtinName(call.Fn) == "type" && len(r.arguments[call]) == 1 {
			r.arguments[call][0].show(number | text | boolean | list | none) // the name of its type matters
		}
	case *syntax.FString:
		r.within(e)
		return of(text)
	default:
		r.within(e)
	}
	return new(slot)
}

func truth() *slot { return new(slot).expect(boolean, likely) }

// constant returns the value of a literal or of one of sat's parameters, or Fail.
func (r *reader) constant(e syntax.Expr) eval.Value {
	switch e := e.(type) {
	case *syntax.Const:
		return value.Constant(e.Value)
	case *syntax.Name:
		return r.params[e.Var]
	}
	return value.Fail
}

func (r *reader) index(x *slot, key syntax.Expr) *slot {
	r.settleLater(x)
	if bounds, ok := key.(*syntax.Slice); ok {
		for _, bound := range r.exprs([]syntax.Expr{bounds.Lo, bounds.Hi, bounds.Step}) {
			bound.expect(integer, sure)
		}
		return x.expect(sequence, sure)
	}
	return r.element(x, r.expr(key), r.constant(key))
}

// element returns the slot of x[key]. constant is the key's value, or Fail.
func (r *reader) element(x, key *slot, constant eval.Value) *slot {
	x.expect(sequence|dict, sure)
	r.later = append(r.later, func() {
		if key.is(anything &^ (number | boolean)) {
			x.expect(dict, sure)
		}
		if x.is(dict) {
			join(x.part(subscript), key)
		} else if x.is(sequence) {
			key.expect(integer, sure)
		} else {
			key.expect(integer|text, faint)
		}
	})
	switch {
	case constant.Is(value.StrKind):
		return x.expect(dict, sure).field(constant)
	case constant.IsSmall() && constant.Small() >= 0 && constant.Small() < mostFields:
		return x.expect(sequence, likely).field(constant)
	}
	return x.part(indexed)
}

func (r *reader) display(e *syntax.Display) *slot {
	items := r.exprs(e.Items)
	spread := slices.ContainsFunc(e.Items, syntax.IsStarred)
	if e.Kind == syntax.TupleOf && !spread && len(items) > 0 {
		return row(items...)
	}
	k := kindsOfCollections[e.Kind]
	return holding(k, joinAll(items)).show(k)
}

var kindsOfCollections = [...]kind{syntax.ListOf: list, syntax.TupleOf: tuple, syntax.SetOf: set, syntax.DictOf: dict, syntax.GeneratorOf: container}

func (r *reader) dict(e *syntax.Dict) *slot {
	d := of(dict).show(dict)
	for i, key := range e.Keys {
		if item := r.expr(e.Values[i]); key == nil {
			join(d, item)
		} else {
			join(r.index(d, key), item)
		}
	}
	return d
}

func (r *reader) comprehension(e *syntax.Comp) *slot {
	for _, clause := range e.Clauses {
		r.assign(clause.Target, r.iterate(clause.Iter))
		r.exprs(clause.Ifs)
	}
	if e.Kind == syntax.DictOf {
		return mapping(r.expr(e.Key), r.expr(e.Item))
	}
	return holding(kindsOfCollections[e.Kind], r.expr(e.Item))
}

// mapping returns a new slot for a dict.
func mapping(key, item *slot) *slot {
	d := holding(dict, key)
	d.parts[subscript], d.parts[indexed] = key, item
	return d
}

func (r *reader) binary(e *syntax.Binary) *slot {
	x, y := r.expr(e.X), r.expr(e.Y)
	switch e.Op {
	case syntax.Add:
		return join(x, y).expect(number|sequence, sure)
	case syntax.Sub:
		return join(x, y).expect(number|set, sure).expect(number, likely)
	case syntax.BitAnd, syntax.BitOr, syntax.BitXor:
		return join(x, y).expect(integer|boolean|set|dict, sure)
	case syntax.Mul:
		return r.product(x, y)
	case syntax.Div:
		x.expect(number, sure)
		y.expect(number, sure)
		return of(number).expect(float, faint)
	case syntax.Pow:
		y.expect(number, sure)
		return x.expect(number, sure)
	case syntax.Mod:
		if x.is(text) {
			return x
		}
	}
	return join(x, y).expect(number, sure).expect(integer, likely)
}

// product tells repetition from multiplication.
func (r *reader) product(x, y *slot) *slot {
	result, decided := new(slot), false
	r.later = append(r.later, func() {
		if decided {
			return
		}
		decided = true
		if y.is(sequence) || result.is(sequence) && x.is(number) {
			x, y = y, x
		}
		if join(result, x).is(sequence) {
			y.expect(integer, sure)
		} else {
			join(x, y).expect(number, likely)
		}
	})
	return result
}

func (r *reader) compare(e *syntax.Compare) {
	operands := r.exprs(e.Operands)
	for i, op := range e.Ops {
		x, y := operands[i], operands[i+1]
		if op == syntax.In || op == syntax.NotIn {
			join(r.itemOf(y), x)
			continue
		}
		join(x, y)
		r.compareCall(op, e.Operands[i], e.Operands[i+1])
		r.compareCall(op, e.Operands[i+1], e.Operands[i])
	}
}

// compareCall learns from "len(x) == 2" and "type(x) is int".
func (r *reader) compareCall(op syntax.Op, left, right syntax.Expr) {
	call, ok := left.(*syntax.Call)
	if !ok || len(call.Args) != 1 || op > syntax.NotEq && op < syntax.Is {
		return
	}
	switch n := r.constant(right); builtinName(call.Fn) {
	case "len":
		if n.IsSmall() && n.Small() > 0 && n.Small() <= mostFields {
			r.arguments[call][0].hasLength(int(n.Small()))
		}
	case "type":
		r.arguments[call][0].testedFor(right)
	}
}

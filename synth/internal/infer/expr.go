package infer

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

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
		operand := r.expr(e.X)
		if e.Op != syntax.Not {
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
		yielded := r.expr(e.X)
		if e.From {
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
func (r *reader) constant(e syntax.Expr) value.Value {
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
func (r *reader) element(x, key *slot, constant value.Value) *slot {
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
		item := r.expr(e.Values[i])
		if key == nil {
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
	if !ok || len(r.arguments[call]) != 1 || op > syntax.NotEq && op < syntax.Is {
		return
	}
	n := r.constant(right)
	switch builtinName(call.Fn) {
	case "len":
		if n.IsSmall() && n.Small() > 0 && n.Small() <= mostFields {
			r.arguments[call][0].hasLength(int(n.Small()))
		}
	case "type":
		r.arguments[call][0].testedFor(right)
	}
}

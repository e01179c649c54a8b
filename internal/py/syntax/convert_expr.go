package syntax

import "github.com/go-python/gpython/ast"

var (
	binaryOps = [...]Op{
		ast.Add: Add, ast.Sub: Sub, ast.Mult: Mul, ast.Div: Div, ast.Modulo: Mod, ast.Pow: Pow, ast.LShift: LShift,
		ast.RShift: RShift, ast.BitOr: BitOr, ast.BitXor: BitXor, ast.BitAnd: BitAnd, ast.FloorDiv: FloorDiv,
	}
	compareOps = [...]Op{
		ast.Eq: Eq, ast.NotEq: NotEq, ast.Lt: Less, ast.LtE: LessEq, ast.Gt: Greater, ast.GtE: GreaterEq,
		ast.Is: Is, ast.IsNot: IsNot, ast.In: In, ast.NotIn: NotIn,
	}
	unaryOps = [...]Op{ast.Invert: Invert, ast.Not: Not, ast.UAdd: Plus, ast.USub: Neg}
	logicOps = [...]Op{ast.And: And, ast.Or: Or}
)

// expr converts an expression that may be neither starred nor a bare ":=". It keeps nil.
func (c *converter) expr(e ast.Expr) Expr {
	if e == nil {
		return nil
	}
	i := c.at(e)
	pos := c.pos(i)
	defer c.leave(c.enter(pos, 1))
	switch e := e.(type) {
	case *ast.Name:
		return c.atom(i)
	case *ast.BinOp:
		if left, ok := e.Left.(*ast.BinOp); ok && c.is(c.at(left.Right), "@") {
			return &Binary{pos, MatMul, c.expr(left.Left), c.expr(e.Right)}
		}
		return &Binary{pos, binaryOps[e.Op], c.expr(e.Left), c.expr(e.Right)}
	case *ast.UnaryOp:
		x := c.expr(e.Operand)
		if c.is(i, "await") {
			c.await(pos, "await")
			return unsupportedExpr(pos, "await", x)
		}
		return &Unary{pos, unaryOps[e.Op], x}
	case *ast.BoolOp:
		defer c.leave(c.enter(pos, len(e.Values)))
		return &Logic{pos, logicOps[e.Op], each(e.Values, c.expr)}
	case *ast.Compare:
		defer c.leave(c.enter(pos, len(e.Ops)))
		ops := each(e.Ops, func(op ast.CmpOp) Op { return compareOps[op] })
		return &Compare{pos, ops, each(append([]ast.Expr{e.Left}, e.Comparators...), c.expr)}
	case *ast.IfExp:
		return &Cond{pos, c.expr(e.Test), c.expr(e.Body), c.expr(e.Orelse)}
	case *ast.Call:
		c.require(len(e.Keywords) == 0, e, "a keyword argument needs a name")
		fn := c.expr(e.Func)
		return c.arguments(&Call{Pos: Pos{fn.SourceLine()}, Fn: fn}, e.Args)
	case *ast.Attribute:
		x := c.expr(e.Value)
		return &Attr{Pos{x.SourceLine()}, x, c.identifier(i + 1)}
	case *ast.Subscript:
		x := c.expr(e.Value)
		index := c.subscript(e.Slice)
		if _, starred := index.(*Starred); starred {
			index = &Display{pos, TupleOf, []Expr{index}}
		}
		return &Index{Pos{x.SourceLine()}, x, index}
	case *ast.Tuple: // without brackets
		return &Display{pos, TupleOf, each(e.Elts, func(item ast.Expr) Expr {
			c.require(c.marked(item, ":=") == nil, item, invalidSyntax)
			return c.item(item)
		})}
	case *ast.List:
		return c.display(i, each(e.Elts, c.item))
	case *ast.Set:
		return c.display(i, each(e.Elts, c.item))
	case *ast.Dict:
		return c.dict(pos, e)
	case *ast.ListComp:
		if c.is(i, "(") {
			return c.comprehension(pos, GeneratorOf, nil, e.Elt, e.Generators)
		}
		return c.comprehension(pos, ListOf, nil, e.Elt, e.Generators)
	case *ast.SetComp:
		return c.comprehension(pos, SetOf, nil, e.Elt, e.Generators)
	case *ast.DictComp:
		return c.comprehension(pos, DictOf, e.Key, e.Value, e.Generators)
	case *ast.Yield:
		return c.yield(&Yield{Pos: pos, X: c.expr(e.Value)})
	case *ast.YieldFrom:
		return c.yield(&Yield{Pos: pos, X: c.expr(e.Value), From: true})
	case *ast.GeneratorExp:
		fail(pos.Line, "generator expression must be parenthesized")
	case *ast.Lambda:
		if c.is(i, "lambda") {
			return c.lambda(pos, e)
		}
	}
	c.require(c.starOperand(e) == nil, e, "cannot use starred expression here")
	fail(pos.Line, invalidSyntax)
	return nil
}

// each maps a slice. It keeps nil.
func each[From, To any](from []From, convert func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = convert(x)
	}
	return to
}

// marked returns the operand of e if e is the lambda that lowering wrote for "*", "**", "=" or ":=".
func (c *converter) marked(e ast.Expr, mark string) ast.Expr {
	if lambda, ok := e.(*ast.Lambda); ok {
		i := c.at(e)
		if c.tokens[i].kind == nameToken {
			i++
		}
		if c.is(i, mark) {
			return lambda.Body
		}
	}
	return nil
}

// starOperand returns x if e is "*x".
func (c *converter) starOperand(e ast.Expr) ast.Expr {
	if star, ok := e.(*ast.Starred); ok {
		return star.Value
	}
	return c.marked(e, "*")
}

// named converts an expression that may be a bare ":=".
func (c *converter) named(e ast.Expr) Expr {
	x := c.marked(e, ":=")
	if x == nil {
		return c.expr(e)
	}
	c.require(!c.unit.inClass || c.unit.kind == classUnit, e, "assignment expression within a comprehension cannot be used in a class body")
	target := c.boundName(c.at(e))
	defer c.leave(c.enter(target.Pos, 1))
	return &Walrus{target.Pos, target, c.expr(x)}
}

// item converts an item of a display.
func (c *converter) item(e ast.Expr) Expr {
	if x := c.starOperand(e); x != nil {
		return &Starred{c.pos(c.at(e)), c.unpacked(x)}
	}
	return c.named(e)
}

// argument converts a positional argument or a subscript, where "*" takes any expression.
func (c *converter) argument(e ast.Expr) Expr {
	if x := c.starOperand(e); x != nil {
		return &Starred{c.pos(c.at(e)), c.expr(x)}
	}
	return c.named(e)
}

// unpacked converts what follows "*" or "**" in a display, which binds at least as tightly as "|".
func (c *converter) unpacked(e ast.Expr) Expr {
	switch e.(type) {
	case *ast.Lambda, *ast.IfExp, *ast.BoolOp, *ast.Compare:
		c.require(false, e, invalidSyntax)
	}
	c.require(!c.is(c.at(e), "not"), e, invalidSyntax)
	return c.expr(e)
}

// display builds what the bracket at open makes of its items.
func (c *converter) display(open int, items []Expr) Expr {
	kind := TupleOf
	switch {
	case c.is(open, "["):
		kind = ListOf
	case c.is(open, "{"):
		kind = SetOf
	case len(items) == 1 && (!c.trailingComma(open) || c.is(open+1, "yield")):
		if _, starred := items[0].(*Starred); starred {
			fail(items[0].SourceLine(), "cannot use starred expression here")
		}
		return items[0]
	}
	return &Display{c.pos(open), kind, items}
}

func (c *converter) dict(pos Pos, e *ast.Dict) Expr {
	d := &Dict{pos, make([]Expr, len(e.Keys)), make([]Expr, len(e.Keys))}
	for n, key := range e.Keys {
		if x := c.marked(e.Values[n], "**"); x != nil && c.is(c.at(key), "**") {
			d.Values[n] = c.unpacked(x)
		} else {
			d.Keys[n], d.Values[n] = c.expr(key), c.expr(e.Values[n])
		}
	}
	return d
}

// arguments fills in call from its arguments. It has no Fn if they are the bases of a class.
func (c *converter) arguments(call *Call, args []ast.Expr) *Call {
	var given map[string]bool // "" stands for "**"
	for _, arg := range args {
		var keyword Keyword
		if x := c.marked(arg, "="); x != nil {
			keyword = Keyword{c.boundName(c.at(arg)).ID, c.expr(x)}
			c.require(!given[keyword.Name], arg, "keyword argument repeated: "+keyword.Name)
		} else if x := c.marked(arg, "**"); x != nil {
			keyword.X = c.expr(x)
		} else if g, ok := arg.(*ast.GeneratorExp); ok && call.Fn != nil && len(args) == 1 && !c.trailingComma(c.at(g)-1) {
			call.Args = []Expr{c.comprehension(c.pos(c.at(g)-1), GeneratorOf, nil, g.Elt, g.Generators)}
			continue
		} else {
			c.require(given == nil || !given[""] && c.starOperand(arg) != nil, arg, "positional argument follows keyword argument")
			call.Args = append(call.Args, c.argument(arg))
			continue
		}
		if given == nil {
			given = map[string]bool{}
		}
		given[keyword.Name] = true
		call.Keywords = append(call.Keywords, keyword)
	}
	return call
}

func (c *converter) subscript(s ast.Slicer) Expr {
	pos := c.pos(c.at(s))
	switch s := s.(type) {
	case *ast.Slice:
		return &Slice{pos, c.expr(s.Lower), c.expr(s.Upper), c.expr(s.Step)}
	case *ast.ExtSlice:
		return &Display{pos, TupleOf, each(s.Dims, c.subscript)}
	}
	index := s.(*ast.Index).Value
	if tuple, ok := index.(*ast.Tuple); ok {
		return &Display{pos, TupleOf, each(tuple.Elts, c.argument)}
	}
	return c.argument(index)
}

func (c *converter) lambda(pos Pos, e *ast.Lambda) Expr {
	f := c.function("<lambda>", e.Args)
	outer := c.unit
	c.unit = &unit{kind: functionUnit}
	body := c.expr(e.Body)
	c.unit = outer
	f.Body = []Stmt{&Return{Pos{body.SourceLine()}, body}}
	return &Lambda{pos, f}
}

func (c *converter) comprehension(pos Pos, kind Collection, key, item ast.Expr, clauses []ast.Comprehension) Expr {
	comp := &Comp{Pos: pos, Kind: kind, Clauses: make([]Clause, len(clauses))}
	comp.Clauses[0].Iter = c.expr(clauses[0].Iter)
	outer, inner, depth := c.unit, &unit{kind: comprehensionUnit, inClass: c.unit.inClass}, c.depth
	c.unit = inner
	for n, clause := range clauses {
		c.enter(pos, 1+len(clause.Ifs))
		inner.awaits = inner.awaits || c.is(c.before(c.at(clause.Target)+1, "for")-1, "async")
		into := &comp.Clauses[n]
		into.Target = c.target(clause.Target, false)
		if n > 0 {
			into.Iter = c.expr(clause.Iter)
		}
		into.Ifs = each(clause.Ifs, func(test ast.Expr) Expr {
			c.require(!c.is(c.at(test), "lambda"), test, invalidSyntax)
			return c.expr(test)
		})
	}
	if kind == DictOf {
		comp.Key, comp.Item = c.expr(key), c.expr(item)
	} else {
		comp.Item = c.named(item)
	}
	c.unit, c.depth = outer, depth
	if !inner.awaits {
		return comp
	}
	const what = "asynchronous comprehension"
	if kind != GeneratorOf {
		c.await(pos, what)
	}
	return unsupportedExpr(pos, what, comp)
}

// await notes a construct that only asynchronous code may hold.
func (c *converter) await(pos Pos, what string) {
	if c.unit.kind != asyncUnit && c.unit.kind != comprehensionUnit {
		fail(pos.Line, "%s outside async function", what)
	}
	c.unit.awaits = true
}

func (c *converter) yield(y *Yield) Expr {
	switch kind := c.unit.kind; {
	case kind == comprehensionUnit:
		fail(y.Line, "'yield' inside comprehension")
	case kind == asyncUnit && y.From:
		fail(y.Line, "'yield from' inside async function")
	case kind != functionUnit && kind != asyncUnit:
		fail(y.Line, "'yield' outside function")
	}
	c.unit.yields = true
	return y
}

package syntax

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

// maxBlocks is how deep CPython lets loops, try and with statements nest in one function.
const maxBlocks = 20

func (c *converter) block(body []ast.Stmt) []Stmt {
	var out []Stmt
	for n := 0; n < len(body); n++ {
		switch s := body[n].(type) {
		case *ast.Import:
			out = append(out, c.imports(s)...)
		case *ast.ImportFrom:
			out = append(out, c.importsFrom(s, body[:n])...)
		case *ast.AugAssign:
			op := c.at(s)
			for !c.is(op, ":") && !c.tokens[op].augments() {
				op = c.next(op)
			}
			if !c.is(op, ":") {
				out = append(out, c.augAssign(s, c.tokens[op].text))
			} else if equals := int(c.tokens[op].link); equals == 0 {
				out = append(out, c.annAssign(s, nil))
			} else {
				n++
				c.require(n < len(body) && c.at(body[n]) == equals+1, s, invalidSyntax)
				x, ok := body[n].(*ast.ExprStmt)
				c.require(ok, s, invalidSyntax)
				out = append(out, c.annAssign(s, x.Value))
			}
		default:
			out = append(out, c.stmt(s))
		}
	}
	return out
}

// nested converts a body for which CPython opens this many blocks.
func (c *converter) nested(body []ast.Stmt, blocks int) []Stmt {
	if len(body) == 0 {
		return nil
	}
	c.unit.blocks += blocks
	c.require(c.unit.blocks <= maxBlocks, body[0], "too many statically nested blocks")
	out := c.block(body)
	c.unit.blocks -= blocks
	return out
}

func (c *converter) loopBody(body []ast.Stmt) []Stmt {
	was := c.unit.inLoop
	c.unit.inLoop = true
	out := c.nested(body, 1)
	c.unit.inLoop = was
	return out
}

func (c *converter) stmt(s ast.Stmt) Stmt {
	i := c.at(s)
	pos := c.pos(i)
	defer c.leave(c.enter(pos, 1))
	switch s := s.(type) {
	case *ast.ExprStmt:
		return &ExprStmt{pos, c.expr(s.Value)}
	case *ast.Assign:
		return &Assign{pos, each(s.Targets, func(e ast.Expr) Expr { return c.target(e, false) }), c.expr(s.Value)}
	case *ast.Delete:
		return &Delete{pos, each(s.Targets, func(e ast.Expr) Expr { return c.target(e, true) })}
	case *ast.Return:
		c.require(c.unit.kind == functionUnit || c.unit.kind == asyncUnit, s, "'return' outside function")
		c.unit.returnsValue = c.unit.returnsValue || s.Value != nil
		return &Return{pos, c.expr(s.Value)}
	case *ast.Assert:
		return &Assert{pos, c.expr(s.Test), c.expr(s.Msg)}
	case *ast.Raise:
		return &Raise{pos, c.expr(s.Exc), c.expr(s.Cause)}
	case *ast.If:
		return c.conditional(pos, s)
	case *ast.While:
		return &While{pos, c.named(s.Test), c.loopBody(s.Body), c.block(s.Orelse)}
	case *ast.For:
		return c.loop(i, s)
	case *ast.Try:
		return c.try(pos, s)
	case *ast.FunctionDef:
		return c.def(i, s)
	case *ast.ClassDef:
		return c.class(i, s)
	case *ast.With:
		return c.with(i, s)
	case *ast.Global:
		return c.declare(i, len(s.Names))
	case *ast.Nonlocal:
		return c.declare(i, len(s.Names))
	case *ast.Break:
		c.require(c.unit.inLoop, s, "'break' outside loop")
		return &Break{pos}
	case *ast.Continue:
		c.require(c.unit.inLoop, s, "'continue' not properly in loop")
		return &Continue{pos}
	}
	return &Pass{pos}
}

// checkSingleTarget checks the target of an augmented or annotated assignment.
func checkSingleTarget(target Expr) {
	if _, several := target.(*Display); several {
		fail(target.SourceLine(), "only a single target can be augmented or annotated")
	}
	checkTarget(target, false)
}

func (c *converter) augAssign(s *ast.AugAssign, operator string) Stmt {
	op := Op(slices.Index(opText[:], strings.TrimSuffix(operator, "=")))
	target := c.expr(s.Target)
	if _, ok := target.(*Attr); !ok { // here alone, an attribute may be named __debug__
		checkSingleTarget(target)
	}
	return &AugAssign{c.pos(c.at(s)), target, op, c.expr(s.Value)}
}

func (c *converter) annAssign(s *ast.AugAssign, x ast.Expr) Stmt {
	switch s.Value.(type) {
	case *ast.Tuple, *ast.Yield, *ast.YieldFrom:
		c.require(false, s, invalidSyntax)
	}
	a := &AnnAssign{c.pos(c.at(s)), c.expr(s.Target), c.expr(s.Value), c.expr(x)}
	checkSingleTarget(a.Target)
	if first := c.at(s); c.is(first, "(") && !c.is(c.next(first), ":") {
		// CPython takes the bracket of "(a).b: T" for the whole target.
		switch c.expr(leftmost(s.Target)).(type) {
		case *Name, *Attr, *Index:
			c.require(false, s, "illegal target for annotation")
		}
	}
	if item, ok := a.Target.(*Index); ok && x == nil {
		if keys, ok := item.Index.(*Display); ok && keys.Kind == TupleOf {
			c.require(!slices.ContainsFunc(keys.Items, IsStarred), s, "cannot use starred expression here")
		}
	}
	if _, isName := a.Target.(*Name); isName && x == nil && c.is(c.at(s), "(") {
		// "(x): T" does not make x local, so annotate something else.
		a.Target = &Attr{a.Pos, &Const{Pos: a.Pos}, "_"}
	}
	return a
}

// leftmost returns e without the calls, indexes and attributes that follow it.
func leftmost(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Call:
		return leftmost(e.Func)
	case *ast.Subscript:
		return leftmost(e.Value)
	case *ast.Attribute:
		return leftmost(e.Value)
	}
	return e
}

func (c *converter) conditional(pos Pos, s *ast.If) Stmt {
	out := &If{Pos: pos, Test: c.named(s.Test), Body: c.block(s.Body)}
	if len(s.Orelse) == 1 {
		if elif, ok := s.Orelse[0].(*ast.If); ok {
			// gpython does not keep the position of an elif.
			i := c.at(elif.Test)
			for i > 0 && c.tokens[i-1].kind < newlineToken {
				i--
			}
			defer c.leave(c.enter(pos, 1))
			out.Else = []Stmt{c.conditional(c.pos(i), elif)}
			return out
		}
	}
	out.Else = c.block(s.Orelse)
	return out
}

func (c *converter) loop(i int, s *ast.For) Stmt {
	if c.is(i, "match") {
		return c.match(i, s)
	}
	target := s.Target
	if _, ok := target.(*ast.Tuple); !ok && c.is(c.after(i, "in")-1, ",") {
		// gpython drops the comma of "for x, in".
		target = &ast.Tuple{ExprBase: ast.ExprBase{Pos: s.Pos}, Elts: []ast.Expr{target}}
	}
	if c.is(i-1, "async") {
		c.await(c.pos(i), "async for")
	}
	return &For{c.pos(i), c.target(target, false), c.expr(s.Iter), c.loopBody(s.Body), c.block(s.Orelse)}
}

func (c *converter) try(pos Pos, s *ast.Try) Stmt {
	c.require(len(s.Handlers) > 0 || len(s.Finalbody) > 0 && len(s.Orelse) == 0, s, "expected 'except' or 'finally' block")
	guarded := min(len(s.Finalbody), 1)
	out := &Try{Pos: pos, Body: c.nested(s.Body, guarded+min(len(s.Handlers), 1))}
	starred := 0
	for n, h := range s.Handlers {
		i := c.before(c.at(h.Body[0]), "except")
		if c.is(i+1, "*") {
			starred++
		}
		switch {
		case starred != 0 && (starred != n+1 || h.ExprType == nil):
			fail(c.pos(i).Line, invalidSyntax)
		case h.ExprType == nil && n+1 < len(s.Handlers):
			fail(c.pos(i).Line, "default 'except:' must be last")
		}
		handler := Handler{Pos: c.pos(i), Type: c.expr(h.ExprType), Body: c.nested(h.Body, guarded+2)}
		if h.Name != "" {
			handler.Target = c.boundName(c.after(i, "as") + 1)
		}
		out.Handlers = append(out.Handlers, handler)
	}
	out.Else, out.Finally = c.nested(s.Orelse, guarded), c.nested(s.Finalbody, 1)
	if starred > 0 {
		return unsupported(pos, "except*", out)
	}
	return out
}

func (c *converter) def(i int, s *ast.FunctionDef) Stmt {
	target := c.boundName(i + 1)
	def := &Def{c.pos(i), target, each(s.DecoratorList, c.decorator), c.function(target.ID, s.Args)}
	def.Func.Returns = c.expr(s.Returns)
	if !c.is(i-1, "async") {
		def.Func.Body = c.body(&unit{kind: functionUnit}, s.Body)
		return def
	}
	async := &unit{kind: asyncUnit}
	def.Func.Body = c.body(async, s.Body)
	c.require(!async.yields || !async.returnsValue, s, "'return' with value in async generator")
	return unsupported(def.Pos, "async def", def)
}

// body converts the statements of a new unit.
func (c *converter) body(inner *unit, body []ast.Stmt) []Stmt {
	outer := c.unit
	c.unit = inner
	out := c.block(body)
	c.unit = outer
	return out
}

func (c *converter) decorator(e ast.Expr) Expr {
	args := e.(*ast.Call).Args
	c.require(len(args) == 2 && len(e.(*ast.Call).Keywords) == 0, e, invalidSyntax)
	return c.named(args[0])
}

func (c *converter) declare(i, names int) Stmt {
	d := &Declare{Pos: c.pos(i), Global: c.is(i, "global")}
	for n := range names {
		d.Names = append(d.Names, c.identifier(i+1+2*n))
	}
	return d
}

// dottedName reads "a.b.c" at token i, and returns the token after it.
func (c *converter) dottedName(i int) (string, int) {
	parts := []string{c.identifier(i)}
	for i++; c.is(i, "."); i += 2 {
		parts = append(parts, c.identifier(i+1))
	}
	return strings.Join(parts, "."), i
}

// alias reads "name" or "name as target".
func (c *converter) alias(a *ast.Alias) (name string, target *Name, end int) {
	i := c.at(a)
	if name, end = c.dottedName(i); c.is(end, "as") {
		return name, c.boundName(end + 1), end + 2
	}
	return name, c.boundName(i), end
}

func (c *converter) imports(s *ast.Import) []Stmt {
	return each(s.Names, func(a *ast.Alias) Stmt {
		module, target, _ := c.alias(a)
		return &Import{Pos: c.pos(c.at(s)), Module: module, Target: target}
	})
}

// importsFrom converts "from … import …", which comes after the earlier statements of its block.
func (c *converter) importsFrom(s *ast.ImportFrom, earlier []ast.Stmt) []Stmt {
	i := c.at(s)
	pos, module := c.pos(i), strings.Repeat(".", s.Level)
	for i++; c.is(i, ".") || c.is(i, "..."); {
		i++
	}
	if !c.is(i, "import") {
		name, _ := c.dottedName(i)
		module += name
	}
	if strings.TrimLeft(module, ".") == "__future__" {
		c.checkFuture(s, earlier)
	}
	if s.Names[0].Name == "*" {
		c.require(c.unit.kind == moduleUnit, s, "import * only allowed at module level")
		return []Stmt{&Import{Pos: pos, Module: module, Member: "*"}}
	}
	return each(s.Names, func(a *ast.Alias) Stmt {
		member, target, end := c.alias(a)
		dangling := c.is(end, ",") && (c.is(end+1, ";") || c.tokens[end+1].kind == newlineToken)
		c.require(!dangling, s, "trailing comma not allowed without surrounding parentheses")
		return &Import{pos, module, member, target}
	})
}

func (c *converter) checkFuture(s *ast.ImportFrom, earlier []ast.Stmt) {
	first := c.depth == 0
	if n := len(earlier); n > 0 {
		switch previous := earlier[n-1].(type) {
		case *ast.ExprStmt:
			docstring, ok := c.expr(previous.Value).(*Const)
			if first = first && ok && n == 1; first {
				_, first = docstring.Value.(string)
			}
		default:
			first = first && c.is(c.at(previous), "from") && c.is(c.at(previous)+1, "__future__")
		}
	}
	c.require(first, s, "from __future__ imports must occur at the beginning of the file")
	for _, a := range s.Names {
		switch feature := c.tokens[c.at(a)].text; feature {
		case "annotations", "division", "print_function", "absolute_import", "unicode_literals",
			"nested_scopes", "generators", "with_statement", "generator_stop", "barry_as_FLUFL":
		default:
			c.require(false, s, "future feature "+feature+" is not defined")
		}
	}
}

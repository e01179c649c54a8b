package syntax

import "github.com/go-python/gpython/ast"

// unsupported stands for a compound statement that p3synth does not run.
// The body is never reached. It is there to bind names, and to have its scopes checked.
func unsupported(pos Pos, what string, body ...Stmt) Stmt {
	return &If{Pos: pos, Test: &Unsupported{Pos: pos, What: what}, Body: body}
}

// unsupportedExpr is unsupported for an expression.
func unsupportedExpr(pos Pos, what string, unreached Expr) Expr {
	return &Logic{pos, And, []Expr{&Unsupported{Pos: pos, What: what}, unreached}}
}

func (c *converter) class(i int, s *ast.ClassDef) Stmt {
	pos, target := c.pos(i), c.boundName(i+1)
	c.require(len(s.Keywords) == 0, s, invalidSyntax)
	bases := c.arguments(&Call{Pos: pos}, s.Bases)
	bases.Fn = &Const{Pos: pos}
	members := &Func{Name: target.ID, Body: c.body(&unit{kind: classUnit, inClass: true}, s.Body)}
	return unsupported(pos, "class", &Def{pos, target, append(each(s.DecoratorList, c.decorator), bases), members})
}

func (c *converter) with(i int, s *ast.With) Stmt {
	pos := c.pos(i)
	if c.is(i-1, "async") {
		c.await(pos, "async with")
	}
	items := each(s.Items, func(item *ast.WithItem) Stmt {
		if item.OptionalVars == nil {
			return &ExprStmt{pos, c.expr(item.ContextExpr)}
		}
		return &Assign{pos, []Expr{c.target(item.OptionalVars, false)}, c.expr(item.ContextExpr)}
	})
	return unsupported(pos, "with", append(items, c.nested(s.Body, len(items))...)...)
}

// match converts a match statement. Its patterns are checked only for being made of the right parts.
func (c *converter) match(i int, s *ast.For) Stmt {
	pos := c.pos(i)
	c.require(len(s.Orelse) == 0, s, invalidSyntax)
	var subject Expr
	if tuple, ok := s.Iter.(*ast.Tuple); ok {
		subject = &Display{pos, TupleOf, each(tuple.Elts, c.item)}
	} else {
		subject = c.named(s.Iter)
	}
	body := []Stmt{&ExprStmt{pos, subject}}
	for _, stmt := range s.Body {
		arm, ok := stmt.(*ast.While)
		c.require(ok && c.is(c.at(arm), "case") && len(arm.Orelse) == 0, stmt, invalidSyntax)
		head := arm.Test
		if guarded, ok := head.(*ast.BoolOp); ok {
			guard, ok := guarded.Values[1].(*ast.List)
			c.require(ok && len(guard.Elts) == 1, arm, invalidSyntax)
			head, body = guarded.Values[0], append(body, &ExprStmt{pos, c.named(guard.Elts[0])})
		}
		patterns, ok := head.(*ast.List)
		c.require(ok && len(patterns.Elts) > 0, arm, invalidSyntax)
		captures := &Unsupported{Pos: pos, What: "match"}
		for _, pattern := range patterns.Elts {
			captures.Binds = appendCaptures(captures.Binds, c.item(pattern))
		}
		body = append(append(body, captures), c.block(arm.Body)...)
	}
	return unsupported(pos, "match", body...)
}

// appendCaptures appends the names that a pattern, read as an expression, binds.
func appendCaptures(names []*Name, pattern Expr) []*Name {
	var class Expr
	Walk(pattern, func(n Node) bool {
		switch n := n.(type) {
		case *Name:
			if n != class && n.ID != "_" {
				names = append(names, n)
			}
		case *Call:
			class = n.Fn
		case *Attr:
			return false
		case *Const, *Unary, *Binary, *Display, *Dict, *Starred:
		default:
			fail(n.SourceLine(), "invalid pattern")
		}
		return true
	})
	return names
}

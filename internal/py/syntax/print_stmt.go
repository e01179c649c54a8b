package syntax

import "strings"

func (p *printer) newline() { p.write("\n", strings.Repeat("    ", p.indent)) }

// suite prints the colon of a header and the body below it.
func (p *printer) suite(body []Stmt) {
	if len(body) == 0 {
		body = []Stmt{&Pass{}}
	}
	p.write(":")
	p.indent++
	for _, s := range body {
		p.newline()
		p.stmt(s)
	}
	p.indent--
}

// clause prints an "else" or "finally", if it has a body.
func (p *printer) clause(keyword string, body []Stmt) {
	if len(body) > 0 {
		p.newline()
		p.write(keyword)
		p.suite(body)
	}
}

func (p *printer) stmt(s Stmt) {
	switch s := s.(type) {
	case *ExprStmt:
		p.expr(s.X, precYield)
	case *Assign:
		for _, target := range s.Targets {
			p.expr(target, precTuple)
			p.write(" = ")
		}
		p.expr(s.X, precYield)
	case *AugAssign:
		p.expr(s.Target, precTest)
		p.optional(" "+s.Op.String()+"= ", s.X, precYield)
	case *AnnAssign:
		p.expr(s.Target, precTest)
		p.optional(": ", s.Annotation, precTest)
		p.optional(" = ", s.X, precYield)
	case *Delete:
		p.write("del ")
		p.list(s.Targets)
	case *Return:
		p.write("return")
		p.optional(" ", s.X, precTuple)
	case *Assert:
		p.optional("assert ", s.Test, precTest)
		p.optional(", ", s.Message, precTest)
	case *Raise:
		p.write("raise")
		p.optional(" ", s.X, precTest)
		p.optional(" from ", s.Cause, precTest)
	case *If:
		p.conditional(s)
	case *While:
		p.optional("while ", s.Test, precTest)
		p.suite(s.Body)
		p.clause("else", s.Else)
	case *For:
		p.optional("for ", s.Target, precTuple)
		p.optional(" in ", s.Iter, precTest)
		p.suite(s.Body)
		p.clause("else", s.Else)
	case *Try:
		p.try(s)
	case *Def:
		p.def(s)
	case *Import:
		p.importStmt(s)
	case *Declare:
		if s.Global {
			p.write("global ")
		} else {
			p.write("nonlocal ")
		}
		p.write(strings.Join(s.Names, ", "))
	case *Pass:
		p.write("pass")
	case *Break:
		p.write("break")
	case *Continue:
		p.write("continue")
	case *Unsupported:
		p.expr(s, precTest)
	}
}

func (p *printer) conditional(s *If) {
	p.optional("if ", s.Test, precTest)
	p.suite(s.Body)
	if len(s.Else) == 1 {
		if elif, ok := s.Else[0].(*If); ok {
			p.newline()
			p.write("el")
			p.conditional(elif)
			return
		}
	}
	p.clause("else", s.Else)
}

func (p *printer) try(s *Try) {
	p.write("try")
	p.suite(s.Body)
	for _, h := range s.Handlers {
		p.newline()
		p.write("except")
		p.optional(" ", h.Type, precTest)
		if h.Target != nil {
			p.write(" as ", h.Target.ID)
		}
		p.suite(h.Body)
	}
	p.clause("else", s.Else)
	p.clause("finally", s.Finally)
}

func (p *printer) def(s *Def) {
	for _, decorator := range s.Decorators {
		p.optional("@", decorator, precTest)
		p.newline()
	}
	p.write("def ", s.Target.ID, "(")
	p.params(s.Func.Params)
	p.write(")")
	p.optional(" -> ", s.Func.Returns, precTest)
	p.suite(s.Func.Body)
}

func (p *printer) importStmt(s *Import) {
	implied := s.Member
	if s.Member == "" {
		implied, _, _ = strings.Cut(s.Module, ".")
		p.write("import ", s.Module)
	} else {
		p.write("from ", s.Module, " import ", s.Member)
	}
	if s.Target != nil && s.Target.ID != implied {
		p.write(" as ", s.Target.ID)
	}
}

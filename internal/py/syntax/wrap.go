package syntax

import (
	"slices"
	"strings"
)

// PrintWithin is Print for a statement, and breaks a return or an assignment that is wider than width.
func PrintWithin(s Stmt, width int) string {
	flat := Print(s)
	if len(flat) <= width {
		return flat
	}
	var e Expr
	switch s := s.(type) {
	case *Return:
		e = s.X
	case *Assign:
		e = s.X
	}
	if e == nil {
		return flat
	}
	start, found := strings.CutSuffix(flat, Print(e))
	if !found { // a tuple, which stands without its brackets
		return flat
	}
	w := wrapper{width}
	if len(w.lines(e)) > 1 {
		return start + w.bracketed("(", w.lines(e), ")", "")
	}
	return start + w.expr(e, "", len(start))
}

// A wrapper breaks expressions inside brackets, a part to a line.
type wrapper struct{ width int }

// A line is an expression with the text around it.
type line struct {
	before string
	e      Expr
	least  precedence
	after  string
}

// lines cuts an expression at its outermost operators. One that has none is a single line.
func (w wrapper) lines(e Expr) (lines []line) {
	switch e := e.(type) {
	case *Cond:
		lines = []line{{"", e.Then, precOr, " if " + Print(e.Test)}}
		if precedenceOf(e.Test) < precOr || len(Print(e.Then))+len(Print(e.Test)) > w.width/2 {
			lines = []line{{"", e.Then, precOr, ""}, {"if ", e.Test, precOr, ""}}
		}
		rest := []line{{"", e.Else, precTest, ""}}
		if _, chained := e.Else.(*Cond); chained {
			rest = w.lines(e.Else)
		}
		rest[0].before = "else "
		return append(lines, rest...)
	case *Logic:
		for _, operand := range e.Operands {
			lines = append(lines, line{e.Op.String() + " ", operand, precedenceOf(e) + 1, ""})
		}
		lines[0].before = ""
		return lines
	case *Binary:
		own := precedenceOf(e)
		if e.Op != Pow {
			lines = []line{{"", e.X, own, ""}}
			if precedenceOf(e.X) == own {
				lines = w.lines(e.X)
			}
			return append(lines, line{e.Op.String() + " ", e.Y, own + 1, ""})
		}
	}
	return []line{{"", e, precTest, ""}}
}

// expr prints e, which starts at a column of a line with the given indent, and has no operator outside brackets.
func (w wrapper) expr(e Expr, indent string, column int) string {
	if flat := Print(e); column+len(flat) <= w.width {
		return flat
	}
	switch e := e.(type) {
	case *Comp:
		if e.Key == nil {
			return w.bracketed(brackets[e.Kind][:1], w.clauses(e), brackets[e.Kind][1:], indent)
		}
	case *Display:
		if len(e.Items) > 1 && !slices.ContainsFunc(e.Items, isData) {
			return w.bracketed(brackets[e.Kind][:1], listed(e.Items), brackets[e.Kind][1:], indent)
		}
	case *Call:
		opening := printAt(e.Fn, precAtom) + "("
		if len(e.Args) == 1 && len(e.Keywords) == 0 {
			if comp, ok := e.Args[0].(*Comp); ok && comp.Kind == GeneratorOf {
				return w.bracketed(opening, w.clauses(comp), ")", indent)
			}
		}
		lines := listed(e.Args)
		for _, k := range e.Keywords {
			lines = append(lines, line{k.Name + "=", k.X, precTest, ","})
		}
		if len(lines) > 0 && !slices.ContainsFunc(e.Keywords, func(k Keyword) bool { return k.Name == "" }) {
			return w.bracketed(opening, lines, ")", indent)
		}
	}
	return Print(e)
}

func isData(e Expr) bool {
	_, literal := e.(*Const)
	return literal
}

func listed(items []Expr) (lines []line) {
	for _, item := range items {
		lines = append(lines, line{"", item, precTest, ","})
	}
	return lines
}

func (w wrapper) clauses(e *Comp) []line {
	lines := []line{{"", e.Item, precTest, ""}}
	for _, c := range e.Clauses {
		lines = append(lines, line{"for " + printAt(c.Target, precTuple) + " in ", c.Iter, precOr, ""})
		for _, test := range c.Ifs {
			tests := []line{{"", test, precOr, ""}}
			if _, joined := test.(*Logic); joined && len(Print(test)) > w.width*3/4 {
				tests = w.lines(test)
			}
			tests[0].before = "if "
			lines = append(lines, tests...)
		}
	}
	return lines
}

func (w wrapper) bracketed(opening string, lines []line, closing, indent string) string {
	var text strings.Builder
	text.WriteString(opening)
	inner := indent + "    "
	for _, p := range lines {
		printed := printAt(p.e, p.least)
		switch column := len(inner + p.before + p.after); {
		case column+len(printed) <= w.width:
		case len(w.lines(p.e)) > 1:
			printed = w.bracketed("(", w.lines(p.e), ")", inner)
		case precedenceOf(p.e) >= p.least:
			printed = w.expr(p.e, inner, column)
		}
		text.WriteString("\n" + inner + p.before + printed + p.after)
	}
	return text.String() + "\n" + indent + closing
}

func printAt(e Expr, least precedence) string {
	var p printer
	p.expr(e, least)
	return p.String()
}

package syntax

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Print returns n as Python that parses back to the same tree. An expression has the brackets
// that it needs as an argument. A statement has no final newline. Unsupported prints as <What>.
func Print(n Node) string {
	var p printer
	switch n := n.(type) {
	case Expr:
		p.expr(n, precTest)
	case Stmt:
		p.stmt(n)
	case *Module:
		for i, s := range n.Body {
			if i > 0 {
				p.newline()
			}
			p.stmt(s)
		}
	}
	return p.String()
}

type printer struct {
	strings.Builder
	indent int
}

// A precedence says how tightly an expression binds, or must bind to go without brackets.
type precedence uint8

const (
	precYield precedence = iota
	precTuple
	precTest
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precProduct
	precUnary
	precPower
	precAtom
)

var opPrecedence = [...]precedence{
	Add: precSum, Sub: precSum, Mul: precProduct, Div: precProduct, FloorDiv: precProduct, Mod: precProduct,
	MatMul: precProduct, Pow: precPower, LShift: precShift, RShift: precShift,
	BitAnd: precBitAnd, BitOr: precBitOr, BitXor: precBitXor,
	Neg: precUnary, Plus: precUnary, Invert: precUnary, Not: precNot, And: precAnd, Or: precOr,
}

func precedenceOf(e Expr) precedence {
	switch e := e.(type) {
	case *Const:
		if isNegative(e.Value) {
			return precUnary
		}
	case *Unary:
		return opPrecedence[e.Op]
	case *Binary:
		return opPrecedence[e.Op]
	case *Logic:
		return opPrecedence[e.Op]
	case *Compare:
		return precCompare
	case *Cond, *Lambda:
		return precTest
	case *Yield:
		return precYield
	case *Display:
		if e.Kind == TupleOf && len(e.Items) > 0 {
			return precTuple
		}
	}
	return precAtom
}

func isNegative(v any) bool {
	switch v := v.(type) {
	case int64:
		return v < 0
	case *big.Int:
		return v.Sign() < 0
	case float64:
		return math.Signbit(v)
	}
	return false
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

// optional prints prefix and e, unless e is nil.
func (p *printer) optional(prefix string, e Expr, least precedence) {
	if e != nil {
		p.write(prefix)
		p.expr(e, least)
	}
}

// comma separates item i from the one before.
func (p *printer) comma(i int) {
	if i > 0 {
		p.write(", ")
	}
}

func (p *printer) list(items []Expr) {
	for i, item := range items {
		p.comma(i)
		p.expr(item, precTest)
	}
}

// expr prints e, in brackets if it binds less tightly than least.
func (p *printer) expr(e Expr, least precedence) {
	own := precedenceOf(e)
	if own < least {
		p.write("(")
		defer p.write(")")
	}
	switch e := e.(type) {
	case *Const:
		p.write(literal(e.Value))
	case *Name:
		p.write(e.ID)
	case *Unary:
		p.write(e.Op.String())
		if e.Op == Not {
			p.write(" ")
		}
		p.expr(e.X, own)
	case *Binary:
		left, right := own, own+1
		if e.Op == Pow {
			left, right = precAtom, precUnary
		}
		p.expr(e.X, left)
		p.write(" ", e.Op.String(), " ")
		p.expr(e.Y, right)
	case *Logic:
		p.chain(e.Operands, own+1, func(int) Op { return e.Op })
	case *Compare:
		p.chain(e.Operands, own+1, func(i int) Op { return e.Ops[i] })
	case *Cond:
		p.expr(e.Then, precOr)
		p.optional(" if ", e.Test, precOr)
		p.optional(" else ", e.Else, precTest)
	case *Call:
		p.call(e)
	case *Attr:
		if c, ok := e.X.(*Const); ok && strings.Trim(literal(c.Value), "0123456789") == "" {
			p.write("(", literal(c.Value), ")")
		} else {
			p.expr(e.X, precAtom)
		}
		p.write(".", e.Name)
	case *Index:
		p.expr(e.X, precAtom)
		p.optional("[", e.Index, precTuple)
		p.write("]")
	case *Slice:
		p.optional("", e.Lo, precTest)
		p.write(":")
		p.optional("", e.Hi, precTest)
		p.optional(":", e.Step, precTest)
	case *Display:
		p.display(e)
	case *Dict:
		p.dict(e)
	case *Comp:
		p.comprehension(e)
	case *Starred:
		p.optional("*", e.X, precBitOr)
	case *Lambda:
		p.write("lambda")
		if len(e.Func.Params) > 0 {
			p.write(" ")
		}
		p.params(e.Func.Params)
		p.optional(": ", e.Func.Body[0].(*Return).X, precTest)
	case *Walrus:
		p.write("(", e.Target.ID)
		p.optional(" := ", e.X, precTest)
		p.write(")")
	case *Yield:
		p.write("yield")
		if e.From {
			p.optional(" from ", e.X, precTest)
		} else {
			p.optional(" ", e.X, precTuple)
		}
	case *FString:
		p.fstring(e)
	case *Field:
		p.fstring(&FString{Parts: []Expr{e}})
	case *Unsupported:
		p.write("<", e.What, ">")
	}
}

func (p *printer) chain(operands []Expr, least precedence, op func(int) Op) {
	for i, operand := range operands {
		if i > 0 {
			p.write(" ", op(i-1).String(), " ")
		}
		p.expr(operand, least)
	}
}

// mostDecimalBits is the size up to which an int surely has no more than StockDigits.
const mostDecimalBits = StockDigits * 332 / 100

func literal(v any) string {
	switch v := v.(type) {
	case bool:
		if v {
			return "True"
		}
		return "False"
	case int64:
		return strconv.FormatInt(v, 10)
	case *big.Int:
		if v.BitLen() > mostDecimalBits {
			return fmt.Sprintf("%#x", v)
		}
		return v.String()
	case float64:
		return floatLiteral(v)
	case complex128:
		imaginary := strings.TrimSuffix(floatLiteral(math.Abs(imag(v))), ".0") + "j"
		switch {
		case math.Signbit(imag(v)):
			return "(" + floatLiteral(real(v)) + " - " + imaginary + ")"
		case real(v) != 0:
			return "(" + floatLiteral(real(v)) + " + " + imaginary + ")"
		}
		return imaginary
	case string:
		return Quote(v)
	case Bytes:
		return QuoteBytes(string(v))
	case Ellipsis:
		return "..."
	}
	return "None"
}

func floatLiteral(f float64) string {
	if math.IsNaN(f) {
		return "(1e999 - 1e999)"
	}
	return strings.Replace(FormatFloat(f), "inf", "1e999", 1)
}

func (p *printer) call(e *Call) {
	p.expr(e.Fn, precAtom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 {
		if comp, ok := e.Args[0].(*Comp); ok && comp.Kind == GeneratorOf {
			p.comprehension(comp)
			return
		}
	}
	p.write("(")
	p.list(e.Args)
	for i, k := range e.Keywords {
		p.comma(len(e.Args) + i)
		if k.Name == "" {
			p.optional("**", k.X, precTest)
		} else {
			p.optional(k.Name+"=", k.X, precTest)
		}
	}
	p.write(")")
}

var brackets = [...]string{ListOf: "[]", TupleOf: "()", SetOf: "{}", DictOf: "{}", GeneratorOf: "()"}

func (p *printer) display(e *Display) {
	pair := brackets[e.Kind]
	switch {
	case e.Kind == SetOf && len(e.Items) == 0:
		p.write("set()")
	case e.Kind == TupleOf && len(e.Items) > 0:
		p.list(e.Items)
		if len(e.Items) == 1 {
			p.write(",")
		}
	default:
		p.write(pair[:1])
		p.list(e.Items)
		p.write(pair[1:])
	}
}

func (p *printer) dict(e *Dict) {
	p.write("{")
	for i, key := range e.Keys {
		p.comma(i)
		if key == nil {
			p.optional("**", e.Values[i], precBitOr)
		} else {
			p.expr(key, precTest)
			p.optional(": ", e.Values[i], precTest)
		}
	}
	p.write("}")
}

func (p *printer) comprehension(e *Comp) {
	p.write(brackets[e.Kind][:1])
	if e.Key != nil {
		p.expr(e.Key, precTest)
		p.write(": ")
	}
	p.expr(e.Item, precTest)
	for _, c := range e.Clauses {
		p.optional(" for ", c.Target, precTuple)
		p.optional(" in ", c.Iter, precOr)
		for _, test := range c.Ifs {
			p.optional(" if ", test, precOr)
		}
	}
	p.write(brackets[e.Kind][1:])
}

func (p *printer) params(params []Param) {
	for i, param := range params {
		p.comma(i)
		switch {
		case param.Kind == VarArgs:
			p.write("*")
		case param.Kind == VarKeywords:
			p.write("**")
		case param.Kind == KeywordOnly && (i == 0 || params[i-1].Kind < VarArgs):
			p.write("*, ")
		}
		p.write(param.Name.ID)
		p.optional(": ", param.Annotation, precTest)
		if param.Annotation == nil {
			p.optional("=", param.Default, precTest)
		} else {
			p.optional(" = ", param.Default, precTest)
		}
		if param.Kind == PositionalOnly && (i+1 == len(params) || params[i+1].Kind != PositionalOnly) {
			p.write(", /")
		}
	}
}

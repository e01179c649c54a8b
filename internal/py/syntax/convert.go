package syntax

import (
	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"
)

// A converter turns gpython's tree of the lowered text into this package's tree of the source.
// It only reads gpython's tree, which may be shared.
type converter struct {
	*source
	unit  *unit
	depth int

	longDecimal bool // see Scope
}

// A unit is a body of code with rules of its own for return, yield, await and break.
type unit struct {
	kind    unitKind
	inClass bool // it is a class, or a comprehension directly in one
	inLoop  bool
	blocks  int // open loops, try and with statements

	awaits, yields, returnsValue bool
}

type unitKind uint8

const (
	moduleUnit unitKind = iota
	classUnit
	functionUnit
	asyncUnit
	comprehensionUnit
)

// read scans, lowers and parses src, which starts on the given line.
func (c *converter) read(src string, line int, mode py.CompileMode) ast.Mod {
	c.source = sources.Get().(*source)
	c.scan(src, line, mode == py.EvalMode)
	if len(c.tokens) == 0 && mode == py.EvalMode {
		fail(line, invalidSyntax)
	}
	c.lower()
	return c.parseLowered(mode)
}

// A placed is a node of gpython's tree.
type placed interface {
	GetLineno() int
	GetColOffset() int
}

// at returns the first token of n, except that an index or an attribute is at its bracket
// or dot, and a call is where its function is.
func (c *converter) at(n placed) int {
	shift := 0
	for depth := 0; ; depth++ {
		switch e := n.(type) {
		case *ast.Call: // gpython gives it no position
			checkDepth(0, depth)
			n = e.Func
			continue
		case *ast.Dict, *ast.Set, *ast.DictComp, *ast.SetComp: // gpython places them after the brace
			shift = -1
		}
		return int(c.origins[int(c.rows[n.GetLineno()-1])+n.GetColOffset()]) + shift
	}
}

func (c *converter) pos(i int) Pos { return Pos{int(c.tokens[i].line)} }

func (c *converter) require(ok bool, n ast.Ast, message string) {
	if !ok {
		fail(c.pos(c.at(n)).Line, "%s", message)
	}
}

// enter goes deeper into the tree, and returns what leave takes to come back.
func (c *converter) enter(pos Pos, levels int) int {
	c.depth += levels
	checkDepth(pos.Line, c.depth)
	return levels
}

func (c *converter) leave(levels int) { c.depth -= levels }

// identifier returns the text of token i, which gpython took for a name.
func (c *converter) identifier(i int) string {
	if c.tokens[i].kind != nameToken {
		fail(c.pos(i).Line, invalidSyntax)
	}
	return c.tokens[i].text
}

func (c *converter) name(i int) *Name { return &Name{Pos: c.pos(i), ID: c.identifier(i)} }

// boundName converts a name that is given a value.
func (c *converter) boundName(i int) *Name {
	if c.is(i, "__debug__") {
		fail(c.pos(i).Line, "cannot assign to __debug__")
	}
	return c.name(i)
}

// target converts what is assigned to, or deleted.
func (c *converter) target(e ast.Expr, deleted bool) Expr {
	target := c.expr(e)
	checkTarget(target, deleted)
	return target
}

func checkTarget(e Expr, deleted bool) {
	switch e := e.(type) {
	case *Name, *Index:
		return
	case *Attr:
		if deleted || e.Name != "__debug__" {
			return
		}
	case *Display:
		stars := 0
		for _, item := range e.Items {
			if star, ok := item.(*Starred); ok && !deleted {
				item = star.X
				stars++
			}
			checkTarget(item, deleted)
		}
		if stars > 1 {
			fail(e.Line, "multiple starred expressions in assignment")
		}
		if e.Kind != SetOf {
			return
		}
	}
	fail(e.SourceLine(), invalidTarget)
}

// function converts the parameters of a def or lambda, which lowering made all positional.
func (c *converter) function(name string, args *ast.Arguments) *Func {
	f := &Func{Name: name}
	kind, defaults, defaulted := Positional, args.Defaults, false
	var bareStar *ast.Arg // a "*" that no parameter has followed yet
	for n, arg := range args.Args {
		i := c.at(arg)
		c.require(kind != VarKeywords, arg, "parameters cannot follow the ** parameter")
		p := Param{Kind: kind}
		if len(defaults) > 0 && (n+1 == len(args.Args) || c.at(defaults[0]) < c.at(args.Args[n+1])) {
			p.Default, defaults = c.expr(defaults[0]), defaults[1:]
		}
		plain := p.Default == nil && arg.Annotation == nil
		switch {
		case c.is(i, "/"):
			c.require(plain && kind == Positional && n > 0 && f.Params[0].Kind == Positional, arg, "misplaced / among parameters")
			for j := range f.Params {
				f.Params[j].Kind = PositionalOnly
			}
			continue
		case c.is(i, "*"):
			c.require(plain && kind == Positional, arg, "misplaced * among parameters")
			kind, bareStar = KeywordOnly, arg
			continue
		case c.is(i-1, "*"):
			c.require(p.Default == nil && kind == Positional, arg, "invalid * parameter")
			p.Kind, kind = VarArgs, KeywordOnly
		case c.is(i-1, "**"):
			c.require(p.Default == nil, arg, "the ** parameter cannot have a default")
			p.Kind, kind = VarKeywords, VarKeywords
		case kind == Positional:
			c.require(p.Default != nil || !defaulted, arg, "non-default argument follows default argument")
			defaulted = p.Default != nil
		default:
			bareStar = nil
		}
		p.Name = c.boundName(i)
		if p.Kind == VarArgs && c.starOperand(arg.Annotation) != nil {
			c.item(arg.Annotation)
			p.Annotation = &Unsupported{Pos: p.Name.Pos, What: "starred annotation"}
		} else {
			p.Annotation = c.expr(arg.Annotation)
		}
		f.Params = append(f.Params, p)
	}
	c.require(bareStar == nil, bareStar, "named arguments must follow bare *")
	return f
}

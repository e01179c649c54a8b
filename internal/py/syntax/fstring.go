package syntax

import (
	"strings"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"
)

// A partList collects the parts of an f-string.
type partList struct {
	pos   Pos
	parts []Expr
	text  []byte // literal text after the last of parts
}

func (l *partList) flush() {
	if len(l.text) > 0 {
		l.parts, l.text = append(l.parts, &Const{l.pos, string(l.text)}), l.text[:0]
	}
}

func (l *partList) finish() *FString {
	l.flush()
	return &FString{l.pos, l.parts}
}

// take removes and returns the first n bytes of the body.
func (p *piece) take(n int) string {
	s := p.body[:n]
	p.body, p.line = p.body[n:], p.line+strings.Count(s, "\n")
	return s
}

// skip removes prefix if the body starts with it.
func (p *piece) skip(prefix string) (found bool) {
	p.body, found = strings.CutPrefix(p.body, prefix)
	return found
}

// template reads text and fields up to the end of p or, within a format spec, up to the "}".
func (c *converter) template(p *piece, into *partList, level int) {
	for {
		into.text = p.appendDecoded(into.text, p.take(p.textLength()))
		switch {
		case p.body == "" || level > 0 && p.body[0] == '}':
			return
		case level == 0 && p.skip("{{"):
			into.text = append(into.text, '{')
		case p.skip("}}"):
			into.text = append(into.text, '}')
		case p.skip("{"):
			c.field(p, into, level)
		default:
			fail(p.line, "f-string: single '}' is not allowed")
		}
	}
}

// textLength returns how much of the body comes before a brace, other than those of "\N{…}".
func (p *piece) textLength() int {
	for i := 0; i < len(p.body); i++ {
		switch rest := p.body[i:]; {
		case rest[0] == '{' || rest[0] == '}':
			return i
		case p.raw:
		case strings.HasPrefix(rest, `\\`):
			i++
		case strings.HasPrefix(rest, `\N{`):
			escape, _, _ := strings.Cut(rest, "}")
			i += len(escape)
		}
	}
	return len(p.body)
}

// field reads a replacement field, from just after its "{".
func (c *converter) field(p *piece, into *partList, level int) {
	f := &Field{Pos: Pos{p.line}}
	defer c.leave(c.enter(f.Pos, 2))
	if level >= 2 {
		fail(p.line, "f-string: expressions nested too deeply")
	}
	text := p.take(p.exprLength())
	switch {
	case strings.Trim(text, " \t\n\f") == "":
		fail(p.line, "f-string: empty expression not allowed")
	case strings.Contains(text, `\`):
		fail(p.line, "f-string expression part cannot include a backslash")
	}
	inner := converter{unit: c.unit, depth: c.depth}
	tree := inner.read("("+text+")", f.Line, py.EvalMode)
	f.X = inner.expr(tree.(*ast.Expression).Body)
	c.longDecimal = c.longDecimal || inner.longDecimal
	inner.release()

	echoed := p.skip("=")
	if echoed {
		space := p.take(len(p.body) - len(strings.TrimLeft(p.body, " \t\n\r\f\v")))
		into.text = append(into.text, text+"="+space...)
	}
	if p.skip("!") {
		if p.body == "" || strings.IndexByte("sra", p.body[0]) < 0 {
			fail(p.line, "f-string: invalid conversion character: expected 's', 'r', or 'a'")
		}
		f.Conversion = p.take(1)[0]
	}
	if p.skip(":") {
		spec := partList{pos: f.Pos}
		c.template(p, &spec, level+1)
		f.Spec = spec.finish()
	} else if echoed && f.Conversion == 0 {
		f.Conversion = 'r'
	}
	if !p.skip("}") {
		fail(p.line, "f-string: expecting '}'")
	}
	into.flush()
	into.parts = append(into.parts, f)
}

// exprLength returns the length of the expression with which the body starts.
func (p *piece) exprLength() int {
	depth := 0
	for i := 0; i < len(p.body); i++ {
		switch c := p.body[i]; {
		case c == '\'' || c == '"':
			n := quotedLength(p.body[i:])
			if n < 0 {
				fail(p.line, "f-string: unterminated string")
			}
			i += n - 1
		case c == '#':
			fail(p.line, "f-string expression part cannot include '#'")
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0:
			if c == ')' || c == ']' || c == '}' {
				depth--
			}
		case c == ')' || c == ']':
			fail(p.line, "f-string: unmatched '%c'", c)
		case strings.IndexByte("!=<>", c) >= 0 && strings.HasPrefix(p.body[i+1:], "="):
			i++
		case c == '!' || c == ':' || c == '=' || c == '}':
			return i
		}
	}
	return len(p.body)
}

package lib

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// operateText does the % operator of a str.
func operateText(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
	switch {
	case op != syntax.Mod || !isText(a):
		return value.Fail, false
	case a.Is(value.BytesKind):
		t.Refuse("formatting bytes with %")
	}
	args := b
	if !b.Is(value.TupleKind) {
		args = t.Tuple(b)
	}
	p := percent{rest: a.Str(), operand: b, args: args.Tuple()}
	return p.expand(t), true
}

// A percent is one run of the % operator.
type percent struct {
	rest    string // what is left of the template
	operand Value
	args    []Value // those not yet used
}

// takesKeys reports whether the operand counts as a mapping, which need not be used up.
func (p *percent) takesKeys() bool {
	switch p.operand.Kind() {
	case value.DictKind, value.ListKind, value.BytesKind, value.RangeKind:
		return true
	}
	return false
}

func (p *percent) expand(t *Thread) Value {
	out := t.Buffer(len(p.rest) + 16)
	for {
		before, after, found := strings.Cut(p.rest, "%")
		out, p.rest = t.Write(out, before), after
		if !found {
			break
		}
		t.Charge(15)
		field := p.field(t)
		if !field.OK() || len(out)+len(p.rest)+len(p.args) == 0 { // a lone field needs no copy
			return field
		}
		out = t.Write(out, field.Str())
	}
	if len(p.args) > 0 && !p.takesKeys() {
		return t.Raise(value.TypeError, "not all arguments converted during string formatting")
	}
	return value.Str(value.Seal(out))
}

func (p *percent) nextArg(t *Thread) Value {
	if len(p.args) == 0 {
		return t.Raise(value.TypeError, "not enough arguments for format string")
	}
	arg := p.args[0]
	p.args = p.args[1:]
	return arg
}

// lookUp reads "key)", and makes the item under that key the one argument.
func (p *percent) lookUp(t *Thread) bool {
	if !p.takesKeys() {
		return t.Reject(value.TypeError, "format requires a mapping")
	}
	end := closing(t, p.rest, '(', ')')
	if end < 0 {
		return t.Reject(value.ValueError, "incomplete format key")
	}
	item := t.GetItem(p.operand, value.Str(p.rest[:end]))
	p.rest, p.args = p.rest[end+1:], t.Tuple(item).Tuple()
	return item.OK()
}

// closing returns the offset in s of the bracket that closes one opened before s, or -1.
func closing(t *Thread, s string, open, shut byte) int {
	depth := 1
	for i := range len(s) {
		t.Charge(1)
		switch s[i] {
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// size reads a width or a precision.
func (p *percent) size(t *Thread) (int, bool) {
	if cutOneOf(&p.rest, "*") == 0 {
		return max(cutNumber(&p.rest), 0), true
	}
	if arg := p.nextArg(t); arg.OK() {
		return t.Index(arg)
	}
	return 0, false
}

func (p *percent) layout(t *Thread) (f layout, ok bool) {
	f = layout{align: '>', precision: -1}
	from := p.rest
	p.rest = strings.TrimLeft(from, "-+ #0")
	flags := from[:len(from)-len(p.rest)]
	t.Charge(len(flags))
	if f.width, ok = p.size(t); ok && cutOneOf(&p.rest, ".") != 0 {
		f.precision, ok = p.size(t)
		f.precision = max(f.precision, 0)
	}
	cutOneOf(&p.rest, "hlL")
	f.style = cutOneOf(&p.rest, "sracdiuoxXeEfFgG")
	f.alternate = strings.Contains(flags, "#")
	if strings.Contains(flags, "+") {
		f.sign = '+'
	} else if strings.Contains(flags, " ") {
		f.sign = ' '
	}
	if f.width < 0 || strings.Contains(flags, "-") {
		f.align, f.width = '<', max(f.width, -f.width)
	} else if strings.Contains(flags, "0") && strings.IndexByte("srac", f.style) < 0 {
		f.align, f.fill = '=', "0"
	}
	return f, ok && (f.style != 0 || p.rest != "" || t.Reject(value.ValueError, "incomplete format"))
}

// field reads what follows a percent sign, and returns its text.
func (p *percent) field(t *Thread) Value {
	if cutOneOf(&p.rest, "%") != 0 {
		return value.ASCII("%")
	}
	if cutOneOf(&p.rest, "(") != 0 && !p.lookUp(t) {
		return value.Fail
	}
	f, ok := p.layout(t)
	if !ok {
		return value.Fail
	}
	arg := p.nextArg(t)
	if !arg.OK() {
		return arg
	}
	switch f.style {
	case 0:
		return t.Raise(value.ValueError, "unsupported format character")
	case 's', 'r', 'a':
		plain := layout{align: f.align, width: f.width, precision: f.precision}
		return plain.text(t, Format(t, arg, f.style, ""))
	case 'c':
		if arg.Is(value.StrKind) && arg.StrLen() == 1 {
			return f.pad(t, arg, '>')
		} else if arg.IsInt() {
			return f.character(t, arg)
		}
	case 'd', 'i', 'u':
		f.style = 'd'
		if arg.IsFloat() {
			arg = t.Truncate(arg.Float())
		}
		fallthrough
	case 'o', 'x', 'X':
		f.leastDigits = f.precision
		if arg.IsInt() {
			return f.integer(t, arg)
		}
	default:
		return f.float(t, arg)
	}
	if t.Failed() {
		return value.Fail
	}
	return t.Raise(value.TypeError, "this format needs a number, not %t", arg)
}

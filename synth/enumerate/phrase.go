package enumerate

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A phrase is an expression and about how long it is to read.
type phrase struct {
	syntax.Expr
	length int
}

// A phraser takes values apart into runs, ranges and the puzzle's parameters.
type phraser struct {
	thread  *value.Thread
	known   map[uint64]phrase // by fingerprint
	numbers []known           // the int parameters, and the lengths of the others
	pieces  []known           // the parameters that are strings or lists
}

type known struct {
	phrase
	value value.Value
}

// mostKnown bounds the numbers and the pieces.
const mostKnown = 8

func newPhraser(copies []*grammar.Copied) *phraser {
	p := &phraser{thread: value.NewStore(), known: map[uint64]phrase{}}
	for _, c := range copies {
		// A parameter says what a value means, so it counts as short whatever its name.
		own := phrase{c.Source, 1}
		if c.Param == "" {
			own.length = len(syntax.Print(c.Source))
		}
		p.known[value.Fingerprint(c.Value)] = own
		size, sized := c.Value.Len()
		switch {
		case c.Param == "" || len(p.numbers) >= mostKnown:
		case c.Type == eval.Int:
			p.numbers = append(p.numbers, known{own, c.Value})
		case sized:
			p.numbers = append(p.numbers, known{phrase{call("len", own).Expr, 2}, value.Int(size)})
			if size > 1 && (c.Type == eval.Str || c.Type.Kind == eval.ListKind) {
				p.pieces = append(p.pieces, known{own, c.Value})
			}
		}
	}
	return p
}

func literal(v value.Value) phrase { return phrase{eval.LiteralExpr(v), literalLength(v)} }

// literalLength estimates the length of v's literal without writing it.
func literalLength(v value.Value) int {
	switch v.Kind() {
	case value.StrKind:
		return 2 + len(v.Str())
	case value.IntKind:
		var digits [20]byte
		return len(strconv.AppendInt(digits[:0], v.Small(), 10))
	case value.BigIntKind:
		return v.Big().BitLen() * 3 / 10
	case value.ListKind, value.TupleKind, value.SetKind, value.DictKind:
		length := 0
		for _, part := range parts(v) {
			length += 2 + literalLength(part)
		}
		return max(length, 2)
	}
	return len(v.String())
}

// parts returns the items of a container, and for a dict each key and then its value.
func parts(v value.Value) []value.Value {
	items, _ := v.Items()
	if v.Is(value.SetKind) {
		return slices.Collect(v.Set().All())
	} else if v.Is(value.DictKind) {
		for key, item := range v.Dict().All() {
			items = append(items, key, item)
		}
	}
	return items
}

func shortest(a, b phrase) phrase {
	if b.Expr != nil && b.length < a.length {
		return b
	}
	return a
}

func binary(x phrase, op syntax.Op, y phrase) phrase {
	return phrase{&syntax.Binary{Op: op, X: x.Expr, Y: y.Expr}, x.length + 3 + y.length}
}

func call(name string, args ...phrase) phrase {
	return apply(phrase{&syntax.Name{ID: name}, len(name)}, args...)
}

func apply(fn phrase, args ...phrase) phrase {
	tree := &syntax.Call{Fn: fn.Expr}
	for _, arg := range args {
		tree.Args, fn.length = append(tree.Args, arg.Expr), fn.length+2+arg.length
	}
	return phrase{tree, fn.length}
}

func method(x phrase, name string, args ...phrase) phrase {
	return apply(phrase{&syntax.Attr{X: x.Expr, Name: name}, x.length + 1 + len(name)}, args...)
}

// phrase returns the shortest way that it sees to write v.
func (p *phraser) phrase(v value.Value) phrase {
	key := value.Fingerprint(v)
	best, seen := p.known[key]
	if seen && best.length <= literalLength(v) && (best.length < literalLength(v) || !v.IsSmall()) {
		return best
	}
	switch v.Kind() {
	case value.IntKind, value.BigIntKind:
		best = p.integer(v)
	case value.StrKind:
		best = p.text(v)
	case value.ListKind:
		best = p.sequence(v)
	case value.TupleKind:
		best = shortest(p.display(syntax.TupleOf, parts(v)), convert("tuple", p.sequence(value.KeptList(parts(v)))))
	case value.SetKind:
		items := parts(v)
		slices.SortFunc(items, func(a, b value.Value) int {
			if a.IsInt() && b.IsInt() {
				return p.thread.Sub(a, b).Sign()
			}
			return 0
		})
		best = shortest(literal(v), convert("set", p.sequence(value.KeptList(items))))
	case value.DictKind:
		var keys, items []value.Value
		for key, item := range v.Dict().All() {
			keys, items = append(keys, key), append(items, item)
		}
		best = shortest(literal(v), call("dict", call("zip", iterable(p.phrase(value.KeptList(keys))), iterable(p.phrase(value.KeptList(items))))))
	default:
		best = literal(v)
	}
	p.known[key] = best
	return best
}

// iterable drops a needless list(…).
func iterable(list phrase) phrase {
	if c, ok := list.Expr.(*syntax.Call); ok {
		if name, ok := c.Fn.(*syntax.Name); ok && name.ID == "list" {
			return phrase{c.Args[0], list.length - len("list()")}
		}
	}
	return list
}

func convert(to string, list phrase) phrase { return call(to, iterable(list)) }

func (p *phraser) display(kind syntax.Collection, items []value.Value) phrase {
	tree, length := &syntax.Display{Kind: kind}, 0
	for _, item := range items {
		var own phrase
		// Among other data, a short number that equals a parameter is a coincidence.
		if item.IsSmall() && literalLength(item) < 6 && len(items) > 1 {
			own = literal(item)
		} else {
			own = p.phrase(item)
		}
		tree.Items, length = append(tree.Items, own.Expr), length+2+own.length
	}
	return phrase{tree, max(length, 2)}
}

// integer writes v as a literal, as a parameter give or take a little, or by its digits.
func (p *phraser) integer(v value.Value) phrase {
	t, best := p.thread, literal(v)
	const little, longDigits = 3, 24
	near := func(base phrase, at value.Value) {
		switch gap := t.Sub(v, at); {
		case !gap.IsSmall() || gap.Small() > little || gap.Small() < -little:
		case gap.Small() == 0:
			best = shortest(best, base)
		case gap.Small() > 0:
			best = shortest(best, compact(base, syntax.Add, literal(gap)))
		default:
			best = shortest(best, compact(base, syntax.Sub, literal(t.Neg(gap))))
		}
	}
	two := known{literal(value.Int(2)), value.Int(2)}
	for i, a := range p.numbers {
		near(a.phrase, a.value)
		if best.length <= 2 {
			continue
		}
		near(compact(a.phrase, syntax.FloorDiv, two.phrase), t.FloorDiv(a.value, two.value))
		for j, b := range append(slices.Clip(p.numbers), two) {
			if near(compact(a.phrase, syntax.Sub, b.phrase), t.Sub(a.value, b.value)); i <= j {
				near(compact(a.phrase, syntax.Add, b.phrase), t.Add(a.value, b.value))
				near(compact(a.phrase, syntax.Mul, b.phrase), t.Mul(a.value, b.value))
			}
		}
	}
	if best.length < longDigits || v.Sign() < 0 {
		return best
	}
	for _, base := range []int{10, 2} {
		digits := v.Big().Text(base)
		for _, exponent := range []int{len(digits) - 1, len(digits)} {
			power := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
			near(binary(literal(value.Int(base)), syntax.Pow, p.phrase(value.Int(exponent))), value.Big(power))
		}
		const mostDecimalDigits = 4300 // CPython's int() refuses more
		if written := p.sequence(value.ASCII(digits)); base == 2 {
			best = shortest(best, call("int", written, two.phrase))
		} else if len(digits) <= mostDecimalDigits {
			best = shortest(best, call("int", written))
		}
	}
	return best
}

// compact is binary for arithmetic on parameters, which reads more easily than its length suggests.
func compact(x phrase, op syntax.Op, y phrase) phrase {
	return phrase{binary(x, op, y).Expr, x.length + y.length}
}

// text writes a string as runs, or as a join.
func (p *phraser) text(v value.Value) phrase {
	const fewestWords = 5
	best := p.sequence(v)
	for _, separator := range []string{" ", ",", "\n"} {
		if strings.Count(v.Str(), separator) < fewestWords {
			continue
		}
		var words []value.Value
		for word := range strings.SplitSeq(v.Str(), separator) {
			words = append(words, value.Str(word))
		}
		best = shortest(best, method(literal(value.Str(separator)), "join", iterable(p.phrase(value.KeptList(words)))))
	}
	return best
}

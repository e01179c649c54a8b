// Package write finds a short way to write a value, by taking it apart into runs, ranges, joins and the puzzle's parameters.
package write

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Term is an expression and about how long it is to read.
type Term struct {
	syntax.Expr
	Length int
}

// TermOf returns e with the length of its source.
func TermOf(e *eval.Expr) Term { return Term{handle.Unwrap(e), len(e.String())} }

// Public returns the expression as other packages take it, or nil.
func (t Term) Public() *eval.Expr { return handle.Wrap[eval.Expr](t.Expr) }

// Shortest returns the shortest Term that it sees for v, which has a literal. The Term may
// call a builtin that a parameter hides, so the caller should check its value.
func Shortest(constants []*grammar.Copied, v value.Value) Term { return newWriter(constants).write(v) }

// A writer knows how to write some values.
type writer struct {
	thread  *value.Thread
	known   map[uint64]Term // by fingerprint
	numbers []known         // the int parameters, and the lengths of the others
	pieces  []known         // the parameters that are strings or lists
}

type known struct {
	Term
	value value.Value
}

// mostKnown bounds the numbers and the pieces.
const mostKnown = 8

func newWriter(copies []*grammar.Copied) *writer {
	w := &writer{thread: value.NewStore(), known: map[uint64]Term{}}
	for _, c := range copies {
		// A parameter says what a value means, so it counts as short whatever its name.
		own, v := TermOf(c.Source), value.Value(c.Value)
		if c.Param != "" {
			own.Length = 1
		}
		w.known[value.Fingerprint(v)] = own
		size, sized := v.Len()
		switch {
		case c.Param == "" || len(w.numbers) >= mostKnown:
		case c.Type == eval.Int:
			w.numbers = append(w.numbers, known{own, v})
		case sized:
			w.numbers = append(w.numbers, known{Term{call("len", own).Expr, 2}, value.Int(size)})
			if size > 1 && (c.Type == eval.Str || c.Type.Kind == eval.ListKind) {
				w.pieces = append(w.pieces, known{own, v})
			}
		}
	}
	return w
}

// Literal returns the Term of v's literal. Its Expr is nil if there is none.
func Literal(v value.Value) Term {
	return Term{handle.Unwrap(eval.LiteralExpr(eval.Value(v))), literalLength(v)}
}

// literalLength estimates the length of v's literal without writing it.
func literalLength(v value.Value) int { return characterWeights.Size(v, value.TooLarge-1) }

var characterWeights = value.Weights{
	Sequence: value.ContainerWeight{Each: len(", "), Least: len("[]")},
	Set:      value.ContainerWeight{Each: len(", "), Least: len("{}")},
	Dict:     value.ContainerWeight{Each: len(": , "), Least: len("{}")},
	Deepest:  value.MaxDepth,
	Leaf:     scalarLength,
}

func scalarLength(v value.Value) int {
	switch v.Kind() {
	case value.StrKind:
		return 2 + len(v.Str())
	case value.IntKind:
		var digits [20]byte
		return len(strconv.AppendInt(digits[:0], v.Small(), 10))
	case value.BigIntKind:
		return int(float64(v.Big().BitLen()) * math.Log10(2))
	}
	return len(v.String())
}

func shortest(a, b Term) Term {
	if b.Expr != nil && b.Length < a.Length {
		return b
	}
	return a
}

func binary(x Term, op syntax.Op, y Term) Term {
	return Term{&syntax.Binary{Op: op, X: x.Expr, Y: y.Expr}, x.Length + len(" + ") + y.Length}
}

func call(name string, args ...Term) Term {
	return apply(Term{&syntax.Name{ID: name}, len(name)}, args...)
}

func apply(fn Term, args ...Term) Term {
	tree := &syntax.Call{Fn: fn.Expr}
	for _, arg := range args {
		tree.Args, fn.Length = append(tree.Args, arg.Expr), fn.Length+2+arg.Length
	}
	return Term{tree, fn.Length}
}

func method(x Term, name string, args ...Term) Term {
	return apply(Term{&syntax.Attr{X: x.Expr, Name: name}, x.Length + 1 + len(name)}, args...)
}

// write returns the shortest way that it sees to write v.
func (w *writer) write(v value.Value) Term {
	key := value.Fingerprint(v)
	best, seen := w.known[key]
	if seen && best.Length <= literalLength(v) && (best.Length < literalLength(v) || !v.IsSmall()) {
		return best
	}
	switch v.Kind() {
	case value.IntKind, value.BigIntKind:
		best = w.integer(v)
	case value.StrKind:
		best = w.text(v)
	case value.ListKind:
		best = w.sequence(v)
	case value.TupleKind:
		best = shortest(w.display(syntax.TupleOf, v.Tuple()), convert("tuple", w.sequence(value.KeptList(v.Tuple()))))
	case value.SetKind:
		items := slices.Collect(v.Parts())
		slices.SortFunc(items, func(a, b value.Value) int {
			if a.IsInt() && b.IsInt() {
				return w.thread.Sub(a, b).Sign()
			}
			return 0
		})
		best = shortest(Literal(v), convert("set", w.sequence(value.KeptList(items))))
	case value.DictKind:
		var keys, items []value.Value
		for key, item := range v.Dict().All() {
			keys, items = append(keys, key), append(items, item)
		}
		best = shortest(Literal(v), call("dict", call("zip", iterable(w.write(value.KeptList(keys))), iterable(w.write(value.KeptList(items))))))
	default:
		best = Literal(v)
	}
	w.known[key] = best
	return best
}

// iterable drops a needless list(…).
func iterable(list Term) Term {
	if c, ok := list.Expr.(*syntax.Call); ok {
		if name, ok := c.Fn.(*syntax.Name); ok && name.ID == "list" {
			return Term{c.Args[0], list.Length - len("list()")}
		}
	}
	return list
}

func convert(to string, list Term) Term { return call(to, iterable(list)) }

func (w *writer) display(kind syntax.Collection, items []value.Value) Term {
	tree, length := &syntax.Display{Kind: kind}, 0
	for _, item := range items {
		var own Term
		// Among other data, a short number that equals a parameter is a coincidence.
		const shortDigits = 5
		if item.IsSmall() && literalLength(item) <= shortDigits && len(items) > 1 {
			own = Literal(item)
		} else {
			own = w.write(item)
		}
		tree.Items, length = append(tree.Items, own.Expr), length+2+own.Length
	}
	return Term{tree, max(length, 2)}
}

// integer writes v as a literal, as a parameter give or take a little, or by its digits.
func (w *writer) integer(v value.Value) Term {
	t, best := w.thread, Literal(v)
	const little, longDigits = 3, 24
	near := func(base Term, at value.Value) {
		switch gap := t.Sub(v, at); {
		case !gap.IsSmall() || gap.Small() > little || gap.Small() < -little:
		case gap.Small() == 0:
			best = shortest(best, base)
		case gap.Small() > 0:
			best = shortest(best, compact(base, syntax.Add, Literal(gap)))
		default:
			best = shortest(best, compact(base, syntax.Sub, Literal(t.Neg(gap))))
		}
	}
	two := known{Literal(value.Int(2)), value.Int(2)}
	for i, a := range w.numbers {
		near(a.Term, a.value)
		if best.Length <= 2 {
			continue
		}
		near(compact(a.Term, syntax.FloorDiv, two.Term), t.FloorDiv(a.value, two.value))
		for j, b := range append(slices.Clip(w.numbers), two) {
			near(compact(a.Term, syntax.Sub, b.Term), t.Sub(a.value, b.value))
			if i <= j {
				near(compact(a.Term, syntax.Add, b.Term), t.Add(a.value, b.value))
				near(compact(a.Term, syntax.Mul, b.Term), t.Mul(a.value, b.value))
			}
		}
	}
	if best.Length < longDigits || v.Sign() < 0 {
		return best
	}
	for _, base := range []int{10, 2} {
		digits := v.Big().Text(base)
		for _, exponent := range []int{len(digits) - 1, len(digits)} {
			power := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
			near(binary(Literal(value.Int(base)), syntax.Pow, w.write(value.Int(exponent))), value.Big(power))
		}
		const mostDecimalDigits = 4300 // CPython's int() refuses more
		written := w.sequence(value.ASCII(digits))
		if base == 2 {
			best = shortest(best, call("int", written, two.Term))
		} else if len(digits) <= mostDecimalDigits {
			best = shortest(best, call("int", written))
		}
	}
	return best
}

// compact is binary for arithmetic on parameters, which reads more easily than its length suggests.
func compact(x Term, op syntax.Op, y Term) Term {
	return Term{binary(x, op, y).Expr, x.Length + y.Length}
}

// text writes a string as runs, or as a join.
func (w *writer) text(v value.Value) Term {
	const fewestWords = 5
	best := w.sequence(v)
	for _, separator := range []string{" ", ",", "\n"} {
		if strings.Count(v.Str(), separator) < fewestWords {
			continue
		}
		var words []value.Value
		for word := range strings.SplitSeq(v.Str(), separator) {
			words = append(words, value.Str(word))
		}
		best = shortest(best, method(Literal(value.Str(separator)), "join", iterable(w.write(value.KeptList(words)))))
	}
	return best
}

package eval

import (
	"iter"

	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Known returns all that a solution could take from the puzzle: its Params, and then its Constants.
// Several may have the same value.
func (p *Puzzle) Known() []Constant {
	params := convert(p.Params, func(param Param) Constant {
		name := &syntax.Name{ID: param.Name}
		return Constant{Expr: handle.Wrap[Expr](name), Place: p.node(name), Value: param.Value, Param: param.Name}
	})
	return append(params, p.Constants()...)
}

// A Part is an item, a character, a key or a dict's value within a larger Value.
type Part struct {
	Value Value
	Type  *Type

	whole *Expr // nil if the part is written as a literal
	index int
}

// Expr returns an expression for the part: an index into the whole if that is a list or
// a tuple and no literal, and otherwise its own literal, or nil if it has none.
func (p Part) Expr() *Expr {
	if p.whole == nil {
		return LiteralExpr(p.Value)
	}
	return handle.Wrap[Expr](&syntax.Index{X: handle.Unwrap(p.whole), Index: &syntax.Const{Value: int64(p.index)}})
}

// Parts yields what lies directly within whole, which has type t and is the value of e.
func Parts(whole Value, t *Type, e *Expr) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		v := value.Value(whole)
		if t == Str {
			for rest := v.Str(); rest != ""; {
				_, size := value.DecodeRune(rest)
				if !yield(Part{Value: Value(value.Str(rest[:size])), Type: Str}) {
					return
				}
				rest = rest[size:]
			}
			return
		}
		var part Part
		if (t.Kind == ListKind || t.Kind == TupleKind) && !e.IsLiteral() {
			part.whole = e
		}
		for item := range v.Parts() {
			part.Value, part.Type = Value(item), t.Item(part.index)
			if t.Kind == DictKind {
				part.Type = t.Elems[part.index%2]
			}
			if !yield(part) {
				return
			}
			part.index++
		}
	}
}

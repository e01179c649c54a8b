package grammar

import (
	"fmt"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// MaxMeasure is the greatest Measure. Larger ints count as this, with their sign.
const MaxMeasure = math.MaxInt32

// Measure returns what a condition sees of a value: an int itself, or the length of a collection.
func Measure(of eval.Value) int32 {
	v := value.Value(of)
	if v.IsSmall() {
		return int32(max(-MaxMeasure, min(v.Small(), MaxMeasure)))
	}
	if v.Is(value.BigIntKind) {
		return int32(v.Sign()) * MaxMeasure
	}
	n, _ := v.Len()
	return int32(n)
}

// A Bound is what a rule's condition asks of the Measure of one hole, given the earlier holes.
// An enumerator works it out once, and skips most pointless arguments with two comparisons.
type Bound struct {
	least, most []limit
	// Except lists the measures that are barred.
	Except []int32
}

type limit struct {
	term   *term
	offset int64 // makes a strict comparison inclusive
	needs  uint  // the holes that term reads, a bit each
}

// A term is integer arithmetic on measures.
type term struct {
	op   syntax.Op // Add, Sub, Mul, FloorDiv, or one of those below
	n    int64
	x, y *term
}

const (
	constantTerm = syntax.Or + 1 + iota
	holeTerm
	limitTerm
	absTerm
)

// Range returns the least and the greatest measure allowed. size is the value of "limit",
// and open has a bit for each hole whose measure is not known.
func (b *Bound) Range(measures []int32, size int64, open uint) (least, most int64) {
	least, most = -MaxMeasure, MaxMeasure
	for _, l := range b.least {
		if l.needs&open == 0 {
			least = max(least, l.term.value(measures, size)+l.offset)
		}
	}
	for _, l := range b.most {
		if l.needs&open == 0 {
			most = min(most, l.term.value(measures, size)+l.offset)
		}
	}
	return least, most
}

// Same reports whether b and c ask the same, whatever the other holes hold.
func (b *Bound) Same(c *Bound) bool {
	same := func(x, y limit) bool {
		return x.term.op == constantTerm && *x.term == *y.term && x.offset == y.offset
	}
	return slices.EqualFunc(b.least, c.least, same) && slices.EqualFunc(b.most, c.most, same) && slices.Equal(b.Except, c.Except)
}

func (t *term) value(measures []int32, size int64) int64 {
	switch t.op {
	case constantTerm:
		return t.n
	case holeTerm:
		return int64(measures[t.n])
	case limitTerm:
		return size
	}
	x := t.x.value(measures, size)
	if t.op == absTerm {
		return max(x, -x)
	}
	y := t.y.value(measures, size)
	switch {
	case t.op == syntax.Add:
		return x + y
	case t.op == syntax.Sub:
		return x - y
	case t.op == syntax.Mul || y == -1:
		return x * y
	case y == 0:
		return MaxMeasure
	}
	quotient, _ := value.DivModSmall(x, y)
	return quotient
}

// A conditionReader turns a condition into the bounds of a rule's holes.
type conditionReader struct {
	holes  []hole
	bounds []Bound
}

func parseCondition(condition string, holes []hole) ([]Bound, error) {
	r := conditionReader{holes, make([]Bound, len(holes))}
	if condition == "" {
		return r.bounds, nil
	}
	tree, _, err := syntax.ParseExpr(condition)
	if err != nil {
		return nil, fmt.Errorf("the condition is not a Python expression: %w", err)
	}
	parts := []syntax.Expr{tree}
	if and, ok := tree.(*syntax.Logic); ok && and.Op == syntax.And {
		parts = and.Operands
	}
	for _, part := range parts {
		chain, ok := part.(*syntax.Compare)
		if !ok {
			return nil, fmt.Errorf(`a condition is comparisons joined by "and", and %s is not one`, syntax.Print(part))
		}
		for i, op := range chain.Ops {
			if err := r.compare(op, chain.Operands[i], chain.Operands[i+1]); err != nil {
				return nil, err
			}
		}
	}
	return r.bounds, nil
}

var mirrored = map[syntax.Op]syntax.Op{
	syntax.Less: syntax.Greater, syntax.LessEq: syntax.GreaterEq, syntax.Greater: syntax.Less,
	syntax.GreaterEq: syntax.LessEq, syntax.Eq: syntax.Eq, syntax.NotEq: syntax.NotEq,
}

func (r *conditionReader) compare(op syntax.Op, left, right syntax.Expr) error {
	var subject, other limit
	var err error
	if subject.term, err = r.term(left, &subject.needs); err != nil {
		return err
	}
	if other.term, err = r.term(right, &other.needs); err != nil {
		return err
	}
	mirror, ok := mirrored[op]
	if other.needs > subject.needs {
		subject, other, op = other, subject, mirror
	}
	if !ok || subject.term.op != holeTerm || other.needs >= subject.needs {
		return fmt.Errorf("%s %s %s must compare one hole, or its len, with arithmetic on earlier holes", syntax.Print(left), op, syntax.Print(right))
	}
	b := &r.bounds[subject.term.n]
	switch op {
	case syntax.NotEq:
		if other.term.op != constantTerm {
			return fmt.Errorf("one side of %s != %s must be a number", syntax.Print(left), syntax.Print(right))
		}
		b.Except = append(b.Except, Measure(eval.Value(value.Int(other.term.n))))
		return nil
	case syntax.Less:
		other.offset = -1
	case syntax.Greater:
		other.offset = 1
	}
	if op != syntax.Less && op != syntax.LessEq {
		b.least = append(b.least, other)
	}
	if op != syntax.Greater && op != syntax.GreaterEq {
		b.most = append(b.most, other)
	}
	return nil
}

// term compiles e, and adds the holes that it reads to needs.
func (r *conditionReader) term(e syntax.Expr, needs *uint) (*term, error) {
	hole, isLen := e, false
	switch e := e.(type) {
	case *syntax.Const:
		if n, ok := e.Value.(int64); ok {
			return &term{op: constantTerm, n: n}, nil
		}
	case *syntax.Name:
		if e.ID == "limit" {
			return &term{op: limitTerm}, nil
		}
	case *syntax.Unary:
		if e.Op == syntax.Neg {
			return r.term(&syntax.Binary{Op: syntax.Sub, X: &syntax.Const{Value: int64(0)}, Y: e.X}, needs)
		}
	case *syntax.Binary:
		if e.Op <= syntax.Mul || e.Op == syntax.FloorDiv {
			return r.arithmetic(e, needs)
		}
	case *syntax.Call:
		if name, ok := e.Fn.(*syntax.Name); ok && len(e.Args) == 1 && name.ID == "abs" {
			x, err := r.term(e.Args[0], needs)
			return &term{op: absTerm, x: x}, err
		} else if ok && len(e.Args) == 1 && name.ID == "len" {
			hole, isLen = e.Args[0], true
		}
	}
	if n, ok := holeNumber(hole); ok && n < len(r.holes) && r.holes[n].variables == nil {
		typ := r.holes[n].typ
		if isLen && (typ.name == "str" || typ.name == "S" || len(typ.elems) > 0) || !isLen && typ.name == "int" {
			*needs |= 1 << n
			return &term{op: holeTerm, n: int64(n)}, nil
		}
	}
	return nil, fmt.Errorf("a condition takes ints, int holes, len of other holes, limit, abs, +, -, * and //, but not %s", syntax.Print(e))
}

func (r *conditionReader) arithmetic(e *syntax.Binary, needs *uint) (*term, error) {
	x, err := r.term(e.X, needs)
	if err != nil {
		return nil, err
	}
	y, err := r.term(e.Y, needs)
	if err != nil {
		return nil, err
	}
	t := &term{op: e.Op, x: x, y: y}
	if x.op == constantTerm && y.op == constantTerm {
		t = &term{op: constantTerm, n: t.value(nil, 0)}
	}
	return t, nil
}

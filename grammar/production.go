package grammar

import (
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Sort is a class of expressions: those of one type that are closed, or that
// use a variable of the comprehensions around them.
type Sort struct {
	Type     *eval.Type
	Variable *eval.Type // nil for closed expressions
	Second   *eval.Type // nil unless there are two variables: of one comprehension, or of an outer and an inner
}

// A Production is a rule at concrete types. It must not be changed.
type Production struct {
	Rule  *Rule
	Sort  Sort
	Holes []Sort
	// Copies holds the one copy of a Copy rule, or all the items of an Item rule.
	Copies []*Copied
	// OfSecond says that a Variable rule gives the second variable.
	OfSecond bool
	indexes  int // the picks of an Index rule
}

// A Slot is a place for an expression: a hole of its parent, or the root.
type Slot struct {
	Parent *Production // nil at the root
	Index  int
	Sort   Sort
}

// Slot returns hole i of p.
func (p *Production) Slot(i int) Slot { return Slot{p, i, p.Holes[i]} }

// Binds reports whether p's template supplies a variable that hole i uses.
func (p *Production) Binds(i int) bool { return p.Rule.holes[i].variables != nil }

// String returns the rule's text, or the source of a copy.
func (p *Production) String() string {
	if p.Rule.kind == Copy {
		return p.Copies[0].Source.String()
	}
	return p.Rule.text
}

// A production that is not a Template stands for a series of leaves, its picks.

const (
	firstInteger = 3
	// integerTail shapes the odds of the Integer rule. A share (3/n)**integerTail of them goes to n and above.
	integerTail = 0.3
	characters  = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"
)

// Picks returns how many leaves p stands for. They are numbered from 0, likeliest first.
func (p *Production) Picks() int {
	switch p.Rule.kind {
	case Integer:
		return 1 << 30
	case Index:
		return p.indexes
	case Character:
		return len(characters)
	}
	return len(p.Copies)
}

// PickProbability returns the probability of a pick, given p.
func (p *Production) PickProbability(pick int) float64 {
	if p.Rule.kind == Integer {
		n := float64(firstInteger + pick)
		return math.Pow(firstInteger/n, integerTail) * -math.Expm1(-integerTail*math.Log1p(1/n))
	}
	return 1 / float64(max(p.Picks(), 1))
}

// Pick returns the value of a pick.
func (p *Production) Pick(pick int) eval.Value {
	switch p.Rule.kind {
	case Integer:
		return eval.IntValue(firstInteger + pick)
	case Index:
		return eval.IntValue(pick)
	case Character:
		return eval.Value(value.ASCII(characters[pick : pick+1]))
	}
	return p.Copies[pick].Value
}

// PickOn is Pick for one of the puzzle's Instances.
func (p *Production) PickOn(pick, instance int) eval.Value {
	if p.Copies != nil && p.Copies[pick].Values != nil {
		return p.Copies[pick].Values[instance]
	}
	return p.Pick(pick)
}

func (p *Production) pickSource(pick int) *eval.Expr {
	switch p.Rule.kind {
	case Copy, Item:
		return p.Copies[pick].Source
	}
	return eval.LiteralExpr(p.Pick(pick))
}

// open returns the forms of p within a scope, one for each choice of the holes that use its variables.
// A production that binds a variable of its own may stand where there is just one, and its body then sees both.
func (p *Production) open(scope Sort) []*Production {
	const mostHoles = 3
	var bodies uint
	for i, hole := range p.Holes {
		if hole.Second != nil || hole.Variable != nil && scope.Second != nil {
			return nil
		} else if hole.Variable != nil {
			bodies |= 1 << i
		}
	}
	if len(p.Holes) > mostHoles || bodies&(bodies-1) != 0 {
		return nil
	}
	var forms []*Production
	for choice := uint(1); choice < 1<<len(p.Holes); choice++ {
		if choice&bodies != bodies {
			continue
		}
		form := &Production{Rule: p.Rule, Sort: Sort{p.Sort.Type, scope.Variable, scope.Second}, Holes: slices.Clone(p.Holes)}
		for i, hole := range p.Holes {
			if bodies>>i&1 != 0 {
				form.Holes[i] = Sort{hole.Type, scope.Variable, hole.Variable}
			} else if choice>>i&1 != 0 {
				form.Holes[i] = Sort{hole.Type, scope.Variable, scope.Second}
			}
		}
		forms = append(forms, form)
	}
	return forms
}

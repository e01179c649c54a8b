package grammar

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Copied is a value that a solution can take from its puzzle.
type Copied struct {
	Value eval.Value
	// Values has its value on each of the puzzle's Instances, or the zero Value where it has none. It is nil if they are all Value.
	Values []eval.Value
	Type   *eval.Type
	// Source is an expression for Value over the puzzle's parameters.
	Source *eval.Expr
	// Param is the first parameter with this value, or empty.
	Param string
	// Places holds the constants of the puzzle's tree that have this value.
	Places []eval.Node
}

// findCopies merges what the puzzle knows by value, and leaves out what no rule could take.
func findCopies(p *eval.Puzzle) (copies []*Copied) {
	byValue := map[uint64]*Copied{}
	for i, known := range p.Known() {
		values := valuesOn(p, i, known)
		if len(values) == 1 {
			known.Value, values = values[0], nil
		}
		t, key := eval.TypeOf(known.Value), known.Value.Hash()
		if values != nil {
			present := slices.DeleteFunc(slices.Clone(values), func(v eval.Value) bool { return !v.OK() })
			if 2*len(present) < len(values) {
				continue
			}
			t, key = cmp.Or(eval.CommonType(present...), t), 0
			for _, v := range values {
				key = key*hashFactor + v.Hash()
			}
		}
		f, _ := known.Value.Float()
		if t == nil || t == eval.Bool && values == nil || math.IsInf(f, 0) || math.IsNaN(f) {
			continue
		}
		if byValue[key] == nil {
			byValue[key] = &Copied{Value: known.Value, Values: values, Type: t, Source: known.Expr, Param: known.Param}
			copies = append(copies, byValue[key])
		}
		c := byValue[key]
		if known.Param == "" {
			c.Places = append(c.Places, known.Place)
		}
	}
	return copies
}

const hashFactor = 0x9E3779B97F4A7C15

// valuesOn returns the values of item i of p.Known on p's instances, or nil if they are all known.Value.
func valuesOn(p *eval.Puzzle, i int, known eval.Constant) (values []eval.Value) {
	const mostSteps = 200_000
	switch {
	case p.Lone(), len(syntax.Names(handle.Unwrap(known.Expr))) == 0:
		return nil
	case known.Param != "":
		for _, instance := range p.Instances() {
			values = append(values, instance.Inputs[i])
		}
	default:
		for evaluation := range p.EvaluateEach(context.Background(), known.Expr, eval.Limits{Steps: mostSteps}) {
			values = append(values, evaluation.Value)
		}
	}
	if !slices.ContainsFunc(values, func(v eval.Value) bool { return v.Hash() != known.Value.Hash() }) {
		return nil
	}
	return values
}

// All returns the copy's Values, or else just its Value.
func (c *Copied) All() []eval.Value {
	if c.Values == nil {
		return []eval.Value{c.Value}
	}
	return c.Values
}

// given reports whether the puzzle gives c outright, and does not compute it.
func (c *Copied) given() bool { return c.Param != "" || c.Source.IsLiteral() }

// longestCopy returns the greatest length of a parameter or a literal, up to a bound.
func longestCopy(copies []*Copied) (longest int) {
	const bound = 128
	for _, c := range copies {
		for _, v := range c.All() {
			size, _ := v.Len()
			if c.given() {
				longest = max(longest, size)
			}
		}
	}
	return min(longest, bound)
}

const (
	mostItems      = 64  // of each type, and that are looked at in a list, a tuple or a set
	mostCharacters = 256 // that are looked at in a string
)

// An itemFinder lists the parts of copies that are no copies themselves.
type itemFinder struct {
	seen  map[uint64]bool
	items map[*eval.Type][]*Copied
}

func findItems(copies []*Copied) map[*eval.Type][]*Copied {
	f := itemFinder{map[uint64]bool{}, map[*eval.Type][]*Copied{}}
	for _, c := range copies {
		f.seen[c.Value.Hash()] = true
	}
	for _, c := range copies {
		if c.given() && c.Values == nil { // the parts of one instance say nothing of the others
			f.open(c)
		}
	}
	return f.items
}

// open adds the first parts of c.
func (f *itemFinder) open(c *Copied) {
	left := mostItems
	switch c.Type.Kind {
	case eval.StrKind:
		left = mostCharacters
	case eval.DictKind:
		left = math.MaxInt
	}
	for part := range eval.Parts(c.Value, c.Type, c.Source) {
		f.add(part)
		left--
		if left == 0 {
			break
		}
	}
}

func (f *itemFinder) add(part eval.Part) {
	t := part.Type
	if len(f.items[t]) >= mostItems || t == eval.Bool {
		return
	}
	key := part.Value.Hash()
	if f.seen[key] {
		return
	}
	f.seen[key] = true
	item := &Copied{Value: part.Value, Type: t, Source: part.Expr()}
	if item.Source == nil {
		return
	}
	f.items[t] = append(f.items[t], item)
	if t != eval.Str {
		f.open(item)
	}
}

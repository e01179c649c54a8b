package grammar

import (
	"math"

	"github.com/p3synth/p3synth/eval"
)

// Copied is a value that a solution can take from its puzzle.
type Copied struct {
	Value eval.Value
	Type  *eval.Type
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
	for _, known := range p.Known() {
		t := eval.TypeOf(known.Value)
		f, _ := known.Value.Float()
		if t == nil || t == eval.Bool || math.IsInf(f, 0) || math.IsNaN(f) {
			continue
		}
		key := known.Value.Hash()
		if byValue[key] == nil {
			byValue[key] = &Copied{Value: known.Value, Type: t, Source: known.Expr, Param: known.Param}
			copies = append(copies, byValue[key])
		}
		if c := byValue[key]; known.Param == "" {
			c.Places = append(c.Places, known.Place)
		}
	}
	return copies
}

// given reports whether the puzzle gives c outright, and does not compute it.
func (c *Copied) given() bool { return c.Param != "" || c.Source.IsLiteral() }

// longestCopy returns the greatest length of a parameter or a literal, up to a bound.
func longestCopy(copies []*Copied) (longest int) {
	const bound = 128
	for _, c := range copies {
		if c.given() {
			size, _ := c.Value.Len()
			longest = max(longest, size)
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
		if c.given() {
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

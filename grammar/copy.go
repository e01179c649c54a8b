package grammar

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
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

func findCopies(p *eval.Puzzle) (copies []*Copied) {
	byValue := map[uint64]*Copied{}
	add := func(copied eval.Value, source *eval.Expr) *Copied {
		t, v := eval.TypeOf(copied), value.Value(copied)
		if t == nil || t == eval.Bool || v.IsFloat() && v.Float()-v.Float() != 0 {
			return new(Copied)
		}
		key := value.Fingerprint(v)
		if byValue[key] == nil {
			byValue[key] = &Copied{Value: copied, Type: t, Source: source}
			copies = append(copies, byValue[key])
		}
		return byValue[key]
	}
	for _, param := range p.Params {
		if c := add(param.Value, handle.Wrap[eval.Expr](&syntax.Name{ID: param.Name})); c.Param == "" {
			c.Param = param.Name
		}
	}
	for _, constant := range p.Constants() {
		c := add(constant.Value, constant.Expr)
		c.Places = append(c.Places, constant.Place)
	}
	return copies
}

// longestCopy returns the greatest length of a parameter or a literal, up to a bound.
func longestCopy(copies []*Copied) (longest int) {
	const bound = 128
	for _, c := range copies {
		if size, _ := c.Value.Len(); c.Param != "" || isLiteral(c.Source) {
			longest = max(longest, size)
		}
	}
	return min(longest, bound)
}

// mostItems bounds the items of each type, and the parts that are looked at in each container.
const mostItems = 64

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
		if literal := isLiteral(c.Source); literal || c.Param != "" {
			f.open(c, literal)
		}
	}
	return f.items
}

func isLiteral(e *eval.Expr) bool {
	switch handle.Unwrap(e).(type) {
	case *syntax.Const, *syntax.Display, *syntax.Dict:
		return true
	}
	return false
}

// open adds the parts of c. Unless they are to be literals, the items of a sequence are written as indexing.
func (f *itemFinder) open(c *Copied, literal bool) {
	v, t := value.Value(c.Value), c.Type
	switch t.Kind {
	case eval.StrKind:
		for s, n := v.Str(), 0; s != "" && n < 4*mostItems; n++ {
			_, size := value.DecodeRune(s)
			f.add(value.Str(s[:size]), t, nil)
			s = s[size:]
		}
	case eval.ListKind, eval.TupleKind:
		items, _ := v.Items()
		for i, item := range items[:min(len(items), mostItems)] {
			var source *eval.Expr
			if !literal {
				source = handle.Wrap[eval.Expr](&syntax.Index{X: handle.Unwrap(c.Source), Index: &syntax.Const{Value: int64(i)}})
			}
			f.add(item, t.Item(i), source)
		}
	case eval.SetKind:
		members := slices.Collect(v.Set().All())
		for _, member := range members[:min(len(members), mostItems)] {
			f.add(member, t.Elems[0], nil)
		}
	case eval.DictKind:
		for key, item := range v.Dict().All() {
			f.add(key, t.Elems[0], nil)
			f.add(item, t.Elems[1], nil)
		}
	}
}

// add takes a source of nil for a literal.
func (f *itemFinder) add(v value.Value, t *eval.Type, source *eval.Expr) {
	if len(f.items[t]) >= mostItems || t == eval.Bool {
		return
	}
	key, literal := value.Fingerprint(v), source == nil
	if f.seen[key] {
		return
	}
	if f.seen[key] = true; literal {
		source = eval.LiteralExpr(eval.Value(v))
	}
	if source != nil {
		item := &Copied{Value: eval.Value(v), Type: t, Source: source}
		if f.items[t] = append(f.items[t], item); t != eval.Str {
			f.open(item, literal)
		}
	}
}

package infer

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/search"
)

// A kind is the outermost type of a value, as one bit. Several bits make a set of kinds.
type kind uint16

const (
	integer kind = 1 << iota
	text
	list
	float
	boolean
	dict
	tuple
	set
	none
	anything kind = 1<<iota - 1

	number    = integer | float
	sequence  = text | list | tuple
	container = sequence | dict | set
	hashable  = anything &^ (list | dict | set)
)

var (
	kindsOfValues = map[value.Kind]kind{
		value.IntKind: integer, value.BigIntKind: integer, value.StrKind: text, value.ListKind: list, value.FloatKind: float,
		value.BoolKind: boolean, value.DictKind: dict, value.TupleKind: tuple, value.SetKind: set, value.NoneKind: none,
	}
	kindsOfTypes = [...]kind{
		eval.IntKind: integer, eval.StrKind: text, eval.ListKind: list, eval.FloatKind: float, eval.BoolKind: boolean,
		eval.DictKind: dict, eval.TupleKind: tuple, eval.SetKind: set, eval.NoneKind: none, eval.AnyKind: anything,
		eval.UnionKind: 0, eval.LiteralKind: 0,
	}
)

// kindOf returns 0 for a value that cannot be an answer.
func kindOf(v value.Value) kind { return kindsOfValues[v.Kind()] }

// kindsOf returns the kinds of the values of a type that is no union.
func kindsOf(t *eval.Type) kind {
	kinds := kindsOfTypes[t.Kind]
	for _, choice := range t.Choices() {
		kinds |= kindOf(value.Value(choice))
	}
	return kinds
}

// A clue says that a slot has one of some kinds. Its weight is what any other kind costs, in half bits.
type clue struct {
	kinds  kind
	weight int
}

// The weights of clues.
const (
	faint  = 2  // it is a little more usual
	likely = 5  // other kinds would work, but would be odd
	sure   = 10 // other kinds raise, or never compare equal
)

// A role is a way to reach the parts of a container.
type role uint8

const (
	iterated  role = iota // what a loop over it gives
	indexed               // what x[key] gives
	subscript             // that key
	roles
)

// A slot stands for the values of some variables and expressions that are taken to have one type.
type slot struct {
	joined   *slot // if not nil, this slot has become part of that one
	clues    []clue
	seen     kind // kinds that the puzzle shows or tests for here. Several suggest mixed contents.
	tested   kind // those of them that it tests for
	parts    [roles]*slot
	fields   []field
	lengths  []int         // that it is unpacked into, or compared with
	examples []value.Value // containers of mixed contents that it meets
}

// A field is the part of a container at a constant index or key.
type field struct {
	key  value.Value
	slot *slot
}

// The bounds on what one slot remembers.
const (
	mostFields   = 24
	mostLengths  = 3
	mostExamples = 2
)

func (s *slot) root() *slot {
	for s.joined != nil {
		if s.joined.joined != nil {
			s.joined = s.joined.joined
		}
		s = s.joined
	}
	return s
}

// expect adds a clue, and returns s. Repeating a clue adds nothing.
func (s *slot) expect(kinds kind, weight int) *slot {
	s = s.root()
	if i := slices.IndexFunc(s.clues, func(c clue) bool { return c.kinds == kinds }); i >= 0 {
		s.clues[i].weight = max(s.clues[i].weight, weight)
	} else {
		s.clues = append(s.clues, clue{kinds, weight})
	}
	return s
}

// show notes that s may well have these kinds among others.
func (s *slot) show(kinds kind) *slot {
	s.root().seen |= kinds
	return s
}

// of returns a new slot that is sure to have one of some kinds.
func of(kinds kind) *slot { return new(slot).expect(kinds, sure) }

// holding returns a new slot for a container of items.
func holding(kinds kind, item *slot) *slot {
	s := of(kinds)
	s.parts[iterated] = item
	return s
}

// row returns a new slot for a tuple of these items.
func row(items ...*slot) *slot {
	s := new(slot).expect(tuple, likely)
	s.unpack(items)
	return s
}

// unpack notes that s has just these items.
func (s *slot) unpack(items []*slot) {
	s.expect(sequence, sure).expect(list|tuple, likely).hasLength(len(items))
	for i, item := range items {
		join(s.field(value.Int(i)), item)
	}
}

func (s *slot) hasLength(n int) {
	if s = s.root(); n <= mostFields && len(s.lengths) < mostLengths && !slices.Contains(s.lengths, n) {
		s.lengths = append(s.lengths, n)
	}
}

func (s *slot) part(r role) *slot {
	if s = s.root(); s.parts[r] == nil {
		s.parts[r] = new(slot)
	}
	return s.parts[r]
}

// item notes that s is iterated over, and returns what that gives.
func (s *slot) item() *slot { return s.expect(container, sure).part(iterated) }

// field returns the slot of s[key], for a key that is a small int or a string.
func (s *slot) field(key value.Value) *slot {
	s = s.root()
	if f := s.find(key); f != nil {
		return f
	} else if len(s.fields) >= mostFields {
		return s.part(indexed)
	}
	s.fields = append(s.fields, field{key, new(slot)})
	return s.fields[len(s.fields)-1].slot
}

// find is field, but returns nil if there is none yet.
func (s *slot) find(key value.Value) *slot {
	for _, f := range s.fields {
		if sameKey(f.key, key) {
			return f.slot
		}
	}
	return nil
}

func sameKey(a, b value.Value) bool {
	return a.Same(b) || a.Is(value.StrKind) && b.Is(value.StrKind) && a.Str() == b.Str()
}

// join makes one slot of two, and returns it.
func join(a, b *slot) *slot {
	if a, b = a.root(), b.root(); a == b {
		return a
	}
	b.joined = a
	a.absorb(b)
	// A slot can hold itself, so this ends only because it makes no new slots.
	for r, part := range b.parts {
		if a = a.root(); a.parts[r] == nil {
			a.parts[r] = part
		} else if part != nil {
			join(a.parts[r], part)
		}
	}
	for _, f := range b.fields {
		a = a.root()
		if own := a.find(f.key); own != nil {
			join(own, f.slot)
		} else if len(a.fields) < mostFields {
			a.fields = append(a.fields, f)
		}
	}
	return a.root()
}

// absorb adds what is known of other, apart from its parts and fields.
func (s *slot) absorb(other *slot) {
	for _, c := range other.clues {
		s.expect(c.kinds, c.weight)
	}
	for _, n := range other.lengths {
		s.hasLength(n)
	}
	s.seen, s.tested = s.seen|other.seen, s.tested|other.tested
	s.examples = append(s.examples, other.examples[:min(len(other.examples), mostExamples-len(s.examples))]...)
}

// against returns the weight of the clues that rule a kind out.
func (s *slot) against(k kind) (weight int) {
	for _, c := range s.root().clues {
		if c.kinds&k == 0 {
			weight += c.weight
		}
	}
	return weight
}

// is reports whether the clues favour one of these kinds over all others.
func (s *slot) is(kinds kind) bool {
	inside, outside := 1<<30, 1<<30
	for k := kind(1); k < anything; k <<= 1 {
		if k&kinds != 0 {
			inside = min(inside, s.against(k))
		} else {
			outside = min(outside, s.against(k))
		}
	}
	return inside < outside
}

// slotOfValue returns a new slot for a constant.
func slotOfValue(v value.Value, depth int) *slot {
	const deepest, mostItems = 4, 12
	k := kindOf(v)
	s := slotOfKind(k)
	if depth > deepest || k&container == 0 || k == text {
		return s
	}
	keys, items := partsOf(v)
	mixed := eval.TypeOf(eval.Value(v)) == nil
	if mixed && search.Plain(eval.Value(v)) {
		s.examples = []value.Value{v}
	}
	isRow := k == tuple && len(items) > 0 && len(items) <= mostItems
	if isRow {
		s.hasLength(len(items))
	}
	for i, item := range items[:min(len(items), mostItems)] {
		inner := slotOfValue(item, depth+1)
		switch {
		case isRow:
			join(s.field(value.Int(i)), inner)
		case k != dict:
			join(s.part(iterated), inner)
		case mixed && keys[i].Is(value.StrKind):
			join(s.part(iterated), slotOfKind(text))
			join(s.field(keys[i]), inner)
		default:
			join(s.part(iterated), slotOfValue(keys[i], depth+1))
			join(s.part(indexed), inner)
		}
	}
	return s
}

// slotOfKind returns a new slot for a constant of a kind, which may be 0.
func slotOfKind(k kind) *slot {
	switch k {
	case 0, none: // None stands in for a missing value of any type
		return new(slot).show(k)
	case integer:
		return of(number|boolean).expect(integer, faint).show(k)
	case float:
		return of(number).expect(float, likely).show(k)
	}
	return of(k).show(k)
}

// slotOfType returns a new slot for a variable with an annotation.
func slotOfType(t *eval.Type) *slot {
	s := new(slot)
	var kinds kind
	for _, alternative := range t.Alternatives() {
		kinds |= kindsOf(alternative)
		for i, elem := range alternative.Elems {
			switch {
			case alternative.Kind == eval.TupleKind && !alternative.Variadic:
				s.hasLength(len(alternative.Elems))
				join(s.field(value.Int(i)), slotOfType(elem))
			case elem == eval.Any:
			case i == 0:
				join(s.part(iterated), slotOfType(elem))
			default:
				join(s.part(indexed), slotOfType(elem))
			}
		}
	}
	if t.Kind == eval.UnionKind {
		s.show(kinds)
	}
	return s.expect(kinds, sure+likely)
}

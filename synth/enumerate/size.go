package enumerate

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A value may take only so many bytes. A likely expression may have a large value,
// such as [0] * n, but the limit shrinks as the search goes on, to keep candidates cheap.
const (
	itemBytes      = 16
	entryBytes     = 4 * itemBytes // of a set or a dict
	wordBytes      = 64            // more than a word of a big int takes, because arithmetic on it is slow
	leastSizeLimit = 1 << 10
	usualSizeLimit = 1 << 12
	// The limit is this over the number of expressions so far.
	sizeBudget = 1 << 30
	// The limit fits a list of scale times the puzzle's greatest number, if that is at most longest.
	scale       = 3
	longest     = 100_000
	usualLength = 40 // that rules aim for, where the puzzle has no greater number
)

// sizeLimitsFor returns the bounds on the size limit, and on the length that rules aim for, in a puzzle with the given copies.
func sizeLimitsFor(copies []*grammar.Copied) (least, most, length int) {
	least, most, length = leastSizeLimit, usualSizeLimit, usualLength
	for _, c := range copies {
		for _, v := range c.All() {
			if size := sizeOf(value.Value(v), itemBytes*longest); size <= itemBytes*longest {
				least, most = max(least, min(2*size, usualSizeLimit)), max(most, scale*size)
			}
			if n := int(grammar.Measure(v)); n <= longest {
				most, length = max(most, scale*itemBytes*n), max(length, 2*n+usualLength/4)
			}
		}
	}
	return least, most, length
}

// sizeOf returns the size of v, or limit+1 if that is more, or if v can be no answer.
func sizeOf(v value.Value, limit int) int { return byteWeights.Size(v, limit) }

var byteWeights = value.Weights{
	Sequence: value.ContainerWeight{Base: 2 * itemBytes, Each: itemBytes},
	Set:      value.ContainerWeight{Base: 4 * entryBytes, Each: entryBytes},
	Dict:     value.ContainerWeight{Base: 2 * entryBytes, Each: entryBytes},
	FreeInts: true,
	Leaf: func(v value.Value) int {
		switch kind := v.Kind(); {
		case kind == value.StrKind:
			return len(v.Str())
		case kind == value.BigIntKind:
			return wordBytes * len(v.Big().Bits())
		case kind == value.IntKind, kind == value.BoolKind, kind == value.FloatKind && math.Abs(v.Float()) <= math.MaxFloat64:
			return 0
		}
		return value.TooLarge
	},
}

// population returns how many values a type has, or infinity. As for a fingerprint, the order of a dict counts.
func population(t *eval.Type) float64 {
	switch {
	case t.Kind == eval.BoolKind:
		return 2
	case t.Kind == eval.SetKind:
		return math.Exp2(population(t.Elems[0]))
	case t.Kind == eval.TupleKind && !t.Variadic:
		count := 1.0
		for _, elem := range t.Elems {
			count *= population(elem)
		}
		return count
	case t.Kind == eval.DictKind && population(t.Elems[0]) < 100:
		count := 1.0
		for keys := 1.0; keys <= population(t.Elems[0]); keys++ {
			count = 1 + count*keys*population(t.Elems[1])
		}
		return count
	}
	return math.Inf(1)
}

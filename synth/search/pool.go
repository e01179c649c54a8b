package search

import (
	"math"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Pool holds what the strategies pass to each other: building blocks of each
// type, and the nearest miss. Its values are frozen and last for the whole search.
type Pool struct {
	puzzle  *eval.Puzzle
	values  map[*eval.Type][]eval.Value
	nearest *NearMiss
	notes   map[any]any
}

// A NearMiss is a wrong answer and the first condition that it failed.
type NearMiss struct {
	Answer   eval.Value
	Distance float64
	Miss     eval.Miss
}

// PoolSize is how many values of each type a Pool takes.
const PoolSize = 4096

func newPool(p *eval.Puzzle) *Pool {
	return &Pool{puzzle: p, values: map[*eval.Type][]eval.Value{}, notes: map[any]any{}}
}

// Offer adds a value of a type, unless the pool has enough of them, and reports
// whether it wants more. It copies v unless that is frozen for good.
func (p *Pool) Offer(of *eval.Type, v eval.Value) bool {
	values := p.values[of]
	if len(values) < PoolSize {
		p.values[of] = append(values, clone(v))
	}
	return len(values)+1 < PoolSize
}

// Values returns the values of a type that have been offered, in that order: the enumerator's likeliest first.
func (p *Pool) Values(of *eval.Type) []eval.Value { return p.values[of] }

// Nearest returns the measured answer with the least distance, or nil.
func (p *Pool) Nearest() *NearMiss { return p.nearest }

// Shared returns the one value of type T in a search, which build makes when it is first asked for.
func Shared[T any](p *Pool, build func() *T) *T {
	key := (*T)(nil)
	if p.notes[key] == nil {
		p.notes[key] = build()
	}
	return p.notes[key].(*T)
}

// consider reports whether an answer is clearly the nearest miss so far.
func (p *Pool) consider(answer eval.Value, feedback *eval.Feedback) bool {
	best := math.Inf(1)
	if p.nearest != nil {
		best = p.nearest.Distance
	}
	if feedback.Distance >= best || len(feedback.Misses) == 0 || !p.puzzle.Type.Holds(answer) {
		return false
	}
	failed := feedback.Misses[0]
	failed.Left, failed.Right = Hold(failed.Left), Hold(failed.Right)
	if failed.Need < eval.Truthy && (!failed.Left.OK() || !failed.Right.OK()) {
		failed.Need = eval.Truthy
	}
	failed.Site = new(*failed.Site) // the Line of the run's own Site changes with each run
	p.nearest = &NearMiss{clone(answer), feedback.Distance, failed}
	const clearly = 0.01
	return feedback.Distance < best-clearly
}

// Hold returns a lasting copy of an operand in feedback, or the zero Value if it is huge,
// cyclic or not plain data.
func Hold(v eval.Value) eval.Value {
	if !Plain(v) {
		return eval.Value{}
	}
	return clone(v)
}

func clone(v eval.Value) eval.Value { return eval.Value(value.Clone(value.Value(v))) }

// Plain reports whether Hold can copy v.
func Plain(v eval.Value) bool {
	const mostParts = 1 << 17
	return partWeights.Size(value.Value(v), mostParts) <= mostParts
}

var partWeights = value.Weights{
	Sequence: value.ContainerWeight{Each: 1},
	Set:      value.ContainerWeight{Each: 1},
	Dict:     value.ContainerWeight{Each: 2},
	FreeInts: true,
	Deepest:  9,
	Leaf: func(v value.Value) int {
		const bytesPerPart = 16
		switch v.Kind() {
		case value.FailKind, value.ObjectKind:
			return value.TooLarge
		case value.StrKind, value.BytesKind:
			return len(v.Str()) / bytesPerPart
		case value.BigIntKind:
			return len(v.Big().Bits())
		}
		return 0
	},
}

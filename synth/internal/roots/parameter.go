package roots

import (
	"iter"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/sample"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A Parameter is a number that chooses from a family of answers: one in the answer, or one that describes it.
type Parameter struct {
	// Value is the int or float that gives the present answer.
	Value value.Value
	// At returns the answer for another value, or Fail.
	At func(value.Value) value.Value
	// mayPlateau says that a step of one may do nothing where a long step would.
	mayPlateau bool
}

// A lister lists the parameters that may bear on a fault.
type lister struct {
	*locate.Fault
	*sample.Sampler
}

// kinds lists the kinds of parameter, the likeliest first.
var kinds = []struct {
	part ablation.Part
	list func(lister) []Parameter
}{
	{ablation.Register("root", "a number"), lister.numbers},
	{ablation.Register("root", "a numeral"), lister.numerals},
	{ablation.Register("root", "a length"), inContainers(lister.lengths)},
	{ablation.Register("root", "copies of a piece"), inContainers(lister.repeats)},
	{ablation.Register("root", "parts overwritten"), inContainers(lister.overwrites)},
	{ablation.Register("root", "an order of magnitude"), lister.magnitudes},
}

// Parameters yields the parameters that may bear on a fault.
func Parameters(s *sample.Sampler, f *locate.Fault) iter.Seq[Parameter] {
	return func(yield func(Parameter) bool) {
		for _, kind := range kinds {
			if !s.Uses(kind.part) {
				continue
			}
			for _, p := range kind.list(lister{f, s}) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func inContainers(list func(lister, *tree.Node) []Parameter) func(lister) []Parameter {
	const mostContainers = 2
	return func(l lister) (found []Parameter) {
		for _, n := range tree.First(l.Containers(), mostContainers) {
			found = append(found, list(l, n)...)
		}
		return found
	}
}

// mostOfAKind bounds the parameters of the kinds that could have many.
const mostOfAKind = 8

func (l lister) numbers() (found []Parameter) {
	for _, n := range l.Suspects() {
		if tree.IsNumber(n.Type) && len(found) < mostOfAKind {
			found = append(found, Parameter{n.Value, func(x value.Value) value.Value { return l.With(n, x) }, true})
		}
	}
	return found
}

func (l lister) numerals() (found []Parameter) {
	for _, n := range l.Suspects() {
		if !n.IsText() || len(found) >= mostOfAKind {
			continue
		}
		for _, numeral := range l.Numerals(n.Value) {
			found = append(found, Parameter{numeral.Value, func(x value.Value) value.Value { return l.With(n, l.Rewrite(numeral, x)) }, true})
		}
	}
	return found
}

// count returns a Parameter that is now at start and cannot be huge. parts gives the node's parts for a count, or nil.
func (l lister) count(n *tree.Node, start int, parts func(count int) []value.Value) Parameter {
	return Parameter{Value: value.Int(start), At: func(x value.Value) value.Value {
		if !within(x, l.MostParts) {
			return value.Fail
		}
		if changed := parts(int(x.Small())); changed != nil {
			return l.WithParts(n, changed)
		}
		return value.Fail
	}}
}

func within(x value.Value, most int) bool {
	return x.IsSmall() && x.Small() <= int64(most) && x.Small() >= -int64(most)
}

func (l lister) lengths(n *tree.Node) (found []Parameter) {
	parts := l.Parts(n.Value)
	for _, filler := range sample.Fillers {
		found = append(found, l.count(n, len(parts), func(size int) []value.Value { return l.Resize(n.Type, parts, size, filler) }))
	}
	return found
}

// pieces returns parts that may be worth repeating in a node. In a string one may be several characters.
func (l lister) pieces(n *tree.Node) (pieces []value.Value) {
	const fromConstants, fromAnswer, atRandom, constantsConsidered, largestPiece = 6, 2, 3, 64, 16
	partType, parts := tree.PartType(n.Type, 0), l.Parts(n.Value)
	known := slices.Clone(tree.First(l.Constants.Of(partType), constantsConsidered))
	known = slices.DeleteFunc(known, func(v value.Value) bool { return tree.Size(v) > largestPiece })
	if len(known) > fromConstants {
		random.Shuffle(l.Rand, known)
	}
	for _, v := range tree.First(known, fromConstants) {
		pieces = append(pieces, v)
		if n.Type == eval.Str {
			pieces = append(pieces, l.Text(v.Str()+random.Pick(l.Rand, l.Constants.Separators)))
		}
	}
	pieces = append(pieces, l.Coerce(value.Int(l.Visit), partType), l.Coerce(value.Int(1), partType))
	if n.Type == eval.Str {
		pieces = append(pieces, value.ASCII(" "))
	}
	for range min(len(parts), fromAnswer) {
		pieces = append(pieces, random.Pick(l.Rand, parts))
	}
	for range atRandom {
		pieces = append(pieces, l.Part(n.Type, parts, 0))
	}
	if n.Type == eval.Str && len(parts) <= largestPiece {
		pieces = append(pieces, n.Value)
	}
	return slices.DeleteFunc(l.Distinct(pieces), func(v value.Value) bool { return n.Type == eval.Str && !v.Truth() })
}

// repeats add copies of a piece at either end, or take copies away.
func (l lister) repeats(n *tree.Node) (found []Parameter) {
	if tree.Keyed(n.Type) {
		return nil
	}
	for _, piece := range l.pieces(n) {
		for _, at := range slices.Compact([]int{tree.Len(n.Value), 0}) {
			found = append(found, l.count(n, 0, func(count int) []value.Value { return l.repeat(n, piece, at, count) }))
		}
	}
	return found
}

func (l lister) repeat(n *tree.Node, piece value.Value, at, count int) []value.Value {
	switch {
	case n.Type == eval.Str && count < 0:
		return []value.Value{l.Text(strings.Replace(n.Value.Str(), piece.Str(), "", -count))}
	case n.Type == eval.Str:
		s, split := n.Value.Str(), l.Math.Offset(n.Value, at)
		return []value.Value{l.Text(s[:split] + strings.Repeat(piece.Str(), count) + s[split:])}
	case count >= 0:
		return slices.Insert(append([]value.Value{}, l.Parts(n.Value)...), at, slices.Repeat([]value.Value{piece}, count)...)
	}
	return slices.DeleteFunc(slices.Clone(l.Parts(n.Value)), func(part value.Value) bool {
		dropped := count < 0 && tree.Same(part, piece)
		if dropped {
			count++
		}
		return dropped
	})
}

// overwrites turn the last parts into a piece, which keeps the length.
func (l lister) overwrites(n *tree.Node) (found []Parameter) {
	parts := l.Parts(n.Value)
	if len(parts) < 2 {
		return nil
	}
	for _, piece := range tree.First(l.pieces(n), mostOfAKind) {
		found = append(found, l.count(n, 0, func(count int) []value.Value {
			changed := slices.Clone(parts)
			for i := len(changed) - 1; i >= 0 && count > 0; i-- {
				if !tree.Same(changed[i], piece) {
					changed[i], count = piece, count-1
				}
			}
			return changed
		}))
	}
	return found
}

// magnitudes add or drop an int's last digits or bits.
func (l lister) magnitudes() (found []Parameter) {
	const mostDigits = 8192
	for _, n := range l.Scalars() {
		if !n.IsInt() || !n.Value.Truth() || tree.Size(n.Value) > tree.MostWords {
			continue
		}
		for _, base := range []int{tree.Binary, tree.Decimal} {
			found = append(found, Parameter{Value: value.Int(0), At: func(x value.Value) value.Value {
				if !within(x, mostDigits) {
					return value.Fail
				}
				scale := l.Math.Binary(syntax.Pow, value.Int(base), value.Int(max(x.Small(), -x.Small())))
				if x.Small() < 0 {
					return l.With(n, l.Math.FloorDiv(n.Value, scale))
				}
				return l.With(n, l.Math.Mul(n.Value, scale))
			}})
		}
	}
	return found
}

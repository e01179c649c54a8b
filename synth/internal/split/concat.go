package split

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var concatenating = register("concatenate")

// A concatenator cuts wanted strings or lists into pieces. It spells a list as a string
// with a few bytes for each item, so that one method serves both.
type concatenator struct {
	*attempt
	texts  []string // the wanted outputs
	pieces []piece  // the cheapest first
	// startingAt lists, for each instance and offset, the pieces that can start there.
	startingAt [][][]int32
}

// A piece is an expression whose outputs are runs of some of the wanted ones.
type piece struct {
	candidate enumerate.Candidate
	texts     []string
	fits      mask
	cost      float64
}

// itemBytes is how many bytes spell an item of a list.
const itemBytes = 4

// What a concatenation pays, in bits, for each piece, and for a literal by its length.
const bitsPerPiece, bitsPerLiteral, bitsPerCharacter = 3, 4, 1.5

func newConcatenator(a *attempt) *concatenator {
	const longest = 400
	if t := a.Puzzle.Type; a.wanted == nil || t != eval.Str && t.Kind != eval.ListKind || !a.Uses(concatenating) {
		return nil
	}
	c := &concatenator{attempt: a}
	for _, wanted := range a.wanted {
		if tree.Len(wanted) > longest {
			return nil
		}
		c.texts = append(c.texts, spell(wanted))
		c.startingAt = append(c.startingAt, make([][]int32, len(c.texts[len(c.texts)-1])+1))
	}
	return c
}

func spell(v value.Value) string {
	items, isList := v.Items()
	if !isList {
		return v.Str()
	}
	text := make([]byte, 0, itemBytes*len(items))
	for _, item := range items {
		text = binary.LittleEndian.AppendUint32(text, uint32(value.Fingerprint(item)))
	}
	return string(text)
}

// add keeps a candidate if it could be a piece. One that fits only some instances may serve a branch, so fewer of those are kept.
func (c *concatenator) add(cursor enumerate.Cursor, outputs []value.Value) {
	const mostPieces, mostPartialPieces = 20_000, 3000
	if c == nil || len(c.pieces) >= mostPieces {
		return
	}
	var fits, nonEmpty mask
	for i, output := range outputs {
		c.Builder.Charge(tree.StepsToCopy)
		if output.OK() && output.Kind() == c.wanted[i].Kind() && tree.Len(output) <= tree.Len(c.wanted[i]) && strings.Contains(c.texts[i], spell(output)) {
			fits |= 1 << i
			if output.Truth() {
				nonEmpty |= 1 << i
			}
		} else if len(c.pieces) >= mostPartialPieces || c.branches == nil {
			return
		}
	}
	if nonEmpty == 0 || fits != c.all() && bits.OnesCount64(uint64(nonEmpty)) < 2 {
		return
	}
	p := piece{candidate: cursor.Candidate(), texts: make([]string, len(outputs)), fits: fits, cost: cursor.Bits() + bitsPerPiece}
	for i, v := range p.candidate.Values {
		if !fits.has(i) {
			continue
		}
		p.texts[i] = spell(value.Value(v))
		c.Builder.Charge(tree.StepsToAllocate + len(c.texts[i]))
		for at := range c.startingAt[i] {
			if strings.HasPrefix(c.texts[i][at:], p.texts[i]) {
				c.startingAt[i][at] = append(c.startingAt[i][at], int32(len(c.pieces)))
			}
		}
	}
	c.pieces = append(c.pieces, p)
}

// A cut is a place in each wanted output, and the cheapest known way to get there from their starts.
type cut struct {
	offsets []uint16
	cost    float64
	from    *cut
	piece   *piece // or nil for a literal
	settled bool
}

func (c *cut) progress() (sum int) {
	for _, offset := range c.offsets {
		sum += int(offset)
	}
	return sum
}

// search is Dijkstra's algorithm over the cuts of some instances. It returns the cut at their ends, or
// nil, and the cut that has come furthest for its cost.
func (c *concatenator) search(instances mask, mostCuts int) (end, furthest *cut) {
	var numbers []int
	total := 0
	for i, text := range c.texts {
		if instances.has(i) {
			numbers, total = append(numbers, i), total+len(text)
		}
	}
	start := &cut{offsets: make([]uint16, len(c.texts))}
	known, open := map[string]*cut{}, []*cut{start}
	offsets, key := make([]uint16, len(c.texts)), []byte(nil)
	reach := func(from *cut, p *piece, cost float64) {
		key = key[:0]
		for _, i := range numbers {
			key = binary.LittleEndian.AppendUint16(key, offsets[i])
		}
		c.Builder.Charge(tree.StepsToHash + len(key))
		if old := known[string(key)]; old == nil || from.cost+cost < old.cost {
			if old != nil {
				old.settled = true
			}
			next := &cut{offsets: slices.Clone(offsets), cost: from.cost + cost, from: from, piece: p}
			at, _ := slices.BinarySearchFunc(open, next, func(a, b *cut) int { return cmp.Compare(b.cost, a.cost) })
			known[string(key)], open = next, slices.Insert(open, at, next)
			c.Builder.Charge(2*tree.StepsToAllocate + len(open)/itemBytes)
		}
	}
	for furthest = start; len(open) > 0 && mostCuts > 0 && c.within(c.until); mostCuts-- {
		from := open[len(open)-1]
		open = open[:len(open)-1]
		if from.settled {
			continue
		} else if from.progress() == total {
			return from, from
		} else if from.progress() > furthest.progress() {
			furthest = from
		}
		for _, number := range c.fewestStarts(numbers, from) {
			if p := &c.pieces[number]; p.fits&instances == instances && c.follow(p, numbers, from, offsets) {
				reach(from, p, p.cost)
			}
		}
		for length := range c.sharedRuns(numbers, from) {
			for _, i := range numbers {
				offsets[i] = from.offsets[i] + uint16(length)
			}
			reach(from, nil, bitsPerPiece+bitsPerLiteral+bitsPerCharacter*float64(length))
		}
	}
	return nil, furthest
}

// fewestStarts returns the pieces that can start at a cut in the instance that has the fewest such.
func (c *concatenator) fewestStarts(numbers []int, at *cut) []int32 {
	starts := c.startingAt[numbers[0]][at.offsets[numbers[0]]]
	for _, i := range numbers {
		if own := c.startingAt[i][at.offsets[i]]; len(own) < len(starts) {
			starts = own
		}
	}
	c.Builder.Charge(2 * tree.StepsToCopy * len(starts))
	return starts
}

// follow sets the offsets after a piece, and reports whether it fits at a cut and gets anywhere.
func (c *concatenator) follow(p *piece, numbers []int, from *cut, offsets []uint16) (advances bool) {
	for _, i := range numbers {
		if !strings.HasPrefix(c.texts[i][from.offsets[i]:], p.texts[i]) {
			return false
		}
		offsets[i], advances = from.offsets[i]+uint16(len(p.texts[i])), advances || p.texts[i] != ""
	}
	return advances
}

// sharedRuns yields the length of each run that all the instances have after a cut. It takes two to show that one is a literal.
func (c *concatenator) sharedRuns(numbers []int, from *cut) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		first := c.texts[numbers[0]][from.offsets[numbers[0]]:]
		for length := 0; length < len(first) && len(numbers) > 1; {
			size := itemBytes
			if c.Puzzle.Type == eval.Str {
				_, size = utf8.DecodeRuneInString(first[length:])
			}
			length += size
			differs := func(i int) bool {
				return !strings.HasPrefix(c.texts[i][from.offsets[i]:], first[:min(length, len(first))])
			}
			if length > len(first) || slices.ContainsFunc(numbers, differs) || !yield(length) {
				return
			}
		}
	}
}

// run returns the part of an instance's wanted output between two offsets.
func (c *concatenator) run(i, from, to int) value.Value {
	if c.Puzzle.Type == eval.Str {
		return value.Str(c.texts[i][from:to])
	}
	return c.Build(c.Puzzle.Type, slices.Clone(c.Parts(c.wanted[i])[from/itemBytes:to/itemBytes]))
}

// expression returns the sum of the pieces up to a cut of some instances, or nil at the start.
func (c *concatenator) expression(instances mask, to *cut) syntax.Expr {
	if to == nil || to.from == nil {
		return nil
	}
	var last syntax.Expr
	i := bits.TrailingZeros64(uint64(instances))
	if to.piece == nil {
		last = handle.Unwrap(eval.LiteralExpr(eval.Value(c.run(i, int(to.from.offsets[i]), int(to.offsets[i])))))
	} else {
		last = exprOf(to.piece.candidate)
	}
	return plus(c.expression(instances, to.from), last)
}

// plus returns a + b, where nil stands for nothing.
func plus(a, b syntax.Expr) syntax.Expr {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if sum, ok := b.(*syntax.Binary); ok && sum.Op == syntax.Add {
		return plus(plus(a, sum.X), sum.Y)
	}
	return &syntax.Binary{Op: syntax.Add, X: a, Y: b}
}

const cutsForAll, cutsForSome = 3000, 100

// whole offers the cheapest concatenation for all the instances.
func (c *concatenator) whole() {
	if c != nil {
		end, _ := c.search(c.all(), cutsForAll)
		c.offer(c.expression(c.all(), end), "concatenate")
	}
}

// forSome returns a concatenation for as many instances as it can, taking them in order from the given one on, or nil.
func (c *concatenator) forSome(first int, others mask) syntax.Expr {
	var best *cut
	instances := mask(1) << first
	for i := range c.texts {
		if i != first && others.has(i) {
			if end, _ := c.search(instances|1<<i, cutsForSome); end != nil {
				best, instances = end, instances|1<<i
			}
		}
	}
	return c.expression(instances, best)
}

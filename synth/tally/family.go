package tally

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
)

// A family is the answers that some amounts, each from 0 up, choose from.
type family struct {
	size  int // how many amounts
	most  int // that each may be
	build func(amounts []int) lab.Value
}

const mostAmounts = 200

// chooseFamily returns a family to model, or nil.
func chooseFamily(l *lab.Lab, round int) *family {
	if round%3 == 2 || !lab.Growable(l.Type) {
		return leavesOf(l, l.NearMiss())
	}
	var base []lab.Value
	if round > 3 && l.Chance(0.3) {
		const longestBase = 64
		if base = l.Parts(l.NearMiss()); len(base) > longestBase || l.Chance(0.5) {
			base = base[:min(len(base), 1)]
		}
	}
	return partsOf(l, base, palette(l, round))
}

// partsOf is the family of base followed by so many of each part.
func partsOf(l *lab.Lab, base, parts []lab.Value) *family {
	f := &family{size: min(len(parts), mostAmounts), most: l.MostParts}
	if l.Type.Kind == eval.SetKind || l.Type.Kind == eval.DictKind || l.Chance(0.15) {
		f.most = 1
	}
	f.build = func(amounts []int) lab.Value {
		size := len(base)
		for _, amount := range amounts {
			size += amount
		}
		if size > l.MostParts {
			return value.Fail
		}
		all := append(make([]lab.Value, 0, size), base...)
		l.Task.Charge(int64(len(amounts) + 4*size))
		for i, amount := range amounts {
			for range amount {
				all = append(all, parts[i])
			}
		}
		return l.Build(l.Type, all)
	}
	return f
}

// palette returns the parts that an answer might be made of.
func palette(l *lab.Lab, round int) (parts []lab.Value) {
	t := lab.PartType(l.Type, 0)
	switch arity := l.Arity(); {
	case round > 0 && l.Chance(0.3):
		if parts = l.Members(t); len(parts) > 0 {
			return parts
		}
	case arity > 0 && arity <= 4 && l.Chance(0.7):
		return l.Grid(t, arity, l.GuessBound(arity, mostAmounts))
	case t == eval.Int && round > 0 && l.Chance(0.5):
		return l.Counting(mostAmounts)
	case t == eval.Int && round > 8 && l.Chance(0.3):
		return l.Related()
	}
	if known := l.Stock.Of(t); l.Type != eval.Str && len(known) > 0 && (round == 0 || t.Kind >= eval.ListKind || l.Chance(0.5)) {
		return known
	} else if t.Kind >= eval.ListKind {
		return nil
	}
	return l.Domain(t, l.Type == eval.Str, 4<<l.Early(5))
}

// leavesOf is the family of answers with the given shape, and any ints or bools in it.
func leavesOf(l *lab.Lab, shape lab.Value) *family {
	if lab.Growable(l.Type) && l.Type != eval.Str && l.Chance(0.6) {
		shape = blank(l, l.Type)
	}
	if !shape.OK() || lab.Size(shape) > 4*mostAmounts {
		return nil
	}
	of, most := eval.Int, 1<<50
	if len(l.Leaves(l.Type, shape, eval.Int)) == 0 {
		of, most = eval.Bool, 1
	}
	size := len(l.Leaves(l.Type, shape, of))
	if size == 0 || size > mostAmounts {
		return nil
	}
	least := l.Early(2) // for a puzzle that divides by them, or takes their product
	return &family{size, most, func(amounts []int) lab.Value {
		leaves := make([]lab.Value, size)
		for i, amount := range amounts {
			if leaves[i] = value.Int(least + amount); of == eval.Bool {
				leaves[i] = value.Bool(amount == 1)
			}
		}
		return l.WithLeaves(l.Type, shape, of, leaves)
	}}
}

// blank returns a list or a table of a size that the puzzle names, or a dict with the keys that it names.
func blank(l *lab.Lab, t *eval.Type) lab.Value {
	switch {
	case t.Kind == eval.DictKind:
		var pairs []lab.Value
		for _, key := range l.Members(t.Elems[0]) {
			pairs = append(pairs, value.Tuple([]lab.Value{key, l.Zero(t.Elems[1])}))
		}
		return l.Build(t, pairs)
	case t.Kind != eval.ListKind:
		return l.Zero(t)
	}
	size := l.GuessBound(1, mostAmounts)
	if lab.Growable(t.Elems[0]) && l.Chance(0.5) {
		return l.Build(t, slices.Repeat([]lab.Value{l.Build(t.Elems[0], slices.Repeat([]lab.Value{l.Zero(lab.PartType(t.Elems[0], 0))}, size))}, size))
	}
	return l.Build(t, slices.Repeat([]lab.Value{blank(l, t.Elems[0])}, size))
}

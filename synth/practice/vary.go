package practice

import (
	"context"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/synth"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/rows"
)

// An original is a solved task of several cases, whose program the grammar can write.
type original struct {
	exercise
	name string
	// changes has, for each node of the derivation in the order of Walk, the productions that could take its place.
	changes    [][]*grammar.Production
	derivation *grammar.Derivation
	language   *grammar.Language
}

func originalsOf(ctx context.Context, g *grammar.Grammar, solutions []synth.Result) (originals []original) {
	const fewestMoreInputs = 2
	for _, r := range solutions {
		first, err := eval.ParseContext(ctx, r.Sat, eval.DefaultLimits)
		if err != nil || len(r.MoreInputs) < fewestMoreInputs {
			continue
		}
		puzzle, err := rows.WithMoreInputs(ctx, first, r.MoreInputs)
		if err != nil {
			continue
		}
		tree, err := rows.Returned(r.Sol)
		if err == nil {
			puzzle, err = rows.WithOutputs(ctx, puzzle, tree)
		}
		if err != nil {
			continue
		}
		o := original{name: r.Name, exercise: exercise{cases: puzzle.Instances()}, language: g.For(puzzle)}
		if o.derivation = o.language.Parse(tree, puzzle.Type); o.derivation == nil {
			continue
		}
		for _, param := range puzzle.Params {
			o.names = append(o.names, param.Name)
		}
		o.derivation.Walk(func(slot grammar.Slot, d *grammar.Derivation) {
			o.changes = append(o.changes, slices.DeleteFunc(slices.Clone(o.language.Choices(slot.Sort)), func(p *grammar.Production) bool {
				return !slices.Equal(p.Holes, d.Production.Holes)
			}))
		})
		originals = append(originals, o)
	}
	return originals
}

// vary returns the original's inputs with a program in which one rule has changed.
func (o original) vary(source random.Source) *exercise {
	const mostPicks = 8
	target, at := source.IntN(len(o.changes)), -1
	var change func(d *grammar.Derivation) *grammar.Derivation
	change = func(d *grammar.Derivation) *grammar.Derivation {
		at++
		changed := &grammar.Derivation{Production: d.Production, Pick: d.Pick}
		if at == target {
			changed.Production = random.Pick(source, o.changes[at])
			changed.Pick = source.IntN(min(max(changed.Production.Picks(), 1), mostPicks))
		}
		for _, arg := range d.Args {
			changed.Args = append(changed.Args, change(arg))
		}
		return changed
	}
	varied := o.exercise
	varied.program = handle.Unwrap(o.language.Syntax(change(o.derivation)))
	return &varied
}

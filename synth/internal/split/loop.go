package split

import (
	"cmp"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	mapping   = register("map")
	zipping   = register("loop over two")
	filtering = register("filter")
	folding   = register("running fold")
)

// sources gathers the lists and strings that a loop could run over to give the wanted lists.
type sources struct {
	*attempt
	loops []loop
	// aligned holds the first few that are at least as long as the outputs, to go beside another in a zip.
	aligned []enumerate.Candidate
	// filtered is the first that the outputs could be filtered from.
	filtered enumerate.Candidate
	counts   [loopKinds]int
}

type loopKind int

const (
	mapLoop    loopKind = iota // gives an item for each of the source's
	filterLoop                 // gives some of the source's items
	foldLoop                   // gives each item from the one before it and the source's
	zipLoop                    // gives an item for each pair
	selectLoop                 // gives some of the source's items, by the pairs that they are in
	loopKinds
)

// A loop is a source, or for a zip two, and a way to run over it.
type loop struct {
	kind          loopKind
	source, other enumerate.Candidate
	// cost is lower for one that is more worth trying.
	cost float64
}

func newSources(a *attempt) *sources {
	const fewestItems, mostItems = 3, 20_000
	if a.wanted == nil || a.Puzzle.Type.Kind != eval.ListKind || a.depth == deepest {
		return nil
	}
	items := 0
	for _, wanted := range a.wanted {
		items += tree.Len(wanted)
	}
	if items < fewestItems || items > mostItems {
		return nil
	}
	return &sources{attempt: a}
}

// types returns those of the sources that are worth enumerating.
func (s *sources) types() []*eval.Type {
	types := []*eval.Type{eval.ListOf(eval.Int)}
	for _, t := range s.Puzzle.ParamTypes() {
		if t == eval.Str {
			types = append(types, t, tree.Words)
		} else if t != nil && t.Kind == eval.ListKind {
			types = append(types, t)
		}
	}
	return types
}

func (s *sources) add(cursor enumerate.Cursor, outputs []value.Value) {
	const mostOfAKind, mostAligned = 2000, 6
	if s == nil || cursor.Type() != eval.Str && cursor.Type().Kind != eval.ListKind {
		return
	}
	sameLength := true
	for i, output := range outputs {
		if !tree.IsSequence(output) || tree.Len(output) < tree.Len(s.wanted[i]) {
			return
		}
		sameLength = sameLength && tree.Len(output) == tree.Len(s.wanted[i])
	}
	var source enumerate.Candidate
	note := func(kind loopKind, other enumerate.Candidate, cost float64) {
		if s.counts[kind] < mostOfAKind {
			if source.Values == nil {
				source = cursor.Candidate()
			}
			s.counts[kind]++
			l := loop{kind, source, other, cursor.Bits() + cost}
			if kind >= zipLoop { // the plainer first
				l.source, l.other = other, source
			}
			s.loops = append(s.loops, l)
		}
	}
	const bitsOfFold, bitsOfZip = 2, 2
	if sameLength && s.Uses(mapping) {
		note(mapLoop, enumerate.Candidate{}, -s.evidenceOfMap(outputs))
	}
	if sameLength && s.Uses(folding) && s.startsAlike(outputs) {
		note(foldLoop, enumerate.Candidate{}, bitsOfFold-float64(len(outputs)))
	}
	for _, first := range s.aligned {
		if s.zipFits(first, outputs) && s.Uses(zipping) {
			note(zipLoop, first, first.Bits()/2+bitsOfZip)
		}
	}
	if s.Uses(zipping) && s.besideFiltered(outputs) {
		note(selectLoop, s.filtered, s.filtered.Bits()/2+bitsOfZip-float64(len(outputs)))
	}
	if !sameLength && s.Uses(filtering) && s.contains(outputs) {
		note(filterLoop, enumerate.Candidate{}, -float64(len(outputs)))
		if s.filtered.Values == nil {
			s.filtered = source
		}
	}
	if len(s.aligned) < mostAligned {
		s.aligned = append(s.aligned, cursor.Candidate())
	}
}

// evidenceOfMap returns how many bits speak for the wanted items being a function of the source's alone, or against it if negative.
// Equal items should give equal ones, and neighbours in order often stay in order, or all turn round.
func (s *sources) evidenceOfMap(source []value.Value) float64 {
	const mostItems, bitsPerRepeat, bitsPerConflict, mostBits = 24, 2, 6, 12
	var repeats, conflicts, pairs, concordant int
	for i, wanted := range s.wanted {
		xs, ys := tree.First(s.Parts(source[i]), mostItems), s.Parts(wanted)
		for j, x := range xs {
			if first := slices.IndexFunc(xs, func(other value.Value) bool { return tree.Same(x, other) }); first < j && tree.Same(ys[first], ys[j]) {
				repeats++
			} else if first < j {
				conflicts++
			}
			if j > 0 && x.IsSmall() && ys[j].IsSmall() && xs[j-1].IsSmall() && ys[j-1].IsSmall() {
				pairs++
				concordant += cmp.Compare(x.Small(), xs[j-1].Small()) * cmp.Compare(ys[j].Small(), ys[j-1].Small())
			}
		}
		s.Builder.Charge(len(xs) * len(xs))
	}
	if conflicts > 0 {
		return -bitsPerConflict
	}
	bits := bitsPerRepeat * repeats
	if max(concordant, -concordant) == pairs {
		bits += pairs
	}
	return float64(min(bits, mostBits))
}

// startsAlike reports whether each source has the first item of the wanted list.
func (s *sources) startsAlike(source []value.Value) bool {
	for i, wanted := range s.wanted {
		if wanted.Truth() && !tree.Same(s.Parts(source[i])[0], s.Parts(wanted)[0]) {
			return false
		}
	}
	return true
}

// contains reports whether each wanted list is a subsequence of its source.
func (s *sources) contains(source []value.Value) bool {
	for i, wanted := range s.wanted {
		if s.kept(source[i], wanted) == nil {
			return false
		}
	}
	return true
}

// kept says which items of a source a filter keeps, taking the earliest that will do, or returns nil.
func (s *sources) kept(source, wanted value.Value) []bool {
	items, left := s.Parts(source), s.Parts(wanted)
	s.Builder.Charge(tree.StepsToAllocate + tree.StepsToCopy*len(items))
	kept := make([]bool, len(items))
	for j, item := range items {
		if len(left) > 0 && tree.Same(item, left[0]) {
			kept[j], left = true, left[1:]
		}
	}
	if len(left) > 0 {
		return nil
	}
	return kept
}

func (s *sources) zipFits(first enumerate.Candidate, second []value.Value) bool {
	for i, wanted := range s.wanted {
		if min(tree.Len(value.Value(first.Values[i])), tree.Len(second[i])) != tree.Len(wanted) {
			return false
		}
	}
	return true
}

// besideFiltered reports whether a source has an item for each of the filtered one's.
func (s *sources) besideFiltered(source []value.Value) bool {
	return slices.EqualFunc(s.filtered.Values, source, func(a eval.Value, b value.Value) bool { return tree.Len(value.Value(a)) == tree.Len(b) })
}

// solve tries the likeliest loops, each with a smaller share of the steps.
func (s *sources) solve() {
	const firstShare, mostLoops = 3, 64
	if s == nil {
		return
	}
	slices.SortStableFunc(s.loops, func(a, b loop) int { return cmp.Compare(a.cost, b.cost) })
	for rank, l := range tree.First(s.loops, mostLoops) {
		if !s.going() {
			return
		}
		s.try(l, firstShare+rank)
	}
}

// try solves for the body of a loop, with an instance for each of its rounds.
func (s *sources) try(l loop, share int) {
	item := s.freshName(l.source)
	second := s.unused(item, [...][]string{mapLoop: {"i", "j"}, filterLoop: {"i", "j"}, foldLoop: {"total"}, zipLoop: {"y", "z"}, selectLoop: {"y", "z"}}[l.kind]...)
	var rounds []eval.Instance
	for i, instance := range s.instances {
		xs, ys := s.Parts(value.Value(l.source.Values[i])), s.Parts(s.wanted[i])
		round := func(j int, output value.Value) {
			second := value.Int(j)
			if l.kind == foldLoop {
				second = ys[j-1]
			} else if l.kind >= zipLoop {
				second = s.Parts(value.Value(l.other.Values[i]))[j]
			}
			rounds = append(rounds, eval.Instance{Inputs: append(slices.Clip(instance.Inputs), eval.Value(xs[j]), eval.Value(second)), Output: eval.Value(output)})
		}
		if l.kind == filterLoop || l.kind == selectLoop {
			for j, keep := range s.kept(value.Value(l.source.Values[i]), s.wanted[i]) {
				round(j, value.Bool(keep))
			}
			continue
		}
		for j, y := range ys {
			if j > 0 || l.kind != foldLoop {
				round(j, y)
			}
		}
	}
	s.Builder.Charge(2 * tree.StepsToAllocate * len(rounds))
	if body := s.solvePart([]string{item, second}, rounds, share); body != nil {
		s.offer(l.around(body, item, second), [...]string{mapLoop: "map", filterLoop: "filter", foldLoop: "fold", zipLoop: "map", selectLoop: "filter"}[l.kind])
	}
}

// around returns the loop with a body over its two variables.
func (l loop) around(body syntax.Expr, item, second string) syntax.Expr {
	// A is the body, B and C are the variables, and D and E the sources.
	template, other := "[A for B in D]", syntax.Expr(nil)
	switch usesSecond := term.Mentions(body, second); {
	case l.kind == foldLoop:
		template = "list(itertools.accumulate(D, lambda C, B: A))"
	case l.kind == zipLoop:
		template, other = "[A for B, C in zip(D, E)]", exprOf(l.other)
	case l.kind == selectLoop && usesSecond:
		template, other = "[B for B, C in zip(D, E) if A]", exprOf(l.other)
	case l.kind == filterLoop && usesSecond:
		template = "[B for C, B in enumerate(D) if A]"
	case l.kind == filterLoop || l.kind == selectLoop:
		template = "[B for B in D if A]"
	case usesSecond && !term.Mentions(body, item):
		template = "[A for C in range(len(D))]"
	case usesSecond:
		template = "[A for C, B in enumerate(D)]"
	}
	return term.Build(template, body, term.Name(item), term.Name(second), exprOf(l.source), other)
}

// freshName returns what a programmer would call an item of a source.
func (s *sources) freshName(source enumerate.Candidate) string {
	switch t := eval.CommonType(source.Values...); {
	case t == eval.Str:
		return s.unused("", "c", "char")
	case t == tree.Words:
		return s.unused("", "word", "part")
	case t != nil && tree.IsContainer(t.Elems[0]):
		return s.unused("", "row", "item")
	}
	return s.unused("", "x", "value", "item")
}

// unused returns one of some names, or a variation, that is neither a parameter nor taken.
func (a *attempt) unused(taken string, names ...string) string {
	return term.Fresh(func(name string) bool {
		return name == taken || slices.ContainsFunc(a.Puzzle.Params, func(p eval.Param) bool { return p.Name == name })
	}, names...)
}

package infer

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

const (
	mostForms  = 16
	usualForms = 3   // that are added whatever the clues say
	deepest    = 4   // containers that a guess nests
	mostSlots  = 400 // that are ranked in full. Slots can hold themselves, and the rest get scalars.
)

// Costs, in half bits.
const (
	costOfMixing     = 3 // of items of several kinds, where the puzzle shows several
	costOfRow        = 2 // of a list of a fixed length, or a dict with fixed keys
	costOfExample    = 1 // of the layout of a mixed constant
	costOfNesting    = 1 // of a container, for each one that it is in
	costOfUnseen     = 4 // of a kind other than those that the puzzle tests for
	costOfFreeLength = 4 // of a tuple of any length, where the puzzle names one
)

// The clues can be quite wrong, so no form's weight falls below these.
const (
	leastWeight = 1.0 / 64
	usualWeight = 1.0 / 16
)

// priors holds the cost of each kind when nothing is known.
var priors = map[kind]int{integer: 0, text: 1, list: 2, float: 4, boolean: 6, dict: 5, tuple: 4, set: 7, none: 6}

// Forms returns the ways to search for a puzzle's answer, the likeliest first. None is not among them: see Mentioned.
func Forms(p *eval.Puzzle) []Form {
	if p.Annotation.Concrete() {
		return []Form{{Type: p.Annotation, Weight: 1, text: p.Annotation.String()}}
	}
	forms := rank(read(p), p.Annotation)
	for i, f := range forms {
		// Dividing by the rank keeps many variants of one guess from crowding out the rest.
		forms[i].Weight = max(math.Exp2(-float64(f.cost)/2)/math.Sqrt(float64(1+i)), leastWeight)
	}
	usual := rank(new(slot), p.Annotation)
	for _, f := range usual[:min(len(usual), usualForms)] {
		if i := slices.IndexFunc(forms, f.same); i >= 0 {
			forms[i].Weight = max(forms[i].Weight, usualWeight)
		} else {
			f.Weight = usualWeight
			forms = append(forms, f)
		}
	}
	return forms
}

func rank(answer *slot, annotation *eval.Type) []Form {
	return (&ranker{slotsLeft: mostSlots}).forms(view(answer), annotation, anything&^none, 0)
}

type ranker struct{ slotsLeft int }

// forms returns the best forms for a place, of the allowed kinds and within an annotation. The first costs 0.
func (r *ranker) forms(p *place, annotation *eval.Type, allowed kind, depth int) []Form {
	if annotation.Concrete() {
		return []Form{direct(annotation)}
	}
	r.slotsLeft--
	var all, mixed, others []Form
	for _, alternative := range r.alternatives(p, annotation, allowed, depth) {
		k := kindsOf(alternative)
		forms := raise(r.ofKind(p, alternative, allowed, depth), p.cost(k, depth))
		if annotation != eval.Any || p.seen&k != 0 {
			mixed = append(mixed, forms[:min(len(forms), 1)]...)
		} else {
			others = append(others, forms...)
		}
		all = append(all, forms...)
	}
	all, others = best(all), best(others)
	if len(mixed) == 1 && (p.tested != 0 || p.seen == none) { // a test for one kind suggests that there is another
		mixed = append(mixed, others[:min(len(others), 1)]...)
	}
	if len(mixed) > 1 && depth > 0 {
		choice := choiceOf(mixed)
		if annotation == eval.Any {
			choice.cost = costOfMixing
		}
		all = append(all, choice)
	}
	for _, example := range p.examples {
		if f, ok := like(example); ok && annotation.Holds(eval.Value(example)) && allowed&kindOf(example) != 0 {
			f.cost = costOfExample
			all = append(all, f)
		}
	}
	return best(all)
}

// guesses holds a type of each kind.
var guesses = []*eval.Type{
	eval.Int, eval.Str, eval.ListOf(eval.Any), eval.Float, eval.Bool,
	eval.DictOf(eval.Any, eval.Any), eval.VariadicOf(eval.Any), eval.SetOf(eval.Any), eval.None,
}

// alternatives returns the outermost types that are worth ranking.
func (r *ranker) alternatives(p *place, annotation *eval.Type, allowed kind, depth int) []*eval.Type {
	types := annotation.Alternatives()
	if annotation == eval.Any {
		types = guesses
		switch {
		case depth >= deepest || r.slotsLeft < 0:
			allowed &= number | text | boolean | none
		case depth > 0 && len(p.clues) == 0 && p.seen == 0: // nothing looks at it, so little is gained by variety
			allowed &= number | text | boolean
		}
		if p.seen&none == 0 {
			allowed &^= none
		}
	}
	types = slices.DeleteFunc(slices.Clone(types), func(t *eval.Type) bool { return allowed&kindsOf(t) == 0 })
	if annotation == eval.Any && depth > 0 {
		least := math.MaxInt
		for _, t := range types {
			least = min(least, p.cost(kindsOf(t), depth))
		}
		types = slices.DeleteFunc(types, func(t *eval.Type) bool {
			k := kindsOf(t)
			return t.Kind >= eval.ListKind && p.seen&k == 0 && p.cost(k, depth) > least+sure
		})
	}
	return types
}

// ofKind is forms for an annotation that is neither Any nor a union.
func (r *ranker) ofKind(p *place, t *eval.Type, allowed kind, depth int) []Form {
	if t.Concrete() {
		return []Form{direct(t)}
	}
	inner := anything
	if allowed&list == 0 || t.Kind == eval.SetKind {
		inner = hashable
	}
	switch k := kindsOf(t); {
	case t.Kind == eval.LiteralKind:
		return []Form{literalOf(t)}
	case k == none:
		return []Form{noneForm}
	case k == dict:
		return r.dicts(p, t, depth)
	case k == tuple && !t.Variadic:
		return r.rows(p, k, t.Elems, inner, depth)
	default:
		return r.collections(p, k, t.Elems[0], inner, depth)
	}
}

// collections returns the forms of a list, a set or a tuple whose length the annotation leaves open.
func (r *ranker) collections(p *place, k kind, elem *eval.Type, allowed kind, depth int) (all []Form) {
	items := p.inside(everyField, iterated, indexed)
	for _, item := range r.forms(items, elem, allowed, depth+1) {
		all = append(all, manyOf(k, item))
	}
	switch indexes := p.keys(integer); {
	case k == tuple && len(p.lengths) > 0:
		all = raise(all, costOfFreeLength)
		for _, n := range p.lengths {
			all = append(all, r.rows(p, k, slices.Repeat([]*eval.Type{elem}, n), allowed, depth)...)
		}
	case k != set && len(indexes) > 0:
		length := slices.Max(append([]int{0}, p.lengths...))
		for _, index := range indexes {
			length = max(length, 1+int(index.Small()))
		}
		rows := r.rows(p, k, slices.Repeat([]*eval.Type{elem}, length), allowed, depth)
		return orFixed(all, slices.DeleteFunc(rows, uniform), items)
	}
	return best(all)
}

// orFixed ranks the forms of a container of any size with those that have a type for each index or key.
func orFixed(free, fixed []Form, items *place) []Form {
	if items.conflicts() {
		return best(append(fixed, raise(free, costOfRow)...))
	}
	return best(append(free, raise(fixed, costOfRow)...))
}

// uniform reports whether the items of a row have one type, so that a form of any length covers it.
func uniform(row Form) bool {
	return !slices.ContainsFunc(row.Type.Elems, func(t *eval.Type) bool { return t != row.Type.Elems[0] })
}

func (r *ranker) rows(p *place, k kind, elems []*eval.Type, allowed kind, depth int) []Form {
	columns := make([][]Form, len(elems))
	for i, elem := range elems {
		columns[i] = r.forms(p.inside(only(value.Int(i)), iterated, indexed), elem, allowed, depth+1)
	}
	return combinations(columns, func(items []Form) Form { return rowOf(k, items) })
}

func (r *ranker) dicts(p *place, t *eval.Type, depth int) []Form {
	keys, names := p.inside(noField, iterated, subscript), p.keys(text)
	if len(names) > 0 {
		keys.expect(text, sure)
	} else if len(p.keys(integer)) > 0 {
		keys.expect(integer, sure)
	}
	keys.expect(hashable&^integer, faint) // most dicts have strings for keys
	items := p.inside(everyField, indexed)
	columns := [][]Form{r.forms(keys, t.Elems[0], hashable, depth+1), r.forms(items, t.Elems[1], anything, depth+1)}
	all := combinations(columns, func(pair []Form) Form { return dictOf(pair[0], pair[1]) })
	if len(names) == 0 || !t.Elems[0].Holds(eval.Value(names[0])) {
		return all
	}
	columns = make([][]Form, len(names))
	for i, name := range names {
		columns[i] = r.forms(p.inside(only(name), indexed), t.Elems[1], anything, depth+1)
	}
	return orFixed(all, combinations(columns, func(items []Form) Form { return recordOf(names, items) }), items)
}

// combinations returns the best ways to take one form from each column.
func combinations(columns [][]Form, combine func([]Form) Form) []Form {
	type pick struct {
		parts []Form
		cost  int
	}
	picks := []pick{{}}
	for _, column := range columns {
		var longer []pick
		for _, p := range picks {
			for _, f := range column {
				longer = append(longer, pick{append(slices.Clip(p.parts), f), p.cost + f.cost})
			}
		}
		slices.SortStableFunc(longer, func(a, b pick) int { return cmp.Compare(a.cost, b.cost) })
		picks = longer[:min(len(longer), mostForms)]
	}
	forms := make([]Form, len(picks))
	for i, p := range picks {
		forms[i] = combine(p.parts)
	}
	return forms
}

// raise adds to the cost of each form, in place.
func raise(forms []Form, by int) []Form {
	for i := range forms {
		forms[i].cost += by
	}
	return forms
}

// best sorts forms, drops the repeated and the worst, and makes the first cost 0.
func best(forms []Form) (kept []Form) {
	const longestText = 2000 // rows of rows can grow without bound
	slices.SortStableFunc(forms, func(a, b Form) int { return cmp.Compare(a.cost, b.cost) })
	for _, f := range forms {
		if len(kept) < mostForms && len(f.text) <= longestText && !slices.ContainsFunc(kept, f.same) {
			f.cost -= forms[0].cost
			kept = append(kept, f)
		}
	}
	return kept
}

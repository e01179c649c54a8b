package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/grammar"
)

// A ranking applies a Trained model to one puzzle.
type ranking struct {
	*Trained
	survey  *survey
	predict func(Slot, []float64)
	sorts   map[sortKey]*sortRanking
	ofCopy  map[*grammar.Copied][]int32 // the features of each
	scratch []float64
}

type sortKey struct {
	sort grammar.Sort
	root bool
}

// A sortRanking is what the slots of one sort share.
type sortRanking struct {
	class    int
	features []int32
	prior    []float64
	rules    []int     // of each choice within the class, or -1
	shares   []float64 // of each choice in its rule's probability, unless it is a copy
	copies   [][]int32 // the features of those choices that are copies
	known    map[parentKey][]float64
}

// A parentKey is all that a Classifier is told of a slot, beside its sort.
type parentKey struct {
	rule  *grammar.Rule
	index int
	class string
}

// For implements Model.
func (m *Trained) For(l *grammar.Language) Ranker {
	s := newSurvey(l, m.knowsOutputs)
	return m.ranking(s, s.taskFeatures()).rank
}

func (m *Trained) ranking(s *survey, features []string) *ranking {
	r := &ranking{Trained: m, survey: s, sorts: map[sortKey]*sortRanking{}, ofCopy: map[*grammar.Copied][]int32{}}
	r.predict = m.classifier.For(&m.vocabulary, PuzzleView{m.features.known(nil, features), s.language.Puzzle.Source})
	return r
}

func (r *ranking) sort(slot grammar.Slot, choices []*grammar.Production) *sortRanking {
	key := sortKey{slot.Sort, slot.Parent == nil}
	if s := r.sorts[key]; s != nil {
		return s
	}
	s := &sortRanking{class: r.nearestClass(r.survey.class(slot)), prior: make([]float64, len(choices)), known: map[parentKey][]float64{}}
	r.sorts[key] = s
	rankByHalves(slot, choices, s.prior)
	if s.class < 0 {
		return s
	}
	floats.Scale(1/floats.Sum(s.prior), s.prior)
	s.features = r.features.known(nil, sortFeatures(r.survey.language, slot.Sort))
	s.rules, s.shares = make([]int, len(choices)), make([]float64, len(choices))
	forms := make([][]int, len(r.vocabulary.Classes[s.class].Rules))
	for i, p := range choices {
		rule, known := r.rules[s.class][label(p)]
		s.rules[i] = int(rule)
		switch {
		case !known:
			s.rules[i] = -1
		case p.Rule.Kind() == grammar.Copy:
			s.copies = append(s.copies, r.copyFeatures(p.Copies[0]))
		default:
			forms[rule] = append(forms[rule], i)
		}
	}
	for _, rivals := range forms {
		r.shareOut(s.shares, choices, rivals)
	}
	return s
}

func (r *ranking) copyFeatures(c *grammar.Copied) []int32 {
	features, known := r.ofCopy[c]
	if !known {
		features = r.copies.features.known(nil, r.survey.copyFeatures(c))
		r.ofCopy[c] = features
	}
	return features
}

// shareOut sets the shares of the choices that are forms of one rule.
func (r *ranking) shareOut(shares []float64, choices []*grammar.Production, forms []int) {
	if len(forms) == 1 {
		shares[forms[0]] = 1
	} else if len(forms) > 1 {
		first := choices[forms[0]]
		step := Step{Rule: label(first), Variables: variableTypes(first.Sort)}
		for _, i := range forms {
			step.Takes = append(step.Takes, takes(choices[i]))
		}
		for i, share := range r.forms.probabilities(Example{Inputs: r.survey.inputs}.formPick(step)) {
			shares[forms[i]] = share
		}
	}
}

func (r *ranking) rank(slot grammar.Slot, choices []*grammar.Production, weights []float64) {
	s := r.sort(slot, choices)
	copy(weights, s.prior)
	if s.class < 0 {
		return
	}
	var key parentKey
	if slot.Parent != nil {
		key = parentKey{slot.Parent.Rule, slot.Index, class(slot.Parent.Sort)}
	}
	if known := s.known[key]; known != nil {
		copy(weights, known)
		return
	}
	own := slotFeatures(slot)
	probabilities := slices.Grow(r.scratch[:0], len(r.rules[s.class]))[:len(r.rules[s.class])]
	r.scratch = probabilities
	r.predict(Slot{s.class, append(r.features.known(nil, own), s.features...), parentText(slot), slot.Index}, probabilities)
	copies := r.copies.rank(copyContexts(slot.Sort.Type.String(), own[0]), s.copies)
	learned := make([]float64, len(choices))
	for i, rule := range s.rules {
		switch {
		case rule < 0:
		case choices[i].Rule.Kind() == grammar.Copy:
			learned[i], copies = probabilities[rule]*copies[0], copies[1:]
		default:
			learned[i] = probabilities[rule] * s.shares[i]
		}
	}
	if total, smoothing := floats.Sum(learned), r.smoothing(s.class); total > 0 {
		floats.AddScaled(weights, (1-smoothing)/smoothing/total, learned)
	}
	if r.format == 1 { // which learned from so little that it needs the geometric mean with the Copying model
		for i, w := range weights {
			weights[i] = math.Sqrt(w * s.prior[i])
		}
	}
	s.known[key] = append(learned[:0], weights...)
}

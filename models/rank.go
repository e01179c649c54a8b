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
	sorts   map[grammar.Sort]*sortRanking
}

// A sortRanking is what the slots of one sort share.
type sortRanking struct {
	class    int
	features []int32
	prior    []float64
	rules    []int     // of each choice within the class, or -1
	forms    []float64 // how many choices have each rule
	copies   [][]int32 // the features of those choices that are copies
	// known holds the weights for each list of slot features. Most parents are unknown to a model, and so alike.
	known map[[3]int32][]float64
}

// For implements Model.
func (m *Trained) For(l *grammar.Language) Ranker {
	r := &ranking{Trained: m, survey: newSurvey(l), sorts: map[grammar.Sort]*sortRanking{}}
	r.predict = m.classifier.For(&m.vocabulary, PuzzleView{m.features.known(nil, r.survey.puzzleFeatures()), l.Puzzle.Source})
	return r.rank
}

func (r *ranking) sort(slot grammar.Slot, choices []*grammar.Production) *sortRanking {
	s := &sortRanking{class: r.vocabulary.class(class(slot.Sort)), prior: make([]float64, len(choices)), known: map[[3]int32][]float64{}}
	rankByHalves(slot, choices, s.prior)
	if s.class < 0 {
		return s
	}
	floats.Scale(1/floats.Sum(s.prior), s.prior)
	rules := r.vocabulary.Classes[s.class].Rules
	s.features, s.forms = r.features.known(nil, sortFeatures(r.survey.language, slot.Sort)), make([]float64, len(rules))
	for _, p := range choices {
		rule := slices.Index(rules, label(p))
		s.rules = append(s.rules, rule)
		if p.Rule.Kind() == grammar.Copy {
			s.copies = append(s.copies, r.copies.features.known(nil, r.survey.copyFeatures(p.Copies[0])))
		} else if rule >= 0 {
			s.forms[rule]++
		}
	}
	return s
}

func (r *ranking) rank(slot grammar.Slot, choices []*grammar.Production, weights []float64) {
	s := r.sorts[slot.Sort]
	if s == nil {
		s = r.sort(slot, choices)
		r.sorts[slot.Sort] = s
	}
	copy(weights, s.prior)
	if s.class < 0 {
		return
	}
	own := slotFeatures(slot)
	features, key := r.features.known(nil, own), [3]int32{-1, -1, -1}
	copy(key[:], features)
	if s.known[key] != nil {
		copy(weights, s.known[key])
		return
	}
	probabilities := make([]float64, len(s.forms))
	r.predict(Slot{s.class, append(features, s.features...), parentText(slot), slot.Index}, probabilities)
	copies := r.copies.rank(r.copies.contexts.known(nil, copyContexts(slot.Sort.Type.String(), own[0])), s.copies)
	learned := make([]float64, len(choices))
	for i, rule := range s.rules {
		switch {
		case rule < 0:
		case choices[i].Rule.Kind() == grammar.Copy:
			learned[i], copies = probabilities[rule]*copies[0], copies[1:]
		default:
			learned[i] = probabilities[rule] / s.forms[rule]
		}
	}
	if total, smoothing := floats.Sum(learned), r.smoothing(s.class); total > 0 {
		floats.AddScaled(weights, (1-smoothing)/smoothing/total, learned)
	}
	// Most training solutions are tiny, and a long search is for one that is not. So hedge, by the geometric mean.
	for i, w := range weights {
		weights[i] = math.Sqrt(w * s.prior[i])
	}
	s.known[key] = append(learned[:0], weights...)
}

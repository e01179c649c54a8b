package models

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/grammar"
)

// A Choice is a way to fill the root of a task's expression.
type Choice struct {
	// Rule is the text of a rule, at all its types together, or the source of a copy.
	Rule        string  `json:"rule"`
	Probability float64 `json:"probability"`
	// Reasons are the task's features that move it most, the strongest first. Only a Trained model has any.
	Reasons []Reason `json:"reasons,omitempty"`
}

// A Reason is a feature, and how many bits likelier a choice is with it than without.
type Reason struct {
	Feature string  `json:"feature"`
	Bits    float64 `json:"bits"`
}

// Explain returns the likeliest choices at the root, at most so many.
func Explain(m Model, l *grammar.Language, most int) []Choice {
	const mostReasons, leastBits = 3, 0.1
	var choices []Choice
	for rule, probability := range rootProbabilities(m.For(l), l) {
		choices = append(choices, Choice{Rule: rule, Probability: probability})
	}
	choices = likeliest(choices, most)
	trained, ok := m.(*Trained)
	if !ok {
		return choices
	}
	s := newSurvey(l, trained.knowsOutputs)
	features := s.taskFeatures()
	for i, feature := range features {
		without := rootProbabilities(trained.ranking(s, slices.Concat(features[:i], features[i+1:])).rank, l)
		for j, c := range choices {
			if bits := math.Log2(c.Probability / without[c.Rule]); math.Abs(bits) >= leastBits {
				choices[j].Reasons = append(c.Reasons, Reason{feature, bits})
			}
		}
	}
	for i, c := range choices {
		slices.SortStableFunc(c.Reasons, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Bits), math.Abs(a.Bits)) })
		choices[i].Reasons = c.Reasons[:min(len(c.Reasons), mostReasons)]
	}
	return choices
}

func rootProbabilities(rank Ranker, l *grammar.Language) map[string]float64 {
	slot := grammar.Slot{Sort: grammar.Sort{Type: l.Puzzle.Type}}
	choices := l.Choices(slot.Sort)
	weights, byRule := make([]float64, len(choices)), map[string]float64{}
	rank(slot, choices, weights)
	total := floats.Sum(weights)
	for i, p := range choices {
		byRule[p.String()] += weights[i] / total
	}
	return byRule
}

func likeliest(choices []Choice, most int) []Choice {
	slices.SortFunc(choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(a.Rule, b.Rule))
	})
	return choices[:min(len(choices), most)]
}

// A Lesson is what a model has seen in one class of slot.
type Lesson struct {
	Class  string  `json:"class"`
	Weight float64 `json:"weight"` // of its rows
	Rules  int     `json:"rules"`  // how many have filled it
	// Commonest has the shares of the first few. A model of format 1 has not kept them.
	Commonest []Choice `json:"commonest,omitempty"`
}

// Lessons returns one for each class, the weightiest first, with at most so many rules each.
func (m *Trained) Lessons(most int) (lessons []Lesson) {
	for _, class := range m.vocabulary.Classes {
		var rules []Choice
		for i, count := range class.Counts[:min(len(class.Counts), len(class.Rules))] {
			rules = append(rules, Choice{Rule: class.Rules[i], Probability: count / class.Count})
		}
		lessons = append(lessons, Lesson{class.Name, class.Count, len(class.Rules), likeliest(rules, most)})
	}
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return cmp.Compare(b.Weight, a.Weight) })
	return lessons
}

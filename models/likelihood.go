package models

import (
	"context"
	"hash/crc32"
	"math"
	"slices"
)

// A Likelihood is the mean log₂ of the probability of a rule choice.
type Likelihood struct {
	// Model is as a search has it, or a little less. A model of format 1 is hedged after this.
	Model            float64
	Uniform, Copying float64
	// BuiltIn is the Default model's. Only HeldOut sets it, and not for Background examples, which that model may have seen.
	BuiltIn           float64
	Choices, Examples int
}

// Likelihood scores the rule choices of examples.
func (m *Trained) Likelihood(examples []Example) (l Likelihood) {
	for _, e := range examples {
		predict := m.classifier.For(&m.vocabulary, PuzzleView{m.features.known(nil, e.Features), e.Source})
		for _, step := range e.Steps {
			l.Model += math.Log2(m.probability(predict, e, step))
			l.Uniform -= math.Log2(float64(step.Choices))
			l.Copying += math.Log2(float64(step.Prior))
			l.Choices++
		}
	}
	count := float64(max(l.Choices, 1))
	return Likelihood{Model: l.Model / count, Uniform: l.Uniform / count, Copying: l.Copying / count, Choices: l.Choices, Examples: len(examples)}
}

// probability is a lower bound, since a ranker shares out what goes to rules that the slot lacks.
func (m *Trained) probability(predict func(Slot, []float64), e Example, step Step) float64 {
	class := m.nearestClass(step.Class)
	if class < 0 {
		return float64(step.Prior)
	}
	rules, learned := m.vocabulary.Classes[class].Rules, 0.0
	if rule := slices.Index(rules, step.Rule); rule >= 0 {
		probabilities := make([]float64, len(rules))
		predict(Slot{class, m.features.known(nil, step.Features), step.Parent, step.Index}, probabilities)
		learned = probabilities[rule]
	}
	if step.Takes != nil {
		learned *= m.forms.probabilities(e.formPick(step))[0]
	} else {
		learned /= float64(1 + step.Forms)
	}
	if step.Copy > 0 {
		p := e.copyPick(step)
		learned *= m.copies.probabilities(p)[p.chosen]
	}
	return (1-m.smoothing(class))*learned + m.smoothing(class)*float64(step.Prior)
}

// HeldOut trains on about four fifths of the families, and scores the rest. If some examples are not
// Background, it holds out only their families. With too few families, the Likelihood has no Examples.
func HeldOut(ctx context.Context, trainer Trainer, examples []Example) (Likelihood, error) {
	const parts = 5
	anyOwn := slices.ContainsFunc(examples, func(e Example) bool { return !e.Background })
	scored := func(e Example) bool { return !anyOwn || !e.Background }
	held := map[string]bool{}
	for _, e := range examples {
		if scored(e) && crc32.ChecksumIEEE([]byte(e.Family))%parts == 0 {
			held[e.Family] = true
		}
	}
	var seen, unseen []Example
	for _, e := range examples {
		if !held[e.Family] {
			seen = append(seen, e)
		} else if scored(e) {
			unseen = append(unseen, e)
		}
	}
	if len(seen) == 0 || len(unseen) == 0 {
		return Likelihood{}, nil
	}
	m, err := Train(ctx, trainer, seen)
	if err != nil {
		return Likelihood{}, err
	}
	l := m.Likelihood(unseen)
	if builtIn, trained := Default().(*Trained); trained && anyOwn {
		l.BuiltIn = builtIn.Likelihood(unseen).Model
	}
	return l, nil
}

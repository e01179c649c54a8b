package models

import (
	"context"
	"hash/crc32"
	"math"
	"slices"
)

// A Trained model has learned from solutions. It mixes what it learned with the Copying
// model, so that no rule is out of reach, even one that was added after training.
type Trained struct {
	name       string
	vocabulary Vocabulary
	classifier Classifier
	copies     *copyRanker
	features   numbering
}

// Train fits a model to examples.
func Train(ctx context.Context, trainer Trainer, examples []Example) (*Trained, error) {
	data, err := newData(examples)
	if err != nil {
		return nil, err
	}
	m := &Trained{vocabulary: data.Vocabulary}
	if m.classifier, err = trainer.Fit(ctx, data); err != nil {
		return nil, err
	}
	if m.copies, err = fitCopies(ctx, examples); err != nil {
		return nil, err
	}
	return m, m.ready()
}

func (m *Trained) ready() error {
	m.name, m.features = m.classifier.Kind(), numberAll(m.vocabulary.Features)
	if err := m.copies.ready(); err != nil {
		return err
	}
	return m.classifier.Ready(&m.vocabulary)
}

// Name implements Model. It is the kind of the model, such as "forest".
func (m *Trained) Name() string { return m.name }

// smoothing returns the share of the probability that goes to the Copying model. It is large for a class with few rows.
func (m *Trained) smoothing(class int) float64 {
	const leastSmoothing, smoothingRows = 0.2, 10
	return leastSmoothing + (1-leastSmoothing)*smoothingRows/(smoothingRows+m.vocabulary.Classes[class].Count)
}

// A Likelihood is the mean log₂ of the probability of a rule choice, after smoothing and before a search hedges it.
type Likelihood struct {
	Model, Uniform    float64
	Choices, Examples int
}

// Likelihood scores the rule choices of examples.
func (m *Trained) Likelihood(examples []Example) (l Likelihood) {
	for _, e := range examples {
		predict := m.classifier.For(&m.vocabulary, PuzzleView{m.features.known(nil, e.Features), e.Source})
		for _, step := range e.Steps {
			l.Model += math.Log2(m.probability(predict, e, step))
			l.Uniform -= math.Log2(float64(step.Choices))
			l.Choices++
		}
	}
	count := float64(max(l.Choices, 1))
	return Likelihood{l.Model / count, l.Uniform / count, l.Choices, len(examples)}
}

// probability is a lower bound, since a ranker shares out what goes to rules that the slot lacks.
func (m *Trained) probability(predict func(Slot, []float64), e Example, step Step) float64 {
	class := m.vocabulary.class(step.Class)
	if class < 0 {
		return float64(step.Prior)
	}
	rules, learned := m.vocabulary.Classes[class].Rules, 0.0
	if rule := slices.Index(rules, step.Rule); rule >= 0 {
		probabilities := make([]float64, len(rules))
		predict(Slot{class, m.features.known(nil, step.Features), step.Parent, step.Index}, probabilities)
		learned = probabilities[rule] / float64(1+step.Forms)
	}
	if step.Copy > 0 {
		rivals, chosen := e.rivals(step)
		var copies [][]int32
		for _, rival := range rivals {
			copies = append(copies, m.copies.features.known(nil, e.Copies[rival].Features))
		}
		learned *= m.copies.rank(m.copies.contexts.known(nil, e.copyContexts(step)), copies)[chosen]
	}
	return (1-m.smoothing(class))*learned + m.smoothing(class)*float64(step.Prior)
}

// HeldOut trains on about four fifths of the families, and scores the rest.
// With too few families for that, the Likelihood has no Examples.
func HeldOut(ctx context.Context, trainer Trainer, examples []Example) (Likelihood, error) {
	const parts = 5
	var seen, unseen []Example
	for _, e := range examples {
		if crc32.ChecksumIEEE([]byte(e.Family))%parts == 0 {
			unseen = append(unseen, e)
		} else {
			seen = append(seen, e)
		}
	}
	if len(seen) == 0 || len(unseen) == 0 {
		return Likelihood{}, nil
	}
	m, err := Train(ctx, trainer, seen)
	if err != nil {
		return Likelihood{}, err
	}
	return m.Likelihood(unseen), nil
}

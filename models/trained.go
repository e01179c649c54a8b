package models

import (
	"cmp"
	"context"
	"strings"
)

// A Trained model has learned from solutions. It mixes what it learned with the Copying
// model, so that no rule is out of reach, even one that was added after training.
type Trained struct {
	name       string
	vocabulary Vocabulary
	classifier Classifier
	copies     *picker
	forms      *picker
	format     int // of its file

	features, classes numbering
	rules             []numbering // of each class
	knowsOutputs      bool        // it has learned from tasks with wanted outputs
}

// Train fits a model to examples.
func Train(ctx context.Context, trainer Trainer, examples []Example) (*Trained, error) {
	data, err := newData(examples)
	if err != nil {
		return nil, err
	}
	m := &Trained{vocabulary: data.Vocabulary, format: fileFormat}
	if m.classifier, err = trainer.Fit(ctx, data); err != nil {
		return nil, err
	}
	if m.copies, err = fitPicker(ctx, examples, Example.copyPick); err != nil {
		return nil, err
	}
	if m.forms, err = fitPicker(ctx, examples, Example.formPick); err != nil {
		return nil, err
	}
	return m, m.ready()
}

func (m *Trained) ready() error {
	m.name, m.features = m.classifier.Kind(), numberAll(m.vocabulary.Features)
	m.classes = numbering{}
	for i, class := range m.vocabulary.Classes {
		m.classes[class.Name], m.rules = int32(i), append(m.rules, numberAll(class.Rules))
		m.knowsOutputs = m.knowsOutputs || strings.Contains(class.Name, classMark)
	}
	if err := cmp.Or(m.copies.ready(), m.forms.ready()); err != nil {
		return err
	}
	return m.classifier.Ready(&m.vocabulary)
}

// Name implements Model. It is the kind of the model, such as "forest".
func (m *Trained) Name() string { return m.name }

// nearestClass returns the number of a class, or else of the wider one that its name starts with, or -1.
func (m *Trained) nearestClass(name string) int {
	for {
		if class, known := m.classes[name]; known {
			return int(class)
		}
		end := strings.LastIndex(name, classMark)
		if end < 0 {
			return -1
		}
		name = name[:end]
	}
}

// A class whose rows weigh smoothingRows gives about half of its probability to the Copying model.
const (
	leastSmoothing, smoothingRows                   = 0.05, 100.0
	leastSmoothingInFormat1, smoothingRowsInFormat1 = 0.2, 10.0
)

// smoothing returns the share of the probability that goes to the Copying model. It is large for a class with few rows.
func (m *Trained) smoothing(class int) float64 {
	least, rows := leastSmoothing, smoothingRows
	if m.format == 1 {
		least, rows = leastSmoothingInFormat1, smoothingRowsInFormat1
	}
	return least + (1-least)*rows/(rows+m.vocabulary.Classes[class].Count)
}

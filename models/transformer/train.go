package transformer

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/softmax"
	"github.com/p3synth/p3synth/models/transformer/roberta"
)

// Trainer is a models.Trainer. It needs the Source of every example.
type Trainer struct {
	// Encoder is any RoBERTa, as a name on the Hugging Face hub or as a folder. The default is roberta.DefaultModel.
	Encoder string
	// Progress, if set, is called as texts are encoded, which takes most of the time. The calls do not overlap.
	Progress func(done, total int)
}

// The vectors are cut down to so many axes, and scaled to about these lengths.
const (
	puzzleAxes, puzzleLength = 48, 1
	ruleAxes, ruleLength     = 48, 1.5
)

const decay, iterations = 1, 80

// Fit implements models.Trainer.
func (t Trainer) Fit(ctx context.Context, d *models.Data) (models.Classifier, error) {
	h := &head{Encoder: cmp.Or(t.Encoder, roberta.DefaultModel), Texts: ruleTexts(d)}
	sources := make([]string, len(d.Puzzles))
	for i, p := range d.Puzzles {
		if sources[i] = tidy(p.Source); sources[i] == "" {
			return nil, errors.New("the transformer learns from the text of puzzles, which training rows do not hold")
		}
	}
	encoder, err := encoderNamed(ctx, h.Encoder)
	if err != nil {
		return nil, err
	}
	vectors, err := t.encodeAll(ctx, encoder, slices.Concat(h.Texts, sources))
	if err != nil {
		return nil, err
	}
	puzzles := vectors[len(h.Texts):]
	h.Vectors = vectors[:len(h.Texts)]
	if _, err = project(h.Vectors, ruleAxes, ruleLength); err != nil {
		return nil, err
	}
	if h.Puzzles, err = project(puzzles, puzzleAxes, puzzleLength); err != nil {
		return nil, err
	}
	if err := h.lay(&d.Vocabulary); err != nil {
		return nil, err
	}
	h.Weights, err = softmax.Fit(ctx, make([]float64, h.biases[len(d.Classes)]), decay, iterations, func(weights, gradient []float64) (loss float64) {
		for _, row := range d.Rows {
			loss += h.loss(weights, gradient, puzzles[row.Puzzle], row)
		}
		return loss
	})
	return h, err
}

// ruleTexts returns the built-in rules, and any others that the data has.
func ruleTexts(d *models.Data) (texts []string) {
	for _, rule := range grammar.Default().Rules() {
		texts = append(texts, rule.Text())
	}
	for _, class := range d.Classes {
		texts = append(texts, class.Rules...)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// encodeAll encodes texts on all cores.
func (t Trainer) encodeAll(ctx context.Context, encoder *roberta.Encoder, texts []string) ([][]float64, error) {
	vectors, done := make([][]float64, len(texts)), 0
	var reporting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, text := range texts {
		group.Go(func() error {
			vector, err := encoder.Encode(ctx, text)
			vectors[i] = widen(vector)
			if err == nil && t.Progress != nil {
				reporting.Lock()
				defer reporting.Unlock()
				done++
				t.Progress(done, len(texts))
			}
			return err
		})
	}
	return vectors, group.Wait()
}

// project replaces vectors by their first principal components.
func project(vectors [][]float64, axes int, length float64) (projection, error) {
	p, err := newProjection(vectors, axes, length)
	for i, vector := range vectors {
		vectors[i] = p.apply(vector)
	}
	return p, err
}

// loss returns the loss on one row, and adds its gradient.
func (h *head) loss(weights, gradient, puzzle []float64, row models.Row) float64 {
	rules, query := h.rules[row.Class], h.start(weights, puzzle)
	scores := make([]float64, len(rules))
	h.score(weights, query, row.Slot, scores)
	loss := softmax.Loss(scores, row.Rule, row.Weight)
	floats.Add(gradient[h.biases[row.Class]:][:len(scores)], scores)
	clear(query)
	for i, rule := range rules {
		floats.AddScaled(query, scores[i], rule)
	}
	add := func(row int, x float64) { floats.AddScaled(h.row(gradient, row), x, query) }
	for row, x := range puzzle {
		add(row, x)
	}
	h.inputs(row.Slot, add)
	return loss
}

// Package transformer is the model that reads a puzzle's text. Pretrained RoBERTa encodes
// the puzzle and each rule, and stays frozen. A trained head takes the puzzle's vector, the
// parent rule's vector and the child index, and scores the rules against their vectors.
//
// Importing the package lets models.Load read "transformer" and files of this kind.
package transformer

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/softmax"
	"github.com/p3synth/p3synth/models/transformer/roberta"
)

//go:embed transformer.model
var builtIn []byte

func init() { models.Register(func() models.Classifier { return new(head) }, builtIn) }

// Options applies to every encoder that the package loads. Set it before the first.
var Options roberta.Options

// encoders holds each encoder for the life of the process, since all models share it.
var encoders struct {
	sync.Mutex
	byName map[string]*roberta.Encoder
}

func encoderNamed(ctx context.Context, name string) (*roberta.Encoder, error) {
	encoders.Lock()
	defer encoders.Unlock()
	if encoders.byName[name] == nil {
		encoder, err := roberta.Load(ctx, name, Options)
		if err != nil {
			return nil, err
		}
		if encoders.byName == nil {
			encoders.byName = map[string]*roberta.Encoder{}
		}
		encoders.byName[name] = encoder
	}
	return encoders.byName[name], nil
}

// A head gives a rule the score rule · (Weights × input) + its bias in the class.
// The input is the puzzle's vector, the parent's in the part for the child index, and a flag for the root.
type head struct {
	Encoder string
	Puzzles projection
	// Texts and Vectors hold the rules, so that using the model encodes only the puzzle.
	Texts   []string
	Vectors [][]float64
	Weights []float32 // a row for each input, and then the biases of each class

	encoder *roberta.Encoder
	byText  map[string][]float64
	rules   [][][]float64 // the vectors of each class
	biases  []int         // where those of each class start, and then where they end
}

// indexes is how many child indexes the head tells apart.
const indexes = 3

func (*head) Kind() string { return "transformer" }

func (h *head) width() int { return len(h.Vectors[0]) }

// lay works out where everything is.
func (h *head) lay(v *models.Vocabulary) error {
	if len(h.Texts) == 0 || len(h.Texts) != len(h.Vectors) {
		return errMalformed
	}
	h.byText = map[string][]float64{}
	for i, text := range h.Texts {
		h.byText[text] = h.Vectors[i]
	}
	h.rules, h.biases = make([][][]float64, len(v.Classes)), []int{(len(h.Puzzles.Axes) + indexes*h.width() + 1) * h.width()}
	for i, class := range v.Classes {
		for _, rule := range class.Rules {
			h.rules[i] = append(h.rules[i], h.byText[rule])
			if h.byText[rule] == nil {
				return errMalformed
			}
		}
		h.biases = append(h.biases, h.biases[i]+len(class.Rules))
	}
	return nil
}

var errMalformed = errors.New("its head does not fit its vocabulary")

func (h *head) Ready(v *models.Vocabulary) (err error) {
	if err := h.lay(v); err != nil {
		return err
	}
	if len(h.Weights) != h.biases[len(v.Classes)] || slices.ContainsFunc(h.Vectors, func(r []float64) bool { return len(r) != h.width() }) {
		return errMalformed
	}
	if h.encoder, err = encoderNamed(context.Background(), h.Encoder); err == nil && !h.Puzzles.takes(h.encoder.Dim()) {
		return errors.New("its head was trained for an encoder of another size than " + h.Encoder)
	}
	return err
}

// inputs calls visit with each input of a slot that may not be 0, less the puzzle's.
func (h *head) inputs(slot models.Slot, visit func(row int, x float64)) {
	first := len(h.Puzzles.Axes)
	if slot.Parent == "" {
		visit(first+indexes*h.width(), 1)
	}
	for i, x := range h.byText[slot.Parent] {
		visit(first+min(slot.Index, indexes-1)*h.width()+i, x)
	}
}

// score sets the scores of a slot's rules. query starts as the puzzle's share of Weights × input, and is completed.
func (h *head) score(weights, query []float64, slot models.Slot, scores []float64) {
	h.inputs(slot, func(row int, x float64) { floats.AddScaled(query, x, h.row(weights, row)) })
	for i, rule := range h.rules[slot.Class] {
		scores[i] = floats.Dot(rule, query) + weights[h.biases[slot.Class]+i]
	}
}

func (h *head) row(weights []float64, row int) []float64 { return weights[row*h.width():][:h.width()] }

// start returns the puzzle's share of Weights × input.
func (h *head) start(weights, puzzle []float64) []float64 {
	query := make([]float64, h.width())
	for row, x := range puzzle {
		floats.AddScaled(query, x, h.row(weights, row))
	}
	return query
}

func (h *head) For(_ *models.Vocabulary, p models.PuzzleView) func(models.Slot, []float64) {
	var puzzle []float64
	// A text that cannot be encoded counts as the average puzzle.
	if vector, err := h.encoder.Encode(context.Background(), tidy(p.Source)); err == nil {
		puzzle = h.Puzzles.apply(widen(vector))
	}
	weights := widen(h.Weights)
	start := h.start(weights, puzzle)
	return func(slot models.Slot, probabilities []float64) {
		h.score(weights, slices.Clone(start), slot, probabilities)
		softmax.Apply(probabilities)
	}
}

// tidy turns indentation into tabs. RoBERTa spends a token on every space of a run.
func tidy(source string) string { return strings.ReplaceAll(strings.TrimSpace(source), "    ", "\t") }

func widen(narrow []float32) []float64 {
	wide := make([]float64, len(narrow))
	for i, x := range narrow {
		wide[i] = float64(x)
	}
	return wide
}

package models

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3synth/p3synth/grammar"
)

// An Example is a solved task as training rows. Its JSON form holds features and rule choices, and no puzzle text.
type Example struct {
	// Family groups the instances of a puzzle, which are held out together.
	Family   string   `json:"family"`
	Features []string `json:"features"`
	Inputs   []string `json:"inputs,omitempty"` // the types of the parameters
	Copies   []Copy   `json:"copies,omitempty"`
	Steps    []Step   `json:"steps"`
	// Source is the puzzle, for a model that reads its text.
	Source string `json:"-"`
	// Background marks an example that must not drown those without the mark, however many there are like it.
	Background bool `json:"-"`
}

// A Copy describes one of the values that a solution could take from its puzzle.
type Copy struct {
	Type     string   `json:"type"`
	Features []string `json:"features"`
}

// A Step is the choice of one rule in a solution.
type Step struct {
	Class    string   `json:"class"`
	Parent   string   `json:"parent,omitempty"` // the text of its rule
	Index    int      `json:"index,omitempty"`
	Features []string `json:"features"` // of the slot
	Rule     string   `json:"rule"`
	// Forms counts the choices in the slot that have this Rule at other types.
	Forms int `json:"forms,omitempty"`
	// Takes names those forms by their first holes, after the chosen one. Variables has the types of the variables in scope.
	Takes     []string `json:"takes,omitempty"`
	Variables []string `json:"variables,omitempty"`
	// Copy is 1 more than the index of the chosen copy, or 0.
	Copy int `json:"copy,omitempty"`
	// Choices counts the choices in the slot, and Prior is the probability of this one under the Copying model.
	Choices int     `json:"choices"`
	Prior   float32 `json:"prior"`
}

// NewExample returns the training rows of a solution. The parts are those of its
// expressions that a search may look for apart. If there are any, solution may be nil.
func NewExample(family string, l *grammar.Language, solution *grammar.Derivation, parts ...*grammar.Derivation) Example {
	s := newSurvey(l, true)
	example := Example{Family: family, Features: s.taskFeatures(), Inputs: s.inputs, Source: l.Puzzle.Source}
	for _, c := range l.Copies() {
		example.Copies = append(example.Copies, Copy{c.Type.String(), s.copyFeatures(c)})
	}
	add := func(slot grammar.Slot, e *grammar.Derivation) {
		example.Steps = append(example.Steps, s.step(slot, e.Production))
	}
	if solution != nil {
		solution.Walk(add)
	}
	for _, part := range parts {
		if solution == nil {
			part.Walk(add)
		} else { // all below its root has been added
			add(grammar.Slot{Sort: part.Production.Sort}, part)
		}
	}
	return example
}

func (s *survey) step(slot grammar.Slot, p *grammar.Production) Step {
	l := s.language
	step := Step{
		Class: s.class(slot), Parent: parentText(slot), Index: slot.Index, Features: append(slotFeatures(slot), sortFeatures(l, slot.Sort)...),
		Rule: label(p), Choices: len(l.Choices(slot.Sort)), Prior: float32(probability(rankByHalves, l, slot, p)),
	}
	if p.Rule.Kind() == grammar.Copy {
		step.Copy = 1 + slices.Index(l.Copies(), p.Copies[0])
		return step
	}
	for _, other := range l.Choices(slot.Sort) {
		if other != p && other.Rule == p.Rule && label(other) == step.Rule {
			step.Takes = append(step.Takes, takes(other))
		}
	}
	step.Forms = len(step.Takes)
	if step.Forms > 0 {
		step.Takes, step.Variables = slices.Insert(step.Takes, 0, takes(p)), variableTypes(slot.Sort)
	}
	return step
}

func probability(rank Ranker, l *grammar.Language, slot grammar.Slot, p *grammar.Production) float64 {
	choices := l.Choices(slot.Sort)
	weights := make([]float64, len(choices))
	rank(slot, choices, weights)
	return weights[slices.Index(choices, p)] / floats.Sum(weights)
}

// Bits returns -log₂ of the probability of an expression under a model.
func Bits(m Model, l *grammar.Language, expr *grammar.Derivation) (bits float64) {
	rank := m.For(l)
	expr.Walk(func(slot grammar.Slot, e *grammar.Derivation) {
		bits -= math.Log2(probability(rank, l, slot, e.Production) * e.Production.PickProbability(e.Pick))
	})
	return bits
}

// rowsFormat is the version of a file of examples.
const rowsFormat = 1

type rowsLine struct {
	Format int `json:"format"`
	Example
}

// WriteExamples writes examples as gzipped JSON Lines.
func WriteExamples(w io.Writer, examples []Example) error {
	zipped, _ := gzip.NewWriterLevel(w, gzip.BestCompression)
	encoder := json.NewEncoder(zipped)
	encoder.SetEscapeHTML(false)
	for _, example := range examples {
		if err := encoder.Encode(rowsLine{rowsFormat, example}); err != nil {
			return err
		}
	}
	return zipped.Close()
}

// ReadExamples reads what WriteExamples wrote.
func ReadExamples(r io.Reader) (examples []Example, err error) {
	unzipped, err := gzip.NewReader(bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf("reading training rows: %w", err)
	}
	for decoder := json.NewDecoder(unzipped); ; {
		var line rowsLine
		if err := decoder.Decode(&line); err == io.EOF {
			return examples, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading training rows: %w", err)
		} else if line.Format != rowsFormat {
			return nil, fmt.Errorf("the training rows have format %d, and this version reads format %d", line.Format, rowsFormat)
		}
		examples = append(examples, line.Example)
	}
}

package models

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A Trainer fits one kind of Classifier.
type Trainer interface {
	Fit(ctx context.Context, data *Data) (Classifier, error)
}

// A Classifier is the part of a Trained model that differs between kinds: it predicts the rule
// in a slot. encoding/gob saves it, and it must be safe across goroutines.
type Classifier interface {
	// Kind is its name, as given to Register.
	Kind() string
	// Ready checks a classifier that has been fitted or read, and prepares it for use.
	Ready(v *Vocabulary) error
	// For returns a function that sets the probabilities of the rules of a slot's class.
	For(v *Vocabulary, p PuzzleView) func(slot Slot, probabilities []float64)
}

// A Vocabulary numbers the texts that a model has seen. Since it names rules by
// their text, a model still fits a grammar after rules are added or removed.
type Vocabulary struct {
	Features []string
	Classes  []Class
}

// A Class is a kind of slot, such as "int" or "List", and the rules that have filled one.
type Class struct {
	Name  string
	Rules []string
	Count float64 // the weight of its rows
	// Counts has the weight of each rule's rows. A file of format 1 has none.
	Counts []float64
}

// A PuzzleView is a puzzle as a Classifier sees it.
type PuzzleView struct {
	Features []int32
	Source   string // empty if it is not known
}

// Puzzle is the former name of PuzzleView.
//
// Deprecated: use PuzzleView.
type Puzzle = PuzzleView

// A Slot is a slot as a Classifier sees it.
type Slot struct {
	Class    int
	Features []int32
	Parent   string // the text of its rule, or "" at the root
	Index    int
}

// A Row is a slot and the rule that filled it.
type Row struct {
	Slot
	Rule   int // within its class
	Puzzle int
	Weight float64
}

// Data is examples in numbers. The rows of one puzzle are together.
type Data struct {
	Vocabulary
	Puzzles []PuzzleView
	Rows    []Row
}

// numbering gives each text a number.
type numbering map[string]int32

func numberAll(texts []string) numbering {
	n := make(numbering, len(texts))
	for i, text := range texts {
		n[text] = int32(i)
	}
	return n
}

// known appends the numbers of those texts that have one.
func (n numbering) known(numbers []int32, texts []string) []int32 {
	for _, text := range texts {
		if number, ok := n[text]; ok {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// A census finds the features that more than one family has. The others would only be memorised.
type census struct {
	first  map[string]string // the family that had it first, or "" once it is common
	common []string
}

func (c *census) count(family string, features []string) {
	if c.first == nil {
		c.first = map[string]string{}
	}
	family += " "
	for _, feature := range features {
		if first, seen := c.first[feature]; !seen {
			c.first[feature] = family
		} else if first != "" && first != family {
			c.first[feature], c.common = "", append(c.common, feature)
		}
	}
}

// exampleWeights makes the examples of a family count for the square root of their number, as they
// are much alike. The shortest solutions count for less, since any model finds those at once.
func exampleWeights(examples []Example) []float64 {
	const usualSteps, mostSteps = 3, 6
	type group struct {
		family     string
		background bool
	}
	sizes := map[group]float64{}
	for _, example := range examples {
		sizes[group{example.Family, example.Background}]++
	}
	weights := make([]float64, len(examples))
	for i, example := range examples {
		weights[i] = float64(min(len(example.Steps), mostSteps)) / usualSteps / math.Sqrt(sizes[group{example.Family, example.Background}])
	}
	favourOwn(examples, weights)
	return weights
}

// favourOwn raises the weights of a few examples among many that are Background.
func favourOwn(examples []Example, weights []float64) {
	const ownPerBackground, mostFactor = 0.25, 30
	var own, background float64
	for i, example := range examples {
		if example.Background {
			background += weights[i]
		} else {
			own += weights[i]
		}
	}
	for i, example := range examples {
		if !example.Background && own > 0 {
			weights[i] *= min(max(ownPerBackground*background/own, 1), mostFactor)
		}
	}
}

func newData(examples []Example) (*Data, error) {
	if len(examples) == 0 {
		return nil, errors.New("there are no solutions to learn from")
	}
	var features census
	for _, example := range examples {
		features.count(example.Family, example.Features)
		for _, step := range example.Steps {
			features.count(example.Family, step.Features)
			if step.Index < 0 || step.Copy < 0 || step.Copy > len(example.Copies) {
				return nil, errors.New("an example of " + example.Family + " is malformed")
			}
		}
	}
	d, numbers := &Data{Vocabulary: Vocabulary{Features: features.common}}, numberAll(features.common)
	for i, weight := range exampleWeights(examples) {
		d.Puzzles = append(d.Puzzles, PuzzleView{numbers.known(nil, examples[i].Features), examples[i].Source})
		for _, step := range examples[i].Steps {
			at := d.class(step.Class)
			if at < 0 {
				at, d.Classes = len(d.Classes), append(d.Classes, Class{Name: step.Class})
			}
			class := &d.Classes[at]
			if !slices.Contains(class.Rules, step.Rule) {
				class.Rules, class.Counts = append(class.Rules, step.Rule), append(class.Counts, 0)
			}
			rule := slices.Index(class.Rules, step.Rule)
			class.Count += weight
			class.Counts[rule] += weight
			slot := Slot{at, numbers.known(nil, step.Features), step.Parent, step.Index}
			d.Rows = append(d.Rows, Row{slot, rule, i, weight})
		}
	}
	return d, nil
}

// class returns the number of a class, or -1.
func (v *Vocabulary) class(name string) int {
	return slices.IndexFunc(v.Classes, func(c Class) bool { return c.Name == name })
}

// eachClass calls fit with the rows of each class, on every core, and returns the first error.
func (d *Data) eachClass(fit func(class int, rows []Row) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for class, rows := range d.ByClass() {
		group.Go(func() error { return fit(class, rows) })
	}
	return group.Wait()
}

// ByClass returns the rows of each class.
func (d *Data) ByClass() [][]Row {
	rows := make([][]Row, len(d.Classes))
	for _, row := range d.Rows {
		rows[row.Class] = append(rows[row.Class], row)
	}
	return rows
}

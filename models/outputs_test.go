package models_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/lessons"
)

// solvedExamples takes each case as an input and its output.
func solvedExamples(t testing.TB, solution string, cases ...any) (*grammar.Language, *grammar.Derivation) {
	var examples eval.Examples
	for pair := range slices.Chunk(cases, 2) {
		examples.Cases = append(examples.Cases, eval.Instance{Inputs: []eval.Value{must(eval.ValueOf(pair[0]))}, Output: must(eval.ValueOf(pair[1]))})
	}
	language := grammar.Default().For(must(examples.Puzzle(t.Context(), eval.DefaultLimits)))
	return language, must(language.Derive(must(eval.ParseExpr(solution)), language.Puzzle.Type))
}

func afterColon(t testing.TB) (*grammar.Language, *grammar.Derivation) {
	return solvedExamples(t, "s.partition(':')[2]", "port:80", "80", "user:my-name", "my-name", "ratio:1.5", "1.5")
}

func oddSquares(t testing.TB) (*grammar.Language, *grammar.Derivation) {
	return solvedExamples(t, "[x ** 2 for x in xs if x % 2 == 1]", []int{1, 2, 3}, []int{1, 9}, []int{4, 7}, []int{49}, []int{5, -3, 8, 1}, []int{25, 9, 1})
}

func TestFeaturesRelateOutputsToInputs(t *testing.T) {
	language, solution := afterColon(t)
	example := models.NewExample("", language, solution)
	for feature, want := range map[string]bool{
		"str input: is its end": true, "str input: is smaller": true, "output has digits sometimes": true,
		"str input: is its start": false, "str input: changes case": false, "answer in ==": false,
	} {
		if slices.Contains(example.Features, feature) != want {
			t.Errorf("%q should be %v, in %q", feature, want, example.Features)
		}
	}
	colon := example.Copies[example.Steps[2].Copy-1].Features
	if !slices.Contains(colon, "within an input") || !slices.Contains(colon, "is taken out") || slices.Contains(colon, "within the output") {
		t.Errorf("the separator has the features %q", colon)
	}
}

func TestBuiltInModelsKnowTasksOfExamples(t *testing.T) {
	const leastGain = 3 // in bits
	for name := range trainers {
		for _, solved := range []func(testing.TB) (*grammar.Language, *grammar.Derivation){afterColon, oddSquares} {
			language, solution := solved(t)
			own, copying := models.Bits(must(models.Load(name)), language, solution), models.Bits(models.Copying{}, language, solution)
			if own > copying-leastGain {
				t.Errorf("%s costs %.1f bits under the %s, and %.1f under copying", language.Source(solution), own, name, copying)
			}
		}
	}
}

func TestLikelihoodIsThatOfASearch(t *testing.T) {
	model := models.Default().(*models.Trained)
	language, solution := afterColon(t)
	l := model.Likelihood([]models.Example{models.NewExample("", language, solution)})
	for m, mean := range map[models.Model]float64{model: l.Model, models.Copying{}: l.Copying} {
		if searched := -models.Bits(m, language, solution) / float64(l.Choices); math.Abs(searched-mean) > 0.05 {
			t.Errorf("%s: a search has %.2f bits a choice, and the likelihood is %.2f", m.Name(), searched, mean)
		}
	}
}

func TestOwnExamplesAreNotDrowned(t *testing.T) {
	language, solution := solvedExamples(t, "s.swapcase().center(9)", "ab", "    AB   ", "Cde", "   cDE   ", "f", "    F    ")
	background := must(models.BuiltInExamples())[:2500]
	own := []models.Example{models.NewExample("A", language, solution), models.NewExample("B", language, solution)}
	bits := func() float64 {
		return models.Bits(must(models.Train(t.Context(), models.BagTrainer{}, slices.Concat(background, own))), language, solution)
	}
	favoured := bits()
	own[0].Background, own[1].Background = true, true
	if even := bits(); favoured > even-2 {
		t.Errorf("the solution costs %.1f bits as one's own, and %.1f as one among many", favoured, even)
	}
}

// A parentReader is a classifier that, like the transformer's, reads the text of a parent that is in no feature.
type parentReader struct{ asked map[string]bool }

func (r parentReader) Fit(context.Context, *models.Data) (models.Classifier, error) { return r, nil }
func (parentReader) Kind() string                                                   { return "reader" }
func (parentReader) Ready(*models.Vocabulary) error                                 { return nil }

func (r parentReader) For(*models.Vocabulary, models.PuzzleView) func(models.Slot, []float64) {
	return func(slot models.Slot, _ []float64) { r.asked[fmt.Sprint(slot.Parent, slot.Index)] = true }
}

func TestEachParentGetsItsOwnPrediction(t *testing.T) {
	reader := parentReader{map[string]bool{}}
	language, _ := lessons.Solved(t, grammar.Default(), 0)
	eachSlot(must(models.Train(t.Context(), reader, lessons.Examples(t, 10))), language, false, func([]*grammar.Production, []float64) {})
	for _, slot := range []string{"{0} ^ {1} : (int, int) -> int0", "{0} ^ {1} : (int, int) -> int1", "{0} & {1} : (int, int) -> int0"} {
		if !reader.asked[slot] {
			t.Errorf("the classifier was not asked about %s", slot)
		}
	}
}

package models_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/lessons"
)

var trainers = map[string]models.Trainer{"bag": models.BagTrainer{}, "forest": models.ForestTrainer{}}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// eachSlot ranks every slot that the language's answer can lead to, within comprehensions or not.
func eachSlot(m models.Model, l *grammar.Language, open bool, visit func([]*grammar.Production, []float64)) {
	rank, seen := m.For(l), map[grammar.Sort]bool{}
	var weights []float64
	for slots := []grammar.Slot{{Sort: grammar.Sort{Type: l.Puzzle.Type}}}; len(slots) > 0; slots = slots[1:] {
		if slots[0].Sort.Variable != nil && !open {
			continue
		}
		choices := l.Choices(slots[0].Sort)
		weights = append(weights[:0], make([]float64, len(choices))...)
		rank(slots[0], choices, weights)
		visit(choices, weights)
		if seen[slots[0].Sort] {
			continue
		}
		seen[slots[0].Sort] = true
		for _, p := range choices {
			for i := range p.Holes {
				slots = append(slots, p.Slot(i))
			}
		}
	}
}

func TestModelsLearnAndFitAChangedGrammar(t *testing.T) {
	changed := must(grammar.Default().With("{0}.casefold() : (str) -> str", "({0}, {0}) : (float) -> Tuple[float, float]"))
	if added := len(changed.Rules()) - len(grammar.Default().Rules()); added != 2 {
		t.Fatalf("only %d of the rules are new", added)
	}
	changed = must(changed.Without("{0} - {1}"))
	for name, trainer := range trainers {
		model := lessons.Check(t, trainer)
		if model.Name() != name {
			t.Errorf("the %s is named %s", name, model.Name())
		}
		language, _ := lessons.Solved(t, changed, 2)
		eachSlot(model, language, true, func(choices []*grammar.Production, weights []float64) {
			for i, weight := range weights {
				if !(weight > 0) || math.IsInf(weight, 0) {
					t.Fatalf("the %s gives %v the weight %v", name, choices[i], weight)
				}
			}
		})
	}
}

func TestHeldOutLikelihood(t *testing.T) {
	for name, trainer := range trainers {
		l := must(models.HeldOut(t.Context(), trainer, lessons.Examples(t, 100)))
		if l.Examples < 10 || l.Examples > 30 || l.Model < l.Uniform+1 || l.Model > 0 || l.Model < l.Copying+1 || l.Model < l.BuiltIn || l.BuiltIn == 0 {
			t.Errorf("%s: %+v", name, l)
		}
		if l := must(models.HeldOut(t.Context(), trainer, lessons.Examples(t, 1))); l.Examples != 0 {
			t.Errorf("%s held out its only example", name)
		}
	}
}

func TestTrainingAtTheEdges(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, trainer := range trainers {
		if _, err := models.Train(t.Context(), trainer, nil); err == nil {
			t.Errorf("the %s learned from nothing", name)
		}
		if _, err := models.Train(cancelled, trainer, lessons.Examples(t, 20)); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelling the %s gives %v", name, err)
		}
		language, expr := lessons.Solved(t, grammar.Default(), 0)
		one := must(models.Train(t.Context(), trainer, lessons.Examples(t, 1)))
		if bits := models.Bits(one, language, expr); !(bits < models.Bits(models.Uniform{}, language, expr)) {
			t.Errorf("the %s gives its one example %v bits", name, bits)
		}
	}
}

func TestBadFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := must(models.Train(t.Context(), models.ForestTrainer{}, lessons.Examples(t, 20))).Save(path); err != nil {
		t.Fatal(err)
	}
	good := must(os.ReadFile(path))
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 4
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "not a p3synth model"},
		{[]byte(`{"format":1,"name":"a result"}`), "not a p3synth model"},
		{good[:len(good)/2], "damaged"},
		{flipped, "damaged"},
		{bytes.Replace(good, []byte(`"format":2`), []byte(`"format":9`), 1), "has format 9"},
		{bytes.Replace(good, []byte(`"forest"`), []byte(`"bag"`), 1), "damaged"},
		{bytes.Replace(good, []byte(`"forest"`), []byte(`"hedge"`), 1), "does not import"},
	} {
		if err := os.WriteFile(path, c.content, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := models.Load(path); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := models.Load("forrest"); err == nil || !strings.Contains(err.Error(), "copying, bag, forest") {
		t.Errorf("a wrong name gives %v", err)
	}
}

func TestRowsHoldNoPuzzleText(t *testing.T) {
	examples := lessons.Examples(t, 5)
	var file bytes.Buffer
	if err := models.WriteExamples(&file, examples); err != nil {
		t.Fatal(err)
	}
	read := must(models.ReadExamples(&file))
	for i := range examples {
		examples[i].Source = ""
	}
	if !reflect.DeepEqual(read, examples) {
		t.Error("the rows read back differently")
	}
	if text := fmt.Sprint(read); strings.Contains(text, "text") || strings.Contains(text, "5000") || strings.Contains(text, "ys") {
		t.Errorf("the rows hold part of a puzzle: %s", text)
	}
}

func TestBuiltInModelsComeFromTheirRows(t *testing.T) {
	examples := must(models.BuiltInExamples())
	for i := range examples {
		if !examples[i].Background {
			t.Fatalf("%s is not marked as background", examples[i].Family)
		}
	}
	for name, trainer := range trainers {
		shipped := must(models.Load(name)).(*models.Trained).Likelihood(examples)
		rebuilt := must(models.Train(t.Context(), trainer, examples)).Likelihood(examples)
		// Rounding differs between processors, and a forest amplifies that.
		if math.Abs(shipped.Model-rebuilt.Model) > 0.03 || shipped.Model < shipped.Copying+1 {
			t.Errorf("the built-in %s scores %+v, and a rebuilt one %+v: rebuild it as docs/models.md says", name, shipped, rebuilt)
		}
	}
}

func BenchmarkRank(b *testing.B) {
	for _, name := range []string{"uniform", "bag", "forest"} {
		b.Run(name, func(b *testing.B) {
			model := must(models.Load(name))
			language, _ := lessons.Solved(b, grammar.Default(), 4)
			slots := 0
			for b.Loop() {
				slots = 0
				eachSlot(model, language, false, func([]*grammar.Production, []float64) { slots++ })
			}
			b.ReportMetric(float64(slots), "slots")
		})
	}
}

// BenchmarkStart is the model's part in a short search, of which one task may start hundreds.
func BenchmarkStart(b *testing.B) {
	for _, name := range []string{"copying", "bag", "forest"} {
		b.Run(name, func(b *testing.B) {
			model := must(models.Load(name))
			language, _ := afterColon(b)
			root := grammar.Slot{Sort: grammar.Sort{Type: language.Puzzle.Type}}
			choices := language.Choices(root.Sort)
			weights := make([]float64, len(choices))
			for b.Loop() {
				model.For(language)(root, choices, weights)
			}
		})
	}
}

// BenchmarkTrain repeats the built-in solutions, under other family names, to reach each size.
func BenchmarkTrain(b *testing.B) {
	rows := must(models.BuiltInExamples())
	for _, size := range []int{1000, 10_000} {
		examples := make([]models.Example, size)
		for i := range examples {
			examples[i] = rows[i%len(rows)]
			examples[i].Family += fmt.Sprint("/", i/len(rows))
		}
		for name, trainer := range trainers {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(models.Train(b.Context(), trainer, examples))
				}
			})
		}
	}
}

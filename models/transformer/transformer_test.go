package transformer

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/lessons"
	"github.com/p3synth/p3synth/models/transformer/roberta/robertatest"
)

func tiny(t *testing.T) Trainer {
	Options.VectorDir = t.TempDir()
	t.Cleanup(func() {
		for name, encoder := range encoders.byName {
			encoder.Close()
			delete(encoders.byName, name)
		}
		Options.VectorDir = ""
	})
	return Trainer{Encoder: robertatest.Tiny(t)}
}

func TestItLearns(t *testing.T) {
	trainer := tiny(t)
	if model := lessons.Check(t, trainer); model.Name() != "transformer" {
		t.Errorf("the model is a %s", model.Name())
	}
	if _, err := models.Train(t.Context(), trainer, lessons.Examples(t, 1)); err != nil {
		t.Errorf("one example gives %v", err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	trainer, examples := tiny(t), lessons.Examples(t, 2)
	if _, err := models.Train(t.Context(), Trainer{Encoder: filepath.Dir(trainer.Encoder)}, examples); err == nil {
		t.Error("a folder with no encoder gives no error")
	}
	examples[1].Source = ""
	if _, err := models.Train(t.Context(), trainer, examples); err == nil || !strings.Contains(err.Error(), "text of puzzles") {
		t.Errorf("rows with no text give %v", err)
	}
}

func TestGradientMatchesTheSlope(t *testing.T) {
	h := &head{Texts: []string{"a", "b", "c"}, Vectors: [][]float64{{1, -2}, {0.5, 3}, {-1, 0}}, Puzzles: projection{Axes: make([][]float32, 3)}}
	if err := h.lay(&models.Vocabulary{Classes: []models.Class{{Rules: []string{"c"}}, {Rules: h.Texts}}}); err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	weights, puzzle := make([]float64, h.biases[2]), []float64{0.3, -1, 2}
	for i := range weights {
		weights[i] = random.NormFloat64() / 4
	}
	for _, parent := range []string{"", "b"} {
		row := models.Row{Slot: models.Slot{Class: 1, Parent: parent, Index: 5}, Rule: 2, Weight: 0.7}
		gradient, unused := make([]float64, len(weights)), make([]float64, len(weights))
		loss := h.loss(weights, gradient, puzzle, row)
		for i := range weights {
			const step = 1e-6
			weights[i] += step
			if slope := (h.loss(weights, unused, puzzle, row) - loss) / step; math.Abs(slope-gradient[i]) > 1e-3 {
				t.Errorf("weight %d has the slope %v and the gradient %v", i, slope, gradient[i])
			}
			weights[i] -= step
		}
	}
}

func TestBuiltInHeadBeatsUniform(t *testing.T) {
	if os.Getenv("P3SYNTH_REAL_WEIGHTS") != "1" {
		t.Skip("set P3SYNTH_REAL_WEIGHTS=1 to download and run the encoder")
	}
	model, err := models.Load("transformer")
	if err != nil {
		t.Fatal(err)
	}
	gain := 0.0
	for i := range 5 {
		language, expr := lessons.Solved(t, grammar.Default(), i)
		gain += models.Bits(models.Uniform{}, language, expr) - models.Bits(model, language, expr)
	}
	if gain < 5 {
		t.Errorf("it gains only %.1f bits", gain)
	}
}

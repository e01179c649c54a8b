package roberta

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/p3synth/p3synth/models/transformer/roberta/robertatest"
)

const puzzleText = "def sat(n: int, goal=1000000):\n    return n * n == goal"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, model string) *Encoder {
	t.Helper()
	e, err := Load(t.Context(), model, Options{VectorDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func rewrite(t *testing.T, dir, name string, change func([]byte) []byte) {
	t.Helper()
	old, _ := os.ReadFile(filepath.Join(dir, name))
	if err := os.WriteFile(filepath.Join(dir, name), change(old), 0o644); err != nil {
		t.Fatal(err)
	}
}

func replacing(old, new string) func([]byte) []byte {
	return func(data []byte) []byte { return []byte(strings.ReplaceAll(string(data), old, new)) }
}

// checkReference compares an encoder with what testdata/reference.py printed.
func checkReference(t *testing.T, e *Encoder, path string, tolerance float64) {
	t.Helper()
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		var want struct {
			Text   string
			IDs    []int
			Vector []float64
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if ids := must(e.Tokenize(want.Text)); !slices.Equal(ids, want.IDs) {
			t.Errorf("ids of %.60q = %v, want %v", want.Text, ids, want.IDs)
		}
		got := must(e.Encode(t.Context(), want.Text))
		if !slices.EqualFunc(got, want.Vector, func(a float32, b float64) bool { return math.Abs(float64(a)-b) <= tolerance }) {
			t.Errorf("vector of %.60q starts %v, want %v", want.Text, got[:8], want.Vector[:8])
		}
	}
}

func TestTinyMatchesTransformers(t *testing.T) {
	e := open(t, robertatest.Tiny(t))
	if e.Dim() != robertatest.Dim || e.MaxTokens() != robertatest.MaxTokens {
		t.Errorf("Dim, MaxTokens = %d, %d", e.Dim(), e.MaxTokens())
	}
	checkReference(t, e, "testdata/tiny.jsonl", 2e-5)
}

func needRealWeights(t testing.TB) {
	if os.Getenv("P3SYNTH_REAL_WEIGHTS") != "1" {
		t.Skip("set P3SYNTH_REAL_WEIGHTS=1 to download and run " + DefaultModel)
	}
}

// P3SYNTH_REFERENCE may name other output of testdata/reference.py, such as a whole puzzle file's.
func TestRealWeightsMatchTransformers(t *testing.T) {
	needRealWeights(t)
	checkReference(t, open(t, DefaultModel), cmp.Or(os.Getenv("P3SYNTH_REFERENCE"), "testdata/roberta-base.jsonl"), 1e-3)
}

// The median P3 puzzle has 75 tokens.
func BenchmarkEncode(b *testing.B) {
	needRealWeights(b)
	e := open(b, DefaultModel)
	ids := must(e.tokenizer.encode(strings.Repeat(puzzleText, 9), 75))
	for b.Loop() {
		must(e.network.meanVector(b.Context(), ids))
	}
}

func TestOtherLayoutsGiveTheSameResults(t *testing.T) {
	asTokenizerJSON := func(pairs bool) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			spec := must(readTokenizerSpec(dir))
			var merges []any
			for _, m := range spec.Model.Merges {
				if pairs {
					merges = append(merges, m)
				} else {
					merges = append(merges, m[0]+" "+m[1])
				}
			}
			rewrite(t, dir, vocabFile, func([]byte) []byte { return nil })
			rewrite(t, dir, tokenizerFile, func([]byte) []byte {
				return must(json.Marshal(map[string]any{
					"added_tokens": spec.Added, "pre_tokenizer": map[string]any{"type": "ByteLevel"},
					"model": map[string]any{"vocab": spec.Model.Vocab, "merges": merges},
				}))
			})
		}
	}
	asHalves := func(kind safetensors.DType, narrow func(bits uint32) uint16) func(*testing.T, string) {
		return func(t *testing.T, dir string) {
			rewrite(t, dir, weightsFile, func(old []byte) []byte {
				views := map[string]safetensors.TensorView{}
				for _, named := range must(safetensors.Deserialize(old)).Tensors() {
					var data []byte
					for wide := range slices.Chunk(named.TensorView.Data(), 4) {
						data = binary.LittleEndian.AppendUint16(data, narrow(binary.LittleEndian.Uint32(wide)))
					}
					views["roberta."+named.Name] = must(safetensors.NewTensorView(kind, named.TensorView.Shape(), data))
				}
				return must(safetensors.Serialize(views, nil))
			})
		}
	}
	for name, change := range map[string]func(*testing.T, string){
		"merges as strings": asTokenizerJSON(false),
		"merges as pairs":   asTokenizerJSON(true),
		"F16":               asHalves(safetensors.F16, func(b uint32) uint16 { return float16.Fromfloat32(math.Float32frombits(b)).Bits() }),
		"BF16":              asHalves(safetensors.BF16, func(b uint32) uint16 { return uint16(b >> 16) }),
		"saved on Windows": func(t *testing.T, dir string) {
			for _, name := range []string{configFile, vocabFile, mergesFile} {
				rewrite(t, dir, name, func(old []byte) []byte { return append([]byte("\ufeff"), replacing("\n", "\r\n")(old)...) })
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := robertatest.Tiny(t)
			change(t, dir)
			checkReference(t, open(t, dir), "testdata/tiny.jsonl", 2e-5)
		})
	}
}

func TestBadFoldersNameTheCause(t *testing.T) {
	for _, c := range []struct {
		file   string
		change func([]byte) []byte
		want   string
	}{
		{configFile, replacing(`"roberta"`, `"bert"`), `model_type is "bert"`},
		{configFile, replacing(`"num_attention_heads":2`, `"num_attention_heads":0`), "sizes"},
		{configFile, replacing(`"num_hidden_layers":2`, `"num_hidden_layers":3`), "lacks encoder.layer.2"},
		{configFile, replacing(`"hidden_size":16`, `"hidden_size":32`), "has shape"},
		{configFile, replacing(`}`, ``), configFile},
		{vocabFile, replacing(`"def":`, `"def":9`), "without gaps"},
		{mergesFile, replacing("d e", "q q"), "not in the vocabulary"},
		{mergesFile, func([]byte) []byte { return nil }, "no merges"},
		{weightsFile, func(b []byte) []byte { return b[:len(b)/2] }, "damaged"},
		{weightsFile, func([]byte) []byte { return nil }, "empty"},
	} {
		dir := robertatest.Tiny(t)
		rewrite(t, dir, c.file, c.change)
		if _, err := Load(t.Context(), dir, Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.file, err, c.want)
		}
	}
}

func TestVectorCache(t *testing.T) {
	dir, opts := robertatest.Tiny(t), Options{VectorDir: t.TempDir()}
	// Only a cached vector is returned under a context that has ended.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	encode := func(ctx context.Context) ([]float32, error) {
		e := must(Load(t.Context(), dir, opts))
		defer e.Close()
		return e.Encode(ctx, puzzleText)
	}
	want := must(encode(t.Context()))
	if got, err := encode(ended); err != nil || !slices.Equal(got, want) {
		t.Errorf("cached vector = %v, %v", got, err)
	}
	rewrite(t, "", must(filepath.Glob(filepath.Join(opts.VectorDir, "*", "*")))[0], func(b []byte) []byte { return b[:9] })
	if got := must(encode(t.Context())); !slices.Equal(got, want) {
		t.Errorf("after damage, vector = %v", got)
	}
	rewrite(t, dir, configFile, replacing("0.00001", "0.1"))
	if _, err := encode(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("a changed model used the old vector: %v", err)
	}
}

func TestGELU(t *testing.T) {
	m := newMatrix(1, 4001)
	input := func(i int) float64 { return float64(i-2000) / 128 }
	for i := range m.data {
		m.data[i] = float32(input(i))
	}
	gelu(m)
	for i, got := range m.data {
		if want := input(i) / 2 * math.Erfc(-input(i)/math.Sqrt2); math.Abs(float64(got)-want) > 1e-6 {
			t.Fatalf("gelu(%v) = %v, want %v", input(i), got, want)
		}
	}
}

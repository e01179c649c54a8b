// Package robertatest makes a tiny random RoBERTa for tests.
package robertatest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

// Dim is the length of the tiny encoder's vectors, and MaxTokens the most tokens it reads.
const (
	Dim       = 16
	MaxTokens = 128
)

const (
	layers       = 2
	intermediate = 40
	merges       = "d e\nde f\ns a\nsa t\nĠ sat\ni n\nin t\nĠ Ġ\nĠĠ Ġ\n= =\nĠ ==\n"
)

// Tiny writes an encoder into a temporary folder, which it returns for
// roberta.Load. The weights are the same every time. Pass another temporary
// folder as Options.VectorDir to keep vectors out of the user's cache.
func Tiny(t testing.TB) string {
	t.Helper()
	vocab := vocabulary()
	config := map[string]any{
		"model_type": "roberta", "vocab_size": len(vocab), "hidden_size": Dim, "intermediate_size": intermediate,
		"num_hidden_layers": layers, "num_attention_heads": 2, "max_position_embeddings": MaxTokens + 2,
		"type_vocab_size": 1, "layer_norm_eps": 1e-5,
	}
	must := func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"config.json":       must(json.Marshal(config)),
		"vocab.json":        must(json.Marshal(vocab)),
		"merges.txt":        []byte("#version: 0.2\n" + merges),
		"model.safetensors": must(randomWeights(shapes(len(vocab)))),
	} {
		must(nil, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

func vocabulary() map[string]int {
	vocab := map[string]int{"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "<mask>": 4}
	// The letters that stand for bytes all lie in this range.
	for letter := '!'; letter <= 'Ń'; letter++ {
		vocab[string(letter)] = len(vocab)
	}
	for _, joined := range strings.Fields(strings.ReplaceAll(merges, " ", "")) {
		vocab[joined] = len(vocab)
	}
	return vocab
}

func shapes(vocabSize int) map[string][]uint64 {
	all := map[string][]uint64{
		"embeddings.word_embeddings.weight":       {uint64(vocabSize), Dim},
		"embeddings.position_embeddings.weight":   {MaxTokens + 2, Dim},
		"embeddings.token_type_embeddings.weight": {1, Dim},
	}
	addLayer := func(name string, shape ...uint64) {
		all[name+".weight"], all[name+".bias"] = shape, shape[:1]
	}
	addLayer("embeddings.LayerNorm", Dim)
	for i := range layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			addLayer(layer+"attention."+name, Dim, Dim)
		}
		addLayer(layer+"attention.output.LayerNorm", Dim)
		addLayer(layer+"intermediate.dense", intermediate, Dim)
		addLayer(layer+"output.dense", Dim, intermediate)
		addLayer(layer+"output.LayerNorm", Dim)
	}
	return all
}

// randomWeights draws multiples of 1/128, which half precision holds exactly.
func randomWeights(shapes map[string][]uint64) ([]byte, error) {
	random := rand.NewPCG(1, 2)
	views := map[string]safetensors.TensorView{}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		size := uint64(1)
		for _, n := range shapes[name] {
			size *= n
		}
		values := make([]float32, size)
		for i := range values {
			values[i] = float32(random.Uint64()%129)/128 - 0.5
			if strings.HasSuffix(name, "LayerNorm.weight") {
				values[i]++
			}
		}
		data, err := binary.Append(nil, binary.LittleEndian, values)
		if err != nil {
			return nil, err
		}
		if views[name], err = safetensors.NewTensorView(safetensors.F32, shapes[name], data); err != nil {
			return nil, err
		}
	}
	return safetensors.Serialize(views, map[string]string{"format": "pt"})
}

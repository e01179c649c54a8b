package roberta

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The files of a model. The tokenizer is either tokenizerFile, or vocabFile
// with mergesFile.
const (
	configFile    = "config.json"
	weightsFile   = "model.safetensors"
	tokenizerFile = "tokenizer.json"
	vocabFile     = "vocab.json"
	mergesFile    = "merges.txt"
)

// config is the shape of a network.
type config struct {
	ModelType    string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionKind string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	VocabSize    int     `json:"vocab_size"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	PadID        int     `json:"pad_token_id"`
	Epsilon      float64 `json:"layer_norm_eps"`
}

// maxTokens allows for RoBERTa counting positions from just after PadID.
func (c config) maxTokens() int { return c.Positions - c.PadID - 1 }

func readConfig(dir string) (config, error) {
	// These are RobertaConfig's defaults.
	c := config{Activation: "gelu", PositionKind: "absolute", TokenTypes: 2, PadID: 1, Epsilon: 1e-12}
	if err := readJSON(dir, configFile, &c); err != nil {
		return c, err
	}
	switch {
	case c.ModelType != "roberta":
		return c, fmt.Errorf("%s: model_type is %q, not \"roberta\"", configFile, c.ModelType)
	case c.Activation != "gelu" || c.PositionKind != "absolute" || c.IsDecoder:
		return c, fmt.Errorf("%s: only an encoder with gelu and absolute positions is supported", configFile)
	case min(c.VocabSize, c.Hidden, c.Intermediate, c.Layers, c.Heads, c.TokenTypes) < 1 ||
		c.PadID < 0 || c.maxTokens() < 3 || c.Hidden%c.Heads != 0:
		return c, fmt.Errorf("%s: sizes are missing or do not fit together", configFile)
	}
	return c, nil
}

func readText(dir, name string) ([]byte, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

func readJSON(dir, name string, into any) error {
	data, err := readText(dir, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func hasFiles(dir string, names ...string) bool {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return false
		}
	}
	return true
}

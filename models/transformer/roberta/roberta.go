// Package roberta turns text into vectors with a pretrained RoBERTa encoder,
// in process and without cgo. It reads the files that Hugging Face
// transformers saves, and gives the same tokens and vectors.
package roberta

import (
	"context"
	"fmt"
	"os"
)

// DefaultModel is the encoder that the P3 paper uses.
const DefaultModel = "FacebookAI/roberta-base"

// Options adjusts Load. The zero value is ready to use.
type Options struct {
	// Progress, if set, is called as a file downloads, with the bytes on disk
	// so far and the file's size, or -1 if the hub does not give it.
	Progress func(file string, done, total int64)

	// VectorDir is the folder that keeps vectors between runs. The default is
	// p3synth/vectors in the user's cache folder.
	VectorDir string
}

// An Encoder is a loaded model. It is safe for concurrent use until Close.
type Encoder struct {
	tokenizer *tokenizer
	weights   *weights
	network   *network
	vectors   vectorCache
}

// Load opens a model, given as a folder or as a name on the Hugging Face hub.
// A hub model is downloaded once into the Hugging Face cache, as HF_ENDPOINT,
// HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE and HF_TOKEN direct, and after that
// loads without the network. Weights must be in one safetensors file.
func Load(ctx context.Context, model string, opts Options) (*Encoder, error) {
	encoder, err := load(ctx, model, opts)
	if err != nil {
		return nil, fmt.Errorf("load encoder %s: %w", model, err)
	}
	return encoder, nil
}

func load(ctx context.Context, model string, opts Options) (*Encoder, error) {
	dir := model
	if info, err := os.Stat(model); err != nil || !info.IsDir() {
		if dir, err = fetchSnapshot(ctx, model, opts.Progress); err != nil {
			return nil, err
		}
	}
	cfg, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	e := new(Encoder)
	if e.tokenizer, err = readTokenizer(dir, cfg.VocabSize); err != nil {
		return nil, err
	}
	if e.vectors, err = openVectorCache(opts.VectorDir, dir, cfg); err != nil {
		return nil, err
	}
	if e.weights, err = openWeights(dir); err != nil {
		return nil, err
	}
	if e.network, err = newNetwork(cfg, e.weights); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close releases the weights.
func (e *Encoder) Close() error { return e.weights.close() }

// Dim is the length of the vectors that Encode returns.
func (e *Encoder) Dim() int { return e.network.Hidden }

// MaxTokens is the most tokens that Encode reads, 512 for the published models.
func (e *Encoder) MaxTokens() int { return e.network.maxTokens() }

// Tokenize returns the ids of all the tokens of text, between <s> and </s>.
func (e *Encoder) Tokenize(text string) ([]int, error) {
	return e.tokenizer.encode(text, len(text)+3)
}

// Encode returns the mean of the last layer over the tokens of text, <s> and
// </s> included. A text of more than MaxTokens tokens loses its end, as with
// truncation=True in transformers. A call runs on one core, and the caller owns
// the result.
func (e *Encoder) Encode(ctx context.Context, text string) ([]float32, error) {
	ids, err := e.tokenizer.encode(text, e.MaxTokens())
	if err != nil {
		return nil, err
	}
	if vector, ok := e.vectors.get(ids); ok {
		return vector, nil
	}
	vector, err := e.network.meanVector(ctx, ids)
	if err != nil {
		return nil, err
	}
	e.vectors.put(ids, vector)
	return vector, nil
}

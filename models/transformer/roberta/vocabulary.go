package roberta

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dlclark/regexp2/v2"
	"github.com/nlpodyssey/gotokenizers/models/bpemodel"
	"github.com/nlpodyssey/gotokenizers/vocabulary"
)

// tokenizerSpec is the part of tokenizer.json that a RoBERTa uses.
type tokenizerSpec struct {
	Added        []addedToken `json:"added_tokens"`
	Normalizer   any          `json:"normalizer"`
	PreTokenizer struct {
		Type        string `json:"type"`
		PrefixSpace bool   `json:"add_prefix_space"`
	} `json:"pre_tokenizer"`
	Model struct {
		Vocab  map[string]int `json:"vocab"`
		Merges []merge        `json:"merges"`
	} `json:"model"`
}

// A merge is two tokens that join into one. It is saved as "a b" or ["a", "b"].
type merge [2]string

func parseMerge(line string) merge {
	left, right, _ := strings.Cut(line, " ")
	return merge{left, right}
}

func (m *merge) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[2]string)(m))
	}
	var line string
	err := json.Unmarshal(data, &line)
	*m = parseMerge(line)
	return err
}

func readTokenizerSpec(dir string) (spec tokenizerSpec, err error) {
	if hasFiles(dir, tokenizerFile) || !hasFiles(dir, vocabFile) {
		err = readJSON(dir, tokenizerFile, &spec)
		if err == nil && (spec.PreTokenizer.Type != "ByteLevel" || spec.Normalizer != nil) {
			err = fmt.Errorf("%s: only RoBERTa's byte-level tokenizer is supported", tokenizerFile)
		}
		return spec, err
	}
	if err := readJSON(dir, vocabFile, &spec.Model.Vocab); err != nil {
		return spec, err
	}
	for _, text := range []string{"<s>", "<pad>", "</s>", "<unk>", "<mask>"} {
		if id, ok := spec.Model.Vocab[text]; ok {
			spec.Added = append(spec.Added, addedToken{ID: id, Text: text})
		}
	}
	merges, err := readText(dir, mergesFile)
	for line := range strings.Lines(strings.ReplaceAll(string(merges), "\r", "\n")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#version") {
			spec.Model.Merges = append(spec.Model.Merges, parseMerge(line))
		}
	}
	return spec, err
}

// readTokenizer loads a tokenizer whose ids are all below vocabSize.
func readTokenizer(dir string, vocabSize int) (*tokenizer, error) {
	spec, err := readTokenizerSpec(dir)
	if err != nil {
		return nil, err
	}
	pairs, err := newPairModel(spec.Model.Vocab, spec.Model.Merges)
	if err != nil {
		return nil, err
	}
	ids := maps.Clone(spec.Model.Vocab)
	for _, token := range spec.Added {
		ids[token.Text] = token.ID
	}
	for text, id := range ids {
		if text == "" || id < 0 || id >= vocabSize {
			return nil, fmt.Errorf("token %q with id %d is outside the model's vocabulary of %d", text, id, vocabSize)
		}
	}
	start, hasStart := ids["<s>"]
	end, hasEnd := ids["</s>"]
	if !hasStart || !hasEnd {
		return nil, fmt.Errorf("the vocabulary lacks <s> or </s>")
	}
	return &tokenizer{
		added:       spec.Added,
		words:       regexp2.MustCompile(wordPattern),
		letters:     byteLetters(),
		pairs:       pairs,
		prefixSpace: spec.PreTokenizer.PrefixSpace,
		start:       start,
		end:         end,
	}, nil
}

func newPairModel(ids map[string]int, merges []merge) (*bpemodel.BPEModel, error) {
	if len(merges) == 0 {
		return nil, fmt.Errorf("the tokenizer has no merges")
	}
	terms := make([]string, len(ids))
	for term, id := range ids {
		if id >= 0 && id < len(terms) {
			terms[id] = term
		}
	}
	if len(terms) == 0 || slices.Contains(terms, "") {
		return nil, fmt.Errorf("the vocabulary's ids do not run from 0 without gaps")
	}
	vocab := vocabulary.NewVocabulary()
	for _, term := range terms {
		vocab.AddTerm(term)
	}
	ranks := bpemodel.NewMergeMap()
	for rank, m := range merges {
		left, hasLeft := ids[m[0]]
		right, hasRight := ids[m[1]]
		joined, hasJoined := ids[m[0]+m[1]]
		if !hasLeft || !hasRight || !hasJoined {
			return nil, fmt.Errorf("merge %q is not in the vocabulary", m)
		}
		ranks.Set(left, right, bpemodel.MergeValue{Rank: rank, ID: joined})
	}
	return bpemodel.New(vocab, ranks, bpemodel.DefaultCacheCapacity, 0, "", "", "", false), nil
}

package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

// decodeExamples reads the "examples" of a record.
func decodeExamples(text json.RawMessage) ([]synth.Example, error) {
	var items []json.RawMessage
	if json.Unmarshal(text, &items) != nil {
		return nil, errors.New(`"examples" is not a list such as [{"inputs": ["ann"], "output": "ANN"}]`)
	}
	if len(items) == 0 {
		return nil, errors.New("there are no examples")
	}
	examples := make([]synth.Example, len(items))
	for i, item := range items {
		var err error
		if examples[i], err = decodeExample(item); err != nil {
			return nil, fmt.Errorf("example %d: %w", i+1, err)
		}
	}
	return examples, nil
}

// decodeExample reads {"inputs": […], "output": …}, or a string for [ParseExample].
func decodeExample(text json.RawMessage) (synth.Example, error) {
	if text[0] == '"' {
		literals, err := decodeValue(text)
		if err != nil {
			return synth.Example{}, err
		}
		return ParseExample(literals.(string))
	}
	var fields struct {
		Inputs json.RawMessage `json:"inputs"`
		Output json.RawMessage `json:"output"`
	}
	switch err := (record{text: text}).decode(&fields); {
	case err != nil:
		return synth.Example{}, err
	case fields.Inputs == nil:
		return synth.Example{}, errors.New(`it has no "inputs"`)
	case fields.Output == nil:
		return synth.Example{}, errors.New(`it has no "output"`)
	case fields.Inputs[0] != '[':
		return synth.Example{}, errors.New(`"inputs" is not a list: it takes an item for each input, even if there is only one`)
	}
	inputs, err := decodeValue(fields.Inputs)
	if err != nil {
		return synth.Example{}, err
	}
	output, err := decodeValue(fields.Output)
	return synth.Example{Inputs: inputs.([]any), Output: output}, err
}

// decodeValue reads valid JSON as Python does: ints are exact and apart from floats, and an object keeps its order.
func decodeValue(text []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return valueReader{decoder, text}.next()
}

type valueReader struct {
	*json.Decoder
	text []byte
}

func (r valueReader) next() (any, error) {
	start := r.InputOffset()
	token, err := r.Token()
	switch token := token.(type) {
	case json.Number:
		return parseNumber(string(token))
	case string:
		return token, checkSurrogates(token, string(r.text[start:r.InputOffset()]))
	case json.Delim:
		return r.container(token)
	}
	return token, err
}

func (r valueReader) container(opening json.Delim) (any, error) {
	items := []any{}
	for r.More() {
		item, err := r.next()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := r.Token(); err != nil || opening == '[' {
		return items, err
	}
	dict := eval.Dict{}
	for i := 0; i < len(items); i += 2 {
		dict = append(dict, eval.Entry{Key: items[i], Value: items[i+1]})
	}
	return dict, nil
}

// parseNumber reads a well-formed decimal number.
func parseNumber(text string) (any, error) {
	if small, err := strconv.Atoi(text); err == nil {
		return small, nil
	}
	if large, ok := new(big.Int).SetString(text, 10); ok {
		return large, nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, fmt.Errorf("%s is too large for a float", eval.Shorten(text, longestQuote))
	}
	return f, nil
}

// longestQuote bounds how much of the input an error repeats.
const longestQuote = 60

var errSurrogate = errors.New("a string holds half of a surrogate pair, which p3synth's strings cannot")

// checkSurrogates notices the replacement characters that encoding/json puts in place of lone surrogates.
func checkSurrogates(decoded, written string) error {
	const replacement = string(utf8.RuneError)
	found := strings.Count(decoded, replacement)
	if found > 0 && found > strings.Count(written, replacement)+strings.Count(strings.ToLower(written), `\ufffd`) {
		return errSurrogate
	}
	return nil
}

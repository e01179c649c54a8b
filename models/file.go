package models

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/p3synth/p3synth/internal/output"
)

// fileFormat is the version of a model file. Format 1 has no picker of forms, and its models were made to be hedged.
const fileFormat = 2

// A model file is a header as a line of JSON, and then the model in encoding/gob.
type header struct {
	Model    string `json:"p3synth_model"` // the kind
	Format   int    `json:"format"`
	Checksum uint32 `json:"crc32"` // of the rest
}

func (m *Trained) parts() []any {
	if m.format == 1 {
		return []any{&m.vocabulary, m.copies, m.classifier}
	}
	return []any{&m.vocabulary, m.copies, m.forms, m.classifier}
}

// Save writes the model to a file, which is replaced in one step or not at all.
// It refuses a file that holds anything but a model.
func (m *Trained) Save(path string) error {
	var body bytes.Buffer
	encoder := gob.NewEncoder(&body)
	for _, part := range m.parts() {
		if err := encoder.Encode(part); err != nil {
			return err
		}
	}
	line, _ := json.Marshal(header{m.classifier.Kind(), m.format, crc32.ChecksumIEEE(body.Bytes())})
	return output.WriteBytes(path, output.Model, append(append(line, '\n'), body.Bytes()...))
}

// decode reads the contents of a model file.
func decode(data []byte) (*Trained, error) {
	line, body, _ := bytes.Cut(data, []byte("\n"))
	var h header
	switch err := json.Unmarshal(line, &h); {
	case err != nil || h.Model == "":
		return nil, errors.New("not a p3synth model")
	case h.Format < 1 || h.Format > fileFormat:
		return nil, fmt.Errorf("the model has format %d, and this version reads formats 1 to %d: train it again", h.Format, fileFormat)
	case h.Checksum != crc32.ChecksumIEEE(body):
		return nil, errors.New("the model is damaged or cut short: its checksum is wrong")
	case kinds[h.Model] == nil:
		return nil, fmt.Errorf("this program does not import the package of %q models", h.Model)
	}
	m := &Trained{copies: new(picker), forms: new(picker), format: h.Format, classifier: kinds[h.Model].empty()}
	decoder := gob.NewDecoder(bytes.NewReader(body))
	for _, part := range m.parts() {
		if err := decoder.Decode(part); err != nil {
			return nil, fmt.Errorf("the model is damaged: %w", err)
		}
	}
	return m, m.ready()
}

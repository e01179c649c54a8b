package models

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
)

// The command in docs/models.md rebuilds these.
var (
	//go:embed builtin/bag.model
	builtInBag []byte
	//go:embed builtin/forest.model
	builtInForest []byte
	//go:embed builtin/puzzles.jsonl.gz
	puzzleRows []byte
	//go:embed builtin/practice.jsonl.gz
	practiceRows []byte
)

type kind struct {
	empty   func() Classifier
	builtIn func() (*Trained, error)
}

var kinds = map[string]*kind{}

func init() {
	Register(func() Classifier { return new(bag) }, builtInBag)
	Register(func() Classifier { return new(forest) }, builtInForest)
}

// Register lets Load read a kind of model. empty returns a Classifier to decode into, and
// builtIn is the file that the kind's name stands for. Call it from an init function.
func Register(empty func() Classifier, builtIn []byte) {
	kinds[empty().Kind()] = &kind{empty, sync.OnceValues(func() (*Trained, error) { return decode(builtIn) })}
}

// Names returns the names of the built-in models. "transformer" is among them if its package is imported.
func Names() []string {
	return append([]string{Uniform{}.Name(), Copying{}.Name()}, slices.Sorted(maps.Keys(kinds))...)
}

// Load returns a built-in model by its name, or else the model in a file.
func Load(nameOrFile string) (Model, error) {
	for _, untrained := range []Model{Uniform{}, Copying{}} {
		if nameOrFile == untrained.Name() {
			return untrained, nil
		}
	}
	var m *Trained
	var err error
	if k := kinds[nameOrFile]; k != nil {
		m, err = k.builtIn()
	} else if data, readErr := os.ReadFile(nameOrFile); errors.Is(readErr, fs.ErrNotExist) {
		err = fmt.Errorf("no such file, and the built-in models are %s", strings.Join(Names(), ", "))
	} else if err = readErr; err == nil {
		m, err = decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", nameOrFile, err)
	}
	return m, nil
}

// Default returns the best of the built-in models that need no download.
func Default() Model {
	m, err := Load("bag")
	if err != nil {
		return Uniform{}
	}
	return m
}

// BuiltInExamples returns the rows that the built-in bag and forest were trained on.
// They are marked as Background.
func BuiltInExamples() ([]Example, error) {
	examples, err := ReadExamples(io.MultiReader(bytes.NewReader(puzzleRows), bytes.NewReader(practiceRows)))
	for i := range examples {
		examples[i].Background = true
	}
	return examples, err
}

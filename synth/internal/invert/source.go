package invert

import (
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

var (
	readingCodes = register("undo bases and character codes")
)

// sources returns the values of type t that a program might have turned into v.
func (f *fixer) sources(v value.Value, t *eval.Type) (sources []value.Value) {
	add := func(source value.Value) {
		if coerced := f.Coerce(source, t); coerced.OK() {
			sources = append(sources, coerced)
		}
	}
	add(v)
	isText := v.Is(value.StrKind)
	switch {
	case t == eval.Int && isText && f.tries(readingCodes):
		add(tree.ParseInt(strings.TrimPrefix(v.Str(), "0b"), tree.Binary))
		add(tree.ParseInt(strings.TrimPrefix(v.Str(), "0x"), tree.Hex))
		if tree.Len(v) == 1 {
			add(tree.Ord(v))
		}
	case t == eval.Int && tree.IsCollection(v):
		add(f.Coerce(v, eval.Str))
	case t == eval.Str && v.IsInt() && tree.Size(v) <= tree.MostWords && f.tries(readingCodes):
		add(f.Text(v.Big().Text(tree.Binary)))
		if v.IsSmall() && v.Small() >= ' ' {
			add(tree.Chr(v.Small()))
		}
	case t == eval.Str && tree.IsCollection(v):
		if words := f.Coerce(v, tree.Words); words.OK() {
			for _, separator := range f.sample.Constants.Separators {
				add(f.Join(f.Parts(words), separator))
			}
		}
	case tree.IsContainer(t) && isText:
		f.cut(v, func(pieces []value.Value) { add(value.Tuple(pieces)) })
	}
	if tree.IsContainer(t) && tree.Growable(t) {
		add(value.Tuple([]value.Value{v}))
	}
	return sources
}

// cut offers ways to cut a string into a sequence.
func (f *fixer) cut(text value.Value, offer func([]value.Value)) {
	for _, separator := range f.sample.Constants.Separators {
		if strings.Contains(text.Str(), separator) {
			offer(tree.Split(text, separator))
		}
	}
	if f.tries(readingCodes) {
		codes := f.Keys(text)
		for i, char := range codes {
			codes[i] = tree.Ord(char)
		}
		offer(codes)
	}
}

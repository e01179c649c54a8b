package sample

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// A Filler says what a container grows by.
type Filler uint8

// The fillers.
const (
	Markers   Filler = iota // values that differ from each other, so that each can be recognised in feedback
	Continued               // the pattern of the last parts
	Repeated                // the last part
	Zeros
	Counting // 0, 1, 2… or digits
)

// Fillers lists them all.
var Fillers = []Filler{Markers, Continued, Repeated, Zeros, Counting}

// Resize returns the parts of a container of type t, cut or filled to a size, or nil if that is too large.
func (s *Sampler) Resize(t *eval.Type, old []value.Value, size int, filler Filler) []value.Value {
	const mostStepsPerPart = 64
	if size < 0 || size > s.MostParts {
		return nil
	}
	if tree.Keyed(t) && filler != Markers {
		filler = Counting
	}
	parts := append(make([]value.Value, 0, size), tree.First(old, size)...)
	for len(parts) < size {
		next := s.nextPart(t, parts, filler)
		if !next.OK() || s.Work() > mostStepsPerPart*int64(s.MostParts) {
			return nil
		}
		parts = append(parts, next)
		if filler == Zeros {
			filler = Repeated // the same, with less work
		}
	}
	return parts
}

func (s *Sampler) nextPart(t *eval.Type, parts []value.Value, filler Filler) value.Value {
	const patternLength = 3
	i, partType := len(parts), tree.PartType(t, 0)
	switch {
	case filler == Continued && i >= 2:
		return s.extrapolate(partType, parts[max(i-patternLength, 0):])
	case (filler == Continued || filler == Repeated) && i >= 1:
		return parts[i-1]
	case t == eval.Str && filler == Markers:
		return tree.Letter(s.Constants.Markers, i%len(s.Constants.Markers))
	case t == eval.Str && filler == Counting:
		return tree.Letter(tree.Digits, (i+1)%len(tree.Digits))
	case t == eval.Str:
		return value.ASCII("a")
	}
	var shape value.Value
	if i > 0 {
		shape = parts[i-1]
	} else {
		shape = s.Zero(partType)
	}
	return s.Map(partType, shape, func(leaf *eval.Type, _ value.Value) value.Value {
		const mostNestedMarkers = 4096
		switch {
		case filler == Counting:
			return s.numbered(leaf, i)
		case filler != Markers:
			return s.Zero(leaf)
		case leaf == partType:
			return s.marker(leaf, i)
		}
		s.markersMade++
		return s.marker(leaf, s.markersMade%mostNestedMarkers)
	})
}

// numbered returns n as a value of a scalar type.
func (s *Sampler) numbered(t *eval.Type, n int) value.Value {
	switch t {
	case eval.Int:
		return value.Int(n)
	case eval.Bool:
		return value.Bool(n%2 == 1)
	}
	return s.Coerce(value.Int(n), t)
}

// marker returns value i of a series of scalars that are unlikely to be counts or indices.
func (s *Sampler) marker(t *eval.Type, i int) value.Value {
	const firstMarker = 101
	if t != eval.Str {
		return s.numbered(t, firstMarker+i)
	}
	var word []byte
	for n := i + 1; n > 0; n = (n - 1) / len(tree.Lowercase) {
		word = append(word, tree.Lowercase[(n-1)%len(tree.Lowercase)])
	}
	return s.Text(string(word))
}

// extrapolate continues two or three values by their ratio or their difference, or else takes turns with the last two.
func (s *Sampler) extrapolate(t *eval.Type, last []value.Value) value.Value {
	m, b, c := s.Math, last[len(last)-2], last[len(last)-1]
	switch {
	case t == eval.Int && tree.Size(c) > tree.MostWords:
		return value.Fail
	case t == eval.Int && len(last) > 2 && b.Truth() && m.Equal(m.Mul(b, b), m.Mul(last[0], c)):
		return m.FloorDiv(m.Mul(c, c), b)
	case tree.IsNumber(t):
		return m.Add(c, m.Sub(c, b))
	case t.Kind == eval.ListKind && tree.Len(b) == tree.Len(c):
		parts := make([]value.Value, tree.Len(c))
		for i := range parts {
			parts[i] = s.extrapolate(t.Elems[0], []value.Value{b.List().Items[i], c.List().Items[i]})
		}
		return s.Build(t, parts)
	}
	return b
}

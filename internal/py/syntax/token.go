package syntax

import (
	"bufio"
	"sync"
)

type tokenKind uint8

const (
	symbolToken tokenKind = iota // a keyword, an operator or a bracket
	nameToken
	numberToken
	stringToken   // with its prefix and quotes
	constantToken // None, True, False or ...
	newlineToken
	indentToken
	dedentToken
)

type token struct {
	text string
	line int32
	link int32 // the matching bracket; for the ":" of an annotated assignment, its "="
	kind tokenKind
	data bool // an opening bracket that holds only literals, which gpython need not see
}

func (t *token) opens() bool  { return t.text == "(" || t.text == "[" || t.text == "{" }
func (t *token) closes() bool { return t.text == ")" || t.text == "]" || t.text == "}" }

func (t *token) endsOperand() bool {
	return nameToken <= t.kind && t.kind <= constantToken || t.closes()
}

// augments reports whether t is an operator such as "+=".
func (t *token) augments() bool {
	switch t.text {
	case "+=", "-=", "*=", "/=", "//=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^=", "@=":
		return true
	}
	return false
}

// A source is the tokens of a text, and their lowered form.
type source struct {
	tokens  []token
	text    []byte  // what gpython parses
	origins []int32 // for each byte of text, the token that it stands for
	rows    []int32 // where each line of text starts
	frames  []frame
	reader  *bufio.Reader

	mostBrackets int // open at once
}

var sources = sync.Pool{New: func() any { return new(source) }}

// release lets another parse reuse the memory of s.
func (s *source) release() {
	const worthKeeping = 1 << 14
	if cap(s.tokens) <= worthKeeping {
		clear(s.tokens)
		s.tokens, s.text, s.origins, s.rows = s.tokens[:0], s.text[:0], s.origins[:0], s.rows[:0]
		sources.Put(s)
	}
}

// is reports whether token i exists and has this text.
func (s *source) is(i int, text string) bool {
	return 0 <= i && i < len(s.tokens) && s.tokens[i].text == text
}

// next returns the token after i, or after the bracket that closes i.
func (s *source) next(i int) int {
	if s.tokens[i].opens() {
		return int(s.tokens[i].link) + 1
	}
	return i + 1
}

// after returns the first token from i on, outside further brackets, that has this text.
func (s *source) after(i int, text string) int {
	for !s.is(i, text) {
		i = s.next(i)
	}
	return i
}

// before returns the last token before i, outside closed brackets, that has this text.
func (s *source) before(i int, text string) int {
	for i--; !s.is(i, text); i-- {
		if s.tokens[i].closes() {
			i = int(s.tokens[i].link)
		}
	}
	return i
}

// trailingComma reports whether a comma ends the contents of the bracket at open.
func (s *source) trailingComma(open int) bool { return s.is(int(s.tokens[open].link)-1, ",") }

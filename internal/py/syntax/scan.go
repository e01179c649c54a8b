package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// clean checks the size and encoding of src, drops a byte order mark and makes each line end in "\n".
func clean(src string) string {
	if len(src) > MaxSourceBytes {
		refuse(0, "source is longer than %d bytes", MaxSourceBytes)
	}
	if !utf8.ValidString(src) {
		fail(0, "source is not valid UTF-8")
	}
	if strings.IndexByte(src, 0) >= 0 {
		fail(0, "source cannot contain null bytes")
	}
	src = strings.TrimPrefix(src, "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n")
}

// An indent is measured with tabs of 8 columns and of 1. Lines must compare alike by both.
type indent struct{ wide, narrow int }

type scanner struct {
	*source
	src      string
	pos      int
	line     int
	isExpr   bool
	brackets []int32
	indents  []indent
}

// scan splits src, which starts on the given line, into tokens. Each logical line ends in a newlineToken.
func (s *source) scan(src string, line int, isExpr bool) {
	s.mostBrackets = 0
	sc := scanner{source: s, src: src, line: line, isExpr: isExpr}
	for sc.startLine() {
		sc.logicalLine()
	}
	for range sc.indents {
		sc.add(dedentToken, 0)
	}
}

// peek returns the byte n ahead, or 0 at the end.
func (s *scanner) peek(n int) byte {
	if s.pos+n < len(s.src) {
		return s.src[s.pos+n]
	}
	return 0
}

// add makes a token of the next n bytes.
func (s *scanner) add(kind tokenKind, n int) {
	s.tokens = append(s.tokens, token{kind: kind, text: s.src[s.pos : s.pos+n], line: int32(s.line)})
	s.pos += n
}

// startLine skips blank lines and reads the indentation of the next one, if there is one.
func (s *scanner) startLine() bool {
	var at indent
	continued := 0 // the column of the first backslash, which then is the indentation
	for {
		switch s.peek(0) {
		case 0:
			if s.isExpr && at.wide+continued > 0 { // eval does not take it for a blank line
				fail(s.line, "unexpected indent")
			}
			return false
		case ' ':
			at = indent{at.wide + 1, at.narrow + 1}
		case '\t':
			at = indent{at.wide/8*8 + 8, at.narrow + 1}
		case '\f':
			at = indent{}
		case '\n':
			at, continued = indent{}, 0
			s.line++
		case '#':
			at, continued = indent{}, 0
			s.skipComment()
			continue
		case '\\':
			if continued == 0 {
				continued = at.wide
			}
			s.continueLine()
			continue
		default:
			if continued != 0 {
				at = indent{continued, continued}
			}
			s.indentTo(at)
			return true
		}
		s.pos++
	}
}

func (s *scanner) currentIndent() indent {
	if len(s.indents) == 0 {
		return indent{}
	}
	return s.indents[len(s.indents)-1]
}

func (s *scanner) indentTo(at indent) {
	if current := s.currentIndent(); at.wide > current.wide && at.narrow > current.narrow {
		if s.indents = append(s.indents, at); len(s.indents) > MaxIndents {
			refuse(s.line, "more than %d levels of indentation", MaxIndents)
		}
		s.add(indentToken, 0)
		return
	}
	for at.wide < s.currentIndent().wide {
		s.indents = s.indents[:len(s.indents)-1]
		s.add(dedentToken, 0)
	}
	if at != s.currentIndent() {
		fail(s.line, "indentation does not match any outer level, or mixes tabs and spaces")
	}
}

func (s *scanner) skipComment() {
	comment, _, _ := strings.Cut(s.src[s.pos:], "\n")
	s.pos += len(comment)
}

func (s *scanner) continueLine() {
	if s.peek(1) != '\n' || s.peek(2) == 0 {
		fail(s.line, "a line continuation must end its line, and another line must follow")
	}
	s.pos += 2
	s.line++
}

func (s *scanner) logicalLine() {
	for {
		switch c := s.peek(0); {
		case c == ' ' || c == '\t' || c == '\f':
			s.pos++
		case isLetter(c):
			s.word()
		case isDigit(c) || c == '.' && isDigit(s.peek(1)):
			s.number()
		case c == '"' || c == '\'':
			s.quoted(0)
		case c == '#':
			s.skipComment()
		case c == '\\':
			s.continueLine()
		case c != '\n' && c != 0:
			s.operator()
		case len(s.brackets) == 0:
			s.add(newlineToken, 0)
			return
		case c == 0:
			open := s.tokens[s.brackets[len(s.brackets)-1]]
			fail(int(open.line), "'%s' was never closed", open.text)
		default:
			s.pos++
			s.line++
		}
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }

func (s *scanner) word() {
	n, bits := 0, byte(0)
	for c := s.peek(0); isLetter(c) || isDigit(c); c = s.peek(n) {
		bits |= c
		n++
	}
	text := s.src[s.pos : s.pos+n]
	if c := s.peek(n); (c == '"' || c == '\'') && n <= 2 {
		switch strings.ToLower(text) {
		case "r", "u", "b", "f", "br", "rb", "fr", "rf":
			s.quoted(n)
			return
		}
	}
	s.add(wordKind(text), n)
	if bits >= utf8.RuneSelf {
		name := norm.NFKC.String(text)
		if !IsIdentifier(text) || wordKind(name) != nameToken {
			fail(s.line, "invalid character in %s", Quote(text))
		}
		s.tokens[len(s.tokens)-1].text = name
	}
}

func wordKind(word string) tokenKind {
	switch word {
	case "None", "True", "False":
		return constantToken
	case "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
		"else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
		"nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return symbolToken
	}
	return nameToken
}

// IsIdentifier reports whether str.isidentifier holds for s.
func IsIdentifier(s string) bool {
	for i, r := range s {
		if !identifierRune(r, i == 0) {
			return false
		}
		if r >= utf8.RuneSelf {
			for j, normal := range norm.NFKC.String(string(r)) {
				if !identifierRune(normal, i+j == 0) {
					return false
				}
			}
		}
	}
	return s != ""
}

func identifierRune(r rune, first bool) bool {
	if unicode.In(r, unicode.Pattern_Syntax, AfterUnicode14) {
		return false
	}
	return r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) ||
		!first && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

// digits returns the end of the digits in this base that start n bytes ahead.
// One underscore may come before each of them.
func (s *scanner) digits(n, base int) int {
	for {
		next := n
		if s.peek(next) == '_' {
			next++
		}
		if digitValue(s.peek(next)) >= base {
			return n
		}
		n = next + 1
	}
}

// digitValue returns the value of a hexadecimal digit, and 16 for any other byte.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

func (s *scanner) number() {
	var n int
	if base := prefixedBase(s.src[s.pos:]); base != 10 {
		if n = s.digits(2, base); n == 2 {
			fail(s.line, "invalid number")
		}
	} else {
		n = s.decimal()
	}
	if n > MaxDigits {
		refuse(s.line, "number has more than %d digits", MaxDigits)
	}
	s.add(numberToken, n)
	if c := s.peek(0); isLetter(c) || isDigit(c) {
		for _, keyword := range [...]string{"and", "else", "for", "if", "in", "is", "not", "or"} {
			if strings.HasPrefix(s.src[s.pos:], keyword) {
				return
			}
		}
		fail(s.line, "invalid number")
	}
}

// decimal returns the length of a number that has no prefix.
func (s *scanner) decimal() int {
	whole := s.digits(0, 10)
	n := whole
	if s.peek(n) == '.' {
		if n++; isDigit(s.peek(n)) {
			n = s.digits(n, 10)
		}
	}
	if s.peek(n)|0x20 == 'e' {
		exponent := n + 1
		if c := s.peek(exponent); c == '+' || c == '-' {
			exponent++
		}
		if isDigit(s.peek(exponent)) {
			n = s.digits(exponent, 10)
		}
	}
	if s.peek(n)|0x20 == 'j' {
		n++
	}
	if n == whole && s.peek(0) == '0' && strings.Trim(s.src[s.pos:s.pos+n], "0_") != "" {
		fail(s.line, "leading zeros in decimal integer literals are not permitted")
	}
	return n
}

// quoted reads a string whose prefix is this long.
func (s *scanner) quoted(prefix int) {
	rest := s.src[s.pos+prefix:]
	n := quotedLength(rest)
	if n < 0 {
		fail(s.line, "unterminated string literal")
	}
	s.add(stringToken, prefix+n)
	s.line += strings.Count(rest[:n], "\n")
}

// openingQuote returns the one or three quotes with which s starts.
func openingQuote(s string) string {
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

// quotedLength returns the length of the string literal with which s starts, or -1 if it has no end.
func quotedLength(s string) int {
	quote := openingQuote(s)
	for i := len(quote); i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == quote[0] && strings.HasPrefix(s[i:], quote):
			return i + len(quote)
		case c == '\n' && len(quote) == 1:
			return -1
		}
	}
	return -1
}

func (s *scanner) operator() {
	n := 1
	switch c := s.peek(0); c {
	case '(', '[', '{':
		if s.brackets = append(s.brackets, int32(len(s.tokens))); len(s.brackets) > MaxBrackets {
			refuse(s.line, "more than %d nested brackets", MaxBrackets)
		}
		s.mostBrackets = max(s.mostBrackets, len(s.brackets))
	case ')', ']', '}':
		s.closeBracket()
		return
	case '.':
		if s.peek(1) == '.' && s.peek(2) == '.' {
			s.add(constantToken, 3)
			return
		}
	case ',', ';', '~':
	case '*', '/', '<', '>':
		if s.peek(1) == c {
			n++
		}
		if s.peek(n) == '=' {
			n++
		}
	case '+', '-', '%', '&', '|', '^', '@', '=', ':', '!':
		if s.peek(1) == '=' || c == '-' && s.peek(1) == '>' {
			n++
		}
	default:
		fail(s.line, "invalid character %s", Quote(string(rune(c))))
	}
	s.add(symbolToken, n)
}

func (s *scanner) closeBracket() {
	last, c := len(s.brackets)-1, s.peek(0)
	if last < 0 || s.tokens[s.brackets[last]].text[0] != "([{"[strings.IndexByte(")]}", c)] {
		fail(s.line, "unmatched '%c'", c)
	}
	open, end := s.brackets[last], int32(len(s.tokens))
	s.brackets = s.brackets[:last]
	s.add(symbolToken, 1)
	s.tokens[open].link, s.tokens[end].link = end, open
	s.tokens[open].data = s.holdsData(int(open))
}

package syntax

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
)

func constantValue(text string) any {
	switch text {
	case "None":
		return nil
	case "...":
		return Ellipsis{}
	}
	return text == "True"
}

// prefixedBase returns the base of the number with which s starts.
func prefixedBase(s string) int {
	if len(s) > 1 && s[0] == '0' {
		switch s[1] {
		case 'x', 'X':
			return 16
		case 'o', 'O':
			return 8
		case 'b', 'B':
			return 2
		}
	}
	return 10
}

// isLongDecimal reports whether a number is an int of more than StockDigits decimal digits.
func isLongDecimal(text string) bool {
	return len(text) > StockDigits && len(text)-strings.Count(text, "_") > StockDigits && strings.Trim(text, "0123456789_") == ""
}

// numberValue returns the value of a number that the scanner accepted.
func numberValue(text string) any {
	text = strings.ReplaceAll(text, "_", "")
	base := prefixedBase(text)
	if base != 10 {
		text = text[2:]
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return n
	}
	if n, ok := new(big.Int).SetString(text, base); ok {
		return n
	}
	digits := strings.TrimRight(text, "jJ")
	f, _ := strconv.ParseFloat(digits, 64) // out of range gives infinity, as in Python
	if digits != text {
		return complex(0, f)
	}
	return f
}

// A piece is one string token taken apart.
type piece struct {
	body                  string
	line                  int
	raw, bytes, formatted bool
}

func pieceOf(t *token) piece {
	start := strings.IndexAny(t.text, `'"`)
	prefix, n := strings.ToLower(t.text[:start]), len(openingQuote(t.text[start:]))
	return piece{
		body: t.text[start+n : len(t.text)-n], line: int(t.line),
		raw: strings.Contains(prefix, "r"), bytes: strings.Contains(prefix, "b"), formatted: strings.Contains(prefix, "f"),
	}
}

// strings joins the adjacent strings that start at token i.
func (c *converter) strings(i int) Expr {
	parts := partList{pos: c.pos(i)}
	bytes, formatted := pieceOf(&c.tokens[i]).bytes, false
	for ; c.tokens[i].kind == stringToken; i++ {
		switch p := pieceOf(&c.tokens[i]); {
		case p.bytes != bytes:
			fail(p.line, "cannot mix bytes and nonbytes literals")
		case p.bytes && strings.ContainsFunc(p.body, func(r rune) bool { return r >= utf8.RuneSelf }):
			fail(p.line, "bytes can only contain ASCII literal characters")
		case p.formatted:
			formatted = true
			c.template(&p, &parts, 0)
		default:
			parts.text = p.appendDecoded(parts.text, p.body)
		}
	}
	switch {
	case formatted:
		return parts.finish()
	case bytes:
		return &Const{parts.pos, Bytes(parts.text)}
	}
	return &Const{parts.pos, string(parts.text)}
}

// appendDecoded appends s, a part of p's body, with its escapes read.
func (p *piece) appendDecoded(b []byte, s string) []byte {
	for !p.raw {
		i := strings.IndexByte(s, '\\')
		if i < 0 || i == len(s)-1 {
			break
		}
		b = append(b, s[:i]...)
		r, n := p.escape(s[i+1:])
		s = s[i+1+n:]
		switch {
		case r < 0:
		case p.bytes:
			b = append(b, byte(r))
		case !utf8.ValidRune(r):
			b = append(b, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, s...)
}

// escape reads what follows a backslash. It returns the character, or -1 for none, and the bytes used.
func (p *piece) escape(s string) (r rune, n int) {
	c := s[0]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 1
	}
	switch {
	case c == '\n':
		return -1, 1
	case digitValue(c) < 8:
		for ; n < min(3, len(s)) && digitValue(s[n]) < 8; n++ {
			r = r*8 + rune(s[n]-'0')
		}
		return r, n
	case c == 'x' || !p.bytes && (c == 'u' || c == 'U'):
		n = 1 + 2<<strings.IndexByte("xuU", c)
		code, err := strconv.ParseUint(s[1:min(n, len(s))], 16, 32)
		if err != nil || n > len(s) || code > unicode.MaxRune {
			fail(p.line, `invalid \%c escape`, c)
		}
		return rune(code), n
	case c == 'N' && !p.bytes:
		name, _, closed := strings.Cut(s[1:], "}")
		r, known := runesByName()[strings.ToUpper(strings.TrimPrefix(name, "{"))]
		if !closed || !known || name[0] != '{' {
			fail(p.line, "unknown Unicode character name")
		}
		return r, len(name) + 2
	}
	return '\\', 0
}

// runesByName lacks Hangul syllables and the rarer aliases.
var runesByName = sync.OnceValue(func() map[string]rune {
	runes := map[string]rune{
		"NULL": 0, "NUL": 0, "ALERT": 7, "BEL": 7, "BACKSPACE": 8, "CHARACTER TABULATION": 9, "TAB": 9,
		"HORIZONTAL TABULATION": 9, "LINE FEED": 10, "NEW LINE": 10, "LF": 10, "FORM FEED": 12,
		"CARRIAGE RETURN": 13, "CR": 13, "ESCAPE": 27, "ESC": 27, "SP": 32, "DELETE": 127, "DEL": 127,
		"NBSP": 0xa0, "ZWSP": 0x200b, "ZWNJ": 0x200c, "ZWJ": 0x200d, "BYTE ORDER MARK": 0xfeff, "BOM": 0xfeff,
	}
	for r := range unicode.MaxRune {
		if !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cf) || unicode.Is(AfterUnicode14, r) {
			continue
		}
		if name := runenames.Name(r); strings.HasPrefix(name, "<CJK") {
			runes[fmt.Sprintf("CJK UNIFIED IDEOGRAPH-%X", r)] = r
		} else if name != "" && name[0] != '<' {
			runes[name] = r
		}
	}
	return runes
})

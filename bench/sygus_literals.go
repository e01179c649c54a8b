package bench

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// literalOfSort is literal for a value whose sort is declared.
func (f *sygusFile) literalOfSort(e, sort sexpr) (any, error) {
	v, err := f.literal(e)
	if err != nil {
		return nil, err
	}
	if x, isNumber := asFloat(v); isNumber && sort.symbol() == "Real" {
		return x, nil
	}
	own := "Int"
	switch v.(type) {
	case string:
		own = "String"
	case bool:
		own = "Bool"
	case float64:
		own = "Real"
	}
	switch declared := sort.symbol(); declared {
	case "String", "Int", "Bool", "Real":
		if own != declared {
			return nil, e.errorf("is of the wrong type: it is %s, and %s is declared", own, declared)
		}
	}
	return v, nil
}

var sygusNumber = pattern(`^-?\d+(\.\d+)?$`)

// literal returns the value of a constant. A bit vector is an int from 0 up.
func (f *sygusFile) literal(e sexpr) (any, error) {
	switch head, operands := e.application(); {
	case e.isString():
		return f.unquote(e)
	case e.text == "true" || e.text == "false":
		return e.text == "true", nil
	case sygusNumber().MatchString(e.text):
		return parseNumber(e.text)
	case strings.HasPrefix(e.text, "#x") || strings.HasPrefix(e.text, "#b"):
		if bits, ok := new(big.Int).SetString("0"+e.text[1:], 0); ok {
			return parseNumber(bits.String())
		}
	case head == "-" && len(operands) == 1:
		operand, _ := f.literal(operands[0])
		if v, ok := negated(operand); ok {
			return v, nil
		}
	case head == "/" && len(operands) == 2:
		if quotient := f.real(operands[0]) / f.real(operands[1]); !math.IsNaN(quotient) && !math.IsInf(quotient, 0) {
			return quotient, nil
		}
	}
	return nil, e.errorf("is not a literal, so its constraint is not an example")
}

// real is NaN for anything but a number.
func (f *sygusFile) real(e sexpr) float64 {
	v, _ := f.literal(e)
	if x, ok := asFloat(v); ok {
		return x
	}
	return math.NaN()
}

func asFloat(number any) (float64, bool) {
	switch n := number.(type) {
	case int:
		return float64(n), true
	case float64:
		return n, true
	case *big.Int:
		x, _ := n.Float64()
		return x, !math.IsInf(x, 0)
	}
	return 0, false
}

// Version 2 has the escapes of SMT-LIB 2.6. The solvers of version 1 read those of C as well.
// Any other backslash stands for itself.
const (
	smtEscapes = `""|\\u[[:xdigit:]]{4}|\\u\{[0-2]?[[:xdigit:]]{1,4}\}`
	cEscapes   = `\\[abfnrtv\\]|\\x[[:xdigit:]]{2}|\\[0-3]?[0-7]{1,2}`
)

var (
	version2Escapes = pattern(smtEscapes)
	version1Escapes = pattern(smtEscapes + "|" + cEscapes)
	earlyEscapes    = pattern(smtEscapes + "|" + cEscapes + `|\\"`)
)

func (f *sygusFile) unquote(e sexpr) (_ any, err error) {
	text := f.escapes().ReplaceAllStringFunc(e.text[1:len(e.text)-1], func(written string) string {
		code := escapedRune(written)
		if !utf8.ValidRune(code) {
			err = e.errorf("cannot be read: %w", errSurrogate)
		}
		return string(code)
	})
	return text, err
}

func escapedRune(written string) rune {
	digits, base := written[1:], 8
	switch letter := written[1]; {
	case letter == 'u' || letter == 'x':
		digits, base = strings.Trim(written[2:], "{}"), 16
	case letter == '"':
		return '"'
	case letter > '7':
		code, _, _, _ := strconv.UnquoteChar(written, 0)
		return code
	}
	code, _ := strconv.ParseInt(digits, base, 32)
	return rune(code)
}

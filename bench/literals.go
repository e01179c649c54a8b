package bench

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/scan"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth"
)

// ParseExample reads an example that is written in Python literals, such as `"ann lee", 3 -> "ANN"`.
func ParseExample(text string) (synth.Example, error) {
	if !utf8.ValidString(text) {
		return synth.Example{}, errors.New("not valid UTF-8")
	}
	for i := range scan.Code(text) {
		if !strings.HasPrefix(text[i:], "->") {
			continue
		}
		inputs, err := parseLiteral("[" + text[:i] + "]")
		if err != nil {
			return synth.Example{}, fmt.Errorf("the inputs: %w", err)
		}
		list, isList := inputs.([]any)
		if !isList {
			return synth.Example{}, errors.New("the inputs: their brackets do not match")
		}
		output, err := parseLiteral(strings.TrimSpace(text[i+len("->"):]))
		if err != nil {
			return synth.Example{}, fmt.Errorf("the output: %w", err)
		}
		return synth.Example{Inputs: list, Output: output}, nil
	}
	return synth.Example{}, errors.New(`expected INPUTS -> OUTPUT in Python literals, such as "ann lee", 3 -> "ANN"`)
}

func parseLiteral(text string) (any, error) {
	if text == "" {
		return nil, errors.New("it is missing")
	}
	e, _, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, err
	}
	return literalValue(e)
}

// literalValue returns a literal in a form that eval.ValueOf takes.
func literalValue(e syntax.Expr) (any, error) {
	switch e := e.(type) {
	case *syntax.Const:
		switch v := e.Value.(type) {
		case nil, bool, int64, *big.Int, float64:
			return v, nil
		case string:
			if !utf8.ValidString(v) {
				return nil, errSurrogate
			}
			return v, nil
		}
	case *syntax.Unary:
		if number, ok := signedNumber(e); ok {
			return number, nil
		}
	case *syntax.Display:
		items, err := literalValues(e.Items)
		switch e.Kind {
		case syntax.TupleOf:
			return eval.Tuple(items), err
		case syntax.SetOf:
			return eval.Set(items), err
		}
		return items, err
	case *syntax.Dict:
		dict := eval.Dict{}
		for i, key := range e.Keys {
			if key == nil {
				return nil, errors.New("** is not part of a literal")
			}
			pair, err := literalValues([]syntax.Expr{key, e.Values[i]})
			if err != nil {
				return nil, err
			}
			dict = append(dict, eval.Entry{Key: pair[0], Value: pair[1]})
		}
		return dict, nil
	case *syntax.Name:
		return nil, fmt.Errorf("%s is not a literal: put a string in quotes", e.ID)
	}
	text := syntax.Print(e)
	if text == "set()" {
		return eval.Set{}, nil
	}
	return nil, fmt.Errorf("%s is not a literal int, float, str, bool or container of these", eval.Shorten(text, longestQuote))
}

func literalValues(items []syntax.Expr) (values []any, err error) {
	values = make([]any, len(items))
	for i, item := range items {
		if values[i], err = literalValue(item); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func signedNumber(e *syntax.Unary) (any, bool) {
	operand, ok := e.X.(*syntax.Const)
	if !ok || e.Op != syntax.Neg {
		return nil, false
	}
	return negated(operand.Value)
}

// negated reports false for anything but a number.
func negated(number any) (any, bool) {
	switch n := number.(type) {
	case int:
		return -n, true
	case int64:
		return -n, true
	case float64:
		return -n, true
	case *big.Int:
		return new(big.Int).Neg(n), true
	}
	return nil, false
}

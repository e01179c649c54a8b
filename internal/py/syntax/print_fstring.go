package syntax

import (
	"slices"
	"strings"
)

// fstring prints e with a quote that none of its expressions holds. If Python 3.11 cannot
// spell it, as when an expression needs a backslash, it prints a call of str.format.
func (p *printer) fstring(e *FString) {
	texts := appendFields(nil, e)
	for _, quote := range [...]string{`'`, `"`, `'''`, `"""`} {
		clashes := func(text string) bool { return strings.Contains(text, quote) || strings.Contains(text, `\`) }
		if !slices.ContainsFunc(texts, clashes) {
			p.write("f", quote)
			p.template(e, quote[0], texts, false)
			p.write(quote)
			return
		}
	}
	p.write("'")
	p.template(e, '\'', make([]string, len(texts)), false)
	p.write("'.format(", strings.Join(texts, ", "), ")")
}

// appendFields appends how each expression in e prints, those of nested specs too.
func appendFields(texts []string, e *FString) []string {
	for _, part := range e.Parts {
		if f, ok := part.(*Field); ok {
			text := Print(f.X)
			switch {
			case text[0] == '{':
				text = " " + text
			case endsInLambda(f.X):
				text = "(" + text + ")"
			}
			texts = append(texts, text)
			if f.Spec != nil {
				texts = appendFields(texts, f.Spec)
			}
		}
	}
	return texts
}

// endsInLambda reports whether e prints with a colon outside brackets.
func endsInLambda(e Expr) bool {
	if cond, ok := e.(*Cond); ok {
		return endsInLambda(cond.Else)
	}
	_, ok := e.(*Lambda)
	return ok
}

// template prints the parts of e, taking its expressions from texts. It returns those left.
func (p *printer) template(e *FString, quote byte, texts []string, isSpec bool) []string {
	open, closing := "{{", "}}"
	if isSpec {
		open, closing = `\x7b`, `\x7d`
	}
	for _, part := range e.Parts {
		f, ok := part.(*Field)
		if !ok {
			text := string(appendEscaped(nil, part.(*Const).Value.(string), quote))
			p.write(strings.ReplaceAll(strings.ReplaceAll(text, "{", open), "}", closing))
			continue
		}
		p.write("{", texts[0])
		texts = texts[1:]
		if f.Conversion != 0 {
			p.write("!", string(rune(f.Conversion)))
		}
		if f.Spec != nil {
			p.write(":")
			texts = p.template(f.Spec, quote, texts, true)
		}
		p.write("}")
	}
	return texts
}

package grammar

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Parse returns the smallest derivation in the language that has the given type and
// is written as e, or nil. A literal also stands for a copy with its value, and a few ways to
// write the same stand for each other, such as a > b and b < a. The conditions of rules are not checked.
func (l *Language) Parse(e *eval.Expr, of *eval.Type) *Derivation {
	derivation, _ := l.Derive(e, of)
	return derivation
}

// Derive is Parse with an error, which names the smallest part of e that no rule writes.
func (l *Language) Derive(e *eval.Expr, of *eval.Type) (*Derivation, error) {
	if e == nil {
		return nil, errors.New("there is no expression")
	}
	p := parser{Language: l, known: map[goal]parsed{}, sources: map[*Copied]string{}}
	whole := outlineOf(handle.Unwrap(e))
	if found := p.parse(whole, Sort{Type: of}, scope{}).expr; found != nil {
		return found, nil
	}
	const longest = 60
	return nil, fmt.Errorf("no rule writes %s", eval.Shorten(cmp.Or(whole.obstacle(), whole).source(), longest))
}

// An outline is a node of a syntax tree in a form that is easy to compare.
type outline struct {
	node  syntax.Expr
	shape string // its source with a blank for each part
	parts []*outline
	text  string // its source, once that is needed

	wanted, written bool     // as a derivation of some sort
	synonym, listed *outline // once they are needed
}

// obstacle returns an innermost outline that was wanted and never written, or nil.
func (o *outline) obstacle() *outline {
	if o.written {
		return nil
	}
	for _, part := range append(slices.Clip(o.parts), o.synonym) {
		if part == nil {
			continue
		}
		if inner := part.obstacle(); inner != nil && inner != o.synonym {
			return inner
		}
	}
	if o.wanted {
		return o
	}
	return nil
}

// synonymOf returns an expression as the rules would write it, where people write it otherwise, or nil.
func synonymOf(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Comp:
		if e.Kind == syntax.GeneratorOf {
			list := *e
			list.Kind = syntax.ListOf
			return &list
		}
	case *syntax.Compare:
		if mirrored, ok := mirrors[e.Ops[0]]; ok && len(e.Ops) == 1 {
			return &syntax.Compare{Ops: []syntax.Op{mirrored}, Operands: []syntax.Expr{e.Operands[1], e.Operands[0]}}
		}
	case *syntax.Call:
		if len(e.Keywords) != 1 || e.Keywords[0].Name != "key" {
			return nil
		}
		if function, named := e.Keywords[0].X.(*syntax.Name); named {
			call := *e
			key, _, _ := syntax.ParseExpr("lambda _item: " + function.ID + "(_item)")
			call.Keywords = []syntax.Keyword{{Name: "key", X: key}}
			return &call
		}
	case *syntax.Logic:
		if len(e.Operands) > 2 {
			return &syntax.Logic{Op: e.Op, Operands: []syntax.Expr{e.Operands[0], &syntax.Logic{Op: e.Op, Operands: e.Operands[1:]}}}
		}
	}
	return nil
}

var mirrors = map[syntax.Op]syntax.Op{syntax.Greater: syntax.Less, syntax.GreaterEq: syntax.LessEq}

// rewording returns another outline that stands for o where a sort is wanted, or nil.
// What is only run over, such as a range, stands for its list.
func (o *outline) rewording(sort Sort) *outline {
	if o.synonym == nil {
		if tree := synonymOf(o.node); tree != nil {
			o.synonym = outlineOf(tree)
		}
	}
	if o.synonym != nil || sort.Type.Kind != eval.ListKind || o.listed == o {
		return o.synonym
	}
	if o.listed == nil {
		o.listed = outlineOf(&syntax.Call{Fn: &syntax.Name{ID: "list"}, Args: []syntax.Expr{&syntax.Name{ID: "_"}}})
		o.listed.node.(*syntax.Call).Args[0], o.listed.parts[1], o.listed.listed = o.node, o, o.listed
	}
	return o.listed
}

func outlineOf(tree syntax.Expr) *outline {
	o := &outline{node: tree}
	o.shape = syntax.Print(syntax.Rewrite(tree, func(part syntax.Expr) syntax.Expr {
		switch part.(type) {
		case *syntax.Slice, *syntax.Starred, *syntax.Field:
			return nil
		}
		if _, inText := tree.(*syntax.FString); part == tree || inText {
			return nil
		}
		o.parts = append(o.parts, outlineOf(part))
		return &syntax.Name{ID: "_"}
	}))
	return o
}

func (o *outline) source() string {
	if o.text == "" {
		o.text = syntax.Print(o.node)
	}
	return o.text
}

type parser struct {
	*Language
	known   map[goal]parsed
	sources map[*Copied]string
}

type goal struct {
	*outline
	sort      Sort
	variables scope
}

// parsed is an expression, or nil, and its size in about the bits that it takes to choose it.
type parsed struct {
	expr *Derivation
	bits float64
}

// A rewording is the last resort.
const copyBits, ruleBits, rewordingBits = 3, 6, 100

func (p *parser) parse(o *outline, sort Sort, variables scope) parsed {
	best, seen := p.known[goal{o, sort, variables}]
	if seen {
		return best
	}
	p.known[goal{o, sort, variables}] = best // a template that is only a hole leads back here
	for _, production := range p.Choices(sort) {
		var found parsed
		switch production.Rule.kind {
		case Template:
			found = p.template(o, production, variables)
		case Variable:
			if o.shape == variables.name(production) {
				found = parsed{&Derivation{Production: production}, 1}
			}
		default:
			if pick := p.pick(o, production); pick >= 0 && !slices.Contains(variables[:], o.shape) {
				found = parsed{&Derivation{Production: production, Pick: pick}, copyBits}
				if production.Rule.kind != Copy {
					found.bits = ruleBits - math.Log2(production.PickProbability(pick))
				}
				if production.Rule.kind == Index { // then Integer is left with the numbers that are no index
					found.bits = ruleBits + 1
				}
			}
		}
		if found.expr != nil && (best.expr == nil || found.bits < best.bits) {
			best = found
		}
	}
	if best.expr == nil {
		if other := o.rewording(sort); other != nil {
			best = p.parse(other, sort, variables)
			best.bits += rewordingBits
		}
	}
	o.wanted, o.written = true, o.written || best.expr != nil
	p.known[goal{o, sort, variables}] = best
	return best
}

// pick returns the pick that is written as o, or -1.
func (p *parser) pick(o *outline, production *Production) int {
	constant := value.Fail
	if literal, ok := o.node.(*syntax.Const); ok {
		constant = value.Constant(literal.Value)
	}
	switch production.Rule.kind {
	case Integer, Index:
		if n := constant.Small() - value.Value(production.Pick(0)).Small(); constant.IsSmall() && n >= 0 && n < int64(production.Picks()) {
			return int(n)
		}
	case Character:
		if constant.Is(value.StrKind) && len(constant.Str()) == 1 {
			return strings.Index(characters, constant.Str())
		}
	}
	for pick, c := range production.Copies {
		if p.sources[c] == "" {
			p.sources[c] = c.Source.String()
		}
		if p.sources[c] == o.source() || constant.OK() && value.Fingerprint(constant) == c.Value.Hash() {
			return pick
		}
	}
	return -1
}

func (p *parser) template(o *outline, production *Production, variables scope) parsed {
	code := p.Code(production)
	if code == nil {
		return parsed{}
	}
	var m matching
	if !m.match(code.outline(), o) {
		return parsed{}
	}
	found := parsed{&Derivation{Production: production}, ruleBits}
	for i, sort := range production.Holes {
		arg := p.parse(m.holes[i], sort, variables.of(production, i, m.names))
		if arg.expr == nil {
			return parsed{}
		}
		found.expr.Args, found.bits = append(found.expr.Args, arg.expr), found.bits+arg.bits
	}
	return found
}

// A matching says what stands for each hole and each variable of a template.
type matching struct {
	holes [MaxHoles]*outline
	names map[string]string
}

func (m *matching) match(template, o *outline) bool {
	if n, ok := holeNumber(template.node); ok {
		if m.holes[n] == nil {
			m.holes[n] = o
		}
		return m.holes[n] == o || m.holes[n].source() == o.source()
	}
	if name, ok := template.node.(*syntax.Name); ok && !name.Var.Global() {
		if m.names == nil {
			m.names = map[string]string{}
		}
		if _, isName := o.node.(*syntax.Name); isName && m.names[name.ID] == "" {
			m.names[name.ID] = o.shape
		}
		return m.names[name.ID] == o.shape
	}
	ok := template.shape == o.shape && len(template.parts) == len(o.parts)
	for i := 0; ok && i < len(o.parts); i++ {
		ok = m.match(template.parts[i], o.parts[i])
	}
	return ok
}

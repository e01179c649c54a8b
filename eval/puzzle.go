// Package eval decides whether an answer satisfies a puzzle, and if not, how far off it is.
//
// A Judge gives the verdict on the source of a solution. A Checker tries many
// values against one Puzzle. Checked code runs under limits of steps, memory and
// depth, and can reach no file, process, network, clock or environment variable.
package eval

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Puzzle is a parsed function sat. It never changes, and goroutines may share it.
type Puzzle struct {
	Source string
	// Annotation says which answers are allowed. It is Any if sat has none.
	Annotation *Type
	// Type is the type of the values that are tried. It is Annotation, with int in the place
	// of whatever that leaves open, unless the puzzle comes from Narrow.
	Type   *Type
	Params []Param // those after the first whose defaults are plain data

	*sat
	def       *syntax.Def
	accepted  *Type             // by a Checker
	build     func(Value) Value // or nil: see Narrow
	constants func() []Constant
	neverTrue func() bool
	instances []Instance // nil for a lone puzzle
	flow      func() *analysis.Flow
}

// A Param is a parameter of sat with its default.
type Param struct {
	Name   string
	Value  Value
	Source string // an expression for Value that needs nothing else
}

// A sat is what judging needs of a puzzle. None of it has been run.
type sat struct {
	*source
	loaders [len(engineNames)]func() loader
}

func parseSat(text string) (*sat, *Fault) {
	src, fault := parseSource("sat", text)
	if fault != nil {
		return nil, fault
	}
	s := &sat{source: src}
	for e := range s.loaders {
		s.loaders[e] = sync.OnceValue(func() loader { return Engine(e).compile(src.tree) })
	}
	return s, nil
}

// Parse reads the source of a puzzle: a function sat, and any imports and
// helpers beside it. An error is a *Fault that names the cause and its line.
func Parse(source string) (*Puzzle, error) {
	return ParseContext(context.Background(), source, DefaultLimits)
}

// ParseContext is Parse with bounds on the run of the source's top level and
// defaults. Its error may also be the context's, or ErrMemory.
func ParseContext(ctx context.Context, source string, limits Limits) (*Puzzle, error) {
	s, fault := parseSat(source)
	if fault != nil {
		return nil, fault
	} else if v := s.variable(); v == nil || v.Stores == 0 {
		return nil, &Fault{Error, "the source has no top-level \"def sat\""}
	}
	p := &Puzzle{Source: source, sat: s}
	p.constants, p.neverTrue = sync.OnceValue(p.findConstants), sync.OnceValue(p.provesNeverTrue)
	p.flow = sync.OnceValue(func() *analysis.Flow { return analysis.FollowAnswer(p.def.Func, math.MaxInt) })
	if err := p.readDefaults(ctx, limits.orDefault()); err != nil {
		return nil, err
	}
	return p, nil
}

// Narrow returns the puzzle with another Type, so that a Checker takes only values of that type. Each must
// be an answer that Annotation allows, or else build, which may be nil, must turn it into one.
func (p *Puzzle) Narrow(to *Type, build func(Value) Value) *Puzzle {
	narrowed := *p
	narrowed.Type, narrowed.accepted, narrowed.build = to, to, build
	return &narrowed
}

// Answer returns what sat is given when a value is tried. That is the value itself, unless Narrow says otherwise.
func (p *Puzzle) Answer(tried Value) Value {
	if p.build == nil {
		return tried
	}
	return p.built(tried)
}

func (p *Puzzle) built(tried Value) Value {
	if !p.Type.Holds(tried) { // a Checker rejects it, whatever sat says
		return tried
	}
	return p.build(tried)
}

// Tree returns the whole source, with any imports and helpers.
func (p *Puzzle) Tree() Node { return p.node(p.tree) }

// Sat returns the definition of sat.
func (p *Puzzle) Sat() Node { return p.node(p.def) }

func (p *Puzzle) node(n syntax.Node) Node { return handle.WrapNode[Node](n, p.flow) }

// Header returns the first line of a solution that takes all the parameters.
func (p *Puzzle) Header() string { return header(p.Params) }

func header(params []Param) string {
	return "def sol(" + strings.Join(convert(params, func(p Param) string { return p.Name + "=" + p.Source }), ", ") + "):"
}

// Solution returns the source of a function sol that returns body. It takes the parameters that body names.
func (p *Puzzle) Solution(body *Expr) string {
	used := convert(syntax.Names(handle.Unwrap(body)), func(n *syntax.Name) string { return n.ID })
	params := slices.DeleteFunc(slices.Clone(p.Params), func(p Param) bool { return !slices.Contains(used, p.Name) })
	imports := ""
	for _, module := range analysis.MissingImports(convert(p.Params, func(p Param) string { return p.Name }), handle.Unwrap(body)) {
		imports += "import " + module + "\n"
	}
	if imports != "" {
		imports += "\n"
	}
	return imports + header(params) + "\n    return " + body.String()
}

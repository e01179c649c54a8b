// Package eval decides whether an answer satisfies a puzzle, and if not, how far off it is.
//
// A Judge gives the verdict on the source of a solution. A Checker tries many
// values against one Puzzle. Checked code runs under limits of steps, memory and
// depth, and can reach no file, process, network, clock or environment variable.
package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Puzzle is a parsed function sat. It never changes, and goroutines may share it.
type Puzzle struct {
	Source string
	Type   *Type   // of the answer
	Params []Param // those after the first whose defaults are plain data

	// Tree is the whole source and Func is sat, for the packages of this module.
	Tree *syntax.Module
	Func *syntax.Func

	*sat
	constants func() []Constant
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
	def        *syntax.Def
	annotation *Type  // nil if there is a fault
	fault      *Fault // what is wrong with the function's first parameter
	loaders    [len(engineNames)]func() loader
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
	aliases := map[string]*Type{}
	for _, statement := range src.tree.Body {
		switch st := statement.(type) {
		case *syntax.Assign:
			if name, ok := st.Targets[0].(*syntax.Name); ok {
				aliases[name.ID] = annotated(st.X, aliases)
			}
		case *syntax.Def:
			if st.Target.ID == "sat" {
				s.def = st
				s.annotation, s.fault = s.answerType(aliases)
			}
		}
	}
	if s.def == nil {
		s.fault = &Fault{Error, "the source has no top-level \"def sat\""}
		if slices.ContainsFunc(src.tree.Scope.Vars, func(v *syntax.Var) bool { return v.Name == "sat" && v.Stores > 0 }) {
			s.fault.Verdict = Unsupported
		}
	}
	return s, nil
}

func (s *sat) answerType(aliases map[string]*Type) (*Type, *Fault) {
	params := s.def.Func.Params
	switch {
	case len(params) == 0 || params[0].Kind > syntax.Positional:
		return nil, &Fault{Error, s.at(s.def.Line, "sat needs a first parameter for the answer, as in \"def sat(x: int)\"")}
	case params[0].Annotation == nil:
		name := params[0].Name.ID
		return nil, &Fault{Error, s.at(s.def.Line, fmt.Sprintf("%s needs a type, as in \"def sat(%[1]s: int)\" or \"def sat(%[1]s: List[str])\"", name))}
	}
	if t := annotated(params[0].Annotation, aliases); t != nil {
		return t, nil
	}
	return nil, &Fault{Unsupported, s.at(s.def.Line, "not supported: the type "+syntax.Print(params[0].Annotation)+" ("+answerTypes+")")}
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
	if fault == nil {
		fault = s.fault
	}
	if fault != nil {
		return nil, fault
	}
	p := &Puzzle{Source: source, Type: s.annotation.concrete(), Tree: s.tree, Func: s.def.Func, sat: s}
	p.constants = sync.OnceValue(p.findConstants)
	for _, param := range p.Func.Params[1:] {
		if param.Default == nil && param.Kind != syntax.VarArgs && param.Kind != syntax.VarKeywords {
			return nil, &Fault{Error, s.at(s.def.Line, "only the first parameter is unknown, so "+param.Name.ID+" needs a default")}
		}
	}
	if err := p.readDefaults(ctx, limits.orDefault()); err != nil {
		return nil, err
	}
	return p, nil
}

func freeNames(e syntax.Expr) (names []string) {
	syntax.Walk(e, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			names = append(names, name.ID)
		}
		return true
	})
	return names
}

// Header returns the first line of a solution that takes all the parameters.
func (p *Puzzle) Header() string { return header(p.Params) }

func header(params []Param) string {
	return "def sol(" + strings.Join(convert(params, func(p Param) string { return p.Name + "=" + p.Source }), ", ") + "):"
}

// Solution returns the source of a function sol that returns body. It takes the parameters that body names.
func (p *Puzzle) Solution(body syntax.Expr) string {
	used := freeNames(body)
	params := slices.DeleteFunc(slices.Clone(p.Params), func(p Param) bool { return !slices.Contains(used, p.Name) })
	return header(params) + "\n    return " + syntax.Print(body)
}

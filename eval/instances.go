package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An Instance is one setting of a puzzle's parameters: an instance of a family, or an example.
type Instance struct {
	// Inputs has a value for each of the puzzle's Params, frozen for good.
	Inputs []Value
	// Output is the only answer that passes, for an example. It is the zero Value for an instance.
	Output Value

	parsed *Puzzle // once it has been parsed
}

// Instances returns what a program for the puzzle must pass. A lone puzzle has one. Callers must not change the slice.
func (p *Puzzle) Instances() []Instance {
	if !p.Lone() {
		return p.instances
	}
	return []Instance{{Inputs: convert(p.Params, func(param Param) Value { return param.Value }), parsed: p}}
}

// Lone reports whether the puzzle's only instance is that of its own defaults.
func (p *Puzzle) Lone() bool { return len(p.instances) == 0 }

// WithInstances returns the puzzle with other cases. With none it is a lone puzzle again.
func (p *Puzzle) WithInstances(cases []Instance) *Puzzle {
	changed := *p
	changed.instances = cases
	return &changed
}

// PuzzleOf returns the lone puzzle that stands for a case. An error is as for ParseContext.
func (p *Puzzle) PuzzleOf(ctx context.Context, c Instance, limits Limits) (*Puzzle, error) {
	if c.parsed != nil {
		return c.parsed, nil
	}
	defaults := map[string]syntax.Expr{}
	for i, param := range p.Params {
		if defaults[param.Name] = literalTree(value.Value(c.Inputs[i])); defaults[param.Name] == nil {
			return nil, &Fault{Error, "the value of " + param.Name + " has no literal"}
		}
	}
	if c.Output.OK() {
		return ParseContext(ctx, exampleSource(p.Annotation, convert(p.Params, func(param Param) string { return param.Name }), c), limits)
	}
	return ParseContext(ctx, p.sourceWith(func(name string, old syntax.Expr) syntax.Expr {
		if changed, ok := defaults[name]; ok {
			return changed
		}
		return old
	}), limits)
}

// sourceWith prints the puzzle with other defaults, and without sat's docstring.
func (p *Puzzle) sourceWith(defaultOf func(name string, old syntax.Expr) syntax.Expr) string {
	var lines []string
	for _, statement := range p.tree.Body {
		if statement == syntax.Stmt(p.def) {
			def, function := *p.def, *p.def.Func
			def.Func, function.Params = &function, slices.Clone(function.Params)
			for i, param := range function.Params {
				if param.Default != nil {
					function.Params[i].Default = defaultOf(param.Name.ID, param.Default)
				}
			}
			if first, ok := function.Body[0].(*syntax.ExprStmt); ok {
				if _, docstring := first.X.(*syntax.Const); docstring {
					function.Body = function.Body[1:]
				}
			}
			statement = &def
		}
		lines = append(lines, syntax.Print(statement))
	}
	return strings.Join(lines, "\n")
}

// Family returns the first of some instances with a case for each. They must differ only in
// their defaults, comments and docstrings. An error is a *Fault that says which one does not.
func Family(instances ...*Puzzle) (*Puzzle, error) {
	if len(instances) == 0 {
		return nil, &Fault{Error, "a family needs at least one instance"}
	}
	first := instances[0]
	outline := func(p *Puzzle) string {
		return p.sourceWith(func(name string, old syntax.Expr) syntax.Expr {
			if slices.ContainsFunc(p.Params, func(param Param) bool { return param.Name == name }) {
				return &syntax.Const{}
			}
			return old
		})
	}
	shared, cases := strings.Split(outline(first), "\n"), make([]Instance, len(instances))
	for i, p := range instances {
		own := strings.Split(outline(p), "\n")
		if !slices.Equal(own, shared) {
			at := 0
			for at < min(len(own), len(shared))-1 && own[at] == shared[at] {
				at++
			}
			const longestLine = 80
			return nil, &Fault{Error, fmt.Sprintf("instance %d differs from the first in more than its defaults, at %q",
				i+1, Shorten(strings.ReplaceAll(strings.TrimSpace(own[at]), "=None", "=…"), longestLine))}
		}
		cases[i] = p.WithInstances(nil).Instances()[0]
	}
	return first.WithInstances(cases), nil
}

// ParamTypes returns the CommonType of each parameter over the Instances.
func (p *Puzzle) ParamTypes() []*Type {
	instances, types := p.Instances(), make([]*Type, len(p.Params))
	for i := range types {
		types[i] = CommonType(convert(instances, func(c Instance) Value { return c.Inputs[i] })...)
	}
	return types
}

// CommonType returns the one type that all the values have, or nil. An empty list fits any type of list.
func CommonType(values ...Value) *Type {
	common := Any
	for _, v := range values {
		if common = unify(common, infer(value.Value(v), 0)); common == nil {
			return nil
		}
	}
	return common.concrete()
}

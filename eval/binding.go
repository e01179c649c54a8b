package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// annotation returns the type of answer that bound asks for. bound is the value of the name sat once the module has run.
func (s *source) annotation(t *value.Thread, bound value.Value) (*Type, *Fault) {
	function := lib.Unwrap(bound)
	if function == nil {
		if _, callable := bound.Object().(value.Callable); callable {
			return nil, &Fault{Unsupported, s.at(0, "not supported: a sat that no def or lambda made")}
		}
		return nil, &Fault{Error, s.at(0, "sat must be a function, not "+bound.Type().Name)}
	}
	source, hint := function.Definition(), *function.Annotation()
	isWrapper := len(source.Params) > 0 && source.Params[0].Kind == syntax.VarArgs && source.Name != "sat"
	if !takesAnswer(source) && !isWrapper {
		return nil, s.lacksAnswer(source)
	} else if !hint.OK() {
		return Any, nil
	} else if annotated := typeOfHint(t, hint, function.Global); annotated != nil {
		return annotated, nil
	}
	written := "of the answer"
	if e := source.Params[0].Annotation; e != nil {
		written = syntax.Print(e)
	}
	return nil, &Fault{Unsupported, s.at(s.definitionOf(source).Line, "not supported: the type "+written+" ("+answerTypes+")")}
}

func takesAnswer(f *syntax.Func) bool {
	return len(f.Params) > 0 && f.Params[0].Kind <= syntax.Positional
}

func (s *source) lacksAnswer(f *syntax.Func) *Fault {
	return &Fault{Error, s.at(s.definitionOf(f).Line, "sat needs a first parameter for the answer, as in \"def sat(x: int)\"")}
}

// variable returns the global named sat, or nil if the source never names it.
func (s *source) variable() *syntax.Var {
	if i := slices.IndexFunc(s.tree.Scope.Vars, func(v *syntax.Var) bool { return v.Name == "sat" }); i >= 0 {
		return s.tree.Scope.Vars[i]
	}
	return nil
}

// definitionOf returns the "def sat" that f comes from. If there is none, as after
// "sat = helper", it makes one up, which is no part of the tree.
func (s *source) definitionOf(f *syntax.Func) *syntax.Def {
	def := &syntax.Def{Target: &syntax.Name{ID: "sat", Var: s.variable()}, Func: f}
	for _, statement := range s.tree.Body {
		if written, ok := statement.(*syntax.Def); ok && written.Func == f && written.Target.ID == "sat" {
			return written
		}
	}
	s.walk(func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Def:
			if n.Func == f {
				def.Pos = n.Pos
			}
		case *syntax.Lambda:
			if n.Func == f {
				def.Pos = n.Pos
			}
		}
	})
	return def
}

// walk visits every node of the source.
func (s *source) walk(visit func(syntax.Node)) {
	syntax.Walk(s.tree, func(n syntax.Node) bool {
		visit(n)
		return true
	})
}

// bind fills in what depends on bound, the value of the name sat once the module has run.
// It returns the defaults of p.def.Func, or nil.
func (p *Puzzle) bind(t *value.Thread, bound value.Value) (defaults []value.Value, fault *Fault) {
	if p.Annotation, fault = p.annotation(t, bound); fault != nil {
		return nil, fault
	}
	function := lib.Unwrap(bound).Definition()
	p.def = p.definitionOf(function)
	if function.Scope.Parent != p.tree.Scope { // a decorator may have made it, and then the decorated function says more
		for _, statement := range p.tree.Body {
			if def, ok := statement.(*syntax.Def); ok && def.Target.ID == "sat" && len(def.Decorators) > 0 && takesAnswer(def.Func) {
				p.def = def
			}
		}
	}
	if !takesAnswer(p.def.Func) {
		return nil, p.lacksAnswer(function)
	}
	p.Type, p.accepted = p.Annotation.concrete(), p.Annotation
	if function == p.def.Func {
		defaults = screen.Defaults(bound)
	}
	return defaults, p.severalUnknowns(function)
}

// severalUnknowns returns a fault if calling f takes more than the answer.
func (p *Puzzle) severalUnknowns(f *syntax.Func) *Fault {
	var names, types []string
	for i, param := range f.Params {
		if i == 0 || param.Default == nil && param.Kind != syntax.VarArgs && param.Kind != syntax.VarKeywords {
			names, types = append(names, param.Name.ID), append(types, "Any")
			if param.Annotation != nil {
				types[len(types)-1] = syntax.Print(param.Annotation)
			}
		}
	}
	if len(names) == 1 {
		return nil
	}
	return &Fault{Error, p.at(p.def.Line, fmt.Sprintf(
		`only the first parameter is unknown, so %s needs a default; for several unknowns write "def sat(answer: Tuple[%s])" and then "%s = answer"`,
		names[1], strings.Join(types, ", "), strings.Join(names, ", ")))}
}

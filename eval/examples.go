package eval

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Examples are inputs with the outputs that a program must give for them.
type Examples struct {
	Cases []Instance
	// Names are those of the inputs. They are optional, and one that Python could not use is replaced.
	Names []string
	// Constants are values that the program may need, beside those that the examples suggest.
	Constants []Value
}

// Puzzle returns the first example as a puzzle, with a case for each. An error is a *Fault
// that names an example which contradicts another, or has other types or a wrong number of inputs.
func (e Examples) Puzzle(ctx context.Context, limits Limits) (*Puzzle, error) {
	types, err := e.types()
	if err != nil {
		return nil, err
	}
	cases, err := e.distinct()
	if err != nil {
		return nil, err
	}
	inputs, output := types[:len(types)-1], types[len(types)-1]
	p, err := ParseContext(ctx, exampleSource(output, e.inputNames(inputs), cases[0]), limits)
	if err != nil {
		return nil, err
	} else if len(p.Params) != len(inputs) {
		return nil, ErrMemory
	}
	p = p.WithInstances(e.Cases)
	p.constants = sync.OnceValue(func() []Constant { return p.literals(append(slices.Clip(e.Constants), suggestedConstants(cases)...)) })
	return p, nil
}

// Subtask returns a puzzle of examples that has further parameters, such as the variables of a loop
// within a program for p. Each case has their values after p's own. It returns nil if the outputs
// have no CommonType. Its source is still p's, so it serves only to enumerate.
func (p *Puzzle) Subtask(further []string, cases []Instance) *Puzzle {
	sub := p.WithInstances(cases)
	if sub.Type = CommonType(convert(cases, func(c Instance) Value { return c.Output })...); sub.Type == nil {
		return nil
	}
	sub.Annotation, sub.accepted, sub.Params = sub.Type, sub.Type, slices.Clone(p.Params)
	for _, name := range further {
		sub.Params = append(sub.Params, Param{Name: name, Value: cases[0].Inputs[len(sub.Params)]})
	}
	sub.constants = sync.OnceValue(func() []Constant { return append(slices.Clip(p.Constants()), p.literals(suggestedConstants(cases))...) })
	return sub
}

func (p *Puzzle) literals(values []Value) (constants []Constant) {
	for _, v := range values {
		if literal := LiteralExpr(v); literal != nil {
			constants = append(constants, Constant{Expr: literal, Place: p.node(handle.Unwrap(literal)), Value: v})
		}
	}
	return constants
}

// types returns the type of each input, and then that of the output.
func (e Examples) types() ([]*Type, error) {
	if len(e.Cases) == 0 {
		return nil, &Fault{Error, "there are no examples"}
	}
	inputs := len(e.Cases[0].Inputs)
	types := slices.Repeat([]*Type{Any}, inputs+1)
	for i, c := range e.Cases {
		if len(c.Inputs) != inputs {
			return nil, &Fault{Error, fmt.Sprintf("example %d has %d inputs, and the first has %d", i+1, len(c.Inputs), inputs)}
		}
		for at, v := range append(slices.Clip(c.Inputs), c.Output) {
			what := "input " + strconv.Itoa(at+1)
			if at == inputs {
				what = "the output"
			}
			own := infer(value.Value(v), 0)
			if own == nil || LiteralExpr(v) == nil {
				const longest = 60
				return nil, &Fault{Error, fmt.Sprintf("%s of example %d, %s, has mixed types or none: values are int, float, str, bool, and containers of one type of these",
					what, i+1, Shorten(v.String(), longest))}
			}
			common := unify(types[at], own)
			if common == nil {
				return nil, &Fault{Error, fmt.Sprintf("mixed types: %s is %s in example %d, and %s before", what, own, i+1, types[at])}
			}
			types[at] = common
		}
	}
	return convert(types, (*Type).concrete), nil
}

// distinct returns the cases without repeats.
func (e Examples) distinct() (cases []Instance, err error) {
	firstWith := map[uint64]int{}
	for i, c := range e.Cases {
		key := TupleValue(c.Inputs...).Hash()
		first, repeated := firstWith[key]
		if !repeated {
			firstWith[key], cases = i, append(cases, c)
		} else if e.Cases[first].Output.Hash() != c.Output.Hash() {
			return nil, &Fault{Error, fmt.Sprintf("examples %d and %d contradict each other: they have the same inputs and different outputs", first+1, i+1)}
		}
	}
	return cases, nil
}

// exampleAnswer is the name of the answer in the puzzle of an example.
const exampleAnswer = "output"

// OfExamples reports whether sat only compares the answer with a literal, as that of Examples.Puzzle does.
func (p *Puzzle) OfExamples() bool {
	sat := p.def.Func
	last, returns := sat.Body[0].(*syntax.Return)
	if !returns || sat.Params[0].Name.ID != exampleAnswer {
		return false
	}
	test, compares := last.X.(*syntax.Compare)
	return compares && slices.Equal(test.Ops, []syntax.Op{syntax.Eq}) && syntax.Print(test.Operands[0]) == exampleAnswer &&
		!slices.ContainsFunc(syntax.Names(test.Operands[1]), func(name *syntax.Name) bool { return !name.Var.Global() })
}

func exampleSource(output *Type, names []string, c Instance) string {
	params := []string{exampleAnswer + ": " + output.String()}
	for i, name := range names {
		params = append(params, name+"="+Literal(c.Inputs[i]))
	}
	return fmt.Sprintf("def sat(%s):\n    return %s == %s", strings.Join(params, ", "), exampleAnswer, Literal(c.Output))
}

// inputNames returns the given names, and for the rest what a programmer would call a value of each type.
func (e Examples) inputNames(types []*Type) (names []string) {
	usual := map[Kind][]string{
		StrKind: {"s", "t", "u"}, IntKind: {"n", "m", "k"}, FloatKind: {"a", "b", "c"}, BoolKind: {"flag"},
		ListKind: {"xs", "ys", "zs"}, TupleKind: {"xs", "ys", "zs"}, SetKind: {"members"}, DictKind: {"table"},
	}
	for i, t := range types {
		choices := append(slices.Clone(usual[t.Kind]), usual[t.Kind][0]+strconv.Itoa(i+1), "input"+strconv.Itoa(i+1))
		if i < len(e.Names) {
			choices = slices.Insert(choices, 0, e.Names[i])
		}
		names = append(names, choices[slices.IndexFunc(choices, func(name string) bool { return isFreeName(name) && !slices.Contains(names, name) })])
	}
	return names
}

// isFreeName reports whether name is an identifier that hides nothing which a program may need.
func isFreeName(name string) bool {
	e, _, err := syntax.ParseExpr(name)
	parsed, isName := e.(*syntax.Name)
	return err == nil && isName && parsed.ID == name && name != exampleAnswer && name != "sol" && name != "sat" && !lib.Lookup(name).OK()
}

package eval

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An Expr is a Python expression over a puzzle's parameters and the builtins, such as 'ab' * n.
// It never changes, and goroutines may share it. A nil *Expr stands for none.
type Expr handle.Expr

// ParseExpr reads an expression.
func ParseExpr(source string) (*Expr, error) {
	tree, _, err := syntax.ParseExpr(source)
	if err != nil {
		return nil, fmt.Errorf("%q is not a Python expression: %w", Shorten(source, 120), err)
	}
	return handle.Wrap[Expr](tree), nil
}

// String returns e as Python, or "" for nil.
func (e *Expr) String() string { return syntax.Print(handle.Unwrap(e)) }

// IsLiteral reports whether e is a literal, or a display of a list, a tuple, a set or a dict.
func (e *Expr) IsLiteral() bool {
	switch handle.Unwrap(e).(type) {
	case *syntax.Const, *syntax.Display, *syntax.Dict:
		return true
	}
	return false
}

// An Evaluation is the result of an expression.
type Evaluation struct {
	Value Value
	Steps int64 // the work that it took, even if it failed
	// Portable says that every run of CPython gives this value. That is not so for the order of a set of strings, for one.
	Portable bool
}

// Evaluate returns the value of e for the puzzle's parameters. Limits that are 0 are those of DefaultLimits.
// It is an error if e raises, passes a limit, changes a parameter or gives what cannot be kept, such as a generator.
func (p *Puzzle) Evaluate(ctx context.Context, e *Expr, limits Limits) (Evaluation, error) {
	if e == nil {
		return Evaluation{}, errors.New("there is no expression")
	}
	ev := p.newEvaluator()
	defer ev.close()
	ev.t.Context = ctx
	return ev.evaluate(handle.Unwrap(e), limits.orDefault())
}

// EvaluateEach is Evaluate on each of the puzzle's Instances. The Value is zero where there is an error.
func (p *Puzzle) EvaluateEach(ctx context.Context, e *Expr, limits Limits) iter.Seq[Evaluation] {
	return func(yield func(Evaluation) bool) {
		ev := p.newEvaluator()
		defer ev.close()
		ev.t.Context = ctx
		template, err := screen.CompileTemplate(handle.Unwrap(e), ev.names)
		for _, instance := range p.Instances() {
			var result Evaluation
			for i, input := range instance.Inputs {
				ev.args[i] = value.Value(input)
			}
			if err == nil {
				result, _ = ev.run(template, limits.orDefault())
			}
			if !yield(result) {
				return
			}
		}
	}
}

// An evaluator runs expressions over the parameters of a puzzle.
type evaluator struct {
	t       *value.Thread
	machine *screen.Machine
	names   []string
	args    []value.Value
}

func (p *Puzzle) newEvaluator() *evaluator {
	t := value.Borrow()
	ev := &evaluator{t: t, machine: screen.NewMachine(t)}
	for _, param := range p.Params {
		ev.names, ev.args = append(ev.names, param.Name), append(ev.args, value.Value(param.Value))
	}
	return ev
}

func (ev *evaluator) close() { ev.t.Return() }

func (ev *evaluator) evaluate(e syntax.Expr, limits Limits) (Evaluation, error) {
	if literal, ok := e.(*syntax.Const); ok {
		if v := value.Constant(literal.Value); !v.Is(value.ObjectKind) {
			return Evaluation{Value: Value(v), Portable: true}, nil
		}
	}
	template, err := screen.CompileTemplate(e, ev.names)
	if err != nil {
		return Evaluation{}, err
	}
	return ev.run(template, limits)
}

func (ev *evaluator) run(template *screen.Template, limits Limits) (_ Evaluation, err error) {
	t, effects, v, keeps := ev.t, ev.t.Effects, value.Fail, false
	stop := t.Run(value.Limits{Steps: limits.Steps, Memory: limits.Memory}, func() {
		t.Lasting(func() { v = ev.machine.Apply(template, ev.args) })
		keeps = t.Effects == effects && t.Freeze(v, value.Kept) && !v.Is(value.ObjectKind)
	})
	switch {
	case stop != nil && stop.Cause == value.Shared:
		err = errors.New("the expression changes a parameter")
	case stop != nil:
		err = &Fault{verdictOfStop(stop), stop.Error()}
	case !v.OK():
		err = &Fault{Error, "the expression raises " + t.Raised().Name}
	case !keeps:
		err = errors.New("the expression has effects, or its value is not plain data")
	default:
		return Evaluation{Value(v), t.Steps(), t.Nonportable == 0}, nil
	}
	return Evaluation{Steps: t.Steps()}, err
}

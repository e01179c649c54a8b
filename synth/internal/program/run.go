package program

import (
	"context"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Code is a Program that is ready to run.
type Code struct {
	// Text is its source without defaults, which tells it from other programs.
	Text     string
	compiled *screen.Program
}

// Text returns the Text that the program's Code would have.
func (p Program) Text(params []eval.Param) string { return p.source(params, false) }

// StepsToCompile returns the cost of Compile.
func StepsToCompile(text string) int64 {
	const stepsToStart, stepsPerByte = 10_000, 400
	return stepsToStart + stepsPerByte*int64(len(text))
}

// Compile readies the Text of a program. It goes by way of the text, so what is printed is what ran.
func Compile(text string) (*Code, error) {
	module, err := syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	return &Code{text, screen.Compile(module)}, nil
}

// A Runner runs Code. One goroutine uses it at a time.
type Runner struct {
	thread *value.Thread
	memory int64
}

// NewRunner returns a Runner whose runs may hold so many bytes, and end with ctx. The caller must Close it.
func NewRunner(ctx context.Context, memory int64) *Runner {
	r := &Runner{value.Borrow(), memory}
	r.thread.Context = ctx
	return r
}

// Close lets others reuse the Runner's memory.
func (r *Runner) Close() { r.thread.Return() }

// A Run is the outcome of one call of a program.
type Run struct {
	// Output is frozen for good. It is Fail if the program raised, was stopped, or returned the wrong type.
	Output value.Value
	Steps  int64
	// Slow says that more steps might have finished it.
	Slow bool
}

// Run calls code on inputs, for an output of the given type.
func (r *Runner) Run(code *Code, inputs []eval.Value, of *eval.Type, steps int64) (run Run) {
	t := r.thread
	stop := t.Run(value.Limits{Steps: steps, Memory: r.memory, Reclaim: true}, func() {
		globals := screen.NewMachine(t).Load(code.compiled, nil)
		if globals == nil {
			return
		}
		args := make([]value.Value, len(inputs))
		for i, input := range inputs {
			args[i] = t.Thaw(value.Value(input))
		}
		if output := t.Call(globals.Get("sol"), args, nil); output.OK() && of.Holds(eval.Value(output)) {
			t.Lasting(func() { run.Output = t.Keep(t, output) })
		}
	})
	if stop != nil {
		run.Output, run.Slow = value.Fail, stop.Cause == value.OutOfSteps
	}
	run.Steps = t.Steps()
	return run
}

// Output returns what a program gives for the defaults of a lone puzzle, or Fail.
func (p Program) Output(ctx context.Context, instance *eval.Puzzle, steps int64) value.Value {
	code, err := Compile(p.Text(instance.Params))
	if err != nil {
		return value.Fail
	}
	r := NewRunner(ctx, eval.DefaultLimits.Memory)
	defer r.Close()
	return r.Run(code, instance.Instances()[0].Inputs, instance.Annotation, steps).Output
}

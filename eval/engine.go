package eval

import (
	"fmt"

	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/internal/py/vm"
)

// An Engine is an executor of Python. Both use the same values and library.
type Engine uint8

// The engines.
const (
	Screen  Engine = iota // p3synth's own compiler, the fast one
	GPython               // gpython's virtual machine
)

var engineNames = [...]string{"screen", "gpython"}

func (e Engine) String() string { return engineNames[e] }

// ParseEngine returns the engine with the given name.
func ParseEngine(name string) (Engine, error) {
	for e, known := range engineNames {
		if name == known {
			return Engine(e), nil
		}
	}
	return 0, fmt.Errorf("no engine is named %q: choose screen or gpython", name)
}

// A loader runs a module afresh, with some globals preset, and returns its global
// of the given name. It returns Fail if there is none, or if the module raised.
// It may be shared between goroutines.
type loader func(t *value.Thread, preset map[string]value.Value, name string) value.Value

func (e Engine) compile(module *syntax.Module) loader {
	if e == GPython {
		program, err := vm.Compile(module)
		return func(t *value.Thread, preset map[string]value.Value, name string) value.Value {
			if err != nil {
				panic(&value.Stop{Cause: value.Broken, What: err.Error()})
			}
			if globals, ok := program.Run(t, preset); ok {
				return globals[name]
			}
			return value.Fail
		}
	}
	program := screen.Compile(module)
	return func(t *value.Thread, preset map[string]value.Value, name string) value.Value {
		if globals := screen.NewMachine(t).Load(program, preset); globals != nil {
			return globals.Get(name)
		}
		return value.Fail
	}
}

// load is a loader that raises if the function is missing.
func (l loader) load(t *value.Thread, preset map[string]value.Value, name string) value.Value {
	fn := l(t, preset, name)
	if !fn.OK() && !t.Failed() {
		t.Line = 0
		return t.Raise(value.NameError, "the source defines no function named %s", value.Str(name))
	}
	return fn
}

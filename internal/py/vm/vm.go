// Package vm is the second executor: it runs a resolved syntax tree in gpython's virtual machine.
//
// gpython runs the frames, variables, jumps, loops and the unwinding of try statements. Every
// operation on data is a call out to packages value and lib, and so is the metering. The
// bytecode names no global, attribute or module, so nothing of gpython's library is in reach.
//
// The bytecode is assembled here because gpython's compiler takes only source text, loses
// captured variables, and needs more than linear time. No code is shared with the screen's compiler.
package vm

import (
	"fmt"
	"maps"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Program is a compiled module. It is immutable, and may be shared between goroutines.
type Program struct{ main *code }

// Compile compiles a resolved module. An error is a fault of this package, not of the module.
func Compile(m *syntax.Module) (p *Program, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("compiling for gpython: %v", fault)
		}
	}()
	c := newCompiler(m.Scope, 0)
	c.block(m.Body)
	return &Program{c.finish()}, nil
}

// Run executes the module afresh, with some globals preset. It must be called within t.Run or
// t.Try, whose Stop is Broken if gpython breaks down. If the module raises, ok is false.
// The functions in globals keep using the map, and must be called on t.
func (p *Program) Run(t *value.Thread, preset map[string]value.Value) (globals map[string]value.Value, ok bool) {
	m := &module{globals: map[string]value.Value{}, run: &run{t: t}}
	maps.Copy(m.globals, preset)
	return m.globals, m.activate(p.main, nil).resume().OK()
}

// A run is what the modules of one execution share. Each call of eval has a module of its own.
type run struct {
	t       *value.Thread
	current *activation
}

type module struct {
	*run
	globals map[string]value.Value
}

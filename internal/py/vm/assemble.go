package vm

import (
	"encoding/binary"

	"github.com/go-python/gpython/py"
	gvm "github.com/go-python/gpython/vm"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A compiler assembles one code.
type compiler struct {
	code     *code
	bytes    []byte
	scope    *syntax.Scope
	cells    map[*syntax.Var]int
	named    map[string]int // the same by name, once eval needs it
	line     int
	evalLine int // if not 0, the line of the eval that all of the code is blamed on
	meter    *op // what pays for the instructions being emitted
	handling *handling
	loop     *loop
	closing  bool // within a try statement that would see a generator being closed
}

// A slot is a fast local.
type slot int

// instructionSteps is the charge for an instruction. It is less than the instruction's
// time, so that a budget of steps admits about the same programs as in the screen.
const instructionSteps = 1

func newCompiler(scope *syntax.Scope, evalLine int) *compiler {
	c := &compiler{code: new(code), scope: scope, cells: map[*syntax.Var]int{}, evalLine: evalLine, meter: new(op)}
	c.code.Nlocals = int32(fixedSlots)
	if scope.Parent != nil {
		c.code.Cellvars, c.code.Freevars = c.number(scope.Vars), c.number(scope.Free)
	}
	return c
}

// number gives variables the next cells, and returns their names.
func (c *compiler) number(vars []*syntax.Var) []string {
	names := make([]string, len(vars))
	for i, v := range vars {
		c.cells[v], names[i] = len(c.cells), v.Name
	}
	return names
}

func (c *compiler) finish() *code {
	c.constant(py.None)
	c.emit(gvm.RETURN_VALUE)
	c.code.Code.Code = string(c.bytes)
	return c.code
}

func (c *compiler) emit(opcodes ...gvm.OpCode) {
	for _, opcode := range opcodes {
		c.bytes = append(c.bytes, byte(opcode))
		c.meter.steps += instructionSteps
	}
}

func (c *compiler) emitArg(opcode gvm.OpCode, arg int) {
	if arg > 0xffff {
		c.emitArg(gvm.EXTENDED_ARG, arg>>16)
	}
	c.emit(opcode)
	c.bytes = binary.LittleEndian.AppendUint16(c.bytes, uint16(arg))
}

func (c *compiler) constant(o py.Object) {
	c.emitArg(gvm.LOAD_CONST, len(c.code.Consts))
	c.code.Consts = append(c.code.Consts, o)
}

// save pops the top of the stack into a new temporary.
func (c *compiler) save() slot {
	s := slot(c.code.Nlocals)
	c.code.Nlocals++
	c.emitArg(gvm.STORE_FAST, int(s))
	return s
}

// A jump is an instruction whose target is not yet known. It is the offset of its end.
type jump int

// jump emits a jump with room for any target.
func (c *compiler) jump(opcode gvm.OpCode) jump {
	c.emitArg(opcode, 1<<16)
	return jump(len(c.bytes))
}

// land makes jumps go to the next instruction.
func (c *compiler) land(jumps ...jump) {
	for _, end := range jumps {
		target := len(c.bytes)
		switch gvm.OpCode(c.bytes[end-3]) {
		case gvm.FOR_ITER, gvm.SETUP_LOOP, gvm.SETUP_EXCEPT, gvm.SETUP_FINALLY:
			target -= int(end)
		}
		binary.LittleEndian.PutUint16(c.bytes[end-5:], uint16(target>>16))
		binary.LittleEndian.PutUint16(c.bytes[end-2:], uint16(target))
	}
}

// An operand is what an op is given: a syntax.Expr (nil is None), a slot, a func() that
// pushes one value, or stacked.
type operand any

// stacked is an operand that is on the stack already. Up to two may come first.
type stacked struct{}

func (c *compiler) push(o operand) {
	switch o := o.(type) {
	case nil:
		c.constant(py.None)
	case syntax.Expr:
		c.expr(o)
	case slot:
		c.emitArg(gvm.LOAD_FAST, int(o))
	case func():
		o()
	}
}

// raw emits an op on gpython's objects, which leaves its result on the stack.
func (c *compiler) raw(run func(*activation, py.Tuple) py.Object, operands ...operand) *op {
	c.push(selfSlot)
	switch {
	case len(operands) > 1 && operands[1] == stacked{}:
		c.emit(gvm.ROT_THREE)
	case len(operands) > 0 && operands[0] == stacked{}:
		c.emit(gvm.ROT_TWO)
	}
	for _, o := range operands {
		c.push(o)
	}
	o := &op{run: run, line: c.line, handling: c.handling}
	if c.evalLine != 0 {
		o.line = c.evalLine
	}
	c.constant(o)
	c.emitArg(gvm.CALL_FUNCTION, len(operands)+1)
	return o
}

// A native is an op on values. It may neither keep nor change the slice.
type native func(a *activation, v []value.Value) value.Value

// apply emits a native, which leaves its result on the stack.
func (c *compiler) apply(run native, operands ...operand) {
	c.raw(func(a *activation, objects py.Tuple) py.Object {
		values := a.t.Stack.Push(len(objects))
		for i, o := range objects {
			values[i] = unbox(o)
		}
		result := run(a, values)
		a.t.Stack.Pop(len(values))
		return box(result)
	}, operands...)
}

// do emits an op for its effect.
func (c *compiler) do(run func(a *activation, v []value.Value), operands ...operand) {
	c.apply(func(a *activation, v []value.Value) value.Value {
		run(a, v)
		return value.None
	}, operands...)
	c.emit(gvm.POP_TOP)
}

// tick emits an op that pays for the instructions up to the next tick. Every statement
// and every round of a loop starts with one.
func (c *compiler) tick() {
	c.meter = c.raw(func(*activation, py.Tuple) py.Object { return py.None })
	c.emit(gvm.POP_TOP)
}

// refuse emits an expression that ends the run as unsupported.
func (c *compiler) refuse(what string) {
	c.apply(func(a *activation, _ []value.Value) value.Value { return a.t.Refuse(what) })
}

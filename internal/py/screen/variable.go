package screen

import (
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An operand is an expression with a short cut for a local variable. Any other
// expression has slot 0, which is always Fail.
type operand struct {
	slot int
	eval expr
}

func (o operand) get(f *frame) (v value.Value) {
	if v = f.slots[o.slot]; !v.OK() {
		v = o.eval(f)
	}
	return
}

func (c *compiler) operand(e syntax.Expr) operand { return operand{c.plainSlot(e), c.expr(e)} }

func (c *compiler) operands(items []syntax.Expr) []operand {
	out := make([]operand, len(items))
	for i, item := range items {
		out[i] = c.operand(item)
	}
	return out
}

// plainSlot returns the slot of e if it is a local variable with no box, and otherwise 0.
func (c *compiler) plainSlot(e syntax.Expr) int {
	if name, ok := e.(*syntax.Name); ok && !name.Var.Global() && !c.boxed[name.Var] {
		return c.unit.slot(name.Var)
	}
	return 0
}

// boxes are the slots of captured variables. Each holds a tuple of one item,
// which closures share and which never escapes as a value.
type boxes []int

func (c *compiler) boxes(scope *syntax.Scope) boxes {
	var slots boxes
	for _, v := range scope.Vars {
		if c.boxed[v] {
			slots = append(slots, c.unit.slot(v))
		}
	}
	return slots
}

// fill puts what each slot holds into a new box.
func (b boxes) fill(f *frame) {
	for _, slot := range b {
		f.slots[slot] = f.t.Tuple(f.slots[slot])
	}
}

// place returns code that finds where a variable is stored.
func (c *compiler) place(v *syntax.Var) func(*frame) *value.Value {
	if v.Global() {
		return func(f *frame) *value.Value { return &f.globals.values[v.Index] }
	}
	slot := c.unit.slot(v)
	if c.boxed[v] {
		return func(f *frame) *value.Value { return &f.slots[slot].Tuple()[0] }
	}
	return func(f *frame) *value.Value { return &f.slots[slot] }
}

func (c *compiler) load(name *syntax.Name) expr {
	v := name.Var
	if c.builtin(name) != "" {
		return constant(lib.Lookup(name.ID))
	}
	unbound := c.unbound(v)
	if v.Global() {
		index, builtin := v.Index, lib.Lookup(v.Name)
		return func(f *frame) value.Value {
			if values := f.globals.values; index < len(values) && values[index].OK() {
				return values[index]
			}
			if builtin.OK() {
				return builtin
			}
			return lib.Undefined(f.t, v.Name)
		}
	}
	slot := c.unit.slot(v)
	if c.boxed[v] {
		return func(f *frame) value.Value {
			if x := f.slots[slot].Tuple()[0]; x.OK() {
				return x
			}
			return unbound(f)
		}
	}
	return func(f *frame) value.Value {
		if x := f.slots[slot]; x.OK() {
			return x
		}
		return unbound(f)
	}
}

func (c *compiler) unbound(v *syntax.Var) expr {
	class, message := value.NameError, "name '%s' is not defined"
	if v.Scope == c.scope && !v.Global() {
		class, message = value.UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value"
	}
	return func(f *frame) value.Value { return f.t.Raise(class, message, value.Str(v.Name)) }
}

// setter compiles the target of an assignment or of "del".
func (c *compiler) setter(target syntax.Expr) setter {
	c.weight++
	switch e := target.(type) {
	case *syntax.Name:
		place, unbound := c.place(e.Var), c.unbound(e.Var)
		return func(f *frame, v value.Value) bool {
			stored := place(f)
			if !v.OK() && !stored.OK() {
				return unbound(f).OK()
			}
			*stored = v
			return true
		}
	case *syntax.Index:
		container, key := c.operand(e.X), c.operand(e.Index)
		return func(f *frame, v value.Value) bool {
			x := container.get(f)
			if !x.OK() {
				return false
			}
			k := key.get(f)
			return k.OK() && (f.t.SetItem(x, k, v) || f.blame(Indexing, x, k))
		}
	case *syntax.Attr:
		object := c.expr(e.X)
		return func(f *frame, _ value.Value) bool {
			x := object(f)
			return x.OK() && f.t.SetAttr(x, e.Name).OK()
		}
	case *syntax.Starred:
		return c.setter(e.X)
	}
	return c.unpacker(target.(*syntax.Display).Items)
}

// A target is a setter with a short cut for a local variable.
type target struct {
	slot int
	slow setter
}

func (c *compiler) target(e syntax.Expr) target { return target{c.plainSlot(e), c.setter(e)} }

func (t target) set(f *frame, v value.Value) bool {
	if t.slot == 0 {
		return t.slow(f, v)
	}
	f.slots[t.slot] = v
	return true
}

func (c *compiler) unpacker(items []syntax.Expr) setter {
	star, targets, plain := starIndex(items), make([]target, len(items)), true
	for i, item := range items {
		targets[i] = c.target(item)
		plain = plain && targets[i].slot != 0
	}
	return func(f *frame, v value.Value) bool {
		if parts, ok := v.Items(); ok && plain && len(parts) == len(targets) {
			for i, part := range parts {
				f.slots[targets[i].slot] = part
			}
			return true
		}
		parts := f.t.Stack.Push(len(targets))
		ok := f.t.Unpack(v, parts, star) || f.blame(Unpacking, v, value.Int(len(targets)))
		for i := 0; ok && i < len(targets); i++ {
			ok = targets[i].set(f, parts[i])
		}
		f.t.Stack.Pop(len(parts))
		return ok
	}
}

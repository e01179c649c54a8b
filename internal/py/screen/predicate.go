package screen

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Predicate calls one function of a module again and again with different
// first arguments. Each call behaves as if the module were new. One goroutine
// uses it at a time.
type Predicate struct {
	// Memory bounds the bytes that a call and what is computed once hold between them.
	Memory int64

	machine *Machine
	module  *syntax.Module
	def     *syntax.Def
	program *Program

	sharing   sharing
	onceSteps int64         // for shared expressions, and for the module
	entry     *function     // nil until a shared module has run
	slots     []value.Value // how entry's frame starts
	thaw      bool          // the function changes its argument
	retreats  int
	spent     int64 // steps of abandoned and one-off work in this call

	argument value.Value
	result   value.Value
	work     func()
}

// mostRetreats is how often a Predicate compiles again before it stops sharing.
const mostRetreats = 24

// NewPredicate prepares calls, on t, of the global that def names. If def is no
// statement of module, other code may call its function too. What is
// computed once may take onceSteps. If trace is not nil, each call fills
// it, and only an exception says anything about the result.
func NewPredicate(t *value.Thread, module *syntax.Module, def *syntax.Def, onceSteps int64, trace *Trace) *Predicate {
	p := &Predicate{machine: NewMachine(t), module: module, def: def, onceSteps: onceSteps}
	p.machine.trace, p.work = trace, p.run
	p.sharing = sharing{entry: def.Func, module: len(def.Decorators) == 0 && slices.Contains(module.Body, syntax.Stmt(def)), banned: map[syntax.Node]bool{}}
	for _, v := range module.Scope.Vars {
		p.sharing.module = p.sharing.module && !v.Foreign
	}
	return p
}

func (p *Predicate) compile() {
	c, s := newCompiler(p.module), &p.sharing
	s.constants, s.sites = map[*syntax.Var]bool{}, nil
	if s.module && p.def.Target.Var.Loads == 0 {
		for _, param := range p.def.Func.Params[1:] {
			s.constants[param.Name.Var] = param.Name.Var.Stores == 1 && param.Default != nil
		}
	}
	c.sharing = s
	if trace := p.machine.trace; trace != nil {
		c.feedback = &trace.feedback
	}
	p.program, p.entry = c.program(), nil
	p.machine.cache = &cache{steps: p.onceSteps}
}

// Call returns the function's result for argument, which it freezes, or Fail if
// it raised. The result lasts until the thread's next Reset.
func (p *Predicate) Call(limits value.Limits, argument value.Value) (value.Value, *value.Stop) {
	t, memory := p.machine.t, limits.Memory
	p.argument, p.spent = argument, 0
	for {
		if p.program == nil {
			p.compile()
		}
		cache := p.machine.cache
		cache.memory, limits.Memory = p.Memory, min(memory, p.Memory-cache.held)
		stop := t.Run(limits, p.work)
		if stop == nil {
			return p.result, nil
		}
		if !p.retreat(stop) {
			return value.Fail, stop
		}
		p.spent += t.Steps()
	}
}

// Steps returns all the steps that the last Call took.
func (p *Predicate) Steps() int64 { return p.spent + p.machine.t.Steps() }

// Held returns the bytes that what has been computed once keeps alive. p may be nil.
func (p *Predicate) Held() int64 {
	if p == nil || p.program == nil {
		return 0
	}
	return p.machine.cache.held
}

// Forget lets go of what has been computed once. p may be nil.
func (p *Predicate) Forget() {
	if p != nil {
		trace := p.machine.trace
		p.machine, p.program, p.entry, p.slots, p.result = NewMachine(p.machine.t), nil, nil, nil, value.Fail
		p.machine.trace = trace
	}
}

// retreat shares less if that might avoid the stop, and reports whether it did.
func (p *Predicate) retreat(stop *value.Stop) bool {
	s, cache := &p.sharing, p.machine.cache
	busy := cache.busy
	cache.busy = 0
	switch owner := stop.Owner; {
	case stop.Cause == value.Cancelled:
		return false
	case stop.Cause == value.Shared && owner < moduleOwner && !p.thaw:
		p.thaw = true
		return true
	case stop.Cause == value.Shared && owner >= firstSiteOwner:
		s.banned[s.sites[owner-firstSiteOwner]] = true
	case s.module && (owner == moduleOwner || p.entry == nil):
		s.module = false
	case busy != 0:
		s.banned[s.sites[busy-1]] = true
	default:
		return false
	}
	p.retreats++
	p.spent += p.onceSteps - cache.steps
	s.off = s.off || p.retreats > mostRetreats || cache.steps == 0
	p.Forget()
	return true
}

func (p *Predicate) run() {
	m := p.machine
	t, before := m.t, m.cache.steps
	m.handling, m.catching = nil, 0
	var wanted goal
	if m.trace != nil {
		wanted = m.trace.start()
	}
	argument := p.argument
	if p.thaw {
		argument = t.Thaw(argument)
	} else if argument.Kind() >= value.TupleKind {
		t.Freeze(argument, value.Lent)
	}
	if fn := p.entry; fn != nil && fn.code.direct > 0 && fn.code.Required <= 1 {
		slots := t.Stack.Push(len(p.slots))
		value.CopyFew(slots, p.slots)
		slots[1] = argument
		p.result = fn.run(slots, wanted)
	} else {
		callee := p.load()
		if m.trace != nil {
			m.trace.start()
		}
		p.result = invoke(m.frame([]value.Value{value.Fail, argument}, m.bare), callee, []operand{{slot: 1}}, wanted)
	}
	p.spent += before - m.cache.steps
	if m.trace != nil {
		m.trace.finish(t, p.result)
	}
}

// load returns the function, after running the module unless that is shared and has run.
func (p *Predicate) load() (callee value.Value) {
	m := p.machine
	t, cache := m.t, m.cache
	if p.entry != nil {
		return t.Wrap(p.entry)
	}
	var globals *Globals
	define := func() {
		values := cache.values
		if values == nil {
			values = make([]value.Value, len(p.sharing.sites))
		}
		cache.values = nil
		defer func() { cache.values = values }()
		if globals = m.Load(p.program, nil); globals != nil {
			callee = globals.values[p.def.Target.Var.Index]
		}
	}
	if !p.sharing.module {
		define()
		return callee
	}
	effects := t.Effects
	cache.once(t, define)
	fn, _ := callee.Object().(*function)
	if fn == nil || p.def.Target.Var.Stores > 1 || t.Effects != effects || !t.Freeze(value.Tuple(globals.values), moduleOwner) {
		panic(&value.Stop{Cause: value.Shared, Owner: moduleOwner})
	}
	p.entry, p.slots = fn, make([]value.Value, fn.code.slotCount)
	copy(p.slots[1:], fn.defaults)
	return callee
}

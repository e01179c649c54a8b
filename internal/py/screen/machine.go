// Package screen is the fast executor: it compiles a resolved syntax tree to Go
// closures over variables in slots.

// Compiled code is immutable and may be shared between goroutines. All state of
// a run is in a Machine, and every entry point runs inside Thread.Run.
package screen

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// The forms of compiled code.
type (
	expr   func(*frame) value.Value // Fail if it raised
	test   func(*frame) truth       // an expression whose truth alone matters
	stmt   func(*frame) control
	setter func(*frame, value.Value) bool // assigns, or deletes if given Fail
)

type truth uint8

const (
	no truth = iota
	yes
	failed
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// A control says how a statement ended.
type control uint8

const (
	proceed control = iota
	continued
	broke
	returned
	yielded
	raised
)

// A frame is one activation of a function. Comprehensions that finish before
// their result is used run in the frame around them.
type frame struct {
	t       *value.Thread
	slots   []value.Value // slot 0 stays Fail: see operand
	globals *Globals
	result  value.Value
	// resuming says that a generator is finding its way back to its last yield.
	resuming bool
	goal
}

// A Machine runs compiled code on a Thread.
type Machine struct {
	t        *value.Thread
	frames   []*frame         // by the depth of the thread
	handling *value.Exception // what a bare "raise" raises
	catching int              // how many try statements are running their body
	cache    *cache           // nil unless the program shares constants
	trace    *Trace           // nil unless the program gives feedback
	bare     *Globals         // the globals of templates: none
}

// NewMachine returns a Machine that runs on t.
func NewMachine(t *value.Thread) *Machine {
	m := &Machine{t: t}
	m.bare = &Globals{machine: m, scope: &syntax.Scope{}}
	return m
}

// frame returns the frame for the present depth of the thread.
func (m *Machine) frame(slots []value.Value, globals *Globals) *frame {
	depth := m.t.Depth()
	for depth >= len(m.frames) {
		m.frames = append(m.frames, &frame{t: m.t})
	}
	f := m.frames[depth]
	f.slots, f.globals, f.measured = slots, globals, false
	return f
}

// Globals are the variables of one run of a module.
type Globals struct {
	machine *Machine
	scope   *syntax.Scope
	values  []value.Value
	// others holds what the source does not name, for eval. Later ones win.
	others []map[string]value.Value
}

// Get returns a global variable, or Fail.
func (g *Globals) Get(name string) value.Value {
	for _, v := range g.scope.Vars {
		if v.Name == name {
			return g.values[v.Index]
		}
	}
	for i := len(g.others) - 1; i >= 0; i-- {
		if v, ok := g.others[i][name]; ok {
			return v
		}
	}
	return value.Fail
}

func (g *Globals) bind(names map[string]value.Value) {
	if len(names) == 0 {
		return
	}
	g.machine.t.Charge(8 * len(g.values))
	g.others = append(g.others, names)
	for _, v := range g.scope.Vars {
		if item, ok := names[v.Name]; ok {
			g.values[v.Index] = item
		}
	}
}

// A Program is a compiled module.
type Program struct {
	scope *syntax.Scope
	main  *code
}

// Compile compiles a module.
func Compile(module *syntax.Module) *Program { return newCompiler(module).program() }

// Load runs a program with some globals preset, none of them named as a builtin.
// It returns nil if the program raised.
func (m *Machine) Load(p *Program, preset map[string]value.Value) *Globals {
	m.handling, m.catching = nil, 0
	globals := &Globals{machine: m, scope: p.scope, values: make([]value.Value, len(p.scope.Vars))}
	globals.bind(preset)
	main := function{code: p.main, globals: globals}
	if !main.run(main.push(m.t), goal{}).OK() {
		return nil
	}
	return globals
}

// A Template is a compiled expression with parameters.
type Template struct {
	body  expr
	slots int
	steps int
}

// CompileTemplate compiles body, in which every free name is a parameter, a builtin or one of analysis.ImpliedModules.
func CompileTemplate(body syntax.Expr, params []string) (*Template, error) {
	fn := &syntax.Func{Name: "<template>"}
	modules := analysis.MissingImports(params, body)
	for _, name := range slices.Concat(params, modules) {
		fn.Params = append(fn.Params, syntax.Param{Kind: syntax.Positional, Name: &syntax.Name{ID: name}})
	}
	own := syntax.Rewrite(body, func(syntax.Expr) syntax.Expr { return nil })
	fn.Body = []syntax.Stmt{&syntax.Return{X: own}}
	module := &syntax.Module{Body: []syntax.Stmt{&syntax.ExprStmt{X: &syntax.Lambda{Func: fn}}}}
	if err := syntax.Resolve(module); err != nil {
		return nil, err
	}
	c := newCompiler(module)
	c.unit, c.scope = newUnit(fn.Scope), fn.Scope
	boxing, result := c.boxes(fn.Scope), c.expr(own)
	template := &Template{body: result, slots: c.unit.slotCount, steps: c.weight}
	if len(boxing)+len(modules) > 0 {
		template.body = func(f *frame) value.Value {
			for i, module := range modules {
				f.slots[1+len(params)+i] = lib.Import(f.t, module, "")
			}
			boxing.fill(f)
			return result(f)
		}
	}
	return template, nil
}

// Apply evaluates a template.
func (m *Machine) Apply(template *Template, args []value.Value) value.Value {
	t := m.t
	t.Charge(template.steps + 2)
	t.Enter()
	slots := t.Stack.Push(template.slots)
	slots[0] = value.Fail
	for i, arg := range args {
		slots[1+i] = arg
	}
	result := template.body(m.frame(slots, m.bare))
	t.Stack.Pop(len(slots))
	t.Leave()
	return result
}

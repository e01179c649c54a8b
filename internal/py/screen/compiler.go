package screen

import (
	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

type compiler struct {
	module  *syntax.Module
	starred []map[string]value.Value // what each "import *" binds
	fused   map[*syntax.Comp]bool    // generator expressions that their consumer runs in place
	levels  map[*syntax.Comp]int     // of recursion, that CPython spends on each such consumer
	boxed   map[*syntax.Var]bool     // variables that a closure captures
	codes   map[*syntax.Scope]*code

	unit   *unit
	scope  *syntax.Scope
	weight int  // steps for the nodes compiled since the last takeWeight
	loops  int  // how many loops are around the node being compiled
	inFor  bool // the innermost of them is a for statement

	sharing  *sharing  // nil unless constants are computed once
	feedback *feedback // nil unless conditions report how far they are from holding
}

// A unit lays out the frame of the function being compiled.
type unit struct {
	slots     map[*syntax.Var]int
	slotCount int
}

// newUnit gives the variables of a scope the slots from 1, so parameters come first.
func newUnit(scope *syntax.Scope) *unit {
	u := &unit{slots: map[*syntax.Var]int{}, slotCount: 1}
	if scope.Parent != nil {
		for _, v := range scope.Vars {
			u.slot(v)
		}
	}
	return u
}

func (u *unit) slot(v *syntax.Var) int {
	if u.slots[v] == 0 {
		u.slots[v] = u.temporary()
	}
	return u.slots[v]
}

func (u *unit) temporary() int {
	u.slotCount++
	return u.slotCount - 1
}

func newCompiler(module *syntax.Module) *compiler {
	c := &compiler{module: module, fused: map[*syntax.Comp]bool{}, levels: map[*syntax.Comp]int{},
		boxed: map[*syntax.Var]bool{}, codes: map[*syntax.Scope]*code{}}
	c.walk(func(n syntax.Node) {
		if i, ok := n.(*syntax.Import); ok && i.Target == nil {
			c.starred = append(c.starred, lib.Exports(i.Module))
		}
	})
	c.walk(func(n syntax.Node) {
		var closure *syntax.Scope
		switch n := n.(type) {
		case *syntax.Call:
			if comp := c.consumed(n); comp != nil {
				c.fused[comp], c.levels[comp] = true, lib.CallLevels(c.calleeName(n))
			}
		case *syntax.Comp:
			if n.Kind == syntax.GeneratorOf && !c.fused[n] {
				closure = n.Scope
			}
		case *syntax.Def:
			closure = n.Func.Scope
		case *syntax.Lambda:
			closure = n.Func.Scope
		}
		if closure != nil {
			for _, v := range closure.Free {
				c.boxed[v] = true
			}
		}
	})
	return c
}

func (c *compiler) walk(visit func(syntax.Node)) {
	for _, s := range c.module.Body {
		syntax.Walk(s, func(n syntax.Node) bool {
			visit(n)
			return true
		})
	}
}

func (c *compiler) program() *Program {
	scope := c.module.Scope
	return &Program{scope: scope, main: c.code(scope, func() block { return c.block(c.module.Body) })}
}

func (c *compiler) takeWeight() int {
	weight := c.weight
	c.weight = 0
	return weight
}

// builtin returns the name of the builtin that e is sure to be, or "".
func (c *compiler) builtin(e syntax.Expr) string {
	name, ok := e.(*syntax.Name)
	if !ok || !name.Var.Global() || name.Var.Stores > 0 || !lib.Lookup(name.ID).OK() {
		return ""
	}
	for _, names := range c.starred {
		if _, shadowed := names[name.ID]; shadowed {
			return ""
		}
	}
	return name.ID
}

// plainCall returns the name of the builtin that e calls with positional arguments only, or "".
func (c *compiler) plainCall(e syntax.Expr) (string, []syntax.Expr) {
	call, ok := e.(*syntax.Call)
	if !ok || len(call.Keywords) > 0 || hasStar(call.Args) {
		return "", nil
	}
	return c.builtin(call.Fn), call.Args
}

func hasStar(items []syntax.Expr) bool { return starIndex(items) >= 0 }

func starIndex(items []syntax.Expr) int {
	for i, item := range items {
		if _, ok := item.(*syntax.Starred); ok {
			return i
		}
	}
	return -1
}

func refuse(what string) expr {
	return func(f *frame) value.Value { return f.t.Refuse(what) }
}

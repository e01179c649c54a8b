package screen

import (
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Sharing computes what does not depend on the answer once for all runs, when it
// is first reached. It is optimistic: a shared value is frozen, and a run that
// would change one is started again on a program that does not share it.

// The owners of frozen values: the module's variables, then each shared expression.
const (
	moduleOwner    = value.FirstPrivate
	firstSiteOwner = moduleOwner + 1
	mostShared     = 4096
)

type sharing struct {
	entry     *syntax.Func
	module    bool // the module runs once, so its variables and entry's defaults are constant
	banned    map[syntax.Node]bool
	constants map[*syntax.Var]bool // local variables of entry, as of the statement being compiled
	sites     []syntax.Node
	inside    bool // a shared expression is being compiled
	off       bool
}

// A cache holds the values of shared expressions.
type cache struct {
	values []value.Value // nil while the module runs
	steps  int64         // left for computing them
	held   int64         // the bytes that they keep alive
	memory int64         // the bytes that they and the run may hold between them
	busy   int           // the site being computed plus one, or 0
}

// constant reports whether e has the same value whatever the answer is, unless it has effects.
func (s *sharing) constant(c *compiler, e syntax.Node) bool {
	return analysis.Closed(e, func(n *syntax.Name) bool {
		return s.constants[n.Var] || n.Var.Global() && (s.module || c.builtin(n) != "")
	})
}

// wants reports whether e should be shared. s may be nil.
func (s *sharing) wants(c *compiler, e syntax.Expr) bool {
	if s == nil || s.off || s.inside || s.banned[e] || c.scope.Parent == nil || len(s.sites) >= mostShared {
		return false
	}
	switch e := e.(type) {
	case *syntax.Name, *syntax.Const, *syntax.Lambda, *syntax.Slice, *syntax.Starred:
		return false
	case *syntax.Display:
		if len(e.Items) == 0 { // it is made to be filled
			return false
		}
	case *syntax.Dict:
		if len(e.Keys) == 0 {
			return false
		}
	case *syntax.Comp:
		if e.Kind == syntax.GeneratorOf && !c.fused[e] {
			return false
		}
	case *syntax.Call:
		switch name := c.builtin(e.Fn); name {
		case "zip", "enumerate", "map", "filter", "reversed", "iter":
			return false
		case "set", "list", "dict":
			if len(e.Args) == 0 {
				return false
			}
		}
	}
	return s.constant(c, e)
}

// learn notes the constant variables that a top-level statement of entry defines.
func (s *sharing) learn(c *compiler, statement syntax.Stmt) {
	once := func(e syntax.Expr) *syntax.Var {
		if name, ok := e.(*syntax.Name); ok && name.Var.Stores == 1 && !name.Var.Global() {
			return name.Var
		}
		return nil
	}
	switch st := statement.(type) {
	case *syntax.Def:
		if v := once(st.Target); v != nil && len(st.Decorators) == 0 && value.SignatureOf(st.Func).Required == len(st.Func.Params) {
			s.constants[v] = true // it may call itself
			s.constants[v] = s.constant(c, st)
		}
	case *syntax.Assign:
		targets, sources := st.Targets[:1], []syntax.Expr{st.X}
		if left, ok := targets[0].(*syntax.Display); ok {
			targets = left.Items
			if right, ok := st.X.(*syntax.Display); ok && right.Kind == syntax.TupleOf {
				sources = right.Items
			}
		}
		for _, source := range sources {
			_, isName := source.(*syntax.Name)
			if !literal(source).OK() && !s.wants(c, source) && (!isName || !s.constant(c, source)) {
				return
			}
		}
		for _, target := range targets {
			if v := once(target); v != nil {
				s.constants[v] = true
			}
		}
	}
}

// prelude compiles the leading statements of entry as one shared step, if they
// loop and do not depend on the answer. It returns the statements that are left.
func (c *compiler) prelude(body []syntax.Stmt) (steps []step, rest []syntax.Stmt) {
	s, length := c.sharing, 0
	if s.off || s.banned[body[0]] {
		return nil, body
	}
	locals := s.entry.Scope.Vars[len(s.entry.Params):]
	setConstant := func(constant bool) {
		for _, v := range locals {
			s.constants[v] = constant
		}
	}
	setConstant(true)
	for i := 0; i < len(body) && s.constant(c, body[i]) && !returns(body[i]); i++ {
		switch body[i].(type) {
		case *syntax.For, *syntax.While:
			length = i + 1
		}
	}
	setConstant(false)
	if length == 0 {
		return nil, body
	}
	places := make([]func(*frame) *value.Value, len(locals))
	for i, v := range locals {
		places[i] = c.place(v)
	}
	snapshot := c.shared(body[0], func() expr {
		statements := c.block(body[:length])
		return func(f *frame) value.Value {
			if statements.run(f) == raised {
				return value.Fail
			}
			values := f.t.Values(len(places))
			for i, place := range places {
				values[i] = *place(f)
			}
			return value.Tuple(values)
		}
	})
	return []step{{line: body[0].SourceLine(), weight: len(places), run: func(f *frame) control {
		values := snapshot(f)
		for i := 0; values.OK() && i < len(places); i++ {
			*places[i](f) = values.Tuple()[i]
		}
		return proceedIf(values.OK())
	}}}, body[length:]
}

// returns reports whether a statement holds a return, or defines a function whose variables must stay its own.
func returns(s syntax.Stmt) (found bool) {
	syntax.Walk(s, func(n syntax.Node) bool {
		_, isReturn := n.(*syntax.Return)
		_, isDef := n.(*syntax.Def)
		found = found || isReturn || isDef
		return !found
	})
	return found
}

// shared compiles e so that it is evaluated only once.
func (c *compiler) shared(e syntax.Node, compile func() expr) expr {
	s, weight := c.sharing, c.weight
	site := len(s.sites)
	s.sites, s.inside = append(s.sites, e), true
	eval := compile()
	s.inside, c.weight = false, weight
	return func(f *frame) value.Value {
		cache := f.globals.machine.cache
		if site < len(cache.values) && cache.values[site].OK() {
			return cache.values[site]
		}
		return cache.compute(f, site, eval)
	}
}

// once runs work whose values outlive the run, at the cache's expense.
func (cache *cache) once(t *value.Thread, work func()) {
	budget := value.Limits{Steps: cache.steps, Memory: cache.memory - cache.held}
	defer func() { cache.steps, cache.held = budget.Steps, cache.memory-budget.Memory }()
	t.Lend(&budget, func() { t.Lasting(work) })
}

func (cache *cache) compute(f *frame, site int, eval expr) (v value.Value) {
	if cache.values == nil {
		return eval(f)
	}
	t, owner, outer := f.t, firstSiteOwner+value.Owner(site), cache.busy
	effects, shareable := t.Effects, false
	work := func() {
		v = eval(f)
		// Unpacking a range of big ints would make values that do not last.
		shareable = v.OK() && t.Effects == effects && t.Freeze(v, owner) && (!v.Is(value.RangeKind) || v.Range().IsSmall())
	}
	cache.busy = site + 1
	if outer != 0 {
		work()
	} else {
		cache.once(t, work)
	}
	if !shareable {
		panic(&value.Stop{Cause: value.Shared, Owner: owner})
	}
	cache.values[site], cache.busy = v, outer
	return v
}

package syntax

// Resolve finds the variable of every Name in m, and sets every Scope and Generator field.
// It may be run again after m has changed. No Name may stand in the tree twice.
// Its error is an *Error.
func Resolve(m *Module) (err error) {
	defer catch(&err)
	resolve(m)
	return nil
}

func resolve(m *Module) {
	r := newResolver()
	r.stmts(m.Body)
	m.Scope = r.finish()
}

// A symbol is what one scope knows of a name.
type symbol struct {
	flags symbolFlags
	v     *Var // once it is known
}

type symbolFlags uint8

const (
	isRead symbolFlags = 1 << iota
	isBound
	isImported
	isGlobal
	isNonlocal
	isInTarget // it stands in the target of a comprehension, if only as an index
	isWalrus   // a comprehension assigns it in the enclosing function
)

// A namespace is a Scope while it is resolved.
type namespace struct {
	*Scope
	parent   *namespace
	symbols  map[string]*symbol
	inTarget bool // the target of a comprehension is being visited
}

func (n *namespace) symbol(name string) *symbol {
	s := n.symbols[name]
	if s == nil {
		if n.symbols == nil {
			n.symbols = map[string]*symbol{}
		}
		s = new(symbol)
		n.symbols[name] = s
	}
	return s
}

func (n *namespace) has(name string, flags symbolFlags) bool {
	s := n.symbols[name]
	return s != nil && s.flags&flags != 0
}

// A use is a place where a name stands.
type use struct {
	name          *Name
	in            *namespace
	loads, stores int
}

// A resolver first collects every use, because a later statement can make a name local.
type resolver struct {
	module, current *namespace
	uses            []use
	nonlocals       []use
	iterables       int // how many iterables of comprehensions enclose the current node
	captures        int
}

func newResolver() *resolver {
	module := &namespace{Scope: new(Scope)}
	return &resolver{module: module, current: module}
}

// finish binds each use to its variable, and returns the scope of the module.
func (r *resolver) finish() *Scope {
	for _, u := range r.uses {
		v := r.lookup(u.in, u.name)
		u.name.Var = v
		v.Loads += u.loads
		v.Stores += u.stores
		v.Foreign = v.Foreign || u.stores > 0 && v.Scope != u.in.Scope
	}
	for _, u := range r.nonlocals {
		if r.lookup(u.in, u.name).Global() {
			fail(u.name.Line, "no binding for nonlocal '%s' found", u.name.ID)
		}
	}
	return r.module.Scope
}

func (r *resolver) lookup(n *namespace, name *Name) *Var {
	s := n.symbol(name.ID)
	switch {
	case s.v != nil:
	case n == r.module || s.flags&(isBound|isImported) != 0 && s.flags&(isGlobal|isNonlocal) == 0:
		s.v = &Var{Name: name.ID, Scope: n.Scope, Index: len(n.Vars)}
		n.Vars = append(n.Vars, s.v)
	case s.flags&isGlobal != 0:
		s.v = r.lookup(r.module, name)
	default:
		if r.captures++; r.captures > MaxCaptures {
			refuse(name.Line, "scopes use more than %d outer names", MaxCaptures)
		}
		if s.v = r.lookup(n.parent, name); !s.v.Global() {
			n.Free = append(n.Free, s.v)
		}
	}
	return s.v
}

func (r *resolver) note(name *Name, flags symbolFlags, loads, stores int) {
	s := r.current.symbol(name.ID)
	s.flags |= flags
	if r.current.inTarget {
		s.flags |= isInTarget
	}
	if s.flags&isInTarget != 0 && s.flags&isWalrus != 0 {
		fail(name.Line, "comprehension inner loop cannot rebind assignment expression target '%s'", name.ID)
	}
	r.uses = append(r.uses, use{name, r.current, loads, stores})
}

func (r *resolver) bind(name *Name) { r.note(name, isBound, 0, 1) }

func (r *resolver) open(s *Scope) *Scope {
	s.Parent = r.current.Scope
	r.current = &namespace{Scope: s, parent: r.current}
	return s
}

func (r *resolver) close() { r.current = r.current.parent }

func (r *resolver) expr(e Expr)       { Walk(e, r.visit) }
func (r *resolver) stmts(body []Stmt) { walker(r.visit).blocks(body) }

func (r *resolver) targets(list ...Expr) {
	for _, e := range list {
		switch e := e.(type) {
		case *Name:
			r.bind(e)
		case *Display:
			r.targets(e.Items...)
		case *Starred:
			r.targets(e.X)
		default:
			r.expr(e)
		}
	}
}

// visit handles the nodes that read, bind or open a scope, and leaves the rest to Walk.
func (r *resolver) visit(n Node) bool {
	w := walker(r.visit)
	switch n := n.(type) {
	case *Name:
		r.note(n, isRead, 1, 0)
	case *Walrus:
		r.walrus(n)
	case *Comp:
		r.comprehension(n)
	case *Lambda:
		r.function(n.Func)
	case *Yield:
		if f := r.current.Func; f != nil {
			f.Generator = true
		}
		return true
	case *Unsupported:
		for _, name := range n.Binds {
			r.bind(name)
		}
	case *Def:
		r.bind(n.Target)
		w.exprs(n.Decorators...)
		r.function(n.Func)
	case *Assign:
		r.targets(n.Targets...)
		r.expr(n.X)
	case *AugAssign:
		if name, ok := n.Target.(*Name); ok {
			r.note(name, isBound, 1, 1)
		} else {
			r.expr(n.Target)
		}
		r.expr(n.X)
	case *AnnAssign:
		if name, ok := n.Target.(*Name); ok && r.current != r.module && r.current.has(name.ID, isGlobal|isNonlocal) {
			fail(n.Line, "annotated name '%s' cannot be global or nonlocal", name.ID)
		}
		r.targets(n.Target)
		w.exprs(n.Annotation, n.X)
	case *Delete:
		r.targets(n.Targets...)
	case *For:
		r.targets(n.Target)
		r.expr(n.Iter)
		w.blocks(n.Body, n.Else)
	case *Try:
		w.blocks(n.Body, n.Else)
		for _, h := range n.Handlers {
			r.expr(h.Type)
			if h.Target != nil {
				r.note(h.Target, isBound, 0, 2) // the handler binds it, and deletes it
			}
			r.stmts(h.Body)
		}
		r.stmts(n.Finally)
	case *Import:
		if n.Target != nil {
			r.note(n.Target, isImported, 0, 1)
		}
	case *Declare:
		r.declare(n)
	default:
		return true
	}
	return false
}

func (r *resolver) declare(d *Declare) {
	flag, keyword := isNonlocal, "nonlocal"
	if d.Global {
		flag, keyword = isGlobal, "global"
	}
	for _, name := range d.Names {
		s := r.current.symbol(name)
		if s.flags&(isRead|isBound) != 0 {
			fail(d.Line, "name '%s' is used or bound before its %s declaration", name, keyword)
		}
		if s.flags |= flag; s.flags&isGlobal != 0 && s.flags&isNonlocal != 0 {
			fail(d.Line, "name '%s' is nonlocal and global", name)
		}
		if !d.Global {
			r.nonlocals = append(r.nonlocals, use{name: &Name{Pos: d.Pos, ID: name}, in: r.current})
		}
	}
}

func (r *resolver) function(f *Func) {
	for _, p := range f.Params {
		r.expr(p.Default)
		r.expr(p.Annotation)
	}
	r.expr(f.Returns)
	f.Generator, f.Scope = false, r.open(&Scope{Func: f})
	for _, p := range f.Params {
		if r.current.has(p.Name.ID, isBound) {
			fail(p.Name.Line, "duplicate argument '%s' in function definition", p.Name.ID)
		}
		r.bind(p.Name)
	}
	r.stmts(f.Body)
	r.close()
}

func (r *resolver) comprehension(c *Comp) {
	for i, clause := range c.Clauses {
		r.iterables++
		r.expr(clause.Iter)
		r.iterables--
		if i == 0 {
			c.Scope = r.open(&Scope{Comp: c})
		}
		r.current.inTarget = true
		r.targets(clause.Target)
		r.current.inTarget = false
		walker(r.visit).exprs(clause.Ifs...)
	}
	r.expr(c.Key)
	r.expr(c.Item)
	r.close()
}

func (r *resolver) walrus(w *Walrus) {
	if r.iterables > 0 {
		fail(w.Line, "assignment expression cannot be used in a comprehension iterable expression")
	}
	r.expr(w.X)
	owner := r.current
	for ; owner.Comp != nil; owner = owner.parent {
		if owner.has(w.Target.ID, isInTarget) {
			fail(w.Line, "assignment expression cannot rebind comprehension iteration variable '%s'", w.Target.ID)
		}
	}
	owner.symbol(w.Target.ID).flags |= isBound
	var flags symbolFlags
	if owner != r.current {
		flags = isWalrus
	}
	r.note(w.Target, flags, 0, 1)
}

package syntax

import "slices"

// Walk calls visit on n and, if that returns true, walks each node directly within n.
// That includes defaults, annotations, function bodies and the names that statements bind.
func Walk(n Node, visit func(Node) bool) {
	if n != nil && visit(n) {
		walker(visit).children(n)
	}
}

// Children returns the nodes directly within n, in the order of Walk.
func Children(n Node) (children []Node) {
	walker(func(child Node) bool {
		children = append(children, child)
		return false
	}).children(n)
	return children
}

// Names returns every name in n, whether it is read or bound.
func Names(n Node) (names []*Name) {
	Walk(n, func(n Node) bool {
		if name, ok := n.(*Name); ok {
			names = append(names, name)
		}
		return true
	})
	return names
}

// Count returns how many nodes n has, or most+1 if it has more than most.
func Count(n Node, most int) (count int) {
	Walk(n, func(Node) bool {
		count++
		return count <= most
	})
	return min(count, most+1)
}

type walker func(Node) bool

func (w walker) exprs(list ...Expr) {
	for _, e := range list {
		Walk(e, w)
	}
}

func (w walker) names(list ...*Name) {
	for _, name := range list {
		if name != nil {
			Walk(name, w)
		}
	}
}

func (w walker) blocks(list ...[]Stmt) {
	for _, block := range list {
		for _, s := range block {
			Walk(s, w)
		}
	}
}

func (w walker) function(f *Func) {
	for _, p := range f.Params {
		w.exprs(p.Name, p.Annotation, p.Default)
	}
	w.exprs(f.Returns)
	w.blocks(f.Body)
}

func (w walker) children(n Node) {
	switch n := n.(type) {
	case *Module:
		w.blocks(n.Body)
	case *Unary:
		w.exprs(n.X)
	case *Binary:
		w.exprs(n.X, n.Y)
	case *Logic:
		w.exprs(n.Operands...)
	case *Compare:
		w.exprs(n.Operands...)
	case *Cond:
		w.exprs(n.Test, n.Then, n.Else)
	case *Call:
		w.exprs(n.Fn)
		w.exprs(n.Args...)
		for _, k := range n.Keywords {
			w.exprs(k.X)
		}
	case *Attr:
		w.exprs(n.X)
	case *Index:
		w.exprs(n.X, n.Index)
	case *Slice:
		w.exprs(n.Lo, n.Hi, n.Step)
	case *Display:
		w.exprs(n.Items...)
	case *Dict:
		for i, key := range n.Keys {
			w.exprs(key, n.Values[i])
		}
	case *Comp:
		w.exprs(n.Key, n.Item)
		for _, c := range n.Clauses {
			w.exprs(c.Target, c.Iter)
			w.exprs(c.Ifs...)
		}
	case *Starred:
		w.exprs(n.X)
	case *Lambda:
		w.function(n.Func)
	case *Walrus:
		w.exprs(n.Target, n.X)
	case *Yield:
		w.exprs(n.X)
	case *FString:
		w.exprs(n.Parts...)
	case *Field:
		w.exprs(n.X)
		if n.Spec != nil {
			w.exprs(n.Spec)
		}
	case *Unsupported:
		w.names(n.Binds...)
	case *ExprStmt:
		w.exprs(n.X)
	case *Assign:
		w.exprs(n.Targets...)
		w.exprs(n.X)
	case *AugAssign:
		w.exprs(n.Target, n.X)
	case *AnnAssign:
		w.exprs(n.Target, n.Annotation, n.X)
	case *Delete:
		w.exprs(n.Targets...)
	case *Return:
		w.exprs(n.X)
	case *Assert:
		w.exprs(n.Test, n.Message)
	case *Raise:
		w.exprs(n.X, n.Cause)
	case *If:
		w.exprs(n.Test)
		w.blocks(n.Body, n.Else)
	case *While:
		w.exprs(n.Test)
		w.blocks(n.Body, n.Else)
	case *For:
		w.exprs(n.Target, n.Iter)
		w.blocks(n.Body, n.Else)
	case *Try:
		w.blocks(n.Body)
		for _, h := range n.Handlers {
			w.exprs(h.Type)
			w.names(h.Target)
			w.blocks(h.Body)
		}
		w.blocks(n.Else, n.Finally)
	case *Def:
		w.exprs(n.Decorators...)
		w.names(n.Target)
		w.function(n.Func)
	case *Import:
		w.names(n.Target)
	}
}

// Rewrite returns a deep copy of e. Where replace returns an expression for a node, the copy
// holds that expression as it is. A parameter or the target of ":=" can only become a Name.
// Copied names keep their Var, and copied scopes are nil: resolve a copy before running it.
func Rewrite(e Expr, replace func(Expr) Expr) Expr { return rewriter(replace).expr(e) }

type rewriter func(Expr) Expr

func (r rewriter) name(n *Name) *Name {
	if name, ok := r.expr(n).(*Name); ok {
		return name
	}
	return new(*n)
}

func (r rewriter) expr(e Expr) Expr {
	if e == nil {
		return nil
	}
	if replaced := r(e); replaced != nil {
		return replaced
	}
	switch e := e.(type) {
	case *Const:
		return new(*e)
	case *Name:
		return new(*e)
	case *Unary:
		return &Unary{e.Pos, e.Op, r.expr(e.X)}
	case *Binary:
		return &Binary{e.Pos, e.Op, r.expr(e.X), r.expr(e.Y)}
	case *Logic:
		return &Logic{e.Pos, e.Op, each(e.Operands, r.expr)}
	case *Compare:
		return &Compare{e.Pos, slices.Clone(e.Ops), each(e.Operands, r.expr)}
	case *Cond:
		return &Cond{e.Pos, r.expr(e.Test), r.expr(e.Then), r.expr(e.Else)}
	case *Call:
		return &Call{e.Pos, r.expr(e.Fn), each(e.Args, r.expr), each(e.Keywords, func(k Keyword) Keyword {
			return Keyword{k.Name, r.expr(k.X)}
		})}
	case *Attr:
		return &Attr{e.Pos, r.expr(e.X), e.Name}
	case *Index:
		return &Index{e.Pos, r.expr(e.X), r.expr(e.Index)}
	case *Slice:
		return &Slice{e.Pos, r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)}
	case *Display:
		return &Display{e.Pos, e.Kind, each(e.Items, r.expr)}
	case *Dict:
		return &Dict{e.Pos, each(e.Keys, r.expr), each(e.Values, r.expr)}
	case *Comp:
		return &Comp{Pos: e.Pos, Kind: e.Kind, Key: r.expr(e.Key), Item: r.expr(e.Item), Clauses: each(e.Clauses, func(c Clause) Clause {
			return Clause{r.expr(c.Target), r.expr(c.Iter), each(c.Ifs, r.expr)}
		})}
	case *Starred:
		return &Starred{e.Pos, r.expr(e.X)}
	case *Lambda:
		params := each(e.Func.Params, func(p Param) Param {
			return Param{Kind: p.Kind, Name: r.name(p.Name), Default: r.expr(p.Default)}
		})
		body := e.Func.Body[0].(*Return)
		return &Lambda{e.Pos, &Func{Name: e.Func.Name, Params: params, Body: []Stmt{&Return{body.Pos, r.expr(body.X)}}}}
	case *Walrus:
		return &Walrus{e.Pos, r.name(e.Target), r.expr(e.X)}
	case *Yield:
		return &Yield{e.Pos, r.expr(e.X), e.From}
	case *FString:
		return &FString{e.Pos, each(e.Parts, r.expr)}
	case *Field:
		f := &Field{Pos: e.Pos, X: r.expr(e.X), Conversion: e.Conversion}
		if e.Spec != nil {
			f.Spec = &FString{e.Spec.Pos, each(e.Spec.Parts, r.expr)}
		}
		return f
	}
	u := e.(*Unsupported)
	return &Unsupported{u.Pos, u.What, each(u.Binds, r.name)}
}

// Folded reports whether CPython's compiler reduces each item to a constant.
// That decides the order in which a set display iterates.
func Folded(items ...Expr) bool {
	return !slices.ContainsFunc(items, func(e Expr) bool {
		switch e := e.(type) {
		case *Const:
			return false
		case *Unary:
			return !Folded(e.X)
		case *Binary:
			return !Folded(e.X, e.Y)
		case *Display:
			return e.Kind != TupleOf || !Folded(e.Items...)
		}
		return true
	})
}

// IsStarred reports whether e is "*x".
func IsStarred(e Expr) bool {
	_, starred := e.(*Starred)
	return starred
}

package analysis

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Flow follows the answer through the body of sat, once and in the order of the source. A variable
// depends on the answer from where it is assigned, or loops over, something that does.
// Models are trained on what it says, so a change to it calls for new model files.
type Flow struct {
	// Nodes are those that were reached, parents first.
	Nodes []syntax.Node

	mostNodes int
	parents   map[syntax.Node]syntax.Node
	derived   map[*syntax.Var]bool
	depends   map[syntax.Node]bool
}

// FollowAnswer returns the Flow of sat's first parameter. It looks into only the first mostNodes nodes.
func FollowAnswer(sat *syntax.Func, mostNodes int) *Flow {
	f := &Flow{
		mostNodes: mostNodes, parents: map[syntax.Node]syntax.Node{}, depends: map[syntax.Node]bool{},
		derived: map[*syntax.Var]bool{sat.Params[0].Name.Var: true},
	}
	for _, statement := range sat.Body {
		f.visit(statement)
	}
	return f
}

// Depends reports whether n holds the answer, or a variable that depends on it.
func (f *Flow) Depends(n syntax.Node) bool { return f.depends[n] }

// Parent returns the node that n is directly in, or nil for a statement of sat's body.
func (f *Flow) Parent(n syntax.Node) syntax.Node { return f.parents[n] }

func (f *Flow) visit(n syntax.Node) {
	f.Nodes = append(f.Nodes, n)
	if len(f.Nodes) > f.mostNodes {
		return
	}
	switch n := n.(type) {
	case *syntax.Name:
		f.depends[n] = f.derived[n.Var]
	case *syntax.Assign:
		f.assign(n.Targets[0], n.X)
	case *syntax.AugAssign:
		f.assign(n.Target, n.X)
	case *syntax.For:
		f.assign(n.Target, n.Iter)
	case *syntax.Comp:
		for _, clause := range n.Clauses {
			f.assign(clause.Target, clause.Iter)
		}
	}
	for _, child := range syntax.Children(n) {
		f.parents[child] = n
		f.visit(child)
		f.depends[n] = f.depends[n] || f.depends[child]
	}
}

func (f *Flow) assign(target, source syntax.Expr) {
	if slices.ContainsFunc(syntax.Names(source), func(name *syntax.Name) bool { return f.derived[name.Var] }) {
		for _, name := range syntax.Names(target) {
			f.derived[name.Var] = true
		}
	}
}

// Package handle lets a syntax tree cross the public API without showing its types.
//
// eval.Expr and eval.Node are defined as the two structs here, whose fields only this package can
// name. So the packages of this module can look inside them, and other modules cannot.
package handle

import (
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

type (
	// Expr holds an expression.
	Expr = struct{ tree syntax.Expr }
	// Node holds a node of a puzzle's tree, and the way to that puzzle's Flow.
	Node = struct {
		node syntax.Node
		flow func() *analysis.Flow
	}
)

// Wrap returns a tree as an *eval.Expr. nil stays nil.
func Wrap[E ~Expr](tree syntax.Expr) *E {
	if tree == nil {
		return nil
	}
	return &E{tree}
}

// Unwrap is the inverse of Wrap.
func Unwrap[E ~Expr](e *E) syntax.Expr {
	if e == nil {
		return nil
	}
	return Expr(*e).tree
}

// WrapNode returns a node as an eval.Node.
func WrapNode[N ~Node](node syntax.Node, flow func() *analysis.Flow) N { return N{node, flow} }

// UnwrapNode returns the node in an eval.Node.
func UnwrapNode[N ~Node](n N) syntax.Node { return Node(n).node }

// Beside returns another node of n's puzzle.
func Beside[N ~Node](n N, other syntax.Node) N { return N{other, Node(n).flow} }

// Flow returns the Flow of n's puzzle.
func Flow[N ~Node](n N) *analysis.Flow { return Node(n).flow() }

// Module unwraps what Puzzle.Tree returns.
func Module[N ~Node](tree N) *syntax.Module { return UnwrapNode(tree).(*syntax.Module) }

// Func unwraps what Puzzle.Sat returns.
func Func[N ~Node](sat N) *syntax.Func { return UnwrapNode(sat).(*syntax.Def).Func }

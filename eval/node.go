package eval

import (
	"iter"

	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Node is a statement or an expression in a puzzle's source, for reading.
// Get one from Puzzle.Sat or Puzzle.Tree. Goroutines may share it.
type Node handle.Node

// A NodeKind says what a Node is.
type NodeKind string

// The kinds of expression. Each comment gives the Text, if there is one, and the Children.
const (
	LiteralNode       NodeKind = "literal"       // the name of its type, such as "int"
	NameNode          NodeKind = "name"          // the name
	UnaryNode         NodeKind = "unary"         // the operator; the operand
	BinaryNode        NodeKind = "binary"        // the arithmetic or bit operator; both operands
	LogicNode         NodeKind = "logic"         // "and" or "or"; the operands
	CompareNode       NodeKind = "compare"       // the operator, or the first of a chain; the operands
	ConditionalNode   NodeKind = "conditional"   // the test, and the two results
	CallNode          NodeKind = "call"          // the name of the function or method, if any; the function, and the arguments
	AttributeNode     NodeKind = "attribute"     // the name after the dot; what is before it
	IndexNode         NodeKind = "index"         // what is indexed, and the index or slice
	SliceNode         NodeKind = "slice"         // those of its three parts that are given
	DisplayNode       NodeKind = "display"       // "list", "tuple", "set" or "dict"; the items, each key before its value
	ComprehensionNode NodeKind = "comprehension" // "list", "set", "dict" or "generator"; the item, and each target, iterable and test
	LambdaNode        NodeKind = "lambda"        // as for DefNode
)

// The kinds of statement, and the rest.
const (
	ModuleNode NodeKind = "module" // the statements of the whole source
	DefNode    NodeKind = "def"    // the name; the decorators, the name, each parameter with its annotation and default, and the body
	AssignNode NodeKind = "assign" // "=", ":=" or the likes of "+="; the targets, any annotation, and the value
	ReturnNode NodeKind = "return" // the value, if any
	AssertNode NodeKind = "assert" // the test, and the message if any
	IfNode     NodeKind = "if"     // the test, and the statements of both branches
	WhileNode  NodeKind = "while"  // the test, and the statements
	ForNode    NodeKind = "for"    // the target, the iterable, and the statements
	ImportNode NodeKind = "import" // the module; the name that it binds
	OtherNode  NodeKind = "other"  // anything else, such as an f-string or a try statement
)

// Kind returns what n is.
func (n Node) Kind() NodeKind {
	kind, _ := classify(handle.UnwrapNode(n))
	return kind
}

// Text returns the name or the operator that tells n from others of its Kind, or "".
func (n Node) Text() string {
	_, text := classify(handle.UnwrapNode(n))
	return text
}

// Source returns n as Python, in a standard layout.
func (n Node) Source() string { return syntax.Print(handle.UnwrapNode(n)) }

// Line returns n's line in the puzzle's source, from 1.
func (n Node) Line() int { return handle.UnwrapNode(n).SourceLine() }

// Children returns the nodes directly within n.
func (n Node) Children() []Node {
	return convert(syntax.Children(handle.UnwrapNode(n)), func(child syntax.Node) Node { return handle.Beside(n, child) })
}

// All yields n and every node within it, parents first.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		more := true
		syntax.Walk(handle.UnwrapNode(n), func(inner syntax.Node) bool {
			more = more && yield(handle.Beside(n, inner))
			return more
		})
	}
}

// DependsOnAnswer reports whether n is in the body of sat and holds the answer, or a variable that an earlier
// assignment or loop made from it. It is a hint: it does not follow the answer through a branch, into a
// helper, or through a method such as append.
func (n Node) DependsOnAnswer() bool { return handle.Flow(n).Depends(handle.UnwrapNode(n)) }

var collectionNames = [...]string{
	syntax.ListOf: "list", syntax.TupleOf: "tuple", syntax.SetOf: "set", syntax.DictOf: "dict", syntax.GeneratorOf: "generator",
}

func classify(n syntax.Node) (_ NodeKind, text string) {
	switch n := n.(type) {
	case *syntax.Const:
		return LiteralNode, value.Constant(n.Value).Type().Name
	case *syntax.Name:
		return NameNode, n.ID
	case *syntax.Unary:
		return UnaryNode, n.Op.String()
	case *syntax.Binary:
		return BinaryNode, n.Op.String()
	case *syntax.Logic:
		return LogicNode, n.Op.String()
	case *syntax.Compare:
		return CompareNode, n.Ops[0].String()
	case *syntax.Cond:
		return ConditionalNode, ""
	case *syntax.Call:
		if kind, name := classify(n.Fn); kind == NameNode || kind == AttributeNode {
			return CallNode, name
		}
		return CallNode, ""
	case *syntax.Attr:
		return AttributeNode, n.Name
	case *syntax.Index:
		return IndexNode, ""
	case *syntax.Slice:
		return SliceNode, ""
	case *syntax.Display:
		return DisplayNode, collectionNames[n.Kind]
	case *syntax.Dict:
		return DisplayNode, collectionNames[syntax.DictOf]
	case *syntax.Comp:
		return ComprehensionNode, collectionNames[n.Kind]
	case *syntax.Lambda:
		return LambdaNode, ""
	case *syntax.Module:
		return ModuleNode, ""
	case *syntax.Def:
		return DefNode, n.Target.ID
	case *syntax.Assign, *syntax.AnnAssign:
		return AssignNode, "="
	case *syntax.AugAssign:
		return AssignNode, n.Op.String() + "="
	case *syntax.Walrus:
		return AssignNode, ":="
	case *syntax.Return:
		return ReturnNode, ""
	case *syntax.Assert:
		return AssertNode, ""
	case *syntax.If:
		return IfNode, ""
	case *syntax.While:
		return WhileNode, ""
	case *syntax.For:
		return ForNode, ""
	case *syntax.Import:
		return ImportNode, n.Module
	}
	return OtherNode, ""
}

package mutate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/tree"
)

// How often an edit is worth making when nothing more is known.
const (
	basic      = 8
	common     = 3
	occasional = 1
	rare       = 0.4
)

// edits lists every edit. To add one, write its method and give it a row here.
var edits []Edit

func init() { // not the variable's initial value, since some edits make others
	edits = []Edit{
		ofNode("redraw a part", basic, isPart, (*Mutator).redrawPart),
		ofNode("redraw", occasional, isWhole, (*Mutator).redraw),

		ofNode("step an int", basic, (*tree.Node).IsInt, (*Mutator).stepInt),
		ofNode("jump an int", common, (*tree.Node).IsInt, (*Mutator).jumpInt),
		ofNode("scale an int", occasional, (*tree.Node).IsInt, (*Mutator).scaleInt),
		ofNode("edit digits", occasional, (*tree.Node).IsInt, (*Mutator).editDigits),
		ofNode("step a float", basic, (*tree.Node).IsFloat, (*Mutator).stepFloat),
		ofNode("round a float", common, (*tree.Node).IsFloat, (*Mutator).roundFloat),
		ofNode("flip a bool", basic, isBool, (*Mutator).flipBool),

		ofNode("step a character", occasional, (*tree.Node).IsChar, (*Mutator).stepChar),
		ofNode("edit words", common, (*tree.Node).IsText, (*Mutator).editWords),
		ofNode("write a formula", common, (*tree.Node).IsText, (*Mutator).formula),

		ofNode("swap cousins", occasional, hasGrandchildren, (*Mutator).swapCousins),
		ofNode("exchange symbols", rare, isContainer, (*Mutator).exchangeSymbols),
		ofNode("shift all", rare, isContainer, (*Mutator).shiftAll),

		ofParts("insert", common, (*tree.Node).Growable, 0, (*Mutator).insert),
		ofParts("insert a neighbour", occasional, (*tree.Node).Growable, 1, (*Mutator).insertNeighbour),
		ofParts("remove", common, (*tree.Node).Growable, 1, (*Mutator).remove),
		ofParts("resize", rare, (*tree.Node).Growable, 0, (*Mutator).resize),
		ofParts("splice", occasional, (*tree.Node).Growable, 0, (*Mutator).splice),

		ofParts("swap", common, (*tree.Node).Ordered, 2, (*Mutator).swap),
		ofParts("move", occasional, (*tree.Node).Ordered, 2, (*Mutator).move),
		ofParts("reverse", occasional, (*tree.Node).Ordered, 2, (*Mutator).reverse),
		ofParts("repeat a run", occasional, (*tree.Node).Ordered, 1, (*Mutator).repeatRun),
		ofParts("substitute", occasional, (*tree.Node).Ordered, 1, (*Mutator).substitute),

		ofParts("transfer", occasional, (*tree.Node).HoldsNumbers, 2, (*Mutator).transfer),
		ofParts("divide", rare, (*tree.Node).HoldsNumbers, 1, (*Mutator).divide),
	}
}

// An Edit is a kind of random change to one node of an answer.
type Edit struct {
	Weight float64
	part   ablation.Part
	fits   func(*tree.Node) bool
	change func(*Mutator, *tree.Node) value.Value
}

func (e *Edit) String() string { return string(e.part) }

// ofNode makes an Edit whose change returns the node's new value, or Fail.
func ofNode(name string, weight float64, fits func(*tree.Node) bool, change func(*Mutator, *tree.Node) value.Value) Edit {
	return Edit{weight, ablation.Register("edit", name), fits, change}
}

// ofParts makes an Edit of a container that has at least so many parts. Its
// change gets a copy of them, and returns the new parts, or nil if it has none to offer.
func ofParts(name string, weight float64, fits func(*tree.Node) bool, fewest int, change func(*Mutator, *eval.Type, []value.Value) []value.Value) Edit {
	return ofNode(name, weight, fits, func(m *Mutator, n *tree.Node) value.Value {
		parts := m.Parts(n.Value)
		if len(parts) < fewest {
			return value.Fail
		}
		m.Charge(len(parts))
		parts = change(m, n.Type, append(make([]value.Value, 0, len(parts)+1), parts...))
		if parts == nil {
			return value.Fail
		}
		return m.Build(n.Type, parts)
	})
}

func isPart(n *tree.Node) bool      { return n.Parent != nil }
func isWhole(n *tree.Node) bool     { return !n.IsChar() }
func isBool(n *tree.Node) bool      { return n.Type == eval.Bool }
func isContainer(n *tree.Node) bool { return tree.IsContainer(n.Type) }

func hasGrandchildren(n *tree.Node) bool {
	return isContainer(n) && len(n.Type.Elems) > 0 && tree.HasParts(tree.PartType(n.Type, 0))
}

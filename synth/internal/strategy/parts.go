package strategy

import (
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/constants"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var listingMembers = ablation.Register("sample", "members of a container")

// Members returns the different values of type t in one container, which the puzzle
// names or which a near miss was compared with. For a string they are its characters.
func (c *Context) Members(t *eval.Type) []value.Value {
	if !c.Uses(listingMembers) {
		return nil
	}
	containers := slices.Clone(c.Constants.Containers)
	feedback := c.MeasureWith(c.NearMiss(), eval.Focus{Watch: true})
	for _, m := range slices.Concat(feedback.Misses, feedback.Held) {
		if tree.Len(value.Value(m.Right)) > 1 && m.Visit == 0 && !m.Need.Raised() {
			compared := value.Value(search.Hold(m.Right))
			c.Charge(tree.Size(compared))
			containers = append(containers, compared, compared) // twice as likely as a constant
		}
	}
	random.Shuffle(c.Rand, containers)
	for _, container := range containers {
		var members []value.Value
		for _, part := range tree.First(c.Keys(container), constants.MostOfType) {
			if tree.IsContainer(t) && tree.IsCollection(part) {
				part = c.Coerce(part, t)
			}
			if part.OK() && t.Holds(eval.Value(part)) {
				members = append(members, part)
			}
		}
		if distinct := c.Distinct(members); len(distinct) > 1 {
			return distinct
		}
	}
	return nil
}

// Arity learns how many parts each part of an answer should have, from what sat
// unpacks or else from a near miss. It returns 0 if parts are not containers.
func (c *Context) Arity() int {
	const pairs = 2
	t := tree.PartType(c.Type, 0)
	if !tree.IsContainer(t) {
		return 0
	} else if !tree.Growable(t) {
		return len(t.Elems)
	}
	if probe := c.Build(c.Type, []value.Value{c.Zero(t)}); probe.OK() {
		for _, m := range c.Measure(probe).Misses {
			if m.Need == eval.Unpacking && tree.Len(value.Value(m.Left)) == 0 {
				return int(value.Value(m.Right).Small())
			}
		}
	}
	if parts := c.Parts(c.NearMiss()); len(parts) > 0 && tree.Len(parts[0]) > 0 {
		return tree.Len(parts[0])
	}
	return pairs
}

package derive

import (
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// divisibility takes the greatest common divisor of what the unknown must divide, or the least common multiple of what must divide it.
func (g goal) divisibility() (drafts []draft) {
	for _, rule := range [][2]string{{"A % X == 0", "math.gcd"}, {"X % A == 0", "math.lcm"}} {
		var numbers []expr
		for _, c := range g.conditions {
			if m := g.match(c, rule[0]); m != nil {
				numbers = append(numbers, m.A)
			} else if m := term.Match(c, "all(A for B in C)"); m != nil && !g.in(m.C) {
				if each := g.match(m.A, rule[0]); each != nil {
					numbers = append(numbers, &syntax.Starred{X: term.Build("[A for B in C]", each.A, m.B, m.C)})
				}
			}
		}
		if len(numbers) > 1 || slices.ContainsFunc(numbers, syntax.IsStarred) {
			drafts = append(drafts, draft{expr: &syntax.Call{Fn: term.Build(rule[1]), Args: numbers}, origin: undone})
		}
	}
	return drafts
}

// Package derive reads programs off the source of sat.
package derive

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/synth/internal/program"
)

// Programs offers the tester the programs that sat's source suggests, the likeliest first.
func Programs(p *eval.Puzzle, tester program.Tester) {
	for _, c := range p.Constants() {
		if p.Annotation.Holds(c.Value) && tester.Charge(0) {
			tester.Try(program.Program{Result: handle.Unwrap(c.Expr), Origin: "copy"})
		}
	}
}

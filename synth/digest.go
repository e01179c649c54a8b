package synth

import (
	"crypto/sha256"
	"fmt"

	"github.com/p3synth/p3synth/eval"
)

// Digest identifies all of a task but its name. It is the same on every machine.
func (t Task) Digest() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %s", t.Instances, t.InputNames, textOf(t.Constants))
	for _, e := range t.Examples {
		fmt.Fprintln(sum, textOf([]any{e.Inputs, e.Output}))
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}

// textOf spells out values. As Python does, it tells 1 from 1.0 and from "1".
func textOf(values []any) string {
	if v, err := eval.ValueOf(values); err == nil {
		if literal := eval.Literal(v); literal != "" {
			return literal
		}
	}
	return fmt.Sprint(values)
}

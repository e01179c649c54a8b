package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/locate"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

// mix adds a value to a hash, unless it is the answer or a constant, or cannot be hashed.
func mix(hash uint64, v eval.Value) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	if value.Value(v).Owner() == 0 && search.Plain(v) {
		return hash*goldenRatio + value.Fingerprint(value.Value(v)) + 1
	}
	return hash
}

// state identifies what a prefix has reached, by sat's variables or by the operands of its open
// conditions. Where those show nothing but its length, every prefix is a state of its own.
func (g *grower) state(feedback *eval.Feedback, answer, move value.Value) (hash uint64) {
	informative := false
	if g.byVariables {
		for v := range feedback.Variables {
			hash, informative = mix(hash, v), true
		}
	}
	length := value.Int(tree.Len(answer))
	for i := 0; i < len(feedback.Misses) && !g.byVariables; i++ {
		m := &feedback.Misses[i]
		if m.Site.Shortcut && m.Visit+1 < m.Site.Visits() {
			continue
		}
		hash = mix(mix(hash, m.Left), m.Right) + uint64(m.Site.ID)
		left, right := locate.Operands(m)
		informative = informative || m.Need < eval.Truthy && !left.Same(length) && !right.Same(length)
	}
	switch {
	case !informative || g.order == tightestFirst:
		return value.Fingerprint(answer)
	case !g.strict && !g.byVariables: // what may come next can depend on the last move
		return hash ^ value.Fingerprint(move)
	}
	return hash
}

// mismatch is lower the further a sequence that sat made agrees with the one that it wants, and the sooner it then ends.
// It reports false if no such pair was compared.
func (g *grower) mismatch(feedback *eval.Feedback) (float64, bool) {
	const costOfExcess = 0.4
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		have, want := locate.Operands(m)
		if m.Site.Fixed[0] {
			have, want = want, have
		}
		if m.Need == eval.Equal && tree.IsSequence(have) && tree.IsSequence(want) && search.Plain(m.Left) && search.Plain(m.Right) {
			agreed := g.CommonPrefix(have, want)
			return costOfExcess*float64(tree.Len(have)-agreed) - float64(agreed), true
		}
	}
	return 0, false
}

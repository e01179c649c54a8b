package extend

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/lab"
	"github.com/p3synth/p3synth/synth/search"
)

// mix adds a value to a key, unless it is the answer or a constant, or cannot be hashed.
func mix(key uint64, v lab.Value) uint64 {
	if v.Owner() == 0 && search.Plain(v) {
		return key*0x9E3779B97F4A7C15 + value.Fingerprint(v) + 1
	}
	return key
}

// state identifies what a prefix has reached, by sat's variables or by the operands of its open
// conditions. Where those show nothing but its length, every prefix is a state of its own.
func (g *grower) state(feedback *eval.Feedback, answer, move lab.Value) (key uint64) {
	informative := false
	if g.byVariables {
		for v := range feedback.Variables {
			key, informative = mix(key, v), true
		}
	}
	for i := 0; i < len(feedback.Misses) && !g.byVariables; i++ {
		m := &feedback.Misses[i]
		if m.Site.Shortcut && m.Visit+1 < m.Site.Visits() {
			continue
		}
		key = mix(mix(key, m.Left), m.Right) + uint64(m.Site.ID)
		length := value.Int(lab.Len(answer))
		informative = informative || m.Need < eval.Truthy && !m.Left.Same(length) && !m.Right.Same(length)
	}
	switch {
	case !informative || g.order == tightestFirst:
		return value.Fingerprint(answer)
	case !g.strict && !g.byVariables: // what may come next can depend on the last move
		return key ^ value.Fingerprint(move)
	}
	return key
}

// mismatch is lower the further a sequence that sat made agrees with the one that it wants, and the sooner it then ends.
// It reports false if no such pair was compared.
func mismatch(feedback *eval.Feedback) (float64, bool) {
	const costOfExcess = 0.4
	for i := range feedback.Misses {
		m := &feedback.Misses[i]
		if m.Need != eval.Equal {
			continue
		}
		have, want := m.Left, m.Right
		if m.Site.Fixed[0] {
			have, want = want, have
		}
		if agreed, ok := commonStart(have, want); ok {
			return costOfExcess*float64(lab.Len(have)-agreed) - float64(agreed), true
		}
	}
	return 0, false
}

func commonStart(a, b lab.Value) (n int, ok bool) {
	if a.Is(value.StrKind) && b.Is(value.StrKind) {
		for x, y := a.Str(), b.Str(); n < min(len(x), len(y)) && x[n] == y[n]; {
			n++
		}
		return n, true
	}
	x, isSequence := a.Items()
	y, bothSequences := b.Items()
	for n < min(len(x), len(y)) && search.Plain(x[n]) && search.Plain(y[n]) && lab.Same(x[n], y[n]) {
		n++
	}
	return n, isSequence && bothSequences
}

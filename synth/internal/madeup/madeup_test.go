package madeup_test

import (
	"math/rand/v2"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/madeup"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/strategy/strategytest"
)

func TestInstancesAreNewKeepTheirTypesAndVaryEachParameter(t *testing.T) {
	p := strategytest.Parse(t, "(x: int, n=-40, s='Ab 12', rows=[[1, 2], [3, 4]], f=0.5, flag=True, d={'k': 3}): return False")
	g := madeup.New(p.Instances(), random.Source{Rand: rand.New(rand.NewPCG(1, 1))}, 1<<30)
	seen, varied := map[string]bool{eval.TupleValue(p.Instances()[0].Inputs...).String(): true}, map[string]bool{}
	for range 14 {
		c, ok := g.Next()
		text := eval.TupleValue(c.Inputs...).String()
		if !ok || seen[text] {
			t.Fatalf("%s is not new", text)
		}
		seen[text] = true
		for i, param := range p.Params {
			if !eval.TypeOf(param.Value).Holds(c.Inputs[i]) {
				t.Errorf("%s became %v", param.Name, c.Inputs[i])
			}
			varied[param.Name] = varied[param.Name] || c.Inputs[i].Hash() != param.Value.Hash()
		}
		if n, _ := c.Inputs[0].Int(); n >= 0 {
			t.Errorf("n lost its sign: %d", n)
		}
	}
	for name, changed := range varied {
		if !changed {
			t.Errorf("%s never changes", name)
		}
	}
}

func TestNoParametersGiveNoInstances(t *testing.T) {
	p := strategytest.Parse(t, "(x: int): return False")
	if _, ok := madeup.New(p.Instances(), random.Source{Rand: rand.New(rand.NewPCG(1, 1))}, 1<<30).Next(); ok {
		t.Error("an instance was made up")
	}
}

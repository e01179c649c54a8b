package random

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestOdds(t *testing.T) {
	const draws = 40_000
	s := Source{rand.New(rand.NewPCG(1, 2))}
	for want, choose := range map[float64]func() bool{1. / 8: s.Rarely, 1. / 3: s.Sometimes, 1. / 2: s.Coin, 2. / 3: s.Often} {
		hits := 0
		for range draws {
			if choose() {
				hits++
			}
		}
		if got := float64(hits) / draws; math.Abs(got-want) > 0.01 {
			t.Errorf("odds of %.3f came out as %.3f", want, got)
		}
	}
}

func TestLogUniformReachesAllAndFavoursTheFirst(t *testing.T) {
	s := Source{rand.New(rand.NewPCG(1, 2))}
	var counts [100]int
	for range 50_000 {
		counts[s.LogUniform(len(counts))]++
	}
	if counts[99] == 0 || counts[0] < 20*counts[99] {
		t.Errorf("0 came %d times and 99 came %d times", counts[0], counts[99])
	}
}

package bench

import (
	"math"
	"math/big"
	"testing"
)

func TestPassAtKIsTheRatioOfBinomials(t *testing.T) {
	const n = 30
	for correct := range n + 1 {
		for k := 1; k <= n; k++ {
			allWrong, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(int64(n-correct), int64(k)), new(big.Int).Binomial(n, int64(k))).Float64()
			if got := PassAtK(n, correct, k); math.Abs(got-(1-allWrong)) > 1e-12 {
				t.Fatalf("PassAtK(%d, %d, %d) = %v, want %v", n, correct, k, got, 1-allWrong)
			}
		}
	}
}

func TestRankCorrelationWithTies(t *testing.T) {
	// The ranks are 1 2 3 4 5 and 1 2 3.5 5 3.5.
	if got, want := RankCorrelation([]float64{1, 20, 30, 400, 5000}, []float64{5, 6, 7, 8, 7}), 8/math.Sqrt(95); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

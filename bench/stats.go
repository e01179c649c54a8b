package bench

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// PassAtK is the unbiased estimate (Chen et al., 2021) of the chance that at least one of k
// samples is correct, from a draw of at least k samples. It is 0 if none of those was correct.
func PassAtK(samples, correct, k int) float64 {
	// This is C(samples-correct, k) / C(samples, k), in factors that cannot overflow.
	allWrong := 1.0
	for i := samples - correct + 1; i <= samples; i++ {
		allWrong *= max(0, 1-float64(k)/float64(i))
	}
	return 1 - allWrong
}

// RankCorrelation is Spearman's correlation, in which ties share their mean rank.
// It is NaN if either side has fewer than two different values.
func RankCorrelation(x, y []float64) float64 { return stat.Correlation(ranks(x), ranks(y), nil) }

func ranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		below := sort.SearchFloat64s(sorted, v)
		through := sort.Search(len(sorted), func(j int) bool { return sorted[j] > v })
		ranks[i] = float64(below+through+1) / 2
	}
	return ranks
}

package ablation

import (
	"slices"
	"testing"
)

func TestOnlyTheContextLeavesAPartOut(t *testing.T) {
	a, b := Register("test", "a"), Register("test", "b")
	without := From(Without(t.Context(), a))
	if without.Uses(a) || !without.Uses(b) || !From(t.Context()).Uses(a) || !slices.Equal(Parts(), []Part{"test/a", "test/b"}) {
		t.Errorf("%v of %v", without, Parts())
	}
}

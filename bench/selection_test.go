package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/synth"
)

func TestSelection(t *testing.T) {
	split := write(t, "split.json", "\ufeff"+`{"train": ["Study_1", "Old"], "test": ["B:10"]}`)
	for want, s := range map[string]Selection{
		"Study_1:0 Study_1:1 Old_0 Old_2 B:10 Crux1": {},
		"Study_1:0 Old_0 Crux1":                      {First: true},
		"Old_0 Old_2":                                {Match: regexp.MustCompile("^O")},
		"Study_1:0 Old_0":                            {First: true, Families: must(ReadSplit(split, "train"))},
		"B:10":                                       {Families: must(ReadSplit(split, "test"))},
	} {
		got := slices.DeleteFunc(strings.Fields("Study_1:0 Study_1:1 Old_0 Old_2 B:10 Crux1"), func(name string) bool {
			return !s.Has(Entry{Puzzle: synth.Puzzle{Name: name}})
		})
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if _, err := ReadSplit(split, "dev"); err == nil || !strings.Contains(err.Error(), "test, train") {
		t.Errorf("an unknown part gave %v", err)
	}
}

// The sizes are pinned, because a change would double or lose results in runs that resume.
func TestShardsAreStableAndEven(t *testing.T) {
	var sizes [4]int
	for n := range 1000 {
		for i := range sizes {
			if (Selection{Shard: Shard{i, len(sizes)}}).Has(Entry{Puzzle: synth.Puzzle{Name: fmt.Sprint(n), Source: satA}}) {
				sizes[i]++
			}
		}
	}
	if want := [4]int{278, 244, 241, 237}; sizes != want {
		t.Errorf("got %v, want %v", sizes, want)
	}
}

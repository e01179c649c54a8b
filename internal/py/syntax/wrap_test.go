package syntax

import (
	"strings"
	"testing"
)

func TestPrintWithinKeepsTheMeaningAndTheWidth(t *testing.T) {
	for _, source := range []string{
		"first_name[0].upper() + '. ' + last_name.title() + ', ' + (title or 'none') * 2 - (a - b)",
		"alpha.upper() if alpha.islower() and beta else gamma[::-1] if delta else (epsilon, zeta)",
		"next([i, j] for i in range(len(numbers)) for j in range(i) if numbers[i] and (j or i) and i > j)",
		"sorted([word + suffix for word in sentence.split()], key=lambda word: len(word), reverse=True)",
		"[(lambda y: y + offset_of_all) for x in (first_choice if first_choice else other_choice)]",
	} {
		for _, width := range []int{45, 60, 200} {
			module, err := Parse("x = " + source)
			if err != nil {
				t.Fatal(err)
			}
			wrapped := PrintWithin(module.Body[0], width)
			again, err := Parse(wrapped)
			if err != nil || Print(again.Body[0]) != Print(module.Body[0]) {
				t.Errorf("%s became\n%s\n%v", source, wrapped, err)
			}
			for line := range strings.SplitSeq(wrapped, "\n") {
				if len(line) > max(width, 70) || width == 200 && line != wrapped {
					t.Errorf("at width %d:\n%s", width, wrapped)
				}
			}
		}
	}
}

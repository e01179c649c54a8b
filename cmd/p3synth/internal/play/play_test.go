package play

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/p3synth/p3synth/synth"
)

var (
	double = synth.Puzzle{Name: "Double", Source: "def sat(x: int, n=84):\n    return 2 * x == n", Description: "Halve n."}
	pair   = synth.Puzzle{Name: "Pair\x1b[2J", Source: "def sat(li: List[int]):\n    return li == [1, 2]"}
)

func run(ctx context.Context, g Game, in io.Reader, puzzles ...synth.Puzzle) (results []synth.Result, shown string, err error) {
	var out strings.Builder
	if g.Console, err = Open(in, &out); err != nil {
		return nil, "", err
	}
	defer g.Console.Close()
	err = g.Run(ctx, slices.Values(puzzles), func(r synth.Result) error {
		results = append(results, r)
		return nil
	})
	return results, out.String(), err
}

func TestEntries(t *testing.T) {
	for _, c := range []struct {
		typed  string
		puzzle synth.Puzzle
		status synth.Status
		tries  int64
		shown  string
	}{
		{"n // 2", double, synth.Solved, 1, "Correct"},
		{"\ufeff  42 \r\n", double, synth.Solved, 1, "Correct"},
		{"n - 1\nn - 1\n\nhelp\n42\n", double, synth.Solved, 2, "= 83\n"},
		{"41\r42\r", double, synth.Solved, 2, "= 41\n"},
		{"def sol():\r\n    x = 42\r\n    return x\r\n\r\n", double, synth.Solved, 1, "Correct"},
		{"n / 2\nskip\n", double, synth.Exhausted, 1, "float"},
		{"4 2\nskip\n", double, synth.Exhausted, 1, "SyntaxError"},
		{"[1,\n\nskip\n", pair, synth.Exhausted, 1, "SyntaxError"},
		{"[1,\n2]\n", pair, synth.Solved, 1, `Pair\x1b[2J`},
		{"def sol():\n    for x in range(99):\n        if sat(x):\n            return x\n\n", double, synth.Solved, 1, "Correct"},
		{"def sol():\n    return 42", double, synth.Solved, 1, "Correct"},
		{"", synth.Puzzle{Name: "Bad", Source: "def sat("}, synth.Invalid, 0, "Bad cannot be played"},
	} {
		results, shown, err := run(t.Context(), Game{}, strings.NewReader(c.typed), c.puzzle)
		if err != nil || len(results) != 1 || results[0].Status != c.status || results[0].Tries != c.tries || !strings.Contains(shown, c.shown) {
			t.Errorf("%q: %+v, %v\n%s", c.typed, results, err, shown)
		}
	}
}

func TestQuittingLeavesTheOpenPuzzleUnrecorded(t *testing.T) {
	for _, typed := range []string{"42\n[3]\nquit\n[1, 2]\n", "42\n[3]\n"} {
		results, _, err := run(t.Context(), Game{}, strings.NewReader(typed), double, pair)
		if err != nil || len(results) != 1 || results[0].Answer != "42" || results[0].Strategy != Solver {
			t.Errorf("%q: %+v, %v", typed, results, err)
		}
	}
}

func TestDescriptionsAreHiddenByDefault(t *testing.T) {
	for _, describe := range []bool{false, true} {
		_, shown, _ := run(t.Context(), Game{Describe: describe}, strings.NewReader(""), double)
		if strings.Contains(shown, double.Description) != describe {
			t.Errorf("Describe %v:\n%s", describe, shown)
		}
	}
}

func TestEachPuzzleHasItsOwnClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		go func() {
			time.Sleep(7 * time.Minute)
			_, _ = io.WriteString(keys, "[1, 2]\n")
		}()
		results, _, err := run(t.Context(), Game{Time: 6 * time.Minute}, in, double, pair)
		if err != nil || len(results) != 2 ||
			results[0].Status != synth.OutOfTime || results[0].Seconds != 360 ||
			results[1].Status != synth.Solved || results[1].Seconds != 60 {
			t.Errorf("%+v, %v", results, err)
		}
	})
}

func TestInterruptionIsNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if results, _, err := run(ctx, Game{Time: time.Minute}, strings.NewReader("42\n"), double); results != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("%+v, %v", results, err)
	}
	if _, err := (keyboard{in: strings.NewReader("4\x03")}).Read(make([]byte, 64)); !errors.Is(err, ErrInterrupted) {
		t.Errorf("Ctrl-C gave %v", err)
	}
}

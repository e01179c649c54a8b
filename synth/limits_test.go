package synth_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/p3synth/p3synth/synth"
)

// Under this memory a check may hold 12 MiB, and churn makes 40 MB of garbage.
const (
	smallMemory = 32 << 20
	churn       = "def churn(c):\n for i in range(40): s = c * 10**6\n return len(s)\n"
)

func TestWhatAJudgeAcceptsIsSolved(t *testing.T) {
	for name, source := range map[string]string{
		"garbage at the top level":      churn + "N = churn('a')\ndef sat(x: int): return x == N % 7",
		"garbage in a default":          churn + "def sat(x: int, n=churn('a')): return x == n % 7",
		"garbage in a constant":         churn + "def sat(x: int): return x == churn('a') % 7",
		"garbage for one answer":        churn + "def sat(x: int): return x == 3 and churn(str(x)) > 0",
		"garbage for every answer":      churn + "def sat(x: bool): return churn(str(int(x))) > 0 and x",
		"garbage that is not shared":    churn + "log = [churn('a')]\ndef sat(x: bool):\n log.append(x)\n return x",
		"a large default":               "def sat(x: int, s='a' * 10**7): return x == len(s) % 7",
		"constants that fit one by one": "def sat(x: int): return x == 3 and ('a' * 8000000).count(str(x)) == ('b' * 8000000).count(str(x))",
		"a long operation":              "def sat(x: int): return x == 3 and pow(x, 1 << 4500, (1 << 4000) + 1) > 0",
		"a string built at the top":     "s = ''\nfor i in range(300000): s += 'a'\ndef sat(x: int): return x == len(s) % 7",
	} {
		t.Run(name, func(t *testing.T) {
			if r := solve(t, source, synth.WithMemory(smallMemory), synth.WithTries(3_000_000)); r.Status != synth.Solved {
				t.Errorf("got %s %s", r.Status, r.Reason)
			}
		})
	}
}

func TestChecksKeepToTheMemory(t *testing.T) {
	if r := solve(t, "def sat(x: int, s='a' * 2 * 10**7): return True", synth.WithMemory(smallMemory)); r.Status != synth.OutOfMemory {
		t.Errorf("a default that does not fit: got %s", r.Status)
	}
	r := solve(t, "def sat(x: bool): return len(str(x) * 10**7) > 0", synth.WithMemory(smallMemory), synth.WithTries(1000))
	if r.Status == synth.Solved {
		t.Error("a check held more than the memory")
	}
}

func TestTheTopLevelIsInterrupted(t *testing.T) {
	for _, source := range []string{
		"while True: pass\ndef sat(x: int): return True",
		"def sat(x: int, n=sum(1 for _ in range(10**12))): return True",
		"def sat(x: int, n=pow(3, 1 << 30000, (1 << 8000) + 1), m=max(range(10**12))): return True",
	} {
		if r := solve(t, source, synth.WithTime(time.Millisecond)); r.Status != synth.OutOfTime {
			t.Errorf("%q: got %s %s", source, r.Status, r.Reason)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := synth.Solve(ctx, synth.Puzzle{Source: source}); !errors.Is(err, context.Canceled) {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func TestARightSlowAnswerAmongWrongOnes(t *testing.T) {
	const slow = "def sat(x: int):\n total = 0\n for i in range(%d): total += i * x\n return %s"
	for _, source := range []string{
		fmt.Sprintf(slow, 300_000, "x == 5813"),
		fmt.Sprintf(slow, 20_000, "str(x).encode().hex() == '3338'"),
	} {
		if r := solve(t, source, synth.WithTries(30_000)); r.Status != synth.Solved {
			t.Errorf("%q: got %s", source, r.Status)
		}
	}
}

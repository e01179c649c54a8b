package synth

import (
	"testing"
	"time"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/infer"
	"github.com/p3synth/p3synth/synth/search"
)

func TestAnAnswerIsNotConfirmedPastTheOvertime(t *testing.T) {
	puzzle, err := eval.Parse("def sat(x: bool): return x")
	if err != nil {
		t.Fatal(err)
	}
	s, err := newSettings([]Option{WithTime(time.Second)})
	if err != nil {
		t.Fatal(err)
	}
	for started, want := range map[time.Duration]Status{time.Hour: Solved, -time.Second - confirmingTime: OutOfTime} {
		confirming, stop := s.overtime(t.Context(), time.Now().Add(started))
		all := &searches{settings: s, puzzle: puzzle, forms: infer.Forms(puzzle), confirming: confirming, stop: stop, answers: map[uint64]bool{}}
		all.run(t.Context(), 0, 1)
		r := all.result(make([]search.Outcome, 1))
		if r.Status != want || (r.Reason == "") != (want == Solved) || all.err != nil {
			t.Errorf("want %s, got %s %q %v", want, r.Status, r.Reason, all.err)
		}
		stop()
	}
}

package eval

import (
	"testing"
	"testing/synctest"
)

func TestOneRunAtATimeGoesPastTheBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newMemoryBudget(100)
		large, small, waiting := reservation{memoryBudget: r}, reservation{memoryBudget: r}, reservation{memoryBudget: r}
		large.admit(60)
		large.admit(500)
		if got := small.admit(100); got != 100 {
			t.Fatalf("beside a large run, a small one may hold %d", got)
		}
		admitted := make(chan int64, 1)
		go func() { admitted <- waiting.admit(101) }()
		small.release()
		synctest.Wait()
		if len(admitted) > 0 {
			t.Fatal("two runs are past the budget")
		}
		large.release()
		if got := <-admitted; got < 101 {
			t.Errorf("the run that waited may hold %d", got)
		}
		waiting.release()
		if r.free != 100 || r.overdrawn {
			t.Errorf("the unused budget has %d bytes, overdrawn %t", r.free, r.overdrawn)
		}
	})
}

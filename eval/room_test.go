package eval

import (
	"testing"
	"testing/synctest"
)

func TestOneRunAtATimeGoesPastTheCommonStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(100)
		large, small, waiting := tenant{room: r}, tenant{room: r}, tenant{room: r}
		large.admit(60)
		large.admit(500)
		if got := small.admit(100); got != 100 {
			t.Fatalf("beside a large run, a small one may hold %d", got)
		}
		admitted := make(chan int64, 1)
		go func() { admitted <- waiting.admit(101) }()
		small.leave()
		if synctest.Wait(); len(admitted) > 0 {
			t.Fatal("two runs are past the common store")
		}
		large.leave()
		if got := <-admitted; got < 101 {
			t.Errorf("the run that waited may hold %d", got)
		}
		if waiting.leave(); r.common != 100 || r.occupied {
			t.Errorf("the empty room has %d bytes, occupied %t", r.common, r.occupied)
		}
	})
}

package value

import "testing"

func TestSize(t *testing.T) {
	thread := NewThread()
	w := Weights{
		Sequence: ContainerWeight{Each: 10, Least: 5}, Set: ContainerWeight{Base: 100}, Dict: ContainerWeight{Each: 1000},
		Leaf: func(Value) int { return 1 }, Deepest: 3,
	}
	dict, cycle := thread.NewDict(), thread.NewList(nil)
	dict.Put(thread, Str("a"), thread.ListOf(Int(1), Int(2)))
	cycle.Append(thread, cycle.Value())
	const limit = 2000
	for want, v := range map[int]Value{
		1:         Int(7),
		5:         thread.ListOf(),
		102:       thread.SetOf(thread.Tuple(Int(1), Int(2))).Value(),
		1023:      dict.Value(),
		limit + 1: cycle.Value(),
	} {
		if got := w.Size(v, limit); got != want {
			t.Errorf("a %s weighs %d, want %d", v.Type().Name, got, want)
		}
	}
	if got := w.Size(dict.Value(), 20); got != 21 {
		t.Errorf("past a limit of 20, the size is %d", got)
	}
}

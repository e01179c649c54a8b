package value_test

import (
	"context"
	"math/big"
	"runtime"
	"testing"

	"github.com/p3synth/p3synth/internal/py/value"
)

const megabyte = 1 << 20

func wantStop(t *testing.T, stop *value.Stop, cause value.Cause) {
	t.Helper()
	if stop == nil || stop.Cause != cause {
		t.Errorf("stopped with %v, want %v", stop, &value.Stop{Cause: cause})
	}
}

func TestStepsAreCountedExactly(t *testing.T) {
	const budget = 3_000_000
	thread, done := value.NewThread(), 0
	wantStop(t, thread.Run(value.Limits{Steps: budget, Memory: megabyte}, func() {
		for ; ; done++ {
			thread.Charge(1000)
		}
	}), value.OutOfSteps)
	if done != budget/1000 || thread.Steps() != budget {
		t.Errorf("%d rounds and %d steps", done, thread.Steps())
	}
}

func TestOnlyGarbageIsReclaimed(t *testing.T) {
	churn := func(reclaim, keep bool) *value.Stop {
		thread, kept := value.NewThread(), [][]byte{}
		return thread.Run(value.Limits{Steps: 1 << 40, Memory: 16 * megabyte, Reclaim: reclaim}, func() {
			for range 64 {
				block := value.Make[byte](thread, megabyte)
				if keep {
					kept = append(kept, block)
				}
			}
		})
	}
	if stop := churn(true, false); stop != nil {
		t.Errorf("garbage stopped the run: %v", stop)
	}
	wantStop(t, churn(true, true), value.OutOfMemory)
	wantStop(t, churn(false, false), value.OutOfMemory)
}

func TestDeepDataIsStopped(t *testing.T) {
	thread := value.NewThread()
	nested := func() value.Value {
		v := value.None
		for range 2 * value.MaxDepth {
			v = thread.Tuple(v)
		}
		return v
	}
	for _, work := range []func(){
		func() { thread.Repr(nested()) },
		func() { thread.Hash(nested()) },
		func() { thread.Equal(nested(), nested()) },
		func() { thread.Thaw(nested()) },
	} {
		wantStop(t, thread.Run(value.Unlimited, work), value.OutOfDepth)
	}
}

func TestCancellationStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	thread := value.NewThread()
	thread.Context = ctx
	wantStop(t, thread.Run(value.Unlimited, func() {
		for cancel(); ; {
			thread.Charge(100)
		}
	}), value.Cancelled)
}

func TestFrozenValuesCannotChange(t *testing.T) {
	thread := value.NewThread()
	kept := value.Clone(thread.ListOf(thread.ListOf(value.Int(1))))
	change := func(v value.Value) { thread.SetItem(v.List().Items[0], value.Int(0), value.None) }
	wantStop(t, thread.Run(value.Unlimited, func() { change(kept) }), value.Shared)
	if stop := thread.Run(value.Unlimited, func() { change(thread.Thaw(kept)) }); stop != nil || kept.String() != "[[1]]" {
		t.Errorf("changing a copy: %v, and the original is %v", stop, kept)
	}
}

var numbers = value.NewPool[int]()

func TestLastingValuesOutliveReset(t *testing.T) {
	thread := value.NewThread()
	var lasting *int
	scratch := numbers.New(thread)
	thread.Lasting(func() { lasting = numbers.New(thread) })
	thread.Reset(value.Unlimited)
	if first, second := numbers.New(thread), numbers.New(thread); first != scratch || first == lasting || second == lasting {
		t.Error("Reset must reuse scratch memory, and no other")
	}
}

func TestCollectingBesideMuchLiveDataCostsSteps(t *testing.T) {
	thread, kept := value.NewThread(), []byte(nil)
	wantStop(t, thread.Run(value.Limits{Steps: 20_000_000, Memory: 16 * megabyte, Reclaim: true}, func() {
		kept = value.Make[byte](thread, 12*megabyte)
		for range 32 {
			value.Make[byte](thread, megabyte)
		}
	}), value.OutOfSteps)
	runtime.KeepAlive(kept)
}

func TestALongCalculationGivesItsResultOrIsAbandoned(t *testing.T) {
	const long = 1e8
	ctx, cancel := context.WithCancel(t.Context())
	thread := value.NewThread()
	thread.Context = ctx
	product := thread.NewBig(1)
	thread.Calculate(long, func(z value.Operands) { z[0].Mul(z[1], z[2]) }, value.Operands{product, big.NewInt(6), big.NewInt(7)})
	if product.Int64() != 42 {
		t.Errorf("got %v", product)
	}
	wantStop(t, thread.Run(value.Unlimited, func() {
		thread.Calculate(long, func(value.Operands) {
			cancel()
			<-t.Context().Done()
		}, value.Operands{})
	}), value.Cancelled)
}

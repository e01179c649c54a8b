package value

import "math/big"

// Operands are the numbers of one call of package big: zeros to take its results, and its arguments.
type Operands [4]*big.Int

// longCall is the steps from which a call that cannot look at the Context is worth a goroutine.
const longCall = 2_000_000

// Calculate charges for op and runs it. A cancellation does not wait for a long one.
func (t *Thread) Calculate(steps float64, op func(Operands), numbers Operands) {
	t.ChargeFloat(steps)
	if steps < longCall || t.Context == nil {
		op(numbers)
		return
	}
	var copies Operands // an abandoned call must not touch scratch memory
	for i, n := range numbers {
		if n != nil {
			copies[i] = new(big.Int).Set(n)
		}
	}
	t.await(func() { op(copies) })
	for i, n := range numbers {
		if n != nil && n.Cmp(copies[i]) != 0 {
			n.Set(copies[i])
		}
	}
}

// await runs work on a goroutine, and leaves it to finish alone if the Context ends first.
func (t *Thread) await(work func()) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work()
	}()
	select {
	case fault := <-done:
		if fault != nil {
			panic(fault)
		}
	case <-t.Context.Done():
		t.Halt(Cancelled)
	}
}

// appendDigits charges for x.Append and runs it, as Calculate would.
func (t *Thread) appendDigits(steps float64, out []byte, x *big.Int, base int) []byte {
	t.ChargeFloat(steps)
	if steps < longCall || t.Context == nil {
		return x.Append(out, base)
	}
	var digits []byte
	own := new(big.Int).Set(x)
	t.await(func() { digits = own.Append(nil, base) })
	return append(out, digits...)
}

package enumerate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
)

const (
	batchSize = 64
	// batchSteps ends a run early, so that its values fit the thread's scratch memory.
	batchSteps = 2048
	// expressionSteps is the engine's own work on an expression.
	expressionSteps = 20
)

// A batch holds expressions of one producer that wait to be evaluated. Taking them
// together spreads the cost of a metered run, and lets their lookups overlap.
type batch struct {
	producer   *producer
	candidates bool // they are to be tried, not stored
	width      int
	count      int
	args       [batchSize * grammar.MaxHoles]int32 // width a row: stored expressions, or a pick

	next   int // the first row that is not yet evaluated
	good   int // how many of those below are in use
	values [batchSize]value.Value
	keys   [batchSize]uint64
	rows   [batchSize]uint8
}

func (b *batch) row(i int) []int32 { return b.args[i*b.width:][:b.width] }

func (e *engine) begin(m *producer, candidates bool) {
	b := &e.batch
	b.producer, b.candidates, b.width, b.count = m, candidates, max(len(m.Holes), 1), 0
	e.resize()
}

// resize sets the limits on size and on length.
func (e *engine) resize() {
	e.sizeLimit = max(e.leastSizeLimit, min(e.mostSizeLimit, int(sizeBudget/(e.made+1))))
	e.lengthLimit = int64(e.sizeLimit)
	if e.batch.producer.Sort.Type.Kind != eval.StrKind {
		e.lengthLimit = e.lengthLimit/itemBytes - 2
	}
	e.lengthLimit = min(e.lengthLimit, int64(e.longest))
}

// halted reports whether the present producer should stop.
func (e *engine) halted() bool { return e.stopped || !e.batch.candidates && e.full() }

// push adds the chosen arguments to the batch.
func (e *engine) push() {
	b := &e.batch
	for i, row := 0, b.row(b.count); i < len(row); i++ {
		row[i] = e.chosen[i]
	}
	b.count++
	if b.count == batchSize {
		e.flush()
	}
}

// flush evaluates the batch, and tries or stores what is new in it.
func (e *engine) flush() {
	b := &e.batch
	if b.producer.Sort.Variable != nil {
		for i := range b.count {
			e.store(b.producer, b.row(i), value.Fail)
		}
	} else {
		for b.next = 0; b.next < b.count && !e.stopped; {
			b.good = 0
			size := e.sizeLimit * e.instances
			limits := value.Limits{Steps: batchSteps + 2*int64(size), Memory: 4 * int64(size+batchSteps*itemBytes*8)}
			if e.thread.Run(limits, e.evaluate) != nil {
				const stopSteps = 300
				b.next, e.steps = b.next+1, e.steps+stopSteps
			}
			e.steps += int(e.thread.Steps())
			e.sift()
		}
	}
	e.made += int64(b.count)
	e.steps += expressionSteps * b.count
	b.count = 0
	e.resize()
	e.pay()
}

// evaluateRows is the work of one metered run.
func (e *engine) evaluateRows() {
	b, t, m := &e.batch, e.thread, e.batch.producer
	args := e.arguments[:len(m.Holes)]
	for ; b.next < b.count && t.Steps() < batchSteps; b.next++ {
		row := b.row(b.next)
		var v value.Value
		switch {
		case e.instances > 1:
			v = e.vectorOf(m, row)
		case m.code == nil:
			v = value.Value(m.Pick(int(row[0])))
		default:
			for i := range args {
				args[i] = e.values[row[i]]
				if m.open>>i&1 != 0 {
					args[i] = e.bodies[i].of(e, row[i], value.Fail)
				}
			}
			v = e.machine.Apply((*screen.Template)(m.code.Program), args)
			if v.OK() && !v.IsSmall() && !e.fits(v) {
				continue
			}
		}
		if !v.OK() {
			t.Clear()
			continue
		}
		b.values[b.good], b.keys[b.good], b.rows[b.good] = v, max(value.Fingerprint(v)+m.class.salt, 1), uint8(b.next)
		b.good++
	}
}

// fits reports whether a value is within the size limit.
func (e *engine) fits(v value.Value) bool {
	size := sizeOf(v, e.sizeLimit)
	e.steps += min(size, e.sizeLimit) / itemBytes
	return size <= e.sizeLimit
}

// sift passes on the values that are new.
func (e *engine) sift() {
	b, seen := &e.batch, e.stored
	if b.candidates {
		seen = e.tried
	}
	seen.touch(b.keys[:b.good])
	for i, v := range b.values[:b.good] {
		if !e.everyExpression && !seen.add(b.keys[i]) {
			continue
		}
		row := b.row(int(b.rows[i]))
		if b.candidates {
			e.offer(v, row)
			if e.stopped {
				return
			}
		} else if e.instances > 1 || b.producer.Sort.Type.Holds(eval.Value(v)) {
			e.store(b.producer, row, e.keeper.Keep(e.thread, v))
		}
	}
	e.steps, seen.moved = e.steps+seen.moved, 0
}

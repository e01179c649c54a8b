package enumerate

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/search"
)

// An engine runs one enumeration.
//
// It stores an expression only when a dearer one needs it as an argument. The
// candidates, which are many times more, leave only a fingerprint each.
type engine struct {
	language        *grammar.Language
	rank            models.Ranker
	everyExpression bool
	// instances is how many the puzzle has, and witnesses on how many the rules' conditions are looked at.
	instances, witnesses int

	// try gets each candidate, which lasts until it returns. It and charge return false to stop.
	try    func(v eval.Value) bool
	charge func(steps int) bool
	// kept, if set, gets each stored value, which lasts.
	kept func(t *eval.Type, v eval.Value)

	roots        []*bank // of the candidates, one a type
	banks        map[bankKey]*bank
	producers    []*producer
	byProduction map[*grammar.Production]*producer
	classes      map[*eval.Type]*class

	// The stored expressions, an index each.
	nodes    []node
	values   []value.Value // Fail for one that uses a variable
	measures []int32       // one for each witness
	args     []int32
	keeper   *value.Thread
	bytes    int64
	maxBytes int64

	stored, tried *table

	thread   *value.Thread
	machine  *screen.Machine
	evaluate func()
	batch    batch

	// What is being made.
	levels               [grammar.MaxHoles][]span
	chosen               [grammar.MaxHoles]int32
	measured             [grammar.MaxHoles]int32
	arguments            [grammar.MaxHoles]value.Value
	measuredOn           [mostWitnesses][grammar.MaxHoles]int32 // measured, for vectors
	instance             int                                    // on which a vector is being evaluated
	bodies, nestedBodies [grammar.MaxHoles]body
	current              []int32 // the arguments of the candidate being tried
	weights              []float64
	costs                []uint8

	cost       int // of the present candidates, with their lag
	lag        int
	progress   int   // the cost at which anything new last turned up
	dearest    int   // the greatest cost of a choice so far
	arity      int   // the most holes of a producer so far
	made       int64 // expressions evaluated
	candidates int64
	steps      int // not yet charged
	spent      int64
	stopped    bool

	// sizeLimit bounds the bytes of a value. It lies between the least and the most, and shrinks as the search goes on.
	sizeLimit, leastSizeLimit, mostSizeLimit int
	// lengthLimit is the "limit" of the rules' conditions, and is at most longest.
	lengthLimit int64
	longest     int
}

type node struct{ producer, args int32 }

// paySteps is how much work may go uncharged.
const paySteps = 1 << 14

// These shares of the memory limit add up to about half, because Go's collector lets the heap grow to twice what is live.
const (
	triedShare  = 0.36
	storedShare = 0.12
)

func newEngine(language *grammar.Language, model models.Model, memory int64) *engine {
	e := &engine{
		language: language, rank: model.For(language),
		banks: map[bankKey]*bank{}, byProduction: map[*grammar.Production]*producer{}, classes: map[*eval.Type]*class{},
		keeper: value.NewStore(), maxBytes: int64(storedShare * float64(memory)),
		tried: newTable(int64(triedShare * float64(memory))), stored: newTable(memory),
		thread: value.Borrow(),
	}
	e.instances = len(language.Puzzle.Instances())
	e.witnesses = min(e.instances, mostWitnesses)
	e.machine, e.evaluate = screen.NewMachine(e.thread), e.evaluateRows
	e.leastSizeLimit, e.mostSizeLimit, e.longest = sizeLimitsFor(language.Copies())
	const fewestLargeValues = 64 // that memory must hold
	e.mostSizeLimit = min(e.mostSizeLimit, int(memory/fewestLargeValues))
	return e
}

func (e *engine) close() { e.thread.Return() }

// furtherLag is how far, in cost, the candidates of further types keep behind those of the first.
const furtherLag = 2 * costsPerBit

// run tries the values of some types, cheapest first, until it is stopped or there are no more.
func (e *engine) run(types ...*eval.Type) {
	for _, t := range types {
		e.roots = append(e.roots, e.bankFor(grammar.Slot{Sort: grammar.Sort{Type: t}}, nil))
	}
	// A new expression is made of stored ones and fills a known slot, which bounds its cost.
	for ; e.cost <= (e.arity+2)*(e.progress+e.dearest) && !e.stopped; e.cost++ {
		for i, root := range e.roots {
			e.lag = min(i, 1) * furtherLag
			for choice, own := range root.costs {
				if e.cost-e.lag >= int(own) && own != barred {
					m := root.producer(e, choice)
					e.advance(m, &m.trying, true)
				}
			}
		}
		e.pay()
	}
}

// full reports whether there is no memory to store another expression.
func (e *engine) full() bool { return e.bytes > e.maxBytes }

func (e *engine) pay() {
	steps := e.steps
	e.steps, e.spent = 0, e.spent+int64(steps)
	e.stopped = e.stopped || !e.charge(steps)
}

func (e *engine) offer(v value.Value, args []int32) {
	e.current, e.progress = args, e.cost
	e.candidates++
	e.stopped = !e.try(eval.Value(v)) || !e.everyExpression && !e.tried.forgets && len(e.roots) == 1 && float64(e.candidates) >= e.batch.producer.class.population
}

func (e *engine) store(m *producer, args []int32, v value.Value) {
	// This covers a place in each slice and in the table, with their room to grow.
	const expressionBytes = 96
	e.nodes = append(e.nodes, node{m.id, int32(len(e.args))})
	e.values = append(e.values, v)
	if e.instances == 1 {
		e.measures = append(e.measures, grammar.Measure(eval.Value(v)))
	} else {
		e.noteMeasures(v)
	}
	e.args = append(e.args, args...)
	e.bytes += expressionBytes
	e.steps += 2 * expressionSteps
	e.progress = e.cost
	if !v.OK() {
		return
	}
	m.class.count++
	for i := 0; e.instances > 1 && i < e.instances; i++ {
		e.bytes += 2 * itemBytes
		if own := v.Tuple()[i]; own.OK() && m.code != nil {
			e.bytes += int64(sizeOf(own, e.sizeLimit))
		}
	}
	if e.instances == 1 && m.code != nil {
		e.bytes += int64(sizeOf(v, e.sizeLimit))
	}
	if e.kept != nil && m.class.count <= search.PoolSize {
		e.kept(m.Sort.Type, eval.Value(v))
	}
}

// expression builds the tree of m's expression with the given arguments.
func (e *engine) expression(m *producer, args []int32) *grammar.Derivation {
	tree := &grammar.Derivation{Production: m.Production}
	if m.Picks() > 0 {
		tree.Pick = int(args[0])
	}
	for _, arg := range args[:len(m.Holes)] {
		n := e.nodes[arg]
		tree.Args = append(tree.Args, e.expression(e.producers[n.producer], e.args[n.args:]))
	}
	return tree
}

// candidate returns the expression of the candidate being tried.
func (e *engine) candidate() *grammar.Derivation { return e.expression(e.batch.producer, e.current) }

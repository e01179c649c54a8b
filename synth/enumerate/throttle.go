package enumerate

// A throttle says how far a producer has got, and holds it back if it does much work for few new values,
// as a comprehension that filters does. Each cost that it sits out divides the probability of
// its later expressions by √2, so none is lost and they keep their order.
type throttle struct {
	next int   // the inner cost to make next
	debt int64 // steps of work that its new values have not paid for
}

const (
	// graceSteps is how much work a search does before any producer is held back.
	// Until then the order is the model's alone, and that is where a model gains most.
	graceSteps = 15_000_000
	// A new value pays for so many steps, or for half of what a candidate has taken on average if that is more. So where
	// all values are costly, the cheapest producers still run freely. Each candidate of any producer allows one step of debt.
	stepsPerValue, valuesPerAverage = 80, 2
)

// advance makes the producer's next group, unless that has to wait. The group becomes candidates, or else is stored.
func (e *engine) advance(m *producer, p *throttle, candidates bool) (made span) {
	if e.spent > graceSteps && p.debt > e.candidates && !e.everyExpression {
		// A little is forgiven, or a producer that is alone would wait for ever.
		p.debt, e.progress = p.debt-p.debt/16-1, e.cost
		return made
	}
	inner, steps := p.next, e.work()
	p.next++
	if !e.prepare(m, inner) {
		return made
	}
	if !candidates { // only candidates answer for the making of their arguments
		steps = e.work()
	}
	made.from = int32(len(e.nodes))
	values := e.candidates + int64(made.from)
	e.produce(m, inner, candidates)
	made.to = int32(len(e.nodes))
	allowance := max(stepsPerValue, e.spent/(e.candidates+1)/valuesPerAverage)
	p.debt += e.work() - steps - allowance*(e.candidates+int64(made.to)-values)
	return made
}

// work returns the steps taken so far.
func (e *engine) work() int64 { return e.spent + int64(e.steps) }

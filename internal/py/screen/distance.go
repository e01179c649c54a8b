package screen

import (
	"math"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A distanceFunc is a condition compiled for feedback. It returns how far the condition
// is from having the wanted truth: 0 if it has it.
type distanceFunc func(f *frame, tr *Trace, want bool) float64

// propagate is what a distanceFunc returns when it leaves an exception pending.
const propagate = -1.0

func (c *compiler) distance(e syntax.Expr) distanceFunc {
	// Only calls are shared whole: what seems constant may turn out not to be, and distances should not jump then.
	if _, isCall := e.(*syntax.Call); isCall && c.sharing.wants(c, e) {
		return c.truthDistance(e)
	}
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == syntax.Not {
			inner := c.distance(e.X)
			return func(f *frame, tr *Trace, want bool) float64 { return inner(f, tr, !want) }
		}
	case *syntax.Logic:
		parts := make([]distanceFunc, len(e.Operands))
		for i, o := range e.Operands {
			parts[i] = c.distance(o)
		}
		return junction(parts, e.Op == syntax.And)
	case *syntax.Compare:
		return c.compareDistance(e)
	case *syntax.Cond:
		site, condition, then, other := c.site(siteKey{node: e}, e.Test), c.test(e.Test), c.distance(e.Then), c.distance(e.Else)
		return func(f *frame, tr *Trace, want bool) float64 {
			site.visits++
			switch condition(f) {
			case yes:
				return then(f, tr, want)
			case no:
				return other(f, tr, want)
			}
			return tr.absorb(f, site)
		}
	case *syntax.Call:
		if d := c.callDistance(e); d != nil {
			return d
		}
	}
	return c.truthDistance(e)
}

// A tally combines the distances of parts, of which all or only one must be as wanted.
type tally struct {
	total float64
	mark  int
	all   bool
}

func newTally(tr *Trace, all bool) tally {
	if all {
		return tally{all: true}
	}
	return tally{total: math.Inf(1), mark: len(tr.Misses)}
}

// add runs one part, and reports whether more are needed.
func (y *tally) add(f *frame, tr *Trace, part distanceFunc, want bool) bool {
	from := len(tr.Misses)
	switch distance := part(f, tr, want); {
	case distance == propagate && y.all && y.total > 0: // a plain run would not have got here
		f.t.Clear()
		y.total += raisedCost
	case distance == propagate:
		y.total = propagate
	case y.all:
		y.total += distance
		return true
	default:
		y.total = tr.choose(y.total, y.mark, distance, from)
		return y.total > 0
	}
	return false
}

// junction combines parts as "and" or as "or".
func junction(parts []distanceFunc, and bool) distanceFunc {
	return func(f *frame, tr *Trace, want bool) float64 {
		y := newTally(tr, and == want)
		for _, part := range parts {
			if !y.add(f, tr, part, want) {
				break
			}
		}
		return y.total
	}
}

func (c *compiler) truthDistance(e syntax.Expr) distanceFunc {
	site, x := c.site(siteKey{node: e}, e), c.operand(e)
	return func(f *frame, tr *Trace, want bool) float64 { return tr.truth(f, site, x.get(f), want) }
}

func (tr *Trace) truth(f *frame, site *Site, v value.Value, want bool) float64 {
	site.visits++
	switch {
	case !v.OK():
		return tr.absorb(f, site)
	case v.Truth() == want:
		tr.held++
		return 0
	case v.IsReal() && !v.Is(value.BoolKind):
		return tr.unmet(f.t, site, needOf(syntax.NotEq, want), v, value.Int(0))
	case want:
		return tr.miss(site, Truthy, v, value.Fail, counts.cost(1))
	}
	size, _ := v.Len()
	return tr.miss(site, Falsy, v, value.Fail, counts.cost(float64(max(size, 1))))
}

func (tr *Trace) unmet(t *value.Thread, site *Site, need Need, a, b value.Value) float64 {
	t.Charge(12)
	scale := counts
	if a.IsNumber() && !site.counts {
		scale = amounts
	}
	return tr.miss(site, need, a, b, scale.cost(tr.gaps.of(t, need, a, b)))
}

// links returns a site for each comparison of a chain.
func (c *compiler) links(e *syntax.Compare, branch bool) []*Site {
	sites := make([]*Site, len(e.Ops))
	for i := range sites {
		sites[i] = c.site(siteKey{e, i, branch}, &syntax.Compare{Ops: e.Ops[i : i+1], Operands: e.Operands[i : i+2]})
		sites[i].counts = c.isCount(e.Operands[i]) || c.isCount(e.Operands[i+1])
		sites[i].Fixed = [2]bool{c.sharing.constant(c, e.Operands[i]), c.sharing.constant(c, e.Operands[i+1])}
	}
	return sites
}

// isCount reports whether e is a call of len or of a count method.
func (c *compiler) isCount(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	if !ok || c.sharing.constant(c, e) {
		return false
	}
	method, ok := call.Fn.(*syntax.Attr)
	return ok && method.Name == "count" || c.builtin(call.Fn) == "len"
}

// branchSites returns the sites of a comparison whose distance is not measured, or nil if it need not be noted.
func (c *compiler) branchSites(e *syntax.Compare) []*Site {
	if c.feedback == nil || c.sharing.inside {
		return nil
	}
	return c.links(e, true)
}

// toleranceDistance compiles "abs(x) < limit" so that a miss shows x with its sign. It returns nil for anything else.
func (c *compiler) toleranceDistance(e *syntax.Compare) distanceFunc {
	name, args := c.plainCall(e.Operands[0])
	if op := e.Ops[0]; name != "abs" || len(args) != 1 || len(e.Ops) != 1 || op < syntax.Less || op > syntax.GreaterEq {
		return nil
	}
	site, parts, abs := c.links(e, false)[0], c.operands([]syntax.Expr{args[0], e.Operands[1]}), lib.Lookup(name)
	return func(f *frame, tr *Trace, want bool) float64 {
		var p [2]value.Value
		outcome, size := failed, value.Fail
		site.visits++
		if evalInto(f, p[:], parts) {
			if size = f.t.Apply(abs, p[0]); size.OK() {
				outcome = compare(f.t, e.Ops[0], size, p[1])
			}
		}
		need := needOf(e.Ops[0], want)
		switch {
		case outcome == failed:
			return tr.absorb(f, site)
		case (outcome == yes) == want:
			tr.held++
			return 0
		case p[0].IsReal() && p[0].Approximate() < 0:
			return tr.unmet(f.t, site, [...]Need{Greater, AtLeast, Less, AtMost}[need-Less], p[0], f.t.Neg(p[1]))
		}
		return tr.unmet(f.t, site, need, size, p[1])
	}
}

func (c *compiler) compareDistance(e *syntax.Compare) distanceFunc {
	if d := c.toleranceDistance(e); d != nil {
		return d
	}
	operands, sites := c.compared(e), c.links(e, false)
	left := c.unit.temporary() // the operand that one link hands to the next
	parts := make([]distanceFunc, len(e.Ops))
	for i, op := range e.Ops {
		x, y, site, last := operands[i], operands[i+1], sites[i], i == len(e.Ops)-1
		parts[i] = func(f *frame, tr *Trace, want bool) float64 {
			site.visits++
			a, b := f.slots[left], value.Fail
			if i == 0 {
				a = x.get(f)
			} else if !a.OK() {
				return raisedCost
			}
			if a.OK() {
				b = y.get(f)
			}
			if !last {
				f.slots[left] = b
			}
			switch outcome := compare(f.t, op, a, b); {
			case outcome == failed:
				return tr.absorb(f, site)
			case (outcome == yes) == want:
				tr.held++
				if tr.Watching && len(tr.Held) < mostHeld {
					tr.Held = append(tr.Held, Record{Site: site, Visit: site.visits - 1, Need: needOf(op, want), Left: a, Right: b})
				}
				return 0
			}
			return tr.unmet(f.t, site, needOf(op, want), a, b)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return junction(parts, true)
}

// callDistance looks into the calls whose distance is known, and returns nil for others.
func (c *compiler) callDistance(e *syntax.Call) distanceFunc {
	if len(e.Keywords) > 0 || hasStar(e.Args) {
		return nil
	}
	name := c.builtin(e.Fn)
	if method, ok := e.Fn.(*syntax.Attr); ok && len(e.Args) <= 1 && c.consumed(e) == nil {
		return c.methodDistance(e, method)
	}
	if name == "" && c.consumed(e) == nil {
		return c.functionDistance(e)
	}
	if len(e.Args) != 1 {
		return nil
	}
	if name == "bool" {
		return c.distance(e.Args[0])
	}
	if comp, ok := e.Args[0].(*syntax.Comp); ok && comp.Kind != syntax.DictOf && (name == "all" || name == "any") {
		return c.quantifier(comp, name == "all")
	}
	return nil
}

func (c *compiler) quantifier(comp *syntax.Comp, all bool) distanceFunc {
	site := c.site(siteKey{node: comp, part: 1}, comp)
	// The tally lives in slots, since a helper may be running this same code further out.
	total, mark, wanted := c.unit.temporary(), c.unit.temporary(), c.unit.temporary()
	loops := c.inline(comp, func() stmt {
		item := c.distance(comp.Item)
		return func(f *frame) control {
			want := f.slots[wanted].IsTrue()
			y := tally{f.slots[total].Float(), int(f.slots[mark].Small()), all == want}
			more := y.add(f, f.globals.machine.trace, item, want)
			f.slots[total] = value.Float(y.total)
			if more {
				return proceed
			}
			return returned
		}
	})
	return func(f *frame, tr *Trace, want bool) float64 {
		y := newTally(tr, all == want)
		f.slots[total], f.slots[mark], f.slots[wanted] = value.Float(y.total), value.Int(y.mark), value.Bool(want)
		site.visits++
		ending := loops(f)
		distance := f.slots[total].Float()
		switch {
		case ending == raised:
			fault := tr.absorb(f, site)
			if y.all && fault != propagate {
				return distance + fault
			}
			return fault
		case math.IsInf(distance, 1): // there was nothing to choose from
			return tr.miss(site, Truthy, value.False, value.Fail, raisedCost)
		}
		return distance
	}
}

var methodNeeds = map[string]Need{"startswith": Prefix, "endswith": Suffix, "issubset": AtMost, "issuperset": AtLeast}

func (c *compiler) methodDistance(e *syntax.Call, method *syntax.Attr) distanceFunc {
	site, parts := c.site(siteKey{node: e}, e), c.operands(append([]syntax.Expr{method.X}, e.Args...))
	need, known := methodNeeds[method.Name]
	c.weight += 20
	return func(f *frame, tr *Trace, want bool) float64 {
		var p [2]value.Value
		result := value.Fail
		if evalInto(f, p[:], parts) {
			if result = f.t.Attr(p[0], method.Name); result.OK() {
				result = f.t.Apply(result, p[1:len(parts)]...)
			}
		}
		if !result.Is(value.BoolKind) || result.IsTrue() == want {
			return tr.truth(f, site, result, want)
		}
		site.visits++
		switch {
		case !want:
			return tr.miss(site, Falsy, p[0], p[1], counts.cost(1))
		case known:
			return tr.unmet(f.t, site, need, p[0], p[1])
		}
		return tr.miss(site, Truthy, p[0], p[1], counts.cost(1))
	}
}

func (c *compiler) functionDistance(e *syntax.Call) distanceFunc {
	site, callee, args := c.site(siteKey{node: e}, e), c.operand(e.Fn), c.operands(e.Args)
	return func(f *frame, tr *Trace, want bool) float64 {
		fn, mark := callee.get(f), len(tr.Misses)
		result := invoke(f, fn, args, goal{measured: true, want: want})
		if own, ok := fn.Object().(*function); !ok || own.code.generator || !result.OK() {
			return tr.truth(f, site, result, want)
		}
		if tr.returned == 0 && tr.Distance == 0 {
			tr.forget(mark)
		}
		return tr.returned
	}
}

package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// loopSteps is what a round of any loop costs.
const loopSteps = 3

// withElse completes a loop that ends with proceed, or with what ended its body early.
func withElse(loop stmt, other block) stmt {
	return func(f *frame) control {
		switch ending := loop(f); ending {
		case proceed:
			return other.run(f)
		case broke:
			return proceed
		default:
			return ending
		}
	}
}

func (c *compiler) loopBody(body []syntax.Stmt, inFor bool) block {
	defer func(outer bool) { c.inFor = outer }(c.inFor)
	c.inFor = inFor
	return c.block(body)
}

func (c *compiler) while(s *syntax.While) stmt {
	c.loops++
	condition, weight, body := c.test(s.Test), c.takeWeight()+loopSteps, c.loopBody(s.Body, false)
	c.loops--
	return withElse(func(f *frame) control {
		for {
			f.t.Line = s.Line
			f.t.Charge(weight)
			switch condition(f) {
			case no:
				return proceed
			case failed:
				return raised
			}
			if ending := body.run(f); ending > continued {
				return ending
			}
		}
	}, c.block(s.Else))
}

func (c *compiler) forStmt(s *syntax.For) stmt {
	loop := c.loop(s.Target, s.Iter, 0, c.scope, func() stmt {
		body := c.loopBody(s.Body, true)
		if len(body.steps) != 1 {
			return body.sequence()
		}
		only := body.steps[0]
		c.weight += only.weight
		if only.line == s.Line {
			return only.run
		}
		return func(f *frame) control {
			f.t.Line = only.line
			return only.run(f)
		}
	})
	return withElse(loop, c.block(s.Else))
}

// loop compiles "for target in iterable: body", with target and body in the given scope.
// The iterable is evaluated so many levels of recursion above the rest.
func (c *compiler) loop(destination, iterable syntax.Expr, above int, scope *syntax.Scope, compileBody func() stmt) stmt {
	name, args := c.plainCall(iterable)
	pair, _ := destination.(*syntax.Display)
	paired := pair != nil && len(pair.Items) == 2 && !hasStar(pair.Items) &&
		(name == "zip" && len(args) == 2 || name == "enumerate" && len(args) == 1)
	counted := name == "range" && len(args) >= 1 && len(args) <= 3
	var sources []operand
	destinations := []syntax.Expr{destination}
	if paired {
		destinations = pair.Items
	}
	if paired || counted {
		sources = c.operands(args)
	} else {
		sources = []operand{c.iterable(iterable)}
	}
	if above > 0 && syntax.CallsOwnCode(iterable) {
		for i, source := range sources {
			sources[i] = shallower(above, source)
		}
	}

	outerWeight, outerScope := c.takeWeight(), c.scope
	c.scope = scope
	c.loops++
	targets, body := c.targets(destinations), compileBody()
	weight := c.weight + loopSteps - 1
	c.loops--
	c.weight, c.scope = outerWeight+loopSteps, outerScope

	return c.countingRounds(body, func(body stmt) stmt {
		round, source := &round{targets[0], body, weight}, sources[0]
		switch {
		case paired:
			return round.overPairs(sources, targets[1])
		case counted:
			return round.overRange(sources)
		}
		return func(f *frame) control { return round.over(f, source.get(f)) }
	})
}

// shallower returns o, evaluated so many levels of recursion further up.
func shallower(levels int, o operand) operand {
	return operand{eval: func(f *frame) value.Value {
		f.t.Descend(-levels)
		v := o.get(f)
		f.t.Descend(levels)
		return v
	}}
}

// A round is what a loop does with each item.
type round struct {
	target target
	body   stmt
	weight int
}

func (r *round) over(f *frame, iterable value.Value) control {
	t := f.t
	if !iterable.OK() {
		return raised
	}
	if iterable.Is(value.ListKind) {
		list := iterable.List()
		for i := 0; i < len(list.Items); i++ {
			t.Charge(r.weight)
			if !r.target.set(f, list.Items[i]) {
				return raised
			}
			if ending := r.body(f); ending > continued {
				return ending
			}
		}
		return proceed
	}
	if iterable.Is(value.StrKind) && iterable.IsASCII() {
		for i := range iterable.StrLen() {
			t.Charge(r.weight)
			if !r.target.set(f, iterable.CharacterAt(i)) {
				return raised
			}
			if ending := r.body(f); ending > continued {
				return ending
			}
		}
		return proceed
	}
	it := t.Iterate(iterable)
	for item := it.Next(t); item.OK(); item = it.Next(t) {
		t.Charge(r.weight)
		if !r.target.set(f, item) {
			return raised
		}
		if ending := r.body(f); ending > continued {
			return ending
		}
	}
	return finished(t)
}

func finished(t *value.Thread) control {
	if t.Failed() {
		return raised
	}
	return proceed
}

// overRange counts without making the range.
func (r *round) overRange(args []operand) stmt {
	return func(f *frame) control {
		bounds := [3]value.Value{value.Int(0), value.Fail, value.Int(1)}
		given := bounds[:len(args)]
		if len(args) == 1 {
			given = bounds[1:2]
		}
		if !evalInto(f, given, args) {
			return raised
		}
		t := f.t
		if !bounds[0].IsSmall() || !bounds[1].IsSmall() || !bounds[2].Same(value.Int(1)) {
			return r.over(f, t.NewRange(bounds[0], bounds[1], bounds[2]))
		}
		for i, stop := bounds[0].Small(), bounds[1].Small(); i < stop; i++ {
			t.Charge(r.weight)
			if !r.target.set(f, value.Int(i)) {
				return raised
			}
			if ending := r.body(f); ending > continued {
				return ending
			}
		}
		return proceed
	}
}

// overPairs runs through zip of two arguments or enumerate of one, without making the pairs.
func (r *round) overPairs(args []operand, second target) stmt {
	zipped := len(args) == 2
	return func(f *frame) control {
		t := f.t
		var sources [2]value.Value
		if !evalInto(f, sources[2-len(args):], args) {
			return raised
		}
		if sources[1].Is(value.ListKind) && (!zipped || sources[0].Is(value.ListKind)) {
			return r.overLists(f, second, sources[0], sources[1].List())
		}
		var left value.Iter
		if zipped {
			left = t.Iterate(sources[0])
			if t.Failed() {
				return raised
			}
		}
		right := t.Iterate(sources[1])
		for i := 0; !t.Failed(); i++ {
			a := value.Int(i)
			if zipped {
				if a = left.Next(t); !a.OK() {
					break
				}
			}
			b := right.Next(t)
			t.Charge(r.weight)
			if !b.OK() || !r.target.set(f, a) || !second.set(f, b) {
				break
			}
			if ending := r.body(f); ending > continued {
				return ending
			}
		}
		return finished(t)
	}
}

// overLists is overPairs for lists. left is Fail for enumerate.
func (r *round) overLists(f *frame, second target, left value.Value, right *value.List) control {
	for i := 0; i < len(right.Items); i++ {
		a, b := value.Int(i), right.Items[i]
		if left.OK() {
			if i >= len(left.List().Items) {
				break
			}
			a = left.List().Items[i]
		}
		f.t.Charge(r.weight + 2)
		if !r.target.set(f, a) || !second.set(f, b) {
			return raised
		}
		if ending := r.body(f); ending > continued {
			return ending
		}
	}
	return proceed
}

package eval

import (
	"context"
	"errors"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// ErrMemory says that a puzzle's top level needs more memory than it was given, which was less than the default.
var ErrMemory = errors.New("the puzzle's top level and defaults need more memory")

// readDefaults runs the top level as a Judge would, and fills in what depends on it.
func (p *Puzzle) readDefaults(ctx context.Context, limits Limits) error {
	t := value.Borrow()
	defer t.Return()
	t.Context = ctx
	var defaults []value.Value
	var fault *Fault
	stop := t.Run(value.Limits{Steps: limits.Steps, Memory: limits.Memory, Reclaim: true}, func() {
		t.Lasting(func() {
			if bound := p.loaders[Screen]().load(t, nil, "sat"); bound.OK() {
				defaults, fault = p.bind(t, bound)
			}
		})
	})
	switch {
	case stop != nil && stop.Cause == value.Cancelled:
		return ctx.Err()
	case stop != nil && stop.Cause == value.OutOfMemory && limits.Memory < DefaultLimits.Memory:
		return ErrMemory
	case stop != nil || t.Failed():
		return p.fault(t, stop)
	case fault != nil:
		return fault
	}
	keepDefaults(ctx, defaults, t.Allocated(), limits.Memory/defaultsPart)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if defaults == nil { // there are none, or a decorator has replaced the function
		return nil
	}
	for i, param := range p.def.Func.Params {
		if i == 0 || !defaults[i].OK() {
			continue
		}
		expr := param.Default
		if len(syntax.Names(expr)) > 0 {
			expr = literalTree(defaults[i])
		}
		if expr != nil {
			p.Params = append(p.Params, Param{param.Name.ID, Value(defaults[i]), syntax.Print(expr)})
		}
	}
	return nil
}

// defaultsPart is the part of the memory that Params may hold. Checks make their own copies.
const defaultsPart = 3

// keepDefaults freezes the values, and replaces with Fail those that cannot be shared or do not
// fit in the given memory. They hold at most allocated bytes.
func keepDefaults(ctx context.Context, defaults []value.Value, allocated, memory int64) {
	t := value.NewLasting()
	t.Context = ctx
	large := allocated > memory
	for i, v := range defaults {
		defaults[i] = value.Fail
		stop := t.Run(value.Limits{Steps: DefaultLimits.Steps, Memory: memory}, func() {
			if large { // a copy measures it
				v = t.Copy(v, 0, func(value.Value) bool { return false })
			}
			if t.Freeze(v, value.Kept) {
				defaults[i] = v
			}
		})
		if stop == nil {
			memory -= t.Allocated()
		}
	}
}

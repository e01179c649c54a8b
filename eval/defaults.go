package eval

import (
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// setUpLimits bound the top level of a puzzle's source.
var setUpLimits = value.Limits{Steps: DefaultLimits.Steps, Memory: 256 << 20, Stride: searchStride}

func (p *Puzzle) readDefaults() *Fault {
	t := value.Borrow()
	defer t.Return()
	var defaults []Value
	stop := t.Run(setUpLimits, func() {
		t.Lasting(func() {
			defaults = screen.Defaults(p.loaders[Screen]().load(t, nil, "sat"))
			for i, v := range defaults {
				if !t.Freeze(v, value.Kept) {
					defaults[i] = value.Fail
				}
			}
		})
	})
	if stop != nil || t.Failed() {
		return p.source.fault(t, stop)
	}
	if len(defaults) != len(p.Func.Params) { // there are none, or a decorator has replaced the function
		return nil
	}
	for i, param := range p.Func.Params {
		if i == 0 || !defaults[i].OK() {
			continue
		}
		expr := param.Default
		if len(freeNames(expr)) > 0 {
			expr = LiteralExpr(defaults[i])
		}
		if expr != nil {
			p.Params = append(p.Params, Param{param.Name.ID, defaults[i], syntax.Print(expr)})
		}
	}
	return nil
}

package screen

import (
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

func (c *compiler) raise(s *syntax.Raise) stmt {
	if s.X == nil {
		return func(f *frame) control {
			if e := f.globals.machine.handling; e != nil {
				f.t.Rethrow(e)
			} else {
				f.t.Raise(value.RuntimeError, "No active exception to reraise")
			}
			return raised
		}
	}
	thrown, cause := c.expr(s.X), constant(value.None)
	if s.Cause != nil {
		cause = c.expr(s.Cause)
	}
	return func(f *frame) control {
		if e := thrown(f); e.OK() {
			if why := cause(f); why.OK() {
				f.t.ThrowFrom(e, why)
			}
		}
		return raised
	}
}

type handler struct {
	class expr                      // nil catches everything
	place func(*frame) *value.Value // nil if the exception gets no name
	body  block
}

func (c *compiler) try(s *syntax.Try) stmt {
	body, other := c.block(s.Body), c.block(s.Else)
	handlers := make([]handler, len(s.Handlers))
	for i, h := range s.Handlers {
		if h.Type != nil {
			handlers[i].class = c.expr(h.Type)
		}
		if h.Target != nil {
			handlers[i].place = c.place(h.Target.Var)
		}
		handlers[i].body = c.block(h.Body)
	}
	guarded := func(f *frame) control {
		m := f.globals.machine
		m.catching++
		ending := body.run(f)
		m.catching--
		switch ending {
		case proceed:
			return other.run(f)
		case raised:
			return handling(f, func(e *value.Exception) control { return handle(f, e, handlers) })
		}
		return ending
	}
	if len(s.Finally) == 0 {
		return guarded
	}
	finally := c.block(s.Finally)
	return func(f *frame) control {
		ending := guarded(f)
		if ending == yielded {
			return yielded
		}
		if ending == raised {
			return handling(f, func(e *value.Exception) control {
				if ending := finally.run(f); ending != proceed {
					return ending
				}
				f.t.Rethrow(e)
				return raised
			})
		}
		result := f.result
		if overriding := finally.run(f); overriding != proceed {
			return overriding
		}
		f.result = result
		return ending
	}
}

// handling catches the pending exception, and makes it the one being handled during work.
func handling(f *frame, work func(*value.Exception) control) control {
	m := f.globals.machine
	outer := m.handling
	f.t.Charge(20)
	m.handling = f.t.Catch()
	ending := work(m.handling)
	m.handling = outer
	return ending
}

func handle(f *frame, e *value.Exception, handlers []handler) control {
	for i := range handlers {
		h := &handlers[i]
		if h.class != nil {
			class := h.class(f)
			if !class.OK() {
				return raised
			}
			if catches, ok := f.t.Handles(class, e.Class); !ok {
				return raised
			} else if !catches {
				continue
			}
		}
		if h.place == nil {
			return h.body.run(f)
		}
		*h.place(f) = f.t.Wrap(e)
		ending := h.body.run(f)
		*h.place(f) = value.Fail
		return ending
	}
	f.t.Rethrow(e)
	return raised
}

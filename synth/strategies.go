package synth

import (
	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/infer"
	"github.com/p3synth/p3synth/synth/internal/strategy/collect"
	"github.com/p3synth/p3synth/synth/internal/strategy/execute"
	"github.com/p3synth/p3synth/synth/internal/strategy/extend"
	"github.com/p3synth/p3synth/synth/internal/strategy/numeric"
	"github.com/p3synth/p3synth/synth/internal/strategy/repair"
	"github.com/p3synth/p3synth/synth/internal/strategy/tally"
	"github.com/p3synth/p3synth/synth/search"
)

// enumeration is the settings of the enumerator. nil stands for the default.
type enumeration struct {
	grammar *grammar.Grammar
	model   models.Model
}

// WithGrammar sets the rules that the enumerator builds expressions from.
func WithGrammar(g *grammar.Grammar) Option { return func(s *settings) { s.grammar = g } }

// WithModel sets the model that ranks the rules. The default is the best one built in.
func WithModel(m models.Model) Option { return func(s *settings) { s.model = m } }

// Guided returns the strategies that run beside the enumerator by default.
func Guided() []search.Strategy {
	return []search.Strategy{repair.Deduce{}, repair.Anneal{}, numeric.Strategy{}, collect.Strategy{}, extend.Strategy{}, tally.Strategy{}, execute.Strategy{}}
}

func (s *settings) guided() []search.Strategy {
	switch {
	case s.enumerateOnly:
		return nil
	case s.strategies != nil:
		return s.strategies
	}
	return Guided()
}

// all returns the strategies of one core.
func (s *settings) all(core int) []search.Strategy {
	if s.noEnumerator {
		return s.strategies
	}
	return append([]search.Strategy{s.enumerator(core > 0)}, s.guided()...)
}

// untyped returns the strategies that run when the annotation leaves the answer's type open, and need none.
func (s *settings) untyped() []search.Strategy {
	if s.noEnumerator {
		return nil
	}
	return []search.Strategy{infer.Mentioned{}}
}

// enumerator returns the enumerator. As a supplier it only has to fill the pool, since another core does the rest.
func (s *settings) enumerator(supplier bool) search.Strategy {
	strategy := enumerate.Strategy{Grammar: s.grammar, Model: s.model}
	if supplier {
		const supplierShare = 0.05
		return shared{strategy, supplierShare}
	}
	return strategy
}

// shared is a strategy with a given share of the work.
type shared struct {
	search.Strategy
	share float64
}

func (s shared) Share(*eval.Puzzle) float64 { return s.share }

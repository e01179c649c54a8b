package strategy

import (
	"github.com/p3synth/p3synth/internal/ablation"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/internal/archive"
	"github.com/p3synth/p3synth/synth/internal/random"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/search"
)

var (
	seeding = ablation.Register("start", "constants and enumerated values")
)

// Start returns an answer to start from: mostly a near miss, otherwise something new.
func (c *Context) Start() value.Value {
	c.Seed()
	for {
		start := c.NearMiss()
		if c.Rand.Sometimes() {
			start = c.Sample.Value(c.Type)
		}
		if start.OK() {
			return start
		}
		c.Pay()
	}
}

// NearMiss returns an answer from the Archive, most often one of the nearest.
func (c *Context) NearMiss() value.Value { return c.recall(c.Archive.Near) }

// WellFormed returns an answer from the Archive that meets many of the first conditions.
func (c *Context) WellFormed() value.Value { return c.recall(c.Archive.WellFormed) }

func (c *Context) recall(choose func(random.Source) archive.Entry) value.Value {
	if c.Archive.Empty() {
		return c.Zero(c.Type)
	}
	entry := choose(c.Rand)
	c.BuildOn(entry.Steps)
	return entry.Answer
}

// seeds counts the starting points that the strategies of one search have measured.
type seeds struct{ measured int }

// Seed measures a few more of the puzzle's own and the enumerator's values of the answer's type.
func (c *Context) Seed() {
	const few, mostConstants = 8, 32
	s := search.Shared(c.Task.Pool, func() *seeds { return &seeds{} })
	known := tree.First(c.Constants.Of(c.Type), mostConstants)
	for n := 0; n < few && c.Uses(seeding); n++ {
		enumerated := c.Task.Pool.Values(c.Type)
		switch i := s.measured; {
		case i < len(known):
			s.measured++
			c.Measure(known[i])
		case i-len(known) < len(enumerated):
			s.measured++
			c.Measure(value.Value(enumerated[i-len(known)]))
		}
	}
}

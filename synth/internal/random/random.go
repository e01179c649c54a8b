// Package random makes the random choices of the guided strategies.
//
// They use four odds and no others. A search makes each choice many times, so
// what counts is that every way gets its turn, and finer odds would only fit the
// puzzles that they were tuned on.
package random

import (
	"math/bits"
	"math/rand/v2"
)

// A Source is a seeded stream of choices.
type Source struct{ *rand.Rand }

// Rarely is true one time in eight.
func (s Source) Rarely() bool { return s.IntN(8) == 0 }

// Sometimes is true one time in three.
func (s Source) Sometimes() bool { return s.IntN(3) == 0 }

// Coin is true half of the time.
func (s Source) Coin() bool { return s.IntN(2) == 0 }

// Often is true two times in three.
func (s Source) Often() bool { return !s.Sometimes() }

// Sign returns 1 or -1.
func (s Source) Sign() int { return 2*s.IntN(2) - 1 }

// LogUniform returns an int below n. Each power of two is equally likely to bound it, so low ones come most often.
func (s Source) LogUniform(n int) int {
	return s.IntN(min(n, 1<<s.IntN(1+bits.Len(uint(n)))))
}

// Step returns an int other than 0, of either sign, that is mostly small and no larger than longest.
func (s Source) Step(longest int) int { return s.Sign() * (1 + s.LogUniform(longest)) }

// Pick returns any of the items.
func Pick[T any](s Source, items []T) T { return items[s.IntN(len(items))] }

// PickEarly returns one of the items, most often one of the first.
func PickEarly[T any](s Source, items []T) T { return items[s.LogUniform(len(items))] }

// Shuffle puts the items in a random order.
func Shuffle[T any](s Source, items []T) {
	s.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

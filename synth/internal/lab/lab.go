// Package lab is the workbench of the guided strategies: answers as trees, the
// values that a puzzle suggests, edits both random and aimed at a failed
// condition, and an archive of near misses.
//
// Every value that it makes is on the heap and frozen for good.
package lab

import (
	"math/bits"
	"math/rand/v2"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/search"
)

// Value is eval.Value.
type Value = eval.Value

// A Lab serves one strategy on one puzzle.
type Lab struct {
	*Builder
	Task    *search.Task
	Rand    *rand.Rand
	Type    *eval.Type
	Stock   *Stock
	Archive *Archive

	// Bound, if positive, keeps most random ints below it.
	Bound int

	focus [3]int // positions that edits favour
	fresh int    // counts the filler values made so far
}

// New returns the Lab of a task. The Stock and the Archive are shared with the other strategies.
func New(task *search.Task) *Lab {
	l := &Lab{Builder: NewBuilder(task.Memory), Task: task, Rand: task.Rand, Type: task.Puzzle.Type}
	l.Stock = search.Shared(task.Pool, func() *Stock { return newStock(task.Puzzle, l.Builder) })
	l.Archive = search.Shared(task.Pool, func() *Archive { return &Archive{niches: map[uint64]int{}, room: task.Memory} })
	return l
}

// Try is Task.Try, and ignores Fail.
func (l *Lab) Try(answer Value) {
	if l.settle(); answer.OK() {
		l.Task.Try(answer)
	}
}

// Measure is Task.Measure, and files the answer in the Archive.
func (l *Lab) Measure(answer Value) *eval.Feedback { return l.measure(answer, eval.Focus{}) }

// Weigh is Measure with weights on the conditions.
func (l *Lab) Weigh(answer Value, weights []float64) *eval.Feedback {
	return l.measure(answer, eval.Focus{Weights: weights})
}

// Watch is Measure, and also lists the comparisons that held.
func (l *Lab) Watch(answer Value) *eval.Feedback { return l.measure(answer, eval.Focus{Watch: true}) }

func (l *Lab) measure(answer Value, focus eval.Focus) *eval.Feedback {
	l.settle()
	feedback := l.Task.Measure(answer, focus)
	l.Archive.file(answer, feedback, l.Task.LastSteps())
	return feedback
}

// settle charges the task for the values built since the last time.
func (l *Lab) settle() {
	const stepsPerProposal = 60
	work := l.work + l.Math.Steps()
	l.work = 0
	l.Math.Reset(value.Unlimited)
	l.Task.Charge(work + stepsPerProposal)
}

// BuildOn says that the next tries are variations of the last one, and may be somewhat slower.
func (l *Lab) BuildOn() { l.Task.Expect(headroom * l.Task.LastSteps()) }

const headroom = 4

// Idle charges for a proposal that came to nothing.
func (l *Lab) Idle() { l.settle() }

// Chance returns true with probability p.
func (l *Lab) Chance(p float64) bool { return l.Rand.Float64() < p }

// Pick returns a random item.
func Pick[T any](l *Lab, items []T) T { return items[l.Rand.IntN(len(items))] }

// Early returns a random index below n, where each power of two is equally likely, so low ones most.
func (l *Lab) Early(n int) int {
	return l.Rand.IntN(min(n, 1<<l.Rand.IntN(1+bits.Len(uint(n)))))
}

// A State is a measured answer, with what is needed of its feedback after that is gone.
type State struct {
	Answer    Value
	Distance  float64
	Progress  int
	Unreached int
	Misses    []Miss
}

// A Miss is a failed condition whose operands last. An operand that could not be kept is Fail.
type Miss struct {
	eval.Miss
	Last bool // it was the last visit to its site
}

// Keep makes a miss of the present feedback last.
func (l *Lab) Keep(m eval.Miss) Miss {
	m.Left, m.Right = search.Hold(m.Left), search.Hold(m.Right)
	l.work += int64(20 + Size(m.Left) + Size(m.Right))
	return Miss{m, m.Visit == m.Site.Visits()-1}
}

// State keeps the first miss of each site, up to most of them.
func (l *Lab) State(answer Value, feedback *eval.Feedback, most int) *State {
	s := &State{answer, feedback.Distance, feedback.Progress, feedback.Unreached, nil}
	var seen uint64
	for _, m := range feedback.Misses {
		if bit := uint64(1) << (m.Site.ID % 64); seen&bit == 0 && len(s.Misses) < most {
			seen |= bit
			s.Misses = append(s.Misses, l.Keep(m))
		}
	}
	return s
}

// Luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4…, which gives each
// length of restart an equal share of the work.
func Luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}

// undecided reports whether a miss says only that the answer is too short so far.
func undecided(m *eval.Miss) bool {
	return m.Need == eval.Indexing && m.Right.IsSmall() && !m.Left.Is(value.DictKind) && m.Left.Owner() <= value.Kept
}

// CountMisses returns how many misses each site has, by ID, reusing counts. Undecided ones do not count.
func CountMisses(feedback *eval.Feedback, counts []int) []int {
	counts = append(counts[:0], make([]int, len(feedback.Sites))...)
	for i := range feedback.Misses {
		if m := &feedback.Misses[i]; !undecided(m) && !m.Site.Shortcut {
			counts[m.Site.ID]++
		}
	}
	return counts
}

// Within reports whether no site has more misses than allowed says.
func Within(feedback *eval.Feedback, allowed []int) bool {
	var room [64]int
	for id, count := range CountMisses(feedback, room[:]) {
		if count > 0 && (id >= len(allowed) || count > allowed[id]) {
			return false
		}
	}
	return true
}

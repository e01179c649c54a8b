package write

import (
	"slices"
	"strconv"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A sequence is a string or a list that is being cut into runs.
type sequence struct {
	*writer
	whole value.Value
	items []value.Value
	keys  []uint64 // of the items
	// lengths[i] is the length of the first i items as part of a literal.
	lengths []int
}

const (
	longestPeriod = 32 // of a run within a sequence; the whole may have any
	mostRuns      = 24
)

func (w *writer) elements(v value.Value) (items []value.Value, keys []uint64) {
	items, _ = w.thread.Collect(v)
	keys = make([]uint64, len(items))
	for i, item := range items {
		keys[i] = value.Fingerprint(item)
	}
	return items, keys
}

// sequence writes a string or a list as a sum of repeats, ranges, parameters and literals.
func (w *writer) sequence(v value.Value) Term {
	s := sequence{writer: w, whole: v}
	s.items, s.keys = w.elements(v)
	s.lengths = make([]int, len(s.items)+1)
	for i, item := range s.items {
		s.lengths[i+1] = s.lengths[i] + 1
		if v.Is(value.ListKind) {
			s.lengths[i+1] += 1 + literalLength(item)
		}
	}
	best := shortest(s.plain(0, len(s.items)), s.runs())
	if period := s.period(); 2*period <= len(s.items) && len(s.items)%period == 0 {
		best = shortest(best, s.repeat(0, period, len(s.items)/period))
	}
	return shortest(best, s.converted())
}

func (s *sequence) slice(from, to int) value.Value {
	return s.thread.GetSlice(s.whole, value.Int(from), value.Int(to), value.None)
}

func (s *sequence) plain(from, to int) Term {
	if s.whole.Is(value.StrKind) {
		return Literal(s.slice(from, to))
	}
	return s.display(syntax.ListOf, s.items[from:to])
}

func (s *sequence) repeat(from, period, times int) Term {
	return binary(s.write(s.slice(from, from+period)), syntax.Mul, s.write(value.Int(times)))
}

// period returns the shortest period of the whole, by the failure function of Knuth, Morris and Pratt.
func (s *sequence) period() int {
	border := make([]int, len(s.keys)+1)
	for i := 1; i < len(s.keys); i++ {
		k := border[i]
		for k > 0 && s.keys[i] != s.keys[k] {
			k = border[k]
		}
		if s.keys[i] == s.keys[k] {
			border[i+1] = k + 1
		}
	}
	return max(len(s.keys)-border[len(s.keys)], 1)
}

// runs takes the longest run that pays at each place. It returns no Term if there are none, or too many.
func (s *sequence) runs() (sum Term) {
	count, plainFrom := 0, 0
	add := func(part Term) {
		count++
		if sum.Expr != nil {
			part = binary(sum, syntax.Add, part)
		}
		sum = part
	}
	pieces := make([][]uint64, len(s.pieces))
	for i, piece := range s.pieces {
		if size, _ := piece.value.Len(); piece.value.Kind() == s.whole.Kind() && size <= len(s.items) {
			_, pieces[i] = s.elements(piece.value)
		}
	}
	for at := 0; at < len(s.items); {
		run, end := s.runAt(at, pieces)
		const plusAndBrackets = 5
		if run.Expr == nil || run.Length+plusAndBrackets > s.lengths[end]-s.lengths[at] {
			at++
			continue
		}
		if plainFrom < at {
			add(s.plain(plainFrom, at))
		}
		add(run)
		if count > mostRuns {
			return Term{}
		}
		at, plainFrom = end, end
	}
	if count > 0 && plainFrom < len(s.items) {
		add(s.plain(plainFrom, len(s.items)))
	}
	return sum
}

// runAt returns the longest repeat, parameter or range that starts at a place, and where it ends.
func (s *sequence) runAt(at int, pieces [][]uint64) (Term, int) {
	rest, covered, period := s.keys[at:], 0, 0
	for p := 1; p <= longestPeriod && 2*p <= len(rest); p++ {
		n := p
		for n < len(rest) && rest[n] == rest[n-p] {
			n++
		}
		n -= n % p
		if n >= 2*p && n > covered+p {
			covered, period = n, p
		}
	}
	for i, piece := range pieces {
		if len(piece) > covered && len(piece) <= len(rest) && rest[len(piece)-1] == piece[len(piece)-1] && slices.Equal(rest[:len(piece)], piece) {
			return s.pieces[i].Term, at + len(piece)
		}
	}
	if n := progression(s.items[at:]); n > covered {
		return call("list", s.rangeOf(s.items[at:at+n])), at + n
	}
	if covered == 0 {
		return Term{}, at
	}
	return s.repeat(at, period, covered/period), at + covered
}

// progression returns how many items at the start are a range worth writing, or 0.
func progression(items []value.Value) int {
	const fewest, greatest = 4, 1 << 60
	n := 0
	for ; n < len(items) && items[n].IsSmall() && max(items[n].Small(), -items[n].Small()) < greatest; n++ {
		if n > 0 && items[n].Same(items[n-1]) || n > 1 && items[n].Small()-items[n-1].Small() != items[1].Small()-items[0].Small() {
			break
		}
	}
	if n < fewest {
		return 0
	}
	return n
}

func (w *writer) rangeOf(items []value.Value) Term {
	step := w.thread.Sub(items[1], items[0])
	last := items[len(items)-1]
	stop := shortest(w.write(w.thread.Add(last, value.Int(step.Sign()))), w.write(w.thread.Add(last, step)))
	for _, n := range w.numbers {
		if n.Length < stop.Length && w.thread.FloorDiv(w.thread.Sub(w.thread.Sub(n.value, last), value.Int(step.Sign())), step).Sign() == 0 {
			stop = n.Term
		}
	}
	switch {
	case step.Small() != 1:
		return call("range", w.write(items[0]), stop, w.write(step))
	case items[0].Small() != 0:
		return call("range", w.write(items[0]), stop)
	}
	return call("range", stop)
}

// converted writes a list of strings as the characters of a string, or as the digits of numbers.
func (s *sequence) converted() (best Term) {
	const fewest = 4
	if !s.whole.Is(value.ListKind) || len(s.items) < fewest || slices.ContainsFunc(s.items, func(v value.Value) bool { return !v.Is(value.StrKind) }) {
		return best
	}
	var characters []byte
	var numbers []value.Value
	single := true
	for _, item := range s.items {
		characters, single = append(characters, item.Str()...), single && item.StrLen() == 1
		if n, err := strconv.Atoi(item.Str()); err == nil && strconv.Itoa(n) == item.Str() {
			numbers = append(numbers, value.Int(n))
		}
	}
	if progression(numbers) == len(s.items) {
		return call("list", call("map", Term{&syntax.Name{ID: "str"}, len("str")}, s.rangeOf(numbers)))
	}
	if single {
		return call("list", s.sequence(value.Str(string(characters))))
	}
	return best
}

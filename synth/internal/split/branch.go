package split

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/synth/enumerate"
	"github.com/p3synth/p3synth/synth/internal/program"
	"github.com/p3synth/p3synth/synth/internal/term"
	"github.com/p3synth/p3synth/synth/internal/tree"
	"github.com/p3synth/p3synth/synth/internal/write"
)

var (
	branching     = register("conditional")
	branchingSums = register("concatenate in a branch")
)

// branches joins expressions that each pass some instances, with tests that tell those instances apart.
type branches struct {
	*attempt
	branches []branch // the cheapest for each set of instances
	tests    []test
	known    map[mask]bool
	tested   map[[2]mask]bool
	seen     int
	most     int // instances that one branch passes
}

type branch struct {
	expr   syntax.Expr
	passes mask
	size   int
}

// A test is true on some instances, and false on some. On the others it raises.
type test struct {
	expr    syntax.Expr
	yes, no mask
	size    int
}

func (m mask) count() int { return bits.OnesCount64(uint64(m)) }

func newBranches(a *attempt) *branches {
	const fewestInstances = 2
	if a.required.count() < fewestInstances || a.WholeOnly || !a.Uses(branching) {
		return nil
	}
	return &branches{attempt: a, known: map[mask]bool{}, tested: map[[2]mask]bool{}}
}

// wantsMore reports whether a candidate is still short enough to be worth testing on every instance.
func (b *branches) wantsMore() bool {
	const mostCandidates = 2000
	return b != nil && b.seen < mostCandidates
}

const mostBranches, mostTests = 500, 1000

func (b *branches) addBranch(cursor enumerate.Cursor, passes mask) {
	if b == nil {
		return
	}
	b.seen++
	if passes != 0 && !b.known[passes] && (len(b.branches) < mostBranches || passes.count() > b.most) {
		b.keep(exprOf(cursor.Candidate()), passes)
	}
}

func (b *branches) keep(e syntax.Expr, passes mask) {
	b.Builder.Charge(stepsToWrite)
	// A literal for one instance would make the program a table of its cases.
	if len(syntax.Names(e)) == 0 && passes.count() == 1 && !slices.Contains(defaults, syntax.Print(e)) {
		return
	}
	b.known[passes], b.branches = true, append(b.branches, branch{e, passes, program.SizeOf(e)})
	if passes.count() > b.most {
		b.most = passes.count()
		if b.Nearest != nil {
			b.Nearest(e)
		}
	}
}

// addClasses adds the wanted outputs as branches if several examples have just two between them, which is then no table.
func (b *branches) addClasses() {
	const classes = 2
	var literals []branch
	var covered mask
	for i := 0; i < len(b.wanted) && len(literals) <= classes; i++ {
		if literal := write.Literal(b.wanted[i]).Expr; !covered.has(i) && literal != nil {
			passes := b.test(slices.Repeat(b.wanted[i:i+1], len(b.wanted)), true)
			literals, covered = append(literals, branch{literal, passes, program.SizeOf(literal)}), covered|passes
		}
	}
	if len(literals) == classes && len(b.wanted) > classes {
		b.branches = append(b.branches, literals...)
	}
}

// defaults are the literals that a program may well give for a special case.
var defaults = []string{"True", "False", "0", "1", "-1", "0.0", "''", "[]"}

const stepsToWrite = 1000

func (b *branches) addTest(cursor enumerate.Cursor, outputs []value.Value) {
	if b == nil || len(b.tests) >= 2*mostTests {
		return
	}
	var yes, no mask
	for i, output := range outputs {
		if output.IsTrue() {
			yes |= 1 << i
		} else if output.OK() {
			no |= 1 << i
		}
	}
	yes, no = yes&b.required, no&b.required
	if yes == 0 || no == 0 || b.tested[[...]mask{yes, no}] {
		return
	}
	b.Builder.Charge(stepsToWrite)
	b.tested[[...]mask{yes, no}], b.tested[[...]mask{no, yes}] = true, true
	e := exprOf(cursor.Candidate())
	size := program.SizeOf(e)
	b.tests = append(b.tests, test{e, yes, no, size}, test{term.Not(e), no, yes, size + 1})
}

// solve offers the smallest decision list that it finds.
func (b *branches) solve() {
	if b == nil {
		return
	}
	if b.Passes == nil {
		b.addClasses()
	}
	b.concatenateForSome()
	const mostDecisions = 5
	for decisions := 1; decisions <= mostDecisions && b.going(); decisions++ {
		// Each decision must rest on more than the one instance that it is for.
		if decisions > 1 && 2*decisions >= b.required.count() {
			return
		}
		// And the whole must be smaller than a table of the instances would be.
		const nodesForAny, nodesPerInstance = 8, 5
		if e, size := b.decide(b.required, decisions); e != nil && size <= nodesForAny+nodesPerInstance*b.required.count() {
			b.offer(e, Conditional)
			return
		}
	}
}

// concatenateForSome adds concatenations as branches, until each instance has one that also passes another.
func (b *branches) concatenateForSome() {
	if b.concat == nil || !b.Uses(branchingSums) {
		return
	}
	left := b.required
	for i := range b.instances {
		if !left.has(i) || !b.going() {
			continue
		}
		e := b.concat.forSome(i, b.required)
		if e == nil {
			continue
		}
		outputs := make([]value.Value, len(b.instances))
		for j, output := range b.outputs(e, b.instances) {
			outputs[j] = output
		}
		passes := b.test(outputs, true)
		b.keep(e, passes)
		left &^= passes
	}
}

// decide returns an expression for some instances with at most so many tests in a row, and its size.
func (b *branches) decide(left mask, decisions int) (best syntax.Expr, bestSize int) {
	if last := b.covering(left); last != nil {
		return last.expr, last.size
	} else if decisions == 0 || !b.within(b.until) {
		return nil, 0
	}
	for _, d := range b.decisions(left, decisions == 1) {
		rest, restSize := b.decide(left&^d.test.yes, decisions-1)
		if size := d.size() + restSize; rest != nil && (best == nil || size < bestSize) {
			best, bestSize = term.Either(d.test.expr, d.branch.expr, rest), size
		}
	}
	return best, bestSize
}

// covering returns the smallest branch that passes all of some instances, or nil.
func (b *branches) covering(instances mask) (best *branch) {
	b.Builder.Charge(len(b.branches))
	for i := range b.branches {
		if own := &b.branches[i]; own.passes&instances == instances && (best == nil || own.size < best.size) {
			best = own
		}
	}
	return best
}

// A decision sends the instances on which a test is true to a branch that passes them.
type decision struct {
	test   test
	branch *branch
}

func (d decision) size() int { return d.test.size + d.branch.size + 1 }

// decisions returns the decisions that are worth trying on some instances: all if the
// decision is the last, and otherwise the few that settle the most for their size.
func (b *branches) decisions(left mask, last bool) (found []decision) {
	const few, instancesPerNode = 2, 0.1
	for _, t := range b.tests {
		if (t.yes|t.no)&left != left || t.yes&left == 0 || t.no&left == 0 {
			continue
		}
		if own := b.covering(t.yes & left); own != nil {
			found = append(found, decision{t, own})
		}
	}
	b.Builder.Charge(tree.StepsToAllocate * len(b.tests))
	if last {
		return found
	}
	worth := func(d decision) float64 {
		return float64((d.test.yes & left).count()) - instancesPerNode*float64(d.size())
	}
	slices.SortStableFunc(found, func(x, y decision) int { return cmp.Compare(worth(y), worth(x)) })
	return tree.First(slices.CompactFunc(found, func(x, y decision) bool { return x.test.yes&left == y.test.yes&left }), few)
}

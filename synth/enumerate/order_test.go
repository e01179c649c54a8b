package enumerate

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/testenv"
	"github.com/p3synth/p3synth/models"
)

func parse(t testing.TB, source string) *eval.Puzzle {
	t.Helper()
	p, err := eval.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustGrammar(t testing.TB, lines ...string) *grammar.Grammar {
	t.Helper()
	g, err := grammar.New(lines...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// A randomModel gives each choice in each slot a weight of its own.
type randomModel uint64

func (randomModel) Name() string { return "random" }

func (seed randomModel) For(*grammar.Language) models.Ranker {
	return func(slot grammar.Slot, choices []*grammar.Production, weights []float64) {
		hash := fnv.New64a()
		fmt.Fprint(hash, slot.Parent, slot.Index, slot.Sort.Type, slot.Sort.Variable)
		random := rand.New(rand.NewPCG(uint64(seed), hash.Sum64()))
		for i := range choices {
			weights[i] = math.Exp2(2 * random.Float64())
		}
	}
}

// bruteForce lists expressions top-down, with none of the enumerator's machinery.
type bruteForce struct {
	language *grammar.Language
	rank     models.Ranker
	costs    map[grammar.Slot][]int
}

func (b *bruteForce) each(slot grammar.Slot, budget int, found func(*grammar.Derivation, int)) {
	choices := b.language.Choices(slot.Sort)
	if b.costs[slot] == nil {
		weights, total := make([]float64, len(choices)), 0.0
		b.rank(slot, choices, weights)
		for _, w := range weights {
			total += w
		}
		for _, w := range weights {
			b.costs[slot] = append(b.costs[slot], max(costOf(w/total), 1))
		}
	}
	for i, p := range choices {
		var fill func(args []*grammar.Derivation, cost int)
		fill = func(args []*grammar.Derivation, cost int) {
			if cost <= budget && len(args) == len(p.Holes) {
				found(&grammar.Derivation{Production: p, Args: args}, cost)
			} else if cost < budget {
				b.each(p.Slot(len(args)), budget-cost, func(arg *grammar.Derivation, own int) {
					fill(append(args[:len(args):len(args)], arg), cost+own)
				})
			}
		}
		fill(nil, b.costs[slot][i])
	}
}

// expressions returns the cost of every expression within a budget, by its source.
func expressions(g *grammar.Grammar, m models.Model, p *eval.Puzzle, budget int) map[string]int {
	l, all := g.For(p), map[string]int{}
	b := bruteForce{l, m.For(l), map[grammar.Slot][]int{}}
	b.each(grammar.Slot{Sort: grammar.Sort{Type: p.Type}}, budget, func(e *grammar.Derivation, cost int) { all[l.Source(e)] = cost })
	return all
}

var smallGrammars = []struct {
	name, puzzle string
	budget       int
	rules        []string
}{
	{"arithmetic", "def sat(a: int, n=7): return False", 27, []string{
		"<copy> : A", "1 : int", "2 : int", "{0} + {1} : (int, int) -> int", "{0} * {1} : (int, int) -> int", "{0} - {1} : (int, int) -> int", "-{0} : (int) -> int",
	}},
	{"strings", "def sat(a: str, s='ab'): return False", 22, []string{
		"<copy> : A", "'c' : str", "1 : int", "{0} + {1} : (str, str) -> str", "{0}[{1}:] : (str, int) -> str",
		"len({0}) : (str) -> int", "{0}.replace({1}, {2}) : (str, str, str) -> str",
	}},
	{"comprehensions", "def sat(a: List[int], xs=[3, 1]): return False", 27, []string{
		"<copy> : A", "<variable> : A", "2 : int", "{0} + {1} : (int, int) -> int", "{0} < {1} : (int, int) -> bool", "sum({0}) : (List[int]) -> int",
		"[{0}] : (A) -> List[A]", "[{1} for x in {0}] : (List[A], B with x: A) -> List[B]", "[x for x in {0} if {1}] : (List[A], bool with x: A) -> List[A]",
	}},
}

func forSmallGrammars(t *testing.T, test func(t *testing.T, n Enumerator, p *eval.Puzzle, want map[string]int, budget int)) {
	for _, c := range smallGrammars {
		t.Run(c.name, func(t *testing.T) {
			g, p := mustGrammar(t, c.rules...), parse(t, c.puzzle)
			testenv.Seeds(t, func(seed uint64) {
				for _, m := range []models.Model{models.Uniform{}, randomModel(3 * seed), randomModel(3*seed + 1), randomModel(3*seed + 2)} {
					want := expressions(g, m, p, c.budget)
					if len(want) < 30 {
						t.Fatalf("only %d expressions are within the budget", len(want))
					}
					test(t, Enumerator{Grammar: g, Model: m}, p, want, c.budget)
				}
			})
		})
	}
}

func TestEveryExpressionComesOnceAndInOrder(t *testing.T) {
	forSmallGrammars(t, func(t *testing.T, n Enumerator, p *eval.Puzzle, want map[string]int, budget int) {
		n.EveryExpression = true
		previous := 1.0
		for c := range n.Candidates(t.Context(), p, p.Type) {
			cost := costOf(c.Probability)
			if cost > budget {
				break
			}
			if c.Probability > previous || want[c.Source()] != cost {
				t.Fatalf("%s costs %d after %d; brute force has %d, or 0 for a repeat", c.Source(), cost, costOf(previous), want[c.Source()])
			}
			previous = c.Probability
			delete(want, c.Source())
		}
		if len(want) > 0 {
			t.Fatalf("missed %v", want)
		}
	})
}

func TestPruningLosesNoValueAndRepeatsNone(t *testing.T) {
	forSmallGrammars(t, func(t *testing.T, n Enumerator, p *eval.Puzzle, want map[string]int, budget int) {
		missing := map[string]string{}
		every := n
		every.EveryExpression = true
		for c := range every.Candidates(t.Context(), p, p.Type) {
			if costOf(c.Probability) > budget {
				break
			}
			missing[c.Value.String()] = c.Source()
		}
		// A value keeps its first expression, which may cost more in another slot.
		seen, previous := map[string]bool{}, 1.0
		for c := range n.Candidates(t.Context(), p, p.Type) {
			if len(missing) == 0 || costOf(c.Probability) > 2*budget {
				break
			}
			if seen[c.Value.String()] || c.Probability > previous {
				t.Fatalf("%s is a repeat, or out of order", c.Source())
			}
			seen[c.Value.String()], previous = true, c.Probability
			delete(missing, c.Value.String())
		}
		if len(missing) > 0 {
			t.Fatalf("lost %v", missing)
		}
	})
}

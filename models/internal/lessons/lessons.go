// Package lessons makes training examples with a plain moral, and checks that a model learns it.
package lessons

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/models"
)

// In each, what the puzzle does to its answer decides the rule, and a parameter's role decides its hole.
var lessons = []struct{ puzzle, solution string }{
	{"def sat(x: int, a=%d, b=%d): return x + a == b", "b - a"},
	{"def sat(x: int, b=%d, a=%d): return x - a == b", "a + b"},
	{"def sat(s: str, n=%d, t='text %d'): return s[::-1] == t", "t[::-1]"},
	{"def sat(s: str, t='text %d', n=%d): return len(s) == n", "'a' * n"},
	{"def sat(xs: List[int], k=%d, ys=[3, %d]): return all(x - k == y for x, y in zip(xs, ys))", "[x + k for x in ys]"},
}

// Solved returns the i-th puzzle in a grammar, and its solution.
func Solved(t testing.TB, g *grammar.Grammar, i int) (*grammar.Language, *grammar.Derivation) {
	t.Helper()
	lesson := lessons[i%len(lessons)]
	p, err := eval.Parse(fmt.Sprintf(lesson.puzzle, 100+i, 5000+7*i))
	if err != nil {
		t.Fatal(err)
	}
	tree, _ := eval.ParseExpr(lesson.solution)
	language := g.For(p)
	expr := language.Parse(tree, p.Type)
	if expr == nil {
		t.Fatalf("the grammar cannot write %s", lesson.solution)
	}
	return language, expr
}

// Examples returns the first puzzles as examples, each a family of its own.
func Examples(t testing.TB, count int) (examples []models.Example) {
	t.Helper()
	for i := range count {
		language, expr := Solved(t, grammar.Default(), i)
		examples = append(examples, models.NewExample(fmt.Sprint("Lesson", i), language, expr))
	}
	return examples
}

// Check trains a model, and requires it to make new solutions much likelier, before and after it is saved.
func Check(t *testing.T, trainer models.Trainer) *models.Trained {
	t.Helper()
	const count, leastGain = 100, 3 // in bits
	trained, err := models.Train(t.Context(), trainer, Examples(t, count))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model")
	if err := trained.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := models.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range lessons {
		language, expr := Solved(t, grammar.Default(), count+i)
		uniform, own, saved := models.Bits(models.Uniform{}, language, expr), models.Bits(trained, language, expr), models.Bits(loaded, language, expr)
		if !(own < uniform-leastGain) || saved != own {
			t.Errorf("%s costs %.2f bits, %.2f once saved, and %.2f under uniform", language.Source(expr), own, saved, uniform)
		}
	}
	return trained
}

package lm

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

func numbered(count int) (puzzles []synth.Puzzle) {
	for i := range count {
		puzzles = append(puzzles, synth.Puzzle{
			Name: fmt.Sprint("Equal:", i), Source: fmt.Sprintf("def sat(x: int, n=%d):\n    return x == n\n", i), Description: "Find n.",
		})
	}
	return puzzles
}

func solveAll(t *testing.T, solver *Solver, puzzles []synth.Puzzle) (results []synth.Result, err error) {
	err = synth.SolveAll(t.Context(), slices.Values(puzzles), func(r synth.Result) error {
		results = append(results, r)
		return nil
	}, synth.WithSolver(solver), synth.WithWorkers(1))
	return results, err
}

func TestTutorialSolutionsAreCorrect(t *testing.T) {
	for _, e := range tutorial {
		if j := (eval.Judge{}).Check(t.Context(), e.sat, e.sol); j.Verdict != eval.Correct {
			t.Errorf("%s\n%s", e.sat, j.Reason)
		}
	}
}

func TestEveryPromptWithBothAPIs(t *testing.T) {
	for kind, c := range map[Prompt]struct {
		completion, chat     string
		examples, docstrings int
	}{
		Short:     {"0)", "```\nassert True == f(0)\n```", 0, 0},
		Medium:    {"\n    return n", "```python\ndef g6(n=0):\n    return n\n```", 5, 0},
		Long:      {"\n    return n", "```python\ndef g6(n=0):\n    return n\n```", 5, 6},
		Bootstrap: {"\n    return n", "```python\ndef g1(n=0):\n    return n\n```", 0, 0},
	} {
		for chat, text := range map[bool]string{false: c.completion, true: c.chat} {
			s := serve(t, func(w http.ResponseWriter, _ request) { answer(w, text) })
			s.config.Prompt, s.config.Chat = kind, chat
			results, err := solveAll(t, s.solver(t), numbered(1))
			if err != nil || results[0].Answer != "0" || results[0].Correct != 4 || results[0].Strategy != "lm" {
				t.Fatalf("%s, chat %v: %+v, %v", kind, chat, results, err)
			}
			sent := s.requests()[0].Prompt
			if chat {
				sent = s.requests()[0].Messages[0].Content
			}
			if strings.Count(sent, "())\n\n") != c.examples || strings.Count(sent, `"""`) != 2*c.docstrings {
				t.Errorf("%s, chat %v:\n%s", kind, chat, sent)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	marker := filepath.Join(t.TempDir(), "marker")
	bodies := []string{
		"return 1", "return 1", "return (", "return 2.0", "return g6()",
		fmt.Sprintf("open(%q, 'w')", marker), "return 2", "return 2", "return 1 + 1", "return -2",
	}
	s := serve(t, func(w http.ResponseWriter, r request) { answer(w, "\n    "+bodies[r.Count-1]) })
	s.config.Samples, s.config.Solutions = len(bodies), 3
	results, err := solveAll(t, s.solver(t), []synth.Puzzle{{Source: "def sat(x: int):\n    return x * x == 4"}})
	if err != nil {
		t.Fatal(err)
	}
	if r := results[0]; r.Samples != 10 || r.Correct != 4 || r.Unsupported != 1 || r.Tries != 6 ||
		r.Sol != "def sol():\n    return 2" || len(r.More) != 1 || r.More[0].Answer != "-2" {
		t.Errorf("%+v", r)
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a sample wrote a file")
	}
}

func TestServerThatIsDownGivesNoResults(t *testing.T) {
	s := serve(t, answerAll)
	s.Close()
	if results, err := solveAll(t, s.solver(t), numbered(3)); results != nil || err == nil || !strings.Contains(err.Error(), s.URL+"/v1 is unreachable") {
		t.Errorf("%v, %v", results, err)
	}
}

func withContext(bytes int) func(http.ResponseWriter, request) {
	return func(w http.ResponseWriter, r request) {
		if len(r.Prompt) > bytes {
			refuse(w, http.StatusBadRequest, "exceed_context_size_error", "")
		} else {
			answerAll(w, r)
		}
	}
}

func TestPromptThatDoesNotFit(t *testing.T) {
	s := serve(t, withContext(300))
	results, err := solveAll(t, s.solver(t), numbered(1))
	if err != nil || results[0].Status != synth.Unsupported || results[0].Samples != 0 || !strings.Contains(results[0].Reason, "context") {
		t.Errorf("%+v, %v", results, err)
	}
	s.config.Prompt = Bootstrap
	if results, err = solveAll(t, s.solver(t), numbered(8)); err != nil || results[7].Status != synth.Solved {
		t.Errorf("bootstrap should drop examples: %+v, %v", results, err)
	}
}

func TestBootstrapGrowsShufflesAndResumes(t *testing.T) {
	s := serve(t, answerAll)
	s.config.Prompt, s.config.ContextTokens = Bootstrap, s.config.MaxTokens+280
	puzzles := numbered(8)
	results, err := solveAll(t, s.solver(t), puzzles)
	if err != nil {
		t.Fatal(err)
	}
	var examples []int
	openings := map[string]bool{}
	for _, r := range s.requests() {
		examples = append(examples, strings.Count(r.Prompt, "assert"))
		openings[r.Prompt[:50]] = true
	}
	if !slices.Equal(examples, []int{0, 1, 2, 3, 3, 3, 3, 3}) || len(openings) < 3 {
		t.Errorf("examples in each prompt: %v, with %d different first ones", examples, len(openings))
	}

	resumed := s.solver(t)
	for _, r := range results[:5] {
		resumed.Learn(r)
	}
	if _, err := solveAll(t, resumed, puzzles[5:]); err != nil || len(s.requests()) != len(puzzles) {
		t.Errorf("resuming made %d requests in all: %v", len(s.requests()), err)
	}
}

func TestAnAnswerOfMixedContents(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, _ request) { answer(w, "\n    return [None, 'a']") })
	s.config.Prompt = Medium
	results, err := solveAll(t, s.solver(t), []synth.Puzzle{{Source: "def sat(x: list):\n    return None in x"}})
	if err != nil || results[0].Answer != "[None, 'a']" || results[0].Type != "List[Any]" {
		t.Errorf("%+v, %v", results, err)
	}
}

package bench

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

const (
	textVersion1 = `(set-logic SLIA) (synth-fun f ((s String)) String ((Start String (s "-" (str.++ Start Start)))))`
	textVersion2 = `(set-logic SLIA) (synth-fun f ((s String)) String ((S String)) ((S String (s "-" (str.++ S S)))))`
)

func TestSyGuSStrings(t *testing.T) {
	for _, c := range []struct{ head, written, want string }{
		{textVersion2, `"say ""hi""; (ok"`, `say "hi"; (ok`},
		{textVersion2, `"\u{48}\u0069\u{1F600}\u{5c}u{41}"`, `Hi😀\u{41}`},
		{textVersion2, `"a\n\\\x41\u{}\u{30000}\u12\"`, `a\n\\\x41\u{}\u{30000}\u12\`},
		{textVersion2, "\"two\nlines é\"", "two\nlines é"},
		{textVersion1, `"say ""hi"""`, `say "hi"`},
		{textVersion1, `"say \"hi\" \\"`, `say "hi" \`},
		{textVersion1, `"\""`, `"`},
		{textVersion1, `"a\tb\x41\101\xe9\\n\d"`, "a\tbAAé\\n\\d"},
		{textVersion1, `"C:\"`, `C:\`},
	} {
		task := FromSyGuS("t.sl", c.head+"(constraint (= (f "+c.written+") "+c.written+"))")
		if task.Err != nil || task.Examples[0].Inputs[0] != c.want || task.Examples[0].Output != c.want {
			t.Errorf("%s gives %q and %v, want %q", c.written, task.Examples, task.Err, c.want)
		}
	}
}

func TestSyGuSExamplesNamesAndConstants(t *testing.T) {
	task := FromSyGuS("some/where/in.range.sl", `; is it "in range (or not)?
(set-logic ALL) (set-option :x 1) (declare-var n Int) (define-fun g ((a Int)) Int (+ a 77))
(synth-fun |in range| ((n Int) (|the rate| Real) (bits (_ BitVec 8))) Bool
  ((B Bool) (I Int))
  ((B Bool (true (<= I I))) ; 88
   (I Int (n 0 (- 1) (Constant (_ BitVec 8)) (- I 0) (str.len "0") 100000000000000000000))))
(constraint (|in range| (- 5) 2 #xff))
(constraint (and (not (|in range| -7 (- 0.5) #b101)) (= false (|in range| 007 (/ 1 4) #x00))))
(check-synth)`)
	if want := "[-5, 2.0, 255] -> True; [-7, -0.5, 5] -> False; [7, 0.25, 0] -> False"; task.Err != nil || spell(task.Examples...) != want {
		t.Fatalf("got %s and %v, want %s", spell(task.Examples...), task.Err, want)
	}
	if got := literalOf(task.Constants); got != "[True, 0, -1, '0', 100000000000000000000]" {
		t.Errorf("the constants are %s", got)
	}
	if task.Name != "in.range" || !slices.Equal(task.InputNames, []string{"n", "the rate", "bits"}) {
		t.Errorf("the names are %s and %q", task.Name, task.InputNames)
	}
}

func TestBadSyGuSNamesItsCause(t *testing.T) {
	head := textVersion2 + "\n"
	for source, want := range map[string]string{
		"":   "has no synth-fun",
		head: "has no examples",
		head + `(declare-var x String) (constraint (= (f x) x))`: "line 2: x is not a literal, so its constraint is not an example",
		head + `(constraint (= (f "a") (f "b")))`:                `(f "b") is not a literal`,
		head + `(constraint (str.prefixof "a" (f "a")))`:         "is not an example, such as (= (f INPUT…) OUTPUT)",
		head + `(constraint (= (f "a" "b") "c"))`:                "wrong number of inputs: f takes 1",
		head + `(constraint (= (f "a") 1))`:                      "1 is of the wrong type: it is Int, and String is declared",
		head + `(constraint (= (f "\u{d800}") ""))`:              "surrogate",
		head + `(constraint (= (f "a\"b") "c"))`:                 "line 2:",
		head + `(constraint (= (f "a") "b")`:                     "line 2: a ( is not closed",
		head + `(constraint (= (f "a") "b))`:                     `line 2: a " is not closed`,
		head + `)`:                                               "line 2: a ) closes nothing",
		head + head:                                              "is a second function",
		head + `(assume false)`:                                  "is not part of a SyGuS file of examples",
		`(synth-inv i ((x Int)))`:                                "is not part of a SyGuS file of examples",
		`(constraint true)`:                                      "comes before any synth-fun",
		`(synth-fun f)`:                                          "should give a name",
		`(synth-fun f (x) Int)`:                                  "x should be an input's name and sort",
		strings.Repeat("(", 100_000):                             "nest more than",
		"; caf\xe9":                                              "not valid UTF-8",
	} {
		if got := readTasks(Selection{}, write(t, "bad.sl", source)); len(got) != 1 || !strings.HasPrefix(got[0], "bad: ") || !strings.Contains(got[0], want) {
			t.Errorf("%.300s\ngives %q, want %q", source, got, want)
		}
	}
}

func FuzzSyGuS(f *testing.F) {
	f.Add(textVersion1 + `(constraint (= (f "a\"\x41") "b"))`)
	f.Add(textVersion2 + `(constraint (and (= "\u{41}" (f (- 1))) (not (f #x1))))`)
	f.Fuzz(func(t *testing.T, source string) {
		if task := FromSyGuS("t.sl", source); (task.Err == nil) != (len(task.Examples) > 0) {
			t.Errorf("%d examples and the error %v", len(task.Examples), task.Err)
		}
	})
}

// The records were made from the same files by another reader.
func TestPublicSyGuSFiles(t *testing.T) {
	distinct := func(path string) map[string][]string {
		byName := map[string][]string{}
		for _, task := range must(LoadTasks(path)) {
			for _, e := range task.Examples {
				byName[task.Name] = append(byName[task.Name], spell(e))
			}
			byName[task.Name] = slices.Compact(slices.Sorted(slices.Values(byName[task.Name])))
		}
		return byName
	}
	folder := testenv.Data(t, filepath.Join("examples", "sygus"))
	got := distinct(folder)
	for name, want := range distinct(folder + ".jsonl") {
		if !slices.Equal(got[name], want) {
			t.Errorf("%s has\n%q, want\n%q", name, got[name], want)
		}
	}
}

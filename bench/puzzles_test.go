package bench

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/p3synth/p3synth/internal/testenv"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.TempDir(), path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(w.Write([]byte(text)))
	w.Close()
	return out.String()
}

// read gives each puzzle of a file as "name: source", and each fault with its line.
func read(path string) (got []string) {
	for p, err := range Puzzles(path) {
		switch {
		case err != nil:
			got = append(got, "file: "+strings.TrimPrefix(err.Error(), path+": "))
		case p.Err != nil:
			got = append(got, fmt.Sprintf("line %d: %v", p.Place.Line, p.Err))
		default:
			got = append(got, p.Name+": "+p.Source)
		}
	}
	return got
}

const (
	satA    = "def sat(x: int): return x == 1"
	satB    = `def sat(s: str): return s == 'é]}'`
	recordA = `{"name": "A:0", "sat": "` + satA + `", "sol_bodies": ["return 1"]}`
	recordB = `{"name": "B_0", "sat": "` + satB + `", "notes": "\"\\"}`
	lines   = recordA + "\n" + recordB + "\n"
)

func TestEveryFormGivesTheSamePuzzles(t *testing.T) {
	indented := func(text string) string {
		var out bytes.Buffer
		if err := json.Indent(&out, []byte(text), "", "\t"); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	array := "[" + recordA + ", " + recordB + "]"
	for name, content := range map[string]string{
		"lines.jsonl":         lines,
		"no-extension":        lines,
		"lines.json":          lines,
		"no-last-break.jsonl": strings.TrimSpace(lines),
		"crlf.jsonl":          strings.ReplaceAll(lines, "\n", "\r\n"),
		"cr.jsonl":            strings.ReplaceAll(lines, "\n", "\r"),
		"blank.jsonl":         "\n \n" + strings.ReplaceAll(lines, "\n", "\n\t\n"),
		"bom.jsonl":           "\ufeff" + lines,
		"utf16.jsonl":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)),
		"lines.jsonl.gz":      gzipped(lines),
		"array.json":          array,
		"array.json.gz":       gzipped("\ufeff" + indented(array)),
		"trailing-comma.json": "[\r\n" + recordA + ",\r\n" + recordB + ",\r\n]\r\n",
		"objects.json":        indented(recordA) + "\n" + indented(recordB),
		"program.jsonl":       strings.ReplaceAll(lines, `"sat":`, `"program_str":`),
		"named-f.jsonl":       strings.ReplaceAll(lines, "def sat", "def f"),
		"ans-type.jsonl":      strings.Replace(lines, `x: int): return x == 1"`, `x): return x == 1", "ans_type": "int"`, 1),
	} {
		if got, want := read(write(t, name, content)), []string{"A:0: " + satA, "B_0: " + satB}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestBadRecordSpoilsNoOther(t *testing.T) {
	for bad, want := range map[string]string{
		`{"name": "X", "sat": "def`:        "not valid JSON",
		`{"name": "X" "sat": ""}`:          "not valid JSON",
		`{"name": "X"}`:                    `no "sat"`,
		`{"sat": 3}`:                       `"sat" holds a JSON number`,
		`17`:                               "expected a JSON object",
		`[1, 2]`:                           "expected a JSON object",
		`{"sat": "x = 1"}`:                 "no puzzle here",
		"{\"sat\": \"def sat(): '\xe9'\"}": "UTF-8",
	} {
		forms := []string{recordA + "\n" + bad + "\n" + recordB}
		if !strings.HasSuffix(bad, "def") {
			forms = append(forms, "["+recordA+",\n"+bad+",\n"+recordB+"]")
		}
		for _, content := range forms {
			got := read(write(t, "p.json", content))
			if len(got) != 3 || !strings.HasPrefix(got[1], "line 2: ") || !strings.Contains(got[1], want) || got[2] != "B_0: "+satB {
				t.Errorf("%s: got %q, want %s on line 2", content, got, want)
			}
		}
	}
}

func TestFileCutShortIsAnError(t *testing.T) {
	packed := gzipped(lines)
	for name, content := range map[string]string{"p.json": "[" + recordA + ",\n", "p.jsonl.gz": packed[:len(packed)-6]} {
		if got := read(write(t, name, content)); got[0] != "A:0: "+satA || !strings.HasPrefix(got[len(got)-1], "file: ") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestHugeRecordIsRefused(t *testing.T) {
	got := read(write(t, "p.jsonl", strings.Repeat("x", maxRecord+1<<17)+"\n"+recordA))
	if want := []string{"line 1: larger than the limit of 64 MiB", "A:0: " + satA}; !slices.Equal(got, want) {
		t.Errorf("got %.100q", got)
	}
}

func TestNames(t *testing.T) {
	record := `"sat": "` + satA + `"}` + "\n"
	got := read(write(t, "mine.jsonl", "{"+record+"\n\n"+`{"name": 7, `+record+`{"name": null, `+record))
	if want := []string{"mine#1: " + satA, "7: " + satA, "mine#3: " + satA}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPythonSource(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"solution and test go": {
			"\"\"\"Docs.\"\"\"\nimport numpy as np\nfrom typing import *\n\ndef f(x: int) -> bool:\n\t'g'\n\treturn x > 1\n\n" +
				"def g():\n\treturn np.e\n\nassert f(g()) == True\nif __name__ == '__main__':\n\tprint(g())\nelse:\n\tpass\n",
			[]string{"p: from typing import *\n\ndef sat(x: int) -> bool:\n\t'g'\n\treturn x > 1"},
		},
		"answers in constants go": {
			satA + "\nanswer = 1\nx = sol()\nok = sat(answer)\nshow(ok)\ndef sol(): return answer\n",
			[]string{"p: " + satA},
		},
		"a parameter is no use of a global": {
			"n = 2\ndef sat(x: int, n=n): return x == n\nx = 2\nanswer: int = 2\nassert sat(x)",
			[]string{"p: n = 2\n\ndef sat(x: int, n=n): return x == n"},
		},
		"helpers stay": {
			"import math\nN = 2\nN += 1\ntable = {}\nfor i in range(N):\n    table[i] = i\n\n@cache\ndef root(x):\n    return math.isqrt(x)\n" +
				"def unused(): pass\ndef sat(x: int):\n    return f'{root(x)}' == str(later(table))\ndef later(t): return len(t)\n",
			[]string{"p: import math\n\nN = 2\n\nN += 1\n\ntable = {}\n\nfor i in range(N):\n    table[i] = i\n\n@cache\ndef root(x):\n    return math.isqrt(x)\n\n" +
				"def sat(x: int):\n    return f'{root(x)}' == str(later(table))\n\ndef later(t): return len(t)"},
		},
		"items of a constant stay": {
			"d = {}\ni = 0\nd[i] = 1\nd.update(a=2)\nold = d.pop(0)\ndef sat(x: int): return x == len(d)",
			[]string{"p: d = {}\n\ni = 0\n\nd[i] = 1\n\nd.update(a=2)\n\nold = d.pop(0)\n\ndef sat(x: int): return x == len(d)"},
		},
		"a string's prefix is no name": {
			"K = 1\ndef f(r: str): return r == rf'{K}' + f'.' + r''",
			[]string{"p: K = 1\n\ndef sat(r: str): return r == rf'{K}' + f'.' + r''"},
		},
		"a puzzle may need g": {
			"def f(x: int): return x == g()\ndef g(): return 3\nassert f(g())",
			[]string{"p: def sat(x: int): return x == g()\n\ndef g(): return 3"},
		},
		"f is a helper beside sat": {
			"def f(x): return x\ndef sat(x: int): return f(x) == 1",
			[]string{"p: def f(x): return x\n\ndef sat(x: int): return f(x) == 1"},
		},
		"recursion": {
			"def f(x: int): return x == 0 or f(x - 1)",
			[]string{"p: def sat(x: int): return x == 0 or f(x - 1)\n\nf = sat"},
		},
		"redefinitions": {
			"N = 1\ndef sat(x: int): return x == N\nN = 2\ndef sat(x: int): return x == -N\n",
			[]string{"p#1: N = 1\n\ndef sat(x: int): return x == N", "p#2: N = 2\n\ndef sat(x: int): return x == -N"},
		},
		"a series": {
			"def sat_one(x: int): return saturate(x)\ndef saturate(x): return x\ndef sat2(x: int): return True",
			[]string{"p.sat_one: def sat(x: int): return saturate(x)\n\ndef saturate(x): return x", "p.sat2: def sat(x: int): return True"},
		},
		"text that starts a line": {
			"def sat(s: str, t=[\n1], u='''\ndef sol(): \\''''):\n# note )\n    return s == \\\nu\n",
			[]string{"p: def sat(s: str, t=[\n1], u='''\ndef sol(): \\''''):\n# note )\n    return s == \\\nu"},
		},
		"classes as P3 writes them": {
			"from puzzle_generator import PuzzleGenerator, Tags\ndef twice(n): return 2 * n\n\nclass Double(PuzzleGenerator):\n    '''Docs.'''\n    tags = [Tags.math]\n\n" +
				"    @staticmethod\n    def sat(x: int, n=4):\n# note\n        return x == twice(n)\n\n    @staticmethod\n    def sol(n):\n        def sat(): pass\n        return 8\n\n" +
				"    def gen_random(self):\n        self.add(dict(n=1))\n\nclass Text(PuzzleGenerator):\n\t@staticmethod\n\tdef sat(s: str):\n\t\treturn s == '''a\n\tb'''\n\n" +
				"assert Double.sat(Double.sol(4))\nPuzzleGenerator.debug_problems()\n",
			[]string{"Double:0: def twice(n): return 2 * n\n\ndef sat(x: int, n=4):\n# note\n    return x == twice(n)", "Text:0: def sat(s: str):\n\treturn s == '''a\n\tb'''"},
		},
		"a class's scope reaches defaults and not bodies": {
			"n = 1\nclass A:\n  n = n + 1\n  m = dict(n=n)\n  @staticmethod\n  def sat(x: int, n=n, m: dict = m): return f'{x}{{A.n}}' == f'{A.n}' + A.text()\n  @staticmethod\n  def text(): return str(n)",
			[]string{"A:0: n = 1\n\nA_n = n + 1\n\nA_m = dict(n=A_n)\n\ndef sat(x: int, n=A_n, m: dict = A_m): return f'{x}{{A.n}}' == f'{A_n}' + A_text()\n\ndef A_text(): return str(n)"},
		},
		"receivers and bases": {
			"class Base:\n  N = 1\n  K = 5\n  @classmethod\n  def goal(cls): return cls.N + cls.K\nclass B(Base):\n  N = 2\n  def sat(self, x: int): return x == self.goal()\n  def sat_more(self, x: int): return self.sat(x - 1)",
			[]string{
				"B:0: Base_K = 5\n\ndef B_goal(): return B_N + Base_K\n\nB_N = 2\n\ndef sat(x: int): return x == B_goal()",
				"B.sat_more: Base_K = 5\n\ndef B_goal(): return B_N + Base_K\n\nB_N = 2\n\ndef B_sat(x: int): return x == B_goal()\n\ndef sat(x: int): return B_sat(x - 1)",
			},
		},
		"an object's state needs the class": {
			"class A:\n  n = 1\n  def __init__(self): self.n = 2\n  def sat(self, x: int): return x == self.n",
			[]string{"A:0: class A: pass\n\ndef sat(x: int): return x == A.n"},
		},
		"a class in a class, beside a function": {
			"class Outer:\n  class Inner:\n    def sat(x: int): return x == 1\n" + satA,
			[]string{"Inner:0: " + satA, "p.sat: " + satA},
		},
		"a helper class is no puzzle": {
			"class Formula:\n  def sat(self, x): return x\ndef sat(x: int): return Formula().sat(x)",
			[]string{"p: class Formula:\n  def sat(self, x): return x\n\ndef sat(x: int): return Formula().sat(x)"},
		},
		"a syntax error stays put": {
			"def sat1(x: int): return (x\ndef sat2(x: int): return 'x\n" + satA,
			[]string{"p.sat1: def sat(x: int): return (x", "p.sat2: def sat(x: int): return 'x", "p.sat: " + satA},
		},
	} {
		for _, source := range []string{c.source, "\ufeff" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			if got := read(write(t, "p.py", source)); !slices.Equal(got, c.want) {
				t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
			}
		}
	}
}

func TestNonsenseGivesAPuzzleOrAFault(t *testing.T) {
	tokens := strings.Split("def |sat|f|g|x|import |from |assert |else|@|(|)|[|]|=|:|,|.|*|'|\"|'''|\\|#|{|\n|\n|\ndef f(| |1|\nclass A:\n |\n def sat(|\n |self|A|class ", "|")
	testenv.Seeds(t, func(seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 50_000 {
			source := ""
			for range random.IntN(25) {
				source += tokens[random.IntN(len(tokens))]
			}
			for _, p := range FromSource("p.py", source) {
				if (p.Err == nil) != strings.Contains(p.Source, "sat") {
					t.Fatalf("%q gave %q and %v", source, p.Source, p.Err)
				}
			}
		}
	})
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.py", "a/c.jsonl.gz", "notes.txt", ".venv/d.py", "._b.py"} {
		write(t, filepath.Join(dir, name), "")
	}
	if got, want := must(PuzzleFiles(dir)), []string{filepath.Join(dir, "a/c.jsonl.gz"), filepath.Join(dir, "b.py")}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRealFilesLoadUnchanged(t *testing.T) {
	for file, want := range map[string]int{"p3/puzzles.json": 1715, "p3/138puzzles.json": 138, "generated.jsonl": 645, "inputs.jsonl": 409} {
		path := testenv.Data(t, file)
		puzzles, changed := must(Load(path)), 0
		if len(puzzles) != want {
			t.Fatalf("%s: %d puzzles, want %d", file, len(puzzles), want)
		}
		for c, err := range Cases(path) {
			if err != nil || puzzles[0].Source != c.Sat {
				changed++
			}
			puzzles = puzzles[1:]
		}
		if changed > 0 {
			t.Errorf("%s: the source of %d puzzles changed", file, changed)
		}
	}
}

func BenchmarkPuzzles(b *testing.B) {
	path := testenv.Data(b, "p3/puzzles.json")
	b.SetBytes(must(os.Stat(path)).Size())
	for b.Loop() {
		must(Load(path))
	}
}

package eval_test

import (
	"strings"
	"testing"

	"github.com/p3synth/p3synth/eval"
)

func judgeOnBoth(t *testing.T, sat, answer string, want eval.Verdict) {
	t.Helper()
	for _, engine := range []eval.Engine{eval.Screen, eval.GPython} {
		if got := (eval.Judge{Engine: engine}).Check(t.Context(), sat, "def sol(): return "+answer); got.Verdict != want {
			t.Errorf("%s: %q with %s: got %s (%s), want %s", engine, sat, answer, got.Verdict, got.Reason, want)
		}
	}
}

func TestOpenAnnotations(t *testing.T) {
	for _, c := range []struct{ annotation, text, yes, no string }{
		{"", "Any", "[None, len]", ""},
		{": object", "Any", "range(3)", ""},
		{": Any", "Any", "b'a'", ""},
		{": None", "None", "None", "0"},
		{": list", "List[Any]", "[1, 'a', [None]]", "(1,)"},
		{": Tuple", "Tuple[Any, ...]", "(1, 'a')", "[1]"},
		{": list[set]", "List[Set[Any]]", "[{1, 'a'}]", "[frozenset()]"},
		{": Dict[str, Any]", "Dict[str, Any]", "{'a': 1, 'b': [2]}", "{1: 1}"},
		{": Optional[int]", "int | None", "None", "True"},
		{": Union[int, Union[str, int]]", "int | str", "2 ** 80", "1.0"},
		{": Union[list, Any]", "Any", "1", ""},
		{": List[int] | List[str] | None", "List[int] | List[str] | None", "['a']", "['a', 1]"},
		{": list[float | None]", "List[float | None]", "[0.5, None]", "[1]"},
		{": 'Sequence[int]'", "List[int] | Tuple[int, ...]", "(1, 2)", "{1}"},
		{": 'Iterable'", "List[Any] | Tuple[Any, ...] | Set[Any]", "{'a'}", "1"},
		{": 'Mapping[str, Sequence[str]]'", "Dict[str, List[str] | Tuple[str, ...]]", "{'a': ['b']}", "{'a': [1]}"},
		{": 'Literal[-1, 1, None]'", "Literal[-1, 1, None]", "-1", "True"},
		{`: 'List[Literal["up", "down"] | int]'`, "List[Literal['up', 'down'] | int]", "['u' + 'p', 3]", "['left']"},
		{": 'Optional[typing.List[str]]'", "List[str] | None", "['a']", "'a'"},
	} {
		sat := "def sat(x" + c.annotation + "): return True"
		if got := parse(t, sat).Annotation.String(); got != c.text {
			t.Errorf("%s is read as %s", sat, got)
		}
		judgeOnBoth(t, sat, c.yes, eval.Correct)
		if c.no != "" {
			judgeOnBoth(t, sat, c.no, eval.WrongType)
		}
	}
}

// In each source, sat ends up as a function that asks for a str and takes any.
func TestTheAnnotationIsThatOfTheBoundFunction(t *testing.T) {
	const wrapping = "import functools\ndef logged(f):\n @functools.wraps(f)\n def wrapper(*args): return f(*args)\n return wrapper\n"
	for _, sat := range []string{
		"def sat(n: int): return False\nif 2 > 1:\n def sat(s: str): return True",
		"def sat(s: str): return True\nif 2 < 1:\n def sat(n: int): return False",
		"try:\n 1 // 0\n def sat(n: int): return False\nexcept ZeroDivisionError:\n def sat(s: str): return True",
		"def other(s: str): return True\ndef sat(n: int): return False\nsat, other = other, sat",
		"def install():\n global sat\n def sat(s: str): return True\ninstall()",
		"def make(T):\n def check(v: T): return True\n return check\nsat = make(str)\nunused = make(int)",
		"def other(s: str): return True\n@(lambda f: other)\ndef sat(n: int): return False",
		"def strict(f):\n def wrapper(s: str): return f(len(s))\n return wrapper\n@strict\ndef sat(n: int): return True",
		wrapping + "@logged\ndef sat(s: str): return True",
		"from functools import lru_cache\n@lru_cache(None)\ndef sat(s: str): return True",
		"int = str\ndef sat(s: int): return True",
		"T = str\ndef sat(s: T): return True\nT = int",
		"T = int\ndef sat(s: 'T'): return True\nT = str",
		"from __future__ import annotations\ndef sat(s: Later, n: Missing = 0): return True\nLater = str",
		"from typing import Text as List\ndef sat(s: List): return True",
		"import typing as t\ndef sat(s: t.Annotated[str, 'a word']): return True",
		"def sat(s: type('')): return True",
	} {
		judgeOnBoth(t, sat, "'a'", eval.Correct)
		judgeOnBoth(t, sat, "1", eval.WrongType)
		p := parse(t, sat)
		if checker := eval.NewChecker(t.Context(), p, eval.Screen); p.Type != eval.Str || !checker.Passes(valueOf(t, "a")) {
			t.Errorf("%q: a checker of %s rejects a str", sat, p.Type)
		}
	}
}

func TestAHelperThatBecomesSatKeepsItsOtherCallers(t *testing.T) {
	p := parse(t, "def down(x: int, depth=2):\n return x == 0 if depth * 1 == 0 else down(x - 1, depth - 1)\nsat = down")
	if checker := eval.NewChecker(t.Context(), p, eval.Screen); checker.Passes(valueOf(t, 3)) || !checker.Passes(valueOf(t, 2)) {
		t.Error("only 2 should pass")
	}
}

func TestWhatCannotBeSat(t *testing.T) {
	for source, want := range map[string]string{
		"def sat(x: int): return True\nsat = 3":                                     "sat must be a function, not int",
		"sat = str.isdigit":                                                         "not supported: a sat that no def or lambda made",
		"def sat(*xs): return True":                                                 "line 1: sat needs a first parameter",
		"Tree = List['Tree']\ndef sat(x: Tree): return True":                        "line 2: not supported: the type Tree",
		"def sat(x: 'Missing'): return True":                                        "not supported: the type 'Missing'",
		"def sat(a: int, b: List[str], c, n=1): return True":                        `"def sat(answer: Tuple[int, List[str], Any])" and then "a, b, c = answer"`,
		"from typing import *\nT = TypeVar('T')\ndef sat(x: List[List[T]][int]): 1": "not supported: the type",
	} {
		if _, err := eval.Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestOnlyDataIsKeptAsAnAnswer(t *testing.T) {
	p := parse(t, "def sat(x: list): return True")
	for sol, want := range map[string]string{
		"def sol(): return [1, 'a', {2: None}]":           "[1, 'a', {2: None}]",
		"def sol(): return [len]":                         "",
		"def sol():\n a = [{1}]\n a.append(a)\n return a": "",
	} {
		if got := p.Confirm(t.Context(), sol); got.Verdict != eval.Correct || eval.Literal(got.Answer) != want {
			t.Errorf("%q: %s, %q", sol, got.Verdict, eval.Literal(got.Answer))
		}
	}
}

func TestSetsInOpenAnswersAreReordered(t *testing.T) {
	p := parse(t, "def sat(x: list): return list(x[0]) == [8, 0]")
	if got := p.Confirm(t.Context(), "def sol(): return [set([8, 0])]"); !strings.Contains(got.Reason, "differs between runs") {
		t.Errorf("got %s: %s", got.Verdict, got.Reason)
	}
}

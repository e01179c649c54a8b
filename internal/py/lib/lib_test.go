package lib_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/internal/testenv"
)

var (
	thread = value.NewThread()
	limits = value.Limits{Steps: 100_000_000, Memory: 256 << 20}
)

// run runs a module on the screen. It returns the str in its global "result", or the name of what it raised.
func run(t testing.TB, source string, variant uint64) (outcome string, stop *value.Stop, nonportable value.Nonportable) {
	t.Helper()
	module, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	thread.Variant = variant
	stop = thread.Run(limits, func() {
		if globals := screen.NewMachine(thread).Load(screen.Compile(module), nil); globals != nil {
			outcome = strings.Clone(globals.Get("result").Str())
		} else {
			outcome = thread.Raised().Name
		}
	})
	return outcome, stop, thread.Nonportable
}

// raises is defined for the scripts.
const raises = `def raises(kind, f, *args):
    try:
        f(*args)
    except kind:
        return True
    return False
`

// Each script in testdata is plain assertions. CPython, where it is installed, proves them right.
func TestScripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.script")
	if len(paths) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source := raises + string(text) + "result = 'passed'\n"
			if got, stop, _ := run(t, source, 0); got != "passed" {
				t.Errorf("line %d: %s %v", thread.Line-strings.Count(raises, "\n"), got, stop)
			}
			if testenv.HasPython() {
				testenv.RunPython(t, "import json, sys; exec(json.load(sys.stdin)); print(0)", source, new(int))
			}
		})
	}
}

func TestEveryPublicNameOfCPythonIsKnown(t *testing.T) {
	const lister = `
import builtins, collections, json, sys
types, modules = json.load(sys.stdin)
def public(o): return [n for n in dir(o) if n[0] != "_"]
out = ["%s.%s" % (v, n) for v in types for n in public(eval(v, vars(collections)))]
out += ["%s.%s" % (m, n) for m in modules for n in public(__import__(m))]
json.dump(out + public(builtins), sys.stdout)
`
	values := strings.Fields("(1) True (1.0) (1j) '' b'' () [] {} set() frozenset() range(0) {}.keys() {}.values() {}.items() " +
		"Counter() defaultdict() OrderedDict() deque()")
	modules := strings.Fields("bisect collections copy functools heapq itertools math operator random string")
	var names []string
	testenv.RunPython(t, lister, []any{values, modules}, &names)
	for _, name := range names {
		if got, stop, _ := run(t, imports+name+"\nresult = ''", 0); got != "" || stop != nil && stop.Cause != value.Unsupported {
			t.Errorf("%s: %s %v", name, got, stop)
		}
	}
}

func TestStops(t *testing.T) {
	for cause, sources := range map[value.Cause][]string{
		value.Unsupported: {
			"open('x')", "import os", "namedtuple('P', 'x')", "'é'.encode('gbk')", "str([], '\\ud800')", "str(zip())", "().__class__.__base__",
			"sorted([{1, 2}, {1}] + [{i} for i in range(70)])", "format(1j, '5')",
		},
		value.OutOfMemory: {
			"'a'.center(10**12)", "'%1000000000000d' % 1", "format(1, '01000000000000,')", "format(1.5, '.2000000000f')",
			"'1'.zfill(10**12)", "'\\t'.expandtabs(10**9)", "bytes(10**12)", "math.factorial(10**9)", "(1).to_bytes(10**12)",
			"product('ab', repeat=10**12)", "combinations('ab', 10**12)", "random.getrandbits(10**13)", "tee([], 10**12)",
			"('a' * 10**6).join(['b'] * 10**6)", "random.choices('a', k=10**12)", "deque('a') * 10**12",
		},
		value.OutOfSteps: {"max(count())", "all(repeat(1))", "next(filter(None, repeat(0)))", "pow(3, 1 << 10**6, 3 << 10**6)"},
		value.OutOfDepth: {
			"it = iter('a')\nfor _ in range(5000): it = map(str, it)\nnext(it)",
			"f = len\nfor _ in range(2000): f = functools.cache(f)\nf('')",
			"a = []\nfor _ in range(2000): a = [a]\ncopy.deepcopy(a)",
		},
	} {
		for _, source := range sources {
			if got, stop, _ := run(t, imports+source+"\nresult = ''", 0); stop == nil || stop.Cause != cause {
				t.Errorf("%s: got %q and %v, want %v", source, got, stop, &value.Stop{Cause: cause})
			}
		}
	}
}

// Each loop would be far over the limit of steps if one round took time in proportion to the size.
func TestLoopsAreLinear(t *testing.T) {
	for _, loop := range []string{
		"a = list(range(n))\nwhile a: a.pop(0)",
		"d = dict.fromkeys(range(n))\nwhile d: d.popitem()",
		"d = OrderedDict.fromkeys(range(n))\nfor i in range(n): d.popitem(False); d[-i] = 0",
		"d = deque(range(n))\nfor i in range(n): d.rotate(); d.appendleft(d.pop())",
		"s, i = 'a,' * n, 0\nwhile i >= 0: i = s.find(',', i + 1)",
		"s = 'é' * n\nfor i in range(n): s[i]",
		"sum([[i] for i in range(n)], [])",
	} {
		if got, stop, _ := run(t, imports+"n = 200000\n"+loop+"\nresult = 'done'", 0); got != "done" {
			t.Errorf("%s: %s %v", loop, got, stop)
		}
	}
}

func TestNonportableBehaviours(t *testing.T) {
	for expression, want := range map[string]value.Nonportable{
		"math.log2(8), math.log10(1000), math.cos(0), math.exp(0), 2.0 ** 10, 16 ** 0.25, math.hypot(3, 4), 1.5 ** 3": 0,
		"math.sinh(1)": value.NonportableFloat, "hash('a')": value.NonportableOrder, "list({'a', 'b'})": value.NonportableOrder, "list({1, 2})": 0,
	} {
		if _, _, got := run(t, imports+"result = str(["+expression+"])", 0); got != want {
			t.Errorf("%s: nonportable %b, want %b", expression, got, want)
		}
	}
	plain, _, _ := run(t, imports+"result = str(math.sinh(1))", 0)
	if nudged, _, _ := run(t, imports+"result = str(math.sinh(1))", 1); nudged == plain {
		t.Errorf("a variant left %s as it was", plain)
	}
}

func TestCommonCallsDoNotAllocate(t *testing.T) {
	text, numbers := value.Str("12 ab 3"), value.KeptList([]value.Value{value.Int(3), value.Int(1), value.Int(2)})
	calls := map[string][][]value.Value{
		"len": {{text}, {value.None}}, "int": {{text}, {value.Str("-12")}}, "str": {{value.Int(12)}}, "sorted": {{numbers}, {text}},
		"set": {{numbers}}, "sum": {{numbers}, {text}}, "min": {{numbers}, {text, text}}, "range": {{value.Int(3)}}, "list": {{text}},
		"zip": {{text, numbers}}, "enumerate": {{text}}, "abs": {{text}}, "pow": {{value.Int(2), value.Int(70)}},
		"count": {{text, text}}, "split": {{text}}, "join": {{text, text}}, "replace": {{text, text, text}}, "index": {{text, value.Str("z")}},
	}
	for name, argLists := range calls {
		function := lib.Lookup(name)
		if !function.OK() {
			function = value.Wrap(value.StrType.Method(name))
		}
		for _, args := range argLists {
			if n := testing.AllocsPerRun(10, func() {
				thread.Reset(limits)
				thread.Call(function, args, nil)
			}); n > 0 {
				t.Errorf("%s%v allocates %v times", name, args, n)
			}
		}
	}
}

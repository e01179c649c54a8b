package vm

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
	"github.com/p3synth/p3synth/internal/testenv"
)

var limits = value.Limits{Steps: 20_000_000, Memory: 64 << 20}

func compile(t testing.TB, source string) *Program {
	t.Helper()
	tree, err := syntax.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(tree)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func execute(t *testing.T, source string) (*value.Thread, *value.Stop) {
	t.Helper()
	program, thread := compile(t, source), value.NewThread()
	return thread, thread.Run(limits, func() { program.Run(thread, nil) })
}

//go:embed testdata/control.txt
var control string

func TestControlFlow(t *testing.T) {
	if thread, stop := execute(t, control); stop != nil || thread.Failed() {
		t.Errorf("line %d: stop %v, exception %v", thread.Line, stop, thread.Raised())
	}
}

func TestControlFlowHoldsInCPython(t *testing.T) {
	var ok bool
	testenv.RunPython(t, "import json; exec(json.loads(input()), {}); print('true')", control, &ok)
	if !ok {
		t.Error("CPython did not finish")
	}
}

func TestJumpsAndConstantsPastSixteenBits(t *testing.T) {
	source := "def f(n):\n for i in range(3):\n  try:\n" + strings.Repeat("   n += 1\n", 30_000) + "  finally:\n   continue\n return n\nassert f(0) == 90000"
	if thread, stop := execute(t, source); stop != nil || thread.Failed() {
		t.Errorf("stop %v, exception %v", stop, thread.Raised())
	}
}

func TestStopsCannotBeCaught(t *testing.T) {
	for statement, want := range map[string]value.Cause{
		"while True: pass":                      value.OutOfSteps,
		"any(0 for _ in iter(int, 1))":          value.OutOfSteps,
		"[0] * 10 ** 7":                         value.OutOfMemory,
		"(lambda f: f(f))(lambda f: f(f))":      value.OutOfDepth,
		"s = 'eval(s)'; eval(s)":                value.OutOfDepth,
		"open('notes.txt')":                     value.Unsupported,
		"import os":                             value.Unsupported,
		"__import__('os')":                      value.Unsupported,
		"(lambda: 0).__globals__":               value.Unsupported,
		"eval('__build_class__')":               value.Unsupported,
		"while True:\n  try: 1/0\n  except: ()": value.OutOfSteps,
	} {
		if _, stop := execute(t, "try:\n "+statement+"\nexcept: pass\nfinally: pass"); stop == nil || stop.Cause != want {
			t.Errorf("%s: stopped by %v", statement, stop)
		}
	}
}

func TestExceptionsKeepTheirLine(t *testing.T) {
	thread, _ := execute(t, "def g():\n yield 1\n yield 1 / 0\ntry:\n for x in g():\n  pass\nfinally:\n len('')")
	if thread.Raised() != value.ZeroDivisionError || thread.Line != 3 {
		t.Errorf("%v on line %d", thread.Raised(), thread.Line)
	}
}

func TestEachRunStartsAfresh(t *testing.T) {
	program, thread := compile(t, "def f(seen=[]):\n seen.append(given)\n return seen"), value.NewThread()
	for range 2 {
		var got string
		stop := thread.Run(limits, func() {
			globals, _ := program.Run(thread, map[string]value.Value{"given": value.Int(7)})
			got = thread.Apply(globals["f"]).String()
		})
		if stop != nil || got != "[7]" {
			t.Errorf("got %s, stop %v", got, stop)
		}
	}
}

func BenchmarkSmallRun(b *testing.B) {
	thread := value.NewThread()
	for b.Loop() {
		program := compile(b, "def sat(s, n=10):\n return s.count('ab') == n and all(c in 'ab' for c in s)\nassert sat('ab' * 10)")
		if stop := thread.Run(limits, func() { program.Run(thread, nil) }); stop != nil || thread.Failed() {
			b.Fatal(stop, thread.Raised())
		}
	}
}

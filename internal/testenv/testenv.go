// Package testenv finds what some tests need and not every machine has.
package testenv

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var findPython = sync.OnceValue(func() string {
	for _, name := range []string{"python3.11", "python3"} {
		if exec.Command(name, "-c", "import sys; sys.exit(sys.version_info[:2] != (3, 11))").Run() == nil {
			return name
		}
	}
	return ""
})

// HasPython reports whether CPython 3.11 is installed.
func HasPython() bool { return findPython() != "" }

// Python returns the command that runs CPython 3.11, or skips the test.
func Python(t testing.TB) string {
	t.Helper()
	if !HasPython() {
		t.Skip("CPython 3.11 is not installed")
	}
	return findPython()
}

// RunPython runs script in CPython 3.11, or skips the test. The script reads in as
// JSON from standard input, and the JSON that it prints is decoded into out.
func RunPython(t testing.TB, script string, in, out any) {
	t.Helper()
	cmd := exec.Command(Python(t), "-W", "ignore", "-c", script)
	input, err := json.Marshal(in)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, out)
	}
	if err != nil {
		t.Fatalf("CPython: %v\n%s", err, &stderr)
	}
}

// Data returns a path within the folder that P3SYNTH_DATA names, or skips the test.
func Data(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("P3SYNTH_DATA")
	if dir == "" {
		t.Skip("P3SYNTH_DATA is not set")
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

// Seeds calls round with the seeds of a randomised test. That is seed 1 alone, unless
// P3SYNTH_LONG holds a duration: then fresh seeds follow until it is over or the test fails.
func Seeds(t testing.TB, round func(seed uint64)) {
	t.Helper()
	start := time.Now()
	round(1)
	setting := os.Getenv("P3SYNTH_LONG")
	if setting == "" {
		return
	}
	long, err := time.ParseDuration(setting)
	if err != nil {
		t.Fatalf("P3SYNTH_LONG: %v", err)
	}
	first := uint64(start.UnixMilli())
	seed := first
	for ; time.Since(start) < long && !t.Failed(); seed++ {
		round(seed)
	}
	t.Logf("ran seeds %d to %d", first, seed-1)
}

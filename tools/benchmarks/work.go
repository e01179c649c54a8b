package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/output"
)

// pathFor names a file of the work folder after all that decides its content. A part that
// names a file counts by that file's content, so no result outlives the build or the data that gave it.
func (s *session) pathFor(label string, parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		content, err := os.ReadFile(part)
		if err != nil {
			content = []byte(part)
		}
		fmt.Fprintf(hash, "%x", sha256.Sum256(content))
	}
	return filepath.Join(s.work, fmt.Sprintf("%.8x-%s", hash.Sum(nil), label))
}

// keep returns path, once it holds what produce gives.
func keep(path string, produce func() []byte) string {
	if _, err := os.Stat(path); err != nil {
		check(output.WriteBytes(path, output.Own, produce()))
	}
	return path
}

// remember is keep for a value.
func remember[T any](path string, produce func() T) (value T) {
	keep(path, func() []byte { return must(json.Marshal(produce())) })
	check(json.Unmarshal(must(os.ReadFile(path)), &value))
	return value
}

// build compiles a package of this clone with "go build", or with another command such as "go test -c".
func (s *session) build(pkg string, how ...string) string {
	if s.built[pkg] == "" {
		path := must(filepath.Abs(filepath.Join(s.work, "bin", filepath.Base(pkg)+".exe")))
		if len(how) == 0 {
			how = []string{"build"}
		}
		// Without the commit in it, a binary changes only with its source.
		execute(exec.Command("go", append(how, "-buildvcs=false", "-trimpath", "-o", path, pkg)...))
		s.built[pkg] = path
	}
	return s.built[pkg]
}

func (s *session) p3synth() string { return s.build("./cmd/p3synth") }

// onCores returns a command whose Go programs have so many cores, the garbage collector included.
func onCores(cores int, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
	return cmd
}

// execute returns what a command prints. Its messages may name sealed puzzles, so they are shown only if it fails.
func execute(cmd *exec.Cmd) []byte {
	var messages bytes.Buffer
	cmd.Stderr = &messages
	printed, err := cmd.Output()
	if err != nil {
		failf("%s: %w\n%s", cmd, err, messages.Bytes()[max(0, messages.Len()-mostMessage):])
	}
	return printed
}

const mostMessage = 1000 // in bytes

// outputOf runs a command on one core, unless that has been done, and returns what it printed.
func (s *session) outputOf(args ...string) string {
	return remember(s.pathFor("output.json", args...), func() string {
		announce(args)
		return string(execute(onCores(1, args...)))
	})
}

const longestAnnouncement = 160

func announce(args []string) {
	short := make([]string, len(args))
	for i, arg := range args {
		short[i], _, _ = strings.Cut(filepath.Base(arg), "\n")
	}
	log.Println("running", eval.Shorten(strings.Join(short, " "), longestAnnouncement))
}

// A cost is what a process took.
type cost struct{ Seconds, CPU, PeakBytes float64 }

// measure runs a command on so many cores. Python starts it, since Linux adds a parent's memory to its child's peak.
func (s *session) measure(cores int, args ...string) (c cost) {
	check(json.Unmarshal(execute(onCores(cores, append([]string{s.python, "tools/benchmarks/measure.py"}, args...)...)), &c))
	return c
}

// costOf is measure, unless that has been done.
func (s *session) costOf(cores int, args ...string) cost {
	return remember(s.pathFor(fmt.Sprintf("cost-%d.json", cores), args...), func() cost {
		announce(args)
		return s.measure(cores, args...)
	})
}

package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/synth"
)

var (
	small = Settings{"solver": "auto", "tries": int64(10_000_000), "seed": uint64(1<<63 + 1)}
	large = Settings{"solver": "auto", "tries": int64(90_000_000), "seed": uint64(1<<63 + 1)}
)

// work runs the named puzzles, of which those in upper case get solved, and returns the ones it had to do.
func work(f *ResultFile, settings Settings, names string) (done string) {
	for name := range strings.SplitSeq(names, "") {
		if f.Claim(synth.Puzzle{Name: name, Source: satB}) != Fresh {
			continue
		}
		result := synth.Result{Format: synth.ResultFormat, Name: name, Sat: satB, Status: synth.OutOfTries}
		if name == strings.ToUpper(name) {
			result.Status = synth.Solved
		}
		must(0, f.Write(&Line{Result: result, Settings: settings}))
		done += name
	}
	return done
}

func run(path string, settings Settings, retry bool, names string) (done string) {
	f := must(OpenResults(path, settings, retry))
	done = work(f, settings, names)
	must(0, f.Close())
	return done
}

func contents(path string) string { return string(must(os.ReadFile(path))) }

func TestResumeFromEveryByte(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "out.jsonl")
	run(path, small, false, "AbA")
	whole := contents(path)
	for size := range len(whole) + 1 {
		write(t, path, whole[:size])
		for _, err := range Results(path) {
			must(0, err)
		}
		run(path, small, false, "Ab")
		if contents(path) != whole {
			t.Fatalf("cut at %d, it resumed to %q", size, contents(path))
		}
	}
	write(t, path, whole[:len(whole)-9]+"\x00\x00\x00")
	run(path, small, false, "Ab")
	if contents(path) != whole {
		t.Errorf("with zeros at the end, it resumed to %q", contents(path))
	}
	if entries := must(os.ReadDir(filepath.Dir(path))); len(entries) != 1 {
		t.Errorf("left behind %v", entries)
	}
}

func TestResumeAfterAnEditor(t *testing.T) {
	path := write(t, "out.jsonl", "")
	run(path, small, false, "Ab")
	write(t, path, "\ufeff"+strings.ReplaceAll(contents(path), "\n", "\r\n\r\n"))
	if done := run(path, small, false, "AbC"); done != "C" {
		t.Errorf("did %q", done)
	}
}

func TestRetry(t *testing.T) {
	path := write(t, "out.jsonl", "")
	run(path, small, false, "Abcd")
	killed := must(OpenResults(path, large, true))
	work(killed, large, "Ab")
	killed.file.Close()
	if done := run(path, large, true, "Abc"); done != "c" {
		t.Errorf("the resumed retry did %q", done)
	}
	var got []string
	for line, err := range Results(path) {
		must(0, err)
		got = append(got, line.Name+line.Settings.Get("tries")[:1])
	}
	if want := []string{"A1", "d1", "b9", "c9"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusalsLeaveTheFile(t *testing.T) {
	path := write(t, "out.jsonl", "")
	run(path, small, false, "Ab")
	results := contents(path)
	for want, c := range map[string]struct {
		content  string
		settings Settings
		retry    bool
	}{
		"--tries 10000000, and this run has --tries 90000000: resume it with the same settings, add --retry": {results, large, false},

		"--solver auto, and this run has --solver lm": {results, Settings{"solver": "lm"}, true},
		"line 1 is not a result":                      {recordA, small, false},
		"line 3 is not a result":                      {results + "my notes", small, false},
		"after top-level value":                       {strings.ReplaceAll(results, "\n", "\r"), small, false},
		`its status "Solved"`:                         {strings.Replace(results, "solved", "Solved", 1), small, false},
		"line 1 has format 2":                         {`{"format":2}`, small, false},
	} {
		write(t, path, c.content)
		if _, err := OpenResults(path, c.settings, c.retry); err == nil || !strings.Contains(err.Error(), want) || contents(path) != c.content {
			t.Errorf("got %v, want %s, and the file unchanged", err, want)
		}
	}
}

func TestFileInUseIsRefused(t *testing.T) {
	path := write(t, "out.jsonl", "")
	f := must(OpenResults(path, small, false))
	defer f.Close()
	must(0, os.Link(path, path+".link"))
	for _, name := range []string{path, path + ".link"} {
		if _, err := OpenResults(name, small, false); err == nil || !strings.Contains(err.Error(), "in use by another run") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

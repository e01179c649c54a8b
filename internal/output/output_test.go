//go:build unix

package output

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime/pprof"
	"strings"
	"syscall"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func contents(path string) string { return string(must(os.ReadFile(path))) }

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, text))
	w.Close()
	return out.String()
}

func TestOnlyTheSameKindIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	var profile strings.Builder
	must(0, pprof.StartCPUProfile(&profile))
	pprof.StopCPUProfile()
	const result = `{"format":1,"name":"a","sat":"<svg <html"}` + "\n"
	kinds := map[string]Kind{
		`{"p3synth_model":"bag"}`:            Model,
		gzipped(`{"format":1,"family":"A"}`): Rows,
		"<!DOCTYPE html><svg>":               Page,
		"<?xml?>\n<!-- a -->\n<svg>":         Plot,
		profile.String():                     Profile,
	}
	olds := []string{"", result, gzipped(result), "def sat(x: int): return x\n", "Hello", gzipped("Hello")}
	for old := range kinds {
		olds = append(olds, old)
	}
	for own, kind := range kinds {
		for _, old := range olds {
			must(0, os.WriteFile("file", []byte(old), 0o666))
			want, wantErr := old, ErrOtherKind
			if old == own || old == "" {
				want, wantErr = "new", nil
			}
			checked, written := Check("file", kind), WriteBytes("file", kind, []byte("new"))
			if !errors.Is(checked, wantErr) || !errors.Is(written, wantErr) || contents("file") != want {
				t.Errorf("%s over %.30q: %v, and then %v", kind.name, old, checked, written)
			}
		}
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, WriteBytes("file", Own, []byte("old")))
	err := Write("file", Own, func(w io.Writer) error {
		must(io.WriteString(w, "half"))
		return syscall.ENOSPC
	})
	if !errors.Is(err, syscall.ENOSPC) || contents("file") != "old" || len(must(os.ReadDir("."))) != 1 {
		t.Errorf("got %v, %q and the files %v", err, contents("file"), must(os.ReadDir(".")))
	}
}

func TestCheckFindsBadTargetsAndMakesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, Check("new/folder/file", Model))
	if left := must(os.ReadDir(".")); len(left) > 0 {
		t.Errorf("left behind %v", left)
	}
	must(0, os.WriteFile("protected", nil, 0o444))
	must(0, os.Mkdir("closed", 0o555))
	must(0, os.Symlink("loop", "loop"))
	bad := []string{".", "new/", "protected/file", "loop"}
	if os.Getuid() != 0 {
		bad = append(bad, "protected", "closed/file", "closed/new/file")
	}
	for _, path := range bad {
		if Check(path, Model) == nil || WriteBytes(path, Model, nil) == nil {
			t.Errorf("%s is accepted", path)
		}
	}
}

func TestModes(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(0, os.WriteFile("old", nil, 0o600))
	for path, want := range map[string]fs.FileMode{"new": 0o640, "old": 0o600, strings.Repeat("long", 63): 0o640} {
		must(0, WriteBytes(path, Own, nil))
		if got := must(os.Stat(path)).Mode(); got != want {
			t.Errorf("%s has the mode %v, want %v", path, got, want)
		}
	}
}

func TestLinksAndPipesAreWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.Symlink("store/target", "link"))
	for _, text := range []string{"the link dangles", "now it does not"} {
		must(0, WriteBytes("link", Own, []byte(text)))
		if contents("store/target") != text || must(os.Readlink("link")) != "store/target" {
			t.Errorf("the target holds %q", contents("store/target"))
		}
	}
	must(0, syscall.Mkfifo("pipe", 0o666))
	must(0, Check("pipe", Model))
	read := make(chan string)
	go func() { read <- contents("pipe") }()
	must(0, WriteBytes("pipe", Model, []byte("text")))
	if got := <-read; got != "text" || must(os.Lstat("pipe")).Mode().Type() != fs.ModeNamedPipe {
		t.Errorf("read %q", got)
	}
}

func TestSame(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, WriteBytes("a/b/file", Own, nil))
	must(0, os.Link("a/b/file", "hard"))
	must(0, os.Symlink("a/b", "folder"))
	must(0, os.Symlink("folder/../new", "dangling"))
	for pair, want := range map[[2]string]bool{
		{"hard", "folder/file"}:               true,
		{"folder/x/new", "a/b/x/new"}:         true,
		{"dangling", "a/new"}:                 true,
		{"./new", must(os.Getwd()) + "//new"}: true,
		{"dangling", "new"}:                   false,
		{"hard", "new"}:                       false,
		{os.DevNull, os.DevNull}:              false,
		{"", ""}:                              false,
	} {
		if Same(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}

func TestLockHoldsUnderEveryName(t *testing.T) {
	t.Chdir(t.TempDir())
	file := must(OpenLocked("new/file"))
	must(0, os.Link("new/file", "hard"))
	must(0, os.Symlink("new/file", "soft"))
	for _, name := range []string{"new/file", "hard", "soft"} {
		if _, err := OpenLocked(name); !errors.Is(err, ErrInUse) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	file.Close()
	must(OpenLocked("hard")).Close()
}

func TestFileSystemWithoutLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	for errno, opens := range map[syscall.Errno]bool{syscall.ENOLCK: true, 524: true, syscall.ENOSYS: true, syscall.EOPNOTSUPP: true, syscall.EIO: false} {
		file, err := openLocked("file", func(*os.File) error { return errno })
		if (err == nil) != opens {
			t.Errorf("%v: got %v", errno, err)
		}
		file.Close()
	}
}

func TestFileReplacedBeforeTheLockIsOpenedAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	file := must(openLocked("file", func(*os.File) error {
		if contents("file") == "" {
			return WriteBytes("file", Own, []byte("new"))
		}
		return nil
	}))
	defer file.Close()
	if got := string(must(io.ReadAll(file))); got != "new" {
		t.Errorf("opened a file with %q", got)
	}
}

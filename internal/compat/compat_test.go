// Package compat_test checks that programs which follow a released manual still work.
package compat_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The outside module can import nothing internal. It borrows this one's versions and checksums, so it needs no network.
func TestOutsideModule(t *testing.T) {
	// Listing the folders tells go test that its cached result ends with any change to them.
	must(0, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return nil
	}))
	read := func(elem ...string) []byte { return must(os.ReadFile(filepath.Join(elem...))) }
	outside, scratch := filepath.Join("testdata", "outside"), t.TempDir()
	module := read(outside, "go.mod")
	for _, requirements := range regexp.MustCompile(`(?m)^require (\([^)]*\)|.*)\r?\n`).FindAll(read(root, "go.mod"), -1) {
		module = append(module, requirements...)
	}
	must(0, os.WriteFile(filepath.Join(scratch, "go.mod"), module, 0o666))
	must(0, os.WriteFile(filepath.Join(scratch, "go.sum"), read(root, "go.sum"), 0o666))

	cmd := exec.CommandContext(t.Context(), "go", "test", "-modfile", filepath.Join(scratch, "go.mod"), ".")
	cmd.Dir, cmd.Env = outside, append(os.Environ(), "GOWORK=off")
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
}

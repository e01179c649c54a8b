package output

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// These stand for the standard streams in [Same], on every system.
const (
	Stdin  = "/dev/stdin"
	Stdout = "/dev/stdout"
)

// Same reports whether two paths lead to one file, by any link. The file need not exist yet.
// A device or a socket, such as a terminal or /dev/null, holds nothing to lose, and is the same as no other.
func Same(a, b string) bool {
	first, firstErr := stat(a)
	second, secondErr := stat(b)
	if firstErr != nil && secondErr != nil {
		return a != "" && b != "" && resolve(a) == resolve(b)
	}
	return os.SameFile(first, second) && first.Mode()&(fs.ModeCharDevice|fs.ModeSocket) == 0
}

func stat(path string) (fs.FileInfo, error) {
	switch path {
	case Stdin:
		return os.Stdin.Stat()
	case Stdout:
		return os.Stdout.Stat()
	}
	return os.Stat(path)
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// mostLinks ends a chain of links that leads back to itself.
const mostLinks = 40

// resolve returns the absolute path, free of links, at which a file is or would be made.
func resolve(path string) string {
	path = follow(path, mostLinks)
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		return filepath.Join(follow(here, mostLinks), path)
	}
	return path
}

// follow is filepath.EvalSymlinks for a path whose end may be missing.
func follow(path string, links int) string {
	if found, err := filepath.EvalSymlinks(path); err == nil {
		return found
	}
	folder, name := filepath.Split(strings.TrimRight(filepath.ToSlash(path), "/"))
	if name == "" || path == "." {
		return path
	}
	folder = follow(cmp.Or(folder, "."), links)
	path = filepath.Join(folder, name)
	target, err := os.Readlink(path)
	if err != nil || links == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = folder + "/" + target // Join would cancel ".." against a link.
	}
	return follow(target, links-1)
}

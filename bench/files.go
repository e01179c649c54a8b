package bench

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// The extensions that are read from a folder. Each may be followed by ".gz".
var (
	jsonExtensions   = []string{".json", ".jsonl", ".ndjson"}
	puzzleExtensions = append([]string{".py"}, jsonExtensions...)
	sygusExtensions  = []string{".sl", ".sy"}
	taskExtensions   = slices.Concat(puzzleExtensions, sygusExtensions)
)

// PuzzleFiles turns arguments into paths for [Puzzles]. A folder stands for the puzzle
// files below it, and the name of a [Dataset] for its downloaded copy.
func PuzzleFiles(args ...string) ([]string, error) { return expand(args, puzzleExtensions) }

// TaskFiles is [PuzzleFiles] for [TaskRecords], which also reads SyGuS files.
func TaskFiles(args ...string) ([]string, error) { return expand(args, taskExtensions) }

// JSONFiles turns arguments into paths for [Results] or [Cases]. A folder stands for the JSON
// files below it.
func JSONFiles(args ...string) ([]string, error) { return expand(args, jsonExtensions) }

func expand(args, extensions []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		if arg == Stdin {
			paths = append(paths, arg)
			continue
		}
		path, err := Locate(arg)
		if err != nil {
			return nil, err
		}
		found := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if found, err = filesBelow(path, extensions); err != nil {
				return nil, err
			}
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// filesBelow lists a folder's files in lexical order, leaving out what is hidden.
func filesBelow(dir string, extensions []string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != "." && strings.HasPrefix(entry.Name(), "."); {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && slices.Contains(extensions, extension(path)):
			paths = append(paths, filepath.Join(dir, path))
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: the folder holds no %s file", dir, strings.Join(extensions, ", "))
	}
	return paths, err
}

// extension returns a file's extension in lower case, looking past ".gz".
func extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Stem returns a file's name without its folder and extensions.
func Stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(displayName(path)), ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func displayName(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// readText calls read with the [Text] of a file.
func readText(path string, read func(*bufio.Reader) error) error {
	file := os.Stdin
	if path != Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return err
		}
		defer file.Close()
	}
	text, err := Text(file)
	if err == nil {
		err = read(text)
	}
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		return fmt.Errorf("%s: %w", displayName(path), err)
	}
	return err
}

// ReadFile returns the [Text] of a small file.
func ReadFile(path string) (text []byte, err error) {
	err = readText(path, func(r *bufio.Reader) error {
		text, err = readAll(r)
		return err
	})
	return text, err
}

func readAll(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxRecord+1))
	if len(text) > maxRecord {
		return nil, errTooLarge
	}
	return text, err
}

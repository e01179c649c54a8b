// Package output writes the files of p3synth, so that no slip of the hand and no full disk loses one.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives path the content that fill writes, or leaves it as it was. It refuses what [Check] does.
//
// A new file gets its folders, and the mode that the umask allows. An old one keeps its mode.
// A symbolic link, a pipe or a device is written through, and stays what it is.
func Write(path string, kind Kind, fill func(io.Writer) error) error {
	old, err := inspect(path, kind)
	switch {
	case err != nil:
		return err
	case Same(path, Stdout): // The shell holds this file open, so it cannot be replaced.
		err = fill(os.Stdout)
	case isStream(old):
		err = writeStream(path, fill)
	default:
		err = replace(resolve(path), old, fill)
	}
	return cannotWrite(path, err)
}

// WriteBytes is [Write] for content that is ready.
func WriteBytes(path string, kind Kind, content []byte) error {
	return Write(path, kind, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Check says whether [Write] would succeed, so that a caller can ask before long work. It changes nothing.
// A file that holds another kind gives an [ErrOtherKind].
func Check(path string, kind Kind) error {
	old, err := inspect(path, kind)
	if err != nil || isStream(old) || Same(path, Stdout) {
		return err
	}
	folder := filepath.Dir(resolve(path))
	for isMissing(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	probe, err := createTemporary(folder)
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	return cannotWrite(path, err)
}

// ErrOtherKind is the error for a file that holds something else than what would replace it.
var ErrOtherKind = errors.New("would be overwritten")

// inspect returns what is at path, or nil for nothing, unless that must not be written.
func inspect(path string, kind Kind) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	_, name := filepath.Split(path)
	switch {
	case name == "" || err == nil && info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it names a folder", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || isStream(info):
		return info, cannotWrite(path, err)
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0) // A rename alone would ignore write protection.
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	defer file.Close()
	if info.Size() > 0 && !kind.matches(file) {
		return nil, fmt.Errorf("%s is not %s, and %w: choose another name, or remove the file first", path, kind.name, ErrOtherKind)
	}
	return info, nil
}

func isStream(info fs.FileInfo) bool { return info != nil && !info.Mode().IsRegular() }

func writeStream(path string, fill func(io.Writer) error) error {
	stream, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(stream), stream.Close())
}

// replace fills a temporary file beside path, and renames it.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary, err := createTemporary(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if old != nil {
		_ = temporary.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	}
	if err := errors.Join(fill(temporary), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// createTemporary differs from os.CreateTemp in leaving the mode to the umask.
func createTemporary(folder string) (*os.File, error) {
	return os.OpenFile(filepath.Join(folder, ".p3synth-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// cannotWrite names the user's path in an error, in place of a temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

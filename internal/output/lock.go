package output

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// ErrInUse is the error of [OpenLocked] for a file that is open and locked already, under any name.
var ErrInUse = errors.New("in use by another run")

// OpenLocked opens or creates a file that grows as a run goes on, and locks it until it is closed
// or the process dies. Others can still read it. Where the file system has no locks, it is opened without one.
func OpenLocked(path string) (*os.File, error) { return openLocked(path, tryLock) }

func openLocked(path string, lock func(*os.File) error) (*os.File, error) {
	if _, err := inspect(path, Own); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(resolve(path)), 0o777); err != nil {
		return nil, cannotWrite(path, err)
	}
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, cannotWrite(path, err)
		}
		if err := lock(file); err != nil && !LacksLocks(err) {
			file.Close()
			return nil, cannotWrite(path, err)
		}
		if !wasReplaced(file, path) { // as the last holder may do, between our opening and locking
			return file, nil
		}
		file.Close()
	}
}

func wasReplaced(file *os.File, path string) bool {
	held, heldErr := file.Stat()
	current, currentErr := os.Stat(path)
	return heldErr == nil && (isMissing(path) || currentErr == nil && !os.SameFile(held, current))
}

// kernelNotSupported is Linux's internal ENOTSUPP, which some cluster file systems let out.
const kernelNotSupported = syscall.Errno(524)

// LacksLocks reports whether an attempt to lock failed because the file system has no locks.
func LacksLocks(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, kernelNotSupported)
}

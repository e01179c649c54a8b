package output

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock locks one byte far past the end, because on an SMB share a lock keeps readers from the bytes that it covers.
func tryLock(file *os.File) error {
	err := unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK, Start: math.MaxInt64 - 1, Len: 1})
	if errors.Is(err, unix.EINVAL) { // an old kernel, or a sandbox's
		err = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	}
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return ErrInUse
	}
	return err
}

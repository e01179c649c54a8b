//go:build !unix && !windows

package output

import (
	"errors"
	"os"
)

func tryLock(*os.File) error { return errors.ErrUnsupported }

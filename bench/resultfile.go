package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/synth"
)

// A ResultFile is a result file that one run appends to and a later run can resume.
// It is not safe for concurrent use.
type ResultFile struct {
	path     string
	file     *os.File
	stream   bool  // a device or a pipe, which is only written
	size     int64 // of the whole lines in the file
	synced   time.Time
	puzzles  map[Key]progress
	outdated bool // whether some puzzle has a later line as well
}

// progress is what the file holds of one puzzle.
type progress uint8

const (
	absent progress = iota
	solved
	unsolved
	toRetry // unsolved under another budget
	claimed
)

// A Claim is the answer to whether a run should work on a puzzle.
type Claim int

const (
	Fresh    Claim = iota // it has no result yet, or is to be retried
	Solved                // an earlier run solved it
	Unsolved              // an earlier run spent this budget on it
	Repeated              // this run has met it before
)

// OpenResults opens or creates the result file of a run, and locks it until Close.
//
// It refuses a file that is in use, holds anything but results, or was written with other
// settings. With retry the [Budget] may differ, and the puzzles that the file leaves unsolved
// under another budget are [Fresh] again.
func OpenResults(path string, settings Settings, retry bool) (*ResultFile, error) {
	if strings.HasSuffix(path, ".gz") {
		return nil, fmt.Errorf("%s: results are written as plain text, so that a run can resume: leave out .gz, and compress the file afterwards", path)
	}
	f := &ResultFile{path: path, puzzles: map[Key]progress{}, synced: time.Now()}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f.stream = true
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return f, err
	}
	var err error
	if f.file, err = output.OpenLocked(path); errors.Is(err, output.ErrInUse) {
		return nil, fmt.Errorf("%s is in use by another run: wait for it to end, or give this run its own --out (and a --shard to share the work)", path)
	} else if err != nil {
		return nil, err
	}
	if err := f.resume(settings, retry); err != nil {
		f.file.Close()
		return nil, err
	}
	return f, nil
}

// A heading is the part of a [Line] that resuming needs.
type heading struct {
	Format   int
	Name     string
	Sat      string
	Digest   string
	Status   synth.Status
	Settings json.RawMessage
}

func (h *heading) key() Key { return keyOfResult(h.Name, h.Sat, h.Digest) }

// scan visits the file's whole lines, and returns the size of a torn one at its end.
func (f *ResultFile) scan(visit func(*heading, record) error) (torn int, bad error) {
	err := scanLines(bufio.NewReaderSize(io.NewSectionReader(f.file, 0, 1<<62), 64<<10), func(rec record) bool {
		var h heading
		if rec.line == 1 {
			rec.text = bytes.TrimPrefix(rec.text, []byte("\ufeff"))
		}
		if bad = rec.decodeResult(&h, &h.Format, &h.Status); bad == nil {
			bad = visit(&h, rec)
		} else if rec.isTorn() {
			torn, bad = len(rec.text), nil
		} else {
			bad = fmt.Errorf("%s is left as it is, because %w: mend or remove that line, or choose another --out", f.path, bad)
		}
		return bad == nil
	})
	return torn, errors.Join(err, bad)
}

// resume reads what the file holds, and makes it end in a whole line.
func (f *ResultFile) resume(settings Settings, retry bool) error {
	var (
		last        Settings
		lastText    []byte
		otherBudget bool
		endsLine    = true
	)
	torn, err := f.scan(func(h *heading, rec record) error {
		if last == nil || !bytes.Equal(h.Settings, lastText) {
			last, lastText = Settings{}, h.Settings
			if err := json.Unmarshal(h.Settings, &last); err != nil {
				return fmt.Errorf("%s:%d has no settings, so it cannot be resumed: choose another --out", f.path, rec.line)
			}
			if written := last.Get(CommandSetting); written != settings.Get(CommandSetting) {
				return fmt.Errorf("%s holds results of %s, which this command cannot add to: choose another --out", f.path, cmp.Or(written, "solve"))
			}
			if names := last.Diff(settings, Budget...); len(names) > 0 {
				return f.mismatch(last, settings, names, "or choose another --out")
			}
			otherBudget = len(last.Diff(settings)) > 0
		}
		key, state := h.key(), unsolved
		if h.Status == synth.Solved {
			state = solved
		} else if otherBudget && retry {
			state = toRetry
		}
		f.outdated = f.outdated || f.puzzles[key] != absent
		f.puzzles[key], endsLine = state, bytes.HasSuffix(rec.text, []byte("\n"))
		return nil
	})
	if err != nil {
		return err
	}
	if otherBudget && !retry {
		way := "add --retry to give its unsolved puzzles the new budget, or choose another --out"
		if settings["solver"] == "bootstrap" { // its rounds build on each other
			way = "use the same settings, or choose another --out"
		}
		return f.mismatch(last, settings, last.Diff(settings), way)
	}
	if f.size, err = f.file.Seek(-int64(torn), io.SeekEnd); err == nil && torn > 0 {
		err = f.file.Truncate(f.size)
	}
	if err == nil && !endsLine {
		err = f.append([]byte("\n"))
	}
	return err
}

func (f *ResultFile) mismatch(written, wanted Settings, names []string, otherwise string) error {
	return fmt.Errorf("%s was written with %s, and this run has %s: resume it with the same settings, %s",
		f.path, written.Flags(names...), wanted.Flags(names...), otherwise)
}

// Claim says whether the run should work on a puzzle. It says [Fresh] at most once for each.
func (f *ResultFile) Claim(p synth.Puzzle) Claim { return f.ClaimKey(KeyOf(p.Name, p.Source)) }

// ClaimKey is Claim for the puzzle or the task that has this key.
func (f *ResultFile) ClaimKey(key Key) Claim {
	state := f.puzzles[key]
	f.puzzles[key] = claimed
	f.outdated = f.outdated || state == toRetry
	return [...]Claim{absent: Fresh, toRetry: Fresh, solved: Solved, unsolved: Unsolved, claimed: Repeated}[state]
}

// Write appends a line, which from then on survives the death of the process. If it
// fails, as on a full disk, the file is left with whole lines only.
func (f *ResultFile) Write(line *Line) error {
	text, err := MarshalLine(line)
	if err != nil {
		return err
	}
	if err := f.append(text); err != nil {
		return fmt.Errorf("%w: the results so far are kept, and the same command resumes", err)
	}
	return nil
}

// Replace is Write for a puzzle that may have a line already. Close drops the earlier one.
func (f *ResultFile) Replace(line *Line) error {
	f.outdated = true
	return f.Write(line)
}

func (f *ResultFile) append(text []byte) error {
	if f.stream {
		_, err := f.file.Write(text)
		return err
	}
	if _, err := f.file.WriteAt(text, f.size); err != nil {
		return errors.Join(err, f.file.Truncate(f.size))
	}
	f.size += int64(len(text))
	if time.Since(f.synced) < syncInterval {
		return nil
	}
	defer func() { f.synced = time.Now() }()
	return f.file.Sync()
}

// syncInterval bounds the work that a power cut can make a run repeat.
const syncInterval = 5 * time.Second

// Close drops the lines that a retry has replaced, and unlocks the file.
func (f *ResultFile) Close() error {
	if f.stream {
		return f.file.Close()
	}
	if err := f.file.Sync(); err != nil || !f.outdated {
		return errors.Join(err, f.file.Close())
	}
	defer f.file.Close()
	return f.keepLatest()
}

// keepLatest rewrites the file with only the last line of each puzzle.
func (f *ResultFile) keepLatest() error {
	return output.Write(f.path, output.Own, func(w io.Writer) error {
		if runtime.GOOS == "windows" { // which replaces no open file
			defer f.file.Close()
		}
		latest, kept := map[Key]int{}, bufio.NewWriter(w)
		if _, err := f.scan(func(h *heading, rec record) error {
			latest[h.key()] = rec.line
			return nil
		}); err != nil {
			return err
		}
		_, err := f.scan(func(h *heading, rec record) (err error) {
			if latest[h.key()] == rec.line {
				_, err = kept.Write(rec.text)
			}
			return err
		})
		return errors.Join(err, kept.Flush())
	})
}

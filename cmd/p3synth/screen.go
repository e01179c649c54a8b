package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/synth"
)

// A screen shows a run as it goes: results on standard output, and progress on standard error.
type screen struct {
	readable bool // standard output is a terminal
	quiet    bool
	start    time.Time

	mu       sync.Mutex
	drawn    int // the width of the progress line, or 0 if none is showing
	ended    bool
	statuses map[synth.Status]int
	programs map[synth.ProgramKind]int
	skipped  map[bench.Claim]int
	done     int // results of this run
	tries    int64
}

func newScreen(quiet bool) *screen {
	return &screen{
		readable: isTerminal(os.Stdout), quiet: quiet, start: time.Now(),
		statuses: map[synth.Status]int{}, programs: map[synth.ProgramKind]int{}, skipped: map[bench.Claim]int{},
	}
}

// follow reports progress until ctx ends: as a bar on a terminal, and otherwise as a line a minute.
func (s *screen) follow(ctx context.Context, count func(context.Context) int) {
	terminal, interval := isTerminal(os.Stderr), time.Minute
	if terminal {
		interval = 100 * time.Millisecond
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var counting sync.Once
	counted, total := make(chan int, 1), 0
	for {
		select {
		case <-ctx.Done():
			return
		case total = <-counted:
		case <-ticker.C:
			counting.Do(func() { go func() { counted <- count(ctx) }() })
			s.progress(total, terminal)
		}
	}
}

// progress draws how far the run is out of total, which is 0 when it is not known.
func (s *screen) progress(total int, terminal bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return
	}
	skipped := s.skipped[bench.Solved] + s.skipped[bench.Unsolved] + s.skipped[bench.Repeated]
	text := comma(skipped + s.done)
	if total > 0 {
		text += "/" + comma(total)
	}
	elapsed := time.Since(s.start)
	text += fmt.Sprintf(" done, %s solved, %v", comma(s.solved()), elapsed.Round(time.Second))
	if left := total - skipped - s.done; left > 0 && s.done > 0 && elapsed > 2*time.Second {
		text += fmt.Sprintf(", about %v left", (elapsed / time.Duration(s.done) * time.Duration(left)).Round(time.Second))
	}
	if !terminal {
		fmt.Fprintln(os.Stderr, text)
		return
	}
	columns, _, _ := term.GetSize(int(os.Stderr.Fd()))
	line := progressLine(text, skipped+s.done, total, cmp.Or(max(columns, 0), 80))
	fmt.Fprintf(os.Stderr, "\r%-*s", min(s.drawn, max(columns-1, 0)), line)
	s.drawn = len(line)
}

// progressLine puts a bar before text if there is room. It never wraps, even after the terminal echoes ^C.
func progressLine(text string, done, total, columns int) string {
	const barWidth = 20
	width := max(columns-len("^C "), 0)
	if total > 0 && width >= len(text)+barWidth+len("[] ") {
		text = fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("=", barWidth*min(done, total)/total), text)
	}
	return text[:min(len(text), width)]
}

func (s *screen) eraseBar() {
	if s.drawn > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", s.drawn+len("^C"), "")
		s.drawn = 0
	}
}

// note prints a message on a line clear of the progress bar.
func (s *screen) note(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eraseBar()
	fmt.Fprintln(os.Stderr, bench.Printable(text))
}

func (s *screen) solved() int { return s.statuses[synth.Solved] + s.skipped[bench.Solved] }

func (s *screen) skip(claim bench.Claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skipped[claim]++
}

// show counts a result and prints it: for a reader on a terminal, and otherwise as JSON if asked.
func (s *screen) show(line *bench.Line, asJSON bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.statuses[line.Status]++
	s.programs[line.Program]++
	s.done++
	s.tries += line.Tries
	s.eraseBar()
	switch {
	case s.readable && s.quiet:
		return nil
	case s.readable:
		_, err := fmt.Print(describe(line))
		return err
	case line.Place != "":
		fmt.Fprintln(os.Stderr, bench.Printable(line.Place+": "+line.Name+": "+line.Reason))
	}
	if asJSON {
		return printJSON(line)
	}
	return nil
}

// summarize ends the display with the totals of the run, earlier results included.
func (s *screen) summarize(r *run, interrupted, failed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.eraseBar()
	s.ended = true
	var text strings.Builder
	if interrupted {
		text.WriteString("Interrupted. ")
	} else if failed {
		text.WriteString("Stopped early. ")
	}
	noun := "puzzle"
	if r.settings[bench.CommandSetting] == bench.Synthesize {
		noun = "task"
	}
	earlier := s.skipped[bench.Solved] + s.skipped[bench.Unsolved]
	if s.done+earlier == 0 && !interrupted && len(r.pending) == 0 {
		fmt.Fprintf(os.Stderr, "No %ss: the input has none, or --first, --match, --split or --shard left none.\n", noun)
		return
	}
	fmt.Fprintf(&text, "Solved %s of %s", comma(s.solved()), comma(s.done+earlier))
	if s.done > 0 {
		fmt.Fprintf(&text, " in %s, with %s", formatSeconds(time.Since(s.start).Seconds()), plural(s.tries, "try", "tries"))
	}
	text.WriteString(".")
	if direct, search := s.programs[synth.Direct], s.programs[synth.Search]; direct+search > 0 {
		fmt.Fprintf(&text, " Programs found: %s direct, %s search.", comma(direct), comma(search))
	}
	var others []string
	for _, status := range slices.Sorted(maps.Keys(s.statuses)) {
		if status != synth.Solved {
			others = append(others, comma(s.statuses[status])+" "+spaced(status))
		}
	}
	if len(others) > 0 {
		fmt.Fprintf(&text, " Not solved: %s.", strings.Join(others, ", "))
	}
	if earlier > 0 {
		fmt.Fprintf(&text, "\n%s already had %s, %s unsolved.", r.out, plural(earlier, "result", "results"), comma(s.skipped[bench.Unsolved]))
		if r.retry && s.done == 0 && s.skipped[bench.Unsolved] > 0 {
			text.WriteString(" They have had this budget: retry with a larger one, or another --seed.")
		}
	}
	if repeats := s.skipped[bench.Repeated]; repeats > 0 {
		fmt.Fprintf(&text, "\nSkipped %s of an earlier %s.", plural(repeats, "exact repeat", "exact repeats"), noun)
	}
	if interrupted && r.file != nil {
		text.WriteString("\nThe same command resumes.")
	}
	fmt.Fprintln(os.Stderr, text.String())
}

func comma(n int) string { return humanize.Comma(int64(n)) }

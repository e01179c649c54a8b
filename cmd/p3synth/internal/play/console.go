package play

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/p3synth/p3synth/bench"
)

// ErrInterrupted is Ctrl-C, which raises no signal while a terminal is in raw mode.
var ErrInterrupted = errors.New("interrupted")

// A Console reads lines that a deadline can cut short. On a terminal it has
// line editing, history and a running clock.
type Console struct {
	out     io.Writer
	read    func() (string, error)
	pending chan input // a read that outlived its deadline, or nil

	editor  *term.Terminal // nil unless both ends are a terminal
	resize  func()
	restore func() error
}

type input struct {
	line string
	err  error
}

// Open takes over in and out until Close.
func Open(in io.Reader, out io.Writer) (*Console, error) {
	inFD, inIsTerminal := terminal(in)
	outFD, outIsTerminal := terminal(out)
	if !inIsTerminal || !outIsTerminal {
		text := sync.OnceValues(func() (*bufio.Reader, error) { return bench.Text(in) }) // It waits for a first byte.
		return &Console{out: out, read: func() (string, error) {
			lines, err := text()
			if err != nil {
				return "", err
			}
			line, err := lines.ReadString('\n')
			if line != "" {
				err = nil
			}
			return strings.TrimSuffix(line, "\n"), err
		}}, nil
	}
	state, err := term.MakeRaw(inFD)
	if err != nil {
		return nil, err
	}
	editor := term.NewTerminal(keyboard{in, out}, "")
	return &Console{
		out: editor, read: editor.ReadLine, editor: editor,
		restore: func() error {
			fmt.Fprint(out, "\r\n")
			return term.Restore(inFD, state)
		},
		resize: func() {
			if width, height, err := term.GetSize(outFD); err == nil && width > 0 {
				_ = editor.SetSize(width, height) // It fails only if drawing does.
			}
		},
	}, nil
}

func terminal(stream any) (fd int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// A keyboard tells Ctrl-C from Ctrl-D, and types a tab as an indent. The editor does neither.
type keyboard struct {
	in io.Reader
	io.Writer
}

func (k keyboard) Read(p []byte) (int, error) {
	const ctrlC, indent = 3, "    "
	typed := make([]byte, len(p)/len(indent))
	n, err := k.in.Read(typed)
	if bytes.IndexByte(typed[:n], ctrlC) >= 0 {
		return 0, ErrInterrupted
	}
	return copy(p, strings.ReplaceAll(string(typed[:n]), "\t", indent)), err
}

// Close gives the terminal back as it was.
func (c *Console) Close() error {
	if !c.interactive() {
		return nil
	}
	return c.restore()
}

func (c *Console) interactive() bool { return c.editor != nil }

func (c *Console) say(text string) {
	fmt.Fprintln(c.out, bench.Printable(strings.ReplaceAll(text, "\r\n", "\n")))
}

// readLine waits for a line, or for ctx to end.
func (c *Console) readLine(ctx context.Context, prompt string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	c.showPrompt(ctx, prompt)
	if c.pending == nil {
		typed := make(chan input, 1)
		c.pending = typed
		go func() {
			line, err := c.read()
			typed <- input{line, err}
		}()
	}
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		select {
		case typed := <-c.pending:
			c.pending = nil
			return typed.line, typed.err
		case <-tick.C:
			c.showPrompt(ctx, prompt)
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func (c *Console) showPrompt(ctx context.Context, prompt string) {
	if !c.interactive() {
		return
	}
	if deadline, ok := ctx.Deadline(); ok {
		prompt = clock(time.Until(deadline)) + " " + prompt
	}
	c.resize()
	c.editor.SetPrompt(prompt)
	_, _ = c.editor.Write(nil) // redraws the line being edited
}

func clock(d time.Duration) string {
	seconds := int(max(d, 0).Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

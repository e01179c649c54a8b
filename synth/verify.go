package synth

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"time"

	"github.com/p3synth/p3synth/eval"
)

//go:embed verify.py
var verifyScript string

// verifyTime is ample for whatever the screen has accepted.
const verifyTime = 30 * time.Second

func checkVerifier(python string) error {
	if _, err := exec.LookPath(python); err != nil {
		return fmt.Errorf("cannot verify solutions: %w", err)
	}
	return nil
}

// verify reports whether a Python interpreter accepts a solution and its answer, with its limit on digits
// lifted if longInts is set. An error means that the interpreter did not work.
func verify(ctx context.Context, python string, p *eval.Puzzle, s Solution, longInts bool) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, verifyTime)
	defer cancel()
	input, err := json.Marshal([]any{p.Source, s.Sol, s.Answer, longInts})
	if err != nil {
		return false, err
	}
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, python, "-I", "-c", verifyScript)
	command.Stdin, command.Stderr, command.WaitDelay = bytes.NewReader(input), &complaint, time.Second
	output, err := command.Output()
	switch verdict := string(bytes.TrimSpace(output)); {
	case ctx.Err() != nil:
		return false, nil
	case err == nil && (verdict == "accepted" || verdict == "rejected"):
		return verdict == "accepted", nil
	case err == nil:
		err = fmt.Errorf("it printed %q", eval.Shorten(verdict, 80))
	}
	return false, fmt.Errorf("%s could not verify a solution: %w %s", python, err, eval.Shorten(complaint.String(), 400))
}

// Command p3synth solves Python Programming Puzzles, writes programs, judges solutions, and reports on runs.
// It holds flags and printing only. Run "p3synth help", or see docs/commands.md.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/pprof"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/p3synth/p3synth/bench"
	"github.com/p3synth/p3synth/cmd/p3synth/internal/play"
	"github.com/p3synth/p3synth/internal/output"
)

// Exit statuses, other than 0 for a run that finished.
const (
	exitFailed      = 1
	exitWrongCall   = 2
	exitInterrupted = 130
)

func main() { os.Exit(execute()) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "p3synth",
		Short: "Solve Python Programming Puzzles",
		Long: `p3synth solves Python Programming Puzzles. A puzzle is a function sat whose first
parameter is the unknown, and a solution is a function sol whose value makes sat return True.`,
		Example: `  p3synth solve --code 'def sat(x: int): return x * x == 1369 and x < 0'
  p3synth synthesize --example '"ann lee" -> "ANN"' --example '"bo diddley" -> "BO"'
  p3synth fetch
  p3synth solve p3 --first --out run.jsonl
  p3synth report run.jsonl --html run.html`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		solveCommand(),
		synthesizeCommand(),
		judgeCommand(),
		trainCommand(),
		bootstrapCommand(),
		explainCommand(),
		reportCommand(),
		fetchCommand(),
		playCommand(),
	)
	return root
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.

	root, started := rootCommand(), false
	var profile cpuProfile
	root.PersistentFlags().StringVar(&profile.path, "cpuprofile", "", "write a CPU profile to `FILE`")
	root.Flag("cpuprofile").Hidden = true
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return err
		}
		started = true
		return profile.start()
	}

	cmd, err := root.ExecuteContextC(ctx)
	err = errors.Join(err, profile.stop())
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) || errors.Is(err, play.ErrInterrupted) {
		return exitInterrupted
	}
	fmt.Fprintln(os.Stderr, "p3synth:", bench.Printable(err.Error()))
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitWrongCall
	}
	return exitFailed
}

// A usageError is a wrong call.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// needs makes a command require an argument, which what describes.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}

// A cpuProfile is kept in memory, and written to its path at the end.
type cpuProfile struct {
	path    string
	samples bytes.Buffer
}

func (p *cpuProfile) start() error {
	if err := checkTarget(p.path, output.Profile); err != nil || p.path == "" {
		return err
	}
	return pprof.StartCPUProfile(&p.samples)
}

func (p *cpuProfile) stop() error {
	pprof.StopCPUProfile()
	if p.samples.Len() == 0 {
		return nil
	}
	return output.WriteBytes(p.path, output.Profile, p.samples.Bytes())
}

// version is the module's, which Go takes from the tag or the commit that was built.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

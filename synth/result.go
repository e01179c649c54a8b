package synth

import (
	"time"

	"github.com/p3synth/p3synth/eval"
)

// A Puzzle is the source of a function sat, with what people call it.
type Puzzle struct {
	Name   string
	Source string
	// Description is an English statement of the puzzle. Only language models and people read it.
	Description string
}

// A Status says why the work on a puzzle stopped.
type Status string

// The statuses.
const (
	Solved      Status = "solved"
	OutOfTime   Status = "out_of_time"
	OutOfTries  Status = "out_of_tries"
	OutOfMemory Status = "out_of_memory"
	Exhausted   Status = "exhausted"   // nothing was left to try
	Unsupported Status = "unsupported" // the puzzle needs Python that p3synth does not run
	Invalid     Status = "invalid"     // the puzzle is malformed
)

// ResultFormat is the version of a Result's JSON form.
const ResultFormat = 1

// A Result is the outcome for one puzzle. Its JSON form is a line of a result file.
type Result struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	Sat    string `json:"sat"`
	Type   string `json:"type,omitempty"` // of the answer
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"` // for Unsupported and Invalid, and if sat returned a true value that is not True

	// Solution is the first one found. It is empty unless Status is Solved.
	Solution
	// More holds the others, if more than one was asked for.
	More []Solution `json:"more,omitempty"`
	// NearestMiss is the best answer to an unsolved puzzle, if a strategy measured any.
	NearestMiss *NearestMiss `json:"nearest_miss,omitempty"`

	// MoreInputs has the inputs of a few further cases of a solved Task, each as a Python tuple, for a model to learn from.
	MoreInputs []string `json:"more_inputs,omitempty"`

	Digest  string  `json:"digest,omitempty"` // of a Task, since Sat is only its first case
	Cases   int     `json:"cases,omitempty"`  // how many instances or examples a Task has
	Tries   int64   `json:"tries"`            // runs of sat, or for a Task programs, up to the first success
	Seconds float64 `json:"seconds"`          // all the work on the puzzle
	Round   int     `json:"round,omitempty"`  // the last in which Bootstrap tried the puzzle

	// A solver that draws samples counts them all, the correct ones, and those that could not be judged.
	Samples     int `json:"samples,omitempty"`
	Correct     int `json:"correct,omitempty"`
	Unsupported int `json:"unsupported,omitempty"`
}

// A Solution is a program whose value satisfies a puzzle.
type Solution struct {
	Sol      string `json:"sol,omitempty"`    // the source of a function sol
	Answer   string `json:"answer,omitempty"` // its value as a Python literal
	Strategy string `json:"strategy,omitempty"`
	// Confirmed says that gpython's VM accepted it as well as the screen.
	Confirmed bool `json:"confirmed"`
	// Program is set if Sol is meant to hold for other parameters too, and says of which kind it is.
	Program ProgramKind `json:"program,omitempty"`
	MadeUp  *MadeUp     `json:"made_up,omitempty"` // for a Program
	// Value is the answer as eval.GoValue gives it. It is not kept in files.
	Value any `json:"-"`
}

// A ProgramKind says how a program gets its answer.
type ProgramKind string

// The kinds of program.
const (
	Direct ProgramKind = "direct" // it computes the answer
	Search ProgramKind = "search" // it tries candidate answers in a loop
)

// MadeUp counts the made-up instances that a program passed and failed, of those that are known to have an answer.
type MadeUp struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

// NewSolution describes a solution that has been judged correct.
func NewSolution(sol, strategy string, c eval.Confirmation) Solution {
	return Solution{Sol: sol, Answer: eval.Literal(c.Answer), Strategy: strategy, Confirmed: c.Confirmed, Value: eval.GoValue(c.Answer)}
}

// A NearestMiss is a wrong answer and the first condition that it fails.
type NearestMiss struct {
	Answer    string `json:"answer"` // a Python literal, cut short with "…" if it is long
	Line      int    `json:"line"`
	Condition string `json:"condition"`
	// For a Task, Sol is the best program and Case is the first that it fails, from 1. Answer is its output there, and Line is 0.
	Sol  string `json:"sol,omitempty"`
	Case int    `json:"case,omitempty"`
}

// longestMiss bounds the length of an answer in a NearestMiss.
const longestMiss = 400

// of fills in what every result has. parsed may be nil.
func (r Result) of(name, source string, parsed *eval.Puzzle, start time.Time) Result {
	if parsed != nil {
		r.Type = parsed.Annotation.String()
	}
	r.Format, r.Name, r.Sat = ResultFormat, name, source
	r.Seconds = float64(time.Since(start).Microseconds()) / 1e6
	return r
}

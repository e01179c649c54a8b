package bench

import (
	"bufio"
	"errors"
	"fmt"
	"iter"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth"
)

// ErrNoSolution is the error of a record such as the result of an unsolved puzzle.
var ErrNoSolution = errors.New(`the record has no "sol"`)

// A SolutionRecord is a record of a solution, as Corpus.AddResult takes it.
type SolutionRecord struct {
	synth.Result
	Err error // why the record is no solution
}

// Cases streams the {name, sat, sol} records of a file, with errors as in [Puzzles].
func Cases(path string) iter.Seq2[eval.Case, error] {
	return func(yield func(eval.Case, error) bool) {
		for s, err := range Solutions(path) {
			if !yield(eval.Case{Name: s.Name, Sat: s.Sat, Sol: s.Sol, Err: s.Err}, err) {
				return
			}
		}
	}
}

// Solutions is Cases, and also reads the program and more_inputs of a result.
func Solutions(path string) iter.Seq2[SolutionRecord, error] {
	return stream(path, func(r *bufio.Reader, yield func(SolutionRecord) bool) error {
		count := 0
		return scanRecords(r, func(rec record) bool {
			var fields struct {
				Name       label    `json:"name"`
				Sat        string   `json:"sat"`
				Sol        string   `json:"sol"`
				Program    any      `json:"program"` // which means other things in other files
				MoreInputs []string `json:"more_inputs"`
			}
			count++
			err := rec.decode(&fields)
			switch {
			case err == nil && fields.Sat == "":
				err = errors.New(`the record has no "sat"`)
			case err == nil && fields.Sol == "":
				err = ErrNoSolution
			}
			if err != nil {
				err = fmt.Errorf("%s: %w", Place{path, rec.line}, err)
			}
			result := synth.Result{Name: fields.Name.or(path, count), Sat: fields.Sat, MoreInputs: fields.MoreInputs, Solution: synth.Solution{Sol: fields.Sol}}
			if kind, _ := fields.Program.(string); kind == string(synth.Direct) || kind == string(synth.Search) {
				result.Program = synth.ProgramKind(kind)
			}
			return yield(SolutionRecord{result, err})
		})
	})
}

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"iter"

	"github.com/p3synth/p3synth/eval"
)

// ErrNoSolution is the error of a record such as the result of an unsolved puzzle.
var ErrNoSolution = errors.New(`the record has no "sol"`)

// Cases streams the {name, sat, sol} records of a file, with errors as in [Puzzles].
func Cases(path string) iter.Seq2[eval.Case, error] {
	return stream(path, func(r *bufio.Reader, yield func(eval.Case) bool) error {
		count := 0
		return scanRecords(r, func(rec record) bool {
			var fields struct {
				Name label  `json:"name"`
				Sat  string `json:"sat"`
				Sol  string `json:"sol"`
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
			return yield(eval.Case{Name: fields.Name.or(path, count), Sat: fields.Sat, Sol: fields.Sol, Err: err})
		})
	})
}

package rows

import (
	"errors"
	"slices"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Returned returns the expression of a solution that is only a return statement, after any docstring and imports.
func Returned(sol string) (*eval.Expr, error) {
	module, err := syntax.Parse(sol)
	if err != nil {
		return nil, err
	}
	for _, statement := range slices.Backward(module.Body) {
		def, isDef := statement.(*syntax.Def)
		if !isDef || def.Func.Name != "sol" {
			continue
		}
		body := slices.DeleteFunc(slices.Clone(def.Func.Body), isPreamble)
		if len(body) != 1 {
			break
		}
		if last, returns := body[0].(*syntax.Return); returns {
			return handle.Wrap[eval.Expr](last.X), nil
		}
	}
	return nil, errors.New("it has other statements than a return, and rules write only expressions")
}

func isPreamble(statement syntax.Stmt) bool {
	if expression, ok := statement.(*syntax.ExprStmt); ok {
		_, docstring := expression.X.(*syntax.Const)
		return docstring
	}
	_, imports := statement.(*syntax.Import)
	return imports
}

// Derive is Language.Derive for a whole solution, which may be too long to be worth parsing.
func Derive(l *grammar.Language, e *eval.Expr) (*grammar.Derivation, error) {
	const mostNodes = 200
	if syntax.Count(handle.Unwrap(e), mostNodes) > mostNodes {
		return nil, errors.New("it is too long")
	}
	return l.Derive(e, l.Puzzle.Type)
}

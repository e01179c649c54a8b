// Package program is what synthesis writes: the body of a function sol, its text, and a way to run it.
package program

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// A Program returns an expression over a puzzle's parameters, after any statements that it takes from the puzzle.
type Program struct {
	// Globals are the puzzle's imports, helpers and constants that it needs.
	Globals []syntax.Stmt
	// Body holds the statements before the return.
	Body   []syntax.Stmt
	Result syntax.Expr
	// Search says that it tries candidate answers in a loop.
	Search bool
	// Origin names the method that made it.
	Origin string
}

// A Tester takes candidate programs.
type Tester interface {
	// Try runs a program on the task's cases, and keeps it if it is among the best.
	// It reports whether the program is known to pass them all. One that is slow is run again later.
	Try(Program) (fits bool)
	// Charge accounts for the caller's own work in steps, and reports whether to go on.
	Charge(steps int64) bool
}

// Source returns the text of a function sol that has the given parameters, with their defaults.
func (p Program) Source(params []eval.Param) string { return p.source(params, true) }

func (p Program) source(params []eval.Param, forReading bool) string {
	var text strings.Builder
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = param.Name
	}
	globals := append(p.imports(names), p.Globals...)
	for i, statement := range globals {
		text.WriteString(syntax.Print(statement) + "\n")
		_, isDef := statement.(*syntax.Def)
		if _, beforeDef := globals[min(i+1, len(globals)-1)].(*syntax.Def); isDef || beforeDef || i == len(globals)-1 {
			text.WriteString("\n")
		}
	}
	for i := 0; forReading && i < len(params); i++ {
		names[i] += "=" + params[i].Source
	}
	text.WriteString("def sol(" + strings.Join(names, ", ") + "):")
	for _, statement := range p.statements() {
		printed := syntax.Print(statement)
		if forReading {
			printed = syntax.PrintWithin(statement, lineWidth-len(indent))
		}
		text.WriteString("\n" + indent + strings.ReplaceAll(printed, "\n", "\n"+indent))
	}
	return text.String()
}

const indent, lineWidth = "    ", 100

func (p Program) statements() []syntax.Stmt {
	return append(slices.Clip(p.Body), &syntax.Return{X: p.Result})
}

// imports returns those that the program needs and lacks.
func (p Program) imports(params []string) (missing []syntax.Stmt) {
	var code []syntax.Node
	for _, statement := range slices.Concat(p.Globals, p.statements()) {
		code = append(code, statement)
	}
	for _, module := range analysis.MissingImports(params, code...) {
		missing = append(missing, &syntax.Import{Module: module, Target: &syntax.Name{ID: module}})
	}
	return missing
}

// Size is the SizeOf all its statements.
func (p Program) Size() (nodes int) {
	for _, statement := range slices.Concat(p.Globals, p.statements()) {
		nodes += SizeOf(statement)
	}
	return nodes
}

// Uses returns those of the parameters that the program names.
func (p Program) Uses(params []eval.Param) []eval.Param {
	return slices.DeleteFunc(slices.Clone(params), func(param eval.Param) bool {
		return !slices.ContainsFunc(p.statements(), func(s syntax.Stmt) bool { return term.Mentions(s, param.Name) })
	})
}

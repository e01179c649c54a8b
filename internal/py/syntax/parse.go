// Package syntax reads, resolves and prints Python 3.11.
//
// The grammar is gpython's, which is that of Python 3.4, so a source goes through four stages:
// scan splits it into tokens; lower respells those in the older grammar, with a placeholder
// for every name and literal; gpython parses that text; and a converter builds the tree,
// looking up the token behind each node and rejecting what CPython rejects.
//
// Every function is safe for concurrent use on different trees.
package syntax

import (
	"bufio"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/parser"
	"github.com/go-python/gpython/py"
)

// The limits on a source. Past one, the Error is TooLarge.
const (
	MaxSourceBytes = 1 << 20
	MaxDigits      = 100_000 // in one number
	MaxBrackets    = 200     // open at once, as in CPython
	MaxIndents     = 99      // as in CPython
	MaxDepth       = 1000    // of the tree; each link in a chain of operators, clauses or elifs counts
	MaxCaptures    = 1 << 20 // pairs of a scope and an outer name used within it
)

// StockDigits is the most decimal digits that CPython reads or writes in an int, unless it is told otherwise.
const StockDigits = 4300

// An Error says why a source was rejected.
type Error struct {
	Line     int // 1-based; 0 if no line is to blame
	Message  string
	TooLarge bool // the source is past a limit, and may be valid Python
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// fail abandons the parse.
func fail(line int, format string, args ...any) {
	panic(&Error{Line: line, Message: fmt.Sprintf(format, args...)})
}

// refuse abandons the parse of a source that is past a limit.
func refuse(line int, format string, limit int) {
	panic(&Error{Line: line, Message: fmt.Sprintf(format, limit), TooLarge: true})
}

func checkDepth(line, depth int) {
	if depth > MaxDepth {
		refuse(line, "source is nested more than %d deep", MaxDepth)
	}
}

// catch, deferred, turns fail and refuse into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

// Parse parses and resolves a source file. Its error is an *Error.
//
// A compound statement that p3synth does not run becomes an If whose Test is Unsupported.
// The Body, which is never reached, binds the names that the statement would.
func Parse(src string) (_ *Module, err error) {
	defer catch(&err)
	c := converter{unit: &unit{kind: moduleUnit}}
	tree := c.read(clean(src), 1, py.ExecMode)
	defer c.release()
	m := &Module{Body: c.block(tree.(*ast.Module).Body), Brackets: c.mostBrackets}
	resolve(m)
	m.Scope.LongDecimal = c.longDecimal
	return m, nil
}

// ParseExpr parses and resolves an expression as Python's eval does.
// The Scope is the module that owns its free names. Its error is an *Error.
func ParseExpr(src string) (_ Expr, _ *Scope, err error) {
	defer catch(&err)
	c := converter{unit: &unit{kind: moduleUnit}}
	tree := c.read(strings.TrimLeft(clean(src), " \t"), 1, py.EvalMode).(*ast.Expression).Body
	defer c.release()
	if tuple, ok := tree.(*ast.Tuple); ok {
		for _, item := range tuple.Elts {
			c.require(c.starOperand(item) == nil, item, invalidSyntax)
		}
	}
	e := c.expr(tree)
	r := newResolver()
	r.expr(e)
	scope := r.finish()
	scope.LongDecimal = c.longDecimal
	return e, scope, nil
}

// parseLowered runs gpython's parser on the lowered text.
func (s *source) parseLowered(mode py.CompileMode) ast.Mod {
	cacheable := mode == py.EvalMode && len(s.text) <= maxShapeBytes
	if cacheable {
		if tree := shapes.get(s.text); tree != nil {
			return tree
		}
	}
	text := string(s.text)
	if s.reader == nil {
		s.reader = bufio.NewReader(nil)
	}
	s.reader.Reset(strings.NewReader(text))
	tree, err := parser.Parse(s.reader, "", mode)
	if err != nil {
		s.explain(err)
	}
	if cacheable {
		shapes.put(text, tree)
	}
	return tree
}

// explain fails with gpython's error, restated for the source.
func (s *source) explain(err error) {
	var exception *py.Exception
	if !errors.As(err, &exception) {
		fail(0, "%v", err)
	}
	row, _ := exception.Dict["lineno"].(py.Int)
	column, _ := exception.Dict["offset"].(py.Int)
	offset := len(s.text)
	if int(row) <= len(s.rows) {
		offset = int(s.rows[row-1]) + max(int(column), 1)
	}
	at := int(s.origins[min(offset, len(s.text))-1])
	message := invalidSyntax
	switch detail := fmt.Sprint(exception.Args); {
	case strings.Contains(detail, "can't") || strings.Contains(detail, "SetCtx"):
		message = invalidTarget
	case at > 0 && s.tokens[at-1].kind == indentToken:
		message = "unexpected indent"
	case at > 1 && s.tokens[at-1].kind == newlineToken && s.tokens[at-2].text == ":":
		message = "expected an indented block"
	}
	fail(int(s.tokens[at].line), "%s", message)
}

const (
	invalidSyntax = "invalid syntax"
	invalidTarget = "cannot assign to or delete this expression"
)

// A shapeCache remembers gpython's trees for short expressions. The lowered text holds no
// names or literals, so the strings that a puzzle passes to eval share few of them.
type shapeCache struct {
	sync.RWMutex
	trees map[string]ast.Mod
}

const (
	maxShapeBytes = 128
	maxShapes     = 2048
)

var shapes shapeCache

func (c *shapeCache) get(text []byte) ast.Mod {
	c.RLock()
	defer c.RUnlock()
	return c.trees[string(text)]
}

func (c *shapeCache) put(text string, tree ast.Mod) {
	c.Lock()
	defer c.Unlock()
	if c.trees == nil || len(c.trees) == maxShapes {
		c.trees = map[string]ast.Mod{}
	}
	c.trees[text] = tree
}

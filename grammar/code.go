package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/screen"
	"github.com/p3synth/p3synth/internal/py/syntax"
)

// Code is the compiled form of a Template rule, for enumerators.
type Code struct {
	Program *Program
	// Bounds holds the rule's condition, a Bound a hole.
	Bounds []Bound

	tree    syntax.Expr // the template, in which a hole is a set display of its number
	bound   []string    // the variables that the template binds
	free    []string    // the builtins and modules that it uses
	outline func() *outline
}

// A Program is a template that package enumerate can run. It takes the value of
// each hole, or for a hole with a variable a function of that variable.
type Program screen.Template

// holeNumber recognises a hole, such as {0}.
func holeNumber(e syntax.Expr) (int, bool) {
	if set, ok := e.(*syntax.Display); ok && set.Kind == syntax.SetOf && len(set.Items) == 1 {
		if literal, ok := set.Items[0].(*syntax.Const); ok {
			n, ok := literal.Value.(int64)
			return int(n), ok
		}
	}
	return 0, false
}

// Operator returns the operator of a template such as "{0} + {1}", or "" for any other.
func (c *Code) Operator() string {
	binary, ok := c.tree.(*syntax.Binary)
	if !ok {
		return ""
	}
	first, isHole := holeNumber(binary.X)
	second, _ := holeNumber(binary.Y)
	if !isHole || first != 0 || second != 1 {
		return ""
	}
	return binary.Op.String()
}

func (r *Rule) compile() (*Code, error) {
	if r.kind != Template {
		return nil, nil
	}
	tree, _, err := syntax.ParseExpr(r.template)
	if err != nil {
		return nil, fmt.Errorf("the template is not a Python expression: %w", err)
	}
	c := &Code{tree: tree, outline: sync.OnceValue(func() *outline { return outlineOf(tree) })}
	if err := c.survey(r.holes); err != nil {
		return nil, err
	}
	params := make([]string, len(r.holes))
	for i := range params {
		params[i] = "_hole" + strconv.Itoa(i)
	}
	body := syntax.Rewrite(tree, func(e syntax.Expr) syntax.Expr {
		n, ok := holeNumber(e)
		if !ok {
			return nil
		}
		call := &syntax.Call{Fn: &syntax.Name{ID: params[n]}}
		for _, v := range r.holes[n].variables {
			call.Args = append(call.Args, &syntax.Name{ID: v.name})
		}
		if call.Args == nil {
			return call.Fn
		}
		return call
	})
	template, err := screen.CompileTemplate(body, params)
	if err != nil {
		return nil, err
	}
	c.Program = (*Program)(template)
	c.Bounds, err = parseCondition(r.condition, r.holes)
	return c, err
}

// survey lists the template's names, and checks them and its holes against the signature.
func (c *Code) survey(holes []hole) (err error) {
	used := make([]bool, len(holes))
	syntax.Walk(c.tree, func(n syntax.Node) bool {
		switch e := n.(type) {
		case *syntax.Name:
			if !e.Var.Global() {
				c.bound = append(c.bound, e.ID)
				break
			}
			c.free = append(c.free, e.ID)
			if !isBuiltin(e.ID) {
				err = fmt.Errorf("%s is not a builtin, or one of the modules %s", e.ID, strings.Join(analysis.ImpliedModules, ", "))
			}
		case *syntax.Display:
			if number, ok := holeNumber(e); ok && number < len(holes) {
				used[number] = true
			} else if ok {
				err = fmt.Errorf("the hole {%d} has no type", number)
			}
		}
		return true
	})
	for i, h := range holes {
		if !used[i] {
			return fmt.Errorf("the template has no hole {%d}", i)
		}
		for _, v := range h.variables {
			if !slices.Contains(c.bound, v.name) {
				return fmt.Errorf("the template binds no variable %s", v.name)
			}
		}
	}
	return err
}

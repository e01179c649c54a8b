package lib

import (
	"errors"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// Eval is the builtin eval. It needs its caller's variables, so each executor
// handles a direct call itself, through PrepareEval.
var Eval = value.NewBuiltin("eval", "*args **keywords", func(t *value.Thread, _ []value.Value) value.Value {
	return t.Refuse("an indirect call of eval")
})

// PrepareEval does all of eval(args…) but run the expression. local and global
// look up the caller's variables, and return Fail for none. bound has a value
// for each variable of scope, or Fail if it is a builtin or undefined.
func PrepareEval(t *value.Thread, args []value.Value, local, global func(name string) value.Value) (e syntax.Expr, scope *syntax.Scope, bound []value.Value, ok bool) {
	t.Effects++
	if len(args) > 0 && args[0].Is(value.BytesKind) {
		t.Refuse("eval of bytes")
	}
	if len(args) < 1 || len(args) > 3 || !args[0].Is(value.StrKind) {
		return nil, nil, nil, t.Reject(value.TypeError, "eval() arg 1 must be a string, bytes or code object")
	}
	for i, names := range args[1:] {
		if names.IsNone() {
			continue
		} else if names.Type() != value.DictType || i == 0 && names.Dict().Get(t, value.ASCII("__builtins__")).OK() {
			t.Refuse("eval with a namespace that is not a plain dict of variables")
		}
		lookUp := func(name string) value.Value { return names.Dict().Get(t, value.Str(name)) }
		local = lookUp
		if i == 0 {
			global, local = lookUp, func(string) value.Value { return value.Fail }
		}
	}
	source := strings.TrimLeft(args[0].Str(), " \t")
	const stepsToStart, stepsPerByte, stepsPerToken, treeBytesPerByte = 1500, 3, 200, 200
	t.Charge(stepsToStart + stepsPerByte*len(source) + stepsPerToken*strings.Count(source, "("))
	t.Afford(treeBytesPerByte * len(source))
	e, scope, err := syntax.ParseExpr(source)
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
		t.Charge(stepsPerToken * len(source) / 4)
		if fault.TooLarge {
			t.Halt(value.OutOfMemory)
		}
		return nil, nil, nil, t.Reject(value.SyntaxError, "%s", value.Str(fault.Message))
	}
	if scope.LongDecimal {
		t.Nonportable |= value.NonportableDigits
	}
	nested := false
	syntax.Walk(e, func(n syntax.Node) bool {
		t.Charge(stepsPerToken)
		switch n := n.(type) {
		case *syntax.Const:
			const smallestNormal, stepsAtTheEnds = 0x1p-1022, 8000 // strconv is slow there
			if f, ok := n.Value.(float64); ok && f != 0 && (f < smallestNormal || !isFinite(f)) {
				t.Charge(stepsAtTheEnds)
			}
		case *syntax.Walrus:
			t.Refuse(":= within eval")
		case *syntax.Lambda, *syntax.Comp:
			nested = true
		}
		return true
	})
	if nested { // its code can outlive the call
		t.Reserve(treeBytesPerByte * len(source))
	}
	bound = make([]value.Value, len(scope.Vars))
	for i, v := range scope.Vars {
		if bound[i] = local(v.Name); !bound[i].OK() {
			bound[i] = global(v.Name)
		} else if nested {
			t.Refuse("eval of a lambda or a comprehension that names a local variable")
		}
	}
	return e, scope, bound, true
}

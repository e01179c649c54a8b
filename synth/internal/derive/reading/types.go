package reading

import (
	"cmp"
	"maps"
	"math/big"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// Types holds the likely types of variables.
type Types map[string]*eval.Type

// With returns the types after a value of some type is assigned to a target.
func (t Types) With(target term.Expr, of *eval.Type) Types {
	t = maps.Clone(t)
	t.bind(target, of)
	return t
}

// Within returns the types inside some clauses of a comprehension.
func (t Types) Within(clauses []syntax.Clause) Types {
	t = maps.Clone(t)
	for _, c := range clauses {
		t.bind(c.Target, Element(t.Of(c.Iter), 0))
	}
	return t
}

func (t Types) bind(target term.Expr, of *eval.Type) {
	if name := term.NameOf(target); name != "" {
		t[name] = of
	} else if list, ok := target.(*syntax.Display); ok {
		for i, item := range list.Items {
			t.bind(item, Element(of, i))
		}
	}
}

// Element returns the type of what a loop over a value gives in a round.
func Element(of *eval.Type, round int) *eval.Type {
	switch {
	case of == eval.Str:
		return of
	case len(of.Elems) == 0:
		return eval.Any
	case of.Kind == eval.TupleKind:
		return of.Elems[min(round, len(of.Elems)-1)]
	}
	return of.Elems[0]
}

// results gives the types of functions and methods that have only one.
var results = func() map[string]*eval.Type {
	byName := map[string]*eval.Type{}
	for of, names := range map[*eval.Type]string{
		eval.Int:              "len int ord round count index find rfind rindex gcd lcm isqrt floor ceil factorial comb bit_length",
		eval.Float:            "float sqrt log log2 log10 exp sin cos",
		eval.Bool:             "all any bool startswith endswith isdigit isalpha isupper islower is_integer",
		eval.Str:              "str chr bin hex oct repr format join lower upper swapcase title capitalize strip lstrip rstrip replace zfill removeprefix removesuffix",
		eval.ListOf(eval.Int): "range",
		eval.ListOf(eval.Str): "split splitlines",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = of
		}
	}
	return byName
}()

// Of returns the likely type of an expression, or Any. A range or a generator counts as a list.
func (t Types) Of(e term.Expr) *eval.Type {
	switch e := e.(type) {
	case *syntax.Name:
		return cmp.Or(t[e.ID], eval.Any)
	case *syntax.Const:
		return typeOfLiteral(e.Value)
	case *syntax.FString:
		return eval.Str
	case *syntax.Compare:
		return eval.Bool
	case *syntax.Logic:
		return t.Of(e.Operands[len(e.Operands)-1])
	case *syntax.Cond:
		return wider(t.Of(e.Then), t.Of(e.Else))
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return eval.Bool
		}
		return t.Of(e.X)
	case *syntax.Binary:
		if e.Op == syntax.Div {
			return eval.Float
		}
		return wider(t.Of(e.X), t.Of(e.Y))
	case *syntax.Index:
		of := t.Of(e.X)
		if _, isSlice := e.Index.(*syntax.Slice); isSlice {
			return of
		} else if of.Kind == eval.DictKind {
			return of.Elems[1]
		}
		i, _ := term.IntOf(e.Index)
		return Element(of, int(max(i, 0)))
	case *syntax.Display:
		if e.Kind == syntax.TupleOf {
			return eval.TupleOf(t.each(e.Items, t.Of)...)
		}
		return collection(e.Kind, append(t.each(e.Items, t.Of), eval.Any)[0])
	case *syntax.Dict:
		if len(e.Keys) > 0 {
			return eval.DictOf(t.Of(e.Keys[0]), t.Of(e.Values[0]))
		}
	case *syntax.Comp:
		inner := t.Within(e.Clauses)
		if e.Key != nil {
			return eval.DictOf(inner.Of(e.Key), inner.Of(e.Item))
		}
		return collection(e.Kind, inner.Of(e.Item))
	case *syntax.Call:
		return t.ofCall(e)
	}
	return eval.Any
}

func (Types) each(list []term.Expr, typeOf func(term.Expr) *eval.Type) (types []*eval.Type) {
	for _, e := range list {
		types = append(types, typeOf(e))
	}
	return types
}

func typeOfLiteral(value any) *eval.Type {
	switch value.(type) {
	case int64, *big.Int:
		return eval.Int
	case float64:
		return eval.Float
	case string:
		return eval.Str
	case bool:
		return eval.Bool
	}
	return eval.Any
}

func collection(kind syntax.Collection, element *eval.Type) *eval.Type {
	if kind == syntax.SetOf {
		return eval.SetOf(element)
	}
	return eval.ListOf(element)
}

// wider returns the type that arithmetic on two types gives.
func wider(a, b *eval.Type) *eval.Type {
	if b != eval.Any && (a == eval.Any || a == eval.Bool || a == eval.Int && b != eval.Bool || a == eval.ListOf(eval.Any) && b != eval.Int) {
		return b
	}
	return a
}

func (t Types) ofCall(e *syntax.Call) *eval.Type {
	name, args := term.NameOf(e.Fn), e.Args
	if method, ok := e.Fn.(*syntax.Attr); ok {
		if name = method.Name; len(args) == 0 {
			args = []term.Expr{method.X}
		}
	}
	if name == "round" && len(args) > 1 {
		return t.Of(args[0])
	} else if of := results[name]; of != nil || len(args) == 0 {
		return cmp.Or(of, eval.Any)
	}
	first := t.Of(args[0])
	switch element := Element(first, 0); name {
	case "abs", "pow", "copy":
		return first
	case "min", "max", "next":
		if len(args) > 1 && name != "next" {
			return wider(first, t.Of(args[1]))
		}
		return element
	case "sum", "prod":
		return wider(eval.Int, element)
	case "list", "sorted", "reversed", "iter", "keys", "islice":
		return eval.ListOf(element)
	case "set":
		return eval.SetOf(element)
	case "enumerate":
		return eval.ListOf(eval.TupleOf(eval.Int, element))
	case "zip":
		return eval.ListOf(eval.TupleOf(t.each(args, func(e term.Expr) *eval.Type { return Element(t.Of(e), 0) })...))
	}
	return eval.Any
}

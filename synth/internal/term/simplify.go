package term

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// rewrites each give a plainer form of an expression.
const rewrites = `
A * 1 -> A
1 * A -> A
A * -1 -> -A
A // 1 -> A
A // -1 -> -A
A / 1 -> A
A / -1 -> -A
0 // A -> 0
0 / A -> 0
A - B * -C -> A + B * C
A + B * -C -> A - B * C
A ** 1 -> A
(A - A % B) // B -> A // B
A - A // B * B -> A % B
-A // -B -> A // B
-A / -B -> A / B
-A * -B -> A * B
A * (B * -C) -> -(A * B * C)
'' + A -> A
A + '' -> A
[] + A -> A
A + [] -> A
[A] + [B] -> [A, B]
[A] * 0 -> []
A == A -> True
A <= A -> True
A >= A -> True
A != A -> False
A is True -> A == True
A is False -> A == False
A if True else B -> A
A if False else B -> B
A if B else A -> A
True if A else False -> A
False if A else True -> not A
A[0:B] -> A[:B]
A[B:len(A)] -> A[B:]
A[:len(A)] -> A
A[0:] -> A
A[::-1][::-1] -> A
range(0, A) -> range(A)
range(A, B, 1) -> range(A, B)
range(A)[0] -> 0
range(A, B)[0] -> A
itertools.count(0) -> itertools.count()
len([A] * B) -> B
len(range(A)) -> A
len(list(A)) -> len(A)
sum([A] * B) -> A * B
sum([A]) -> A
sum(A + [B]) -> sum(A) + B
sum(list(A)) -> sum(A)
sum(A for A in B) -> sum(B)
sum(-A for B in C) -> -sum(A for B in C)
sum(-A for B in C if D) -> -sum(A for B in C if D)
math.prod(A for A in B) -> math.prod(B)
int(str(A)) -> int(A)
int(int(A)) -> int(A)
str(str(A)) -> str(A)
list(list(A)) -> list(A)
list(sorted(A)) -> sorted(A)
sorted(list(A)) -> sorted(A)
sorted(sorted(A)) -> sorted(A)
sorted(set(range(A))) -> list(range(A))
sorted(set(range(A, B))) -> list(range(A, B))
[A[B] for B in range(len(A))] -> list(A)
A.join(B for B in C) -> A.join(C)
A.join(list(B)) -> A.join(B)
''.join([A]) -> A
''.join([A] * B) -> A * B
len('') -> 0
len(sorted(A)) -> len(A)
[A, B] != [] -> True
itertools.islice((A for A in B), C) -> itertools.islice(B, C)
list(itertools.islice(itertools.count(), A)) -> list(range(A))
list(itertools.islice(itertools.count(A), B)) -> list(range(A, A + B))
False == A -> not A
min([A, B]) -> min(A, B)
max([A, B]) -> max(A, B)
sum([A, B]) -> A + B
sum([A, B, C]) -> A + B + C
math.prod(list(A)) -> math.prod(A)
set(list(A)) -> set(A)
A.ljust(B, ' ') -> A.ljust(B)
A[1:][0] -> A[1]
A[:-1][-1] -> A[-2]
A[::-1][0] -> A[-1]
A if not B else C -> C if B else A
enumerate(list(A)) -> enumerate(A)
zip(list(A), B) -> zip(A, B)
zip(A, list(B)) -> zip(A, B)
`

type rewrite struct{ from, to Expr }

// rewritesOf groups the rewrites by the kind of expression that they apply to.
var rewritesOf = sync.OnceValue(func() map[reflect.Type][]rewrite {
	groups := map[reflect.Type][]rewrite{}
	for line := range strings.Lines(strings.TrimSpace(rewrites)) {
		from, to, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		kind := reflect.TypeOf(parse(from))
		groups[kind] = append(groups[kind], rewrite{parse(from), parse(to)})
	}
	return groups
})

// Simplify returns an expression in the form that a person would write. It assumes that the
// expression has no effects and that the builtins are Python's own, so test what it gives.
func Simplify(e Expr) Expr { return simplifyTop(Map(e, Simplify)) }

// simplified fills a template with parts that are simple already.
func (p *Parts) simplified(template Expr) Expr {
	if slot := p.slot(template); slot != nil {
		return *slot
	}
	return simplifyTop(Map(template, p.simplified))
}

func simplifyTop(e Expr) Expr {
	for _, r := range rewritesOf()[reflect.TypeOf(e)] {
		var p Parts
		if p.unify(r.from, e) {
			return p.simplified(r.to)
		}
	}
	switch e := e.(type) {
	case *syntax.Unary:
		if list, ok := e.X.(*syntax.Display); ok && e.Op == syntax.Not && plain(list) {
			return &syntax.Const{Value: len(list.Items) == 0}
		} else if e.Op == syntax.Not {
			return Not(e.X)
		}
		return arithmetic(e)
	case *syntax.Binary:
		return arithmetic(e)
	case *syntax.Logic:
		if e.Op == syntax.And {
			return And(chained(operands(syntax.And, And(e.Operands...)))...)
		}
		return Or(e.Operands...)
	case *syntax.Compare:
		return comparison(e)
	case *syntax.Index:
		list, isList := e.X.(*syntax.Display)
		if i, ok := IntOf(e.Index); ok && isList && plain(list) && max(i, -i-1) < int64(len(list.Items)) {
			return list.Items[(int(i)+len(list.Items))%len(list.Items)]
		}
	case *syntax.Starred:
		if m := Match(e.X, "list(A)"); m != nil {
			return &syntax.Starred{X: m.A}
		}
	case *syntax.Call:
		return call(e)
	case *syntax.Comp:
		return comprehension(e)
	}
	return e
}

func plain(list *syntax.Display) bool { return !slices.ContainsFunc(list.Items, syntax.IsStarred) }

// consumers are the functions that take a generator as well as a list.
var consumers = []string{"all", "any", "sum", "min", "max", "sorted", "join", "prod", "set"}

// collectors are the functions that a comprehension can stand in for.
var collectors = map[string]syntax.Collection{"list": syntax.ListOf, "set": syntax.SetOf}

func call(e *syntax.Call) Expr {
	if m := Match(e, "sum(A for B in C)", "math.prod(A for B in C)"); m != nil && !Mentions(m.A, Free(m.B)...) {
		if NameOf(e.Fn) == "sum" {
			return Simplify(m.Fill("A * len(C)"))
		}
		return Simplify(m.Fill("A ** len(C)"))
	}
	if len(e.Args) != 1 || e.Keywords != nil {
		return e
	}
	function := NameOf(e.Fn)
	if method, ok := e.Fn.(*syntax.Attr); ok {
		function = method.Name
	}
	n, isInt := IntOf(e.Args[0])
	switch arg := e.Args[0].(type) {
	case *syntax.Comp:
		if arg.Kind == syntax.ListOf && slices.Contains(consumers, function) {
			return simplifyTop(Build("A(B)", e.Fn, Loop(syntax.GeneratorOf, arg.Item, arg.Clauses...)))
		} else if kind, ok := collectors[function]; ok && (arg.Kind == syntax.ListOf || arg.Kind == syntax.GeneratorOf) {
			return simplifyTop(Loop(kind, arg.Item, slices.Clone(arg.Clauses)...))
		}
	case *syntax.Display:
		if arg.Kind == syntax.ListOf && plain(arg) && function == "len" {
			return Int(int64(len(arg.Items)))
		} else if arg.Kind == syntax.ListOf && function == "list" {
			return arg
		} else if arg.Kind == syntax.ListOf && function == "set" && len(arg.Items) > 0 {
			return &syntax.Display{Kind: syntax.SetOf, Items: arg.Items}
		}
	}
	switch {
	case isInt && function == "str":
		return &syntax.Const{Value: strconv.FormatInt(n, 10)}
	case isInt && function == "float" && n >= 0:
		return &syntax.Const{Value: float64(n)}
	case isInt && (function == "int" || function == "round"):
		return e.Args[0]
	}
	return e
}

// comprehension gives each clause at most one test, and loops over a list's source in place of the list.
func comprehension(e *syntax.Comp) Expr {
	for i := range e.Clauses { // Map made them anew
		c := &e.Clauses[i]
		if m := Match(c.Iter, "list(A)"); m != nil {
			c.Iter = m.A
		}
		if pair := Match(c.Target, "(A, B)"); pair != nil && NameOf(pair.A) != "" && Count(e, pair.A) == 1 {
			if m := Match(c.Iter, "enumerate(A)"); m != nil {
				c.Target, c.Iter = pair.B, m.A
			}
		}
		if tests := chained(operands(syntax.And, And(c.Ifs...))); Equal(tests[0], True) {
			c.Ifs = nil
		} else {
			c.Ifs = []Expr{And(tests...)}
		}
	}
	if m := Match(e, "[A for A in B]", "{A for A in B}"); m != nil && NameOf(m.A) != "" { // a pattern would make tuples of lists
		if e.Kind == syntax.SetOf {
			return m.simplified(parse("set(B)"))
		}
		return m.simplified(parse("list(B)"))
	}
	if m := Match(e, "[A for B in [C] * D]", "(A for B in [C] * D)", "[A for B in [C]]", "(A for B in [C])"); m != nil && NameOf(m.B) != "" {
		return Simplify(Build("[A] * B", Set(m.A, NameOf(m.B), m.C), cmp.Or(m.D, Int(1))))
	}
	inner, nested := e.Clauses[0].Iter.(*syntax.Comp)
	if name := NameOf(e.Clauses[0].Target); nested && inner.Kind != syntax.SetOf && e.Key == nil && inner.Key == nil &&
		name != "" && len(e.Clauses) == 1 && !Mentions(Build("[A, B]", e.Item, And(e.Clauses[0].Ifs...)), Bound(inner)...) {
		const mostCopies = 2
		if test := And(e.Clauses[0].Ifs...); Count(e.Item, Name(name))+Count(test, Name(name)) <= mostCopies {
			return Simplify(Loop(e.Kind, Set(e.Item, name, inner.Item), Where(inner.Clauses, Set(test, name, inner.Item))...))
		}
	}
	return e
}

func comparison(e *syntax.Compare) Expr {
	if s, ok := literal[string](e.Operands[0]); ok && len(e.Ops) == 1 && e.Ops[0] <= syntax.NotEq {
		if t, ok := literal[string](e.Operands[1]); ok {
			return &syntax.Const{Value: s == t == (e.Ops[0] == syntax.Eq)}
		}
	}
	a, left := IntOf(e.Operands[0])
	b, right := IntOf(e.Operands[1])
	if !left || !right || len(e.Ops) > 1 || e.Ops[0] > syntax.GreaterEq {
		return e
	}
	return &syntax.Const{Value: [...]bool{a == b, a != b, a < b, a <= b, a > b, a >= b}[e.Ops[0]-syntax.Eq]}
}

package eval

import (
	"fmt"
	"slices"

	"github.com/p3synth/p3synth/internal/py/lib"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

const answerTypes = "answers are int, float, str, bool, None, Any, Literal, and List, Set, Tuple, Dict, Sequence, Mapping and unions of these"

// ParseType reads an annotation such as "List[int]", "dict" or "str | None".
func ParseType(annotation string) (parsed *Type, err error) {
	if _, _, err := syntax.ParseExpr(annotation); err != nil {
		return nil, fmt.Errorf("type %q: %w", annotation, err)
	}
	t := value.Borrow()
	defer t.Return()
	noGlobals := func(string) value.Value { return value.Fail }
	if t.Run(value.Unlimited, func() { parsed = typeOfHint(t, value.Str(annotation), noGlobals) }) != nil || parsed == nil {
		return nil, fmt.Errorf("type %q: %s", annotation, answerTypes)
	}
	return parsed, nil
}

// typeOfHint returns the type that the value of an annotation stands for, or nil. As in
// typing.get_type_hints, a string in it is evaluated among the globals as they are now.
func typeOfHint(t *value.Thread, hint value.Value, global func(name string) value.Value) *Type {
	const mostParts = 500 // an alias can name itself, and aliases of aliases can double it again and again
	return (&hintReader{t, global, mostParts}).read(hint)
}

type hintReader struct {
	t         *value.Thread
	global    func(name string) value.Value
	partsLeft int
}

// bareTypes says what each name stands for when no brackets follow it.
var bareTypes = map[string]*Type{
	"int": Int, "float": Float, "str": Str, "bool": Bool, "NoneType": None, "Any": Any, "object": Any,
	"list": ListOf(Any), "set": SetOf(Any), "tuple": VariadicOf(Any), "dict": DictOf(Any, Any),
	"List": ListOf(Any), "Set": SetOf(Any), "Tuple": VariadicOf(Any), "Dict": DictOf(Any, Any),
}

// abstractTypes says which containers each of typing's abstract classes allows.
var abstractTypes = map[string][]Kind{
	"Iterable": {ListKind, TupleKind, SetKind}, "Collection": {ListKind, TupleKind, SetKind},
	"Sequence": {ListKind, TupleKind}, "MutableSequence": {ListKind},
	"AbstractSet": {SetKind}, "MutableSet": {SetKind},
	"Mapping": {DictKind}, "MutableMapping": {DictKind},
}

// abstractOf returns the union of containers of these kinds, with any contents if there are no elems. It may return nil.
func abstractOf(kinds []Kind, elems []*Type) *Type {
	count := 1
	if kinds[0] == DictKind {
		count = 2
	}
	if elems == nil {
		elems = slices.Repeat([]*Type{Any}, count)
	} else if len(elems) != count {
		return nil
	}
	return unionOf(convert(kinds, func(kind Kind) *Type { return container(kind, kind == TupleKind, elems...) }))
}

func (r *hintReader) read(hint value.Value) *Type {
	r.partsLeft--
	switch {
	case r.partsLeft < 0:
		return nil
	case hint.IsNone():
		return None
	case hint.Is(value.StrKind):
		return r.read(r.unquote(hint.Str()))
	}
	name, inBrackets := lib.Hint(hint)
	if kinds := abstractTypes[name]; kinds != nil && !inBrackets.OK() {
		return abstractOf(kinds, nil)
	} else if !inBrackets.OK() {
		return bareTypes[name]
	}
	args := []value.Value{inBrackets}
	if inBrackets.Is(value.TupleKind) {
		args = inBrackets.Tuple()
	}
	switch {
	case name == "Literal" && len(args) > 0:
		return r.literal(args)
	case name == "Annotated" && len(args) > 1:
		return r.read(args[0])
	case bareTypes[name] == VariadicOf(Any) && len(args) == 2 && args[1].Same(value.Ellipsis):
		if elem := r.read(args[0]); elem != nil {
			return VariadicOf(elem)
		}
		return nil
	}
	return subscripted(name, convert(args, r.read))
}

// literal returns Literal[args…], or nil.
func (r *hintReader) literal(args []value.Value) *Type {
	const bytesPerPart = 64
	scalars := []value.Kind{value.IntKind, value.BigIntKind, value.StrKind, value.BoolKind, value.NoneKind}
	choices := make([]Value, len(args))
	for i, arg := range args {
		if !slices.Contains(scalars, arg.Kind()) {
			return nil
		}
		r.partsLeft--
		if arg.Is(value.StrKind) {
			r.partsLeft -= len(arg.Str()) / bytesPerPart
		} else if arg.Is(value.BigIntKind) {
			r.partsLeft -= len(arg.Big().Bits())
		}
		if r.partsLeft < 0 {
			return nil
		}
		choices[i] = Value(value.Clone(arg))
	}
	return literalOf(choices)
}

// subscripted returns the type name[elems…], or nil.
func subscripted(name string, elems []*Type) *Type {
	switch bare := bareTypes[name]; {
	case slices.Contains(elems, nil):
		return nil
	case abstractTypes[name] != nil && len(elems) > 0:
		return abstractOf(abstractTypes[name], elems)
	case name == "Optional":
		return unionOf(append(elems, None))
	case name == "Union" && len(elems) > 0:
		return unionOf(elems)
	case bare != nil && (bare.Kind == TupleKind || len(elems) > 0 && len(elems) == len(bare.Elems)):
		return container(bare.Kind, false, elems...)
	}
	return nil
}

// unquote returns the value of a quoted annotation, or Fail.
func (r *hintReader) unquote(text string) value.Value {
	const stepsPerByte = 200
	r.t.Charge(stepsPerByte * len(text))
	e, _, err := syntax.ParseExpr(text)
	if err != nil {
		return value.Fail
	}
	defer r.t.Clear()
	return r.evaluate(e)
}

// evaluate knows the expressions that hints are made of, and gives Fail for any other.
func (r *hintReader) evaluate(e syntax.Expr) value.Value {
	switch e := e.(type) {
	case *syntax.Const:
		return value.Constant(e.Value)
	case *syntax.Name:
		if v := r.global(e.ID); v.OK() {
			return v
		}
		if v := lib.Lookup(e.ID); v.OK() {
			return v
		}
		return lib.Exports("typing")[e.ID] // a quoted hint often goes without its import
	case *syntax.Unary:
		if number := r.evaluate(e.X); number.OK() && e.Op == syntax.Neg {
			return r.t.Sub(value.Int(0), number)
		}
	case *syntax.Attr:
		if module := r.evaluate(e.X); module.OK() {
			return r.t.Attr(module, e.Name)
		} else if name, ok := e.X.(*syntax.Name); ok && name.ID == "typing" {
			r.t.Clear()
			return lib.Import(r.t, name.ID, e.Name)
		}
	case *syntax.Index:
		if parts := r.evaluateAll(e.X, e.Index); parts != nil {
			return r.t.GetItem(parts[0], parts[1])
		}
	case *syntax.Binary:
		if parts := r.evaluateAll(e.X, e.Y); parts != nil && e.Op == syntax.BitOr {
			return r.t.Binary(e.Op, parts[0], parts[1])
		}
	case *syntax.Display:
		if parts := r.evaluateAll(e.Items...); parts != nil && e.Kind == syntax.TupleOf {
			return value.Tuple(parts)
		}
	}
	return value.Fail
}

// evaluateAll returns nil if any fails.
func (r *hintReader) evaluateAll(exprs ...syntax.Expr) []value.Value {
	values := make([]value.Value, len(exprs))
	for i, e := range exprs {
		if values[i] = r.evaluate(e); !values[i].OK() {
			return nil
		}
	}
	return values
}

// postponeAnnotations carries out "from __future__ import annotations", which puts every annotation in quotes.
func (s *source) postponeAnnotations() {
	at := slices.IndexFunc(s.tree.Body, func(statement syntax.Stmt) bool {
		i, ok := statement.(*syntax.Import)
		return ok && i.Module == "__future__" && i.Member == "annotations"
	})
	if at < 0 {
		return
	}
	s.tree.Body[at] = &syntax.Pass{}
	quote := func(annotation *syntax.Expr) {
		if e := *annotation; e != nil {
			*annotation = &syntax.Const{Pos: syntax.Pos{Line: e.SourceLine()}, Value: syntax.Print(e)}
		}
	}
	s.walk(func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.AnnAssign:
			quote(&n.Annotation)
		case *syntax.Def:
			quote(&n.Func.Returns)
			for i := range n.Func.Params {
				quote(&n.Func.Params[i].Annotation)
			}
		}
	})
}

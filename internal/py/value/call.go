package value

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
)

// A Callable is an Object that can be called. It may neither keep nor change the slices.
type Callable interface {
	Object
	Call(t *Thread, args []Value, keywords []Keyword) Value
}

// A Keyword is a named argument.
type Keyword struct {
	Name  string
	Value Value
}

// Call returns fn(args…).
func (t *Thread) Call(fn Value, args []Value, keywords []Keyword) Value {
	callable, ok := fn.Object().(Callable)
	if !ok {
		return t.Raise(TypeError, "'%t' object is not callable", fn)
	}
	t.Charge(4)
	return callable.Call(t, args, keywords)
}

// Apply is Call with positional arguments, which it keeps off the heap.
func (t *Thread) Apply(fn Value, args ...Value) Value {
	slots := t.Stack.Push(len(args))
	CopyFew(slots, args)
	result := t.Call(fn, slots, nil)
	t.Stack.Pop(len(args))
	return result
}

// AddKeywords appends the entries of "**mapping" to keywords.
func (t *Thread) AddKeywords(keywords []Keyword, mapping Value) ([]Keyword, bool) {
	if !mapping.Is(DictKind) {
		return nil, t.Reject(TypeError, "argument after ** must be a mapping, not %t", mapping)
	}
	t.Charge(10 * mapping.Dict().Len())
	for key, item := range mapping.Dict().All() {
		if !key.Is(StrKind) {
			return nil, t.Reject(TypeError, "keywords must be strings")
		}
		keywords = append(keywords, Keyword{key.Str(), item})
	}
	return keywords, true
}

// A Signature says how arguments reach a function's parameters.
type Signature struct {
	Name   string
	Params []Param
	// Positional counts the parameters that take an argument by position, and
	// Required those of them that have no default.
	Positional, Required int

	intricate bool // some parameter is starred, or must be given by name
}

// A Param is a parameter of a Signature.
type Param struct {
	Name     string
	Kind     syntax.ParamKind
	Optional bool
}

// SignatureOf returns the signature of a function in the syntax tree.
func SignatureOf(f *syntax.Func) Signature {
	s := Signature{Name: f.Name}
	for _, p := range f.Params {
		s.add(Param{p.Name.ID, p.Kind, p.Default != nil})
	}
	return s
}

func (s *Signature) add(p Param) {
	s.Params = append(s.Params, p)
	if p.Kind <= syntax.Positional {
		s.Positional++
		if !p.Optional {
			s.Required++
		}
	} else if !p.Optional {
		s.intricate = true
	}
}

// Plain reports whether every parameter can be given by position.
func (s *Signature) Plain() bool { return s.Positional == len(s.Params) }

// Bind fills slots, one a parameter, from the arguments of a call. An omitted
// optional parameter gets its entry in defaults, or Fail if defaults is nil.
func (s *Signature) Bind(t *Thread, slots, args []Value, keywords []Keyword, defaults []Value) bool {
	given := copy(slots[:s.Positional], args)
	clear(slots[given:len(s.Params)])
	if !s.Plain() && s.Params[s.Positional].Kind == syntax.VarArgs {
		t.Charge(len(args))
		slots[s.Positional] = t.Tuple(args[given:]...)
	} else if given < len(args) {
		return t.Reject(TypeError, "%s() takes at most %s arguments (%s given)", Str(s.Name), Int(s.Positional), Int(len(args)))
	}
	var rest *Dict
	if last := len(s.Params) - 1; last >= 0 && s.Params[last].Kind == syntax.VarKeywords {
		rest = t.NewDict()
		slots[last] = rest.Value()
	}
	for _, k := range keywords {
		t.Charge(4 + len(s.Params))
		i := slices.IndexFunc(s.Params, func(p Param) bool {
			return p.Name == k.Name && (p.Kind == syntax.Positional || p.Kind == syntax.KeywordOnly)
		})
		switch {
		case i >= 0 && !slots[i].OK():
			slots[i] = k.Value
		case i < 0 && rest == nil:
			return t.Reject(TypeError, "%s() got an unexpected keyword argument %r", Str(s.Name), Str(k.Name))
		case i >= 0 || rest.Get(t, Str(k.Name)).OK():
			return t.Reject(TypeError, "%s() got multiple values for argument %r", Str(s.Name), Str(k.Name))
		default:
			rest.Put(t, Str(k.Name), k.Value)
		}
	}
	for i := given; i < len(s.Params); i++ {
		switch {
		case slots[i].OK():
		case !s.Params[i].Optional:
			return t.Reject(TypeError, "%s() missing required argument %r", Str(s.Name), Str(s.Params[i].Name))
		case defaults != nil:
			slots[i] = defaults[i]
		}
	}
	return true
}

// A Builtin is a function written in Go.
type Builtin struct {
	Immutable
	Signature
	// Fn gets one argument a parameter, with Fail for an omitted one. It may
	// neither keep nor change the slice.
	Fn func(t *Thread, args []Value) Value
	// Direct, if set, serves the calls that have no keywords, and gets their arguments as they are.
	Direct func(t *Thread, args []Value) Value
	// Impure says that equal arguments may give different results, or that a call has effects beyond them.
	Impure bool
}

// NewBuiltin declares a function. params is as in Python, separated by spaces,
// with "?" after an optional name: "iterable / * key? reverse?", or "*args **keywords".
func NewBuiltin(name, params string, fn func(t *Thread, args []Value) Value) *Builtin {
	b := &Builtin{Signature: Signature{Name: name}, Fn: fn}
	kind := syntax.Positional
	if strings.Contains(params, "/") {
		kind = syntax.PositionalOnly
	}
	for word := range strings.FieldsSeq(params) {
		switch {
		case word == "/":
			kind = syntax.Positional
		case strings.HasPrefix(word, "**"):
			b.add(Param{word[2:], syntax.VarKeywords, false})
		case word[0] == '*':
			kind = syntax.KeywordOnly
			if word != "*" {
				b.add(Param{word[1:], syntax.VarArgs, false})
			}
		default:
			name, optional := strings.CutSuffix(word, "?")
			b.add(Param{name, kind, optional})
		}
	}
	return b
}

// Type implements Object.
func (*Builtin) Type() *Type { return BuiltinType }

// Call implements Callable.
func (b *Builtin) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if b.Impure {
		t.Effects++
	}
	simple := len(keywords) == 0 && !b.intricate && len(args) >= b.Required && len(args) <= b.Positional
	if simple && len(args) == len(b.Params) {
		return b.Fn(t, args)
	}
	if b.Direct != nil && len(keywords) == 0 {
		return b.Direct(t, args)
	}
	slots, result := t.Stack.Push(len(b.Params)), Fail
	if simple {
		for i := range slots {
			slots[i] = Fail
			if i < len(args) {
				slots[i] = args[i]
			}
		}
	}
	if simple || b.Bind(t, slots, args, keywords, nil) {
		result = b.Fn(t, slots)
	}
	t.Stack.Pop(len(slots))
	return result
}

type boundMethod struct {
	method *Builtin
	self   Value
}

func (*boundMethod) Type() *Type { return BuiltinType }

func (m *boundMethod) Call(t *Thread, args []Value, keywords []Keyword) Value {
	all := t.Stack.Push(1 + len(args))
	all[0] = m.self
	CopyFew(all[1:], args)
	result := m.method.Call(t, all, keywords)
	t.Stack.Pop(len(all))
	return result
}

// An unboundMethod, such as str.lower, checks the receiver that methods take on trust.
type unboundMethod struct {
	Immutable
	method *Builtin
	class  *Type
}

func (*unboundMethod) Type() *Type { return BuiltinType }

func (m *unboundMethod) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if len(args) == 0 || !args[0].Type().Extends(m.class) {
		return t.Raise(TypeError, "descriptor '%s' needs a '%s' object", Str(m.method.Name), Str(m.class.Name))
	}
	return m.method.Call(t, args, keywords)
}

// sameObject reports whether a is b. Each mention of a method such as str.lower makes an Object, where CPython has one.
func sameObject(a, b Object) bool {
	x, _ := a.(*unboundMethod)
	y, _ := b.(*unboundMethod)
	return a == b || x != nil && y != nil && *x == *y
}

package infer

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A signature gives the kinds of the arguments, the receiver first, and of the result. 0 says nothing.
// The last kind of argument also serves for any further ones.
type signature struct {
	args   []kind
	result kind
}

func signatures(table map[string]signature) map[string]signature {
	byName := map[string]signature{}
	for names, s := range table {
		for name := range strings.FieldsSeq(names) {
			byName[name] = s
		}
	}
	return byName
}

// The functions and methods whose results do not hang on their arguments. A module's functions go by their own names.
var (
	plainFunctions = signatures(map[string]signature{
		"len":                               {[]kind{container}, integer},
		"str repr format":                   {[]kind{0}, text},
		"ord":                               {[]kind{text}, integer},
		"chr bin hex oct":                   {[]kind{integer}, text},
		"gcd lcm factorial isqrt comb perm": {[]kind{integer}, integer},
		"floor ceil trunc":                  {[]kind{number}, integer},
		"sqrt log log2 log10 exp sin cos tan atan atan2 hypot radians degrees fabs": {[]kind{number}, float},
		"isclose isnan isinf isfinite":                                              {[]kind{float}, boolean},
		"int":                                                                       {[]kind{number | text | boolean, integer}, integer},
		"float":                                                                     {[]kind{number | text}, float},
		"eval":                                                                      {[]kind{text, 0}, 0},
	})
	plainMethods = signatures(map[string]signature{
		"lower upper title capitalize swapcase casefold strip lstrip rstrip removeprefix removesuffix":                 {[]kind{text}, text},
		"isalpha isdigit isalnum isupper islower isspace istitle isnumeric isdecimal isascii isprintable isidentifier": {[]kind{text}, boolean},
		"startswith endswith":                 {[]kind{text, text | tuple, integer}, boolean},
		"find rfind rindex":                   {[]kind{text, text, integer}, integer},
		"replace":                             {[]kind{text, text, text, integer}, text},
		"center ljust rjust zfill expandtabs": {[]kind{text, integer, text}, text},
		"format format_map translate":         {[]kind{text, 0}, text},
		"encode maketrans":                    {[]kind{text}, 0},
		"split rsplit splitlines":             {[]kind{text, text, integer}, list},
		"partition rpartition":                {[]kind{text}, tuple},
		"bit_length bit_count to_bytes":       {[]kind{integer, 0}, integer},
		"is_integer":                          {[]kind{float}, boolean},
		"reverse":                             {[]kind{list}, 0},
		"clear":                               {[]kind{list | dict | set}, 0},
	})
)

func (s signature) apply(args []*slot) *slot {
	for i, arg := range args {
		if kinds := s.args[min(i, len(s.args)-1)]; kinds != 0 {
			arg.expect(kinds, sure)
		}
	}
	switch s.result {
	case 0:
		return new(slot)
	case integer:
		return of(number).expect(integer, likely)
	case list, tuple:
		return holding(s.result, of(text))
	}
	return of(s.result)
}

// builtinName returns the name of the builtin or the library function that e refers to, or "".
func builtinName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		if e.Var.Global() {
			return e.ID
		}
	case *syntax.Attr:
		if module, ok := e.X.(*syntax.Name); ok && slices.Contains(modules, module.ID) && module.Var.Global() {
			return e.Name
		}
	}
	return ""
}

var modules = strings.Fields("collections copy functools heapq itertools math operator")

var kindsOfClasses = map[string]kind{
	"int": integer, "float": float, "str": text, "bool": boolean, "list": list, "dict": dict, "tuple": tuple, "set": set,
}

// testedFor notes that the puzzle asks whether s has a class, or one of several.
func (s *slot) testedFor(classes syntax.Expr) {
	syntax.Walk(classes, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			s.show(kindsOfClasses[name.ID])
			s.root().tested |= kindsOfClasses[name.ID]
		}
		return true
	})
}

func (r *reader) call(e *syntax.Call) *slot {
	if f := r.ownFunction(e.Fn); f != nil {
		return r.callOwn(f, e)
	}
	args := r.exprs(e.Args)
	r.arguments[e] = args
	var key syntax.Expr
	for _, keyword := range e.Keywords {
		r.expr(keyword.X)
		if keyword.Name == "key" {
			key = keyword.X
		}
	}
	name := builtinName(e.Fn)
	if method, ok := e.Fn.(*syntax.Attr); ok && name == "" {
		receiver := r.expr(method.X)
		if method.Name == "sort" {
			r.apply(key, r.itemOf(receiver.expect(list, sure)))
		}
		return r.method(receiver, method.Name, args, e.Args)
	} else if len(args) == 0 {
		return slotOfKind(kindsOfClasses[name])
	} else if key != nil && len(args) == 1 {
		r.apply(key, r.itemOf(args[0]))
	}
	return r.higherOrder(name, args, e.Args)
}

// ownFunction returns the function of the puzzle's that e refers to, or nil.
func (r *reader) ownFunction(e syntax.Expr) *syntax.Func {
	switch e := e.(type) {
	case *syntax.Name:
		return r.functions[e.Var]
	case *syntax.Lambda:
		return e.Func
	}
	return nil
}

// positional returns the slots of the parameters that take arguments by position.
func (r *reader) positional(f *syntax.Func) (params []*slot) {
	for _, param := range f.Params {
		if param.Kind <= syntax.Positional {
			params = append(params, r.variable(param.Name))
		}
	}
	return params
}

func (r *reader) callOwn(f *syntax.Func, e *syntax.Call) *slot {
	r.expr(e.Fn)
	params := r.positional(f)
	for i, arg := range e.Args {
		if star, ok := arg.(*syntax.Starred); ok && i < len(params) {
			r.expr(star.X).expect(tuple, sure).unpack(params[i:max(i, len(params)-(len(e.Args)-1-i))])
			break
		}
		s := r.expr(arg)
		if i < len(params) {
			join(params[i], s)
		}
	}
	for _, keyword := range e.Keywords {
		s := r.expr(keyword.X)
		for _, param := range f.Params {
			if param.Name.ID == keyword.Name {
				join(r.variable(param.Name), s)
			} else if keyword.Name == "" && param.Kind != syntax.VarArgs && param.Kind != syntax.VarKeywords {
				join(s.expect(dict, sure).field(value.Str(param.Name.ID)), r.variable(param.Name))
			}
		}
	}
	return slotIn(r.results, f)
}

// apply returns the result of a function that is passed as an argument. It may be nil.
func (r *reader) apply(function syntax.Expr, args ...*slot) *slot {
	if f := r.ownFunction(function); f != nil {
		for i, param := range r.positional(f) {
			if i < len(args) {
				join(param, args[i])
			}
		}
		return slotIn(r.results, f)
	} else if method, ok := function.(*syntax.Attr); ok && builtinName(method.X) == "str" && len(args) > 0 {
		return r.method(args[0], method.Name, args[1:], nil)
	} else if len(args) == 0 {
		return new(slot)
	}
	return r.builtin(builtinName(function), args)
}

func (r *reader) itemsOf(containers []*slot) []*slot {
	items := make([]*slot, len(containers))
	for i, s := range containers {
		items[i] = r.itemOf(s)
	}
	return items
}

// higherOrder is builtin, and also knows those that take a function or a class. args is not empty.
func (r *reader) higherOrder(name string, args []*slot, written []syntax.Expr) *slot {
	if len(args) < 2 {
		return r.builtin(name, args)
	}
	switch name {
	case "isinstance":
		args[0].testedFor(written[1])
		return truth()
	case "map":
		return holding(container, r.apply(written[0], r.itemsOf(args[1:])...))
	case "filter", "takewhile", "dropwhile":
		r.apply(written[0], r.itemOf(args[1]))
		return holding(container, args[1].item())
	case "reduce":
		total := new(slot)
		if len(args) == 2 {
			total = r.itemOf(args[1])
		}
		return join(total, r.apply(written[0], total, r.itemOf(args[1])))
	}
	return r.builtin(name, args)
}

// builtin returns the result of a builtin or a library function. args is not empty.
func (r *reader) builtin(name string, args []*slot) *slot {
	if plain, ok := plainFunctions[name]; ok {
		return plain.apply(args)
	}
	x := args[0]
	switch name {
	case "range":
		return holding(container, signature{[]kind{integer}, integer}.apply(args))
	case "abs", "pow":
		return x.expect(number, sure)
	case "round":
		x.expect(number, sure).expect(float, faint)
		return of(number)
	case "divmod":
		return holding(tuple, joinAll(args).expect(number, sure))
	case "sum", "prod", "fsum":
		if len(args) > 1 {
			return join(r.itemOf(x), args[1])
		}
		return r.itemOf(x.expect(container&^text, sure)).expect(number|boolean, sure)
	case "min", "max":
		if len(args) > 1 {
			return joinAll(args)
		}
		return r.itemOf(x)
	case "any", "all":
		r.itemOf(x)
		return truth()
	case "next", "heappop":
		return r.itemOf(x)
	case "heappush":
		joinAll(append(args[1:], r.itemOf(x)))
	case "copy", "deepcopy":
		return x
	case "sorted", "list":
		return holding(list, r.itemOf(x))
	case "set", "tuple":
		return holding(kindsOfClasses[name], r.itemOf(x))
	case "reversed", "iter", "frozenset", "deque", "accumulate", "cycle", "islice":
		return holding(container, r.itemOf(x))
	case "permutations", "combinations", "pairwise", "product":
		return holding(container, holding(tuple, r.itemOf(x)))
	case "enumerate":
		return holding(container, row(of(integer), r.itemOf(x)))
	case "zip", "zip_longest":
		return holding(container, row(r.itemsOf(args)...))
	case "Counter":
		return mapping(r.itemOf(x), of(integer))
	case "defaultdict":
		return of(dict)
	case "dict", "OrderedDict":
		return r.dictFrom(x)
	}
	return new(slot)
}

// dictFrom returns the slot of dict(x), where x is a dict or holds pairs.
func (r *reader) dictFrom(x *slot) *slot {
	key, item := new(slot), new(slot)
	made := mapping(key, item)
	r.later = append(r.later, func() {
		if x.is(container&^dict) && x.against(dict) > 0 {
			x.item().unpack([]*slot{key, item})
		} else {
			join(made, x)
		}
	})
	return made
}

// method returns the result of a method. written holds the arguments' source, or is nil.
func (r *reader) method(x *slot, name string, args []*slot, written []syntax.Expr) *slot {
	if plain, ok := plainMethods[name]; ok {
		return plain.apply(append([]*slot{x}, args...))
	}
	r.settleLater(x)
	first, last := new(slot), new(slot)
	if len(args) > 0 {
		first, last = args[0], args[len(args)-1]
	}
	switch name {
	case "join":
		r.itemOf(first).expect(text, sure)
		return x.expect(text, sure)
	case "copy":
		return x.expect(list|dict|set, sure)
	case "count", "index":
		join(x.expect(sequence, sure).item(), first)
		return of(integer)
	case "insert":
		first.expect(integer, sure)
		join(x.expect(list, sure).item(), last)
	case "append":
		join(x.expect(list, sure).item(), first)
	case "extend":
		join(x.expect(list, sure).item(), r.itemOf(first.expect(list, faint)))
	case "remove":
		join(x.expect(list|set, sure).item(), first)
	case "add", "discard":
		join(x.expect(set, sure).item(), first)
	case "union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset", "isdisjoint":
		join(x.expect(set, sure).item(), r.itemOf(first))
		if !strings.HasPrefix(name, "is") {
			return x
		}
	case "update":
		join(x.expect(dict|set, sure).expect(dict, faint), first)
	case "pop":
		return r.pop(x, args, written)
	case "popleft":
		return x.item()
	case "get", "setdefault":
		return r.lookUp(x.expect(dict, sure), args, written)
	case "keys":
		return holding(container, x.expect(dict, sure).item())
	case "values":
		return holding(container, x.expect(dict, sure).part(indexed))
	case "items", "most_common":
		return holding(container, row(x.expect(dict, sure).item(), x.part(indexed)))
	case "popitem":
		return row(x.expect(dict, sure).item(), x.part(indexed))
	case "fromkeys":
		return mapping(r.itemOf(first), joinAll(args[min(1, len(args)):]))
	}
	return new(slot)
}

func (r *reader) pop(x *slot, args []*slot, written []syntax.Expr) *slot {
	switch len(args) {
	case 0:
		return x.expect(list|set, sure).item()
	case 1:
		return r.lookUp(x.expect(list|dict, sure), args, written)
	}
	return r.lookUp(x.expect(dict, sure), args, written)
}

// lookUp returns the result of a method that takes a key, and perhaps a default.
func (r *reader) lookUp(x *slot, args []*slot, written []syntax.Expr) *slot {
	if len(written) == 0 {
		return new(slot)
	}
	return joinAll(append(slices.Clone(args[1:]), r.element(x, args[0], r.constant(written[0]))))
}

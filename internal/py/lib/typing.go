package lib

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An alias is a type hint, such as List, list[int] or int | None.
type alias struct {
	value.Immutable
	name    string
	classes []*value.Type // what isinstance takes it for, if known
	builtin *value.Type   // what calling it calls, for list[int] and the like
	args    Value         // what is in its brackets, or Fail
}

var (
	aliasType = &value.Type{Name: "alias"}
	aliases   = value.NewPool[alias]()
)

func (*alias) Type() *value.Type { return aliasType }

func (a *alias) Call(t *Thread, args []Value, keywords []value.Keyword) Value {
	switch {
	case a.builtin != nil:
		return a.builtin.Call(t, args, keywords)
	case slices.Contains([]string{"List", "Set", "Dict", "Tuple", "FrozenSet"}, a.name):
		return t.Raise(value.TypeError, "Type %s cannot be instantiated", value.ASCII(a.name))
	}
	return t.Refuse("calling the type hint " + a.name)
}

// includes is isinstance for a value of the given class.
func (a *alias) includes(t *Thread, class *value.Type) Value {
	if a.classes == nil {
		return t.Refuse("isinstance with the type hint " + a.name)
	}
	t.Charge(len(a.classes))
	if len(a.classes) == 0 {
		return t.Raise(value.TypeError, "Subscripted generics cannot be used with class and instance checks")
	}
	return value.Bool(slices.ContainsFunc(a.classes, class.Extends))
}

func (a alias) place(t *Thread) Value {
	placed := aliases.New(t)
	*placed = a
	return t.Wrap(placed)
}

func hint(name string, classes ...*value.Type) Value {
	return value.Wrap(&alias{name: name, classes: classes})
}

// Hint takes apart a class or a type hint. Its name is one such as "int", "list", "List" or
// "Union", and empty for any other value. args is what is in its brackets, or Fail.
func Hint(v Value) (name string, args Value) {
	switch o := v.Object().(type) {
	case *value.Type:
		return o.Module + o.Name, value.Fail
	case *alias:
		return o.name, o.args
	}
	return "", value.Fail
}

func init() {
	builtins["List"], builtins["Set"] = hint("List", value.ListType), hint("Set", value.SetType)
	builtins["Dict"], builtins["Tuple"] = hint("Dict", value.DictType), hint("Tuple", value.TupleType)
	for _, name := range []string{"Any", "Optional", "Union"} {
		builtins[name] = hint(name)
	}
	aliasType.GetItem, aliasType.Operate = subscriptHint, operateHints
	aliasType.Iterate = func(t *Thread, _ Value) value.Iterator {
		t.Refuse("iterating over a type hint")
		return nil
	}
	value.TypeType.GetItem, value.TypeType.Operate = subscriptType, operateHints
	defineModule("typing", `NamedTuple NewType ParamSpec TypeVarTuple TypedDict assert_never assert_type final get_args
		get_origin get_type_hints no_type_check overload reveal_type runtime_checkable`, typingMembers)
}

func typingMembers() members {
	all := membersOf(
		fn("cast", "typ val", func(_ *Thread, a []Value) Value { return a[1] }),
		fn("TypeVar", "name *constraints **keywords", func(t *Thread, _ []Value) Value { return alias{name: "TypeVar"}.place(t) }),
	)
	all["TYPE_CHECKING"], all["Text"] = value.False, builtins["str"]
	for _, name := range []string{"List", "Set", "Dict", "Tuple", "Any", "Optional", "Union"} {
		all[name] = builtins[name]
	}
	for name, class := range map[string]*value.Type{
		"FrozenSet": value.FrozenSetType, "DefaultDict": defaultDictType, "Deque": dequeType, "Type": value.TypeType,
	} {
		all[name] = hint(name, class)
	}
	for _, class := range []*value.Type{counterType, orderedDictType} {
		all[class.Name] = value.Wrap(&alias{name: class.Name, classes: []*value.Type{class}, builtin: class})
	}
	for name := range strings.FieldsSeq(`AbstractSet Annotated AnyStr Awaitable BinaryIO ByteString Callable ChainMap ClassVar
		Collection Container Coroutine Final Generator Generic Hashable IO ItemsView Iterable Iterator KeysView Literal Mapping
		Match MutableMapping MutableSequence MutableSet Never NoReturn Pattern Protocol Reversible Self Sequence Sized
		SupportsAbs SupportsFloat SupportsIndex SupportsInt TextIO TypeAlias ValuesView`) {
		all[name] = hint(name)
	}
	return all
}

func subscriptHint(t *Thread, v, key Value) Value {
	a := v.Object().(*alias)
	count := 1
	if key.Is(value.TupleKind) {
		count = len(key.Tuple())
	}
	switch a.name {
	case "List", "Set", "FrozenSet", "Deque", "Optional", "Sequence", "Iterable", "Iterator":
		if count != 1 {
			return t.Raise(value.TypeError, "Too many arguments for typing.%s", value.ASCII(a.name))
		}
	case "Dict", "DefaultDict", "Mapping":
		if count != 2 {
			return t.Raise(value.TypeError, "Wrong number of arguments for typing.%s", value.ASCII(a.name))
		}
	case "Any":
		return t.Raise(value.TypeError, "type 'Any' is not subscriptable")
	}
	name := a.name
	if a.args.OK() { // the brackets fill in its type variables
		name = "generic"
	}
	return alias{name: name, classes: a.classes[:0], builtin: a.builtin, args: key}.place(t)
}

func subscriptType(t *Thread, v, key Value) Value {
	switch class := v.Object().(*value.Type); class {
	case value.ListType, value.TupleType, value.SetType, value.FrozenSetType, value.DictType, value.TypeType,
		counterType, defaultDictType, orderedDictType, dequeType, enumerateType:
		return alias{name: class.Name, classes: []*value.Type{}, builtin: class, args: key}.place(t)
	}
	return t.Raise(value.TypeError, "type %r is not subscriptable", v)
}

// operateHints does the | of types and hints.
func operateHints(t *Thread, op syntax.Op, a, b Value, _ bool) (Value, bool) {
	if op == syntax.Eq && a.Type() == aliasType && b.Type() == aliasType && a.Object() != b.Object() {
		t.Refuse("comparing type hints")
	}
	if op != syntax.BitOr {
		return value.Fail, false
	}
	union, known := alias{name: "Union", args: t.Tuple(a, b)}, true
	for _, v := range [...]Value{a, b} {
		switch o := v.Object().(type) {
		case *value.Type:
			union.classes = append(union.classes, o)
		case *alias:
			known = known && len(o.classes) > 0
			t.Reserve(8 * len(o.classes))
			union.classes = append(union.classes, o.classes...)
		default:
			if !v.IsNone() {
				return value.Fail, false
			}
			union.classes = append(union.classes, value.NoneType)
		}
	}
	if !known {
		union.classes = nil
	}
	return union.place(t), true
}

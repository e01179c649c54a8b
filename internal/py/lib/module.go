package lib

import (
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A module is a standard module. Its members are made when it is first used.
type module struct {
	value.Immutable
	name    string
	self    Value
	members func() members
}

type members map[string]Value

var (
	modules    = map[string]*module{}
	moduleType = &value.Type{Name: "module", GetAttr: func(t *Thread, v Value, name string) Value {
		return v.Object().(*module).member(t, name, value.AttributeError)
	}}
)

func (*module) Type() *value.Type { return moduleType }

// defineModule declares a module. lacks names the rest of what "import *" binds in CPython.
func defineModule(name, lacks string, build func() members) {
	m := &module{name: name, members: sync.OnceValue(func() members {
		all := build()
		for member := range strings.FieldsSeq(lacks) {
			all[member] = value.Wrap(&lacking{name: name + "." + member})
		}
		return all
	})}
	m.self = value.Wrap(m)
	modules[name] = m
}

func membersOf(functions ...*value.Builtin) members {
	all := make(members, len(functions))
	for _, f := range functions {
		all[f.Name] = value.Wrap(f)
	}
	return all
}

func (m members) withTypes(classes ...*value.Type) members {
	for _, class := range classes {
		m[class.Name] = value.Wrap(class)
	}
	return m
}

// unexported lists the public attributes of modules that "import *" leaves out.
var unexported = map[string]string{
	"collections": " abc ",
	"copy":        " dispatch_table error ",
	"functools":   " GenericAlias RLock get_cache_token namedtuple recursive_repr ",
	"random":      " BPF LOG4 NV_MAGICCONST RECIP_BPF SG_MAGICCONST TWOPI ",
}

func (m *module) member(t *Thread, name string, missing *value.Type) Value {
	if v := m.members()[name]; v.OK() {
		return v
	}
	if name[0] == '_' || m.name == "typing" || strings.Contains(unexported[m.name], " "+name+" ") {
		return t.Refuse(m.name + "." + name)
	}
	return t.Raise(missing, "module '%s' has no attribute '%s'", value.ASCII(m.name), value.Str(name))
}

// Import returns a member of a module, or the module itself if member is empty.
func Import(t *Thread, module, member string) Value {
	t.Charge(20)
	m := modules[module]
	switch {
	case m == nil:
		return t.Refuse("the module " + module)
	case member == "":
		return m.self
	}
	return m.member(t, member, value.ImportError)
}

// Exports returns what "from module import *" binds, or nil if the module is
// not supported. The map must not be changed.
func Exports(module string) map[string]Value {
	if m := modules[module]; m != nil {
		return m.members()
	}
	return nil
}

// A lacking stands for a member that is not supported. It can be imported but not used.
type lacking struct {
	value.Immutable
	name string
}

var lackingType = &value.Type{
	Name:    "unsupported",
	GetAttr: func(t *Thread, v Value, _ string) Value { return t.Call(v, nil, nil) },
	GetItem: func(t *Thread, v, _ Value) Value { return t.Call(v, nil, nil) },
}

func (*lacking) Type() *value.Type { return lackingType }

func (l *lacking) Call(t *Thread, _ []Value, _ []value.Keyword) Value { return t.Refuse(l.name) }

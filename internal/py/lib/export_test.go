package lib

import "github.com/p3synth/p3synth/internal/py/value"

// Registered returns each function, constructor and method of the library as
// "owner.name", where the owner is a type, a module or "builtins".
func Registered() (names []string) {
	classes := []*value.Type{keysType, valuesType, itemsType, closureType}
	add := func(owner string, members map[string]Value) {
		for name, member := range members {
			switch o := member.Object().(type) {
			case *value.Builtin:
				names = append(names, owner+"."+name)
			case *value.Type:
				if o.New != nil {
					names, classes = append(names, owner+"."+name), append(classes, o)
				}
			}
		}
	}
	add("builtins", builtins)
	for name, m := range modules {
		add(name, m.members())
	}
	for _, class := range classes {
		for _, methods := range []map[string]*value.Builtin{class.Methods, class.Statics} {
			for name := range methods {
				names = append(names, class.Name+"."+name)
			}
		}
	}
	return names
}

package syntax

import "slices"

// CallsOwnCode reports whether a resolved expression calls a name that its source binds.
func CallsOwnCode(e Expr) (found bool) {
	Walk(e, func(n Node) bool {
		if call, ok := n.(*Call); ok {
			name, named := call.Fn.(*Name)
			found = found || named && name.Var.Stores > 0
		}
		return !found
	})
	return found
}

// SeesClose reports whether a resolved try statement might run code when a generator
// that is suspended in its body is closed, which raises GeneratorExit there.
func (s *Try) SeesClose() bool {
	return len(s.Finally) > 0 || slices.ContainsFunc(s.Handlers, func(h Handler) bool { return mayCatchClose(h.Type) })
}

func mayCatchClose(class Expr) bool {
	switch class := class.(type) {
	case *Name:
		return class.Var.Stores > 0 || class.ID == "BaseException" || class.ID == "GeneratorExit"
	case *Display:
		return slices.ContainsFunc(class.Items, mayCatchClose)
	}
	return true
}

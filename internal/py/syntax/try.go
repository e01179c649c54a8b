package syntax

import "slices"

// SeesClose reports whether a resolved try statement might run code when a generator
// that is suspended in its body is closed, which raises GeneratorExit there.
func (s *Try) SeesClose() bool {
	return len(s.Finally) > 0 || slices.ContainsFunc(s.Handlers, func(h Handler) bool { return mayCatchClose(h.Type) })
}

func mayCatchClose(class Expr) bool {
	switch class := class.(type) {
	case *Name:
		builtin := class.Var.Global() && class.Var.Stores == 0
		return !builtin || class.ID == "BaseException" || class.ID == "GeneratorExit"
	case *Display:
		return slices.ContainsFunc(class.Items, mayCatchClose)
	}
	return true
}

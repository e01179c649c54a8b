package value

import "github.com/p3synth/p3synth/internal/py/syntax"

// A Function is what def or lambda makes, in either executor.
type Function interface {
	Callable
	// Definition returns its source.
	Definition() *syntax.Func
	// Annotation points to the value of its first parameter's annotation, which is Fail if there is none.
	Annotation() *Value
	// Global returns a variable of its module, or Fail.
	Global(name string) Value
}

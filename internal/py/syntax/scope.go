package syntax

// A Scope is the namespace of a module, a function or a comprehension.
type Scope struct {
	Parent *Scope // nil for a module
	Func   *Func  // nil unless it is a function's
	Comp   *Comp  // nil unless it is a comprehension's
	Vars   []*Var // the variables that it owns; a function's parameters come first, in order
	Free   []*Var // variables of enclosing scopes, the module aside, used here or further in

	// LongDecimal says that a module's source spells an int with more than StockDigits decimal digits.
	LongDecimal bool
}

// A Var is a variable. Every name that no function or comprehension binds is a
// Var of the module, so a builtin is a module's Var with no Stores.
type Var struct {
	Name    string
	Scope   *Scope // the owner
	Index   int    // in Scope.Vars
	Stores  int    // how many places bind or delete it; being a parameter counts as one
	Loads   int    // how many places read it
	Foreign bool   // it is bound or deleted from a scope other than its owner
}

// Global reports whether the module owns v.
func (v *Var) Global() bool { return v.Scope.Parent == nil }

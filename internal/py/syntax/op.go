package syntax

// An Op is an operator.
type Op uint8

// The operators: binary, comparing, unary, then logical.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	BitAnd
	BitOr
	BitXor
	MatMul

	Eq
	NotEq
	Less
	LessEq
	Greater
	GreaterEq
	In
	NotIn
	Is
	IsNot

	Neg
	Plus
	Invert
	Not

	And
	Or
)

var opText = [...]string{
	"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@",
	"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not",
	"-", "+", "~", "not", "and", "or",
}

// String returns the operator as Python spells it.
func (op Op) String() string { return opText[op] }

package syntax

// A Node is a piece of a syntax tree.
type Node interface {
	// SourceLine is the 1-based line of the node, or 0 for a node built by hand.
	SourceLine() int
}

// An Expr is an expression, or the target of an assignment.
type Expr interface {
	Node
	expr()
}

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Pos is the position that every node embeds.
type Pos struct{ Line int }

// SourceLine implements Node.
func (p Pos) SourceLine() int { return p.Line }

// A Module is a parsed source file.
type Module struct {
	Body  []Stmt
	Scope *Scope // set by the resolver
	// Brackets is the most that are open at once in the source.
	Brackets int
}

// SourceLine implements Node.
func (*Module) SourceLine() int { return 1 }

// Bytes is the value of a bytes literal.
type Bytes string

// Ellipsis is the value of the literal "...".
type Ellipsis struct{}

// Expressions.
type (
	// Const is a literal. Value is nil (None), bool, int64, *big.Int (only beyond
	// int64), float64, complex128, string, Bytes or Ellipsis. A string is UTF-8 in
	// which a lone surrogate takes its three-byte form. Parsed numbers are never negative.
	Const struct {
		Pos
		Value any
	}

	// Name is a variable, read or written.
	Name struct {
		Pos
		ID  string
		Var *Var // set by the resolver
	}

	// Unary is "Op X".
	Unary struct {
		Pos
		Op Op
		X  Expr
	}

	// Binary is "X Op Y" for an arithmetic or bit operator.
	Binary struct {
		Pos
		Op   Op
		X, Y Expr
	}

	// Logic is a chain of two or more operands joined by And or Or.
	Logic struct {
		Pos
		Op       Op
		Operands []Expr
	}

	// Compare is a chain of comparisons. It has one more operand than operators.
	Compare struct {
		Pos
		Ops      []Op
		Operands []Expr
	}

	// Cond is "Then if Test else Else".
	Cond struct {
		Pos
		Test, Then, Else Expr
	}

	// Call is "Fn(Args, Keywords)". An argument may be Starred.
	Call struct {
		Pos
		Fn       Expr
		Args     []Expr
		Keywords []Keyword
	}

	// Attr is "X.Name".
	Attr struct {
		Pos
		X    Expr
		Name string
	}

	// Index is "X[Index]".
	Index struct {
		Pos
		X, Index Expr
	}

	// Slice is "Lo:Hi:Step" within an Index. Omitted parts are nil.
	Slice struct {
		Pos
		Lo, Hi, Step Expr
	}

	// Display is a list, tuple or set display. An item may be Starred.
	Display struct {
		Pos
		Kind  Collection
		Items []Expr
	}

	// Dict is a dict display. A nil key stands for "**value".
	Dict struct {
		Pos
		Keys, Values []Expr
	}

	// Comp is a comprehension or a generator expression. Key is nil unless Kind is DictOf.
	Comp struct {
		Pos
		Kind      Collection
		Key, Item Expr
		Clauses   []Clause
		Scope     *Scope // set by the resolver; the first iterable is outside it
	}

	// Starred is "*X".
	Starred struct {
		Pos
		X Expr
	}

	// Lambda is a function whose body is a single Return.
	Lambda struct {
		Pos
		Func *Func
	}

	// Walrus is "Target := X".
	Walrus struct {
		Pos
		Target *Name
		X      Expr
	}

	// Yield is "yield X" or "yield from X". X may be nil.
	Yield struct {
		Pos
		X    Expr
		From bool
	}

	// FString is an f-string. Each part is a string Const or a Field.
	FString struct {
		Pos
		Parts []Expr
	}

	// Field is "{X!Conversion:Spec}" in an f-string.
	Field struct {
		Pos
		X          Expr
		Conversion byte     // 0, 's', 'r' or 'a'
		Spec       *FString // or nil
	}

	// Unsupported is valid Python that p3synth does not run, such as a class
	// definition. It is both an expression and a statement, and fails when reached.
	Unsupported struct {
		Pos
		What  string
		Binds []*Name // the names that it would assign
	}
)

// A Collection says what a Display or Comp builds.
type Collection uint8

// The collections.
const (
	ListOf Collection = iota
	TupleOf
	SetOf
	DictOf
	GeneratorOf
)

// A Keyword is the argument "Name=X", or "**X" if Name is empty.
type Keyword struct {
	Name string
	X    Expr
}

// A Clause is "for Target in Iter if Ifs[0] if Ifs[1]…" in a Comp.
type Clause struct {
	Target, Iter Expr
	Ifs          []Expr
}

// A Func is what Def and Lambda share.
type Func struct {
	Name      string  // "<lambda>" for a Lambda
	Params    []Param // in source order
	Returns   Expr    // the annotation, or nil
	Body      []Stmt
	Generator bool   // set by the resolver: the body yields
	Scope     *Scope // set by the resolver
}

// A Param is a parameter. Annotation and Default may be nil.
type Param struct {
	Kind                ParamKind
	Name                *Name
	Annotation, Default Expr
}

// A ParamKind says how arguments reach a parameter.
type ParamKind uint8

// The kinds of parameter, in the order in which they may appear.
const (
	PositionalOnly ParamKind = iota
	Positional
	VarArgs
	KeywordOnly
	VarKeywords
)

// Statements.
type (
	// ExprStmt evaluates X for its effects.
	ExprStmt struct {
		Pos
		X Expr
	}

	// Assign is "Targets[0] = Targets[1] = … = X".
	Assign struct {
		Pos
		Targets []Expr
		X       Expr
	}

	// AugAssign is "Target Op= X".
	AugAssign struct {
		Pos
		Target Expr
		Op     Op
		X      Expr
	}

	// AnnAssign is "Target: Annotation = X". X may be nil.
	AnnAssign struct {
		Pos
		Target, Annotation, X Expr
	}

	// Delete is "del Targets".
	Delete struct {
		Pos
		Targets []Expr
	}

	// Return is "return X". X may be nil.
	Return struct {
		Pos
		X Expr
	}

	// Assert is "assert Test, Message". Message may be nil.
	Assert struct {
		Pos
		Test, Message Expr
	}

	// Raise is "raise X from Cause". Both may be nil.
	Raise struct {
		Pos
		X, Cause Expr
	}

	// If is a conditional statement. An "elif" is an Else of one If.
	If struct {
		Pos
		Test       Expr
		Body, Else []Stmt
	}

	// While is a while loop.
	While struct {
		Pos
		Test       Expr
		Body, Else []Stmt
	}

	// For is a for loop.
	For struct {
		Pos
		Target, Iter Expr
		Body, Else   []Stmt
	}

	// Try is a try statement.
	Try struct {
		Pos
		Body          []Stmt
		Handlers      []Handler
		Else, Finally []Stmt
	}

	// Def defines a function.
	Def struct {
		Pos
		Target     *Name
		Decorators []Expr
		Func       *Func
	}

	// Import is one "import Module as Target" if Member is empty, and otherwise one
	// "from Module import Member as Target". Target is nil if Member is "*".
	Import struct {
		Pos
		Module, Member string
		Target         *Name
	}

	// Declare is "global Names" or "nonlocal Names".
	Declare struct {
		Pos
		Global bool
		Names  []string
	}

	// Pass does nothing.
	Pass struct{ Pos }

	// Break leaves the innermost loop.
	Break struct{ Pos }

	// Continue starts the innermost loop's next round.
	Continue struct{ Pos }
)

// A Handler is "except Type as Target:". Type and Target may be nil.
type Handler struct {
	Pos
	Type   Expr
	Target *Name
	Body   []Stmt
}

func (*Const) expr()       {}
func (*Name) expr()        {}
func (*Unary) expr()       {}
func (*Binary) expr()      {}
func (*Logic) expr()       {}
func (*Compare) expr()     {}
func (*Cond) expr()        {}
func (*Call) expr()        {}
func (*Attr) expr()        {}
func (*Index) expr()       {}
func (*Slice) expr()       {}
func (*Display) expr()     {}
func (*Dict) expr()        {}
func (*Comp) expr()        {}
func (*Starred) expr()     {}
func (*Lambda) expr()      {}
func (*Walrus) expr()      {}
func (*Yield) expr()       {}
func (*FString) expr()     {}
func (*Field) expr()       {}
func (*Unsupported) expr() {}

func (*Unsupported) stmt() {}
func (*ExprStmt) stmt()    {}
func (*Assign) stmt()      {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*Delete) stmt()      {}
func (*Return) stmt()      {}
func (*Assert) stmt()      {}
func (*Raise) stmt()       {}
func (*If) stmt()          {}
func (*While) stmt()       {}
func (*For) stmt()         {}
func (*Try) stmt()         {}
func (*Def) stmt()         {}
func (*Import) stmt()      {}
func (*Declare) stmt()     {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}

package syntax

// Lowering respells tokens in the grammar of gpython. The converter tells these forms from the
// real ones by the token that each stands for:
//
//	a name, a literal, plain data    n
//	(a), (a, b), (a for …)           [a], [a, b], [a for …], so that brackets show in the tree
//	x := a, k=a, *a, **a             lambda: a, which takes any expression
//	{**a}                            {n: lambda: a}
//	the parameters *a, **a, *, /     n
//	a @ b, a @= b, await a           a * n * b, a += b, ~a
//	x: T = a                         x += T; a
//	@a                               @n(a, n)
//	match a:, case p if g:           for n in a:, while [p] and [g]:
//	async, the * of except*          nothing

// A frameKind says what the tokens within a bracket, or a lambda's head, are a list of.
type frameKind uint8

const (
	inStatement frameKind = iota
	inDisplay
	inBraces
	inCall
	inSubscript
	inParams
	inLambdaParams
)

type frame struct {
	kind       frameKind
	closer     string // what the closing bracket is lowered to
	nativeStar bool   // gpython's grammar takes "*a" here
	inTarget   bool   // between "for" and "in"
	base       int    // the chain at which the frame opened
	chain      int    // operators that gpython's parser may still have on its stack
}

type lowerer struct {
	*source
	i       int    // the current token
	start   int    // the first token of the current statement
	header  string // the keyword that opened the statement, until its ":"
	colon   int    // the ":" of an annotation that has no "=" yet, or 0
	inMatch []bool // for each open block, whether it holds cases
	isMatch bool   // the last line opened a match statement
}

// lower fills in text, origins and rows.
func (s *source) lower() {
	l := lowerer{source: s}
	for ; l.i < len(s.tokens); l.i++ {
		switch s.tokens[l.i].kind {
		case indentToken:
			l.inMatch = append(l.inMatch, l.isMatch)
		case dedentToken:
			l.inMatch = l.inMatch[:len(l.inMatch)-1]
		default:
			l.line()
		}
	}
}

// emit writes text for the current token.
func (l *lowerer) emit(text string) {
	l.text = append(append(l.text, text...), ' ')
	for range len(text) + 1 {
		l.origins = append(l.origins, int32(l.i))
	}
}

func (l *lowerer) top() *frame { return &l.frames[len(l.frames)-1] }

func (l *lowerer) push(kind frameKind, closer string) {
	chain := l.top().chain
	l.frames = append(l.frames, frame{kind: kind, closer: closer, nativeStar: kind == inDisplay, base: chain, chain: chain})
}

func (l *lowerer) pop() { l.frames = l.frames[:len(l.frames)-1] }

// nest emits an operator that nests to the right. Counting them bounds gpython's stack.
func (l *lowerer) nest(text string) {
	l.top().chain++
	checkDepth(int(l.tokens[l.i].line), l.top().chain)
	l.emit(text)
}

func (l *lowerer) invalid() { fail(int(l.tokens[l.i].line), invalidSyntax) }

func (l *lowerer) startStatement(at int) {
	l.frames = append(l.frames[:0], frame{nativeStar: true})
	l.start, l.header, l.colon = at, "", 0
}

// line lowers a logical line, and stops on its newline.
func (l *lowerer) line() {
	l.rows = append(l.rows, int32(len(l.text)))
	for range l.inMatch {
		l.emit("")
	}
	l.startStatement(l.i)
	l.openHeader()
	for ; l.tokens[l.i].kind != newlineToken; l.i++ {
		l.token()
	}
	if l.header == "@" {
		l.emit(",n)")
	}
	l.emit("")
	l.text[len(l.text)-1] = '\n'
}

// openHeader notes the keyword of a compound statement, and lowers those that gpython lacks.
func (l *lowerer) openHeader() {
	t := &l.tokens[l.i]
	l.isMatch = t.text == "match" && l.endsInColon()
	var lowered string
	switch t.text {
	case "async":
		l.header = l.tokens[l.i+1].text
	case "if", "elif", "else", "while", "for", "try", "except", "finally", "with", "def", "class":
		l.header = t.text
	case "@":
		lowered = "@n("
	case "match":
		if l.isMatch {
			lowered = "for n in"
		}
	case "case":
		if n := len(l.inMatch); n > 0 && l.inMatch[n-1] {
			lowered = "while["
		}
	}
	if lowered != "" {
		l.header, t.kind, l.top().nativeStar = t.text, symbolToken, false
		l.emit(lowered)
		l.i++
	}
}

func (l *lowerer) endsInColon() bool {
	end := l.i
	for l.tokens[end].kind != newlineToken {
		end = l.next(end)
	}
	return l.is(end-1, ":")
}

func (l *lowerer) afterOperand() bool { return l.i > 0 && l.tokens[l.i-1].endsOperand() }

// startsItem reports whether the current token is the first of an item in a frame of this kind.
func (l *lowerer) startsItem(kind frameKind) bool {
	if l.top().kind != kind {
		return false
	}
	previous := &l.tokens[l.i-1]
	return previous.opens() || previous.text == "," || previous.text == "lambda"
}

func (l *lowerer) startsParam() bool { return l.startsItem(inParams) || l.startsItem(inLambdaParams) }

func (l *lowerer) token() {
	switch t := &l.tokens[l.i]; {
	case t.kind == nameToken && (l.is(l.i+1, ":=") || l.is(l.i+1, "=") && l.startsItem(inCall)):
		l.nest("lambda:")
		l.i++
	case t.text == "..." && l.is(l.start, "from"):
		l.emit("...")
	case t.kind != symbolToken:
		l.emit("n")
		l.i = max(l.i, l.skipDatum(l.i)-1)
	case t.opens():
		l.open(t)
	case t.closes():
		if l.top().kind == inLambdaParams {
			l.invalid()
		}
		l.emit(l.top().closer)
		l.pop()
	case l.top().kind == inStatement && l.punctuation(t):
	default:
		l.symbol(t.text)
	}
}

func (l *lowerer) open(t *token) {
	kind, opener, closer := inDisplay, "[", "]"
	switch trailer := l.afterOperand(); {
	case t.data && !trailer:
		l.emit("n")
		l.i = int(t.link)
		return
	case t.text == "{":
		kind, opener, closer = inBraces, "{", "}"
	case t.text == "[":
		if trailer {
			kind = inSubscript
		}
	case l.is(l.i-2, "def") || l.is(l.i-1, "import"):
		kind, opener, closer = inParams, "(", ")"
	case trailer:
		kind, opener, closer = inCall, "(", ")"
	case l.is(l.i+1, "yield"):
		opener, closer = "[(", ")]"
	case l.holdsWithItems():
		opener, closer = "", ""
	}
	l.emit(opener)
	l.push(kind, closer)
}

// holdsWithItems reports whether the current token opens the bracket of "with (a as b):".
func (l *lowerer) holdsWithItems() bool {
	end := int(l.tokens[l.i].link)
	if l.is(l.i-1, "with") && l.is(end+1, ":") {
		for i := l.i + 1; i < end; i = l.next(i) {
			if l.is(i, "as") {
				return true
			}
		}
	}
	return false
}

// punctuation lowers t if it separates the parts of a statement.
func (l *lowerer) punctuation(t *token) bool {
	switch {
	case t.text == ":" && l.header == "":
		l.colon, l.top().nativeStar = l.i, false
		l.emit("+=")
	case t.text == "=" && l.colon != 0:
		l.tokens[l.colon].link = int32(l.i)
		l.emit(";")
		l.startStatement(l.i + 1)
	case t.text == ":" || t.text == ";":
		if l.header == "case" || l.header == "guard" {
			l.emit("]")
		}
		l.emit(t.text)
		l.startStatement(l.i + 1)
	case t.text == "if" && l.header == "case":
		l.emit("]and[")
		l.header = "guard"
	case t.augments():
		l.top().nativeStar = false
		l.emit("+=")
	default:
		return false
	}
	return true
}

func (l *lowerer) symbol(text string) {
	f := l.top()
	switch text {
	case "*", "**":
		l.star(text)
		return
	case "/":
		if l.startsParam() {
			text = "n"
		}
	case "@":
		if !l.afterOperand() {
			l.invalid()
		}
		text = "*n*"
	case ",":
		if !f.inTarget {
			f.chain = f.base
		}
		if f.kind == inDisplay && f.closer == "" && l.is(l.i+1, ")") {
			return
		}
	case ":":
		if f.kind == inLambdaParams {
			l.pop()
		}
	case "return", "yield":
		f.nativeStar = false
	case "in":
		if f.inTarget {
			f.inTarget, f.nativeStar = false, false
		}
	case "as":
		if l.header == "case" {
			text = "|"
		}
	case "async":
		if !l.is(l.i+1, "for") && (l.i != l.start || l.header != "def" && l.header != "with") {
			l.invalid()
		}
		return
	case "await":
		if next := &l.tokens[l.i+1]; !next.opens() && !next.endsOperand() {
			l.invalid()
		}
		l.nest("~")
		return
	case "+", "-", "~", "not", "if", "for", "lambda":
		l.prefix(text)
		return
	}
	l.emit(text)
}

func (l *lowerer) prefix(text string) {
	if (text == "+" || text == "-") && l.afterOperand() {
		l.emit(text)
		return
	}
	l.nest(text)
	switch text {
	case "for":
		l.top().inTarget = true
	case "lambda":
		l.push(inLambdaParams, "")
	}
}

func (l *lowerer) star(text string) {
	switch f := l.top(); {
	case l.afterOperand() && text == "**":
		l.nest(text)
	case l.afterOperand():
		l.emit(text)
	case l.startsParam() && !l.is(l.start, "from"):
		if l.tokens[l.i+1].kind != nameToken {
			l.emit("n")
		}
	case text == "**" && l.startsItem(inBraces):
		l.nest("n:lambda:")
	case text == "*" && l.is(l.i-1, "except"):
	case text == "*" && (f.nativeStar || f.inTarget):
		l.emit(text)
	default:
		l.nest("lambda:")
	}
}

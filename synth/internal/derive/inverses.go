package derive

import (
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/synth/internal/term"
)

// An inverse says what X could be if its pattern is to have the value W. Only X holds the unknown.
type inverse struct {
	pattern string
	// kinds has a letter for each type that X may have: int, float, str, list, bool or other.
	kinds string
	// values are templates, with "; " between them.
	values string
}

// inverses are tried in order, and the first that fits is taken.
var inverses = []inverse{
	{"X + A", "if", "W - A"},
	{"A + X", "if", "W - A"},
	{"X - A", "if", "W + A"},
	{"A - X", "if", "A - W"},
	{"-X", "if", "-W"},
	{"X * A", "i", "W // A"},
	{"A * X", "i", "W // A"},
	{"X * A", "f", "W / A"},
	{"A * X", "f", "W / A"},
	{"X // A", "if", "W * A"},
	{"A // X", "i", "A // W"},
	{"X / A", "if", "W * A"},
	{"A / X", "if", "A / W"},
	{"X % A", "if", "W; W + A"},
	{"X ** 2", "i", "math.isqrt(W); -math.isqrt(W)"},
	{"X * X", "i", "math.isqrt(W); -math.isqrt(W)"},
	{"X ** 2", "f", "math.sqrt(W); -math.sqrt(W)"},
	{"X * X", "f", "math.sqrt(W); -math.sqrt(W)"},
	{"X ** 0.5", "if", "W ** 2"},
	{"X ** A", "if", "W ** (1 / A)"},
	{"A ** X", "if", "math.log(W, A)"},
	{"X ^ A", "i", "W ^ A"},
	{"A ^ X", "i", "W ^ A"},
	{"abs(X)", "if", "W; -W"},
	{"round(X)", "f", "W"},
	{"round(X, A)", "f", "W"},
	{"math.sqrt(X)", "if", "W ** 2"},
	{"int(X)", "f", "W + 0.5"},
	{"int(X)", "s", "str(W)"},
	{"float(X)", "s", "str(W)"},
	{"int(X, 2)", "s", "format(W, 'b')"},
	{"int(X, 16)", "s", "format(W, 'x')"},
	{"bin(X)[2:]", "i", "int(W, 2)"},
	{"bin(X)", "i", "int(W, 2)"},
	{"hex(X)", "i", "int(W, 16)"},
	{"str(X)", "i", "int(W)"},
	{"str(X)", "f", "float(W)"},
	{"ord(X)", "s", "chr(W)"},
	{"chr(X)", "i", "ord(W)"},

	{"X[A:] + X[:A]", "sl", "W[-A:] + W[:-A]"},
	{"X + A", "s", "W.removesuffix(A)"},
	{"A + X", "s", "W.removeprefix(A)"},
	{"X + A", "l", "W[:len(W) - len(A)]"},
	{"A + X", "l", "W[len(A):]"},
	{"X * A", "sl", "W[:len(W) // A]; W[:len(W) // A] if A else W"},
	{"A * X", "sl", "W[:len(W) // A]"},
	{"X[::-1]", "sl", "W[::-1]"},
	{"X.lower()", "s", "W; W.upper()"},
	{"X.upper()", "s", "W; W.lower()"},
	{"X.strip()", "s", "W"},
	{"X.swapcase()", "s", "W.swapcase()"},
	{"X.replace(A, B)", "s", "W.replace(B, A); W"},
	{"X.split()", "s", "' '.join(W)"},
	{"X.split(A)", "s", "A.join(W)"},
	{"''.join(X)", "l", "list(W)"},
	{"' '.join(X)", "l", "W.split(); W.split(' ')"},
	{"A.join(X)", "l", "W.split(A)"},
	{"X[:]", "sl", "W"},
	{"X.copy()", "l", "W"},
	{"X[0] / X[1]", "l", "list(W.as_integer_ratio())"},
	{"list(X)", "slo", "W"},
	{"tuple(X)", "slo", "W"},
	{"sorted(X)", "sl", "W"},
	{"set(X)", "sl", "sorted(W)"},
	{"sum(X)", "l", "[W]"},
	{"math.prod(X)", "l", "[W]"},
	{"max(X)", "l", "[W]"},
	{"min(X)", "l", "[W]"},
	{"X.index(A)", "s", "' ' * W + A"},
	{"X.index(A)", "l", "[A + 1] * W + [A]"},
	{"A.index(X)", "s", "A[W:]; A[W]"},
	{"A.index(X)", "ifslo", "A[W]"},
	{"A[X]", "i", "A.index(W); A.index(W) - len(A)"},
}

// bounds are the conditions other than equations that suggest a value for X.
var bounds = []inverse{
	{"X <= A", "ifsl", "A"},
	{"X >= A", "ifsl", "A"},
	{"X < A", "if", "A - 1"},
	{"X > A", "if", "A + 1"},
	{"X != A", "if", "A + 1"},
	{"X != A", "b", "not A"},
	{"X != A", "s", "A + '!'"},
	{"X not in A", "i", "max(A) + 1"},
	{"X in A", "ifslo", "A[0]"},
	{"X in A", "s", "A"},
	{"X.isupper()", "s", "'A'"},
	{"X.islower()", "s", "'a'"},
	{"X.isalpha()", "s", "'a'"},
	{"X.isdigit()", "s", "'1'"},
	{"not X", "b", "False"},
	{"not X", "i", "0"},
	{"not X", "l", "[]"},
	{"not X", "s", "''"},
	{"X", "b", "True"},
	{"X", "i", "1"},
}

// apply returns the part of e that holds the unknown, and the values that the rule suggests for it.
func (rule inverse) apply(g goal, e, wanted expr) (part expr, values []expr) {
	m := term.Match(e, rule.pattern)
	if m == nil || !g.in(m.X) || g.in(m.A, m.B) || m.A != nil && g.types.Of(m.A).Kind == eval.DictKind {
		return nil, nil
	}
	of := g.types.Of(m.X)
	if kind := "ifsblo"[min(of.Kind, eval.SetKind)]; of != eval.Any && !strings.ContainsRune(rule.kinds, rune(kind)) {
		return nil, nil
	}
	m.W = wanted
	for template := range strings.SplitSeq(rule.values, "; ") {
		values = append(values, m.Fill(template))
	}
	return m.X, values
}

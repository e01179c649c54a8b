package lab

import (
	"math"
	"math/big"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// An Edit is a kind of random change to one node of an answer.
type Edit struct {
	// Weight is how often it is worth making when nothing more is known.
	Weight float64
	fits   func(*Node) bool
	change func(*Lab, *Node) Value // returns the node's new value, or Fail
}

func isInt(n *Node) bool    { return n.Type == eval.Int }
func isFloat(n *Node) bool  { return n.Type == eval.Float }
func isText(n *Node) bool   { return n.Type == eval.Str && !n.IsChar() }
func isPart(n *Node) bool   { return n.Parent != nil }
func isWhole(n *Node) bool  { return !n.IsChar() }
func isNested(n *Node) bool { return n.Type.Kind >= eval.ListKind }

func isOrdered(n *Node) bool {
	return n.Growable() && n.Type.Kind != eval.SetKind
}

func isNumbers(n *Node) bool {
	return n.Type.Kind >= eval.ListKind && n.Growable() && n.Type.Kind != eval.DictKind && n.Type.Elems[0].Kind <= eval.FloatKind
}

// edits is filled at start-up, since some edits make others.
var edits []Edit

func registerEdits() {
	edits = []Edit{
		{6, isInt, (*Lab).stepInt},
		{2, isInt, (*Lab).jumpInt},
		{1, isInt, (*Lab).scaleInt},
		{0.5, isInt, (*Lab).flipBit},
		{1, isInt, (*Lab).editDigits},
		{8, isFloat, (*Lab).stepFloat},
		{2, isFloat, (*Lab).roundFloat},
		{8, func(n *Node) bool { return n.Type == eval.Bool }, func(_ *Lab, n *Node) Value { return value.Bool(!n.Value.IsTrue()) }},
		{1, (*Node).IsChar, (*Lab).stepChar},
		{8, isPart, (*Lab).resample},
		{1.5, isWhole, func(l *Lab, n *Node) Value { return l.Sample(n.Type) }},
		{0.5, isText, (*Lab).changeCase},
		{0.7, isText, (*Lab).bracket},
		{2, isText, (*Lab).editWords},
		{0.5, isText, (*Lab).editNumeral},
		{5, isText, (*Lab).formula},
		{1.5, func(n *Node) bool { return isNested(n) && len(n.Type.Elems) > 0 && IsSequence(PartType(n.Type, 0)) }, (*Lab).swapCousins},
		{0.5, isNested, (*Lab).exchangeSymbols},
		{0.3, isNested, (*Lab).shiftAll},
		{0.3, func(n *Node) bool { return n.Parent == nil && n.Growable() }, (*Lab).crossOver},
	}
	for _, e := range partEdits {
		edits = append(edits, Edit{e.weight, e.fits, func(l *Lab, n *Node) Value {
			if parts := l.editParts(e, n.Type, l.Parts(n.Value)); parts != nil {
				return l.Build(n.Type, parts)
			}
			return value.Fail
		}})
	}
}

// Edits returns the edits that can apply to an answer of type t.
func Edits(t *eval.Type) (usable []Edit) {
	var fits func(e Edit, n *Node) bool
	fits = func(e Edit, n *Node) bool {
		found := e.fits(n)
		for i := 0; n.HasParts() && !found && (i == 0 && n.Growable() || i < len(n.Type.Elems) && !n.Growable()); i++ {
			found = fits(e, &Node{Type: PartType(n.Type, i), Parent: n})
		}
		return found
	}
	for _, e := range edits {
		if fits(e, &Node{Type: t}) {
			usable = append(usable, e)
		}
	}
	return usable
}

// Focus makes edits favour the positions that a miss points to.
func (l *Lab) Focus(m *eval.Miss) { l.focus = [3]int{m.Reads[0], m.Reads[1], m.Round} }

// position returns a random index below n, which is positive.
func (l *Lab) position(n int) int {
	if i := l.Rand.IntN(8); i < len(l.focus) && n > 4 && l.focus[i] > 0 && l.focus[i] < n {
		return l.focus[i]
	}
	return l.Rand.IntN(n)
}

// Apply makes an edit somewhere in v, a value of type t. It returns Fail if it found no place.
func (l *Lab) Apply(e *Edit, t *eval.Type, v Value) Value {
	const deepest = 8
	var path [deepest]Node
	path[0] = Node{Value: v, Type: t}
	var chosen *Node
	for depth, fitting := 0, 0; ; depth++ {
		n := &path[depth]
		if e.fits(n) {
			if fitting++; l.Rand.IntN(fitting) == 0 {
				chosen = n
			}
		}
		if depth+1 == deepest || !n.HasParts() || Len(n.Value) == 0 {
			break
		}
		path[depth+1] = l.Child(n, l.position(Len(n.Value)))
	}
	if l.work += 60; chosen == nil {
		return value.Fail
	}
	changed := e.change(l, chosen)
	l.Math.Clear()
	return l.With(chosen, changed)
}

// Vary returns v, a value of type t, after one small random edit.
func (l *Lab) Vary(t *eval.Type, v Value) Value {
	if t == eval.Int {
		return l.stepInt(&Node{Value: v})
	}
	const heaviest = 8
	for range 200 {
		if e := &edits[l.Rand.IntN(len(edits))]; l.Chance(e.Weight / heaviest) {
			if changed := l.Apply(e, t, v); changed.OK() {
				return changed
			}
		}
	}
	return v
}

func (l *Lab) sign() int { return 2*l.Rand.IntN(2) - 1 }

func (l *Lab) stepInt(n *Node) Value { return l.Math.Add(n.Value, value.Int(l.sign()*(1+l.Early(8)))) }

func (l *Lab) jumpInt(n *Node) Value {
	step := l.Sample(eval.Int)
	if l.Chance(0.7) {
		scale := l.Rand.IntN(n.Value.Big().BitLen() + 4)
		step = l.Math.Binary(syntax.RShift, l.Math.Binary(syntax.LShift, value.Int(16+l.Rand.IntN(16)), value.Int(scale)), value.Int(4))
	}
	return l.Math.Add(n.Value, l.Math.Mul(step, value.Int(l.sign())))
}

// mostWords keeps random edits from growing ints until every check is slow.
const mostWords = 512

func (l *Lab) scaleInt(n *Node) Value {
	factor := value.Int(2 + l.Early(10))
	if l.Chance(0.3) {
		factor = l.Sample(eval.Int)
	}
	switch l.Rand.IntN(5) {
	case 0:
		return l.Math.Neg(n.Value)
	case 1, 2:
		return l.Math.FloorDiv(n.Value, factor)
	}
	if Size(n.Value) > mostWords {
		return value.Fail
	}
	return l.Math.Mul(n.Value, factor)
}

func (l *Lab) flipBit(n *Node) Value {
	bit := l.Rand.IntN(n.Value.Big().BitLen() + 2)
	if l.Chance(0.1) {
		bit = l.SampleSize(1024)
	}
	return l.Math.Binary(syntax.BitXor, n.Value, l.Math.Binary(syntax.LShift, value.Int(1), value.Int(bit)))
}

// ParseInt reads an optional sign and digits, or returns Fail.
func ParseInt(text string, base int) Value {
	const longest = 20000
	if len(text) <= longest {
		if n, ok := new(big.Int).SetString(text, base); ok {
			return value.Big(n)
		}
	}
	return value.Fail
}

func (l *Lab) editDigits(n *Node) Value {
	text := []byte(l.Math.Repr(n.Value).Str())
	i, j, digit := l.Rand.IntN(len(text)), l.Rand.IntN(len(text)), digits[l.Rand.IntN(len(digits))]
	switch l.Rand.IntN(8) {
	case 0, 1:
		text = append(append(text[:i:i], digit), text[i:]...)
	case 2:
		text = append(text[:i], text[i+1:]...)
	case 3:
		text[i], text[j] = text[j], text[i]
	case 4:
		return ParseInt(l.Vary(eval.Str, value.ASCII(string(text))).Str(), 10)
	default:
		text[i] = digit
	}
	l.work += 100
	return ParseInt(string(text), 10)
}

func (l *Lab) stepFloat(n *Node) Value {
	x := n.Value.Float()
	scale := math.Pow(10, 1-float64(l.Early(16))-l.Rand.Float64())
	if l.Chance(0.5) {
		scale *= math.Abs(x)
	}
	return finite(x + l.Rand.NormFloat64()*scale)
}

func finite(f float64) Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return value.Fail
	}
	return value.Float(f)
}

func (l *Lab) roundFloat(n *Node) Value {
	x := n.Value.Float()
	switch unit := Pick(l, []float64{1, 2, 10, 16, 100, 1000, 1e6}); l.Rand.IntN(5) {
	case 0:
		return value.Float(-x)
	case 1:
		return finite(math.Nextafter(x, math.Inf(l.sign())))
	default:
		return finite(math.Round(x*unit) / unit)
	}
}

// ShiftChar returns the character by places after c, or Fail.
func ShiftChar(c Value, by int) Value {
	r, _ := value.DecodeRune(c.Str())
	if shifted := int(r) + by; shifted >= 0 && shifted < 0xD800 {
		return value.Str(string(rune(shifted)))
	}
	return value.Fail
}

func (l *Lab) stepChar(n *Node) Value {
	if l.Chance(0.3) {
		return l.Text(swapCase(n.Value.Str()))
	}
	return ShiftChar(n.Value, l.sign()*(1+l.Early(16)))
}

func (l *Lab) resample(n *Node) Value {
	if n.IsChar() && l.Chance(0.25) {
		return l.slice(n.Parent.Value, 1)
	} else if n.IsChar() {
		return l.SampleChar()
	}
	return l.SamplePart(n.Parent.Type, l.Parts(n.Parent.Value), n.Index)
}

func swapCase(s string) string {
	swapped := []byte(s)
	for i, c := range swapped {
		if c|0x20 >= 'a' && c|0x20 <= 'z' {
			swapped[i] ^= 0x20
		}
	}
	return string(swapped)
}

func (l *Lab) changeCase(n *Node) Value {
	return l.Text(Pick(l, []func(string) string{strings.ToLower, strings.ToUpper, swapCase})(n.Value.Str()))
}

// bracket puts brackets around a run of a string, and may take away those that it had.
func (l *Lab) bracket(n *Node) Value {
	pair := Pick(l, []string{"()", "()", "[]", "{}", "<>", "''"})
	text := n.Value
	if l.Chance(0.4) {
		text = text.Like(strings.ReplaceAll(strings.ReplaceAll(text.Str(), pair[:1], ""), pair[1:], ""))
	}
	from := l.Rand.IntN(Len(text) + 1)
	to := l.Math.Offset(text, from+l.Rand.IntN(Len(text)-from+1))
	from = l.Math.Offset(text, from)
	return l.Text(text.Str()[:from] + pair[:1] + text.Str()[from:to] + pair[1:] + text.Str()[to:])
}

var words = eval.ListOf(eval.Str)

// editWords edits a string as the list of its words.
func (l *Lab) editWords(n *Node) Value {
	separator := Pick(l, l.Stock.Separators)
	parts := Split(n.Value, separator)
	if i := l.position(len(parts)); l.Chance(0.4) {
		parts[i] = l.Vary(eval.Str, parts[i])
	} else {
		parts = l.editParts(Pick(l, partEdits[:commonPartEdits]), words, parts)
	}
	if parts != nil && l.Build(words, parts).OK() {
		return l.Join(parts, separator)
	}
	return value.Fail
}

func (l *Lab) editNumeral(n *Node) Value {
	numerals := l.numerals(n.Value)
	if len(numerals) == 0 || l.Chance(0.2) {
		return l.Math.Repr(l.Sample(eval.Int))
	}
	numeral := Pick(l, numerals)
	return l.rewrite(n.Value, numeral, l.Vary(eval.Int, numeral.value))
}

// swapCousins swaps two parts of two parts of a node.
func (l *Lab) swapCousins(n *Node) Value {
	parts := append([]Value(nil), l.Parts(n.Value)...)
	if len(parts) < 2 {
		return value.Fail
	}
	i, j := l.position(len(parts)), l.Rand.IntN(len(parts))
	t := PartType(n.Type, i)
	if i == j || t != PartType(n.Type, j) || !Growable(t) || Len(parts[i]) == 0 {
		return value.Fail
	}
	a, b := append([]Value(nil), l.Parts(parts[i])...), append([]Value(nil), l.Parts(parts[j])...)
	if x := l.Rand.IntN(len(a)); len(b) == 0 || l.Chance(0.2) {
		b, a = append(b, a[x]), append(a[:x:x], a[x+1:]...)
	} else {
		y := l.Rand.IntN(len(b))
		if x < len(b) && l.Chance(0.4) {
			y = x
		}
		a[x], b[y] = b[y], a[x]
	}
	parts[i], parts[j] = l.Build(t, a), l.Build(t, b)
	return l.Build(n.Type, parts)
}

// exchangeSymbols swaps two digits, or two characters, wherever they are in a node.
func (l *Lab) exchangeSymbols(n *Node) Value {
	a, b := Letter(digits, l.Rand.IntN(len(digits))).Str(), Letter(digits, l.Rand.IntN(len(digits))).Str()
	x, y := l.SampleChar().Str(), l.SampleChar().Str()
	exchange := func(s, a, b string) string {
		l.work += 100
		pieces := strings.Split(s, a)
		for i, piece := range pieces {
			pieces[i] = strings.ReplaceAll(piece, b, a)
		}
		return strings.Join(pieces, b)
	}
	return l.Map(n.Type, n.Value, func(t *eval.Type, leaf Value) Value {
		switch t {
		case eval.Int:
			return ParseInt(exchange(l.Math.Repr(leaf).Str(), a, b), 10)
		case eval.Str:
			return l.Text(exchange(leaf.Str(), x, y))
		}
		return leaf
	})
}

// shiftAll adds to, multiplies or redraws every number in a node.
func (l *Lab) shiftAll(n *Node) Value {
	how, by := l.Rand.IntN(4), value.Int(l.sign()*(1+l.Early(8)))
	bound := 2 + l.SampleSize(64)
	return l.Map(n.Type, n.Value, func(t *eval.Type, leaf Value) Value {
		switch {
		case t.Kind > eval.FloatKind || Size(leaf) > mostWords:
			return leaf
		case how == 0:
			return l.Math.Mul(leaf, by)
		case how == 1 || t == eval.Float:
			return l.Math.Add(leaf, by)
		}
		return value.Int(l.Rand.IntN(bound))
	})
}

func (l *Lab) crossOver(n *Node) Value {
	if n.Type != l.Type {
		return value.Fail
	}
	a, b := l.Parts(n.Value), l.Parts(l.NearMiss())
	i, j := l.Rand.IntN(len(a)+1), l.Rand.IntN(len(b)+1)
	if l.Chance(0.5) {
		j = min(i, len(b))
	}
	return l.Build(n.Type, append(a[:i:i], b[j:]...))
}

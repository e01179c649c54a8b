package value

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
	"unsafe"
)

// Str returns a str. s is UTF-8 in which a lone surrogate takes its three-byte
// form, so that searching and ordering by bytes are right for code points too.
func Str(s string) Value { return text(StrKind, s, countRunes(s)) }

func countRunes(s string) int {
	runes := len(s)
	for ; len(s) >= 8; s = s[8:] {
		runes -= continuations(s)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			runes--
		}
	}
	return runes
}

// continuations counts the bytes among the first eight of s that do not start a code point.
func continuations(s string) int {
	w := binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(s), 8))
	return bits.OnesCount64(w &^ (w << 1) & 0x8080808080808080)
}

// ASCII is Str for a string known to be ASCII. It takes constant time.
func ASCII(s string) Value { return text(StrKind, s, len(s)) }

// Bytes returns a bytes.
func Bytes(s string) Value { return text(BytesKind, s, len(s)) }

func text(k Kind, s string, runes int) Value {
	if s == "" {
		return pack(k, nil, 0)
	}
	return Value{p: unsafe.Pointer(unsafe.StringData(s)), n: uint64(k)<<kindShift | uint64(runes)<<sizeBits | uint64(len(s))}
}

// Str returns the contents of a str or a bytes.
func (v Value) Str() string { return unsafe.String((*byte)(v.p), v.n&MaxLen) }

// StrLen returns the length of a str in code points, or of a bytes.
func (v Value) StrLen() int { return int(v.n >> sizeBits & MaxLen) }

// IsASCII reports whether each element of a str or a bytes takes one byte.
func (v Value) IsASCII() bool { return v.n>>sizeBits&MaxLen == v.n&MaxLen }

// oneCharacter is the second word of a str of one ASCII character.
const oneCharacter = uint64(StrKind)<<kindShift | 1<<sizeBits | 1

// IsCharacter reports whether v is a str of one ASCII character.
func (v Value) IsCharacter() bool { return v.n == oneCharacter && !v.IsSmall() && !v.IsFloat() }

// Character returns the character in such a str.
func (v Value) Character() byte { return *(*byte)(v.p) }

// CharacterAt returns v[i] for an ASCII str. It does not keep v alive.
func (v Value) CharacterAt(i int) Value {
	return Value{p: unsafe.Pointer(&characters[*(*byte)(unsafe.Add(v.p, i))]), n: oneCharacter}
}

var characters = func() (all [0x100]byte) {
	for i := range all {
		all[i] = byte(i)
	}
	return all
}()

// Like returns s, which holds only characters of v, as a value of v's kind.
func (v Value) Like(s string) Value {
	if v.IsASCII() {
		return text(Kind(v.n>>kindShift), s, len(s))
	}
	return Str(s)
}

// Seal returns b as a string without a copy. b must not change afterwards.
func Seal(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// DecodeRune is utf8.DecodeRuneInString, except that it also reads surrogates.
func DecodeRune(s string) (rune, int) {
	if len(s) >= 3 && s[0] == 0xED && s[1] >= 0xA0 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

// AppendRune is utf8.AppendRune, except that it also writes surrogates.
func AppendRune(b []byte, r rune) []byte {
	if r >= 0xD800 && r <= 0xDFFF {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// A cursor remembers a place in a string that is not ASCII, so that indexing
// near the last index takes constant time.
type cursor struct {
	in            Value
	index, offset int
}

// markGap is how many code points lie between the places that are remembered in a long string.
const markGap = 32

func (t *Thread) marksOf(v Value) []int32 {
	s := v.Str()
	known := t.factsOf(v, len(s))
	if known.marks == nil {
		t.Charge(len(s) / 4)
		marks := Make[int32](t, (v.StrLen()+markGap-1)/markGap)
		for offset, index := 0, 0; offset < len(s); offset++ {
			if utf8.RuneStart(s[offset]) {
				if index%markGap == 0 {
					marks[index/markGap] = int32(offset)
				}
				index++
			}
		}
		known.marks = marks
	}
	return known.marks
}

// Offset returns where code point i of the str v starts. i may be its length.
func (t *Thread) Offset(v Value, i int) int {
	s := v.Str()
	switch {
	case v.IsASCII() || i == 0:
		return i
	case i == v.StrLen():
		return len(s)
	}
	from := [...]cursor{{v, 0, 0}, {v, v.StrLen(), len(s)}, t.cursors[0], t.cursors[1]}
	nearest := 0
	for k, c := range from {
		if c.in.Same(v) && max(c.index-i, i-c.index) <= max(from[nearest].index-i, i-from[nearest].index) {
			nearest = k
		}
	}
	c := from[nearest]
	if max(c.index-i, i-c.index) > markGap && len(s) >= longText {
		c.index, c.offset = i-i%markGap, int(t.marksOf(v)[i/markGap])
	}
	t.Charge(max(c.index-i, i-c.index))
	for ; c.index < i; c.index++ {
		for c.offset++; !utf8.RuneStart(s[c.offset]); c.offset++ {
		}
	}
	for ; c.index > i; c.index-- {
		for c.offset--; !utf8.RuneStart(s[c.offset]); c.offset-- {
		}
	}
	if nearest != 2 {
		t.cursors[1] = t.cursors[0]
	}
	t.cursors[0] = c
	return c.offset
}

// Between returns the bytes of v[lo:hi] for a str or a bytes, where 0 ≤ lo ≤ hi ≤ len(v).
func (t *Thread) Between(v Value, lo, hi int) string {
	if v.IsASCII() {
		return v.Str()[lo:hi]
	}
	return v.Str()[t.Offset(v, lo):t.Offset(v, hi)]
}

// Substr is Between as a value.
func (t *Thread) Substr(v Value, lo, hi int) Value {
	if v.IsASCII() && !t.large {
		return text(Kind(v.n>>kindShift), v.Str()[lo:hi], hi-lo)
	}
	return t.piece(v, t.Between(v, lo, hi), hi-lo)
}

// Piece returns s, which is a slice of v.Str(), as a value.
func (t *Thread) Piece(v Value, s string) Value {
	whole, runes := v.Str(), len(s)
	switch {
	case v.IsASCII():
	case 2*len(s) <= len(whole):
		t.Charge(len(s) / 8)
		runes = countRunes(s)
	default:
		t.Charge((len(whole) - len(s)) / 8)
		from := int(uintptr(unsafe.Pointer(unsafe.StringData(s))) - uintptr(v.p))
		runes = v.StrLen() - countRunes(whole[:from]) - countRunes(whole[from+len(s):])
	}
	return t.piece(v, s, runes)
}

func (t *Thread) piece(of Value, s string, runes int) Value {
	if t.pins(len(s), len(of.Str())) {
		s = t.copyText(s)
	}
	return text(Kind(of.n>>kindShift), s, runes)
}

func (t *Thread) copyText(s string) string {
	switch len(s) {
	case 0:
		return ""
	case 1:
		return unsafe.String(&characters[s[0]], 1)
	}
	return Seal(t.Write(t.Buffer(len(s)), s))
}

// concatText joins two strs or two bytes. A long result gets room to grow, and
// the next concatenation fills that room, so "s += c" in a loop is linear.
func (t *Thread) concatText(a, b Value) Value {
	const worthGrowing, worthGrowingOnHeap = 16, 256
	x, y := a.Str(), b.Str()
	if y == "" {
		return a
	} else if x == "" {
		return b
	}
	size := len(x) + len(y)
	var out []byte
	if max(len(x), len(t.growing)) >= longText && size >= worthGrowing && !extends(t.growing, x) {
		t.switchGrowing(x)
	}
	if extends(t.growing, x) && size <= cap(t.growing) {
		t.ChargeBytes(len(y))
		out = append(t.growing, y...)
	} else {
		capacity := size
		if size >= worthGrowing && size < MaxLen/2 && (!t.lasting || size >= worthGrowingOnHeap) {
			capacity += 16 + size/4
		}
		t.ChargeBytes(size)
		out = append(append(t.Buffer(capacity), x...), y...)
	}
	if size >= worthGrowing {
		t.growing = out
	}
	return text(a.Kind(), Seal(out), a.StrLen()+b.StrLen())
}

func (t *Thread) sliceText(v Value, start, step, count int) Value {
	if step == 1 {
		return t.Substr(v, start, start+count)
	}
	t.Charge(count / 2)
	s := v.Str()
	if v.IsASCII() {
		out := t.Buffer(count)[:count]
		for i := range out {
			out[i] = s[start+i*step]
		}
		return v.Like(Seal(out))
	}
	t.Charge(8 * count)
	out := t.Buffer(min(len(s), utf8.UTFMax*count))
	for i := range count {
		character := s[t.Offset(v, start+i*step):]
		_, size := DecodeRune(character)
		out = append(out, character[:size]...)
	}
	return text(StrKind, Seal(out), count)
}

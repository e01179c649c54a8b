package lib

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

// A template is one run of str.format.
type template struct {
	args     Value // a tuple, or Fail for format_map
	keywords Value
	counted  int  // how many fields have had no name
	numbered bool // whether some field has had a number
}

func formatTemplate(t *Thread, text, args, keywords Value) Value {
	const deepestField = 2
	f := template{args: args, keywords: keywords}
	return f.expand(t, text.Str(), deepestField)
}

func (f *template) expand(t *Thread, s string, depth int) Value {
	if depth == 0 {
		return t.Raise(value.ValueError, "Max string recursion exceeded")
	}
	t.Charge(10 + len(s))
	out := t.Buffer(len(s) + 16)
	for {
		i := strings.IndexAny(s, "{}")
		if i < 0 {
			return value.Str(value.Seal(t.Write(out, s)))
		}
		t.Charge(15)
		if i+1 < len(s) && s[i+1] == s[i] {
			out, s = t.Write(out, s[:i+1]), s[i+2:]
			continue
		}
		if s[i] == '}' {
			return t.Raise(value.ValueError, "Single '}' encountered in format string")
		}
		if i+1 == len(s) {
			return t.Raise(value.ValueError, "Single '{' encountered in format string")
		}
		field, rest := f.field(t, s[i+1:], depth)
		if !field.OK() || len(out)+i+len(rest) == 0 { // a lone field needs no copy
			return field
		}
		out, s = t.Write(t.Write(out, s[:i]), field.Str()), rest
	}
}

// nameEnd returns where the name of the field at the start of s ends.
func nameEnd(s string) int {
	inKey := false
	for i := range len(s) {
		if !inKey && strings.IndexByte("{}:!", s[i]) >= 0 {
			return i
		}
		inKey = s[i] == '[' || inKey && s[i] != ']'
	}
	return len(s)
}

// field reads what follows an opening brace. It returns its text and what comes after it.
func (f *template) field(t *Thread, s string, depth int) (Value, string) {
	name, s := cut(s, nameEnd(s), false)
	conversion, spec := rune(0), ""
	if len(s) > 1 && s[0] == '!' {
		r, n := value.DecodeRune(s[1:])
		conversion, s = r, s[1+n:]
	}
	if strings.HasPrefix(s, ":") {
		if end := closing(t, s, '{', '}'); end >= 0 {
			spec, s = s[1:end], s[end:]
		}
	}
	if cutOneOf(&s, "}") == 0 {
		return t.Raise(value.ValueError, "expected '}' before end of string"), ""
	}
	v := f.find(t, name)
	switch {
	case !v.OK():
		return v, ""
	case conversion != 0 && !strings.ContainsRune("rsa", conversion):
		return t.Raise(value.ValueError, "Unknown conversion specifier"), ""
	case strings.Contains(spec, "{"):
		expanded := f.expand(t, spec, depth-1)
		if !expanded.OK() {
			return expanded, ""
		}
		spec = expanded.Str()
	}
	return Format(t, v, byte(conversion), spec), s
}

// cutName splits s before its first dot or opening bracket.
func cutName(s string) (name, rest string) {
	if i := strings.IndexAny(s, ".["); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// keyNamed returns a name as an int if it is all digits, and otherwise as a str.
func keyNamed(name string) Value {
	rest := name
	if n := cutNumber(&rest); n >= 0 && rest == "" {
		return value.Int(n)
	}
	return value.Str(name)
}

// find returns the value of a name such as "0.real" or "row[1]".
func (f *template) find(t *Thread, path string) Value {
	name, path := cutName(path)
	v := f.argument(t, name)
	for v.OK() && path != "" {
		step, closed := path[0], true
		if step == '.' {
			name, path = cutName(path[1:])
		} else {
			name, path, closed = strings.Cut(path[1:], "]")
		}
		switch {
		case name == "" || !closed || step != '.' && step != '[':
			return t.Raise(value.ValueError, "Invalid attribute or index in format string")
		case step == '.':
			v = t.Attr(v, name)
		default:
			v = t.GetItem(v, keyNamed(name))
		}
	}
	return v
}

func (f *template) argument(t *Thread, name string) Value {
	key := keyNamed(name)
	switch {
	case name == "":
		key = value.Int(f.counted)
		f.counted++
	case key.IsSmall():
		f.numbered = true
	default:
		return t.GetItem(f.keywords, key)
	}
	switch {
	case f.numbered && f.counted > 0:
		return t.Raise(value.ValueError, "cannot switch between automatic field numbering and manual field specification")
	case !f.args.OK():
		return t.Raise(value.ValueError, "Format string contains positional fields")
	case key.Small() >= int64(len(f.args.Tuple())):
		return t.Raise(value.IndexError, "Replacement index %s out of range for positional args tuple", key)
	}
	return f.args.Tuple()[key.Small()]
}

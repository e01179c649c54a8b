package lib

import (
	"strings"

	"github.com/p3synth/p3synth/internal/py/value"
)

func init() {
	defineModule("string", "Formatter Template", func() members {
		const (
			lower, digits, space = "abcdefghijklmnopqrstuvwxyz", "0123456789", " \t\n\r\v\f"
			punctuation          = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
		)
		upper := strings.ToUpper(lower)
		all := membersOf(fn("capwords", "s sep?", capitalizeWords))
		for name, s := range map[string]string{
			"ascii_lowercase": lower, "ascii_uppercase": upper, "ascii_letters": lower + upper,
			"digits": digits, "octdigits": digits[:8], "hexdigits": digits + lower[:6] + upper[:6],
			"punctuation": punctuation, "whitespace": space, "printable": digits + lower + upper + punctuation + space,
		} {
			all[name] = value.ASCII(s)
		}
		return all
	})
}

func capitalizeWords(t *Thread, a []Value) Value {
	if !a[0].Is(value.StrKind) {
		return t.Refuse("string.capwords of anything but a str")
	}
	words, separator := value.StrType.Methods["split"].Call(t, a, nil), value.ASCII(" ")
	if !words.OK() {
		return words
	}
	for i, word := range words.List().Items {
		words.List().Items[i] = recase(t, word, toCapitalized)
	}
	if given(a[1]) {
		separator = a[1]
	}
	return join(t, []Value{separator, words})
}

package bench

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes the control characters of text, other than newline and tab,
// so that what comes from a file cannot drive a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

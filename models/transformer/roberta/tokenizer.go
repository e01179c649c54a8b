package roberta

import (
	"strings"
	"unicode"

	"github.com/dlclark/regexp2/v2"
	"github.com/nlpodyssey/gotokenizers/models/bpemodel"
)

// wordPattern is the byte-level pre-tokenizer's. Go's regexp lacks its look-ahead.
const wordPattern = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

// An addedToken is one token wherever its text appears.
type addedToken struct {
	ID         int    `json:"id"`
	Text       string `json:"content"`
	StripLeft  bool   `json:"lstrip"`
	StripRight bool   `json:"rstrip"`
}

// A tokenizer cuts text at added tokens, then into words, then by byte-pair encoding.
type tokenizer struct {
	added       []addedToken
	words       *regexp2.Regexp
	letters     [256]rune
	pairs       *bpemodel.BPEModel
	prefixSpace bool
	start, end  int
}

// byteLetters gives the printable letter that stands for each byte in a vocabulary.
func byteLetters() (letters [256]rune) {
	spare := rune(256)
	for b := range rune(256) {
		if b != ' ' && unicode.IsPrint(b) {
			letters[b] = b
		} else {
			letters[b] = spare
			spare++
		}
	}
	return letters
}

// encode returns at most limit ids, the start and end marks included.
func (t *tokenizer) encode(text string, limit int) ([]int, error) {
	ids := []int{t.start}
	for text != "" && len(ids) < limit {
		plain, token, rest := t.cutAtAdded(text)
		var err error
		if ids, err = t.appendWords(ids, plain, limit); err != nil {
			return nil, err
		}
		if token != nil {
			ids = append(ids, token.ID)
		}
		text = rest
	}
	return append(ids[:min(len(ids), limit-1)], t.end), nil
}

// cutAtAdded cuts text around its leftmost, longest added token, if it has one.
func (t *tokenizer) cutAtAdded(text string) (before string, token *addedToken, after string) {
	for at := range text {
		for i, added := range t.added {
			if strings.HasPrefix(text[at:], added.Text) && (token == nil || len(added.Text) > len(token.Text)) {
				token = &t.added[i]
			}
		}
		if token == nil {
			continue
		}
		before, after = text[:at], text[at+len(token.Text):]
		if token.StripLeft {
			before = strings.TrimRightFunc(before, unicode.IsSpace)
		}
		if token.StripRight {
			after = strings.TrimLeftFunc(after, unicode.IsSpace)
		}
		return before, token, after
	}
	return text, nil, ""
}

func (t *tokenizer) appendWords(ids []int, text string, limit int) ([]int, error) {
	if t.prefixSpace && text != "" && text[0] != ' ' {
		text = " " + text
	}
	word, err := t.words.FindStringMatch(text)
	for ; word != nil && len(ids) < limit; word, err = t.words.FindNextMatch(word) {
		var spelled strings.Builder
		for _, b := range []byte(word.String()) {
			spelled.WriteRune(t.letters[b])
		}
		tokens, err := t.pairs.Tokenize(spelled.String())
		if err != nil {
			return nil, err
		}
		for _, token := range tokens {
			ids = append(ids, token.ID)
		}
	}
	return ids, err
}

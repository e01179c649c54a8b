package bench

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLineEndingsSurviveAnyCut(t *testing.T) {
	const typed, want = "\ufeffa\r\nb\r\rc\n\r\n\nd\r", "a\nb\n\nc\n\n\nd\n"
	for _, stream := range []io.Reader{strings.NewReader(typed), iotest.OneByteReader(strings.NewReader(typed))} {
		if got := string(must(io.ReadAll(must(Text(stream))))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

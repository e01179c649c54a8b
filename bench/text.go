package bench

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text gives the text of a stream: gunzipped, decoded as its byte-order mark says, and with
// every line ending in "\n" alone. It waits for no input beyond the end of a line.
func Text(stream io.Reader) (*bufio.Reader, error) {
	const bufferSize, gzipMagic, leastMarkByte = 64 << 10, 0x1f, 0xef
	raw := bufio.NewReader(stream)
	var text io.Reader = raw
	switch first, err := raw.Peek(1); {
	case err == io.EOF:
	case err != nil:
		return nil, err
	case first[0] == gzipMagic:
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return nil, err
		}
		return Text(unzipped)
	case first[0] >= leastMarkByte:
		text = transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
	}
	return bufio.NewReaderSize(&newlineReader{Reader: text}, bufferSize), nil
}

// A newlineReader turns "\r\n" and "\r" into "\n".
type newlineReader struct {
	io.Reader
	afterCR bool
}

func (r *newlineReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if !r.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterCR {
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return len(kept), err
}

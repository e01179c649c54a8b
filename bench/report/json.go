package report

import (
	"bufio"
	"bytes"
	"io"

	"github.com/p3synth/p3synth/bench"
)

// WriteJSON writes the report as one line of JSON, a puzzle at a time.
func (r *Report) WriteJSON(w io.Writer) error {
	const end = "]}\n"
	totals := *r
	totals.Puzzles = []*Comparison{}
	head, err := bench.MarshalLine(totals)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // Flush reports any failed write.
	_, _ = out.Write(bytes.TrimSuffix(head, []byte(end)))
	for i, p := range r.Puzzles {
		line, err := bench.MarshalLine(p)
		if err != nil {
			return err
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.Write(bytes.TrimSpace(line))
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}

package output

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
)

// A Kind is a sort of file, known by how it starts. A file is replaced only by one of its own kind.
type Kind struct {
	name    string
	start   string // a regular expression, or "" for any content
	gzipped bool
}

// The kinds.
var (
	Model   = Kind{name: "a model", start: `^\{"p3synth_model":`}
	Rows    = Kind{name: "a file of training rows", start: `^(\{"format":\d+,"family":|$)`, gzipped: true}
	Tasks   = Kind{name: "a file of solved tasks", start: `^(\{"solved_task":|$)`}
	Page    = Kind{name: "a web page", start: `(?i)^\x{feff}?\s*<(!doctype html|html)`}
	Plot    = Kind{name: "an SVG picture", start: `(?s)^\x{feff}?\s*(<\?xml.*|<!--.*-->\s*)?<svg`}
	Profile = Kind{name: "a CPU profile", start: `(?s)^H.*\x08\x01\x10\x02`, gzipped: true} // its time, and its first sample type
	// Own is for a file whose name p3synth chose, as in a cache, or that the caller has read whole.
	Own = Kind{}
)

// headSize is how much of a file tells its kind.
const headSize = 1024

func (k Kind) matches(file io.Reader) bool {
	if k.start == "" {
		return true
	}
	if k.gzipped {
		unzipped, err := gzip.NewReader(file)
		if err != nil {
			return false
		}
		file = unzipped
	}
	var head bytes.Buffer
	_, _ = io.CopyN(&head, file, headSize) // A short or damaged file is judged by what can be read.
	return regexp.MustCompile(k.start).Match(head.Bytes())
}

package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
)

//go:embed page.html
var page string

// mostListed keeps the page to a size that a browser can open.
const mostListed = 50_000

// WriteHTML writes the report as one web page that needs no other file and no network.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("page").Parse(page)
	if err != nil {
		return err
	}
	var plots []template.URL
	for _, write := range []func(io.Writer) error{r.WriteSVG, r.writeTriesSVG} {
		var svg bytes.Buffer
		if err := write(&svg); err != nil {
			return err
		}
		plots = append(plots, template.URL("data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString(svg.Bytes())))
	}
	return t.Execute(w, struct {
		*Report
		Tables []table
		Plots  []template.URL
		Listed []*Comparison
	}{r, r.tables(), plots, r.Puzzles[:min(len(r.Puzzles), mostListed)]})
}

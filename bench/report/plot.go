package report

import (
	"bytes"
	"image/color"
	"io"
	"math"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/p3synth/p3synth/bench"
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = [...]color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
}

// WriteSVG writes the plot of puzzles solved against time.
func (r *Report) WriteSVG(w io.Writer) error {
	return r.writePlot(w, "Seconds a puzzle", 1e-4, func(run *Run) *curve { return &run.seconds })
}

func (r *Report) writeTriesSVG(w io.Writer) error {
	return r.writePlot(w, "Tries a puzzle", 1, func(run *Run) *curve { return &run.tries })
}

// writePlot draws a curve of each run over a log axis from start.
func (r *Report) writePlot(w io.Writer, axis string, start float64, pick func(*Run) *curve) error {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = axis, "Puzzles solved, of "+count(len(r.Puzzles))
	p.X.Scale, p.X.Tick.Marker, p.Y.Tick.Marker = plot.LogScale{}, plot.TickerFunc(decadeTicks), plot.TickerFunc(countTicks)
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		// The grid stands in for tick marks, which would touch their labels.
		a.Padding, a.Label.Padding, a.Tick.Length, a.Tick.Color = 0, 4, 5, color.Transparent
		a.Label.TextStyle.Font.Variant, a.Tick.Label.Font.Variant = "Sans", "Sans"
	}
	p.Legend.TextStyle.Font.Variant = "Sans"
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 200}, color.Gray{Y: 200}
	p.Add(grid)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = start, 10*start, 0, 1

	var longestLabel vg.Length
	for i, run := range r.Runs {
		line, err := plotter.NewLine(pick(run).steps(start))
		if err != nil {
			return err
		}
		line.StepStyle, line.Width, line.Color = plotter.PostStep, 2, palette[i%len(palette)]
		if round := vg.Length(i / len(palette)); round > 0 {
			line.Dashes = []vg.Length{3 * round, 2}
		}
		label := bench.Printable(run.Label) + ": " + count(run.Solved)
		p.Add(line)
		p.Legend.Add(label, line)
		longestLabel = max(longestLabel, p.Legend.TextStyle.Width(label))
	}
	p.Y.Max *= 1.05

	// The legend gets a margin of its own, where no curve can run through it.
	const margin = 8
	legendWidth := longestLabel + p.Legend.ThumbnailWidth + 3*margin
	p.Legend.Top, p.Legend.Padding, p.Legend.XOffs = true, 4, legendWidth-margin
	svg := vgsvg.New(440+legendWidth, 290)
	canvas := draw.New(svg)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	p.Draw(draw.Crop(canvas, margin, -legendWidth, margin, -margin))
	var text bytes.Buffer
	if _, err := svg.WriteTo(&text); err != nil {
		return err
	}
	// Few readers have the font that was measured, and Arial has the same widths.
	_, err := w.Write(bytes.ReplaceAll(text.Bytes(), []byte("font-family:Liberation Sans;"), []byte("font-family:Liberation Sans,Arial,sans-serif;")))
	return err
}

// steps returns the corners of the curve from start on. Corners that would fall on one pixel are merged.
func (c *curve) steps(start float64) plotter.XYs {
	const pixel = 1.01
	points := plotter.XYs{{X: start, Y: float64(c.solvedWithin(start))}}
	for solved := c.solvedWithin(start); solved < len(c.costs); {
		solved = c.solvedWithin(c.costs[solved] * pixel)
		points = append(points, plotter.XY{X: c.costs[solved-1], Y: float64(solved)})
	}
	return append(points, plotter.XY{X: max(c.end, start*pixel), Y: float64(len(c.costs))})
}

func decadeTicks(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	for exponent := int(math.Round(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
		value := math.Pow10(exponent)
		label := humanize.Commaf(value)
		if exponent >= 3 {
			label = humanize.SI(value, "")
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}

// countTicks marks round whole numbers.
func countTicks(_, high float64) []plot.Tick {
	step := 1
	for i := 0; float64(8*step) < high; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, ...
	}
	var ticks []plot.Tick
	for n := 0; float64(n) <= high; n += step {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: count(n)})
	}
	return ticks
}

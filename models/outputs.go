package models

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
)

// wanted is what the features need to know of a task whose outputs are known.
type wanted struct {
	puzzle  *eval.Puzzle
	outputs []*summary
	inputs  [][]*summary // for each parameter
	// ofParam holds how the outputs relate to each parameter.
	ofParam [][]string
}

// mostCases bounds the cases that features look at.
const mostCases = 6

// hasOutputs reports whether an output is wanted of each of a puzzle's instances.
func hasOutputs(p *eval.Puzzle) bool {
	return !p.Lone() && !slices.ContainsFunc(p.Instances(), func(c eval.Instance) bool { return !c.Output.OK() })
}

// sampled summarises a value of each of a few evenly spaced cases.
func sampled(p *eval.Puzzle, valueOf func(eval.Instance) eval.Value) []*summary {
	all := p.Instances()
	summaries := make([]*summary, min(len(all), mostCases))
	for i := range summaries {
		summaries[i] = summarise(valueOf(all[i*len(all)/len(summaries)]))
	}
	return summaries
}

// newWanted returns nil unless the puzzle hasOutputs.
func newWanted(p *eval.Puzzle) *wanted {
	if !hasOutputs(p) {
		return nil
	}
	w := &wanted{puzzle: p, outputs: sampled(p, func(c eval.Instance) eval.Value { return c.Output })}
	for i := range p.Params {
		inputs := sampled(p, func(c eval.Instance) eval.Value { return c.Inputs[i] })
		w.inputs, w.ofParam = append(w.inputs, inputs), append(w.ofParam, w.relate(inputs))
	}
	return w
}

// often appends a name if it holds of all of some cases, or with "sometimes" if it holds of some.
func often(found []string, name string, cases int, holds func(i int) bool) []string {
	count := 0
	for i := range cases {
		if holds(i) {
			count++
		}
	}
	switch count {
	case 0:
		return found
	case cases:
		return append(found, name)
	}
	return append(found, name+" sometimes")
}

// relate says how the outputs relate to an input, case by case and across the cases.
func (w *wanted) relate(inputs []*summary) (found []string) {
	in, out := inputs[0], w.outputs[0]
	for _, r := range relationsBetween(in.shape, out.shape) {
		found = often(found, r.name, len(inputs), func(i int) bool { return r.holds(inputs[i], w.outputs[i]) })
	}
	rises, falls, offset := true, true, true
	for i, a := range inputs {
		offset = offset && w.outputs[i].size-a.size == out.size-in.size
		for j, b := range inputs[:i] {
			order, outputOrder := cmp.Compare(a.size, b.size), cmp.Compare(w.outputs[i].size, w.outputs[j].size)
			agree := order != 0 || outputOrder == 0
			rises, falls = rises && agree && order*outputOrder >= 0, falls && agree && order*outputOrder <= 0
		}
	}
	switch {
	case offset:
		return append(found, "size differs by "+strconv.Itoa(min(max(out.size-in.size, -3), 3)))
	case rises && !falls:
		return append(found, "size rises with it")
	case falls && !rises:
		return append(found, "size falls with it")
	}
	return found
}

// loopVariable returns 1 or 2 for a parameter that Puzzle.Subtask added, and otherwise 0.
func (w *wanted) loopVariable(param int) int {
	if w.puzzle.Params[param].Source != "" {
		return 0
	}
	return 2 - (len(w.puzzle.Params)-param+1)%2
}

// features describes the outputs, the inputs, and how they relate.
func (w *wanted) features() []string {
	found := []string{"outputs are " + typeFeature(w.puzzle.Type)}
	describe := func(what string, values []*summary) {
		for _, p := range propertiesOf[values[0].shape] {
			found = often(found, what+p.name, len(values), func(i int) bool { return p.holds(values[i]) })
		}
	}
	describe("output ", w.outputs)
	if size := w.outputs[0].size; !slices.ContainsFunc(w.outputs, func(s *summary) bool { return s.size != size }) {
		found = append(found, "outputs of one size", "outputs of size "+strconv.Itoa(min(bits.Len(uint(size)), 3)))
	}
	inLoop := len(w.inputs) > 0 && w.loopVariable(len(w.inputs)-1) > 0
	var counts [shapes]int
	for i, inputs := range w.inputs {
		shape := inputs[0].shape
		what := shapeNames[shape] + " input"
		if variable := w.loopVariable(i); variable > 0 {
			what = shapeNames[shape] + " variable " + strconv.Itoa(variable)
		} else if inLoop {
			found = append(found, "outer "+what)
			continue
		} else {
			counts[shape]++
			found = append(found, what+" "+strconv.Itoa(min(counts[shape], 3)))
		}
		found = append(found, what)
		if shape == textShape {
			describe("input ", inputs)
		}
		for _, relation := range w.ofParam[i] {
			found = append(found, what+": "+relation)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// copyFeatures says how a copy relates to the inputs and the outputs.
func (w *wanted) copyFeatures(c *grammar.Copied) []string {
	if param := slices.IndexFunc(w.puzzle.Params, func(p eval.Param) bool { return p.Name == c.Param }); param >= 0 && c.Values != nil {
		return append([]string{"input", "loop variable " + strconv.Itoa(w.loopVariable(param))}, w.ofParam[param]...)
	} else if c.Values != nil {
		return []string{"varies"}
	}
	constant, cases := summarise(c.Value), len(w.outputs)
	found := []string{"constant"}
	for _, p := range propertiesOf[constant.shape] {
		if p.holds(constant) {
			found = append(found, "constant "+p.name)
		}
	}
	within := func(whole *summary) bool {
		return constant.shape == textShape && strings.Contains(whole.text, constant.text) || slices.Contains(whole.parts, constant.hash)
	}
	inInputs := func(i int) bool {
		return slices.ContainsFunc(w.inputs, func(inputs []*summary) bool { return within(inputs[i]) })
	}
	found = often(found, "within an input", cases, inInputs)
	found = often(found, "within the output", cases, func(i int) bool { return within(w.outputs[i]) })
	found = often(found, "is the output", cases, func(i int) bool { return w.outputs[i].hash == constant.hash })
	found = often(found, "is taken out", cases, func(i int) bool { return inInputs(i) && !within(w.outputs[i]) })
	return often(found, "is put in", cases, func(i int) bool { return !inInputs(i) && within(w.outputs[i]) })
}

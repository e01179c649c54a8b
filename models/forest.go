package models

import (
	"errors"
	"slices"
)

// A Tree is a decision tree over the features of a puzzle and a slot.
type Tree struct {
	Feature       int32
	With, Without *Tree // nil in a leaf
	// Counts holds, in a leaf, the weight of each rule of the class.
	Counts []float64
}

// NewForest returns the classifier that averages the given trees of each class.
func NewForest(trees [][]*Tree) Classifier {
	f := &forest{Roots: make([][]int32, len(trees))}
	for class, ofClass := range trees {
		for _, tree := range ofClass {
			f.plant(class, tree)
		}
	}
	return f
}

// A forest packs its trees into one array, which loads fast. A test is a feature and how far to
// skip if that is present. A leaf of n rules is -1-n, and n pairs of a rule and its share.
type forest struct {
	Roots [][]int32 // by class
	Code  []int32
}

// wholeShare is what the shares of a leaf add up to, but for rounding.
const wholeShare = 63

func (f *forest) plant(class int, t *Tree) {
	f.Roots[class] = append(f.Roots[class], int32(len(f.Code)))
	f.add(t)
}

// joinForests returns the forest of all classes, given one for each.
func joinForests(ofClass []forest) *forest {
	f := &forest{Roots: make([][]int32, len(ofClass))}
	for class, own := range ofClass {
		for _, root := range own.Roots[0] {
			f.Roots[class] = append(f.Roots[class], root+int32(len(f.Code)))
		}
		f.Code = append(f.Code, own.Code...)
	}
	return f
}

func (f *forest) add(t *Tree) {
	at := len(f.Code)
	if t.With != nil {
		f.Code = append(f.Code, t.Feature, 0)
		f.add(t.Without)
		f.Code[at+1] = int32(len(f.Code) - at)
		f.add(t.With)
		return
	}
	total := 0.0
	for _, count := range t.Counts {
		total += count
	}
	f.Code = append(f.Code, -1)
	for rule, count := range t.Counts {
		if count > 0 {
			f.Code = append(f.Code, int32(rule), max(int32(wholeShare*count/total+0.5), 1))
			f.Code[at]--
		}
	}
}

func (*forest) Kind() string { return "forest" }

func (f *forest) Ready(v *Vocabulary) error {
	for class := range v.Classes {
		if class >= len(f.Roots) || slices.ContainsFunc(f.Roots[class], func(root int32) bool { return f.check(v, class, int(root)) < 0 }) {
			return errors.New("its trees do not fit its vocabulary")
		}
	}
	return nil
}

// check returns where the tree that starts at a place ends, or -1 if it is malformed.
func (f *forest) check(v *Vocabulary, class, at int) int {
	if at < 0 || at >= len(f.Code) || int(f.Code[at]) >= len(v.Features) {
		return -1
	}
	if f.Code[at] >= 0 {
		if with := f.check(v, class, at+2); with >= 0 && with == at+int(f.Code[at+1]) {
			return f.check(v, class, with)
		}
		return -1
	}
	end := at - 1 - 2*int(f.Code[at])
	for at++; at < end; at += 2 {
		if end > len(f.Code) || uint(f.Code[at]) >= uint(len(v.Classes[class].Rules)) {
			return -1
		}
	}
	return end
}

func (f *forest) For(v *Vocabulary, p PuzzleView) func(Slot, []float64) {
	present := make([]bool, len(v.Features))
	mark := func(features []int32, as bool) {
		for _, feature := range features {
			present[feature] = as
		}
	}
	mark(p.Features, true)
	return func(slot Slot, probabilities []float64) {
		mark(slot.Features, true)
		clear(probabilities)
		roots := f.Roots[slot.Class]
		unit := 1 / float64(wholeShare*len(roots))
		for _, at := range roots {
			for f.Code[at] >= 0 {
				if present[f.Code[at]] {
					at += f.Code[at+1]
				} else {
					at += 2
				}
			}
			for leaf := f.Code[at+1 : at-1-2*f.Code[at]]; len(leaf) > 0; leaf = leaf[2:] {
				probabilities[leaf[0]] += unit * float64(leaf[1])
			}
		}
		mark(slot.Features, false)
	}
}

// Package golearn grows the forest model with golearn's trees. It is slower than
// models.ForestTrainer, and cannot be seeded. The forest loads without this package.
package golearn

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/sjwhitworth/golearn/base"
	"github.com/sjwhitworth/golearn/trees"

	"github.com/p3synth/p3synth/models"
)

// Trainer is a models.Trainer.
type Trainer struct{}

const (
	// mostFeatures bounds a class's columns, because golearn's work at each node grows with their square.
	mostFeatures  = 128
	smallestSplit = 16 // in rows
	absent        = "0"
	present       = "1"
)

// Fit implements models.Trainer. Rows count equally, since golearn has no weights.
func (Trainer) Fit(ctx context.Context, d *models.Data) (models.Classifier, error) {
	forest := make([][]*models.Tree, len(d.Classes))
	for class, rows := range d.ByClass() {
		columns := commonest(d, rows)
		grid, err := newGrid(d, rows, columns)
		if err != nil {
			return nil, err
		}
		for range models.ForestTrees {
			root := trees.InferID3Tree(base.SampleWithReplacement(grid, len(rows)), splitter{ctx, len(columns)})
			forest[class] = append(forest[class], convert(root, len(d.Classes[class].Rules)))
		}
	}
	return models.NewForest(forest), ctx.Err()
}

func features(d *models.Data, row models.Row) []int32 {
	return slices.Concat(d.Puzzles[row.Puzzle].Features, row.Features)
}

// commonest returns the features that divide the rows most evenly.
func commonest(d *models.Data, rows []models.Row) (columns []int32) {
	counts := make([]int, len(d.Features))
	for _, row := range rows {
		for _, f := range features(d, row) {
			counts[f]++
		}
	}
	for f, count := range counts {
		if counts[f] = min(count, len(rows)-count); counts[f] > 0 {
			columns = append(columns, int32(f))
		}
	}
	slices.SortStableFunc(columns, func(a, b int32) int { return cmp.Compare(counts[b], counts[a]) })
	return columns[:min(len(columns), mostFeatures)]
}

// newGrid makes every feature a category, named by its number. golearn uses a feature once a path, which suits these.
func newGrid(d *models.Data, rows []models.Row, columns []int32) (*base.DenseInstances, error) {
	grid := base.NewDenseInstances()
	category := func(name string) base.AttributeSpec {
		attribute := base.NewCategoricalAttribute()
		attribute.SetName(name)
		return grid.AddAttribute(attribute)
	}
	specs := make([]base.AttributeSpec, len(columns))
	for i, f := range columns {
		specs[i] = category(strconv.Itoa(int(f)))
	}
	rule := category("rule")
	if err := grid.AddClassAttribute(rule.GetAttribute()); err != nil {
		return nil, err
	}
	if err := grid.Extend(len(rows)); err != nil {
		return nil, err
	}
	set := func(spec base.AttributeSpec, row int, text string) {
		grid.Set(spec, row, spec.GetAttribute().GetSysValFromString(text))
	}
	for i, row := range rows {
		has := features(d, row)
		for j, f := range columns {
			if slices.Contains(has, f) {
				set(specs[j], i, present)
			} else {
				set(specs[j], i, absent)
			}
		}
		set(rule, i, strconv.Itoa(row.Rule))
	}
	return grid, nil
}

// A splitter is golearn's random split, with the rules for stopping that it lacks.
type splitter struct {
	ctx     context.Context
	columns int
}

func (s splitter) GenerateSplitRule(grid base.FixedDataGrid) *trees.DecisionTreeRule {
	attributes, rows := grid.Size()
	left := attributes - 1
	if left == 0 || rows < smallestSplit || s.columns-left >= models.ForestDepth || s.ctx.Err() != nil {
		return nil
	}
	return (&trees.RandomTreeRuleGenerator{Attributes: int(math.Sqrt(float64(left)))}).GenerateSplitRule(grid)
}

func convert(node *trees.DecisionTreeNode, rules int) *models.Tree {
	with, without := node.Children[present], node.Children[absent]
	if with != nil && without != nil {
		feature, _ := strconv.Atoi(node.SplitRule.SplitAttr.GetName())
		return &models.Tree{Feature: int32(feature), With: convert(with, rules), Without: convert(without, rules)}
	} else if only := cmp.Or(with, without); only != nil {
		return convert(only, rules)
	}
	leaf := &models.Tree{Counts: make([]float64, rules)}
	for name, count := range node.ClassDist {
		rule, _ := strconv.Atoi(name)
		leaf.Counts[rule] = float64(count)
	}
	return leaf
}

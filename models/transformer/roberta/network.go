package roberta

import (
	"context"
	"fmt"

	"github.com/viterin/vek/vek32"
)

// A network is the transformer: embeddings, then a stack of blocks.
type network struct {
	config
	words, positions, tokenTypes tensor
	embeddingNorm                layerNorm
	blocks                       []block
}

type block struct {
	query, key, value, mix, widen, narrow dense
	attentionNorm, outputNorm             layerNorm
}

func newNetwork(c config, w *weights) (*network, error) {
	denseLayer := func(name string, out, in int) dense {
		return dense{w.tensor(name+".weight", out, in), w.vector(name+".bias", out)}
	}
	norm := func(name string) layerNorm {
		return layerNorm{w.vector(name+".LayerNorm.weight", c.Hidden), w.vector(name+".LayerNorm.bias", c.Hidden), c.Epsilon}
	}
	n := &network{
		config:        c,
		words:         w.tensor("embeddings.word_embeddings.weight", c.VocabSize, c.Hidden),
		positions:     w.tensor("embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		tokenTypes:    w.tensor("embeddings.token_type_embeddings.weight", c.TokenTypes, c.Hidden),
		embeddingNorm: norm("embeddings"),
	}
	for i := 0; i < c.Layers && w.err == nil; i++ {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		n.blocks = append(n.blocks, block{
			query:         denseLayer(layer+"attention.self.query", c.Hidden, c.Hidden),
			key:           denseLayer(layer+"attention.self.key", c.Hidden, c.Hidden),
			value:         denseLayer(layer+"attention.self.value", c.Hidden, c.Hidden),
			mix:           denseLayer(layer+"attention.output.dense", c.Hidden, c.Hidden),
			attentionNorm: norm(layer + "attention.output"),
			widen:         denseLayer(layer+"intermediate.dense", c.Intermediate, c.Hidden),
			narrow:        denseLayer(layer+"output.dense", c.Hidden, c.Intermediate),
			outputNorm:    norm(layer + "output"),
		})
	}
	return n, w.err
}

func (n *network) embed(ids []int) matrix {
	x, places := newMatrix(len(ids), n.Hidden), newMatrix(len(ids), n.Hidden)
	tokenType := make([]float32, n.Hidden)
	n.tokenTypes.read(tokenType, 0)
	counted := n.PadID
	for i, id := range ids {
		position := n.PadID
		if id != n.PadID {
			counted++
			position = counted
		}
		n.words.read(x.row(i), id*n.Hidden)
		n.positions.read(places.row(i), position*n.Hidden)
		vek32.Add_Inplace(x.row(i), tokenType)
	}
	n.embeddingNorm.applyToSum(x, places)
	return x
}

// meanVector runs the network and averages its last layer over the tokens.
func (n *network) meanVector(ctx context.Context, ids []int) ([]float32, error) {
	x := n.embed(ids)
	scratch := func() matrix { return newMatrix(x.rows, n.Hidden) }
	queries, keys, values, attended, update := scratch(), scratch(), scratch(), scratch(), scratch()
	wide := newMatrix(x.rows, n.Intermediate)
	for _, b := range n.blocks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		b.query.apply(queries, x)
		b.key.apply(keys, x)
		b.value.apply(values, x)
		attend(attended, queries, keys, values, n.Heads)
		b.mix.apply(update, attended)
		b.attentionNorm.applyToSum(x, update)

		b.widen.apply(wide, x)
		gelu(wide)
		b.narrow.apply(update, wide)
		b.outputNorm.applyToSum(x, update)
	}
	mean := make([]float32, n.Hidden)
	for i := range x.rows {
		vek32.Add_Inplace(mean, x.row(i))
	}
	vek32.DivNumber_Inplace(mean, float32(x.rows))
	return mean, nil
}

package roberta

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// weights is a safetensors file mapped into memory, so that loading is
// immediate and processes share one copy outside Go's heap.
type weights struct {
	mapped  mmap.MMap
	tensors safetensors.SafeTensors
	err     error // the first tensor that was missing or misshapen
}

func openWeights(dir string) (*weights, error) {
	file, err := os.Open(filepath.Join(dir, weightsFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	w := new(weights)
	if w.mapped, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, fmt.Errorf("%s is empty or unreadable: %w", weightsFile, err)
	}
	if w.tensors, err = safetensors.Deserialize(w.mapped); err != nil {
		w.close()
		return nil, fmt.Errorf("%s is damaged: %w", weightsFile, err)
	}
	return w, nil
}

func (w *weights) close() error { return w.mapped.Unmap() }

// tensor finds a tensor of the given shape, or sets w.err.
func (w *weights) tensor(name string, shape ...int) tensor {
	// A model saved with a task's head keeps the encoder under a prefix.
	view, ok := w.tensors.Tensor("roberta." + name)
	if !ok {
		view, ok = w.tensors.Tensor(name)
	}
	switch kind := view.DType(); {
	case w.err != nil:
	case !ok:
		w.err = fmt.Errorf("%s lacks %s", weightsFile, name)
	case !slices.EqualFunc(view.Shape(), shape, func(got uint64, want int) bool { return got == uint64(want) }):
		w.err = fmt.Errorf("%s: %s has shape %v, but %s implies %v", weightsFile, name, view.Shape(), configFile, shape)
	case kind != safetensors.F32 && kind != safetensors.F16 && kind != safetensors.BF16:
		w.err = fmt.Errorf("%s: %s holds %v, not F32, F16 or BF16", weightsFile, name, kind)
	}
	return tensor{view}
}

// vector copies out a tensor of one dimension, or sets w.err.
func (w *weights) vector(name string, size int) []float32 {
	t := w.tensor(name, size)
	if w.err != nil {
		return nil
	}
	values := make([]float32, size)
	t.read(values, 0)
	return values
}

// A tensor is numbers as the file holds them: of any width, and unaligned.
type tensor struct{ safetensors.TensorView }

// read fills dst, starting from the tensor's element at offset.
func (t tensor) read(dst []float32, offset int) {
	data := t.Data()[offset*int(t.DType().Size()):]
	switch t.DType() {
	case safetensors.F16:
		for i := range dst {
			dst[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	case safetensors.BF16:
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	default:
		if littleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1; littleEndian {
			copy(unsafe.Slice((*byte)(unsafe.Pointer(&dst[0])), 4*len(dst)), data)
			return
		}
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	}
}

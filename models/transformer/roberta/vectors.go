package roberta

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/p3synth/p3synth/internal/output"
)

// vectorFormat changes whenever a cached vector would be laid out or computed differently.
const vectorFormat = 1

// A vectorCache keeps one model's vectors, a file each, named after the
// tokens. It only saves time, so a file that cannot be read or written is a miss.
type vectorCache struct {
	dir string // empty when the user has no cache folder
	dim int
}

// openVectorCache knows a model by its configuration and by the place, size
// and time of its weights, since hashing them would take longer than encoding.
func openVectorCache(root, modelDir string, c config) (vectorCache, error) {
	if root == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return vectorCache{}, nil
		}
		root = filepath.Join(userCache, "p3synth", "vectors")
	}
	path, err := filepath.Abs(filepath.Join(modelDir, weightsFile))
	if err != nil {
		return vectorCache{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return vectorCache{}, err
	}
	model := digest(vectorFormat, c, path, info.Size(), info.ModTime().UnixNano())
	return vectorCache{filepath.Join(root, model), c.Hidden}, nil
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", sum[:16])
}

func (c vectorCache) get(ids []int) ([]float32, bool) {
	if c.dir == "" {
		return nil, false
	}
	data, err := os.ReadFile(filepath.Join(c.dir, digest(ids)))
	if err != nil {
		return nil, false
	}
	vector := make([]float32, c.dim)
	size, err := binary.Decode(data, binary.LittleEndian, vector)
	return vector, err == nil && size == len(data)
}

func (c vectorCache) put(ids []int, vector []float32) {
	data, err := binary.Append(nil, binary.LittleEndian, vector)
	if err == nil && c.dir != "" {
		_ = output.WriteBytes(filepath.Join(c.dir, digest(ids)), output.Own, data)
	}
}

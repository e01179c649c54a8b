package lm

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/p3synth/p3synth/internal/output"
)

const cacheFormat = 1

// A batchKey names the samples of one prompt from some position on. A prompt's
// batches form a chain, so a run that wants more samples extends the last one's.
type batchKey [sha256.Size]byte

func newBatchKey(c Config, p prompt, position int) batchKey {
	text := p.text
	if c.Chat {
		text = p.chatMessage()
	}
	return sha256.Sum256(fmt.Appendf(nil, "%#v", []any{c.URL, c.Model, c.Chat, c.Temperature, c.MaxTokens, c.Seed, text, p.stops(), position}))
}

// seed differs from batch to batch, or a seeded server would repeat itself.
// It leaves room in an int32 for servers that add the sample's index.
func (k batchKey) seed() int { return int(binary.BigEndian.Uint32(k[:]) >> 2) }

// A replyCache is a folder with one file for each batch of replies.
type replyCache string

type cachedBatch struct {
	Format  int     `json:"format"`
	Replies []reply `json:"replies"`
}

func (c replyCache) path(k batchKey) string {
	return filepath.Join(string(c), fmt.Sprintf("%x", k[:1]), fmt.Sprintf("%x.json", k[1:16]))
}

// get returns nothing for a batch that is absent or damaged.
func (c replyCache) get(k batchKey) []reply {
	var batch cachedBatch
	data, err := os.ReadFile(c.path(k))
	if err != nil || json.Unmarshal(data, &batch) != nil || batch.Format != cacheFormat {
		return nil
	}
	return batch.Replies
}

// reserve fails before a batch is paid for if there would be nowhere to keep it.
func (c replyCache) reserve(k batchKey) error {
	if err := os.MkdirAll(filepath.Dir(c.path(k)), 0o700); err != nil { // Replies are private.
		return err
	}
	return output.Check(c.path(k), output.Own)
}

func (c replyCache) put(k batchKey, replies []reply) error {
	data, err := json.Marshal(cachedBatch{cacheFormat, replies})
	if err != nil {
		return err
	}
	return output.WriteBytes(c.path(k), output.Own, data)
}

// sample returns the configured number of replies to p, and asks the server
// only for those that the cache lacks.
func (c *client) sample(ctx context.Context, p prompt) ([]reply, error) {
	cache := replyCache(c.config.CacheDir)
	var replies []reply
	for len(replies) < c.config.Samples {
		key := newBatchKey(c.config, p, len(replies))
		batch := cache.get(key)
		if len(batch) == 0 {
			err := cache.reserve(key)
			if err != nil {
				return nil, fmt.Errorf("reply cache: %w", err)
			}
			if batch, err = c.draw(ctx, p, c.config.Samples-len(replies), key.seed()); err != nil {
				return nil, err
			}
			if err := cache.put(key, batch); err != nil {
				return nil, fmt.Errorf("reply cache: %w", err)
			}
		}
		replies = append(replies, batch...)
	}
	return replies[:c.config.Samples], nil
}

package lm

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Config says which model to sample, and how. Start from DefaultConfig.
type Config struct {
	URL   string // the server's base address, which mostly ends in /v1; there is no default
	Model string // the model's name on the server
	Key   string // sent as a bearer token if set, and never written anywhere
	Chat  bool   // use the chat API, not completions

	Prompt        Prompt
	Samples       int // drawn for every puzzle, even once one is correct
	Solutions     int // the most different answers that a result keeps
	Temperature   float64
	MaxTokens     int // in one reply
	ContextTokens int // what a Bootstrap prompt and its reply may fill
	Seed          uint64

	Batch    int           // the most samples to ask for in one request
	Timeout  time.Duration // for one request
	CacheDir string        // keeps replies; the default is p3synth/replies in the user's cache folder

	// OnRetry, if set, is told of each failed request that will be sent again.
	// Several goroutines may call it at once.
	OnRetry func(err error, wait time.Duration)
}

// DefaultConfig lacks only URL and Model. Its temperature and context are the paper's.
func DefaultConfig() Config {
	return Config{
		Prompt: Medium, Samples: 10, Solutions: 1, Temperature: 0.9, MaxTokens: 256, ContextTokens: 2048,
		Batch: 32, Timeout: 5 * time.Minute,
	}
}

// Validate reports the first setting that cannot work.
func (c Config) Validate() error {
	address, err := url.Parse(c.URL)
	// The address is not quoted, since a wrong one may hold a secret.
	switch {
	case c.URL == "":
		return errors.New("the language model server's URL is required")
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return errors.New("the language model server's URL must start with http:// or https:// and a host")
	case address.User != nil || strings.ContainsAny(c.URL, "?#"):
		return errors.New("the language model server's URL must have no user, password or query: the key is given apart")
	case c.Model == "":
		return errors.New("the language model's name is required")
	case strings.ContainsFunc(strings.TrimSpace(c.Key), func(r rune) bool { return r < ' ' || r > '~' }):
		return errors.New("the key holds a character that is not printable ASCII")
	case !slices.Contains([]Prompt{Short, Medium, Long, Bootstrap}, c.Prompt):
		return fmt.Errorf("unknown prompt %q: want short, medium, long or bootstrap", c.Prompt)
	case !(c.Temperature >= 0 && c.Temperature <= 2):
		return fmt.Errorf("the temperature must be from 0 to 2, not %v", c.Temperature)
	case min(c.Samples, c.Solutions, c.MaxTokens, c.ContextTokens, c.Batch) < 1 || c.Timeout <= 0:
		return errors.New("the samples, solutions, reply tokens, context, batch and time-out must all be positive")
	}
	return nil
}

// resolved returns a valid config in the one form that requests and cache keys use.
func (c Config) resolved() (Config, error) {
	if err := c.Validate(); err != nil {
		return c, err
	}
	c.URL, c.Key = strings.TrimRight(c.URL, "/"), strings.TrimSpace(c.Key)
	userCache, err := os.UserCacheDir()
	if err != nil && c.CacheDir == "" {
		return c, fmt.Errorf("no folder for the reply cache: %w", err)
	}
	c.CacheDir = cmp.Or(c.CacheDir, filepath.Join(userCache, "p3synth", "replies"))
	return c, nil
}

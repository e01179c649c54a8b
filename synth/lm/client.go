package lm

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strings"
	"sync"

	openai "github.com/sashabaranov/go-openai"
)

// errPromptTooLong is the server's refusal of one prompt. Others may still fit.
var errPromptTooLong = errors.New("the prompt does not fit the model's context")

// A reply is one sample, as the server gave it.
type reply struct {
	Text   string `json:"text"`
	CutOff bool   `json:"cut_off,omitempty"` // it stopped at the token limit
}

// A dialect is the form of request that a server has been found to accept.
type dialect struct {
	batch               int // the largest n to ask for
	noSeed              bool
	maxCompletionTokens bool // in place of max_tokens
}

// A client draws samples from one server. It is safe for concurrent use.
type client struct {
	config Config
	api    *openai.Client
	retry  retryPolicy

	mu      sync.Mutex
	dialect dialect
}

func newClient(c Config) *client {
	api := openai.DefaultConfig(c.Key)
	api.BaseURL = c.URL
	api.HTTPClient = &http.Client{Timeout: c.Timeout}
	return &client{config: c, api: openai.NewClientWithConfig(api), retry: defaultRetryPolicy, dialect: dialect{batch: c.Batch}}
}

// draw returns at least one reply and, whatever the server makes of n, at most want.
func (c *client) draw(ctx context.Context, p prompt, want, seed int) ([]reply, error) {
	c.mu.Lock()
	d := c.dialect
	c.mu.Unlock()
	for {
		n := min(want, d.batch)
		replies, err := c.sendWithRetries(ctx, func() ([]reply, http.Header, error) { return c.send(ctx, p, d, n, seed) })
		if err == nil {
			c.learn(d)
			return replies[:min(want, len(replies))], nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch f := classify(err); {
		case f.tooLong():
			return nil, errPromptTooLong
		case !d.maxCompletionTokens && (errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated) ||
			c.config.Chat && f.refused() && f.mentions("use 'max_completion_tokens'")):
			d.maxCompletionTokens = true
		case f.refused() && !d.noSeed && f.mentions("seed"):
			d.noSeed = true
		case n > 1 && (f.refused() || errors.Is(err, openai.ErrReasoningModelLimitationsOther)):
			// Servers word their cap on n in too many ways to recognise.
			d.batch = n / 2
		default:
			return nil, c.explain(err)
		}
	}
}

func (c *client) learn(d dialect) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d.batch = min(d.batch, c.dialect.batch)
	c.dialect = d
}

// send makes one request.
func (c *client) send(ctx context.Context, p prompt, d dialect, n, seed int) (replies []reply, header http.Header, err error) {
	// The library leaves out a temperature of 0, which servers then take as 1.
	temperature := max(float32(c.config.Temperature), math.SmallestNonzeroFloat32)
	seedField := &seed
	if d.noSeed {
		seedField = nil
	}
	add := func(text, finish string) {
		if finish != "error" && finish != "abort" {
			replies = append(replies, reply{c.hideKeyInReply(text), finish == "length"})
		}
	}
	if c.config.Chat {
		request := openai.ChatCompletionRequest{
			Model: c.config.Model, N: n, Temperature: temperature, Seed: seedField,
			Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: p.chatMessage()}},
		}
		if d.maxCompletionTokens {
			request.MaxCompletionTokens = c.config.MaxTokens
		} else {
			request.MaxTokens = c.config.MaxTokens //nolint:staticcheck // Not every server reads its successor.
		}
		var response openai.ChatCompletionResponse
		response, err = c.api.CreateChatCompletion(ctx, request)
		header = response.Header()
		for _, choice := range response.Choices {
			add(choice.Message.Content, string(choice.FinishReason))
		}
	} else {
		var response openai.CompletionResponse
		response, err = c.api.CreateCompletion(ctx, openai.CompletionRequest{
			Model: c.config.Model, N: n, Temperature: temperature, Seed: seedField,
			Prompt: p.text, Stop: p.stops(), MaxTokens: c.config.MaxTokens,
		})
		header = response.Header()
		for _, choice := range response.Choices {
			add(choice.Text, choice.FinishReason)
		}
	}
	if err == nil && len(replies) == 0 {
		err = errNoChoices
	}
	return replies, header, err
}

func (c *client) hideKey(text string) string {
	if c.config.Key == "" {
		return text
	}
	return strings.ReplaceAll(text, c.config.Key, "[key]")
}

// hideKeyInReply spares placeholder keys, such as "none", which may well be part of a program.
func (c *client) hideKeyInReply(text string) string {
	const shortestRealKey = 12
	if len(c.config.Key) < shortestRealKey {
		return text
	}
	return c.hideKey(text)
}

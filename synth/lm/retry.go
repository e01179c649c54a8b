package lm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	openai "github.com/sashabaranov/go-openai"
)

var errNoChoices = errors.New("the reply holds no samples")

// A retryPolicy says how long to bear with a server. Waits double, with jitter.
type retryPolicy struct {
	firstWait, longestWait time.Duration
	longestRetryAfter      time.Duration // a server that asks for more ends the run
	attempts               int
	rateLimitedAttempts    int // enough to outlast a limit by the minute
}

var defaultRetryPolicy = retryPolicy{
	firstWait: 500 * time.Millisecond, longestWait: time.Minute, longestRetryAfter: 10 * time.Minute,
	attempts: 5, rateLimitedAttempts: 12,
}

// A failure is what went wrong with a request.
type failure struct {
	err    error
	status int    // 0 if there was no HTTP error
	text   string // the error's type, code and message, in lower case
}

func classify(err error) failure {
	f := failure{err: err}
	if api, ok := errors.AsType[*openai.APIError](err); ok {
		f.status, f.text = api.HTTPStatusCode, fmt.Sprintln(api.Type, api.Code, api.Message)
	}
	if request, ok := errors.AsType[*openai.RequestError](err); ok {
		f.status, f.text = request.HTTPStatusCode, string(request.Body)
	}
	f.text = strings.ToLower(f.text)
	return f
}

func (f failure) mentions(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(f.text, phrase) })
}

func (f failure) refused() bool {
	return f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
}

// tooLong knows the words of OpenAI, vLLM and llama.cpp.
func (f failure) tooLong() bool {
	return f.status == http.StatusRequestEntityTooLarge ||
		f.refused() && f.mentions("context_length_exceeded", "context length", "exceed_context_size", "context size")
}

// attemptsFor is how many requests a failure of this kind is worth in all.
func (p retryPolicy) attemptsFor(f failure) int {
	_, network := errors.AsType[net.Error](f.err)
	_, garbled := errors.AsType[*json.SyntaxError](f.err)
	switch {
	case f.mentions("insufficient_quota"): // a 429 that no wait cures
		return 1
	case f.status == http.StatusTooManyRequests:
		return p.rateLimitedAttempts
	case f.status == http.StatusRequestTimeout, f.status == http.StatusConflict,
		f.status >= http.StatusInternalServerError && f.status != http.StatusNotImplemented:
		return p.attempts
	case f.status == 0 && (network || garbled || errors.Is(f.err, errNoChoices) ||
		errors.Is(f.err, io.EOF) || errors.Is(f.err, io.ErrUnexpectedEOF)):
		return p.attempts
	}
	return 1
}

// retryAfter reads how long a server asks to be left alone, or returns 0.
func retryAfter(header http.Header) time.Duration {
	for _, field := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if count, err := strconv.ParseFloat(header.Get(field.name), 64); err == nil && count >= 0 {
			return time.Duration(min(count, 1e9) * float64(field.unit))
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return 0
}

func (c *client) sendWithRetries(ctx context.Context, send func() ([]reply, http.Header, error)) ([]reply, error) {
	waits := backoff.ExponentialBackOff{
		InitialInterval: c.retry.firstWait, MaxInterval: c.retry.longestWait, Multiplier: 2, RandomizationFactor: 0.25,
	}
	for attempt := 1; ; attempt++ {
		replies, header, err := send()
		if err == nil || ctx.Err() != nil || attempt >= c.retry.attemptsFor(classify(err)) {
			return replies, err
		}
		wait := max(waits.NextBackOff(), retryAfter(header))
		if wait > c.retry.longestRetryAfter {
			return nil, fmt.Errorf("asked to come back in %v: %w", wait.Round(time.Second), err)
		}
		if c.config.OnRetry != nil {
			c.config.OnRetry(c.explain(err), wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// explain words a failure for the user. It keeps only the error's text,
// because servers quote the key when they reject it.
func (c *client) explain(err error) error {
	problem := "failed"
	network, isNetwork := errors.AsType[net.Error](err)
	switch status := classify(err).status; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		problem = "wants a valid key"
	case status == http.StatusNotFound:
		problem = "lacks this model or API (most addresses end in /v1, and some models only chat)"
	case isNetwork && network.Timeout():
		problem = "timed out"
	case isNetwork:
		problem = "is unreachable"
	}
	// Quoting keeps an error page to one short line with no control characters.
	return fmt.Errorf("the language model server at %s %s: %.400q", c.config.URL, problem, c.hideKey(err.Error()))
}

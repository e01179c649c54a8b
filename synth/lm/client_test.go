package lm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func (s *testServer) sample(t *testing.T) ([]reply, error) {
	return s.solver(t).client.sample(t.Context(), shortPrompt(target))
}

func (s *testServer) cacheFiles(t *testing.T) []string {
	names, err := fs.Glob(os.DirFS(s.config.CacheDir), "*/*")
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		names[i] = filepath.Join(s.config.CacheDir, name)
	}
	return names
}

func TestRequests(t *testing.T) {
	s := serve(t, answerAll)
	s.config.Key = " secret\n"
	for _, s.config.Chat = range []bool{false, true} {
		if _, err := s.sample(t); err != nil {
			t.Fatal(err)
		}
		s.config.Temperature, s.config.Key = 0, ""
	}
	completion, chat := s.requests()[0], s.requests()[1]
	if r := completion; r.Path != "/v1/completions" || r.Authorization != "Bearer secret" || r.Model != "tiny" ||
		r.N != 4 || *r.Temperature != 0.9 || r.MaxTokens != 256 || r.Prompt != shortPrompt(target).text {
		t.Errorf("%+v", r)
	}
	if r := chat; r.Path != "/v1/chat/completions" || r.Authorization != "" || r.Temperature == nil || *r.Temperature > 1e-9 ||
		!strings.Contains(r.Messages[0].Content, completion.Prompt) {
		t.Errorf("%+v", r)
	}
}

func TestServersThatDiffer(t *testing.T) {
	refusing := func(when func(request) bool, message string) func(http.ResponseWriter, request) {
		return func(w http.ResponseWriter, r request) {
			if when(r) {
				refuse(w, http.StatusBadRequest, "invalid_request_error", message)
			} else {
				answerAll(w, r)
			}
		}
	}
	for name, c := range map[string]struct {
		handle func(http.ResponseWriter, request)
		asked  []int
	}{
		"ignores n":    {func(w http.ResponseWriter, _ request) { answer(w, "a") }, []int{4, 3, 2, 1}},
		"exceeds n":    {func(w http.ResponseWriter, _ request) { answer(w, "a", "b", "c") }, []int{4, 1}},
		"caps n":       {refusing(func(r request) bool { return r.N > 1 }, "too many"), []int{4, 2, 1, 1, 1, 1}},
		"has no seed":  {refusing(func(r request) bool { return r.Seed != nil }, `Unknown name "seed"`), []int{4, 4}},
		"newer fields": {refusing(func(r request) bool { return r.MaxCompletionTokens == 0 }, "Use 'max_completion_tokens' instead."), []int{4, 4}},
	} {
		s := serve(t, c.handle)
		s.config.Chat = true
		replies, err := s.sample(t)
		var asked []int
		for _, r := range s.requests() {
			asked = append(asked, r.N)
		}
		if err != nil || len(replies) != 4 || !slices.Equal(asked, c.asked) {
			t.Errorf("%s: %d replies after asking for %v: %v", name, len(replies), asked, err)
		}
	}
}

func TestPassingFailuresAreRetried(t *testing.T) {
	for name, fail := range map[string]func(http.ResponseWriter){
		"rate limit":   func(w http.ResponseWriter) { refuse(w, 429, "rate_limit_error", "slow down") },
		"server error": func(w http.ResponseWriter) { http.Error(w, "<html>", http.StatusBadGateway) },
		"408":          func(w http.ResponseWriter) { w.WriteHeader(http.StatusRequestTimeout) },
		"hang-up":      func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
		"half a body":  func(w http.ResponseWriter) { fmt.Fprint(w, `{"choices":[{"te`) },
		"no choices":   func(w http.ResponseWriter) { answer(w) },
		"aborted":      func(w http.ResponseWriter) { fmt.Fprint(w, `{"choices":[{"text":"x","finish_reason":"abort"}]}`) },
	} {
		s := serve(t, func(w http.ResponseWriter, r request) {
			if r.Count <= 2 {
				fail(w)
			} else {
				answerAll(w, r)
			}
		})
		if replies, err := s.sample(t); err != nil || len(replies) != 4 || len(s.requests()) != 3 {
			t.Errorf("%s: %v after %d requests: %v", name, replies, len(s.requests()), err)
		}
	}
}

func TestLastingFailuresEndTheRun(t *testing.T) {
	for _, c := range []struct {
		status           int
		kind, retryAfter string
		requests         int
		want             string
	}{
		{401, "", "", 1, "wants a valid key"},
		{404, "", "", 1, "lacks this model"},
		{400, "", "", 3, "the cause"},
		{429, "insufficient_quota", "", 1, "the cause"},
		{429, "", "86400", 1, "come back in 24h"},
		{429, "", "", defaultRetryPolicy.rateLimitedAttempts, "429"},
		{500, "", "", defaultRetryPolicy.attempts, "500"},
	} {
		s := serve(t, func(w http.ResponseWriter, _ request) {
			w.Header().Set("Retry-After", c.retryAfter)
			refuse(w, c.status, c.kind, "the cause")
		})
		if _, err := s.sample(t); err == nil || !strings.Contains(err.Error(), c.want) || len(s.requests()) != c.requests {
			t.Errorf("%+v: %d requests: %v", c, len(s.requests()), err)
		}
	}
}

func TestTimeOut(t *testing.T) {
	over := make(chan struct{})
	defer close(over)
	s := serve(t, func(http.ResponseWriter, request) { <-over })
	retries := 0
	s.config.Timeout, s.config.OnRetry = 10*time.Millisecond, func(error, time.Duration) { retries++ }
	if _, err := s.sample(t); err == nil || !strings.Contains(err.Error(), "timed out") || retries != defaultRetryPolicy.attempts-1 {
		t.Errorf("%d retries: %v", retries, err)
	}
}

func TestRetryAfterIsHonouredAndCanBeInterrupted(t *testing.T) {
	inTwoMinutes := time.Now().Add(2 * time.Minute).UTC().Format(http.TimeFormat)
	for _, header := range [][2]string{{"Retry-After", "120"}, {"Retry-After-Ms", "120000"}, {"Retry-After", inTwoMinutes}} {
		s := serve(t, func(w http.ResponseWriter, _ request) {
			w.Header().Set(header[0], header[1])
			refuse(w, http.StatusTooManyRequests, "", "")
		})
		ctx, cancel := context.WithCancel(t.Context())
		var waited time.Duration
		s.config.OnRetry = func(_ error, wait time.Duration) {
			waited = wait
			cancel()
		}
		_, err := s.solver(t).client.sample(ctx, shortPrompt(target))
		if !errors.Is(err, context.Canceled) || waited.Round(time.Minute) != 2*time.Minute {
			t.Errorf("%v: waited %v: %v", header, waited, err)
		}
	}
}

func TestNothingIsPaidForTwice(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r request) {
		if r.Count == 3 {
			refuse(w, http.StatusPaymentRequired, "", "")
		} else {
			answer(w, fmt.Sprint(*r.Seed))
		}
	})
	expect := func(samples, requests int) []reply {
		t.Helper()
		s.config.Samples = samples
		replies, err := s.sample(t)
		if err != nil || len(replies) != samples || len(s.requests()) != requests {
			t.Fatalf("%d replies after %d requests, want %d after %d: %v", len(replies), len(s.requests()), samples, requests, err)
		}
		return replies
	}
	if _, err := s.sample(t); err == nil {
		t.Fatal("the third request should have failed")
	}
	four := expect(4, 5)
	if two, six := expect(2, 5), expect(6, 7); !slices.Equal(two, four[:2]) || !slices.Equal(six[:4], four) || len(slices.Compact(six)) != 6 {
		t.Errorf("runs disagree, or batches share a seed: %v, %v, %v", two, four, six)
	}
	if err := os.Truncate(s.cacheFiles(t)[0], 5); err != nil {
		t.Fatal(err)
	}
	expect(6, 8)
	for i, change := range []func(*Config){
		func(c *Config) { c.Seed++ }, func(c *Config) { c.Model += "2" }, func(c *Config) { c.Temperature = 1 },
		func(c *Config) { c.MaxTokens++ }, func(c *Config) { c.Chat = true }, func(c *Config) { c.URL += "2" },
	} {
		change(&s.config)
		expect(1, 9+i)
	}
}

func TestKeyIsNeverWritten(t *testing.T) {
	const key = "sk-0123456789abcdef"
	s := serve(t, func(w http.ResponseWriter, r request) {
		if r.Count == 1 {
			answer(w, r.Authorization)
		} else {
			refuse(w, http.StatusInternalServerError, "", "bad key "+r.Authorization)
		}
	})
	var written []string
	s.config.Key, s.config.OnRetry = key, func(err error, _ time.Duration) { written = append(written, err.Error()) }
	_, failure := s.sample(t)
	cached, err := os.ReadFile(s.cacheFiles(t)[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range append(written, failure.Error(), string(cached)) {
		if strings.Contains(text, key) || !strings.Contains(text, "[key]") {
			t.Error(text)
		}
	}
}

func TestBadConfigs(t *testing.T) {
	for want, change := range map[string]func(*Config){
		"URL is required":  func(c *Config) { c.URL = "" },
		"http://":          func(c *Config) { c.URL = "server.invalid:8080" },
		"no user":          func(c *Config) { c.URL = "http://me:secret@server.invalid" },
		"query":            func(c *Config) { c.URL += "?key=secret" },
		"name is required": func(c *Config) { c.Model = "" },
		"printable":        func(c *Config) { c.Key = "a\nsecret" },
		"unknown prompt":   func(c *Config) { c.Prompt = "huge" },
		"temperature":      func(c *Config) { c.Temperature = -1 },
		"positive":         func(c *Config) { c.Samples = 0 },
	} {
		c := DefaultConfig()
		c.URL, c.Model = "http://server.invalid/v1", "tiny"
		change(&c)
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

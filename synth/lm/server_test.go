package lm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// A request is what the test server was asked.
type request struct {
	Path, Authorization string
	Count               int // of requests so far, from 1

	Model, Prompt       string
	Messages            []struct{ Role, Content string }
	N                   int
	Seed                *int
	Temperature         *float64
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
}

type testServer struct {
	*httptest.Server
	config Config

	mu   sync.Mutex
	seen []request
}

func serve(t *testing.T, handle func(w http.ResponseWriter, r request)) *testServer {
	s := &testServer{config: DefaultConfig()}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		r := request{Path: raw.URL.Path, Authorization: raw.Header.Get("Authorization")}
		if err := json.NewDecoder(raw.Body).Decode(&r); err != nil {
			t.Error(err)
		}
		s.mu.Lock()
		r.Count = len(s.seen) + 1
		s.seen = append(s.seen, r)
		s.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(s.Close)
	s.config.URL, s.config.Model, s.config.CacheDir, s.config.Samples = s.URL+"/v1/", "tiny", t.TempDir(), 4
	return s
}

func (s *testServer) requests() []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.seen)
}

// solver returns a new Solver that hardly waits between attempts.
func (s *testServer) solver(t *testing.T) *Solver {
	t.Helper()
	solver, err := New(s.config)
	if err != nil {
		t.Fatal(err)
	}
	solver.client.retry.firstWait, solver.client.retry.longestWait = time.Microsecond, time.Microsecond
	return solver
}

// answer replies in a form that suits both APIs.
func answer(w http.ResponseWriter, texts ...string) {
	choices := []any{}
	for _, text := range texts {
		choices = append(choices, map[string]any{"text": text, "message": map[string]string{"content": text}, "finish_reason": "stop"})
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": choices})
}

func answerAll(w http.ResponseWriter, r request) {
	answer(w, slices.Repeat([]string{"\n    return n"}, r.N)...)
}

func refuse(w http.ResponseWriter, status int, kind, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error":{"type":%q,"message":%q}}`, kind, message)
}

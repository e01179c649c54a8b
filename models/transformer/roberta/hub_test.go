package roberta

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/p3synth/p3synth/models/transformer/roberta/robertatest"
)

const hubCommit = "c0ffee"

// A testHub serves the tiny encoder as team/tiny, and redirects its weights as the hub does.
type testHub struct {
	*httptest.Server
	repoDir      string
	weights      []byte
	weightsSent  atomic.Int32
	serveWeights func(w http.ResponseWriter, r *http.Request) (served bool)
}

func startHub(t *testing.T) *testHub {
	dir, home := robertatest.Tiny(t), t.TempDir()
	h := &testHub{
		repoDir: filepath.Join(home, "hub", "models--team--tiny"),
		weights: must(os.ReadFile(filepath.Join(dir, weightsFile))),
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/team/tiny/resolve/{revision}/{file}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", hubCommit)
		if file := r.PathValue("file"); file != weightsFile {
			w.Header().Set("Etag", `W/"tag-`+file+`"`)
			http.ServeFile(w, r, filepath.Join(dir, file))
			return
		}
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(h.weights)))
		w.Header().Set("X-Linked-Size", fmt.Sprint(len(h.weights)))
		http.Redirect(w, r, "/storage", http.StatusFound)
	})
	mux.HandleFunc("/storage", func(w http.ResponseWriter, r *http.Request) {
		h.weightsSent.Add(1)
		if h.serveWeights == nil || !h.serveWeights(w, r) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.weights))
		}
	})
	h.Server = httptest.NewServer(mux)
	t.Cleanup(h.Close)
	t.Setenv("HF_ENDPOINT", h.URL+"/")
	t.Setenv("HF_HOME", home)
	for _, name := range []string{"HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"} {
		t.Setenv(name, "")
	}
	return h
}

func TestConcurrentLoadsDownloadOnce(t *testing.T) {
	h := startHub(t)
	var finished atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			e, err := Load(t.Context(), "team/tiny", Options{Progress: func(file string, done, total int64) {
				if file == weightsFile && done == total {
					finished.Add(1)
				}
			}})
			if err != nil {
				t.Error(err)
				return
			}
			e.Close()
		})
	}
	group.Wait()
	if h.weightsSent.Load() != 1 || finished.Load() != 1 {
		t.Errorf("weights were sent %d times and reported %d times", h.weightsSent.Load(), finished.Load())
	}
	if ref := string(must(os.ReadFile(filepath.Join(h.repoDir, "refs", "main")))); ref != hubCommit {
		t.Errorf("refs/main = %q", ref)
	}
	if !hasFiles(h.repoDir, "blobs/tag-config.json", "snapshots/"+hubCommit+"/"+weightsFile) {
		t.Error("the cache is not laid out as huggingface_hub does")
	}

	h.Close()
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_HUB_CACHE", filepath.Dir(h.repoDir))
	checkReference(t, open(t, "team/tiny"), "testdata/tiny.jsonl", 2e-5)
}

func TestInterruptedDownloadResumes(t *testing.T) {
	h := startHub(t)
	h.serveWeights = func(w http.ResponseWriter, r *http.Request) bool {
		if h.weightsSent.Load() > 1 {
			if got := r.Header.Get("Range"); got != "bytes=1000-" {
				t.Errorf("Range = %q", got)
			}
			return false
		}
		_, _ = w.Write(h.weights[:1000])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		return true
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Load(ctx, "team/tiny", Options{Progress: func(file string, done, _ int64) {
		if file == weightsFile && done == 1000 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	checkReference(t, open(t, "team/tiny"), "testdata/tiny.jsonl", 2e-5)
}

func TestCorruptDownloadIsNotKept(t *testing.T) {
	h := startHub(t)
	h.serveWeights = func(w http.ResponseWriter, _ *http.Request) bool {
		if h.weightsSent.Load() > downloadAttempts {
			return false
		}
		_, _ = w.Write(make([]byte, len(h.weights)))
		return true
	}
	if _, err := Load(t.Context(), "team/tiny", Options{}); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Fatalf("got %v, want a checksum error", err)
	}
	checkReference(t, open(t, "team/tiny"), "testdata/tiny.jsonl", 2e-5)
}

func TestMissingModels(t *testing.T) {
	startHub(t)
	check := func(name, want string) {
		t.Helper()
		if _, err := Load(t.Context(), name, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
	check("team/other", "404 Not Found")
	for _, name := range []string{"", "./absent", "../absent", "a/b/c", "a b"} {
		check(name, "neither a folder nor a hub name")
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	check("team/tiny", "HF_HUB_OFFLINE")
}

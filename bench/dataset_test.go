package bench

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/p3synth/p3synth/internal/testenv"
)

func useEmptyCache(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
}

func TestFetch(t *testing.T) {
	useEmptyCache(t)
	real := Datasets
	t.Cleanup(func() { Datasets = real })
	Datasets = []Dataset{{"mine", "dir/mine.json", digest([]byte(lines))}}
	content, status, requests := "", 0, 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests++
		if r.URL.Path != "/dir/mine.json" {
			t.Errorf("asked for %s", r.URL)
		}
		w.WriteHeader(status)
		must(w.Write([]byte(content)))
	}))
	defer server.Close()

	for want, reply := range map[string]int{"404": http.StatusNotFound, "SHA-256": http.StatusOK} {
		content, status = recordA, reply
		if _, err := Datasets[0].Fetch(t.Context(), server.URL); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if _, err := Load("mine"); err == nil || !strings.Contains(err.Error(), "p3synth fetch") {
			t.Errorf("after a failed fetch: %v", err)
		}
	}
	content, status, requests = lines, http.StatusOK, 0
	must(Datasets[0].Fetch(t.Context(), server.URL))
	write(t, must(Datasets[0].Fetch(t.Context(), server.URL)), "damaged")
	must(Datasets[0].Fetch(t.Context(), server.URL+"/"))
	if puzzles := must(Load("mine")); len(puzzles) != 2 || requests != 2 {
		t.Errorf("%d puzzles after %d requests, want 2 and 2", len(puzzles), requests)
	}
}

func TestFetchP3(t *testing.T) {
	data := testenv.Data(t, "p3")
	useEmptyCache(t)
	mux := http.NewServeMux()
	for _, dir := range []string{"/puzzles/", "/solvers/codex/"} {
		mux.Handle(dir, http.StripPrefix(dir, http.FileServer(http.Dir(data))))
	}
	server := httptest.NewServer(mux)
	defer server.Close()
	for _, d := range Datasets {
		must(d.Fetch(t.Context(), server.URL))
	}
	if puzzles, test := must(Load("p3", "p3-138")), must(ReadSplit("p3-split", "test")); len(puzzles) != 1715+138 || len(test) != 228 {
		t.Errorf("%d puzzles, and %d families in the test split", len(puzzles), len(test))
	}
}

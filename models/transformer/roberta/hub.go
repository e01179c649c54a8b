package roberta

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/p3synth/p3synth/internal/output"
)

// A repo is one model on the hub, and its place in the cache that
// huggingface_hub keeps: contents in blobs/ETAG, links to them in
// snapshots/COMMIT/FILE, and the current commit in refs/main.
type repo struct {
	url      string
	dir      string
	lockDir  string
	commit   string // empty until the hub has named it
	progress func(file string, done, total int64)
}

// isPlainName reports whether name is safe as one element of a path or URL.
func isPlainName(name string) bool {
	return regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name)
}

func hubCacheDir() (string, error) {
	if dir := os.Getenv("HF_HUB_CACHE"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("HF_HOME"); dir != "" {
		return filepath.Join(dir, "hub"), nil
	}
	if dir := os.Getenv("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "huggingface", "hub"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".cache", "huggingface", "hub"), err
}

// fetchSnapshot returns a folder with the model's files, downloading any it lacks.
func fetchSnapshot(ctx context.Context, name string, progress func(string, int64, int64)) (string, error) {
	parts := strings.Split(name, "/")
	if len(parts) > 2 || !isPlainName(parts[0]) || !isPlainName(parts[len(parts)-1]) {
		return "", errors.New("it is neither a folder nor a hub name such as " + DefaultModel)
	}
	cache, err := hubCacheDir()
	if err != nil {
		return "", err
	}
	folder := "models--" + strings.Join(parts, "--")
	r := &repo{
		url:      strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/" + name,
		dir:      filepath.Join(cache, folder),
		lockDir:  filepath.Join(cache, ".locks", folder),
		progress: progress,
	}
	ref := filepath.Join(r.dir, "refs", "main")
	if commit, err := os.ReadFile(ref); err == nil {
		if dir := r.snapshot(strings.TrimSpace(string(commit))); isComplete(dir) {
			return dir, nil
		}
	}
	if slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE"))) {
		return "", fmt.Errorf("it is not in %s, and HF_HUB_OFFLINE is set", cache)
	}
	if err := r.fetchModel(ctx); err != nil {
		return "", err
	}
	return r.snapshot(r.commit), output.WriteBytes(ref, output.Own, []byte(r.commit))
}

func (r *repo) snapshot(commit string) string { return filepath.Join(r.dir, "snapshots", commit) }

func isComplete(dir string) bool {
	return hasFiles(dir, configFile, weightsFile) && (hasFiles(dir, tokenizerFile) || hasFiles(dir, vocabFile, mergesFile))
}

// fetchModel takes the weights last, so that a wrong model costs no large download.
func (r *repo) fetchModel(ctx context.Context) error {
	if err := r.fetch(ctx, configFile); err != nil {
		return err
	}
	if _, err := readConfig(r.snapshot(r.commit)); err != nil {
		return err
	}
	err := r.fetch(ctx, tokenizerFile)
	if status, ok := errors.AsType[*statusError](err); ok && status.code == http.StatusNotFound {
		if err = r.fetch(ctx, vocabFile); err == nil {
			err = r.fetch(ctx, mergesFile)
		}
	}
	if err != nil {
		return err
	}
	return r.fetch(ctx, weightsFile)
}

// fetch puts one file in the snapshot. The first call fixes the commit.
func (r *repo) fetch(ctx context.Context, name string) error {
	file, err := describe(ctx, r.url+"/resolve/"+cmp.Or(r.commit, "main")+"/"+name)
	if err != nil {
		return err
	}
	r.commit = cmp.Or(r.commit, file.commit)
	blob := filepath.Join(r.dir, "blobs", file.etag)
	link := filepath.Join(r.snapshot(r.commit), name)
	for _, dir := range []string{r.lockDir, filepath.Dir(blob), filepath.Dir(link)} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}

	// huggingface_hub takes the same lock.
	lock := flock.New(filepath.Join(r.lockDir, file.etag+".lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil && !output.LacksLocks(err) {
		return err
	}
	defer lock.Close()
	if _, err := os.Stat(blob); err != nil {
		err := file.download(ctx, blob, func(done int64) {
			if r.progress != nil {
				r.progress(name, done, file.size)
			}
		})
		if err != nil {
			return fmt.Errorf("download %s: %w", name, err)
		}
	}
	err = os.Symlink(filepath.Join("..", "..", "blobs", file.etag), link)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Link(blob, link) // Windows lets few users make symbolic links.
}

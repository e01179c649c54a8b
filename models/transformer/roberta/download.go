package roberta

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	stallTimeout     = 5 * time.Minute // a mirror may fetch the whole file before its first byte
	downloadAttempts = 3
)

// A remoteFile is what the hub says of a file.
type remoteFile struct {
	url, commit, etag string
	size              int64 // -1 if unknown
}

type statusError struct {
	url  string
	code int
}

func (e *statusError) Error() string {
	text := fmt.Sprintf("%s: %d %s", e.url, e.code, http.StatusText(e.code))
	if e.code == http.StatusUnauthorized || e.code == http.StatusForbidden {
		text += " (check the name; a private or gated model needs HF_TOKEN)"
	}
	return text
}

func request(ctx context.Context, client *http.Client, method, url string, from int64) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept-Encoding", "identity") // keeps sizes and ranges in the file's own bytes
	if token := os.Getenv("HF_TOKEN"); token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	resp, err := client.Do(req)
	if err == nil && resp.StatusCode >= http.StatusBadRequest {
		resp.Body.Close()
		return nil, &statusError{req.URL.Redacted(), resp.StatusCode}
	}
	return resp, err
}

// describe asks the hub about a file. The hub redirects a large one to a
// storage host, and describes it in the headers of the redirect itself.
func describe(ctx context.Context, url string) (remoteFile, error) {
	client := &http.Client{Timeout: stallTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.Response.Header.Get("X-Linked-Size") != "" || len(via) >= 10 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	resp, err := request(ctx, client, http.MethodHead, url, 0)
	if err != nil {
		return remoteFile{}, err
	}
	defer resp.Body.Close()
	etag := cmp.Or(resp.Header.Get("X-Linked-Etag"), resp.Header.Get("Etag"))
	file := remoteFile{
		url:    url,
		commit: resp.Header.Get("X-Repo-Commit"),
		etag:   strings.Trim(strings.TrimPrefix(etag, "W/"), `"`),
		size:   resp.ContentLength,
	}
	if size, err := strconv.ParseInt(resp.Header.Get("X-Linked-Size"), 10, 64); err == nil {
		file.size = size
	}
	if !isPlainName(file.commit) || !isPlainName(file.etag) {
		return file, fmt.Errorf("%s gave no usable commit or ETag: is HF_ENDPOINT a Hugging Face hub?", resp.Request.URL.Redacted())
	}
	return file, nil
}

// download saves the file at path, which appears only once it is whole. It
// carries on from what an interrupted call left.
func (f remoteFile) download(ctx context.Context, path string, progress func(done int64)) error {
	partial := path + ".incomplete"
	var err error
	for attempt := 0; attempt < downloadAttempts && ctx.Err() == nil; attempt++ {
		if err = f.resume(ctx, partial, progress); err != nil {
			continue
		}
		if err = f.verify(partial); err == nil {
			return os.Rename(partial, path)
		}
		os.Remove(partial)
	}
	return cmp.Or(ctx.Err(), err)
}

func (f remoteFile) resume(ctx context.Context, path string, progress func(done int64)) error {
	var done int64
	if info, err := os.Stat(path); err == nil && info.Size() < f.size && f.hasChecksum() {
		done = info.Size()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTimeout, func() { cancel(fmt.Errorf("no data for %v", stallTimeout)) })
	defer stall.Stop()
	resp, err := request(ctx, http.DefaultClient, http.MethodGet, f.url, done)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	mode := os.O_APPEND
	if resp.StatusCode != http.StatusPartialContent {
		mode, done = os.O_TRUNC, 0
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.MultiWriter(out, byteCounter(func(n int) {
		stall.Reset(stallTimeout)
		done += int64(n)
		progress(done)
	})), resp.Body)
	return errors.Join(err, out.Sync(), out.Close())
}

type byteCounter func(n int)

func (count byteCounter) Write(p []byte) (int, error) {
	count(len(p))
	return len(p), nil
}

// hasChecksum reports whether the ETag is the file's SHA-256, as a large file's is.
func (f remoteFile) hasChecksum() bool { return len(f.etag) == 2*sha256.Size }

func (f remoteFile) verify(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return err
	}
	if f.size >= 0 && size != f.size || f.hasChecksum() && fmt.Sprintf("%x", hash.Sum(nil)) != f.etag {
		return errors.New("the file does not match the hub's size or checksum")
	}
	return nil
}

package bench

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/p3synth/p3synth/internal/output"
)

const p3Commit = "017f488b8f6320b8220cda38e78f2f72a36eab20"

// P3URL is the root of P3's repository at the commit that [Datasets] come from.
const P3URL = "https://raw.githubusercontent.com/microsoft/PythonProgrammingPuzzles/" + p3Commit

// A Dataset is a published file. Once it is fetched, its name works wherever a path does.
type Dataset struct {
	Name   string
	Path   string // below the root of the repository
	SHA256 string
}

// Datasets are the files of P3: all its puzzles, the older set of 138, and its split into train and test.
var Datasets = []Dataset{
	{"p3", "puzzles/puzzles.json", "d3b61141ea0d935c389d602867ba2c154db1854df9ff4402daaa947ad880d8bb"},
	{"p3-138", "solvers/codex/138puzzles.json", "f2b33cb69a8eab0e88c672397ed1e7271b0bf26c457704ac706e74e3c97263cd"},
	{"p3-split", "puzzles/split.json", "1f3d55c30dcb23036a0008763a21fe3da1765879523a33585593f9daa5f2e824"},
}

// Locate returns the path that an argument stands for: itself if it exists, and otherwise
// the fetched copy of the dataset of that name.
func Locate(arg string) (string, error) {
	_, err := os.Stat(arg)
	if !errors.Is(err, fs.ErrNotExist) {
		return arg, err
	}
	for _, d := range Datasets {
		if d.Name != arg {
			continue
		}
		path, err := d.cachePath()
		if err == nil && !d.isAt(path) {
			err = fmt.Errorf("%s is not downloaded: run `p3synth fetch`", arg)
		}
		return path, err
	}
	return "", fmt.Errorf("%s: %w", arg, fs.ErrNotExist)
}

func (d Dataset) cachePath() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "p3synth", "p3-"+p3Commit[:12], d.Name+".json"), err
}

func (d Dataset) isAt(path string) bool {
	content, err := os.ReadFile(path)
	return err == nil && digest(content) == d.SHA256
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// Fetch downloads the dataset from below root, normally [P3URL], into the user's cache, and
// returns its path. It keeps a good copy that is already there, and stores nothing that
// fails its checksum.
func (d Dataset) Fetch(ctx context.Context, root string) (string, error) {
	path, err := d.cachePath()
	if err != nil || d.isAt(path) {
		return path, err
	}
	if err := output.Check(path, output.Own); err != nil {
		return "", err
	}
	url := strings.TrimSuffix(root, "/") + "/" + d.Path
	content, err := download(ctx, url)
	if err != nil {
		return "", fmt.Errorf("cannot download %s: %w", d.Name, err)
	}
	if sum := digest(content); sum != d.SHA256 {
		return "", fmt.Errorf("%s has SHA-256 %s and should have %s, so it was not saved", url, sum, d.SHA256)
	}
	return path, output.WriteBytes(path, output.Own, content)
}

func download(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return readAll(response.Body)
}

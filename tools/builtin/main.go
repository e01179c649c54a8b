// Command builtin rebuilds the built-in bag and forest, and their practice rows. Run it from the
// top of the repository after a change to the grammar, the features or the practice tasks:
//
//	go run ./tools/builtin
package main

import (
	"context"
	"flag"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/p3synth/p3synth/internal/output"
	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/synth/practice"
)

// seed is none that a user is likely to choose, so that their practice adds to this.
const seed = 0x9E3779B9

func main() {
	tasks := flag.Int("practice", 10_000, "how many tasks to make up")
	folder := flag.String("folder", filepath.Join("models", "builtin"), "where the built-in files are")
	flag.Parse()
	if err := rebuild(context.Background(), *folder, *tasks); err != nil {
		log.Fatal(err)
	}
}

func rebuild(ctx context.Context, folder string, tasks int) error {
	file, err := os.Open(filepath.Join(folder, "puzzles.jsonl.gz"))
	if err != nil {
		return err
	}
	defer file.Close()
	puzzles, err := models.ReadExamples(file)
	if err != nil {
		return err
	}
	log.Printf("practising on %d tasks", tasks)
	practised, err := practice.Run(ctx, practice.Plan{Tasks: tasks, Seed: seed})
	if err != nil {
		return err
	}
	write := func(w io.Writer) error { return models.WriteExamples(w, practised.Examples) }
	if err := output.Write(filepath.Join(folder, "practice.jsonl.gz"), output.Rows, write); err != nil {
		return err
	}
	for _, trainer := range []models.Trainer{models.BagTrainer{}, models.ForestTrainer{}} {
		model, err := models.Train(ctx, trainer, slices.Concat(puzzles, practised.Examples))
		if err != nil {
			return err
		}
		log.Printf("trained the %s", model.Name())
		if err := model.Save(filepath.Join(folder, model.Name()+".model")); err != nil {
			return err
		}
	}
	return nil
}

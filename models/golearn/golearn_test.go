package golearn

import (
	"testing"

	"github.com/p3synth/p3synth/models"
	"github.com/p3synth/p3synth/models/internal/lessons"
)

func TestItLearns(t *testing.T) {
	if model := lessons.Check(t, Trainer{}); model.Name() != "forest" {
		t.Errorf("the model is a %s", model.Name())
	}
}

func TestOneExampleIsEnough(t *testing.T) {
	if _, err := models.Train(t.Context(), Trainer{}, lessons.Examples(t, 1)); err != nil {
		t.Error(err)
	}
}

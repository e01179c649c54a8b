module example.com/outside

go 1.26.0

require github.com/p3synth/p3synth v0.0.0

replace github.com/p3synth/p3synth => ../../../..

package compat_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// A program in another module cannot name an internal type, so it could not use such a function or field.
func TestPublicPackagesShowNoInternalType(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.DepOnly}}\t{{.Name}}", "./...")
	list.Dir, list.Stderr = root, os.Stderr
	var public []string
	compiled := map[string]string{}
	for line := range strings.Lines(string(must(list.Output()))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		path, file, own, name := fields[0], fields[1], fields[2] == "false", fields[3]
		compiled[path] = file
		if own && name != "main" && file != "" && !isInternal(path) {
			public = append(public, path)
		}
	}
	if !slices.Contains(public, "github.com/p3synth/p3synth/eval") {
		t.Fatalf("the public packages are %v", public)
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range public {
		scope := must(packages.Import(path)).Scope()
		for _, name := range scope.Names() {
			for _, shown := range typesShownBy(scope.Lookup(name)) {
				types.TypeString(shown, func(p *types.Package) string {
					if isInternal(p.Path()) {
						t.Errorf("%s.%s shows %s", path, name, shown)
					}
					return ""
				})
			}
		}
	}
}

// typesShownBy returns the types that a user of a declaration meets: its own, or those of its exported fields and methods.
func typesShownBy(object types.Object) (shown []types.Type) {
	declared, isType := object.(*types.TypeName)
	switch {
	case !object.Exported():
		return nil
	case !isType || declared.IsAlias():
		return []types.Type{types.Unalias(object.Type())}
	}
	for method := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
		shown = append(shown, typesShownBy(method.Obj())...)
	}
	if fields, isStruct := declared.Type().Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			shown = append(shown, typesShownBy(field)...)
		}
		return shown
	}
	return append(shown, declared.Type().Underlying())
}

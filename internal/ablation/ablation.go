// Package ablation names the parts of the search that can be left out, so that
// tools/ablation can measure what each one adds.
package ablation

import (
	"context"
	"maps"
	"slices"
)

// A Part is an edit, a fix, a method or a whole strategy. Its text is "group/name".
type Part string

var registered = map[Part]bool{}

// Register makes a Part. Call it while a package is initialised.
func Register(group, name string) Part {
	part := Part(group + "/" + name)
	if registered[part] {
		panic("ablation: two parts are named " + part)
	}
	registered[part] = true
	return part
}

// Strategy returns the Part that stands for a whole strategy.
func Strategy(name string) Part { return Part("strategy/" + name) }

// Parts returns every registered Part, in order.
func Parts() []Part { return slices.Sorted(maps.Keys(registered)) }

// Omissions are the parts that one search leaves out. The zero value leaves out none.
type Omissions struct{ parts map[Part]bool }

// Uses reports whether the search may use a part.
func (o Omissions) Uses(part Part) bool { return o.parts == nil || !o.parts[part] }

type contextKey struct{}

// Without returns a context whose searches leave out the given parts.
func Without(ctx context.Context, parts ...Part) context.Context {
	omitted := map[Part]bool{}
	for _, part := range parts {
		omitted[part] = true
	}
	return context.WithValue(ctx, contextKey{}, Omissions{omitted})
}

// From returns what the searches of a context leave out.
func From(ctx context.Context) Omissions {
	omissions, _ := ctx.Value(contextKey{}).(Omissions)
	return omissions
}

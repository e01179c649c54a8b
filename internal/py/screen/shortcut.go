package screen

import (
	"math"
	"strings"
	"sync"

	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// The commonest calls do their commonest cases in place, and leave the rest to the library.

// shortCut compiles a call of the builtin b, or returns nil if it has nothing faster.
func (c *compiler) shortCut(name string, arguments []syntax.Expr, b *value.Builtin) expr {
	general := func(f *frame, v value.Value) value.Value {
		if !v.OK() {
			return v
		}
		return callDirectly(f, b, v, nil)
	}
	switch name {
	case "len":
		return c.length(arguments[0])
	case "ord":
		x := c.operand(arguments[0])
		return func(f *frame) value.Value {
			v := x.get(f)
			if v.IsCharacter() {
				return value.Int(int(v.Character()))
			}
			return general(f, v)
		}
	case "abs":
		x := c.operand(arguments[0])
		return func(f *frame) value.Value {
			v := x.get(f)
			if n := v.Small(); v.IsSmall() && n != math.MinInt64 {
				return value.Int(max(n, -n))
			} else if v.IsFloat() {
				return value.Float(math.Abs(v.Float()))
			}
			return general(f, v)
		}
	}
	return nil
}

func (c *compiler) length(e syntax.Expr) expr {
	// Feedback wants to see a call that fails, and a generator expression is better fused.
	if name, args := c.plainCall(e); name == "set" && len(args) == 1 && c.feedback == nil && c.consumed(e.(*syntax.Call)) == nil {
		c.weight += 3
		return c.apply(args[0], (*value.Thread).CountDistinct)
	}
	x := c.operand(e)
	return func(f *frame) value.Value {
		v := x.get(f)
		switch {
		case v.Is(value.ListKind):
			return value.Int(len(v.List().Items))
		case v.Is(value.StrKind):
			return value.Int(v.StrLen())
		case !v.OK():
			return v
		}
		return f.t.Len(v)
	}
}

// methodShortCut compiles a call of a method. general takes the receiver, which may be Fail.
func methodShortCut(name string, receiver operand, args []operand, general func(*frame, value.Value) value.Value) expr {
	if results := characterResults()[name]; results != nil && len(args) == 0 {
		return func(f *frame) value.Value {
			v := receiver.get(f)
			if v.IsCharacter() {
				return results[v.Character()&0x7F]
			}
			return general(f, v)
		}
	}
	if name == "append" && len(args) == 1 {
		item := args[0]
		return func(f *frame) value.Value {
			list := receiver.get(f)
			if !list.Is(value.ListKind) {
				return general(f, list)
			}
			v := item.get(f)
			if !v.OK() {
				return v
			}
			f.t.EditList(list).Append(f.t, v)
			return value.None
		}
	}
	return func(f *frame) value.Value { return general(f, receiver.get(f)) }
}

// characterResults holds what the library's methods without arguments give for each ASCII character.
var characterResults = sync.OnceValue(func() map[string]*[len(characters)]value.Value {
	t, byName := value.NewLasting(), map[string]*[len(characters)]value.Value{}
	for name := range strings.FieldsSeq("isalnum isalpha isdigit islower isnumeric isspace isupper lower swapcase upper") {
		byName[name] = new([len(characters)]value.Value)
		for code, character := range characters {
			byName[name][code] = t.Apply(t.Attr(character, name))
		}
	}
	return byName
})

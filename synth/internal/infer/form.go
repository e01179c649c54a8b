// Package infer guesses what an answer holds where the annotation does not say.
//
// It gives each variable and expression of the puzzle a slot, joins the slots that must have
// the same type, and notes in each what its uses say for and against each kind of value. The
// answer's slot then ranks the forms that the annotation allows. A wrong guess costs only time.
package infer

import (
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A Form is one way to search for an answer. The strategies know only concrete types, so
// mixed contents are searched as a tuple of their parts, from which the answer is built.
type Form struct {
	Type *eval.Type // what the strategies search
	// Weight says how likely the form is, from 1 for the likeliest down.
	Weight float64

	cost  int // in half bits, less is likelier
	text  string
	build builder // nil if the values of Type are the answers
}

type builder func(t *value.Thread, tried value.Value) value.Value

// String describes the answers, as in "List[int | str]" or "{'age': int, 'name': str}".
func (f Form) String() string { return f.text }

func (f Form) same(other Form) bool { return f.text == other.text }

// Direct reports whether the values of Type are the answers themselves.
func (f Form) Direct() bool { return f.build == nil }

// Narrow returns the puzzle that strategies should see. One goroutine uses it at a time.
func (f Form) Narrow(p *eval.Puzzle) *eval.Puzzle {
	if f.Direct() {
		return p.Narrow(f.Type, nil)
	}
	t := value.NewLasting()
	return p.Narrow(f.Type, func(tried eval.Value) eval.Value {
		t.Reset(value.Unlimited)
		answer := f.build(t, value.Clone(value.Value(tried)))
		if t.Failed() { // a key is not hashable
			t.Clear()
			return tried
		}
		t.Freeze(answer, value.Kept)
		return eval.Value(answer)
	})
}

func (f Form) answer(t *value.Thread, tried value.Value) value.Value {
	if f.Direct() {
		return tried
	}
	return f.build(t, tried)
}

func direct(t *eval.Type) Form { return Form{Type: t, text: t.String()} }

var noneForm = Form{Type: eval.TupleOf(), text: "None", build: func(*value.Thread, value.Value) value.Value { return value.None }}

// literalOf is one of the values of a Literal. It is searched as an index into them.
func literalOf(literal *eval.Type) Form {
	choices := literal.Choices()
	build := func(t *value.Thread, tried value.Value) value.Value {
		return value.Value(choices[t.Mod(tried, value.Int(len(choices))).Small()])
	}
	return Form{Type: eval.Int, text: literal.String(), build: build}
}

// compound returns the sum of the costs of parts, their types and texts, and whether all are direct.
func compound(parts []Form) (cost int, types []*eval.Type, texts []string, allDirect bool) {
	allDirect = true
	for _, part := range parts {
		cost, types, texts = cost+part.cost, append(types, part.Type), append(texts, part.text)
		allDirect = allDirect && part.Direct()
	}
	return cost, types, texts, allDirect
}

// collect returns a list, a tuple or a set of the items.
func collect(t *value.Thread, k kind, items []value.Value) value.Value {
	switch k {
	case list:
		return t.NewList(items).Value()
	case set:
		return t.SetOf(value.Tuple(items)).Value()
	}
	return value.Tuple(items)
}

// manyOf is a list, a tuple or a set of any number of items.
func manyOf(k kind, item Form) Form {
	typeOf := map[kind]func(*eval.Type) *eval.Type{list: eval.ListOf, set: eval.SetOf, tuple: eval.VariadicOf}[k]
	f := direct(typeOf(item.Type))
	f.cost = item.cost
	if item.Direct() {
		return f
	}
	f.Type, f.text = eval.ListOf(item.Type), strings.Replace(typeOf(eval.Any).String(), eval.Any.String(), item.text, 1)
	f.build = func(t *value.Thread, tried value.Value) value.Value {
		items := slices.Clone(tried.List().Items)
		for i := range items {
			items[i] = item.build(t, items[i])
		}
		return collect(t, k, items)
	}
	return f
}

// dictOf is a dict of any number of entries.
func dictOf(key, item Form) Form {
	f := direct(eval.DictOf(key.Type, item.Type))
	f.cost = key.cost + item.cost
	if key.Direct() && item.Direct() {
		return f
	}
	f.text = "Dict[" + key.text + ", " + item.text + "]"
	f.build = func(t *value.Thread, tried value.Value) value.Value {
		d := t.NewDict()
		for k, v := range tried.Dict().All() {
			d.Put(t, key.answer(t, k), item.answer(t, v))
		}
		return d.Value()
	}
	return f
}

// rowOf is a list, a tuple or a set with just these items.
func rowOf(k kind, items []Form) Form {
	cost, types, texts, allDirect := compound(items)
	f := direct(eval.TupleOf(types...))
	f.cost = cost
	if k == tuple && allDirect {
		return f
	}
	brackets := map[kind]string{list: "[]", set: "{}", tuple: "()"}[k]
	f.text = brackets[:1] + strings.Join(texts, ", ") + brackets[1:]
	f.build = func(t *value.Thread, tried value.Value) value.Value {
		built := slices.Clone(tried.Tuple())
		for i, item := range items {
			built[i] = item.answer(t, built[i])
		}
		return collect(t, k, built)
	}
	return f
}

// recordOf is a dict with just these keys.
func recordOf(keys []value.Value, items []Form) Form {
	cost, types, texts, _ := compound(items)
	for i, key := range keys {
		texts[i] = key.String() + ": " + texts[i]
	}
	build := func(t *value.Thread, tried value.Value) value.Value {
		d := t.NewDict()
		for i, v := range tried.Tuple() {
			d.Put(t, keys[i], items[i].answer(t, v))
		}
		return d.Value()
	}
	return Form{Type: eval.TupleOf(types...), cost: cost, text: "{" + strings.Join(texts, ", ") + "}", build: build}
}

// choiceOf is any of two or more alternatives. It is searched as one of each, after a tag that picks among them.
func choiceOf(alternatives []Form) Form {
	_, types, texts, _ := compound(alternatives)
	tag := eval.Int
	if len(alternatives) == 2 {
		tag = eval.Bool
	}
	build := func(t *value.Thread, tried value.Value) value.Value {
		parts := tried.Tuple()
		chosen := t.Mod(parts[0], value.Int(len(alternatives))).Small()
		return alternatives[chosen].answer(t, parts[1+chosen])
	}
	return Form{Type: eval.TupleOf(append([]*eval.Type{tag}, types...)...), text: strings.Join(texts, " | "), build: build}
}

// like returns the form of the values that are laid out as v is, if v is small and has one.
func like(v value.Value) (_ Form, ok bool) {
	const mostParts = 24
	if t := eval.TypeOf(eval.Value(v)); t != nil {
		return direct(t), true
	} else if v.IsNone() {
		return noneForm, true
	}
	keys, parts := partsOf(v)
	if len(parts) == 0 || len(parts) > mostParts {
		return Form{}, false
	}
	items := make([]Form, len(parts))
	for i, part := range parts {
		if items[i], ok = like(part); !ok {
			return Form{}, false
		}
	}
	if v.Is(value.DictKind) {
		return recordOf(keys, items), true
	}
	return rowOf(kindOf(v), items), true
}

// partsOf returns the items of a container, and the keys if it is a dict.
func partsOf(v value.Value) (keys, items []value.Value) {
	switch v.Kind() {
	case value.DictKind:
		for key, item := range v.Dict().All() {
			keys, items = append(keys, key), append(items, item)
		}
	case value.SetKind:
		items = slices.Collect(v.Set().All())
	default:
		items, _ = v.Items()
	}
	return keys, items
}

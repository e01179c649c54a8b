package lab

import (
	"iter"
	"slices"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A fixer proposes answers that might meet a Case's need.
type fixer struct {
	*Case
	yield   func(Value) bool
	stopped bool
}

// Fixes yields answers that might meet the need, the likeliest first. It runs nothing.
func (c *Case) Fixes() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		f := &fixer{Case: c, yield: yield}
		switch left, right := c.Left, c.Right; {
		case c.Need.Raised():
			f.raised()
		case c.Need == eval.Avoid:
			f.avoid()
		case !left.OK():
		case c.Need == eval.Truthy || c.Need == eval.Falsy:
			f.change(left)
		case right.OK():
			f.compared(left, right)
		}
		f.exchange()
	}
}

func (f *fixer) offer(answer Value) {
	if f.Math.Clear(); !f.stopped && answer.OK() {
		f.stopped = !f.yield(answer)
	}
}

func (f *fixer) put(n *Node, v Value) {
	if !f.stopped {
		f.offer(f.With(n, f.Coerce(v, n.Type)))
	}
}

// putParts offers parts, which may have other types, in a node's place. nil stands for no offer.
func (f *fixer) putParts(n *Node, parts []Value) {
	if parts != nil && !f.stopped && !slices.ContainsFunc(parts, func(v Value) bool { return !v.OK() }) {
		f.put(n, value.Tuple(parts))
	}
}

// exchange swaps the part that a loop had reached with its neighbours, which keeps what the answer holds.
func (f *fixer) exchange() {
	if !f.Site.Repeated || !isOrdered(f.Root) || f.Need.Raised() {
		return
	}
	for _, at := range [...]int{f.Round, f.Round - 1, f.Round + 1} {
		if at >= 0 && at+1 < Len(f.Root.Value) && !f.stopped {
			parts := slices.Clone(f.Parts(f.Root.Value))
			parts[at], parts[at+1] = parts[at+1], parts[at]
			f.offer(f.WithParts(f.Root, parts))
		}
	}
}

// eitherWay calls turn with each operand as what the answer produced, unless it is a constant.
func (f *fixer) eitherWay(left, right Value, turn func(have, want Value, flipped bool)) {
	if !f.Site.Fixed[0] {
		turn(left, right, false)
	}
	if !f.Site.Fixed[1] && !f.stopped {
		turn(right, left, true)
	}
}

func (f *fixer) compared(left, right Value) {
	switch f.Need {
	case eval.Equal:
		// Exact matches come first from both sides, since they are nearly always right.
		f.eitherWay(left, right, func(have, want Value, _ bool) { f.replace(have, want) })
		f.eitherWay(left, right, func(have, want Value, _ bool) { f.equate(have, want, 0) })
	case eval.Unequal:
		f.change(left)
	case eval.Member:
		f.admit(left, right)
	case eval.NotMember:
		f.expel(left)
	case eval.Prefix, eval.Suffix:
		if left.Is(value.StrKind) && right.Is(value.StrKind) {
			f.affix(left, right)
		}
	default:
		f.eitherWay(left, right, func(have, limit Value, flipped bool) {
			f.reach(have, limit, (f.Need >= eval.Greater) != flipped)
		})
	}
}

func (f *fixer) affix(text, affix Value) {
	s, a, overlap := text.Str(), affix.Str(), min(Len(text), Len(affix))
	wants := []string{a + f.Math.Substr(text, overlap, Len(text)).Str(), a + s}
	if f.Need == eval.Suffix {
		wants = []string{f.Math.Substr(text, 0, Len(text)-overlap).Str() + a, s + a}
	}
	for _, want := range wants {
		f.replace(text, value.Str(want))
		f.equate(text, value.Str(want), 0)
	}
	if !f.Site.Fixed[1] {
		f.replace(affix, f.Math.Substr(text, 0, overlap))
		f.replace(affix, f.Math.Substr(text, Len(text)-overlap, Len(text)))
	}
}

// reach makes have pass a limit, upwards or downwards.
func (f *fixer) reach(have, limit Value, upwards bool) {
	strict := f.Need == eval.Less || f.Need == eval.Greater
	switch {
	case have.IsReal() && limit.IsReal():
		if step := value.Int(1); strict {
			if !upwards {
				step = value.Int(-1)
			}
			if limit = f.Math.Add(limit, step); !limit.OK() {
				return
			}
		}
		f.replace(have, limit)
		f.equate(have, limit, 0)
	case have.IsSet() && limit.IsSet():
		f.reconcile(have, limit, upwards, !upwards)
	default:
		if f.replace(have, limit); strict && limit.Is(value.StrKind) && limit.Truth() {
			f.replace(have, f.Text(limit.Str()+"a"))
			f.replace(have, f.Math.Substr(limit, 0, Len(limit)-1))
		}
	}
	if have.Is(value.StrKind) && limit.Is(value.StrKind) { // perhaps they are only in the wrong order
		f.inTexts(f.Text(have.Str()+limit.Str()), f.Text(limit.Str()+have.Str()))
	}
	for _, n := range f.holding(have) {
		if n.Parent != nil && n.Parent.Growable() {
			sorted := slices.Clone(f.Parts(n.Parent.Value))
			f.Sort(sorted)
			f.putParts(n.Parent, sorted)
			break
		}
	}
}

// avoid changes what the round that went wrong may have looked at.
func (f *fixer) avoid() {
	suspects := slices.DeleteFunc(slices.Clone(f.Suspects()), func(n *Node) bool { return n.Parent == nil })
	f.changeEach(suspects[:min(len(suspects), 3)])
}

// change offers other values in the places that hold v.
func (f *fixer) change(v Value) { f.changeEach(append(f.holding(v), f.leaves(2)...)) }

func (f *fixer) changeEach(nodes []*Node) {
	for _, n := range nodes {
		if n.IsChar() {
			for _, c := range []string{"a", "A", "1", " "} {
				f.put(n, value.ASCII(c))
			}
			continue
		}
		f.put(n, f.Vary(n.Type, n.Value))
		f.put(n, f.numbered(n.Type, n.Value, n.Index+1, Counted))
		f.put(n, f.Sample(n.Type))
		f.put(n, f.Zero(n.Type))
	}
}

// admit makes item a member of container, by changing either.
func (f *fixer) admit(item, container Value) {
	const mostMembers = 48
	if !f.Site.Fixed[0] {
		members := f.members(item, container)
		places := f.holding(item)
		for _, member := range members[:min(len(members), mostMembers)] {
			if len(places) > 0 {
				f.put(places[0], member)
			}
		}
		for _, member := range members[:min(len(members), 4)] {
			f.replace(item, member)
			f.equate(item, member, 1)
		}
	}
	if f.Site.Fixed[1] {
		return
	}
	for _, n := range f.holding(container) {
		f.add(n, item)
	}
	f.include(item)
	if item.Is(value.StrKind) && container.Is(value.StrKind) {
		f.equate(container, f.Text(container.Str()+item.Str()), 0)
	}
}

// members returns what item could become, in random order if there are many.
func (f *fixer) members(item, container Value) []Value {
	if container.Is(value.RangeKind) && container.Truth() {
		return []Value{f.Math.GetItem(container, value.Int(0)), f.Math.GetItem(container, value.Int(-1))}
	}
	members := f.Keys(container)
	if size := min(Len(item), len(members)); container.Is(value.StrKind) && size > 1 {
		members = members[:len(members)-size+1]
		for i := range members {
			members[i] = f.Math.Substr(container, i, i+size)
		}
	}
	if len(members) > 4 {
		f.Rand.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return members
}

// include adds item, or what may have become it, to the likeliest containers.
func (f *fixer) include(item Value) {
	for _, n := range f.containers(3) {
		f.add(n, item)
	}
}

func (f *fixer) add(n *Node, item Value) {
	if !n.Growable() || f.stopped {
		return
	}
	parts := f.Parts(n.Value)
	readings := f.Readings(item, PartType(n.Type, 0))
	if n.Type.Kind == eval.DictKind {
		readings = append(readings, value.Tuple([]Value{item, f.Sample(n.Type.Elems[1])}), value.Tuple([]Value{f.Sample(n.Type.Elems[0]), item}))
	}
	for _, part := range readings {
		f.putParts(n, append(slices.Clip(parts), part))
		f.putParts(n, append([]Value{part}, parts...))
		if n.Type == eval.Str && len(parts) > 0 {
			for _, separator := range f.Stock.Separators {
				f.putParts(n, []Value{n.Value, value.Str(separator), part})
			}
			f.putParts(n, append([]Value{part}, parts[min(Len(part), len(parts)):]...))
		}
	}
}

// expel takes item out of the answer.
func (f *fixer) expel(item Value) {
	for _, n := range f.find(3, func(n *Node) bool {
		return isText(n) && item.Is(value.StrKind) && strings.Contains(n.Value.Str(), item.Str())
	}) {
		for _, with := range []string{"", " ", f.SampleChar().Str(), strings.Repeat(Pick(f.Lab, f.Stock.Separators), 2+f.Early(4)), f.SampleChar().Str()} {
			f.put(n, f.Text(strings.ReplaceAll(n.Value.Str(), item.Str(), with)))
		}
	}
	for _, n := range f.holding(item) {
		f.drop(n)
	}
	f.change(item)
}

func (f *fixer) drop(n *Node) {
	if n.Parent != nil && n.Parent.Growable() {
		f.putParts(n.Parent, slices.Delete(slices.Clone(f.Parts(n.Parent.Value)), n.Index, n.Index+1))
	}
}

func (f *fixer) resizeEachWay(n *Node, size int) {
	for filler := range Filler(NumFillers) {
		if !n.Growable() || f.stopped {
			return
		}
		if f.putParts(n, f.Resize(n, size, filler)); size <= Len(n.Value) {
			if parts := f.Parts(n.Value); size >= 0 {
				f.putParts(n, parts[len(parts)-size:])
			}
			return
		}
	}
}

// raised learns shapes and domains from an operation that raised.
func (f *fixer) raised() {
	left, right := f.Left, f.Right
	switch {
	case f.Need == eval.Unpacking && right.IsSmall():
		f.reshape(left, int(right.Small()))
	case f.Need == eval.Indexing && left.Is(value.DictKind) && right.OK():
		f.admit(right, left)
	case f.Need == eval.Indexing && right.IsSmall():
		index := int(max(min(right.Small(), 1<<30), -1<<30))
		f.reshape(left, max(index+1, -index))
		for _, inside := range []int{0, Len(left) - 1, f.Rand.IntN(Len(left) + 1)} {
			f.replace(right, value.Int(inside))
		}
	case f.Need == eval.Calling && left.OK():
		if right.OK() && !right.Same(left) {
			f.admit(right, left)
		}
		for _, n := range f.holding(left) {
			f.put(n, value.Int(1))
			f.resizeEachWay(n, Len(n.Value)+1)
		}
		if left.Is(value.StrKind) {
			f.equate(left, value.ASCII("1"), 0)
		}
		f.change(left)
	}
	for _, n := range f.containers(3) {
		f.resizeEachWay(n, Len(n.Value)+1)
	}
	for _, n := range f.leaves(3) {
		f.put(n, value.Int(1))
		f.put(n, value.Int(0))
	}
}

// reshape makes a sequence, which is or comes from a part of the answer, have a given size.
func (f *fixer) reshape(sequence Value, size int) {
	places := f.holding(sequence)
	for _, n := range places {
		if n.Parent != nil && n.Growable() && Len(n.Parent.Value) > 1 && Growable(n.Parent.Type) { // its siblings are likely as wrong
			siblings := slices.Clone(f.Parts(n.Parent.Value))
			for i := 0; i < len(siblings) && size*len(siblings) <= f.MostParts; i++ {
				siblings[i] = f.Build(n.Type, f.Resize(&Node{Value: siblings[i], Type: n.Type}, size, Counted))
			}
			f.putParts(n.Parent, siblings)
		}
		f.resizeEachWay(n, size)
	}
	if len(places) > 0 {
		return
	}
	for _, n := range f.containers(3) {
		more := size - Len(sequence)
		f.resizeEachWay(n, Len(n.Value)+more)
		if n.Type == eval.Str && more > 0 && more < f.MostParts {
			for _, separator := range f.Stock.Separators {
				f.put(n, f.Text(n.Value.Str()+strings.Repeat(separator+"1", more)))
				f.put(n, f.Text("1"+strings.Repeat(separator+"1", size-1)))
			}
		}
	}
}

package models

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/p3synth/p3synth/eval"
	"github.com/p3synth/p3synth/grammar"
	"github.com/p3synth/p3synth/internal/py/analysis"
	"github.com/p3synth/p3synth/internal/py/handle"
	"github.com/p3synth/p3synth/internal/py/syntax"
	"github.com/p3synth/p3synth/internal/py/value"
)

// A feature is a short text that is true or false of a puzzle, a slot or a copy. It names
// operations and types, and never a variable or a constant of the puzzle beyond tiny ints.

// A survey is what the features need to know of a puzzle's tree.
type survey struct {
	*analysis.Flow
	language *grammar.Language
	sat      *syntax.Func
	answer   *syntax.Var
	uses     map[string][]syntax.Node // of each parameter
	inputs   []string                 // the types of the parameters, each once
	wanted   *wanted                  // nil unless outputs are known and count
}

// mostNodes bounds the work on a huge puzzle.
const mostNodes = 4000

func newSurvey(l *grammar.Language, withOutputs bool) *survey {
	sat := handle.Func(l.Puzzle.Sat())
	s := &survey{Flow: analysis.FollowAnswer(sat, mostNodes), language: l, sat: sat, answer: sat.Params[0].Name.Var, uses: map[string][]syntax.Node{}}
	if withOutputs {
		s.wanted = newWanted(l.Puzzle)
	}
	for _, c := range l.Copies() {
		if c.Param != "" && !slices.Contains(s.inputs, c.Type.String()) {
			s.inputs = append(s.inputs, c.Type.String())
		}
	}
	for _, n := range s.Nodes[:min(len(s.Nodes), mostNodes)] {
		if name, ok := n.(*syntax.Name); ok && name.Var != nil && name.Var.Scope == s.answer.Scope {
			s.uses[name.ID] = append(s.uses[name.ID], name)
		}
	}
	return s
}

// operation names what a node does, as the grammar's rules would.
func (s *survey) operation(n syntax.Node) string {
	switch n := n.(type) {
	case *syntax.Binary:
		return n.Op.String()
	case *syntax.AugAssign:
		return n.Op.String()
	case *syntax.Unary:
		return "unary " + n.Op.String()
	case *syntax.Logic:
		return n.Op.String()
	case *syntax.Compare:
		return n.Ops[0].String()
	case *syntax.Call:
		return s.operation(n.Fn)
	case *syntax.Attr:
		return n.Name
	case *syntax.Name:
		if n.Var == s.answer {
			return "answer"
		} else if n.Var != nil && n.Var.Global() && n.Var.Stores == 0 {
			return n.ID
		}
		return "variable"
	case *syntax.Index:
		return s.indexing(n.Index)
	case *syntax.Slice:
		return s.indexing(n)
	case *syntax.Display:
		return [...]string{"[]", "()", "{}"}[n.Kind]
	case *syntax.Comp, *syntax.For:
		return "for"
	case *syntax.Const:
		return value.Constant(n.Value).Type().Name + " literal"
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", n), "*syntax.")
}

func (s *survey) indexing(index syntax.Expr) string {
	slice, ok := index.(*syntax.Slice)
	switch {
	case !ok:
		return "[i]"
	case slice.Step != nil:
		return "[::k]"
	case slice.Lo == nil:
		return "[:j]"
	case slice.Hi == nil:
		return "[i:]"
	}
	return "[i:j]"
}

// role says what is done to n, and returns the node that does it.
func (s *survey) role(n syntax.Node) (string, syntax.Node) {
	parent := s.Parent(n)
	switch p := parent.(type) {
	case nil:
		return "", nil
	case *syntax.Attr:
		if call, ok := s.Parent(p).(*syntax.Call); ok {
			return "." + p.Name, call
		}
	case *syntax.Binary:
		if p.Y == n {
			return "right of " + p.Op.String(), p
		}
	case *syntax.Index:
		if p.Index == n {
			return "index", p
		}
	case *syntax.Compare:
		if i := slices.IndexFunc(p.Operands, func(e syntax.Expr) bool { return e == n }); i > 0 && p.Ops[i-1] != syntax.Eq {
			return "right of " + p.Ops[i-1].String(), p
		} else if i > 0 {
			return "==", p
		}
	case *syntax.Assign:
		if targets, ok := p.Targets[0].(*syntax.Display); ok && p.X == n {
			return "unpack " + strconv.Itoa(min(len(targets.Items), 5)), nil
		}
	}
	return s.operation(parent), parent
}

// against returns the other side of the comparison that n is in, or nil.
func (s *survey) against(n syntax.Node) syntax.Expr {
	if compare, ok := s.Parent(n).(*syntax.Compare); ok {
		return compare.Operands[slices.IndexFunc(compare.Operands, func(e syntax.Expr) bool { return e != n })]
	}
	return nil
}

// onlyOutputs reports whether the outputs say all, so that the source of sat says nothing more.
func (s *survey) onlyOutputs() bool { return s.wanted != nil && s.language.Puzzle.OfExamples() }

// taskFeatures returns the features that all slots share.
func (s *survey) taskFeatures() []string {
	switch {
	case s.wanted == nil:
		return s.puzzleFeatures()
	case s.onlyOutputs():
		return s.wanted.features()
	}
	return append(s.puzzleFeatures(), s.wanted.features()...)
}

// puzzleFeatures returns the bag of the puzzle's operations, what it does to its answer, and its types.
func (s *survey) puzzleFeatures() []string {
	p := s.language.Puzzle
	found := map[string]bool{"answer is " + typeFeature(p.Type): true, "size " + strconv.Itoa(bits.Len(uint(len(s.Nodes)))): true}
	if s.sat.Returns != nil {
		found["annotated"] = true
	}
	for _, n := range s.Nodes {
		operation := s.operation(n)
		found["uses "+operation] = true
		if s.Depends(n) && operation != "variable" && operation != "answer" {
			found["answer reaches "+operation] = true
		}
		if operation == "answer" {
			s.answerFeatures(n, found)
		}
	}
	counts := map[string]int{}
	for _, param := range p.Params {
		kind := value.Value(param.Value).Type().Name
		if t := eval.TypeOf(param.Value); t != nil {
			kind = typeFeature(t)
		}
		counts[kind]++
		found["has "+strconv.Itoa(min(counts[kind], 3))+" "+kind] = true
	}
	found["parameters "+strconv.Itoa(min(len(p.Params), 4))] = true
	return slices.Sorted(maps.Keys(found))
}

func (s *survey) answerFeatures(use syntax.Node, found map[string]bool) {
	first, node := s.role(use)
	found["answer in "+first] = true
	if node == nil {
		return
	}
	if second, _ := s.role(node); second != "" {
		found["answer in "+first+" in "+second] = true
	}
	switch other := s.against(node).(type) {
	case nil:
	case *syntax.Const:
		if n, ok := other.Value.(int64); ok && n <= 4 && first == "len" {
			found["length against "+strconv.FormatInt(n, 10)] = true
		}
	default:
		found["answer in "+first+" against "+s.operation(other)] = true
	}
}

// typeFeature is the type, unless that is rare enough to say little.
func typeFeature(t *eval.Type) string {
	if t.Kind == eval.TupleKind {
		return "Tuple"
	}
	return t.String()
}

func (s *survey) copyFeatures(c *grammar.Copied) []string {
	switch {
	case s.wanted == nil:
		return s.useFeatures(c)
	case s.onlyOutputs():
		return s.wanted.copyFeatures(c)
	}
	return append(s.useFeatures(c), s.wanted.copyFeatures(c)...)
}

// useFeatures says what a copy is, and how the puzzle uses it.
func (s *survey) useFeatures(c *grammar.Copied) []string {
	found := map[string]bool{}
	var places []syntax.Node
	for _, place := range c.Places {
		places = append(places, handle.UnwrapNode(place))
	}
	source, origin := handle.Unwrap(c.Source), "expression"
	if _, literal := source.(*syntax.Const); literal {
		origin = "literal"
	} else if c.Param != "" {
		places, origin = s.uses[c.Param], "parameter"
		params := s.language.Puzzle.Params
		found["parameter "+strconv.Itoa(min(slices.IndexFunc(params, func(p eval.Param) bool { return p.Name == c.Param }), 3))] = true
	} else {
		found["is "+s.operation(source)] = true
	}
	size := int(grammar.Measure(c.Value))
	found[origin], found["uses "+strconv.Itoa(min(len(places), 3))] = true, true
	found["magnitude "+strconv.Itoa((bits.Len(uint(max(size, -size)))+2)/3)] = true
	if size < 2 {
		found["measure "+strconv.Itoa(max(size, -1))] = true
	}
	for _, place := range places {
		role, node := s.role(place)
		if s.Depends(node) {
			role += " with answer"
			found["meets answer"] = true
		}
		if other := s.against(place); other != nil && s.Depends(other) {
			found["against "+s.operation(other)] = true
		}
		found["in "+role] = true
	}
	return slices.Sorted(maps.Keys(found))
}

// label names a production in a model: its rule's text, and which holes use the variable in scope.
func label(p *grammar.Production) string {
	if p.Sort.Variable == nil || len(p.Holes) < 2 {
		return p.Rule.Text()
	}
	text := p.Rule.Text() + " open"
	for i, hole := range p.Holes {
		if hole.Variable != nil {
			text += " " + strconv.Itoa(i)
		}
	}
	return text
}

// class names the sorts that have about the same choices.
func class(sort grammar.Sort) string {
	name, _, _ := strings.Cut(sort.Type.String(), "[")
	if sort.Variable != nil {
		return "open " + name
	}
	return name
}

// Tasks with wanted outputs have classes of their own, which are told by what follows this in their names.
const classMark = "/"

// class names the class of a slot. Outputs say much more of a root than of the slots below it.
func (s *survey) class(slot grammar.Slot) string {
	switch name := class(slot.Sort); {
	case s.wanted == nil:
		return name
	case slot.Parent != nil:
		return name + classMark + "outputs"
	case slot.Sort.Type == s.language.Puzzle.Type:
		return name + classMark + "outputs" + classMark + "root"
	default:
		return name + classMark + "outputs" + classMark + "part"
	}
}

// takes names the type of a production's first hole, which tells the forms of a rule apart.
func takes(p *grammar.Production) string {
	if p.OfSecond {
		return "second variable"
	} else if len(p.Holes) == 0 {
		return "nothing"
	}
	return p.Holes[0].Type.String()
}

func variableTypes(sort grammar.Sort) (types []string) {
	for _, t := range [...]*eval.Type{sort.Variable, sort.Second} {
		if t != nil {
			types = append(types, t.String())
		}
	}
	return types
}

// place names a slot by its parent's rule and its index.
func place(parent string, index int) string {
	if parent == "" {
		return "root"
	}
	return "hole " + strconv.Itoa(index) + " of " + parent
}

func parentText(slot grammar.Slot) string {
	if slot.Parent == nil {
		return ""
	}
	return slot.Parent.Rule.Text()
}

// sortFeatures returns the features that all slots of a sort share.
func sortFeatures(l *grammar.Language, sort grammar.Sort) []string {
	copies, params := 0, 0
	for _, c := range l.Copies() {
		if c.Type == sort.Type {
			copies++
			if c.Param != "" {
				params++
			}
		}
	}
	features := []string{"wants " + typeFeature(sort.Type)}
	if sort.Variable == sort.Type || sort.Second == sort.Type {
		return append(features, "variable fits")
	}
	return append(features, "copies "+strconv.Itoa(min(bits.Len(uint(copies)), 3)), "fitting parameters "+strconv.Itoa(min(params, 2)))
}

// slotFeatures returns the others: the parent rule and the child index. The first is the place.
func slotFeatures(slot grammar.Slot) []string {
	if slot.Parent == nil {
		return []string{place("", 0)}
	}
	return []string{place(parentText(slot), slot.Index), "under " + slot.Parent.Rule.Template(), "within " + class(slot.Parent.Sort)}
}
